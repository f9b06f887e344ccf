"""Render the head in a widget or to an image. VTK and Qt are imported only with a renderer."""

from importlib import import_module
from typing import TYPE_CHECKING

from glasshead_app.scene.cues import DEFAULT_CUES, NO_CUES, Cues, Inset
from glasshead_app.scene.inset_selection import select_inset
from glasshead_app.scene.views import VIEW_TITLES, VIEWS

if TYPE_CHECKING:
    from glasshead_app.scene.head_view import HeadView
    from glasshead_app.scene.offscreen import OffscreenRenderer

__all__ = [
    "DEFAULT_CUES",
    "NO_CUES",
    "VIEWS",
    "VIEW_TITLES",
    "Cues",
    "HeadView",
    "Inset",
    "OffscreenRenderer",
    "select_inset",
]
_RENDERER_MODULES = {"HeadView": "head_view", "OffscreenRenderer": "offscreen"}


def __getattr__(name: str) -> object:
    if name not in _RENDERER_MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_RENDERER_MODULES[name]}"), name)
