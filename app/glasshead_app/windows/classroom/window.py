"""The Class window: opens a directory of exports, and writes a gradebook or a lesson from it."""

import time
from collections import deque
from functools import partial
from pathlib import Path
from typing import override

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QCloseEvent, QKeySequence
from PyQt6.QtWidgets import QFileDialog, QSizePolicy, QStackedWidget, QTabWidget, QTreeWidgetItem, QWidget

from glasshead.classroom import (
    AttemptFilter,
    ClassSummary,
    ExportedAttempt,
    Roster,
    create_remedial_lesson,
    load_roster,
    summarize_class,
    write_gradebook,
)
from glasshead.errors import GlassheadError, Progress
from glasshead.lessons import Lesson, save_lesson
from glasshead.reports import format_count
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import (
    Table,
    create_combo_box,
    select_file_to_save,
    select_value,
)
from glasshead_app.widgets.page_parts import create_centred_card
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.classroom.attempt_panel import AttemptPanel
from glasshead_app.windows.classroom.score_grid import ScoreGrid, build_contrast_grid, build_lesson_grid

_PERIODS = (("All time", None), ("Last 30 days", 30), ("Last 7 days", 7))
_SECONDS_PER_DAY = 86_400
_SHOWN_WARNING_COUNT = 3
_INSTRUCTIONS = (
    "Ask each learner to export their progress, and put the .zip files in one directory. "
    "Add newer files whenever you like: nothing is counted twice."
)


