"""The coronal inset: the displayed meshes, cut by a plane through the constriction."""

from functools import cache

import numpy as np

from glasshead.head.curves import smoothstep
from glasshead.head.rig import Rig, get_mesh_part
from glasshead.head.tongue import SLICE_POINT_COUNT
from glasshead_app.scene.camera import Camera, Size
from glasshead_app.scene.constriction import TONGUE_OUTLINE, compute_contact_weight, measure_roof_gap
from glasshead_app.scene.cue_geometry import CONTACT
from glasshead_app.scene.overlay_geometry import Color, Overlay

TISSUE: Color = (246, 211, 192)
TISSUE_OUTLINE: Color = (169, 95, 88)
AIRWAY: Color = (214, 236, 252)
ENAMEL: Color = (255, 251, 238)
TONGUE: Color = (237, 136, 138)
_MIN_PLANE_X, _MAX_PLANE_X = -56.0, -11.0
_SOFTMIN_MM = 0.9
_TEETH_PER_SIDE = 7
_MIRROR = np.array([[1, 1, 1], [1, -1, 1]])[:, None, None]


def find_section_plane(rig: Rig) -> float:
    """Return the x, in mm, of the tongue's narrowest constriction. It is continuous in the pose."""
    midline = rig.get_points("tongue")[::SLICE_POINT_COUNT]
    gap = measure_roof_gap(midline, rig.pose) + 12 * smoothstep(midline[:, 0], -58, -68)
    weights = np.exp((gap.min() - gap) / _SOFTMIN_MM)
    return float(np.clip(np.average(midline[:, 0], weights=weights), _MIN_PLANE_X, _MAX_PLANE_X))


@cache
def _get_corner_indices(part_name: str) -> np.ndarray:
    return np.ascontiguousarray(get_mesh_part(part_name).triangles.T, np.intp)


def _intersect_part(rig: Rig, part_name: str, plane_x: float) -> tuple[np.ndarray, np.ndarray]:
    """Return where the plane cuts a part: segments (2 sides, n, 2 ends, 3), and their triangles' indices."""
    points, corners = rig.get_points(part_name), _get_corner_indices(part_name)
    is_anterior = (points[:, 0] > plane_x)[corners]
    (crossing,) = np.nonzero((is_anterior[0] != is_anterior[1]) | (is_anterior[0] != is_anterior[2]))
    starts = points[corners[:, crossing].T]
    ends = starts[:, (1, 2, 0)]
    is_cut = (starts[..., 0] > plane_x) != (ends[..., 0] > plane_x)
    starts, ends = starts[is_cut], ends[is_cut]
    fractions = (plane_x - starts[:, :1]) / (ends[:, :1] - starts[:, :1])
    return (starts + fractions * (ends - starts)).reshape(-1, 2, 3) * _MIRROR, crossing


def _intersect_teeth(rig: Rig, part_name: str, plane_x: float) -> list[np.ndarray]:
    """Return the segments of each tooth that the plane cuts. Every tooth has the same triangle count."""
    segments, triangle_indices = _intersect_part(rig, part_name, plane_x)
    tooth_indices = triangle_indices * _TEETH_PER_SIDE // len(get_mesh_part(part_name).triangles)
    return [segments[:, tooth_indices == index] for index in np.unique(tooth_indices)]


def draw_cross_section(rig: Rig, attempt: Rig | None, plane_x: float, size: Size) -> Overlay:
    """Return the section at x = `plane_x`, seen from the front, with the tongue of `attempt` dashed."""
    width_mm = float(np.interp(plane_x, (-40, _MAX_PLANE_X), (58, 42)))
    overlay = Overlay(Camera((0, 0, 3), (width_mm, width_mm)), size)
    teeth = [
        overlay.project(tooth)
        for part_name in ("lower_teeth", "upper_teeth")
        for tooth in _intersect_teeth(rig, part_name, plane_x)
    ]
    palate, upper_gum, lower_gum, tongue = (
        _intersect_part(rig, part_name, plane_x)[0]
        for part_name in ("palate_below", "upper_gum", "lower_gum", "tongue_body")
    )
    # The cheeks lie against the outermost teeth, or behind the molars against the palate's edge.
    cheek = max((pixels[..., 0].max() for pixels in teeth), default=overlay.project(palate)[..., 0].max())
    overlay.add_rectangle((0, 0), size, TISSUE)
    overlay.add_rectangle((size[0] - cheek, 0), (cheek, size[1]), AIRWAY)
    for segments, edge_pixel in ((palate, size[1]), (upper_gum, size[1]), (lower_gum, 0)):
        pixels = overlay.project(segments)
        overlay.add_strips(pixels, pixels * (1, 0) + (0, edge_pixel), TISSUE)
    overlay.add_lines(overlay.project(palate), 0.3, TISSUE_OUTLINE)
    if tongue.size:
        pixels = overlay.project(tongue)
        overlay.add_lines(pixels, 0.6, TONGUE_OUTLINE)
        overlay.add_strips(pixels, np.array([size[0] / 2, pixels[..., 1].mean()]), TONGUE)
    for pixels in teeth:
        overlay.add_lines(pixels, 0.5, TISSUE_OUTLINE)
        overlay.add_strips(pixels, pixels.mean(axis=(1, 2), keepdims=True), ENAMEL)
    if tongue.size:
        contact = compute_contact_weight(measure_roof_gap(tongue[0].reshape(-1, 3), rig.pose))
        overlay.add_lines(overlay.project(tongue), 1.2 * np.sqrt(contact).reshape(-1, 2), CONTACT)
    if attempt and (segments := _intersect_part(attempt, "tongue_body", plane_x)[0]).size:
        outline = segments.mean(axis=2).reshape(-1, 3)
        outline = outline[np.arctan2(outline[:, 1], outline[:, 2] - outline[:, 2].mean()).argsort()]
        overlay.add_dashed_line(overlay.project(outline), 0.5)
    return overlay
