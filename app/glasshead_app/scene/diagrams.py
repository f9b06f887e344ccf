"""The two schematic insets: the palatogram and the glottis."""

from functools import cache

import numpy as np

from glasshead.head import Control, Pose
from glasshead.head.curves import sample_spline, smoothstep
from glasshead.head.palatogram import HAS_ELECTRODE, compute_palatogram
from glasshead.head.rig import Rig, compute_fold_opening
from glasshead_app.scene.camera import Camera, Size
from glasshead_app.scene.cross_section import ENAMEL, TISSUE, TISSUE_OUTLINE
from glasshead_app.scene.cue_geometry import CONTACT, MIN_STRENGTH, VOICE
from glasshead_app.scene.overlay_geometry import OUTLINE, WHITE, Color, Overlay

_MUCOSA: Color = (226, 140, 138)
_FALSE_FOLD: Color = (240, 170, 162)
_TRACHEA: Color = (62, 24, 34)
_PALATE_CAMERA = Camera((-26, 0, 0), (66, 66), elevation=-90)
_GLOTTIS_CAMERA = Camera((0, 0, 0), (34, 34))
# (x, y, radius) of each upper crown.
_CROWNS = [(-2.2, 4, 3.6), (-5.2, 11, 3), (-10.5, 16.5, 3.3), (-17, 20.6, 3.2), (-23.5, 22.8, 3.2),
           (-31.5, 25, 4.3), (-41, 26.8, 4.3)]  # fmt: skip
_SIDES = np.array([[1, 1], [-1, 1]])[:, None]


@cache
def _compute_electrode_layout() -> np.ndarray:
    """Return the electrodes' (x, y, 0) with evenly spaced rows: the true front rows would overlap."""
    positions = np.zeros((8, 8, 3))
    positions[..., 0] = np.linspace(-10.5, -51, 8)[:, None]
    half_widths = np.array([13.3, 13.3, 15, 16.3, 17.4, 18.4, 19.2, 19.8])
    positions[..., 1] = np.outer(half_widths, np.linspace(1, -1, 8))
    return positions


def draw_palatogram(rig: Rig, attempt: Rig | None, size: Size) -> Overlay:
    """Return the 62 electrodes, front row at the top. Those that `attempt` touches get a white ring."""
    overlay = Overlay(_PALATE_CAMERA, size)
    overlay.add_rectangle((0, 0), size, WHITE)
    arch = [(x, y, 0) for x, y, _ in _CROWNS] + [(-57, 26, 0)]
    arch = overlay.project(np.array([(-1.6, 0, 0), *arch]))
    overlay.add_strips(arch, arch * (-1, 1) + (size[0], 0), TISSUE)
    for x, y, radius in _CROWNS:
        centers = overlay.project([(x, y, 0), (x, -y, 0)])
        overlay.add_discs(centers, radius + 0.4, TISSUE_OUTLINE)
        overlay.add_discs(centers, radius, ENAMEL)
    centers, contacts = overlay.project(_compute_electrode_layout()), compute_palatogram(rig)
    overlay.add_discs(centers[HAS_ELECTRODE], 0.6, TISSUE_OUTLINE)
    if attempt:
        attempt_centers = centers[compute_palatogram(attempt)]
        overlay.add_discs(attempt_centers, 2.3, OUTLINE)
        overlay.add_discs(attempt_centers, 1.9, WHITE)
    overlay.add_discs(centers[contacts], 1.5 if attempt else 1.9, CONTACT)
    return overlay


def _compute_fold_edge(pose: Pose) -> np.ndarray:
    """Return one fold's free edge as (lateral, anterior) in mm, from the anterior commissure backwards."""
    abduction, vibration = compute_fold_opening(pose)
    t = np.linspace(0, 1, 15)
    return np.c_[0.12 + 6.2 * abduction * t**0.9 + 1.7 * vibration * np.sin(np.pi * t), 10 - 18.5 * t]


def draw_glottis(pose: Pose, attempt: Pose | None, size: Size) -> Overlay:
    """Return the vocal folds from above, front at the top, with the edges of `attempt` dashed."""
    overlay = Overlay(_GLOTTIS_CAMERA, size)

    def project_both_sides(points: np.ndarray) -> np.ndarray:
        return points * _SIDES * overlay.scale + np.divide(size, 2)

    edge, t = _compute_fold_edge(pose), np.linspace(0, 1, 15)
    lateral_edge = edge * (0.75, 1) + np.outer(1.2 + 2.8 * np.sin(0.75 * np.pi * t) ** 0.7, (1, 0))
    rim = sample_spline([(0, 13), (7, 11), (12.5, 2), (12.5, -7), (7, -13), (0, -14)], 15)
    overlay.add_rectangle((0, 0), size, TISSUE)
    overlay.add_strips(*project_both_sides(rim), _FALSE_FOLD)
    overlay.add_lines(project_both_sides(rim), 1.8, _MUCOSA)
    overlay.add_lines(project_both_sides(lateral_edge), 1.3, _MUCOSA)
    overlay.add_strips(*project_both_sides(np.r_[edge, edge[-1:] * (0.6, 1) - (0, 2.2)]), _TRACHEA)
    overlay.add_strips(project_both_sides(edge), project_both_sides(lateral_edge), ENAMEL)
    arytenoids = project_both_sides(edge[-1:] + np.array([2.5, -1.6]))
    overlay.add_discs(arytenoids, 3.05, TISSUE_OUTLINE)
    overlay.add_discs(arytenoids, 2.8, _MUCOSA)
    if (voice := pose[Control.VOICE]) > MIN_STRENGTH:
        degrees = np.add.outer([[0], [180]], np.linspace(-26, 26, 7))
        waves = overlay.compute_arcs(np.divide(size, 2), np.array([[7.5], [10]]), degrees)
        overlay.add_outlined_lines(waves, 0.7, VOICE, smoothstep(voice, 0, 1))
    if attempt:
        for line in project_both_sides(_compute_fold_edge(attempt)):
            overlay.add_dashed_line(line, 0.4)
    return overlay
