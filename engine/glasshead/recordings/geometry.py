"""Head-motion correction, the bite plane, the mirrored lip corner, and a plausibility check of the layout."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_EXPECTED_ORDER = (("L2", "L3", 2, "above"), ("T1", "T3", 0, "in front of"), ("L3", "T2", 0, "in front of"))
_SPAN_RANGE_MM = (5, 200)


@dataclass(frozen=True)
class BitePlane:
    """The occlusal plane: it rises by `angle` degrees towards the front, and passes through `origin` in mm."""

    angle: float
    origin: tuple[float, float, float] = (0, 0, 0)

    def transform_positions(self, positions: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return `positions`, shape (..., 3), relative to `origin` and rotated about y so that the plane is level."""
        cosine, sine = np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))
        return (positions - np.array(self.origin)) @ np.array(
            [[cosine, 0, -sine], [0, 1, 0], [sine, 0, cosine]]
        )

    def transform_contour(self, contour: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return the midsagittal `contour`, shape (points, 2), transformed and sorted from front to back."""
        points = self.transform_positions(np.insert(contour, 1, 0, axis=1))[:, ::2]
        return points[np.argsort(-points[:, 0], kind="stable")]


def correct_head_motion(
    positions: NDArray[np.floating], references: NDArray[np.floating], template: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Transform each frame rigidly so that its reference coils match `template` (Kabsch algorithm).

    Three references correct all motion, two the translation and the pitch, and one the translation.

    Parameters
    ----------
    positions
        Shape (frames, coils, 3), in mm.
    references
        Shape (frames, references, 3). A frame with a missing reference becomes NaN.
    template
        Shape (references, 3).
    """
    centres = references.mean(axis=1, keepdims=True)
    centred_references, centred_template = (
        np.nan_to_num(references - centres),
        template - template.mean(axis=0),
    )
    axes = [0, 1, 2] if len(template) > 2 else [0, 2]
    corrected = positions - centres
    # Two references on the lateral axis do not determine the pitch.
    if len(template) > 2 or np.linalg.norm(centred_template[:, axes]) > np.linalg.norm(
        centred_template[:, 1]
    ):
        left, _, right = np.linalg.svd(centred_references[..., axes].mT @ centred_template[:, axes])
        left[..., -1] *= np.sign(np.linalg.det(left @ right))[:, None]
        corrected[..., axes] = corrected[..., axes] @ (left @ right)
    return corrected + template.mean(axis=0)


def mirror_lip_corner(
    corner: NDArray[np.floating], upper_lip: NDArray[np.floating], across: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return Wang's L4: the reflection of `corner` in the plane through `upper_lip` normal to `across`."""
    across = across / np.linalg.norm(across, axis=-1, keepdims=True)
    return corner + 2 * ((upper_lip - corner) * across).sum(axis=-1, keepdims=True) * across


def find_layout_warnings(centres: Mapping[str, NDArray[np.floating]]) -> list[str]:
    """Return warnings of wrong channels, axes or units, given each coil's median position in mm in `centres`."""
    warnings = [
        f"{first} is not {relation} {second}; check the mapping's channels and axes."
        for first, second, axis, relation in _EXPECTED_ORDER
        if first in centres and second in centres and centres[first][axis] <= centres[second][axis]
    ]
    if len(centres) > 1:
        span = np.linalg.norm(np.ptp(list(centres.values()), axis=0))
        if not _SPAN_RANGE_MM[0] <= span <= _SPAN_RANGE_MM[1]:
            warnings.append(
                f"The coils span {span:.3g} mm, expected {_SPAN_RANGE_MM[0]} to {_SPAN_RANGE_MM[1]} mm; "
                "check the mapping's units."
            )
    return warnings