class ClassWindow(QWidget):
    """Shows the class in `directory`, or asks for a directory."""

    lesson_created = pyqtSignal(object)
    """The lesson on the weak sounds, already saved among the user's lessons."""

    def __init__(self, directory: Path | None = None) -> None:
        super().__init__()
        self.summary: ClassSummary | None = None
        self._summary_job, self._overrule_job = LatestJob(self), LatestJob(self)
        self._pending_overrules: deque[tuple[Roster, ExportedAttempt, bool | None]] = deque()
        self.status_bar, self.attempt_panel = StatusBar(), AttemptPanel()
        self.heading, self.count_label = create_label("Class", "heading"), create_label(role="muted")
        self.count_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.warning_label = create_label(role="warning", wrap=True)
        self.warning_label.hide()
        self.skill_box = create_combo_box("Skill", (("Saying", "say"), ("Hearing", "hear")))
        self.lesson_box, self.period_box = create_combo_box("Lesson"), create_combo_box("Period", _PERIODS)
        self.lesson_box.setFixedWidth(260)
        self.contrast_grid = ScoreGrid("Learners against sounds", 112)
        self.lesson_grid = ScoreGrid("Learners against lessons", 180)
        self.substitution_table = Table(
            "Substitutions", ["Expected", "Said", "Learners", "Attempts", "In"], 4
        )
        self.tabs = QTabWidget()
        self.tabs.addTab(self.contrast_grid, "Sounds")
        self.tabs.addTab(self.lesson_grid, "Lessons")
        self.tabs.addTab(self.substitution_table, "Substitutions")
        self.reload_button = create_button("Reload", self._reload_directory, icon="refresh", tooltip="F5")
        self.lesson_button = create_button(
            "Lesson from weak sounds", self.create_lesson, icon="playlist-plus"
        )
        self.gradebook_button = create_button("Gradebook…", self._select_gradebook_path, icon="table")
        self._pages = QStackedWidget()
        self._build_layout()
        self._connect_signals()
        self._update_buttons()
        self.setWindowTitle("Glasshead class")
        self.resize(1240, 680)
        if directory:
            self.open_directory(directory)

    def _build_layout(self) -> None:
        open_button = create_button("Open…", self._select_directory, icon="folder-open-outline")
        header = create_row(
            self.heading,
            self.count_label,
            open_button,
            self.reload_button,
            self.lesson_button,
            self.gradebook_button,
        )
        header.setStretch(1, 1)
        self._pages.addWidget(
            create_centred_card(
                create_label("See how your class is doing", "title"),
                create_label(_INSTRUCTIONS, "muted", wrap=True),
                create_button("Open a directory of exports…", self._select_directory, role="primary"),
            )
        )
        filters = create_row(self.skill_box, self.lesson_box, self.period_box, None)
        results_page = QWidget()
        results_page.setLayout(create_row(create_column(filters, self.tabs), self.attempt_panel, spacing=16))
        self._pages.addWidget(results_page)
        self.setLayout(create_column(header, self.warning_label, self._pages, self.status_bar, margin=12))

    def _connect_signals(self) -> None:
        for box in (self.skill_box, self.lesson_box, self.period_box):
            box.activated.connect(self._refresh_summary)
        for grid in (self.contrast_grid, self.lesson_grid):
            grid.cell_changed.connect(self._show_current_cell)
            grid.clicked.connect(self.attempt_panel.play_recording)
            grid.activated.connect(self.attempt_panel.play_recording)
        self.tabs.currentChanged.connect(self._show_current_cell)
        self.attempt_panel.overrule_requested.connect(self._queue_overrule)
        self.attempt_panel.error_occurred.connect(self.status_bar.show_error)
        bind_shortcut(self, QKeySequence.StandardKey.Open, self._select_directory)
        bind_shortcut(self, "F5", self._reload_directory)

    def _update_buttons(self) -> None:
        for button in (self.reload_button, self.lesson_button, self.gradebook_button):
            button.setEnabled(self.summary is not None)

    def _select_directory(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "The directory of exports", str(Path.home())):
            self.open_directory(Path(name))

    def _reload_directory(self) -> None:
        if self.summary:
            self.open_directory(self.summary.roster.directory)

    def open_directory(self, directory: Path) -> None:
        """Load the exports in `directory` on a worker thread. On failure, the displayed class stays."""

        def load_class(progress: Progress) -> tuple[Roster, set[str]]:
            roster = load_roster(directory, progress=progress)
            return roster, {
                attempt.lesson_title for learner in roster.learners for attempt in learner.attempts
            }

        self.status_bar.run_job(load_class, lambda result: self._show_roster(*result))

    def _show_roster(self, roster: Roster, lesson_titles: set[str]) -> None:
        selected_title = self.lesson_box.currentData()
        self.lesson_box.clear()
        self.lesson_box.addItem("All lessons", None)
        for title in sorted(lesson_titles, key=str.casefold):
            self.lesson_box.addItem(title, title)
        select_value(self.lesson_box, selected_title)
        self.heading.setText(roster.directory.resolve().name[:40])
        self.count_label.setText(format_count(len(roster.learners), "learner"))
        skipped_text = f"Skipped {format_count(len(roster.warnings), 'file')}."
        self.warning_label.setText(" ".join([skipped_text, *roster.warnings[:_SHOWN_WARNING_COUNT]]))
        self.warning_label.setVisible(bool(roster.warnings))
        self.summary = None
        self._start_summary(roster)

    def _refresh_summary(self) -> None:
        if self.summary:
            self._start_summary(self.summary.roster)

    def _start_summary(self, roster: Roster) -> None:
        day_count = self.period_box.currentData()
        start_time = time.time() - day_count * _SECONDS_PER_DAY if day_count else 0
        attempt_filter = AttemptFilter(
            self.skill_box.currentData(), self.lesson_box.currentData(), start_time
        )
        self._summary_job.start(
            partial(summarize_class, roster, attempt_filter), self._show_summary, self.status_bar.show_error
        )

    def _show_summary(self, summary: ClassSummary) -> None:
        self.summary = summary
        self.contrast_grid.set_content(build_contrast_grid(summary))
        self.lesson_grid.set_content(build_lesson_grid(summary))
        self.substitution_table.clear()
        for item in summary.substitutions:
            cells = [
                item.expected_phone,
                item.produced_phone,
                str(item.learner_count),
                str(item.attempt_count),
            ]
            self.substitution_table.addTopLevelItem(QTreeWidgetItem([*cells, ", ".join(item.example_texts)]))
        self._pages.setCurrentIndex(1)
        self._show_current_cell()
        self._update_buttons()

    def _show_current_cell(self) -> None:
        grid = self.tabs.currentWidget()
        self.attempt_panel.setVisible(isinstance(grid, ScoreGrid))
        cell = grid.current_cell if isinstance(grid, ScoreGrid) else None
        self.attempt_panel.show_cell(cell, self.summary.roster if self.summary else None)

    def _queue_overrule(self, attempt: ExportedAttempt, is_correct: bool | None) -> None:
        if self.summary:
            self._pending_overrules.append((self.summary.roster, attempt, is_correct))
            self._save_next_overrule()

    def _save_next_overrule(self) -> None:
        """Write one overrule at a time, so that the last key press decides."""

        def continue_saving(error: GlassheadError | None) -> None:
            if error:
                self.status_bar.show_error(error)
            self._save_next_overrule()
            self._refresh_summary()

        if self._pending_overrules and not self._overrule_job.is_running:
            roster, attempt, is_correct = self._pending_overrules.popleft()
            save_overrule = partial(roster.overrule_verdict, attempt, is_correct)
            self._overrule_job.start(save_overrule, continue_saving, continue_saving)

    def _select_gradebook_path(self) -> None:
        if path := select_file_to_save(self, "Save the gradebook", "gradebook.csv"):
            self.save_gradebook(path)

    def save_gradebook(self, path: Path) -> None:
        """Write the displayed skill, lesson and period to the CSV file `path`."""
        if self.summary:
            run_in_background(
                self,
                partial(write_gradebook, path, self.summary),
                lambda _: self.status_bar.show_message(f"Saved {path}", "good"),
                self.status_bar.show_error,
            )

    def create_lesson(self) -> None:
        """Save a lesson on the displayed weak sounds, and emit `lesson_created`."""

        def build_and_save(summary: ClassSummary, progress: Progress) -> Lesson:
            progress(0, "Choosing words")
            lesson = create_remedial_lesson(summary)
            save_lesson(lesson)
            return lesson

        def announce_lesson(lesson: Lesson) -> None:
            self.status_bar.show_message(
                f"“{lesson.title}” is among your lessons. {lesson.description}", "good"
            )
            self.lesson_created.emit(lesson)

        if self.summary:
            self.status_bar.run_job(partial(build_and_save, self.summary), announce_lesson)

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.status_bar.cancel()
        self.attempt_panel.stop_playback()
        self.attempt_panel.player.close()
        super().closeEvent(a0)
