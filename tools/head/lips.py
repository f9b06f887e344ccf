"""The blend shapes of the face, and the lining of the lips and cheeks."""

import numpy as np
from mesh_patch import compute_jaw_shapes
from teeth import UPPER

from glasshead.head.curves import interpolate_rows, smoothstep

CORNER_INDEX = 12
"""The mouth corner's index in each edge loop round the mouth. A loop starts on the upper lip's midline."""
_LINING_RING_COUNT = 5


def thicken_lips(points: np.ndarray, loops: list[list[int]]) -> None:
    """Move the lips' inner loops, in place, until they lie against the teeth."""
    index = np.arange(len(loops[0]))
    upper, lower = smoothstep(index, 6, 1), smoothstep(index, CORNER_INDEX + 1, CORNER_INDEX + 6)
    points[loops[0]] += np.outer(lower, (-3.6, 0, 0.9)) + np.outer(upper, (-0.7, 0, -0.6))
    points[loops[1]] += np.outer(lower, (-2.2, 0, 0.2)) + np.outer(upper, (-0.7, 0, 0))


def _stack_components(dx: np.ndarray | float, dy: np.ndarray | float, dz: np.ndarray | float) -> np.ndarray:
    return np.stack(np.broadcast_arrays(dx, dy, dz), axis=1)


def compute_face_shapes(
    points: np.ndarray, seam: np.ndarray, loops: list[list[int]]
) -> dict[str, np.ndarray]:
    """Return the blend shapes of the left half. `seam` is where the lips meet, from midline to corner.

    Narrowing, spreading, protrusion and compression are continuous across the seam, so closed lips stay
    closed. The shapes that open the lips all use one profile, so they cancel when the gap is zero.
    """
    x, y, z = points[:, 0], abs(points[:, 1]), points[:, 2]
    corner_y = seam[-1, 1]
    seam_x, _, seam_z = interpolate_rows(seam, seam[:, 1], y).T
    height = z - seam_z
    is_lower = height < 0
    for loop in loops:
        is_lower[loop] = np.arange(len(loop)) > CORNER_INDEX
    distance = np.maximum(abs(height) - 1.2, 0)
    anterior = smoothstep(x, -48, -14)

    def compute_profile(half_width: float, exponent: float, flatness: float = 2) -> np.ndarray:
        span = np.clip(y / (half_width + 0.9 * distance), 0, 1)
        at_seam = (1 - span**flatness) ** exponent
        return anterior * (at_seam + (smoothstep(span, 1, 0.1) - at_seam) * smoothstep(distance, 3, 14))

    opening = compute_profile(corner_y, 0.72, 2.7)
    on_lower, on_upper = is_lower * smoothstep(distance, 34, 6), ~is_lower * smoothstep(distance, 21, 4)
    cheek = smoothstep(height + 0.2 * np.minimum(x + 10, 0), 17, -21)
    off_neck = smoothstep(x, -84, -26 + 18 * smoothstep(z, -30, -46)) * smoothstep(z, -100, -50)
    jaw_shapes = compute_jaw_shapes(points, (cheek + (is_lower - cheek) * opening) * off_neck)

    perioral = (
        smoothstep(y, 58, corner_y - 2)
        * smoothstep(height, 25, 6)
        * smoothstep(height, -36, -9)
        * smoothstep(x, -52, -12)
    )
    lip = smoothstep(distance, 17, 5) * smoothstep(y, corner_y + 10, corner_y - 8) * anterior
    exterior = smoothstep(x - seam_x, -2, 6)
    side = np.where(is_lower, -1, 1) * compute_profile(corner_y, 1)
    lateral = np.minimum(y / corner_y, 1.15)
    # The lips thicken as they protrude: their inner side stays nearer the teeth.
    protrusion = perioral * smoothstep(distance, 26, 3) * (0.3 + 0.7 * smoothstep(x - seam_x, -6, 3))

    # The lower lip everts: its crest advances twice as far as its vermilion border.
    lower_border = smoothstep(height, -1.5, -9 - 14 * smoothstep(y, 8, corner_y + 6))

    def compute_aperture(width_fraction: float, upper_fraction: float, lower_fraction: float) -> np.ndarray:
        """Return the shape that closes the lips outside `width_fraction` of their width, per mm of gap."""
        closure = (compute_profile(width_fraction * corner_y, 0.5, 2.6) - opening) * smoothstep(
            distance, 7.5, 0
        )
        return _stack_components(0, 0, closure * (upper_fraction * on_upper - lower_fraction * on_lower))

    return jaw_shapes | {
        "upper_lip_up": _stack_components(0, 0, opening * on_upper),
        "lower_lip_up": _stack_components(0, 0, opening * on_lower),
        "lower_lip_forward": _stack_components(opening * on_lower, 0, 0),
        # The corners slide forward along the dental arch as they approach each other.
        "narrow": _stack_components(
            (2.5 * protrusion + 2.5 * perioral * lip) * lateral**2,
            -perioral * 8.8 * np.interp(y / corner_y, (0, 0.3, 0.6, 1, 1.3), (0, 0.24, 0.58, 1.08, 1.2)),
            perioral * (0.2 * lateral**2 - 1.2 * (1 - lower_border)) - 0.12 * lip * np.maximum(height - 2, 0),
        ),
        "oval_aperture": compute_aperture(0.76, 0.52, 0.48),
        # These fractions overlap the lips, as subdivision would otherwise leave a slit beside the aperture.
        "circular_aperture": compute_aperture(0.36, 0.72, 0.4),
        "spread": _stack_components(
            -perioral * (0.8 + 3.2 * lateral**2),
            perioral * 3.8 * lateral,
            perioral * 1.3 * lateral**2 - lip * exterior * side * 0.7,
        ),
        "protrude": _stack_components(
            protrusion * (7 - 1.2 * lateral**2) * (1 - 0.52 * lower_border),
            -perioral * 1.6 * lateral,
            lip * exterior * np.tanh(2.2 * side) * np.where(is_lower, 0.5, 1.1),
        ),
        "compress": _stack_components(
            -1.6 * lip * exterior, 0, -0.36 * lip * np.sign(height) * np.clip(abs(height) - 2, 0, 7)
        ),
        "tuck": _stack_components(
            -3.2 * compute_profile(corner_y, 1) * is_lower * smoothstep(distance, 20, 2),
            0,
            1.2 * opening * is_lower * exterior * smoothstep(distance, 16, 5),
        ),
    }


