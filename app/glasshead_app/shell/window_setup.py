"""The size and the keys that the learner's top-level windows have in common."""

from collections.abc import Callable, Mapping

from PyQt6.QtCore import QSize
from PyQt6.QtWidgets import QWidget

from glasshead.tutoring import load_learner_keys
from glasshead_app.widgets.shortcuts import bind_shortcut

_DEFAULT_SIZE = QSize(1280, 720)
_MIN_TILED_WIDTH = 900
"""The lesson page fits in this width, although the navigation bar's captions are clipped."""


def fit_to_screen(window: QWidget) -> None:
    """Resize `window` to 1280×720, or to the screen if that is smaller."""
    screen = window.screen()
    window.resize(_DEFAULT_SIZE.boundedTo(screen.availableSize()) if screen else _DEFAULT_SIZE)


def tile_windows(window: QWidget, panel: QWidget) -> None:
    """Put `panel` at the right edge of the screen of `window`, and narrow `window` to fit beside it."""
    if (screen := window.screen()) is None:
        return
    area, frame_size = screen.availableGeometry(), window.frameSize() - window.size()
    if window.isMaximized() or window.isFullScreen():
        window.showNormal()
    height, panel_left = (
        area.height() - frame_size.height(),
        area.right() + 1 - panel.width() - frame_size.width(),
    )
    window.setMinimumWidth(_MIN_TILED_WIDTH)
    window.resize(window.size().boundedTo(QSize(panel_left - area.left() - frame_size.width(), height)))
    window.move(area.topLeft())
    panel.resize(panel.width(), min(max(panel.height(), window.height()), height))
    panel.move(panel_left, area.top())


def bind_window_keys(window: QWidget, actions: Mapping[str, Callable[[], object]]) -> None:
    """Bind the full-screen and quit keys, and the key of each name in `actions`."""

    def toggle_full_screen() -> None:
        window.showNormal() if window.isFullScreen() else window.showFullScreen()

    for name, action in {"full-screen": toggle_full_screen, "quit": window.close, **actions}.items():
        bind_shortcut(window, load_learner_keys()[name], action)
