"""Render the head to images, without a window, a display or Qt."""

from typing import Self

import numpy as np
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkLogger, vtkUnsignedCharArray
from vtkmodules.vtkRenderingCore import vtkRenderer, vtkRenderWindow

from glasshead.errors import GlassheadError
from glasshead.head import Pose
from glasshead_app.scene.cues import DEFAULT_CUES, Cues
from glasshead_app.scene.scene_graph import SceneGraph

BACKGROUND = "#e4eaf2"
MAX_SIDE_PIXELS = 4096


class OffscreenRenderer:
    """Renders `scene`. Use it only on the thread that created it."""

    def __init__(
        self,
        size: tuple[int, int] = (640, 480),
        view: str = "cutaway",
        cues: Cues = DEFAULT_CUES,
        *,
        background: str = BACKGROUND,
    ) -> None:
        if not all(16 <= side <= MAX_SIDE_PIXELS for side in size):
            raise GlassheadError(
                f"size must be 16 to {MAX_SIDE_PIXELS} pixels on each side, got {size[0]}x{size[1]}."
            )
        self.size = (size[0], size[1])
        # Rendered at twice the size and averaged: in software that is smoother than multisampling, and faster.
        self._render_size = (2 * size[0], 2 * size[1])
        renderer = vtkRenderer()
        self.scene = SceneGraph(renderer, view, cues)
        self.scene.set_background(background)
        # With no display VTK warns about X before it falls back to EGL, which is not an error.
        vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_ERROR)
        self._window = vtkRenderWindow()
        self._window.SetOffScreenRendering(True)
        self._window.SetMultiSamples(0)
        self._window.SetSize(*self._render_size)
        self._window.AddRenderer(renderer)

    def render(self, pose: Pose) -> np.ndarray:
        """Return the image of `pose`, shape (height, width, 3), top row first."""
        self.scene.pose = pose
        self.scene.prepare_frame(self._render_size)
        self._window.Render()
        pixels = vtkUnsignedCharArray()
        self._window.GetRGBACharPixelData(
            0, 0, self._render_size[0] - 1, self._render_size[1] - 1, True, pixels, 0
        )
        image = Image.frombuffer("RGBX", self._render_size, vtk_to_numpy(pixels), "raw", "RGBX", 0, -1)
        return np.array(image.reduce(2).convert("RGB"))

    def close(self) -> None:
        """Release the OpenGL context."""
        self._window.Finalize()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
