"""The listening drill and its summary."""

from typing import override

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QCloseEvent
from PyQt6.QtWidgets import QStackedWidget, QWidget

from glasshead.errors import GlassheadError
from glasshead.lessons import Lesson
from glasshead.progress import Profile, Store
from glasshead.tutoring.drill import Drill
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.page_parts import create_page_layout
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.drills.identification_panel import IdentificationPanel

_MAX_LISTED_PAIR_COUNT = 6
_MAX_TITLE_WIDTH = 700


class DrillPage(QWidget):
    continue_requested = pyqtSignal()
    """The large button of the summary was pressed."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.drill: Drill | None = None
        self._store = store
        self.title, self.status_bar = create_label(role="title"), StatusBar()
        self.identification = IdentificationPanel(self.status_bar)
        self.identification.finished.connect(self._show_summary)
        self._summary = self._create_summary()
        self._panels = QStackedWidget()
        self._panels.addWidget(self.identification)
        self._panels.addWidget(self._summary)
        layout = create_page_layout(create_row(self.title, None), self.status_bar, self._panels)
        layout.setStretchFactor(self._panels, 1)
        self.setLayout(layout)

    def _create_summary(self) -> QWidget:
        self.score, self._comment = create_label(role="word"), create_label(role="large", wrap=True)
        self._missed_heading = create_label(self.tr("Pairs that you mixed up"), "muted")
        self.missed_pairs = create_label(role="large", wrap=True)
        for label in (self.score, self._comment, self._missed_heading, self.missed_pairs):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.continue_button = create_button("", self.continue_requested.emit, role="primary")
        self.restart_button = create_button(self.tr("Listen again"), self._restart_drill, icon="replay")
        for button in (self.restart_button, self.continue_button):
            button.setMinimumSize(220, 48)
        missed = create_column(self._missed_heading, self.missed_pairs)
        buttons = create_row(None, self.restart_button, self.continue_button, None, spacing=12)
        summary = create_card(
            create_column(None, self.score, self._comment, missed, buttons, None, spacing=24)
        )
        bind_enter_to_buttons(summary)
        return summary

    @property
    def is_running(self) -> bool:
        """Whether a drill has been started and has trials left."""
        return self.drill is not None and self._panels.currentWidget() is self.identification

    def start(self, profile: Profile, lesson: Lesson, continue_label: str) -> None:
        """Start a drill on the pairs of `lesson`. `continue_label` is the summary's large button."""
        self.title.setText(
            self.title.fontMetrics().elidedText(lesson.title, Qt.TextElideMode.ElideRight, _MAX_TITLE_WIDTH)
        )
        self.continue_button.setText(continue_label)
        self.continue_button.setAccessibleName(continue_label)
        self.status_bar.clear()
        try:
            self.drill = Drill(self._store, profile, lesson)
        except GlassheadError:
            self.drill = None
            self.identification.stop()
            self.status_bar.show_message(
                self.tr("A listening drill needs pairs of words, and this lesson has none.")
            )
            self._show_summary()
            return
        self._panels.setCurrentWidget(self.identification)
        self.identification.start(self.drill)

    def _restart_drill(self) -> None:
        if self.drill:
            self.start(self.drill.profile, self.drill.lesson, self.continue_button.text())

    def _show_summary(self) -> None:
        drill = self.drill
        answers = drill.answers if drill else []
        if drill and answers:
            self.score.setText(
                self.tr("{correct} of {total} right").format(correct=drill.correct_count, total=len(answers))
            )
            self._comment.setText(
                self.tr("You hear the difference well.")
                if drill.is_passed
                else self.tr("These sounds take time. They will come back tomorrow.")
            )
        else:
            self.score.clear()
            self._comment.setText(self.tr("No words were heard."))
        missed = [
            " / ".join(word.text for word in answer.pair.words) for answer in answers if not answer.is_correct
        ]
        self.missed_pairs.setText("\n".join(list(dict.fromkeys(missed))[:_MAX_LISTED_PAIR_COUNT]))
        self._missed_heading.setVisible(bool(missed))
        self.restart_button.setVisible(drill is not None)
        self._panels.setCurrentWidget(self._summary)
        self.continue_button.setFocus()

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.identification.stop()
        self.identification.speech_player.close()
        super().closeEvent(a0)
