"""Lay out the insets in a column at the right edge, and draw them."""

from dataclasses import dataclass

import numpy as np
from vtkmodules.vtkRenderingCore import vtkRenderer

from glasshead.head.rig import Rig
from glasshead_app.scene.attempt_overlay import AttemptOverlay
from glasshead_app.scene.camera import Size
from glasshead_app.scene.cross_section import draw_cross_section, find_section_plane
from glasshead_app.scene.cue_geometry import PLACE
from glasshead_app.scene.cues import Inset
from glasshead_app.scene.diagrams import draw_glottis, draw_palatogram
from glasshead_app.scene.labels import TextActors
from glasshead_app.scene.overlay_geometry import OUTLINE, WHITE, Color, Overlay
from glasshead_app.scene.viewport import Viewport
from glasshead_app.scene.views import LIPS_VIEW

_CAPTIONS = {
    Inset.LIPS: "Lips",
    Inset.PALATOGRAM: "Palate contact",
    Inset.CORONAL: "Cross-section",
    Inset.GLOTTIS: "Vocal folds",
}
_BORDER: Color = (150, 160, 178)
_MOUTH_SHADOW = (0.2, 0.07, 0.09)
_MAX_WIDTH_FRACTION, _MAX_HEIGHT_FRACTION = 0.28, 0.4
_CAPTION_FRACTION, _GAP_FRACTION = 0.15, 0.05
"""The caption's height and the gap round a panel, as fractions of the panel's side."""
_MIN_FONT_PIXELS = 7


@dataclass(frozen=True)
class Panel:
    """The square in which an inset is drawn, in pixels from the bottom left corner. Its caption is below it."""

    inset: Inset
    left: int
    bottom: int
    side: int


def lay_out_panels(insets: list[Inset], size: Size) -> list[Panel]:
    """Return one panel for each of `insets`, in a vertically centered column that fits an image of `size`."""
    pitch = 1 + _CAPTION_FRACTION + _GAP_FRACTION
    side = int(
        min(
            _MAX_WIDTH_FRACTION * size[0],
            _MAX_HEIGHT_FRACTION * size[1],
            size[1] / (len(insets) * pitch + _GAP_FRACTION),
        )
    )
    left = size[0] - round(side * (1 + _GAP_FRACTION))
    top = (size[1] + side * (len(insets) * pitch - _GAP_FRACTION)) / 2
    return [
        Panel(inset, left, round(top - side * (1 + index * pitch)), side)
        for index, inset in enumerate(insets)
    ]


class InsetColumn:
    """Draws the insets over `renderer`. The lips have a renderer of their own, created on first use."""

    def __init__(self, renderer: vtkRenderer) -> None:
        self._renderer = renderer
        self._captions = TextActors(renderer)
        self._lips: Viewport | None = None

    def draw(
        self,
        overlay: Overlay,
        panels: list[Panel],
        rig: Rig,
        attempt: AttemptOverlay | None,
        focus: Inset | None,
    ) -> None:
        """Add `panels` to `overlay`, with the difference from `attempt`. The `focus` inset is highlighted."""
        self._captions.hide_all()
        if self._lips:
            self._lips.renderer.DrawOff()
        attempt_rig = attempt.rig if attempt else None
        for panel in panels:
            self._draw_frame(overlay, panel, is_focused=panel.inset is focus)
            size, origin = (panel.side, panel.side), (panel.left, panel.bottom)
            match panel.inset:
                case Inset.LIPS:
                    self._draw_lips(panel, overlay.size, rig, attempt)
                case Inset.PALATOGRAM:
                    overlay.add_overlay(draw_palatogram(rig, attempt_rig, size), origin)
                case Inset.CORONAL:
                    overlay.add_overlay(
                        draw_cross_section(rig, attempt_rig, find_section_plane(rig), size), origin
                    )
                case Inset.GLOTTIS:
                    overlay.add_overlay(
                        draw_glottis(rig.pose, attempt.rig.pose if attempt else None, size), origin
                    )

    def _draw_frame(self, overlay: Overlay, panel: Panel, *, is_focused: bool) -> None:
        caption_height = round(_CAPTION_FRACTION * panel.side)
        low = np.array([panel.left, panel.bottom - caption_height])
        high = np.array([panel.left, panel.bottom]) + panel.side
        border = max(round(panel.side * (0.02 if is_focused else 0.007)), 1)
        overlay.add_rectangle(low - border, high + border, PLACE if is_focused else _BORDER)
        overlay.add_rectangle(low, (panel.left + panel.side, panel.bottom), WHITE)
        if (font_size := round(0.72 * caption_height)) >= _MIN_FONT_PIXELS:
            self._captions.show(
                _CAPTIONS[panel.inset], low + np.array([panel.side, caption_height]) / 2, font_size
            )

    def _draw_lips(self, panel: Panel, window_size: Size, rig: Rig, attempt: AttemptOverlay | None) -> None:
        if self._lips is None:
            self._lips = Viewport(vtkRenderer())
            self._lips.renderer.SetBackground(*_MOUTH_SHADOW)
            self._renderer.GetRenderWindow().AddRenderer(self._lips.renderer)
        size, origin = (panel.side, panel.side), np.array([panel.left, panel.bottom])
        self._lips.renderer.SetViewport(*(origin / window_size), *((origin + panel.side) / window_size))
        self._lips.renderer.DrawOn()
        self._lips.update_meshes(LIPS_VIEW, LIPS_VIEW.camera, size, rig)
        overlay = Overlay(LIPS_VIEW.camera, size)
        if attempt:
            attempt.draw(overlay, is_sagittal=False)
        self._lips.set_overlay(overlay)


def draw_section_marker(overlay: Overlay, rig: Rig) -> None:
    """Mark the coronal inset's plane in a side view, with ticks above the palate and below the tongue."""
    plane_x = find_section_plane(rig)
    ticks = overlay.project([[(plane_x, 0, z) for z in ends] for ends in ((24, 32), (-20, -28))])
    overlay.add_lines(ticks, 1.1, WHITE)
    overlay.add_lines(ticks, 0.5, OUTLINE)
