"""The microphone test of the first start: record a word, check its quality and play it back."""

from typing import override

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QHideEvent
from PyQt6.QtWidgets import QWidget

from glasshead.advice import advise
from glasshead.assessment import is_encoder_available, judge
from glasshead.audio import Sound
from glasshead.lessons import Item
from glasshead_app.audio_devices import Player
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.translation import get_interface_language
from glasshead_app.widgets.basic import create_column, create_label, create_row
from glasshead_app.widgets.device_dialog import find_microphone_problem
from glasshead_app.widgets.record_button import RecordButton
from glasshead_app.widgets.status_bar import StatusBar

_TEST_WORD = "hello"


def _find_recording_problem(recording: Sound) -> str:
    """Return the reason that `recording` is unusable, in the interface language, or an empty string."""
    if not is_encoder_available():  # The test must not wait for the download.
        return find_microphone_problem(recording)
    judgement = judge(recording, _TEST_WORD)
    return (
        advise(judgement, language=get_interface_language()).text if judgement.verdict == "unusable" else ""
    )


class MicrophoneTest(QWidget):
    """The recording is not stored."""

    passed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.status_bar, self.player = StatusBar(), Player(parent=self)
        self._output_status_bar = StatusBar()  # Separate, so that neither result replaces the other.
        self._assessment_job = LatestJob(self)
        self.record_button = RecordButton(self.tr("Record"), "primary")
        self.record_button.item = Item(_TEST_WORD)
        self.record_button.setFixedWidth(240)
        self.record_button.recording_starting.connect(self._reset_test)
        self.record_button.recording_finished.connect(self._assess_recording)
        self.record_button.error_occurred.connect(self.status_bar.show_error)
        self.player.error_occurred.connect(self._output_status_bar.show_error)
        word = create_label(_TEST_WORD, "word")
        word.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusProxy(self.record_button)
        self.setLayout(
            create_column(
                word,
                create_row(None, self.record_button, None),
                self.status_bar,
                self._output_status_bar,
                spacing=16,
            )
        )

    def _reset_test(self) -> None:
        self._assessment_job.cancel()
        self.player.stop()
        self.status_bar.clear()
        self._output_status_bar.clear()

    def _assess_recording(self, recording: Sound) -> None:
        self.player.set_device()
        self.player.play(recording)
        self._assessment_job.start(
            lambda: _find_recording_problem(recording), self._show_result, self.status_bar.show_error
        )

    def _show_result(self, problem: str) -> None:
        if problem:
            self.status_bar.show_message(problem, "warning")
        else:
            self.status_bar.show_message(
                self.tr("The microphone works. If you heard yourself, so does the sound."), "good"
            )
            self.passed.emit()

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        self._reset_test()
        self.player.close()
        super().hideEvent(a0)
