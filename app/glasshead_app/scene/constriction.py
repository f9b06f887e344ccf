"""Overlays that emphasize the constriction: the midlines, the contact and the place of articulation."""

from functools import cache

import numpy as np

from glasshead.head import Control, Pose
from glasshead.head.curves import (
    build_grid_triangles,
    compact_triangles,
    compute_left_normals,
    smoothstep,
    to_midplane_points,
)
from glasshead.head.distance_field import get_distance_field
from glasshead.head.landmarks import get_lip_opening
from glasshead.head.rig import Rig, get_mesh_part
from glasshead.head.tongue import SLICE_POINT_COUNT, SURFACE_POINT_COUNT
from glasshead_app.scene.cue_geometry import AIR, CONTACT, MIN_STRENGTH, PLACE, get_focus_point
from glasshead_app.scene.overlay_geometry import Color, Overlay

TONGUE_OUTLINE: Color = (150, 42, 60)
_PALATE_OUTLINE: Color = (140, 74, 66)
_UNDERSIDE_SLICES = 20


def compute_contact_weight(gap: np.ndarray) -> np.ndarray:
    """Return 1 where a `gap` to the roof, in mm, is a contact, and 0 where it is a channel or wider."""
    return smoothstep(gap, 0.8, 0.45)


def measure_roof_gap(points: np.ndarray, pose: Pose) -> np.ndarray:
    """Return the distance in mm from `points` (n, 3) to the palate, the upper teeth or the pharynx."""
    return get_distance_field("roof").sample_distance(points, pose[Control.VELUM])


def _upsample_rows(rows: np.ndarray) -> np.ndarray:
    repeated = np.repeat(rows, 2, axis=0)
    return (repeated[1:] + repeated[:-1]) / 2


def draw_tongue_midline(overlay: Overlay, rig: Rig, opacity: float) -> None:
    """Stroke the tongue's midline, from the root round the tip, where it faces the camera."""
    slices = rig.get_points("tongue").reshape(-1, SLICE_POINT_COUNT, 3)
    line = np.concatenate([slices[:, 0], slices[-2:-_UNDERSIDE_SLICES:-1, -1]])
    indices = np.arange(len(line))
    fade = smoothstep(indices, 0, 6) * smoothstep(indices, len(line), len(line) - 8)
    fade *= smoothstep(
        to_midplane_points(compute_left_normals(line[:, ::2])) @ overlay.camera.axes[2], -0.45, -0.25
    )
    overlay.add_lines(overlay.project(line), 0.45, TONGUE_OUTLINE, opacity * fade)


@cache
def _find_palate_midline() -> np.ndarray:
    x, y, _ = get_mesh_part("palate_below").vertices[:, :3].T
    indices = np.flatnonzero(abs(y) < 1e-3)
    return indices[x[indices].argsort()]


def draw_palate_midline(overlay: Overlay, rig: Rig, opacity: float) -> None:
    """Stroke the midline of the palate and the velum."""
    line = rig.get_points("palate_below")[_find_palate_midline()]
    overlay.add_lines(overlay.project(line), 0.45, _PALATE_OUTLINE, opacity)


def draw_midline_constriction(overlay: Overlay, rig: Rig) -> None:
    """Color the midline where the tongue or the lips close the tract, and fill a fricative's channel."""
    pose = rig.pose
    midline = _upsample_rows(rig.get_tongue_outline()[0, 8:])
    gap = measure_roof_gap(midline, pose)
    pixels = overlay.project(midline)
    channel = (
        smoothstep(gap, 0.5, 0.8)
        * smoothstep(gap, 3.8, 2.6)
        * pose[Control.FOCUS]
        * smoothstep(pose[Control.ORAL_AIR], 0.5, 0.9)
    )
    if channel.any():
        roof = (
            midline + to_midplane_points(compute_left_normals(midline[:, ::2])) * np.minimum(gap, 4)[:, None]
        )
        overlay.add_strips(pixels, overlay.project(roof), AIR, channel)
    if (contact := compute_contact_weight(gap)).any():
        overlay.add_lines(pixels, 1.9 * np.sqrt(contact), CONTACT)
    for weight, center, half_length in (
        (smoothstep(pose[Control.LIP_GAP], 0.6, 0.1) * pose[Control.FOCUS], None, 4),
        (smoothstep(pose[Control.TUCK], 0.7, 0.9), (0.0, 0.0), 2.2),
    ):
        if weight > MIN_STRENGTH:
            offsets = np.outer((-1, -0.7, 0.7, 1), (half_length, 0))
            line = overlay.project(to_midplane_points(offsets + (center or get_lip_opening(rig))))
            overlay.add_lines(line, np.multiply((0.6, 1.9, 1.9, 0.6), weight), CONTACT)


def draw_contact_area(overlay: Overlay, rig: Rig, opacity: float = 0.88) -> None:
    """Color the area in which the tongue touches the palate and the teeth."""
    surface = rig.get_points("tongue").reshape(-1, SLICE_POINT_COUNT, 3)[12:, : SURFACE_POINT_COUNT + 1]
    gap = measure_roof_gap(surface.reshape(-1, 3), rig.pose).reshape(*surface.shape[:2], 1)
    # Upsampled along the tongue and across it, for a smooth edge.
    surface = _upsample_rows(_upsample_rows(np.dstack([surface, gap])).swapaxes(0, 1)).swapaxes(0, 1)
    points = surface.reshape(-1, 4)[:, :3]
    x, y, _ = points.T
    palate_mask = smoothstep(np.interp(x, (-73, -68, -60, -50), (8, 16, 20, 26)) - y, 0, 2) * smoothstep(
        x, -73, -69
    )
    contact = compute_contact_weight(surface[..., 3])
    for rows in (contact, contact.T, contact):
        rows[1:-1] = (rows[:-2] + rows[1:-1] + rows[2:]) / 3
    opacities = opacity * contact.ravel() * palate_mask
    triangles = build_grid_triangles(*surface.shape[:2])
    triangles = triangles[(opacities > 0)[triangles.T].any(axis=0)]
    if len(triangles):
        indices, triangles = compact_triangles(triangles, len(points))
        for side in (1, -1):
            overlay.add_mesh(
                overlay.project(points[indices] * (1, side, 1)), triangles, CONTACT, opacities[indices]
            )


def draw_place_brackets(overlay: Overlay, rig: Rig) -> None:
    """Add brackets above and below the place of articulation, clear of the airway."""
    strength = rig.pose[Control.FOCUS]
    if strength > MIN_STRENGTH:
        degrees = np.add.outer((90, 270), np.linspace(-48, 48, 13))
        brackets = overlay.compute_arcs(overlay.project(get_focus_point(rig.pose)), 10, degrees)
        overlay.add_outlined_lines(brackets, 0.2 + 0.8 * np.sin(np.linspace(0, np.pi, 13)), PLACE, strength)
