"""The light and dark colour schemes, and the style sheet generated from them."""

from dataclasses import asdict, dataclass
from string import Template

from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QGuiApplication, QPalette
from PyQt6.QtWidgets import QApplication

from glasshead.storage.paths import ASSETS


@dataclass(frozen=True)
class Colours:
    """Hex colours. `good` is bluish and `bad` is orange, so that colour-blind users can tell them apart."""

    is_dark: bool
    window: str
    surface: str
    raised: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_soft: str
    good: str
    good_soft: str
    bad: str
    bad_soft: str
    warning: str
    warning_soft: str
    scene: str


LIGHT = Colours(
    is_dark=False,
    window="#f3f5f8", surface="#ffffff", raised="#e9edf3", border="#d3dae4", text="#1b2430", muted="#5a6678",
    accent="#2459c9", on_accent="#ffffff", accent_soft="#e1eafc",
    good="#00735a", good_soft="#d9f3ea", bad="#b8430a", bad_soft="#fde8dc",
    warning="#7d5a00", warning_soft="#fcf1cf", scene="#e4eaf2",
)  # fmt: skip
DARK = Colours(
    is_dark=True,
    window="#14181f", surface="#1d232d", raised="#2a323f", border="#394353", text="#e9edf3", muted="#9eaabb",
    accent="#7ca7ff", on_accent="#0d1526", accent_soft="#233555",
    good="#54d6ae", good_soft="#143a31", bad="#ff9a62", bad_soft="#46281a",
    warning="#efc757", warning_soft="#3c3315", scene="#222a36",
)  # fmt: skip


class _ThemeState(QObject):
    changed = pyqtSignal()
    choice = "system"
    colours = LIGHT


theme = _ThemeState()
"""Connect to `theme.changed` to repaint custom-painted widgets."""


def get_colours() -> Colours:
    """Return the colours of the current theme."""
    return theme.colours


def apply_theme(choice: str | None = None) -> None:
    """Style the application with `choice`: `light`, `dark` or `system`. None reapplies the current one."""
    app = QApplication.instance()
    hints = QGuiApplication.styleHints()
    assert isinstance(app, QApplication) and hints is not None
    theme.choice = choice or theme.choice
    system_is_dark = hints.colorScheme() == Qt.ColorScheme.Dark
    theme.colours = DARK if theme.choice == "dark" or (theme.choice == "system" and system_is_dark) else LIGHT
    app.setPalette(_create_palette(theme.colours))
    style_sheet = Template((ASSETS / "style" / "glasshead.qss").read_text("utf-8"))
    tick = "tick-dark.svg" if theme.colours.is_dark else "tick-light.svg"
    app.setStyleSheet(
        style_sheet.substitute(asdict(theme.colours), folder=(ASSETS / "style").as_posix(), tick=tick)
    )
    theme.changed.emit()


def _create_palette(colours: Colours) -> QPalette:
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (texts, colours.text),
        ((role.Base, role.ToolTipBase), colours.surface),
        ((role.AlternateBase,), colours.window),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Link, role.Accent), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
    ):
        for colour_role in roles:
            palette.setColor(colour_role, QColor(colour))
    for colour_role in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, colour_role, QColor(colours.muted))
    return palette
