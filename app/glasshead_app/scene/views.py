"""The views as data: each one's layers, materials and camera."""

from typing import Any

import numpy as np

from glasshead.errors import GlassheadError
from glasshead.head import Control, Pose
from glasshead.head.curves import smoothstep
from glasshead_app.scene import glass
from glasshead_app.scene.camera import Camera
from glasshead_app.scene.layers import (
    BOTH,
    LEFT,
    RIGHT,
    Layer,
    LightFunction,
    View,
)


def _compute_mouth_light(points: np.ndarray, pose: Pose) -> np.ndarray:
    """Light penetrates further as the lips open, and very little past narrowed lips."""
    depth_mm = 40 + 2.6 * max(pose[Control.LIP_GAP], 0)
    falloff = smoothstep(points[:, 0] - 0.3 * points[:, 1], -depth_mm, 2) ** 1.3
    return 0.24 + 0.8 * falloff * (1 - 0.9 * min(pose[Control.LIP_WIDTH], 0) ** 2)


def _compute_tongue_light(points: np.ndarray, pose: Pose) -> np.ndarray:
    """A tip between the teeth (θ) and the underside of a raised tip (l) are the brightest."""
    tip_x, tip_z = pose.tongue[-1]
    underside = (
        smoothstep(tip_z, 1, 6)
        * smoothstep(pose[Control.JAW], 3, 7)
        * smoothstep(points[:, 0], tip_x - 22, tip_x - 8)
    )
    return _compute_mouth_light(points, pose) * (
        0.72 + np.maximum(0.42 * smoothstep(points[:, 0], -8, 1), 0.5 * underside)
    )


def _compute_throat_light(points: np.ndarray, _: Pose) -> np.ndarray:
    return 0.24 + 0.3 * smoothstep(points[:, 0], -60, -5)


def _compute_wall_light(points: np.ndarray, _: Pose) -> np.ndarray:
    """The airway's far wall is dim, for contrast with the tongue and the cut."""
    return 0.84 - 0.3 * smoothstep(points[:, 1], -6, 22)


def _create_lateral_light(at_midplane: float, slope_per_mm: float = 0.0) -> LightFunction:
    return lambda points, _: at_midplane - slope_per_mm * points[:, 1]


def _is_in_oropharynx(points: np.ndarray) -> np.ndarray:
    return (points[:, 0] < -40) & (points[:, 2] < 24) & (points[:, 2] > -34)


def _is_near_mouth(points: np.ndarray) -> np.ndarray:
    return (points[:, 0] > -40) & (points[:, 1] < 52) & (points[:, 2] < 40) & (points[:, 2] > -52)


def _create_layers(parts: str, sides: tuple[int, ...] = BOTH, **options: Any) -> tuple[Layer, ...]:
    return tuple(Layer(part, sides, **options) for part in parts.split())


_CUTS, _TEETH, _GUMS = "cut_skull cut_palate cut_jaw", "upper_teeth lower_teeth", "upper_gum lower_gum"
_ORAL_LAYERS = (
    *_create_layers(f"lining {_TEETH}", light=_compute_mouth_light, has_dynamic_light=True),
    *_create_layers(
        _GUMS,
        light=_compute_mouth_light,
        has_dynamic_light=True,
        vertex_filter=lambda points: points[:, 0] > -24,
    ),
    Layer("tongue_body", light=_compute_tongue_light),
    Layer("palate_below", light=_compute_throat_light),
    Layer("airway", light=_compute_throat_light, vertex_filter=_is_in_oropharynx),
)

LIPS_VIEW = View(
    "Lips", Camera((0, 0, -5), (64, 64)), (Layer("skin", vertex_filter=_is_near_mouth), *_ORAL_LAYERS)
)
"""The close-up in the lips inset."""

_VIEWS = {
    "front": View(
        "Face", Camera((-20, 0, 30), (150, 212)), (*_create_layers("hair eye skin bust"), *_ORAL_LAYERS)
    ),
    "transparent": View(
        "Transparent",
        Camera((-40, 0, 0), (156, 160), azimuth=86),
        (
            Layer("tongue_body", light=_create_lateral_light(1.06)),
            *_create_layers("vocal_fold epiglottis", light=_create_lateral_light(1.08)),
            *_create_layers("cut_pharynx cut_palate cut_jaw", glass=glass.compute_cut, is_flat=True),
            *_create_layers(_TEETH, light=_create_lateral_light(1.14, 0.004), glass=glass.compute_teeth),
            *_create_layers(_GUMS, glass=glass.compute_gums),
            *_create_layers("lining palate airway", light=_compute_wall_light, glass=glass.compute_far_wall),
            *_create_layers(
                "mandible laryngeal_skeleton", light=_create_lateral_light(1.1), glass=glass.compute_bone
            ),
            Layer("palate_below", glass=glass.compute_palate),
            Layer("palate_below", glass=glass.compute_palate, is_inside_out=True),
            Layer("airway", light=_create_lateral_light(1.0), glass=glass.compute_pharynx),
            Layer(
                "airway",
                light=_create_lateral_light(1.2),
                glass=glass.compute_pharynx_exterior,
                is_inside_out=True,
            ),
            Layer("bust", depth_offset_mm=400),
            Layer("glass_backdrop", is_flat=True, depth_offset_mm=160),
            Layer("glass_skin", glass=glass.compute_skin, has_cool_shadows=True),
        ),
        open_sides=BOTH,
    ),
    "cutaway": View(
        "Cut-away",
        Camera((-31, 0, -14), (140, 120), azimuth=90),
        (
            *_create_layers("hair eye bust"),
            *_create_layers("skin_window trimmed_tongue", LEFT),
            *_create_layers(f"cut_window {_CUTS}", LEFT, is_flat=True),
            Layer("tongue_body", RIGHT, light=_create_lateral_light(0.9, 0.012)),
            Layer("vocal_fold", RIGHT, _create_lateral_light(1.2)),
            *_create_layers(_TEETH, RIGHT, light=_create_lateral_light(1.14, 0.008)),
            *_create_layers(_GUMS, RIGHT, light=_create_lateral_light(0.92, 0.011)),
            # The vestibule behind a protruded lip faces away from the camera.
            Layer(
                "lining",
                RIGHT,
                _compute_wall_light,
                vertex_filter=lambda points: points[:, 1] < 16,
                is_inside_out=True,
            ),
            *_create_layers("epiglottis lining palate airway", RIGHT, light=_compute_wall_light),
            Layer("skin", RIGHT),
        ),
        open_sides=LEFT,
    ),
    "section": View(
        "Section",
        Camera((-36, 0, -8), (156, 142), azimuth=90),
        (
            *_create_layers(f"cut_tongue {_CUTS}", LEFT, is_flat=True),
            Layer("vocal_fold", RIGHT, _create_lateral_light(1.2)),
            Layer("bust"),
        ),
        open_sides=LEFT,
        can_orbit=False,
    ),
    "palate": View(
        "Palate",
        Camera((-36, 0, 5), (78, 92), elevation=-90),
        (
            *_create_layers("upper_teeth upper_gum palate_below"),
            *_create_layers("upper_gum palate_below", is_inside_out=True),
        ),
        is_palatal=True,
    ),
}
VIEWS = tuple(_VIEWS)
VIEW_TITLES = {name: view.title for name, view in _VIEWS.items()}


def get_view(name: str) -> View:
    """Return the view called `name`, or raise `GlassheadError` if it is not in `VIEWS`."""
    if name not in _VIEWS:
        raise GlassheadError(f"view must be one of {', '.join(VIEWS)}, got {name!r}.")
    return _VIEWS[name]
