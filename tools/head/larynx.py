"""The vocal folds, the hyoid bone and the thyroid cartilage."""

import numpy as np
from airway import attach_to_tongue_root
from mandible import BONE
from mesh_patch import MeshPatch, build_grid, join_patches, lerp, parse_color

from glasshead.head.curves import compute_left_normals, sample_spline, smoothstep

FOLD_EDGE, FOLD_BASE = parse_color("#fffaf0", 0.4), parse_color("#e8a59f", 0.2)
CARTILAGE = parse_color("#dfe9ec", 0.2)


def build_vocal_fold() -> MeshPatch:
    """Return the left vocal fold, adducted: a wedge from the wall of the larynx to the midplane."""
    along_fold = np.linspace(0, 1, 13)[:, None]
    # The cross-section, from the top of the wall over the free edge to the bottom of the wall.
    lateral = np.array([1, 0.6, 0.25, 0.07, 0, 0.07, 0.3, 0.65, 1])
    height = np.array([1.5, 1.4, 1.2, 0.8, 0, -0.8, -1.6, -2.4, -3.2]) * (
        0.3 + 0.7 * np.sin(np.pi * along_fold) ** 0.6
    )
    x = -59.6 - 17 * along_fold + 0.25 * np.minimum(height, 0)
    wall_y = 1.5 + 7 * np.sin(np.pi * (0.04 + 0.76 * along_fold)) ** 0.7
    points = np.stack(np.broadcast_arrays(x, wall_y * lateral, -61.6 - 2 * along_fold + height), axis=-1)
    fold = build_grid(points, lerp(FOLD_EDGE, FOLD_BASE, smoothstep(lateral, 0.1, 0.6)))
    mobility, belly = 1 - lateral, np.sin(np.pi * along_fold)
    fold.blend_shapes = {
        "fold_abduction": np.outer(along_fold * mobility, (0, 5.5, 0)),
        "fold_vibration": np.outer(belly * mobility, (0, 1.8, 2)),
    }
    return fold.flip()


def _sweep_ellipse(path: list, half_height: np.ndarray, half_width: float, color: np.ndarray) -> MeshPatch:
    """Sweep an upright ellipse along the (x, y, z) `path`, which starts on the midplane."""
    count = len(half_height)
    curve = sample_spline([*((x, -y, z) for x, y, z in path[:0:-1]), *path], 2 * count - 1)
    outward = np.c_[-compute_left_normals(curve[:, :2]), np.zeros(len(curve))][count - 1 :, None]
    angles = np.linspace(0, 2 * np.pi, 11)[:, None]
    taper = np.r_[np.ones(count - 2), 0.8, 0][:, None, None]
    ring = half_width * np.cos(angles) * outward + half_height[:, None, None] * np.sin(angles) * (0, 0, 1)
    return build_grid(curve[count - 1 :, None] + taper * ring, color).weld().flip()


def build_laryngeal_skeleton() -> MeshPatch:
    """Return the left halves of the hyoid bone and the thyroid cartilage."""
    hyoid = _sweep_ellipse(
        [(-53, 0, -46), (-56, 10, -45), (-66, 17, -42), (-78, 20, -39)], np.linspace(3.4, 1.5, 12), 2, BONE
    )
    thyroid = _sweep_ellipse(
        [(-55.5, 0, -63), (-59, 7, -62), (-68, 14, -60), (-79, 17, -58)],
        6 + 4 * np.linspace(0, 1, 12) ** 0.5,
        1.2,
        CARTILAGE,
    )
    return join_patches(
        [attach_to_tongue_root(hyoid.attach_to_jaw(0.3)), attach_to_tongue_root(thyroid.attach_to_jaw(0.15))]
    )
