"""Engwall's learner study: tongue indices from ultrasound or from the tutor's recordings, and session export."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QAbstractItemView, QFileDialog, QListWidget, QWidget

from glasshead.analysis import (
    LearnerStudy,
    RecordedSession,
    build_learner_report,
    estimate_learner_study,
    export_session,
    list_recorded_sessions,
    read_ultrasound_study,
)
from glasshead.errors import Progress
from glasshead.progress import Store
from glasshead.reports import Report
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.experiment.report_view import ReportView


class StudyWindow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._store = Store()
        self._recorded_sessions: list[RecordedSession] = []
        self.sessions, self.status, self.report = QListWidget(), StatusBar(), ReportView()
        self.estimate_button = create_button(
            "Estimate the indices", self._estimate_indices, icon="chart-line"
        )
        self.export_button = create_button("Export recordings and log", self._browse_directory, icon="export")
        self._build_layout()
        self.sessions.itemSelectionChanged.connect(self._update_buttons)
        self.report.show_note(
            "Open a sheet of ultrasound contours, or select sessions and estimate their indices."
        )
        self._update_buttons()
        self.status.run_job(lambda progress: list_recorded_sessions(self._store), self._on_sessions_loaded)

    def _build_layout(self) -> None:
        self.setWindowTitle("Learner study")
        self.sessions.setAccessibleName("Sessions")
        self.sessions.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.sessions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side = QWidget()
        side.setFixedWidth(240)
        side.setLayout(
            create_column(
                create_label("From ultrasound", "heading"),
                create_label(
                    "A sheet with the columns learner, word, file and palate.", "caption", wrap=True
                ),
                create_button("Open a sheet", self._browse_sheet, icon="folder-open-outline"),
                create_label(),
                create_label("From the tutor's sessions", "heading"),
                *(self.sessions, self.estimate_button, self.export_button),
            )
        )
        self.setLayout(
            create_row(
                side, create_card(create_column(self.status, self.report, margin=14)), spacing=14, margin=14
            )
        )
        self.resize(1240, 690)

    def _on_sessions_loaded(self, recorded_sessions: list[RecordedSession]) -> None:
        self._recorded_sessions = recorded_sessions
        self.sessions.addItems(["\n".join(session.description) for session in recorded_sessions])
        self.sessions.selectAll()

    def _get_selected_sessions(self) -> list[RecordedSession]:
        return [
            self._recorded_sessions[row]
            for row in sorted(index.row() for index in self.sessions.selectedIndexes())
        ]

    def _update_buttons(self) -> None:
        for button in (self.estimate_button, self.export_button):
            button.setEnabled(bool(self._get_selected_sessions()))

    def _run_analysis(self, load_study: Callable[[Progress], LearnerStudy]) -> None:
        def build_report(progress: Progress) -> tuple[Report, Callable[[Path], None]]:
            study = load_study(progress)
            return build_learner_report(study), study.write_indices

        self.status.run_job(build_report, lambda result: self.report.show_report(*result))

    def _browse_sheet(self) -> None:
        selected, _ = QFileDialog.getOpenFileName(
            self, "Open a sheet", "", "Sheets (*.csv *.tsv *.txt *.xlsx)"
        )
        if selected:
            self.open_table(Path(selected))

    def open_table(self, path: Path) -> None:
        """Analyse the ultrasound sheet at `path`, and show its report."""
        self._run_analysis(lambda progress: read_ultrasound_study(path, progress))

    def _estimate_indices(self) -> None:
        sessions = self._get_selected_sessions()
        self._run_analysis(lambda progress: estimate_learner_study(sessions, progress))

    def _browse_directory(self) -> None:
        if selected := QFileDialog.getExistingDirectory(self, "Export into"):
            self.export_to_directory(Path(selected))

    def export_to_directory(self, directory: Path) -> None:
        """Export each selected session to its own subdirectory of `directory`."""
        sessions = self._get_selected_sessions()

        def export_sessions(progress: Progress) -> None:
            for session in sessions:
                export_session(self._store, session, directory / session.directory_name, progress)

        self.status.run_job(
            export_sessions, lambda _: self.status.show_message(f"Exported to {directory}.", "good")
        )
