"""A button that shows its key, and the dialog that gives it another."""

from collections.abc import Callable
from typing import override

from PyQt6.QtCore import QRect, QSize, Qt
from PyQt6.QtGui import QColor, QFont, QFontMetrics, QKeySequence, QPainter, QPaintEvent
from PyQt6.QtWidgets import QDialog, QKeySequenceEdit, QPushButton, QSizePolicy, QWidget

from glasshead.errors import GlassheadError
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role

_CAP_HEIGHT, _MIN_HEIGHT = 19, 28
_WRAPPED_TEXT_LEFT = 38


class KeyButton(QPushButton):
    """Displays a key cap and `title`, which is elided or, with `is_wrapping`, wrapped."""

    def __init__(self, title: str, *, is_wrapping: bool = False) -> None:
        super().__init__()
        self.title, self.key = "", ""
        self._is_wrapping = is_wrapping
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(is_wrapping)
        self.setSizePolicy(policy)
        if not is_wrapping:
            self.setFixedHeight(_MIN_HEIGHT)
        self.set_title(title)

    def set_title(self, title: str) -> None:
        """Display `title`, which is also the accessible name."""
        self.title = title
        self.setAccessibleName(title)
        self.updateGeometry()
        self.update()

    def set_key(self, key: str) -> None:
        """Display `key`, in `QKeySequence` notation; empty for none."""
        self.key = key.replace("Shift+", "⇧").replace("Backspace", "⌫")
        self.setAccessibleDescription(f"Key {key}" if key else "")
        self.update()

    def set_highlighted(self, is_highlighted: bool) -> None:
        """Fill the button with the accent colour, or restore it."""
        role = "primary" if is_highlighted else None
        if role != self.property("role"):
            set_role(self, role)

    def _get_font(self) -> QFont:
        font = self.font()
        font.setPixelSize(13 if self._is_wrapping else 12)
        font.setBold(False)
        return font

    @override
    def heightForWidth(self, a0: int) -> int:
        text_width = a0 - _WRAPPED_TEXT_LEFT - 4
        bounds = QFontMetrics(self._get_font()).boundingRect(
            0, 0, text_width, 0, Qt.TextFlag.TextWordWrap, self.title
        )
        return max(bounds.height() + 12, _MIN_HEIGHT)

    @override
    def sizeHint(self) -> QSize:
        return QSize(120, _MIN_HEIGHT)

    @override
    def minimumSizeHint(self) -> QSize:
        return QSize(90, _MIN_HEIGHT)

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        super().paintEvent(a0)
        colours = get_colours()
        is_filled = self.isEnabled() and self.property("role") == "primary"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._get_font())
            metrics = painter.fontMetrics()
            width = max(_CAP_HEIGHT, metrics.horizontalAdvance(self.key) + 8) if self.key else 0
            key_rect = QRect(5, (self.height() - _CAP_HEIGHT) // 2, width, _CAP_HEIGHT)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.raised))
            painter.drawRoundedRect(key_rect, 4, 4)
            painter.setPen(QColor(colours.text if self.isEnabled() else colours.muted))
            painter.drawText(key_rect, Qt.AlignmentFlag.AlignCenter, self.key)
            if is_filled:
                painter.setPen(QColor(colours.on_accent))
            if self._is_wrapping:
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.rect().adjusted(max(_WRAPPED_TEXT_LEFT, key_rect.right() + 3), 0, -4, 0),
                    flags,
                    self.title,
                )
                return
            text_rect = self.rect().adjusted(key_rect.right() + 7, 0, -4, 0)
            title = metrics.elidedText(self.title, Qt.TextElideMode.ElideRight, text_rect.width())
            painter.drawText(text_rect, Qt.AlignmentFlag.AlignVCenter, title)


class KeyDialog(QDialog):
    def __init__(self, title: str, bind: Callable[[str], object], parent: QWidget) -> None:
        """`bind` receives the key for the action `title`, and raises `GlassheadError` to reject it."""
        super().__init__(parent)
        self.setWindowTitle("Change a key")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        self._bind = bind
        self.field = QKeySequenceEdit()
        self.field.setMaximumSequenceLength(1)
        self.field.setAccessibleName("New key")
        self.field.keySequenceChanged.connect(self._on_key_entered)
        self.error_label = create_label("", "bad", wrap=True)
        self.error_label.hide()
        buttons = create_row(
            create_button("No key", lambda: self._try_binding("")),
            None,
            create_button("Keep the old one", self.reject),
        )
        question = create_label(f"Press the new key for “{title}”.", wrap=True)
        self.setLayout(create_column(question, self.field, self.error_label, buttons, spacing=12, margin=18))
        self.field.setFocus()

    def _on_key_entered(self, key: QKeySequence) -> None:
        if not key.isEmpty():
            self._try_binding(key.toString().removeprefix("Num+"))

    def _try_binding(self, key: str) -> None:
        try:
            self._bind(key)
        except GlassheadError as error:
            self.error_label.setText(str(error))
            self.error_label.show()
        else:
            self.accept()
