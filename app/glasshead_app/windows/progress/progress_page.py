"""The progress page: the chart and the recordings of each contrast, export and deletion."""

from datetime import date
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QMenu, QStackedWidget, QTreeWidgetItem, QWidget

from glasshead.progress import Profile, SessionRecord, Store, export_profile
from glasshead.storage.filenames import to_safe_filename
from glasshead.tutoring.contrast_history import ContrastHistory, load_contrast_histories
from glasshead.tutoring.drill_stimuli import get_minimal_pairs
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.forms import Table, request_confirmation, select_file_to_save
from glasshead_app.widgets.page_parts import create_page_layout, format_short_date, get_skill_names
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.progress.chart import AccuracyChart
from glasshead_app.windows.progress.recording_list import RecordingList

_MAX_EXPORT_CHOICES = 15


class ProgressPage(QWidget):
    lesson_requested = pyqtSignal(object)
    """A `Lesson` to speak."""
    drill_requested = pyqtSignal(object)
    """A `Lesson` to listen to."""
    review_requested = pyqtSignal()
    profile_deleted = pyqtSignal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._profile: Profile | None = None
        self._histories: list[ContrastHistory] = []
        self._load_job = LatestJob(self)
        self.status_bar = StatusBar()
        self.review_button = create_button(self.tr("Review now"), self.review_requested.emit, role="primary")
        self.review_button.hide()
        self.delete_button = create_button(
            self.tr("Delete my data…"), self._confirm_deletion, icon="delete-outline"
        )
        self.export_button = create_button(
            self.tr("Export for my teacher…"), self._list_exportable_lessons, icon="export-variant"
        )
        title = create_label(self.tr("Progress"), "title")
        header = create_row(title, None, self.review_button, self.export_button, self.delete_button)
        placeholder = create_label(
            self.tr("Your sounds, charts and recordings will be here after your first lesson."), "muted"
        )
        placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._panels = QStackedWidget()
        self._panels.addWidget(placeholder)
        self._panels.addWidget(self._create_contrast_panel())
        layout = create_page_layout(header, self.status_bar, self._panels)
        layout.setStretchFactor(self._panels, 1)
        self.setLayout(layout)

    def _create_contrast_panel(self) -> QWidget:
        headings = [self.tr("Sounds"), *get_skill_names().values(), self.tr("Next review")]
        self.table = Table(self.tr("Sounds"), headings)
        self.table.currentItemChanged.connect(self._show_selected_history)
        self._heading = create_label(role="heading")
        self._lesson_button = create_button(
            self.tr("Practise"),
            lambda: self.lesson_requested.emit(self._selected_history.lesson),
            icon="microphone",
        )
        self._drill_button = create_button(
            self.tr("Listening drill"),
            lambda: self.drill_requested.emit(self._selected_history.lesson),
            icon="ear-hearing",
        )
        self.chart = AccuracyChart()
        self.recording_list = RecordingList(self._store, self.status_bar)
        header = create_row(self._heading, None, self._lesson_button, self._drill_button)
        details = create_column(header, self.chart, self.recording_list, margin=14)
        details.setStretchFactor(self.chart, 1)
        details.setStretchFactor(self.recording_list, 1)
        layout = create_row(self.table, create_card(details), spacing=12)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        panel = QWidget()
        panel.setLayout(layout)
        return panel

    @property
    def _selected_history(self) -> ContrastHistory:
        return self._histories[self.table.selected_row]

    def set_profile(self, profile: Profile) -> None:
        """Read the results of `profile` in the background, and show them."""
        self._profile = profile
        self._load_job.start(
            lambda: load_contrast_histories(self._store, profile),
            self._show_histories,
            self.status_bar.show_error,
        )

    def _show_histories(self, histories: list[ContrastHistory]) -> None:
        today = self._store.get_today()
        selected_contrast = self._selected_history.contrast if self._histories else None
        self._histories = []
        self.table.clear()
        for history in histories:
            accuracies = {state.skill: f"{state.accuracy:.0%}" for state in history.review_states}
            cells = [accuracies.get(skill, "–") for skill in get_skill_names()]
            due_text = self._format_due_date(history.due, today) if history.due else ""
            self.table.addTopLevelItem(QTreeWidgetItem([self._get_name(history), *cells, due_text]))
        self._histories = histories
        self.review_button.setVisible(any(history.due and history.due <= today for history in histories))
        self._panels.setCurrentIndex(bool(histories))
        contrasts = [history.contrast for history in histories]
        self.table.select_row(contrasts.index(selected_contrast) if selected_contrast in contrasts else 0)
        if histories and self.isVisible():
            self.table.setFocus()

    def _get_name(self, history: ContrastHistory) -> str:
        return history.name or self.tr("Other words")

    def _format_due_date(self, due: date, today: date) -> str:
        if due <= today:
            return self.tr("Today")
        return self.tr("Tomorrow") if (due - today).days == 1 else format_short_date(due)

    def _show_selected_history(self) -> None:
        if self._histories and self._profile:
            history = self._selected_history
            self._heading.setText(self._get_name(history))
            self._lesson_button.setEnabled(history.lesson is not None)
            self._drill_button.setEnabled(
                history.lesson is not None and bool(get_minimal_pairs(history.lesson))
            )
            self.chart.show_review_states(history.review_states)
            self.recording_list.show_recordings(self._profile, history.contrast)

    def _list_exportable_lessons(self) -> None:
        if self._profile:
            list_sessions = partial(self._store.list_sessions, self._profile)
            run_in_background(self, list_sessions, self._select_export_lesson, self.status_bar.show_error)

    def _select_export_lesson(self, sessions: list[SessionRecord]) -> None:
        """With several lessons in `sessions`, offer all of them together, or one of the most recent."""
        titles = {session.lesson_id: session.title for session in reversed(sessions)}
        if len(titles) < 2:
            self._select_export_file(None)
            return
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(self.tr("All lessons"), partial(self._select_export_file, None))
        menu.addSeparator()
        for lesson_id, title in list(titles.items())[:_MAX_EXPORT_CHOICES]:
            menu.addAction(title[:80].replace("&", "&&"), partial(self._select_export_file, lesson_id))
        menu.popup(self.export_button.mapToGlobal(self.export_button.rect().bottomLeft()))

    def _select_export_file(self, lesson_id: str | None) -> None:
        name = (
            to_safe_filename(f"{self._profile.name} {lesson_id or 'progress'}") + ".zip"
            if self._profile
            else ""
        )
        if name and (path := select_file_to_save(self, self.tr("Export progress"), name)):
            self.export_progress(path, lesson_id)

    def export_progress(self, path: Path, lesson_id: str | None = None) -> None:
        """Write the learner's results and recordings, of `lesson_id` if given, to the ZIP file `path`."""
        if profile := self._profile:
            message = self.tr("Saved your results and recordings in {path}.").format(path=path)
            self.status_bar.run_job(
                lambda progress: export_profile(
                    self._store, profile, path, lesson_id=lesson_id, progress=progress
                ),
                lambda _: self.status_bar.show_message(message, "good"),
            )

    def _confirm_deletion(self) -> None:
        if profile := self._profile:
            question = self.tr("Delete “{name}”, with every result and recording? This cannot be undone.")
            actions = {self.tr("Delete"): lambda: self._delete_profile(profile)}
            request_confirmation(self, question.format(name=profile.name), actions)

    def _delete_profile(self, profile: Profile) -> None:
        self.recording_list.player.stop()
        run_in_background(
            self,
            lambda: self._store.delete_profile(profile),
            lambda _: self.profile_deleted.emit(),
            self.status_bar.show_error,
        )
