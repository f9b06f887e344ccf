"""Text over the head: the anatomical labels, each on a leader line."""

import numpy as np
from vtkmodules.vtkRenderingCore import vtkRenderer, vtkTextActor

from glasshead.head.curves import to_midplane_points
from glasshead.head.landmarks import get_label_anchors
from glasshead.head.rig import Rig
from glasshead_app.scene.overlay_geometry import OUTLINE, WHITE, Overlay

# The position of each label, in the head's frame.
_SAGITTAL_POSITIONS = {
    "nasal passage": (-22, 47),
    "alveolar ridge": (-6, 37),
    "hard palate": (-38, 30),
    "velum": (-66, 41),
    "uvula": (-98, 2),
    "pharynx": (-98, -14),
    "epiglottis": (-97, -32),
    "larynx": (-99, -52),
    "lips": (29, 12),
    "teeth": (24, -24),
    "jaw": (14, -52),
    "tip": (-22, -12),
    "tongue": (-42, -23),
}
_PALATAL_POSITIONS = {
    "teeth": (4, 26, 0),
    "alveolar ridge": (5, -24, 0),
    "hard palate": (-34, 0, 0),
    "velum": (-58, 0, 0),
    "uvula": (-78, 16, 0),
}


class TextActors:
    """One reusable actor for each text, dark on white."""

    def __init__(self, renderer: vtkRenderer) -> None:
        self._renderer = renderer
        self._actors: dict[str, vtkTextActor] = {}

    def show(self, text: str, center: np.ndarray, font_size: int) -> None:
        """Show `text` centered on the pixel `center`, `font_size` pixels high."""
        if text not in self._actors:
            self._actors[text] = self._create_actor(text)
        actor = self._actors[text]
        actor.GetTextProperty().SetFontSize(font_size)
        actor.SetPosition(*np.rint(center))
        actor.VisibilityOn()

    def hide_all(self) -> None:
        """Hide every text."""
        for actor in self._actors.values():
            actor.VisibilityOff()

    def _create_actor(self, text: str) -> vtkTextActor:
        import vtkmodules.vtkRenderingFreeType  # noqa: F401

        actor = vtkTextActor()
        actor.SetInput(f" {text} ")
        style = actor.GetTextProperty()
        style.SetColor(*np.divide(OUTLINE, 255))
        style.SetBackgroundColor(1, 1, 1)
        style.SetBackgroundOpacity(1)
        style.SetJustificationToCentered()
        style.SetVerticalJustificationToCentered()
        self._renderer.AddViewProp(actor)
        return actor


def draw_labels(overlay: Overlay, texts: TextActors, rig: Rig, *, is_palatal: bool) -> None:
    """Show the labels of a side view, or of the palate view if `is_palatal`."""
    sagittal_positions = {
        name: to_midplane_points(position) for name, position in _SAGITTAL_POSITIONS.items()
    }
    positions, anchors = _PALATAL_POSITIONS if is_palatal else sagittal_positions, get_label_anchors(rig)
    leaders = overlay.project([(position, anchors[name]) for name, position in positions.items()])
    width = max(1.1 / overlay.scale, 0.25)
    overlay.add_lines(leaders, 2.6 * width, WHITE, 0.55)
    overlay.add_lines(leaders, width, OUTLINE)
    for name, (center, _) in zip(positions, leaders, strict=True):
        texts.show(name, center, max(12, round(min(overlay.size) / 34)))
