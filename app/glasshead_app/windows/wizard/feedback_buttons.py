"""Every prompt and correction as a button with its key."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QGridLayout, QLayout, QWidget

from glasshead.advice import Change
from glasshead.advice.feedback_kinds import CUSTOM_KINDS
from glasshead.tutoring import FeedbackOptions
from glasshead_app.widgets.basic import create_column, create_label, create_row, set_tooltip
from glasshead_app.windows.wizard.action_labels import get_action_label
from glasshead_app.windows.wizard.key_button import KeyButton

_PROMPTS = ("feel", "spelling", "describe", "use-slow", "use-listen", "use-difference")
_GROUPS_BY_COLUMN = {
    "Tongue and jaw": ("tongue", "jaw"),
    "Tip of the tongue": ("tip",),
    "Back of the tongue, nose": ("dorsum", "nasality"),
    "Lips": ("lips",),
}
_OTHER_GROUPS = ("voicing", "timing", "air")


def create_button_grid(buttons: Sequence[QWidget], column_count: int) -> QLayout:
    """Return a grid of `buttons`, filled by rows of `column_count`."""
    grid = QGridLayout()
    grid.setSpacing(4)
    for index, button in enumerate(buttons):
        grid.addWidget(button, *divmod(index, column_count))
    return grid


def _list_change_names(groups: Sequence[str]) -> list[str]:
    return [change.value for group in groups for change in Change if change.group == group]


class FeedbackButtons(QWidget):
    """The lesson's own corrections are in the shortlist, so they appear here only while keys are rebound."""

    def __init__(self) -> None:
        super().__init__()
        custom_names = [kind.value for kind in CUSTOM_KINDS]
        names = [*_PROMPTS, *custom_names, *(change.value for change in Change)]
        self.buttons = {name: KeyButton(get_action_label(name)) for name in names}
        self._custom_section = QWidget()
        self._custom_section.setLayout(self._create_section("This lesson's corrections", custom_names, 3))
        self._custom_section.hide()
        self._options_key: object = None
        columns = [
            self._create_section(heading, _list_change_names(groups), 1)
            for heading, groups in _GROUPS_BY_COLUMN.items()
        ]
        self.setLayout(
            create_column(
                self._custom_section,
                self._create_section("Prompts", _PROMPTS, 6),
                create_row(*columns, spacing=4),
                self._create_section("Voice, length and air", _list_change_names(_OTHER_GROUPS), 5),
            )
        )

    def _create_section(self, heading: str, names: Sequence[str], column_count: int) -> QLayout:
        grid = create_button_grid([self.buttons[name] for name in names], column_count)
        return create_column(create_label(heading, "caption"), grid, spacing=3)

    def show_options(self, options: FeedbackOptions, *, is_rebinding: bool) -> None:
        """Enable the buttons that `options` has feedback for, with its text as the tooltip; all if `is_rebinding`."""
        exercise = options.exercise
        options_key = (
            exercise.item,
            options.highlight,
            len(exercise.feedback_history),
            options.attempt,
            is_rebinding,
        )
        if options_key == self._options_key:
            return
        self._options_key = options_key
        self._custom_section.setVisible(is_rebinding)
        for name, button in self.buttons.items():
            feedback = options.build_feedback(name)
            button.setEnabled(is_rebinding or feedback is not None)
            set_tooltip(button, feedback.text if feedback else "Nothing to say for this word")
