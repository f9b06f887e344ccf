"""One reader for each coil file format, selected by the file's content."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from glasshead.errors import GlassheadError
from glasshead.recordings.formats import carstens, delimited_text, est, microbeam, mview
from glasshead.recordings.sweep import MAX_MEGABYTES, Sweep
from glasshead.storage.file_io import check_file

COIL_SUFFIXES = (".csv", ".pos", ".ema", ".mat", ".txy", ".est", ".bin", ".tsv", ".txt")
_HEAD_BYTES = 65_536
_MAX_ABSOLUTE_VALUE = 1e9


class NotCoilsError(GlassheadError):
    """The file has an unknown format, as opposed to being a corrupt file of a known one."""


def read_sweep(path: Path | str) -> Sweep:
    """Read the raw channels of the coil file `path`.

    Raises
    ------
    GlassheadError
        If it is unreadable, corrupt or over a size limit; `NotCoilsError` if its format is unknown.
    """
    path = Path(path)
    check_file(path, max_megabytes=MAX_MEGABYTES)
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        with np.errstate(invalid="ignore"):
            sweep = _select_reader(path, head)()
            sweep.positions[~(np.abs(sweep.positions) < _MAX_ABSOLUTE_VALUE).all(axis=2)] = np.nan
    except OSError as error:
        raise GlassheadError(f"{path} cannot be read: {error.strerror}.") from None
    return sweep


def _select_reader(path: Path, head: bytes) -> Callable[[], Sweep]:
    suffix = path.suffix.lower()
    if head.startswith(est.MAGIC_BYTES):
        return partial(est.read_est, path, head)
    if head.startswith(mview.MAGIC_BYTES):
        return partial(mview.read_mview, path, head)
    if suffix == ".amp":
        raise NotCoilsError(
            f"{path} holds amplitudes; let Carstens' CalcPos turn them into a .pos file first."
        )
    if head.startswith(carstens.MAGIC_BYTES) or suffix == ".pos":
        return partial(carstens.read_pos, path, head)
    if suffix == ".txy":
        return partial(microbeam.read_txy, path)
    if suffix == ".ema" and len(head.lstrip().split(b"\n")[0].split()) == est.MOCHA_TEXT_WIDTH:
        return partial(est.read_mocha_text, path)
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise NotCoilsError(f"{path} is not UTF-8 text; save it again as UTF-8.")
    if b"\0" not in head and (header := delimited_text.find_header(head)):
        return partial(delimited_text.read_delimited_text, path, *header)
    if suffix in (".csv", ".tsv"):
        raise NotCoilsError(f"{path} has no header with “time” and coil columns such as “T1_x” and “T1_z”.")
    raise NotCoilsError(
        f"{path} has an unknown format: Glasshead reads Carstens .pos and text, NDI Wave TSV, EST tracks, "
        "MVIEW .mat, microbeam .txy and its own CSV."
    )
