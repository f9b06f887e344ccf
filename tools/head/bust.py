"""A crew-neck top that closes the neck and rounds the shoulders into a bust."""

import numpy as np
from mesh_patch import MeshPatch, build_grid, lerp, parse_color

from glasshead.head.curves import normalize, resample_curve, sample_spline

FABRIC, COLLAR = parse_color("#5f8fa6", 0.02), parse_color("#4c7a91", 0.02)
_BASE_CENTER = np.array([-108.0, 0, -172])


def build_bust(neck_edge: MeshPatch) -> MeshPatch:
    """Return the left half of the bust. `neck_edge` is the lower boundary of the skin."""
    center = np.array([neck_edge.points[:, 0].mean(), 0, neck_edge.points[:, 2].mean()])
    offsets = neck_edge.points - center
    neck = resample_curve(neck_edge.points[np.arctan2(abs(offsets[:, 1]), offsets[:, 0]).argsort()], 33)
    outward, up = normalize(neck - center), np.array([0, 0, 1])
    angles = np.linspace(0, np.pi, len(neck))
    chest = np.c_[78 * np.cos(angles), 138 * np.sin(angles) ** 0.9, 0 * angles]
    shoulder_height = np.outer(np.sin(angles) ** 2 + 0.5 * (1 - np.cos(angles)), up)
    controls = [
        neck + 2 * outward - up,
        _BASE_CENTER + 0.9 * chest + 27 * up + 22 * shoulder_height,
        _BASE_CENTER + chest + 4 * up + 14 * shoulder_height,
        _BASE_CENTER + 0.72 * chest - 26 * up + 4 * shoulder_height,
        _BASE_CENTER + 0 * chest - 36 * up,
    ]
    body = np.array([sample_spline(column, 22) for column in np.stack(controls, axis=1)])
    collar = [
        center + 0 * neck,
        neck - 5 * outward + 2.5 * up,
        neck - outward + 4 * up,
        neck + 2 * outward + 2 * up,
    ]
    points = np.concatenate([np.stack(collar, axis=1), body], axis=1)
    points[[0, -1], :, 1] = 0
    return build_grid(points, lerp(FABRIC, COLLAR, np.arange(points.shape[1]) <= len(collar)))
