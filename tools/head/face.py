"""The skin of the head and neck, with the lining of the lips and cheeks."""

from dataclasses import dataclass

import numpy as np
from lips import CORNER_INDEX, build_lining, compute_face_shapes, thicken_lips
from makehuman import MakeHuman, build_subdivision, trace_left_loop
from mesh_patch import MeshPatch, build_neighbor_mean, lerp, parse_color
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from teeth import MUCOSA

from glasshead.head.curves import compute_norms, gaussian, normalize, smoothstep

SKIN, BLUSH, SHADOW = parse_color("#efc3a6", 0.1), parse_color("#eaa493", 0.1), parse_color("#a5654f")
LIP, INNER_LIP, CHEEK = (
    parse_color("#d3837c", 0.35),
    parse_color("#c75f63", 0.45),
    parse_color("#a84a52", 0.15),
)

# A midline vertex of each edge loop round the mouth, from inside the lips outwards.
_LOOPS = (554, 537, 520, 474, 468, 509, 467, 466, 455, 362)
_BEYOND_LIPS = 571
RESTING_BLINK = 0.05
_MIRROR = np.array([1, -1, 1])


@dataclass
class Face:
    skin: MeshPatch
    lining: MeshPatch
    """The inside of the lips and cheeks."""
    midline: MeshPatch
    """The midline from the upper vestibule over the head to the nape."""
    chin_line: MeshPatch
    """The midline from the lower vestibule down to the throat."""
    base: MeshPatch
    """The lower boundary of the neck."""
    lip_border: np.ndarray


def _remove_mouth_cavity(quads: np.ndarray, beyond: list[int], count: int) -> np.ndarray:
    quads = quads[~np.isin(quads, beyond).any(axis=1)]
    _, component_labels = connected_components(build_neighbor_mean(np.r_[quads[:, :3], quads[:, 1:]], count))
    return quads[component_labels[quads[:, 0]] == component_labels[_LOOPS[-1]]]


def _compute_occlusion(skin: MeshPatch) -> np.ndarray:
    """Return each vertex's ambient occlusion, treating nearby vertices as discs."""
    a, b, c = skin.points[skin.triangles.T]
    areas = np.bincount(skin.triangles.ravel(), np.repeat(compute_norms(np.cross(b - a, c - a)) / 6, 3))
    normals = skin.normals
    points, facing = np.r_[skin.points, skin.points * _MIRROR], np.r_[normals, normals * _MIRROR]
    pairs = KDTree(skin.points).sparse_distance_matrix(KDTree(points), 22, output_type="ndarray")
    receivers, occluders, distance = pairs["i"], pairs["j"], pairs["v"]
    towards, area = normalize(points[occluders] - points[receivers]), np.tile(areas, 2)[occluders]
    form_factor = np.maximum((towards * normals[receivers]).sum(1), 0) * np.maximum(
        -(towards * facing[occluders]).sum(1), 0
    )
    occlusion = np.bincount(receivers, form_factor * area / (np.pi * distance**2 + area))
    return build_neighbor_mean(skin.triangles, len(occlusion)) @ np.minimum(occlusion, 1)


def _compute_skin_colors(skin: MeshPatch, lip: np.ndarray, corner: np.ndarray) -> np.ndarray:
    def compute_falloff(center: tuple[float, float, float] | np.ndarray, radius: float) -> np.ndarray:
        return gaussian(compute_norms(skin.points - center), radius)

    warm = (
        0.5 * compute_falloff((-10, 38, 30), 22)
        + 0.3 * compute_falloff((22, 0, 32), 12)
        + 0.5 * compute_falloff((-96, 78, 45), 24)
    )
    colors = lerp(SKIN, BLUSH, warm)
    x, _, z = skin.points.T
    under_chin = smoothstep(z, -32, -48) * smoothstep(z, -95, -52) * smoothstep(x, -100, -62)
    shade = np.clip(0.85 * _compute_occlusion(skin) * (1 - 0.75 * lip) + 0.22 * under_chin, 0, 1)
    colors = lerp(lerp(colors, LIP, lip), SHADOW, 0.8 * shade * (1 - lip))
    colors[:, :3] *= 1 - 0.22 * compute_falloff(corner, 2.6)[:, None]
    nostril = compute_falloff((11, 8.5, 27), 5) * smoothstep(shade, 0.12, 0.42)
    colors[:, :3] *= (1 - 0.6 * nostril - 0.3 * shade**2 - 0.5 * shade * lip)[:, None]
    return colors


