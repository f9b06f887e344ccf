"""Overlays for what shape cannot show: voicing, airflow and the coils."""

from collections.abc import Sequence

import numpy as np

from glasshead.head import Control, Pose
from glasshead.head.curves import (
    compute_arc_lengths,
    compute_left_normals,
    compute_norms,
    interpolate_rows,
    sample_spline,
    smoothstep,
    to_midplane_points,
)
from glasshead.head.distance_field import get_distance_field
from glasshead.head.jaw import LOWER_INCISOR, rotate_with_jaw
from glasshead.head.landmarks import GLOTTIS, get_lip_opening
from glasshead.head.rig import Rig
from glasshead_app.scene.overlay_geometry import OUTLINE, WHITE, Color, Overlay

# The colors differ in lightness and each cue has its own shape, for color-blind viewers.
VOICE: Color = (255, 208, 40)
AIR: Color = (120, 205, 255)
CONTACT: Color = (66, 36, 160)
PLACE: Color = (40, 225, 170)
COIL: Color = WHITE

MIN_STRENGTH = 0.03
_AIR_SPEED, _AIR_SPACING, _AIR_LENGTH = 110.0, 15.0, 8.5
_ARROW_PROFILE = np.array([0, 0.3, 0.62, 0.63, 1]), np.array([0.1, 0.55, 0.85, 2.3, 0])
_THROAT = [(-80, -88), (-72, -73), (-68, -62), (-70, -50), (-76, -36)]
_NOSE = [(-78, -12), (-78, 8), (-74, 23), (-60, 31), (-35, 34), (-8, 33), (7, 29), (15, 22.5), (27, 10)]
_NOSTRIL_PATH = np.array([(14, 10, 24), (24, 38, 8)])
_NASAL_PATH = sample_spline([*_THROAT, *_NOSE], 60)


def draw_voicing(overlay: Overlay, rig: Rig, *, is_sagittal: bool) -> None:
    """Add waves round the larynx. A waveform stands for the vocal folds unless `is_sagittal` shows them."""
    strength, time = rig.pose[Control.VOICE], rig.pose[Control.TIME]
    if strength < MIN_STRENGTH:
        return
    center = overlay.project(to_midplane_points(GLOTTIS))
    overlay.add_discs(center, 15, VOICE, ((0.4 if is_sagittal else 0.75) * strength, 0))
    if not is_sagittal:
        x = np.linspace(-6, 6, 37)
        wave = np.c_[x, 1.9 * np.sin(1.57 * x) * smoothstep(abs(x), 7, 3)]
        overlay.add_outlined_lines(center + wave * overlay.scale, 0.75, VOICE, strength)
    age = (np.arange(3)[:, None] / 3 + 3 * time + 0.15) % 1
    waves = overlay.compute_arcs(center, 10 + 8 * age, np.add.outer([[0], [180]], np.linspace(-32, 32, 8)))
    overlay.add_outlined_lines(
        waves, 0.95, VOICE, strength * smoothstep(age, 0, 0.12) * smoothstep(age, 1, 0.75)
    )


def _compute_oral_path(rig: Rig) -> np.ndarray:
    """Return the airway's center line from the trachea to the lips, shape (n, 2)."""
    midline, lips = rig.pose.tongue[4:], get_lip_opening(rig)
    gap = get_distance_field("roof").sample_distance(to_midplane_points(midline), rig.pose[Control.VELUM])
    middle = midline + compute_left_normals(midline) * np.clip(gap / 2, 0, 7)[:, None]
    teeth = rotate_with_jaw(LOWER_INCISOR, rig.pose[Control.JAW]) / 2
    path = np.concatenate([_THROAT, middle[middle[:, 0] < teeth[0] - 4], [teeth, lips]])
    path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return path


def _draw_stream(overlay: Overlay, path: np.ndarray, pose: Pose, strength: float) -> None:
    arc_positions = compute_arc_lengths(path)
    # Counted back from the exit, so that the arrows do not jitter as the path changes length.
    first = _AIR_SPACING - _AIR_SPEED * pose[Control.TIME] % _AIR_SPACING
    starts = arc_positions[-1] - np.arange(first, arc_positions[-1], _AIR_SPACING)
    if len(starts):
        arrows = interpolate_rows(path, arc_positions, starts[:, None] + _AIR_LENGTH * _ARROW_PROFILE[0])
        fade = smoothstep(starts, -3, 5) * smoothstep(
            arc_positions[-1] - starts, _AIR_LENGTH, 1.7 * _AIR_LENGTH
        )
        # They fade near the constriction, so as not to cover it.
        fade *= 1 - pose[Control.FOCUS] * smoothstep(
            compute_norms(arrows[:, 2] - get_focus_point(pose)), 12, 7
        )
        width = _ARROW_PROFILE[1] * (0.55 + 0.45 * strength)
        overlay.add_outlined_lines(
            overlay.project(arrows), width, AIR, min(1.5 * strength, 1) * fade[:, None]
        )


def draw_airflow(overlay: Overlay, rig: Rig, *, is_sagittal: bool, includes_sonorants: bool) -> None:
    """Add the airflow's arrows. Unless `is_sagittal`, only nasal airflow and aspiration are drawn."""
    pose, lips = rig.pose, get_lip_opening(rig)
    nasal, puff = pose[Control.NASAL_AIR], pose[Control.PUFF]
    oral = max(pose[Control.ORAL_AIR], puff)
    if is_sagittal and oral > (MIN_STRENGTH if includes_sonorants else 0.5):
        _draw_stream(
            overlay, to_midplane_points(np.r_[_compute_oral_path(rig), [np.add(lips, (30, -2))]]), pose, oral
        )
    if nasal > MIN_STRENGTH:
        for path in (
            [to_midplane_points(_NASAL_PATH)] if is_sagittal else (_NOSTRIL_PATH, _NOSTRIL_PATH * (1, -1, 1))
        ):
            _draw_stream(overlay, path, pose, nasal)
    if puff > MIN_STRENGTH:
        center, ahead = overlay.project(to_midplane_points([lips, np.add(lips, (1, 0))]))
        heading = np.degrees(np.arctan2(*(ahead - center)[::-1]))
        rays = heading + np.linspace(-40, 40, 5) if is_sagittal else np.arange(15, 360, 30)
        lines = overlay.compute_arcs(
            center, (10 if is_sagittal else 27) + np.array([0, 8, 10]) * puff, rays[:, None]
        )
        overlay.add_outlined_lines(lines, (0.2, 2, 0.4), AIR, puff)


def get_focus_point(pose: Pose) -> np.ndarray:
    """Return the (x, y, z) of the place of articulation, in mm."""
    return np.array([pose[Control.FOCUS_X], 0, pose[Control.FOCUS_Z]])


def draw_coils(overlay: Overlay, history: Sequence[np.ndarray]) -> None:
    """Add the coils and their trails. `history` holds positions (coil_count, 3) per frame, oldest first."""
    pixels = overlay.project(np.stack(history, axis=1))
    if len(history) > 1:
        overlay.add_lines(pixels, 0.7, COIL, np.linspace(0.1, 1, len(history)))
    overlay.add_discs(pixels[:, -1], 1.7, OUTLINE)
    overlay.add_discs(pixels[:, -1], 1.3, COIL)
