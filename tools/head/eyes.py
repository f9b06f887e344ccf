"""The eyeball, the lashes and the brow."""

import numpy as np
from makehuman import MakeHuman
from mesh_patch import MeshPatch, build_grid, join_patches, lerp, parse_color
from scipy.interpolate import RBFInterpolator

from glasshead.head.curves import compute_norms, normalize, sample_spline, smoothstep

WHITE, IRIS, PUPIL = parse_color("#f3ece6", 0.3), parse_color("#7a5236", 0.3), parse_color("#17110f", 0.3)
LASH, BROW = parse_color("#35241e"), parse_color("#664634")
EYEBALL_RADIUS = 14.6


def get_eye_center(body: MakeHuman) -> np.ndarray:
    """Return the (x, y, z) of the left eyeball's center."""
    ball = body.points[np.unique(body.quads["helper-l-eye"])]
    return (ball.min(axis=0) + ball.max(axis=0)) / 2


def build_eyeball(center: np.ndarray) -> MeshPatch:
    """Return the front hemisphere of the eyeball at `center`, with its iris and a highlight."""
    radius = np.array([0, 2.0, 2.25, 3.2, 4.6, 5.4, 5.8, 6.15, 8, 10.5, 12.5, 14, EYEBALL_RADIUS])[:, None]
    angle = np.linspace(0, 2 * np.pi, 37)
    y, z = radius * np.cos(angle), radius * np.sin(angle)
    points = np.stack([np.sqrt(EYEBALL_RADIUS**2 - radius**2) + 0 * y, y, z], axis=-1)
    fiber_gains = np.resize(np.random.default_rng(1).uniform(0.85, 1.15, 36), 37)
    iris = IRIS * np.stack(
        [fiber_gains * (1 - 0.06 * z) * (1 - 0.55 * smoothstep(radius, 4.6, 5.8))] * 4, axis=-1
    )
    colors = lerp(lerp(PUPIL, iris, smoothstep(radius, 2, 2.25)), WHITE, smoothstep(radius, 5.8, 6.15))
    colors[..., :3] *= (1 - 0.3 * smoothstep(z, 0, 5.5) - 0.14 * smoothstep(abs(y), 6, 13))[..., None]
    glint = 0.75 * np.stack([0 * angle, np.cos(angle), np.sin(angle)], axis=-1)[::3]
    highlight = EYEBALL_RADIUS * normalize(np.array([14.3, 1.5, 1.6]) + np.stack([0 * glint, glint])) + (
        0.15,
        0,
        0,
    )
    patch = join_patches(
        [build_grid(points, colors), build_grid(highlight, parse_color("#ffffff", 1))]
    ).flip()
    patch.points += center
    return patch


def build_lashes(body: MakeHuman, resting_blink: float) -> MeshPatch:
    """Return MakeHuman's strip of upper lashes, shortened, with the eyelid's blink shape."""
    quads = body.quads["helper-l-eyelashes-2"]
    blink = body.load_expression("eyeBlinkLeft")
    strip = MeshPatch(
        body.points + resting_blink * blink, colors=LASH, blend_shapes={"blink": (1 - resting_blink) * blink}
    )
    strip = strip.select_triangles(np.r_[quads[:, :3], quads[:, [0, 2, 3]]])
    short, _ = strip.clip(EYEBALL_RADIUS + 4.8 - compute_norms(strip.points - get_eye_center(body)))
    return join_patches([short, short.flip()])


def build_brow(skin: MeshPatch) -> MeshPatch:
    """Return the eyebrow as one triangle per hair, on the surface of `skin`."""
    x, y, z = skin.points.T
    forehead = skin.points[(x > -45) & (z > 72) & (z < 100) & (y < 62) & (skin.normals[:, 0] > 0.1)]
    depth = RBFInterpolator(forehead[:, 1:], forehead[:, 0], smoothing=0.5)
    spine = sample_spline([(12.5, 81.6), (22, 84), (33, 84.4), (42, 82), (49, 77.4)], 200)
    rng = np.random.default_rng(2)
    t, across = rng.uniform(0, 0.93, 420), rng.triangular(-1, 0, 1, 420)
    roots = spine[(t * 199).astype(int)] + np.outer(
        across * np.interp(t, (0, 0.55, 1), (2.2, 1.9, 0.6)), (0, 1)
    )
    angle = np.interp(t, (0, 0.15, 0.55, 1), (1.0, 0.45, 0, -0.65)) - 0.25 * across
    direction = np.c_[np.cos(angle), np.sin(angle)]
    width = direction[:, ::-1] * (-0.24, 0.24)
    flat = np.stack([roots + width, roots - width, roots + 4.2 * direction], axis=1).reshape(-1, 2)
    skin_weight = np.repeat(rng.uniform(0, 0.3, len(t)) + 0.35 * smoothstep(t, 0.15, 0), 3)
    colors = lerp(BROW, parse_color("#d9aa8c"), skin_weight)
    resting, raised = (np.c_[depth(points) + 0.5, points] for points in (flat, flat + np.array([0, 1.8])))
    return MeshPatch(resting, np.arange(len(flat)).reshape(-1, 3), colors, {"brow_raise": raised - resting})
