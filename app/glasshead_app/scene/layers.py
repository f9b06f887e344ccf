"""The types that describe a view."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from glasshead.head import Pose
from glasshead.head.curves import smoothstep
from glasshead.head.rig import get_mesh_part
from glasshead_app.scene.camera import Camera

LEFT, RIGHT, BOTH = (1,), (-1,), (1, -1)
_MIN_SIDE_LATERALITY = 0.45

type LightFunction = Callable[[np.ndarray, Pose], np.ndarray]
"""From posed vertices to the fraction of the light that reaches each."""
type GlassFunction = Callable[[np.ndarray, np.ndarray], tuple[ArrayLike, ArrayLike]]
"""From rest points and the unit vector towards the camera to (opacity, reflectance), each from 0 to 1.

The vector is mirrored for a right half, so its y is 1 for the half that faces the camera and -1 for the other.
"""


def compute_profile_weight(laterality: float) -> float:
    """Return 1 in a profile view, falling to 0 between 22 and 26 degrees from it."""
    return float(smoothstep(abs(laterality), 0.9, 0.925))


@dataclass(frozen=True)
class Layer:
    """One mesh part, and how a view draws it."""

    part: str
    sides: tuple[int, ...] = BOTH
    light: LightFunction | None = None
    glass: GlassFunction | None = None
    """None for an opaque layer."""
    vertex_filter: Callable[[np.ndarray], np.ndarray] | None = None
    """From rest points to a mask. A triangle is drawn if all its vertices pass."""
    is_flat: bool = False
    """Whether its colors are drawn without lighting."""
    has_cool_shadows: bool = False
    depth_offset_mm: float = 0.0
    """A shift away from the camera, which changes only what the layer occludes."""
    is_inside_out: bool = False
    has_dynamic_light: bool = False
    """Whether `light` depends on the pose, so that static vertices must be shaded on every frame."""

    def select_triangles(self) -> np.ndarray:
        """Return the part's triangles that pass `vertex_filter`, shape (n, 3), wound towards the viewer."""
        part = get_mesh_part(self.part)
        triangles = part.triangles[:, ::-1] if self.is_inside_out else part.triangles
        if self.vertex_filter is None:
            return triangles
        return triangles[self.vertex_filter(part.vertices[:, :3])[triangles].all(axis=1)]


@dataclass(frozen=True)
class View:
    title: str
    camera: Camera
    layers: tuple[Layer, ...]
    open_sides: tuple[int, ...] = ()
    """The sides from which the airway is visible."""
    is_palatal: bool = False
    """Whether it shows the palate from below."""
    can_orbit: bool = True

    def is_airway_visible(self, camera: Camera) -> bool:
        """Return whether `camera` sees the airway from the side."""
        return any(side * camera.laterality > _MIN_SIDE_LATERALITY for side in self.open_sides)
