"""The corrections that fit the current item and attempt, each with its whole sentence."""

from collections.abc import Mapping
from functools import partial

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QScrollArea, QWidget

from glasshead.tutoring import FeedbackOptions
from glasshead.tutoring.feedback_options import MAX_CUSTOM_FEEDBACK
from glasshead.tutoring.shortlist import MAX_CHANGE_COUNT, select_fitting_corrections
from glasshead_app.widgets.basic import create_column
from glasshead_app.windows.wizard.key_button import KeyButton


class Shortlist(QScrollArea):
    feedback_clicked = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        """The feedback of each visible button, from the top."""
        self.buttons = [
            KeyButton("", is_wrapping=True) for _ in range(MAX_CUSTOM_FEEDBACK + MAX_CHANGE_COUNT + 1)
        ]
        content = QWidget()
        content.setLayout(create_column(*self.buttons, None, spacing=4))
        for index, button in enumerate(self.buttons):
            button.clicked.connect(partial(self._emit_name, index))
            button.hide()
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(90)

    def _emit_name(self, index: int) -> None:
        self.feedback_clicked.emit(self.names[index])

    def show_options(
        self, options: FeedbackOptions, bindings: Mapping[str, str], suggested_name: str | None
    ) -> None:
        """List the fitting feedback of `options` with its key in `bindings`, and highlight `suggested_name`."""
        feedback_list = list(filter(None, map(options.build_feedback, select_fitting_corrections(options))))
        self.names = [feedback.name.value for feedback in feedback_list]
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(feedback_list))
        for button, feedback in zip(self.buttons, feedback_list, strict=False):
            recognized_phone = feedback.highlight.heard if feedback.highlight else None
            button.set_title(
                f"For /{recognized_phone.ipa}/: {feedback.text}" if recognized_phone else feedback.text
            )
            button.set_key(bindings[feedback.name])
            button.set_highlighted(feedback.name == suggested_name)
