"""Cull a view's triangles once per camera, and draw them as static, dynamic and translucent batches."""

import weakref
from functools import cache, lru_cache
from typing import cast

import numpy as np
from vtkmodules.vtkCommonCore import vtkCommand
from vtkmodules.vtkRenderingCore import vtkActor, vtkPolyDataMapper, vtkRenderer
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLRenderWindow

from glasshead.head import get_rest_pose
from glasshead.head.curves import compact_triangles, compute_norms, normalize
from glasshead.head.mesh_data import BLEND_SHAPES
from glasshead.head.rig import Rig, get_mesh_part
from glasshead_app.scene.buffers import TriangleBuffer
from glasshead_app.scene.camera import Camera, Size
from glasshead_app.scene.layers import Layer, View, compute_profile_weight
from glasshead_app.scene.shading import (
    attenuate_light,
    compute_light_directions,
    compute_table_indices,
    shade_glass,
    shade_surface,
)

_GL_BLEND = 0x0BE2
_MIN_OPACITY, _MAX_OPACITY = 0.01, 0.99
"""Beyond these, a triangle is omitted or is drawn as opaque."""
_DRAW_GROUP_MM = 1000


class Submesh:
    """Triangles of one side of one layer. `material` is (opacity, reflectance) per vertex, or None if opaque."""

    def __init__(
        self, layer: Layer, side: int, triangles: np.ndarray, material: np.ndarray | None, *, is_dynamic: bool
    ) -> None:
        part = get_mesh_part(layer.part)
        self.layer, self.side, self.is_dynamic = layer, side, is_dynamic
        self.indices, triangles = compact_triangles(triangles, len(part.vertices))
        self.triangles = triangles[:, ::side]
        self.material = None if material is None else material[:, self.indices]
        self._colors = part.colors[self.indices]
        self._mirror = np.array([1, side, 1], np.float32)
        self._normal_signs = -self._mirror if layer.is_inside_out else self._mirror

    def write_vertices(
        self, rig: Rig, directions: np.ndarray, points: np.ndarray, colors: np.ndarray, *, is_initial: bool
    ) -> None:
        """Write the posed `points` (n, 3) and lit `colors` (n, 4), for the light's `directions`."""
        layer, vertices = self.layer, rig.get_vertices(self.layer.part).take(self.indices, axis=0)
        np.multiply(vertices[:, :3], self._mirror, out=points)
        if layer.depth_offset_mm:
            points -= layer.depth_offset_mm * directions[1]
        if layer.is_flat:
            if is_initial:
                colors[:, :3] = 255 * self._colors[:, :3]
                colors[:, 3] = 255 if self.material is None else 255 * self.material[0]
            return
        table_indices = compute_table_indices(vertices[:, 3:], directions * self._normal_signs)
        rgb = shade_surface(self._colors, table_indices, has_cool_shadows=layer.has_cool_shadows)
        if layer.light:
            attenuate_light(rgb, layer.light(vertices, rig.pose))
        if self.material is not None:
            colors[:, 3] = 255 * shade_glass(rgb, table_indices, *self.material)
        colors[:, :3] = np.minimum(rgb * 255, 255)

    def compute_sort_keys(self, rig: Rig, camera: Camera) -> np.ndarray:
        """Return a key per vertex that orders translucent triangles: far half, cut, near half, skin."""
        points = rig.get_points(self.layer.part)[self.indices]
        if self.layer.is_flat:
            # Within a cut, the bones lie slightly off the plane of the soft tissue.
            return 100 * points[:, 1]
        is_profile = compute_profile_weight(camera.laterality) > 0
        group = 2 if self.layer.part == "glass_skin" else is_profile * np.sign(self.side * camera.laterality)
        return (points * self._mirror) @ camera.axes[2] + _DRAW_GROUP_MM * group


@lru_cache(maxsize=6)
def find_visible_submeshes(view: View, camera: Camera, size: Size) -> list[Submesh]:
    """Return what `camera` can see of `view` in any pose. Cached, as a lesson alternates between views."""
    return [submesh for layer in view.layers for submesh in _cull_layer(layer, camera, size)]


def _cull_layer(layer: Layer, camera: Camera, size: Size) -> list[Submesh]:
    points, triangles, normals, is_dynamic, max_turn, max_travel = _compute_culling_data(layer)
    margin, submeshes = max_travel[:, None] * camera.compute_scale(size), []
    for side in layer.sides:
        mirror = np.array([1, side, 1], np.float32)
        is_visible = np.einsum("td,d->t", normals, camera.axes[2] * mirror) > -max_turn
        is_opaque, material = np.ones(len(triangles), bool), None
        if layer.glass:
            material = np.empty((2, len(points)), np.float32)
            material[0], material[1] = layer.glass(points, camera.axes[2] * mirror)
            is_visible &= (material.max(axis=0) > _MIN_OPACITY)[triangles.T].any(axis=0)
            is_opaque = (material[0] > _MAX_OPACITY)[triangles.T].all(axis=0)
        if not is_visible.any():
            continue
        corners = camera.project(points * mirror, size)[triangles.T]
        is_visible &= ((corners.max(axis=0) > -margin) & (corners.min(axis=0) < size + margin)).all(axis=1)
        for opacity_mask, mask_material in ((is_opaque, None), (~is_opaque, material)):
            for dynamic in (False, True):
                if (mask := is_visible & opacity_mask & (is_dynamic == dynamic)).any():
                    submeshes.append(Submesh(layer, side, triangles[mask], mask_material, is_dynamic=dynamic))
    return submeshes


