"""The dialog that trains a speaker, with its progress and its log."""

from collections import deque
from functools import partial
from pathlib import Path

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QDialog, QPlainTextEdit, QProgressBar, QWidget

from glasshead.coils import Speaker
from glasshead.errors import GlassheadError
from glasshead.training import train_corpus
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row


class TrainingDialog(QDialog):
    """Trains on `corpus_directory` into `speaker_directory`. Closing the dialog cancels the training."""

    speaker_trained = pyqtSignal(Path)
    """The speaker's directory, once it holds a synthesis model."""

    def __init__(self, parent: QWidget, corpus_directory: Path, speaker_directory: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle("Train a speaker")
        self._speaker_directory = speaker_directory
        self._pending_lines: deque[str] = deque()
        self.status_label = create_label("Starting", wrap=True)
        self.progress_bar, self.log_view = QProgressBar(), QPlainTextEdit()
        self.progress_bar.setTextVisible(False)
        self.log_view.setReadOnly(True)
        self._close_button = create_button("Cancel", self.reject)
        self.setLayout(
            create_column(
                create_label(corpus_directory.name, "heading"),
                self.status_label,
                self.progress_bar,
                self.log_view,
                create_row(None, self._close_button),
                margin=16,
            )
        )
        self.resize(640, 400)
        work = partial(train_corpus, corpus_directory, speaker_directory, log=self._pending_lines.append)
        job = run_in_background(
            self, work, self._on_training_finished, self._on_training_failed, self._show_progress
        )
        self.rejected.connect(lambda: job.cancel())

    def _show_progress(self, fraction_complete: float, description: str) -> None:
        self.progress_bar.setValue(round(100 * fraction_complete))
        self.status_label.setText(description)
        while self._pending_lines:
            self.log_view.appendPlainText(self._pending_lines.popleft())

    def _on_training_finished(self, speaker: Speaker | None) -> None:
        self._show_progress(1, f"The speaker is in {self._speaker_directory}.")
        self._close_button.setText("Close")
        if speaker:
            self.speaker_trained.emit(self._speaker_directory)

    def _on_training_failed(self, error: GlassheadError) -> None:
        self._show_progress(0, str(error))
        self._close_button.setText("Close")
