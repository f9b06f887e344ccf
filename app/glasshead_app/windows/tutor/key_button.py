"""A push button that shows its keyboard shortcut."""

from collections.abc import Callable

from PyQt6.QtCore import QSize, Qt

from glasshead_app.widgets.basic import Button, create_label, create_row


class ShortcutButton(Button):
    def __init__(self, key: str, on_click: Callable[[], object], icon: str | None = None) -> None:
        """`key` is displayed at the trailing edge; the page binds it."""
        super().__init__()
        self.key_label = create_label(key, "caption")
        self.key_label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = create_row(None, self.key_label)
        layout.setContentsMargins(10, 0, 10, 0)
        self.setLayout(layout)
        self.setIconSize(QSize(20, 20))
        self.set_icon(icon)
        self.setAccessibleDescription(self.tr("Key {key}").format(key=key))
        self.clicked.connect(lambda: on_click())

    def set_caption(self, caption: str) -> None:
        """Set the text and the accessible name to the plain text `caption`."""
        self.setText(("  " if not self.icon().isNull() else "") + caption.replace("&", "&&"))
        self.setAccessibleName(caption)
