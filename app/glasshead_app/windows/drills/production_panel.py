"""The second half of the placement check: words to read aloud."""

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QProgressBar, QWidget

from glasshead.advice import advise
from glasshead.assessment import ensure_encoder
from glasshead.audio import Sound
from glasshead.errors import Progress
from glasshead.tutoring.placement import Placement
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.translation import get_interface_language
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.record_button import RecordButton
from glasshead_app.widgets.status_bar import StatusBar


class ProductionPanel(QWidget):
    finished = pyqtSignal()
    """Every word has a usable recording, or the learner skipped the rest."""

    def __init__(self, status_bar: StatusBar) -> None:
        super().__init__()
        self._status_bar = status_bar
        self._placement: Placement | None = None
        self._assessment_job = LatestJob(self)
        self._counter, self._progress_bar = create_label(role="muted"), QProgressBar()
        self._progress_bar.setAccessibleName(self.tr("Words said"))
        self.word = create_label(role="word")
        instruction = create_label(self.tr("Press the space bar, and read this word aloud."), "large")
        for label in (self.word, instruction):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.record_button = RecordButton(self.tr("Record"), "primary")
        self.record_button.setFixedWidth(240)
        self.record_button.error_occurred.connect(status_bar.show_error)
        self.record_button.recording_starting.connect(status_bar.clear)
        self.record_button.recording_finished.connect(self._assess_recording)
        self.skip_button = create_button(self.tr("Skip the speaking"), self._skip_remaining_words)
        record_row = create_row(None, self.record_button, None)
        card = create_card(create_column(None, instruction, self.word, record_row, None, spacing=24))
        layout = create_column(
            self._counter, self._progress_bar, card, create_row(None, self.skip_button), spacing=12
        )
        layout.setStretchFactor(card, 1)
        self.setLayout(layout)

    def start(self, placement: Placement) -> None:
        """Show the first word of `placement`."""
        self._assessment_job.cancel()
        self._placement = placement
        self._show_next_word(placement)

    def _skip_remaining_words(self) -> None:
        self._assessment_job.cancel()
        self.finished.emit()

    def _show_next_word(self, placement: Placement) -> None:
        item = self.record_button.item = placement.next_production_item
        if item is None:
            self.finished.emit()
            return
        index, total_count = placement.production_items.index(item), len(placement.production_items)
        self._counter.setText(self.tr("Word {number} of {total}").format(number=index + 1, total=total_count))
        self._progress_bar.setRange(0, total_count)
        self._progress_bar.setValue(index)
        self.word.setText(item.text)
        self.record_button.button.setAccessibleDescription(item.text)
        self.record_button.setFocus()

    def _assess_recording(self, recording: Sound) -> None:
        placement, item = self._placement, self.record_button.item
        if placement is None or item is None or self._assessment_job.is_running:
            return

        def assess_recording(progress: Progress) -> str:
            """Return the reason that the recording is unusable, or an empty string."""
            ensure_encoder(progress)
            judgement = placement.assess_recording(item, recording)
            is_unusable = judgement.verdict == "unusable"
            return advise(judgement, language=get_interface_language()).text if is_unusable else ""

        def show_result(reason: str) -> None:
            self._status_bar.show_message(reason, "warning")
            self._show_next_word(placement)

        self._assessment_job.start(
            assess_recording, show_result, self._status_bar.show_error, self._status_bar.show_progress
        )