def build_face(body: MakeHuman, eye: np.ndarray) -> Face:
    """Return the face of `body`, subdivided and rigged. `eye` is the center of the left eyeball."""
    blink = body.load_expression("eyeBlinkLeft") + body.load_expression("eyeBlinkRight")
    points, quads = body.points + RESTING_BLINK * blink, body.quads["body"]
    loops = [trace_left_loop(points, quads, start) for start in _LOOPS]
    beyond = trace_left_loop(points, quads, _BEYOND_LIPS)
    left = (points[quads, 1] > -0.01).all(axis=1) & (points[quads, 2] > -175).all(axis=1)
    quads = _remove_mouth_cavity(quads[left & (points[quads, 1] < 120).all(axis=1)], beyond, len(points))
    thicken_lips(points, loops)
    blend_shapes = compute_face_shapes(points, points[loops[2][: CORNER_INDEX + 1]], loops)
    blend_shapes["blink"] = (1 - RESTING_BLINK) * blink

    inner, inner_shapes, depth = build_lining(
        points[loops[0]], {name: m[loops[0]] for name, m in blend_shapes.items()}
    )
    rings = np.r_[loops[0], len(points) + np.arange(len(inner))].reshape(-1, len(loops[0]))
    band = np.stack([rings[:-1, :-1], rings[1:, :-1], rings[1:, 1:], rings[:-1, 1:]], axis=-1).reshape(-1, 4)
    # The first two color channels hold each vertex's lip weight and its depth in the mouth.
    masks = np.zeros((len(points) + len(inner), 4))
    for loop, lip, inside in zip(loops, [1] * 8 + [0.62, 0], [0.3, 0.16, 0.08] + [0] * 7, strict=True):
        masks[loop, :2] = lip, inside
    masks[loops[7], 0] *= 0.3 + 0.7 * smoothstep(abs(np.arange(len(loops[7])) - CORNER_INDEX), 0, 3)
    masks[loops[8], 0] *= smoothstep(abs(np.arange(len(loops[8])) - CORNER_INDEX), 0, 4)
    masks[len(points) :, :2] = np.c_[np.ones(len(inner)), 0.3 + 0.7 * depth]
    blend_shapes = {name: np.r_[deltas, inner_shapes[name]] for name, deltas in blend_shapes.items()}
    coarse = MeshPatch(np.r_[points, inner], colors=masks, blend_shapes=blend_shapes)
    smooth = _subdivide(coarse, np.r_[quads, band])

    _seal_lips(smooth)
    lip, inside = smoothstep(smooth.colors[:, 0], 0.25, 0.8), smooth.colors[:, 1]
    x, _, z = smooth.points.T
    smooth.softness = ((lip > 0) & (inside < 0.8) & (x > -22)).astype(float)
    outer = smooth.triangles[inside[smooth.triangles].max(axis=1) < 0.2]
    visible = np.unique(outer)
    smooth.colors = lerp(INNER_LIP, MUCOSA, smoothstep(inside, 0.2, 0.5))
    smooth.colors = lerp(smooth.colors, CHEEK, smoothstep(x, -6, -26))
    skin_colors = _compute_skin_colors(
        smooth.select_triangles(outer), lip[visible], points[loops[5][CORNER_INDEX]]
    )
    smooth.colors[visible] = lerp(
        skin_colors, smooth.colors[visible], smoothstep(inside[visible], 0.05, 0.18)
    )

    # The back of the eye socket is never visible.
    in_socket = (
        (compute_norms(smooth.points - eye) < 21) & (x < eye[0] + 1) & (smooth.points[:, 1] < eye[1] + 18)
    )
    outer = outer[~in_socket[outer].all(axis=1)]
    visible = np.unique(outer)
    bust = z + 106 + 0.36 * (x + 60)
    skin, base = smooth.select_triangles(outer).clip(bust[visible])
    combined, _ = smooth.clip(bust)
    folds = [compute_norms(combined.points - inner[end]).argmin() for end in (-len(loops[0]), -1)]
    upper_line, lower_line = (combined.select_vertices(combined.trace_midline(fold)) for fold in folds)
    lining = smooth.select_triangles(smooth.triangles[inside[smooth.triangles].max(axis=1) >= 0.2])
    return Face(skin, lining, upper_line, lower_line, base, points[loops[8]])


def _seal_lips(skin: MeshPatch) -> None:
    """Close, in place, the gap that subdivision opens between the lips."""
    opening = skin.blend_shapes["upper_lip_up"][:, 2] - skin.blend_shapes["lower_lip_up"][:, 2]
    _, y, z = skin.points.T
    on_lips = (skin.colors[:, 0] > 0.9) & (skin.colors[:, 1] < 0.25)
    arc_positions, gaps = np.arange(0, 21, 2.0), []
    for arc_position in arc_positions:
        near = on_lips & (abs(y - arc_position) < 1.5)
        gaps.append(z[near & (opening > 0.02)].min() - z[near & (opening < -0.02)].max())
    gap = (
        np.polyval(np.polyfit(arc_positions, gaps, 3), np.minimum(y, arc_positions[-1]))
        + 0.3
        + 1.0 * smoothstep(y, 8, 20)
    )
    z -= np.tanh(9 * opening) * smoothstep(abs(z - 1), 12, 2) * np.maximum(gap, 0) / 2


def _subdivide(half: MeshPatch, quads: np.ndarray) -> MeshPatch:
    """Subdivide with the mirror image attached, so that the surface is smooth across the midline."""
    count = len(half.points)
    on_midline = abs(half.points[:, 1]) < 0.01
    mirror_indices = np.where(on_midline, np.arange(count), count + np.arange(count))
    matrix, fine = build_subdivision(np.r_[quads, mirror_indices[quads][:, ::-1]], 2 * count)
    fine = fine[: len(fine) // 2]

    def refine(values: np.ndarray) -> np.ndarray:
        if values.shape[1:] != (3,):
            return matrix @ np.r_[values, values]
        values = np.where(on_midline[:, None], values * (1, 0, 1), values)
        return matrix @ np.r_[values, values * _MIRROR]

    combined = half.map_vertices(refine, np.r_[fine[:, :3], fine[:, [0, 2, 3]]])
    return combined.select_triangles(combined.triangles)
