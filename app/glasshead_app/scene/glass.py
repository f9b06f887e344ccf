"""The materials of the transparent view. Each public function is a `GlassFunction`.

In profile the vocal tract is drawn as a midsagittal cut inside the glass head. When the camera turns away,
the cut, which is flat, gives way to the solid anatomy.
"""

import numpy as np
from numpy.typing import ArrayLike

from glasshead.head.curves import compute_norms, smoothstep
from glasshead_app.scene.layers import compute_profile_weight

type Material = tuple[ArrayLike, ArrayLike]


def _compute_oblique_weight(view_direction: np.ndarray) -> float:
    return 1 - compute_profile_weight(view_direction[1])


def _compute_nearness(points: np.ndarray, view_direction: np.ndarray) -> np.ndarray:
    """Return -1 to 1 from the far side to the near side. It is continuous at the midline, except in profile."""
    return view_direction[1] * np.minimum(points[:, 1] / 14 + compute_profile_weight(view_direction[1]), 1)


def compute_skin(points: np.ndarray, view_direction: np.ndarray) -> Material:
    """The lips keep their color, except where they would cover the tongue tip in profile."""
    x, y, z = points.T
    profile = compute_profile_weight(view_direction[1])
    lips = smoothstep(compute_norms(np.c_[(x - 8) / 17, y / 28, (z - 0.5) / 11.5]), 1.12, 0.85)
    near_profile = profile * (view_direction[1] > 0)
    visibility = 1 - near_profile * smoothstep(
        compute_norms(np.c_[(x + 6) / 26, z / 20]), 1.3, 0.8
    ) * smoothstep(y, 2, 9)
    lips = np.maximum(
        lips,
        (profile - near_profile) * smoothstep(compute_norms(np.c_[(x + 2) / 14, z / 10]), 1.4, 1) * (y < 32),
    )
    frosting = smoothstep(z, 36, 62) * smoothstep(view_direction[2], 0.6, 0.2)
    eyes = (
        smoothstep(compute_norms(np.c_[(x + 16) / 24, (y - 30) / 18, (z - 66) / 9]), 1.2, 0.6)
        * frosting
        * (view_direction[1] > -0.6)
    )
    return np.maximum(
        0.07 + 0.25 * frosting + 0.5 * eyes, (0.6 + 0.4 * profile - 0.7 * near_profile) * lips
    ) * visibility, visibility


def compute_cut(_: np.ndarray, view_direction: np.ndarray) -> Material:
    """The cut is visible only in profile."""
    return compute_profile_weight(view_direction[1]), 0


def compute_far_wall(_: np.ndarray, view_direction: np.ndarray) -> Material:
    """The dark far wall of the airway accompanies the cut."""
    return compute_profile_weight(min(view_direction[1], 0)), 0


def compute_teeth(points: np.ndarray, view_direction: np.ndarray) -> Material:
    """The far teeth are opaque, and the near ones fade as they come to cover the tongue."""
    opacity = np.interp(_compute_nearness(points, view_direction), (-0.1, 0, 0.6, 0.93), (1, 0.9, 0.3, 0.05))
    return opacity, 0.3 + 0.7 * _compute_oblique_weight(view_direction)


def compute_gums(points: np.ndarray, view_direction: np.ndarray) -> Material:
    """The gums fade sooner than the teeth."""
    far_opacity = 1 - 0.3 * _compute_oblique_weight(view_direction)
    nearness = _compute_nearness(points, view_direction)
    return np.interp(nearness, (-0.6, 0, 0.6, 0.9), (far_opacity, 0.55, 0.2, 0)), 0


def compute_bone(points: np.ndarray, view_direction: np.ndarray) -> Material:
    """The near half of a bone is little more than an outline, and absent in profile."""
    weight, nearness = _compute_oblique_weight(view_direction), _compute_nearness(points, view_direction)
    return weight * np.interp(nearness, (-0.6, 0, 0.6), (0.7, 0.48, 0.24)), weight


def compute_palate(_: np.ndarray, view_direction: np.ndarray) -> Material:
    """The palate is a clear vault over the tongue."""
    weight = _compute_oblique_weight(view_direction)
    return weight * 0.3, weight * 0.8


def _compute_pharynx_weight(points: np.ndarray, view_direction: np.ndarray) -> np.ndarray:
    x, _, z = points.T
    return _compute_oblique_weight(view_direction) * smoothstep(x, -50, -62) * smoothstep(z, 34, 14)


def compute_pharynx(points: np.ndarray, view_direction: np.ndarray) -> Material:
    """The inside of the pharynx, larynx and trachea, which fades out towards the mouth and the nose."""
    return 0.9 * _compute_pharynx_weight(points, view_direction), 0


def compute_pharynx_exterior(points: np.ndarray, view_direction: np.ndarray) -> Material:
    """The near wall of the same tube."""
    weight = _compute_pharynx_weight(points, view_direction)
    return 0.1 * weight, 0.6 * weight