@cache
def _compute_culling_data(layer: Layer) -> tuple[np.ndarray, ...]:
    """Return the rest points and triangles, then four arrays with one row per triangle.

    They are its normal, whether it is dynamic, and bounds on its normal's change and on its travel in mm.
    """
    part, triangles = get_mesh_part(layer.part), layer.select_triangles()
    points, dynamic_count = part.vertices[:, :3], part.dynamic_count
    max_turn, max_travel = np.zeros((2, len(points)))
    if len(part.blend_shape_indices):
        max_weights = np.array(list(BLEND_SHAPES.values()))[part.blend_shape_indices]
        max_turn[:dynamic_count] = np.minimum(0.05 + max_weights @ compute_norms(part.deltas[..., 3:]), 0.85)
        max_turn[part.soft_indices] = 2
        max_travel[:dynamic_count] = max_weights @ compute_norms(part.deltas[..., :3])
    elif dynamic_count:
        points, max_turn[:], max_travel[:] = Rig(get_rest_pose()).get_points(layer.part), 2, 50
    a, b, c = points[triangles.T]
    normals = normalize(np.cross(b - a, c - a))
    if np.ptp(points[:, 1]) < 1:
        # A midsagittal cut stays in its plane.
        normals[:], max_turn[:] = (0, 1, 0), 0
    is_dynamic = (triangles.min(axis=1) < dynamic_count) | layer.has_dynamic_light
    return points, triangles, normals, is_dynamic, max_turn[triangles].max(1), max_travel[triangles].max(1)


def _disable_blending(mapper: vtkPolyDataMapper, renderer: vtkRenderer) -> None:
    """VTK blends even opaque triangles, which costs a software driver time at every pixel."""
    # A weak reference, because Python cannot collect a cycle that passes through VTK.
    renderer_reference = weakref.ref(renderer)

    def on_mapper_event(_: object, event: str) -> None:
        if live_renderer := renderer_reference():
            window = cast(vtkOpenGLRenderWindow, live_renderer.GetRenderWindow())
            window.GetState().SetEnumState(_GL_BLEND, event == "EndEvent")

    mapper.AddObserver(vtkCommand.StartEvent, on_mapper_event)
    mapper.AddObserver(vtkCommand.EndEvent, on_mapper_event)


class Batch:
    """Submeshes drawn in one call. VTK's lighting is off, as their colors are already lit."""

    def __init__(self, renderer: vtkRenderer, *, is_translucent: bool = False) -> None:
        self.buffer = TriangleBuffer()
        self._is_translucent = is_translucent
        self._spans: list[tuple[Submesh, slice]] = []
        mapper = vtkPolyDataMapper()
        mapper.SetInputData(self.buffer.data)
        mapper.SetColorModeToDirectScalars()
        mapper.SetVBOShiftScaleMethod(0)
        self.actor = vtkActor()
        self.actor.SetMapper(mapper)
        self.actor.GetProperty().LightingOff()
        self.actor.GetProperty().BackfaceCullingOn()
        # Translucent triangles are sorted here, which costs far less than VTK's translucent pass.
        self.actor.ForceOpaqueOn()
        if not is_translucent:
            _disable_blending(mapper, renderer)

    def set_submeshes(self, submeshes: list[Submesh], rig: Rig, camera: Camera) -> None:
        """Replace the batch's contents, posed by `rig` and lit for `camera`."""
        starts = np.cumsum([0] + [len(submesh.indices) for submesh in submeshes])
        self._spans = [(submesh, slice(*starts[i : i + 2])) for i, submesh in enumerate(submeshes)]
        self._directions = compute_light_directions(camera.axes)
        self.actor.SetVisibility(bool(submeshes))
        if not submeshes:
            return
        triangles = np.concatenate([submesh.triangles + span.start for submesh, span in self._spans])
        if self._is_translucent:
            # Sorted at rest, so that an image does not depend on the pose at which the camera last moved.
            rest_rig = Rig(get_rest_pose())
            keys = np.concatenate([submesh.compute_sort_keys(rest_rig, camera) for submesh in submeshes])
            triangles = triangles[keys[triangles].sum(axis=1).argsort()]
        self.buffer.allocate(starts[-1], triangles)
        self.update(rig, is_initial=True)

    def update(self, rig: Rig, *, is_initial: bool = False) -> None:
        """Pose and light the dynamic submeshes, or all of them if `is_initial`."""
        points, colors = self.buffer.points, self.buffer.colors
        for submesh, span in self._spans:
            if is_initial or submesh.is_dynamic:
                submesh.write_vertices(
                    rig, self._directions, points[span], colors[span], is_initial=is_initial
                )
        self.buffer.mark_modified()
