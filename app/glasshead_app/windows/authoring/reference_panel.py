"""Playback of an item's reference speech, and recording of the teacher's own."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtWidgets import QWidget

from glasshead.animated_speech import AnimatedSpeech
from glasshead.assessment import ensure_encoder
from glasshead.audio import Sound, read_sound
from glasshead.audio.files import SOUND_SUFFIXES
from glasshead.errors import Progress
from glasshead.lessons import MAX_SECONDS, Item, attach_recording, model_speech
from glasshead_app.core.active_speaker import get_active_speaker
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import select_file_to_open
from glasshead_app.widgets.record_button import RecordButton
from glasshead_app.widgets.speech_player import SpeechPlayer
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.document import LessonDocument

AUDIO_FILE_FILTER = f"Sounds ({' '.join('*' + suffix for suffix in SOUND_SUFFIXES)})"


class ReferencePanel(QWidget):
    def __init__(self, document: LessonDocument, status_bar: StatusBar) -> None:
        super().__init__()
        self._document, self._status_bar = document, status_bar
        self._item: Item | None = None
        self._speech_job = LatestJob(self)
        self.head = SpeechPlayer()
        self.head.player.error_occurred.connect(status_bar.show_error)
        self.source = create_label(role="muted", wrap=True)
        self.record_button = RecordButton("Record my voice")
        self.record_button.error_occurred.connect(status_bar.show_error)
        self.record_button.recording_starting.connect(self.head.show_rest_pose)
        self.record_button.recording_finished.connect(lambda sound: self._attach_recording(lambda: sound))
        self._remove_button = create_button("Remove", self._remove_recording, role="quiet")
        self._remove_button.setAccessibleName("Remove my recording")
        listen_button = create_button("Listen", self.play_reference, icon="play", tooltip="Ctrl+L")
        file_button = create_button(
            "", self._select_file, icon="file-music-outline", tooltip="Use a sound file"
        )
        buttons = create_row(
            create_column(listen_button, None), self.record_button, create_column(file_button, None)
        )
        buttons.setStretch(1, 1)
        source = create_row(self.source, self._remove_button)
        source.setStretch(0, 1)
        layout = create_column(self.head, source, buttons)
        layout.setStretchFactor(self.head, 1)
        self.setLayout(layout)

    def show_item(self, item: Item) -> None:
        if self._item is None or item.text != self._item.text:
            self.record_button.cancel()
        self._item = item
        self.record_button.item = item
        self.source.setText("Model: your recording" if item.recording else "Model: the tutor's voice")
        self._remove_button.setVisible(item.recording is not None)

    def _show_progress(self, fraction_complete: float, description: str) -> None:
        self.source.setText(f"{description}… {fraction_complete:.0%}")

    def play_reference(self) -> None:
        lesson, item = self._document.lesson, self._item
        if item is None:
            return

        def load_reference(progress: Progress) -> AnimatedSpeech:
            return AnimatedSpeech.from_speech(
                model_speech(lesson, item, progress=progress), get_active_speaker()
            )

        self._speech_job.start(
            load_reference, self._play_speech, self._status_bar.show_error, self._show_progress
        )

    def _play_speech(self, speech: AnimatedSpeech) -> None:
        self.source.setText(f"Model: {speech.speech.voice}")
        self.head.play_speech(speech)

    def _select_file(self) -> None:
        if path := select_file_to_open(self, "Choose your recording", AUDIO_FILE_FILTER):
            self.load_recording(path)

    def load_recording(self, path: Path) -> None:
        self._attach_recording(lambda: read_sound(path, max_seconds=MAX_SECONDS))

    def _attach_recording(self, load_audio: Callable[[], Sound]) -> None:
        item = self._item
        if item is None:
            return

        def align_recording(progress: Progress) -> tuple[Item, str]:
            ensure_encoder(progress)
            return attach_recording(item, load_audio())

        def store_recording(result: tuple[Item, str]) -> None:
            recorded, warning = result
            self._status_bar.show_message(warning, "warning")
            self._document.update_item_fields(item, recording=recorded.recording)
            self.play_reference()

        run_in_background(
            self, align_recording, store_recording, self._status_bar.show_error, self._show_progress
        )

    def _remove_recording(self) -> None:
        if self._item:
            self._document.update_item_fields(self._item, recording=None)
