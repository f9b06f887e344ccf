"""The lessons of the learner's course, each marked as new, in practice or mastered."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy

from glasshead.lessons import Lesson, format_contrast, localize_lesson
from glasshead.tutoring.daily_plan import Mastery
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.core.translation import get_interface_language
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row

_COLUMN_COUNT, _ROW_COUNT = 4, 6
_MAX_NAME_WIDTH, _MAX_TITLE_WIDTH = 135, 320


class MasteryCard(QFrame):
    lesson_requested = pyqtSignal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.count_label = create_label(role="large")
        self._title, self._is_sequence = create_label(role="heading"), False
        self.buttons: list[QPushButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        header = create_row(self._title, self.count_label, None, spacing=16)
        self._hint = create_label(
            self.tr("A sound is mastered when you say it well on different days."), "caption", wrap=True
        )
        self.setLayout(create_column(header, self._hint, self._grid, None, margin=16))

    def show_mastery(self, mastery: Sequence[tuple[Lesson, Mastery]], *, is_sequence: bool) -> None:
        """Show the count of mastered lessons, and a button for up to 24 lessons, preferring started ones.

        If `is_sequence`, the lessons are steps, which are named by their titles and are merely done or not.
        """
        self._is_sequence = is_sequence
        self._title.setText(self.tr("Lessons done") if is_sequence else self.tr("Sounds mastered"))
        self._hint.setVisible(not is_sequence)
        column_count = _COLUMN_COUNT // 2 if is_sequence else _COLUMN_COUNT
        for column in range(_COLUMN_COUNT):
            self._grid.setColumnStretch(column, int(column < column_count))
        mastered_count = sum(level is Mastery.MASTERED for _, level in mastery)
        self.count_label.setText(
            self.tr("{count} of {total}").format(count=mastered_count, total=len(mastery))
        )
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        displayed = sorted(mastery, key=lambda entry: entry[1] is Mastery.NEW)[: column_count * _ROW_COUNT]
        self.buttons = [self._create_lesson_button(*entry) for entry in mastery if entry in displayed]
        for index, button in enumerate(self.buttons):
            self._grid.addWidget(button, *divmod(index, column_count))

    def _create_lesson_button(self, lesson: Lesson, mastery: Mastery) -> QPushButton:
        colours = get_colours()
        state, icon_name, colour, background = {
            Mastery.NEW: (self.tr("Not started"), "circle-outline", colours.muted, colours.surface),
            Mastery.PRACTISING: (
                self.tr("In practice"),
                "circle-slice-4",
                colours.accent,
                colours.accent_soft,
            ),
            Mastery.MASTERED: (
                self.tr("Done") if self._is_sequence else self.tr("Mastered"),
                "check-circle",
                colours.good,
                colours.good_soft,
            ),
        }[mastery]
        title = localize_lesson(lesson, get_interface_language()).title
        name = title if self._is_sequence else format_contrast(lesson.contrasts[0])
        max_width = _MAX_TITLE_WIDTH if self._is_sequence else _MAX_NAME_WIDTH
        caption = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, max_width)
        button = create_button(
            caption, partial(self.lesson_requested.emit, lesson), tooltip=f"{title} · {state}"
        )
        button.setIcon(get_icon(icon_name, colour))
        button.setAccessibleDescription(state)
        button.setAutoDefault(True)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setFixedHeight(32)
        button.setStyleSheet(f"QPushButton {{ text-align: left; padding: 0 8px; background: {background}; }}")
        return button
