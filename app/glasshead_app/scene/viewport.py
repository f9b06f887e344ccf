"""One VTK renderer that draws a view's meshes and a 2D overlay."""

import numpy as np
import vtkmodules.vtkRenderingOpenGL2  # noqa: F401
from vtkmodules.vtkRenderingCore import vtkActor2D, vtkPolyDataMapper2D, vtkRenderer

from glasshead.head import Pose
from glasshead.head.rig import Rig
from glasshead_app.scene.batches import Batch, find_visible_submeshes
from glasshead_app.scene.buffers import TriangleBuffer
from glasshead_app.scene.camera import Camera, Size
from glasshead_app.scene.layers import View
from glasshead_app.scene.overlay_geometry import Overlay

_CAMERA_DISTANCE_MM = 800.0
_DEPTH_RANGE_MM = 700.0


class Viewport:
    def __init__(self, renderer: vtkRenderer) -> None:
        self.renderer = renderer
        # The dynamic batch is first: it is mostly in front, so the depth test rejects more of the static one.
        self.batches = Batch(renderer), Batch(renderer), Batch(renderer, is_translucent=True)
        self._dynamic, self._static, self._translucent = self.batches
        self._layout: tuple[View, Camera, Size] | None = None
        self._pose: Pose | None = None
        self._overlay_buffer = TriangleBuffer()
        mapper = vtkPolyDataMapper2D()
        mapper.SetInputData(self._overlay_buffer.data)
        self._overlay_actor = vtkActor2D()
        self._overlay_actor.SetMapper(mapper)
        renderer.GetCullers().RemoveAllItems()
        for actor in (*(batch.actor for batch in self.batches), self._overlay_actor):
            renderer.AddViewProp(actor)

    def update_meshes(self, view: View, camera: Camera, size: Size, rig: Rig) -> None:
        """Rebuild the batches if `view`, `camera` or `size` changed; otherwise pose them by `rig`."""
        if self._layout != (view, camera, size):
            self._layout = (view, camera, size)
            self._set_camera(camera, size)
            submeshes = find_visible_submeshes(view, camera, size)
            opaque = [submesh for submesh in submeshes if submesh.material is None]
            self._static.set_submeshes([mesh for mesh in opaque if not mesh.is_dynamic], rig, camera)
            self._dynamic.set_submeshes([mesh for mesh in opaque if mesh.is_dynamic], rig, camera)
            self._translucent.set_submeshes(
                [mesh for mesh in submeshes if mesh.material is not None], rig, camera
            )
        elif rig.pose is not self._pose:
            self._dynamic.update(rig)
            self._translucent.update(rig)
        self._pose = rig.pose

    def set_overlay(self, overlay: Overlay) -> None:
        """Draw the triangles of `overlay` over the meshes."""
        self._overlay_actor.SetVisibility(bool(overlay.meshes))
        if overlay.meshes:
            points, colors, triangles = zip(*overlay.meshes, strict=True)
            starts = np.cumsum([0, *map(len, points)])
            buffer = self._overlay_buffer
            buffer.allocate(
                starts[-1], np.concatenate(list(map(np.add, triangles, starts[:-1], strict=True)))
            )
            buffer.points[:, :2], buffer.colors[:] = np.concatenate(points), np.concatenate(colors)

    def _set_camera(self, camera: Camera, size: Size) -> None:
        vtk_camera, focal_point = (
            self.renderer.GetActiveCamera(),
            camera.compute_focal_point(size).astype(float),
        )
        vtk_camera.ParallelProjectionOn()
        vtk_camera.SetFocalPoint(*focal_point)
        vtk_camera.SetPosition(*(focal_point + _CAMERA_DISTANCE_MM * camera.axes[2]))
        vtk_camera.SetViewUp(*camera.axes[1].astype(float))
        vtk_camera.SetParallelScale(size[1] / 2 / camera.compute_scale(size))
        vtk_camera.SetClippingRange(
            _CAMERA_DISTANCE_MM - _DEPTH_RANGE_MM, _CAMERA_DISTANCE_MM + _DEPTH_RANGE_MM
        )
