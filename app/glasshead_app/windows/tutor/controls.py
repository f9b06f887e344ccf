"""The playback buttons: ARTUR's four, and Compare."""

from collections.abc import Collection
from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from glasshead.tutoring import (
    Control,
    LessonSession,
    SpeakSentence,
    load_learner_keys,
    load_unsupervised_keys,
)
from glasshead_app.windows.tutor.key_button import ShortcutButton

_ICONS = {
    Control.REPEAT: "replay",
    Control.SLOW: "tortoise",
    Control.LISTEN: "ear-hearing",
    Control.DIFFERENCE: "compare-horizontal",
    Control.COMPARE: "account-voice",
}
_ALL_CONTROLS = "buttons"
# The row, column and column span of each button.
_COMPACT_CELLS = ((0, 0, 1), (0, 1, 2), (0, 3, 1), (1, 0, 2), (1, 2, 2))


class Controls(QWidget):
    activated = pyqtSignal(object)
    """The `Control` whose button was clicked."""

    def __init__(self) -> None:
        super().__init__()
        keys = load_learner_keys() | load_unsupervised_keys()
        self.buttons = {
            control: ShortcutButton(keys[control], partial(self.activated.emit, control), icon)
            for control, icon in _ICONS.items()
        }
        for button in self.buttons.values():
            button.setFixedHeight(38)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._grid = QGridLayout(self)
        self._grid.setSpacing(5)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._is_compact: bool | None = None
        self.set_compact(False)

    def set_compact(self, is_compact: bool) -> None:
        """Arrange the buttons in two rows, which leaves the height to a sentence, or in one column."""
        if is_compact != self._is_compact:
            self._is_compact = is_compact
            padding = "padding-left: 0; padding-right: 22px;" if is_compact else ""
            self.setStyleSheet(f"QPushButton {{ text-align: left; {padding} }}")
            for index, (control, button) in enumerate(self.buttons.items()):
                row, column, span = _COMPACT_CELLS[index] if is_compact else (index, 0, 4)
                button.setIcon(QIcon())
                button.set_icon(None if is_compact else _ICONS[control])
                self._grid.removeWidget(button)
                self._grid.addWidget(button, row, column, 1, span)

    def show_session(
        self, session: LessonSession, enabled: Collection[Control], *, is_supervised: bool
    ) -> None:
        """Enable the `enabled` controls, and highlight those that the tutor is speaking about."""
        step, feedback = session.step, session.feedback
        sentences = (
            [step.sentence] if isinstance(step, SpeakSentence) else feedback.sentences if feedback else []
        )
        mentioned = {sentence.control for sentence in sentences}
        for control, button in self.buttons.items():
            is_highlighted = bool(mentioned & {control, _ALL_CONTROLS})
            button.set_caption(session.messages.format(f"labels.{control}"))
            button.setEnabled(control in enabled or _ALL_CONTROLS in mentioned)
            button.setCheckable(is_highlighted)
            button.setChecked(is_highlighted)
        self.buttons[Control.DIFFERENCE].setVisible(session.plan.condition.shows_tongue)
        self.buttons[Control.COMPARE].key_label.setHidden(is_supervised)
