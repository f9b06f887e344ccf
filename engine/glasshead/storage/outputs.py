"""Outputs never replace an input or a user's file, and a generated directory changes completely or not at all."""

import hashlib
import json
import shutil
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import was_read, write_text

MANIFEST_NAME = ".glasshead-files.json"
_STAGING_PREFIX = ".glasshead-staging-"
_ABANDONED_AFTER_SECONDS = 24 * 3600

type _Manifest = dict[str, dict[str, str]]
"""The `kind` and `sha256` of each generated file, by relative POSIX path."""


def check_output_files(*output_paths: Path | None) -> None:
    """Reject output files, named by the user, that would replace an input or each other.

    Call it after reading the inputs: every file that passed `check_file` in this process counts as one.

    Parameters
    ----------
    output_paths
        The files about to be written. None is skipped.

    Raises
    ------
    GlassheadError
        If a path is a directory, an input (under any name or link), or given twice.
    """
    seen: set[Path] = set()
    for path in filter(None, output_paths):
        if path.is_dir():
            raise GlassheadError(f"{path} is a directory, not a file.")
        if was_read(path):
            raise GlassheadError(f"{path} is an input and would be overwritten; choose another output name.")
        if path.resolve() in seen:
            raise GlassheadError(f"{path} is given for two outputs; choose a name for each.")
        seen.add(path.resolve())


@contextmanager
def generate_directory(
    output_directory: Path,
    kind: str,
    *,
    planned_names: Iterable[str] = (),
    reserved_names: Sequence[str] = (),
    input_paths: Iterable[Path] = (),
    is_stale: Callable[[str], bool] = lambda name: True,
) -> Generator[Path]:
    """Yield an empty staging directory, whose files move to `output_directory` if the block succeeds.

    A hidden manifest records each generated file's SHA-256. Only a file that still matches it is ever
    replaced or deleted. All names are POSIX paths relative to `output_directory`.

    Parameters
    ----------
    output_directory
        Created if missing. It may hold other files, which are left alone.
    kind
        What is generated, such as "speaker". Earlier files of this kind are deleted unless written again.
    planned_names
        Files known in advance, so that a conflict is reported before the work rather than after it.
    reserved_names
        Names that only this kind uses. They count as its earlier files even without a manifest.
    input_paths
        Files that are never replaced or deleted, even if they were generated.
    is_stale
        Narrows which earlier files of this kind are deleted.

    Raises
    ------
    GlassheadError
        If an input or a user's file would be replaced, or writing fails. Nothing is changed.
    """
    if output_directory.exists() and not output_directory.is_dir():
        raise GlassheadError(f"{output_directory} is a file, not a directory.")
    inputs = {path.resolve() for path in input_paths}

    def is_replaceable(name: str, manifest: _Manifest) -> bool:
        path = output_directory / name
        if not path.is_file() or path.resolve() in inputs:
            return False
        return name in reserved_names or (name in manifest and manifest[name]["sha256"] == _hash_file(path))

    def check_conflicts(names: Iterable[str], manifest: _Manifest) -> None:
        for name in names:
            path = output_directory / name
            if path.exists() and not is_replaceable(name, manifest):
                cause = "is an input" if path.resolve() in inputs else "is not an unchanged earlier output"
                raise GlassheadError(f"{path} {cause} and would be overwritten; choose another directory.")

    is_new = not output_directory.exists()
    work_directory = output_directory / f"{_STAGING_PREFIX}{uuid.uuid4().hex[:8]}"
    staging_directory = work_directory / "new"
    try:
        check_conflicts(planned_names, _read_manifest(output_directory))
        _delete_abandoned_staging(output_directory)
        staging_directory.mkdir(parents=True)
        yield staging_directory
        manifest = _read_manifest(output_directory)
        staged = {
            path.relative_to(staging_directory).as_posix(): {"kind": kind, "sha256": _hash_file(path)}
            for path in staging_directory.rglob("*")
            if path.is_file() and path.name != MANIFEST_NAME
        }
        check_conflicts(staged, manifest)
        earlier = {*reserved_names, *(name for name, entry in manifest.items() if entry["kind"] == kind)}
        stale = {n for n in earlier - staged.keys() if is_stale(n) and is_replaceable(n, manifest)}
        files = {name: entry for name, entry in manifest.items() if name not in stale} | staged
        _commit_files(output_directory, work_directory, staged, stale, files)
    except OSError as error:
        raise GlassheadError(f"{output_directory} cannot be written: {error.strerror or error}.") from None
    finally:
        shutil.rmtree(work_directory, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                output_directory.rmdir()


def _commit_files(
    output_directory: Path, work_directory: Path, staged: _Manifest, stale: set[str], files: _Manifest
) -> None:
    """Move old files out, newest first, then new files in, oldest first; roll back on any exception.

    Even after a kill, old and new files are never mixed, and an index that was written last lists no missing file.
    """

    def sort_by_age(directory: Path, names: Iterable[str]) -> list[str]:
        existing = [name for name in names if (directory / name).exists()]
        return sorted(existing, key=lambda name: (directory / name).stat().st_mtime_ns)

    new_directory, old_directory = work_directory / "new", work_directory / "old"
    new_names = [MANIFEST_NAME, *sort_by_age(new_directory, staged)]
    old_names = sort_by_age(output_directory, {*staged, *stale})[::-1]
    old_names += sort_by_age(output_directory, [MANIFEST_NAME])
    write_text(new_directory / MANIFEST_NAME, json.dumps({"version": 1, "files": files}, indent=1))
    moves = [(output_directory / name, old_directory / name) for name in old_names]
    moves += [(new_directory / name, output_directory / name) for name in new_names]
    with ExitStack() as rollback:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.replace(destination)
            rollback.callback(destination.replace, source)
        rollback.pop_all()
    for parent in sorted({parent for name in stale for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (output_directory / parent).rmdir()


def _read_manifest(directory: Path) -> _Manifest:
    """Return the manifest's entries inside `directory`; none if the manifest is missing or corrupt."""
    try:
        files = json.loads((directory / MANIFEST_NAME).read_bytes())["files"]
        return {
            name: {"kind": entry["kind"], "sha256": entry["sha256"]}
            for name, entry in files.items()
            if not Path(name).anchor and ".." not in Path(name).parts
        }
    except FileNotFoundError, ValueError, KeyError, TypeError, AttributeError:
        return {}


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _delete_abandoned_staging(directory: Path) -> None:
    """Delete staging directories left by killed processes. A recent one may still be in use."""
    for path in directory.glob(f"{_STAGING_PREFIX}*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(path)
