"""A question's prompt with its choice buttons or text field, and the timestamps of responses."""

import ctypes
import math
import sys
import time
from typing import override

from PyQt6.QtCore import QEvent, QObject, Qt, pyqtSignal
from PyQt6.QtGui import QInputEvent, QKeyEvent
from PyQt6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from glasshead.experiments import MAX_TYPED_LENGTH, Question
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row

_ARROW_NAMES: dict[int, str] = {
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
}
_KEY_SYMBOLS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_MAX_EVENT_DELAY_MS = 1000
_MAX_COLUMN_COUNT = 9
_MAX_ROW_CHARACTERS = 90


def _get_event_clock_ms(monotonic_time: float) -> float:
    """Return the current time on the clock of Qt's event timestamps.

    On Windows that is the tick count, which drifts from the performance counter behind `time.monotonic`.
    """
    if sys.platform == "win32":
        return ctypes.windll.kernel32.GetTickCount()
    return 1000 * monotonic_time


def get_event_time(event: QInputEvent) -> float:
    """Return when `event` occurred, in seconds on the monotonic clock.

    An event can be queued behind a frame. Its delay is computed from the system's timestamp, and subtracted.
    """
    now = time.monotonic()
    delay = (_get_event_clock_ms(now) - event.timestamp()) % 2**32
    return now - delay / 1000 if event.timestamp() and delay < _MAX_EVENT_DELAY_MS else now


def get_key_name(event: QKeyEvent) -> str:
    """Return the key of `event` as a design names it."""
    return _ARROW_NAMES.get(event.key(), event.text().lower())


class AnswerBar(QWidget):
    """Emits responses only while it `is_open`. Their times are on the monotonic clock."""

    choice_selected = pyqtSignal(int, float)
    text_submitted = pyqtSignal(str, float)
    replay_requested = pyqtSignal()
    """Space was pressed in the empty text field."""

    def __init__(self, submit_label: str) -> None:
        super().__init__()
        self.is_open = False
        self.buttons: list[QPushButton] = []
        self.text_field = QLineEdit()
        self.text_field.setFixedWidth(420)
        self.text_field.setMaxLength(MAX_TYPED_LENGTH)
        self.text_field.setStyleSheet("font-size: 19px; padding: 9px;")
        self.text_field.installEventFilter(self)
        self._submit_button = create_button(submit_label, lambda: self._submit_text(time.monotonic()))
        self._submit_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._is_optional = False
        self._prompt = create_label(role="large", wrap=True)
        self._prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._grid = QGridLayout()
        responses = create_row(None, self._grid, self.text_field, self._submit_button, None)
        self.setLayout(create_column(self._prompt, responses, None, spacing=10))
        self.setMinimumHeight(96)  # So that the head keeps its size between questions.

    def show_question(self, question: Question) -> None:
        """Show the prompt and the responses of `question`, closed."""
        self._prompt.setText(question.prompt)
        self._is_optional = question.is_optional
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        count = len(question.choices)
        has_long_choices = (
            sum(map(len, question.choices)) > _MAX_ROW_CHARACTERS and not question.presentations
        )
        column_count = (
            1 if has_long_choices or not count else math.ceil(count / math.ceil(count / _MAX_COLUMN_COUNT))
        )
        for index, (choice, key) in enumerate(zip(question.choices, question.keys, strict=True)):
            symbol = _KEY_SYMBOLS.get(key, key.upper())
            if symbol != choice and any(text[0].isdigit() for text in question.choices):
                symbol = f"[{symbol}]"  # Or the key would read as part of a numeric choice.
            button = create_button(choice if symbol == choice else f"{symbol}    {choice}")
            alignment = "left" if has_long_choices else "center"
            button.setStyleSheet(f"font-size: 19px; padding: 12px 18px; text-align: {alignment};")
            button.setMinimumWidth(min(170, 1000 // column_count))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.installEventFilter(self)
            self._grid.addWidget(button, *divmod(index, column_count))
            self.buttons.append(button)
        self.text_field.clear()
        self.text_field.setAccessibleName(question.prompt)
        self.text_field.setVisible(not count)
        self._submit_button.setVisible(not count or question.is_optional)
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        """Accept or ignore responses. Text can be typed in either state, so that a replay loses no keystroke."""
        self.is_open = is_open
        for button in (*self.buttons, self._submit_button):
            button.setEnabled(is_open)

    def _submit_text(self, event_time: float) -> None:
        if self.is_open and (self._is_optional or self.text_field.text().strip()):
            self.text_submitted.emit(self.text_field.text(), event_time)

    @override
    def eventFilter(self, a0: QObject | None, a1: QEvent | None) -> bool:
        """Time a click from the button's press, as a key is, and handle Enter and Space in the text field."""
        if a0 is self.text_field and isinstance(a1, QKeyEvent) and a1.type() == QEvent.Type.KeyPress:
            if a1.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                if not a1.isAutoRepeat():
                    self._submit_text(get_event_time(a1))
                return True
            if a1.key() == Qt.Key.Key_Space and not self.text_field.text():
                self.replay_requested.emit()
                return True
        is_press = isinstance(a1, QInputEvent) and a1.type() == QEvent.Type.MouseButtonPress
        if is_press and self.is_open and isinstance(a0, QPushButton) and a0 in self.buttons:
            self.choice_selected.emit(self.buttons.index(a0), get_event_time(a1))
            return True
        return False
