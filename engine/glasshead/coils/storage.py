"""Stores a speaker as one safetensors file, which holds arrays and JSON and cannot contain code."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from glasshead.coils.context_model import ContextModel
from glasshead.coils.dominance import DominanceModel
from glasshead.coils.hmm import HmmModel
from glasshead.coils.speaker import Speaker
from glasshead.errors import GlassheadError
from glasshead.storage.file_io import write_atomically
from glasshead.storage.paths import ASSETS
from glasshead.storage.versioned import FileFormat

SPEAKER_FILE = "speaker.safetensors"
BUILTIN_SPEAKER_DIRECTORY = ASSETS / "models"
_FORMAT = FileFormat("speaker", 1, "train it again", max_megabytes=50)
# The keys of both tables are part of the file format; the values are attribute names.
_METADATA_FIELDS = {
    "name": "name",
    "coils": "coils",
    "tokens": "token_counts",
    "stand_ins": "fallback_phones",
    "teaches": "reaches_targets",
}
_MODEL_FIELDS = {
    "context": {"mean": "mean", "scale": "scale", "idle": "idle", "limits": "limits"},
    "dominance": {"static": "static", "displacements": "displacements", "peaks": "peaks"},
    "hmm": {"means": "means", "variances": "variances", "shares": "occupancies"},
}


def save_speaker(speaker: Speaker, directory: Path | str) -> None:
    """Write `speaker` atomically to `SPEAKER_FILE` in `directory`. Raises `GlassheadError` if that fails."""
    arrays = {"posture": speaker.posture, "moving": speaker.moving}
    arrays["targets"] = np.array(list(speaker.targets.values()))
    if speaker.palate is not None:
        arrays["palate"] = speaker.palate
    for method, model in (
        ("context", speaker.context),
        ("dominance", speaker.dominance),
        ("hmm", speaker.hmm),
    ):
        arrays |= {f"{method}.{key}": getattr(model, name) for key, name in _MODEL_FIELDS[method].items()}
    for index, layer in enumerate(speaker.context.layers):
        arrays[f"layer.{index}"] = layer.astype(np.float16)
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    metadata = {key: getattr(speaker, name) for key, name in _METADATA_FIELDS.items()}
    metadata |= {
        "version": _FORMAT.version,
        "phones": list(speaker.targets),
        "checksum": _compute_checksum(arrays),
    }
    with write_atomically(Path(directory) / SPEAKER_FILE) as temporary_path:
        temporary_path.write_bytes(save(arrays, {"glasshead": json.dumps(metadata)}))


def load_speaker(folder: Path | str | None = None) -> Speaker:
    """Load a speaker.

    Parameters
    ----------
    folder
        A directory written by `glasshead train` or `save_speaker`. None selects the built-in speaker.

    Raises
    ------
    GlassheadError
        If the speaker's file is missing, corrupt or newer.
    """
    if folder is None:
        return _load_builtin_speaker()
    folder = Path(folder)
    if folder.name == SPEAKER_FILE:
        folder = folder.parent
    path = folder / SPEAKER_FILE
    if not folder.is_dir():
        raise GlassheadError(f"There is no speaker directory {folder}; glasshead train makes one.")
    if not path.exists():
        raise GlassheadError(
            f"{folder} has no {SPEAKER_FILE}; glasshead train makes one from labelled recordings."
        )
    with _FORMAT.open_safetensors(path, json_key="glasshead") as (metadata, arrays):
        if metadata["checksum"] != _compute_checksum(arrays):
            raise ValueError("checksum mismatch")
        return _build_speaker(metadata, dict(sorted(arrays.items())), folder)


@cache
def _load_builtin_speaker() -> Speaker:
    return load_speaker(BUILTIN_SPEAKER_DIRECTORY)


def _compute_checksum(arrays: dict[str, NDArray[Any]]) -> int:
    return zlib.crc32(b"".join(arrays[name].tobytes() for name in sorted(arrays)))


def _build_speaker(metadata: dict[str, Any], arrays: dict[str, NDArray[Any]], directory: Path) -> Speaker:
    def get_model_fields(method: str) -> dict[str, Any]:
        return {name: arrays[f"{method}.{key}"] for key, name in _MODEL_FIELDS[method].items()}

    layer_count = sum(key.startswith("layer.") for key in arrays)
    layers: list[NDArray[np.floating]] = [
        arrays[f"layer.{index}"].astype(np.float32) for index in range(layer_count)
    ]
    return Speaker(
        name=metadata["name"],
        coils=tuple(metadata["coils"]),
        posture=arrays["posture"],
        moving=arrays["moving"],
        token_counts=metadata["tokens"],
        targets=dict(zip(metadata["phones"], arrays["targets"], strict=True)),
        fallback_phones=metadata["stand_ins"],
        context=ContextModel(layers, **get_model_fields("context")),
        dominance=DominanceModel(**get_model_fields("dominance")),
        hmm=HmmModel(**get_model_fields("hmm")),
        palate=arrays.get("palate"),
        reaches_targets=metadata["teaches"],
        directory=directory,
    )
