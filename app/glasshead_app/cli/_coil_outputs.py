"""Stages the output files of the commands that generate coil CSVs."""

from collections.abc import Generator, Iterable
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def stage_coil_files(output: Path, csv_paths: Iterable[Path]) -> Generator[dict[Path, Path]]:
    """Yield the path to write for each of `csv_paths`, which are either `output` itself or inside it.

    The files in a directory are committed together, and replace only unchanged earlier outputs.
    """
    from glasshead.recordings.sidecar import SIDECAR_SUFFIX
    from glasshead.storage.outputs import generate_directory

    names = {path: path.relative_to(output).as_posix() for path in csv_paths}
    if output in names:
        yield {output: output}
        return
    planned_names = {name + suffix for name in names.values() for suffix in ("", SIDECAR_SUFFIX)}
    with generate_directory(
        output, "coils", planned_names=sorted(planned_names), is_stale=planned_names.__contains__
    ) as staging_directory:
        yield {path: staging_directory / name for path, name in names.items()}
