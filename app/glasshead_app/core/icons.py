"""Icons in the theme's colours."""

from PyQt6.QtGui import QColor, QIcon

from glasshead_app.core.theme import get_colours


def get_icon(name: str, colour: str | None = None) -> QIcon:
    """Return the Material Design icon `name`, such as `microphone`, in `colour` or the theme's text colour."""
    import qtawesome

    return qtawesome.icon(
        f"mdi6.{name}", color=QColor(colour or get_colours().text), color_disabled=QColor(get_colours().muted)
    )
