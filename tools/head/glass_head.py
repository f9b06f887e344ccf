"""The transparent view's head: a glass surface, and an opaque backdrop that tints it."""

from dataclasses import replace

import numpy as np
from eyes import EYEBALL_RADIUS, build_eyeball
from face import SKIN
from mesh_patch import MeshPatch, join_patches, lerp, parse_color

from glasshead.head.curves import compute_norms, smoothstep

GLASS, GLASS_PUPIL = parse_color("#e2f3ff", 0.6), parse_color("#12365e", 0.6)
DEEP_TINT, PALE_TINT = parse_color("#5c8fbf"), parse_color("#8fbde0")


def build_glass_skin(skin: MeshPatch, eye_center: np.ndarray) -> MeshPatch:
    """Return `skin` in glass, with colored lips and with sculpted eyes that do not blink."""
    lip_weight = smoothstep(skin.colors[:, 1] / skin.colors[:, 0], 0.72, 0.64) * skin.softness
    corner = skin.points[np.argmax(skin.points[:, 1] * (lip_weight > 0.9))]
    lip_weight = np.maximum(lip_weight, smoothstep(compute_norms(skin.points - corner), 5, 3))
    occlusion = np.minimum(skin.colors[:, 0] / SKIN[0], 1) ** 3
    colors = lerp(lerp(DEEP_TINT, GLASS, occlusion), skin.colors, lip_weight)
    blend_shapes = {name: deltas for name, deltas in skin.blend_shapes.items() if name != "blink"}
    glass = replace(skin, colors=colors, blend_shapes=blend_shapes)
    offsets = skin.points - eye_center
    faces_eyeball = (skin.normals * offsets).sum(axis=1) < -0.3 * compute_norms(offsets)
    is_in_socket = (compute_norms(offsets) < EYEBALL_RADIUS + 7) & faces_eyeball
    eyeball = build_eyeball(eye_center)
    eyeball.colors = lerp(GLASS_PUPIL, GLASS, np.minimum(1.15 * eyeball.colors[:, 1], 1))
    _, y, z = (eyeball.points - eye_center).T
    visible_eye, _ = eyeball.clip(4.8 * (1 - ((y - 0.5) / 13.5) ** 2) - abs(z + 0.6))
    return join_patches(
        [glass.select_triangles(glass.triangles[~is_in_socket[glass.triangles].all(axis=1)]), visible_eye]
    )


def build_backdrop(glass: MeshPatch) -> MeshPatch:
    """Return the inside of `glass`, darkest round the mouth."""
    x, _, z = glass.points.T
    colors = lerp(DEEP_TINT, PALE_TINT, smoothstep(np.hypot(0.5 * (x + 40), z + 10), 30, 130))
    return MeshPatch(glass.points, glass.triangles, colors, glass.blend_shapes).flip()
