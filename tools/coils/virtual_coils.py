"""Virtual coils extracted from the MRI contours, whose points slide along the surfaces."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.coils import COILS, Origin, Trajectory, Utterance
from glasshead.recordings.labels import read_labels

RATE = 23.18
COIL_NAMES = tuple(COILS)
MOUTH_HALF_WIDTH = 24.0
INCISOR = np.array([3.0, -29.0])
"""MRI shows no teeth: this is the lower incisors' position in F1's frame, just above her gum."""
PALATE = slice(125, 136)

_TONGUE_COIL_MODELS = {"T1": (-6, 0.85, 0.35), "T2": (-25, 0.55, 0.55), "T3": (-44, 0.45, 0.55)}
"""Each coil's mean x from the tip's, and its regression weights on the tip and the tongue's back."""
_SLIDE_WITH_TIP_HEIGHT, _SLIDE_WITH_DORSUM_HEIGHT = -0.45, 0.3
_SLIDE_WEIGHTS = {"T1": 1.0, "T2": 0.8, "T3": 0.6}
_HEIGHT_CROSSTALK = 0.2
_BACK_LEVELS = np.array([-28, -22, -16])
"""Heights, from the tongue body's mean, at which the back of the tongue is measured."""
_JAW = slice(50, 59)


def read_contours(directory: Path) -> dict[Path, NDArray[np.floating]]:
    """Return the contours of each file, shape (frames, 180, 2) in mm, aligned at the nose."""
    contours = {path: np.load(path)["tenths_mm"] / 10 for path in sorted(directory.glob("*.npz"))}
    noses = {path: points[:, 160:171].mean(axis=(0, 1)) for path, points in contours.items()}
    mean_nose = np.mean(list(noses.values()), axis=0)
    return {path: points - noses[path] + mean_nose for path, points in contours.items()}


def extract_utterances(contours: dict[Path, NDArray[np.floating]]) -> list[Utterance]:
    points = np.concatenate(list(contours.values()))
    sagittal = _extract_tongue_coils(points) | {
        "L2": np.column_stack([points[:, 172:177, 0].mean(axis=1), points[:, 173:178, 1].mean(axis=1)]),
        "L3": np.column_stack([points[:, 45:48, 0].mean(axis=1), points[:, 44:47, 1].mean(axis=1)]),
        "J1": INCISOR + _fit_jaw_translation(points),
        "V1": points[:, 139:144].mean(axis=1),
    }
    sagittal["L1"] = sagittal["L4"] = (sagittal["L2"] + sagittal["L3"]) / 2 - [9, 0]
    positions = np.insert(np.stack([sagittal[name] for name in COIL_NAMES], axis=1), 1, 0, axis=2)
    positions[:, COIL_NAMES.index("L1"), 1], positions[:, COIL_NAMES.index("L4"), 1] = (
        -MOUTH_HALF_WIDTH,
        MOUTH_HALF_WIDTH,
    )
    parts = np.split(positions, np.cumsum([len(frames) for frames in contours.values()])[:-1])
    return [
        Utterance(
            f"{path.parent.name}/{path.stem}",
            Trajectory(COIL_NAMES, part, RATE, Origin.MEASURED),
            read_labels(path.with_suffix(".TextGrid")).phones,
        )
        for path, part in zip(contours, parts, strict=True)
    ]


def _extract_tongue_coils(points: NDArray[np.floating]) -> dict[str, NDArray[np.floating]]:
    """Return (x, z) of T1 to T3: x follows the tongue's tip and back, and z is the contour's height there."""
    tip = np.logaddexp.reduce(points[:, 24:29, 0], axis=1)
    levels = points[:, 21:24, 1].mean() + _BACK_LEVELS
    back = np.array([np.interp(levels, np.maximum.accumulate(z), x).mean() for x, z in points[:, 11:21].mT])
    coils = {}
    for name, (mean_offset, tip_weight, back_weight) in _TONGUE_COIL_MODELS.items():
        coil_x = (
            tip.mean() + mean_offset + tip_weight * (tip - tip.mean()) + back_weight * (back - back.mean())
        )
        coil_x = np.minimum(coil_x, tip - 5)
        surfaces = zip(coil_x, points[:, 15:29].mT, strict=True)
        coils[name] = np.column_stack(
            [coil_x, [np.interp(query_x, np.maximum.accumulate(x), z) for query_x, (x, z) in surfaces]]
        )
    # A rising tip uncurls, which extends the contour forwards although the tissue turns up and back.
    # A rising dorsum is pulled forwards by the genioglossus.
    tip_height, dorsum_height = (coils[name][:, 1] - coils[name][:, 1].mean() for name in ("T1", "T3"))
    slide = _SLIDE_WITH_TIP_HEIGHT * tip_height + _SLIDE_WITH_DORSUM_HEIGHT * dorsum_height
    for name, weight in _SLIDE_WEIGHTS.items():
        coils[name][:, 0] += weight * slide
    # Heights read from one smooth contour vary together more than those of coils do.
    coils["T1"][:, 1] -= _HEIGHT_CROSSTALK * dorsum_height
    coils["T3"][:, 1] -= _HEIGHT_CROSSTALK * tip_height
    return coils


def _fit_jaw_translation(points: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the chin's translation, fitted along the outline's normals, since the points slide tangentially."""
    outline = points[:, _JAW].mean(axis=0)
    tangents = np.gradient(outline, axis=0)
    normals = tangents[:, ::-1] * [1, -1] / np.linalg.norm(tangents, axis=1, keepdims=True)
    across = ((points[:, _JAW] - outline) * normals).sum(axis=2)
    return np.linalg.lstsq(normals, across.T)[0].T
