"""The placement check: an introduction, listening, speaking and the results."""

from typing import override

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QCloseEvent
from PyQt6.QtWidgets import QStackedWidget, QTreeWidgetItem, QWidget

from glasshead.lessons import format_contrast, localize_course
from glasshead.lessons.library import get_course
from glasshead.progress import Store
from glasshead.tutoring.learner import Learner
from glasshead.tutoring.placement import Placement, PlacementResult
from glasshead_app.core.translation import get_interface_language
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import Table
from glasshead_app.widgets.page_parts import create_centred_card, create_page_layout, get_result_icon
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.drills.identification_panel import IdentificationPanel
from glasshead_app.windows.drills.production_panel import ProductionPanel


class PlacementPage(QWidget):
    finished = pyqtSignal()
    """The learner declined the check, or has read its results."""
    lesson_requested = pyqtSignal(object)
    """A `Lesson` in the results was activated."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.placement: Placement | None = None
        self.results: list[PlacementResult] = []
        self._store = store
        self.status_bar = StatusBar()
        self.identification = IdentificationPanel(self.status_bar)
        self.production = ProductionPanel(self.status_bar)
        self.identification.finished.connect(self._start_production)
        self.production.finished.connect(self._show_results)
        self._introduction, self._results_panel = self._create_introduction(), self._create_results_panel()
        self._panels = QStackedWidget()
        for panel in (self._introduction, self.identification, self.production, self._results_panel):
            self._panels.addWidget(panel)
        self._title = create_label(self.tr("Placement check"), "title")
        layout = create_page_layout(self._title, self.status_bar, self._panels)
        layout.setStretchFactor(self._panels, 1)
        self.setLayout(layout)

    def _create_introduction(self) -> QWidget:
        self._course_description = create_label(role="note", wrap=True)
        self.start_button = create_button(self.tr("Start the check"), self._start_listening, role="primary")
        self.skip_button = create_button(self.tr("Not now"), self.finished.emit, role="quiet")
        explanation = self.tr(
            "You will hear some words and pick them, then read a few aloud. It takes about four minutes."
        )
        return create_centred_card(
            create_label(self.tr("Find the sounds that you need most"), "title", wrap=True),
            create_label(explanation, "large", wrap=True),
            self._course_description,
            create_row(self.skip_button, None, self.start_button),
        )

    def _create_results_panel(self) -> QWidget:
        self.conclusion = create_label(role="large", wrap=True)
        headings = [self.tr("Sounds"), self.tr("Hearing"), self.tr("Saying")]
        self.table = Table(self.tr("Results"), headings, stretch_column=None)
        self.table.itemActivated.connect(
            lambda: self.lesson_requested.emit(self.results[self.table.selected_row].lesson)
        )
        self.continue_button = create_button(self.tr("Go to Today"), self.finished.emit, role="primary")
        self.continue_button.setMinimumSize(220, 48)
        panel = QWidget()
        panel.setLayout(
            create_column(self.conclusion, self.table, create_row(None, self.continue_button), spacing=12)
        )
        bind_enter_to_buttons(panel)
        return panel

    def start(self, learner: Learner) -> None:
        """Offer the check for the course of the learner's first language."""
        course = get_course(learner.profile.first_language)
        self.identification.stop()
        self.status_bar.clear()
        self.placement = Placement(self._store, learner.profile, course)
        self._course_description.setText(localize_course(course, get_interface_language()).description)
        self._show_panel(self._introduction)
        self.start_button.setFocus()

    def _show_panel(self, panel: QWidget) -> None:
        if panel is self._results_panel:
            self.status_bar.clear()
        self._title.setVisible(panel is not self._introduction)
        self._panels.setCurrentWidget(panel)

    def _start_listening(self) -> None:
        if self.placement:
            self._show_panel(self.identification)
            self.identification.start(self.placement)

    def _start_production(self) -> None:
        if self.placement:
            self._show_panel(self.production)
            self.production.start(self.placement)

    def _show_results(self) -> None:
        self.results = self.placement.get_results() if self.placement else []
        if any(result.priority for result in self.results):
            conclusion = self.tr("Your daily practice starts with the sounds at the top.")
        elif all(result.can_perceive is None and result.can_produce is None for result in self.results):
            conclusion = self.tr("Nothing could be checked. These are your course's first lessons.")
        else:
            conclusion = self.tr("The check found no weak sounds. Your course has further lessons to try.")
        self.conclusion.setText(conclusion)
        captions = {True: self.tr("Good"), False: self.tr("Needs practice"), None: self.tr("Not known")}
        self.table.clear()
        for result in self.results:
            row = QTreeWidgetItem([" · ".join(map(format_contrast, result.lesson.contrasts))])
            for column, is_passed in ((1, result.can_perceive), (2, result.can_produce)):
                row.setText(column, captions[is_passed])
                row.setIcon(column, get_result_icon(is_passed))
            self.table.addTopLevelItem(row)
        self._show_panel(self._results_panel)
        self.continue_button.setFocus()

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.identification.stop()
        self.identification.speech_player.close()
        super().closeEvent(a0)