def build_lining(
    edge: np.ndarray, blend_shapes: dict[str, np.ndarray]
) -> tuple[np.ndarray, dict[str, np.ndarray], np.ndarray]:
    """Build the rings that extend the lips' inner `edge` round the teeth to the vestibule.

    Returns their points, their blend shapes, and each point's depth from 0 at the lips to 1.
    """
    start = UPPER.to_arch_coordinates(edge)
    index = np.arange(len(edge))
    arc_position = np.interp(index, (0, 5, 10, 14, 17, 19), (0, 16, 66, 66, 18, 0))
    z = np.interp(index, (0, 10, 14, 19), (16, 15, -16, -14.5))
    outward = np.interp(arc_position, (0, 16, 40), (-1.2, 0.2, 3.6)) - smoothstep(index, 10, 14) * 2
    outward -= 3 * smoothstep(arc_position, 50, 66)
    end = np.c_[arc_position, outward, z]
    ring_depths = np.linspace(0, 1, _LINING_RING_COUNT + 1)[1:]
    rings = []
    for t in ring_depths:
        s, _, height = (start + (end - start) * t).T
        clearance = np.interp(s, (0, 16, 40), (1.6, 4, 7.5)) - 3 * smoothstep(height, 1, -5)
        clearance = start[:, 1] + (clearance - start[:, 1]) * min(1, 2.2 * t)
        rings.append(
            UPPER.to_cartesian(s, clearance + (outward - clearance) * smoothstep(t, 0.72, 1), height)
        )
    points = np.concatenate(rings)
    points[np.tile((index == 0) | (index == index[-1]), _LINING_RING_COUNT), 1] = 0
    depth = np.repeat(ring_depths, len(edge))[:, None]
    jaw_shapes = compute_jaw_shapes(points, np.tile(smoothstep(index, 10, 14), _LINING_RING_COUNT))
    lining_shapes = {
        name: np.tile(deltas, (_LINING_RING_COUNT, 1)) * (1 - depth) + depth * jaw_shapes.get(name, 0)
        for name, deltas in blend_shapes.items()
    }
    # The lining stays outside the teeth as the lips narrow.
    lining_shapes["narrow"][:, 1] *= (1 - depth[:, 0]) ** 1.5
    return points, lining_shapes, depth[:, 0]
