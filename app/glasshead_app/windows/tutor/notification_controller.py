"""Turns a lesson controller's errors and downloads into notifications."""

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead.lessons.reference_audio import TEACHER_VOICE
from glasshead.tutoring import SessionState, Step
from glasshead.voice.speech import SILENT
from glasshead_app.controllers.lesson_controller import LessonController
from glasshead_app.controllers.step_cache import CacheEntry
from glasshead_app.windows.tutor.notifications import NotificationArea

_VOICE_LABEL_KEYS = {SILENT: "labels.no-voice", TEACHER_VOICE: "labels.teacher-voice"}


class NotificationController(QObject):
    devices_requested = pyqtSignal()
    audio_file_requested = pyqtSignal()
    voice_caption_changed = pyqtSignal(str)
    """A caption for a missing voice or a teacher's recording; empty for a synthetic voice."""

    def __init__(self, controller: LessonController, area: NotificationArea) -> None:
        super().__init__(area)
        self._controller, self._area = controller, area
        self._device_actions = {self.tr("Sound devices…"): self.devices_requested.emit}
        controller.error_occurred.connect(area.show_message)
        controller.opened.connect(lambda: area.clear("lesson", "file", "voice", "drill"))
        controller.changed.connect(self._clear_stale_messages)
        controller.devices_checked.connect(self._show_missing_devices)
        controller.model_loader.progress_changed.connect(self._show_download_progress)
        controller.model_loader.loaded.connect(lambda: area.clear("download", "offline"))
        controller.model_loader.failed.connect(self._on_download_failed)
        controller.recorder.started.connect(lambda: area.clear("microphone"))
        controller.recorder.error_occurred.connect(self._on_microphone_failed)
        controller.step_player.player.error_occurred.connect(self._on_output_failed)
        controller.step_player.step_started.connect(self._on_step_started)

    def _show_missing_devices(self) -> None:
        self._area.clear("devices", "microphone", "speaker")
        match self._controller.has_microphone, self._controller.has_output_device:
            case False, True:
                text = self.tr("No microphone was found. You can still watch, and have a sound file judged.")
            case True, False:
                text = self.tr("No speaker was found, so the head speaks in subtitles only.")
            case False, False:
                text = self.tr(
                    "No microphone or speaker was found. You can still watch, and have a sound file judged."
                )
            case _:
                return
        self._area.show_message("devices", text, self._device_actions)

    def _on_microphone_failed(self, message: str) -> None:
        actions = {self.tr("Judge a file…"): self.audio_file_requested.emit} | self._device_actions
        self._area.show_message("microphone", message, actions)

    def _on_output_failed(self, message: str) -> None:
        if not self._area.was_shown("devices"):
            self._area.show_message("speaker", message, self._device_actions)

    def _clear_stale_messages(self) -> None:
        if self._controller.state is SessionState.WAITING:
            self._area.clear("file", "assessment", "drill")

    def _show_download_progress(self, fraction_complete: float, description: str) -> None:
        self._area.clear("offline")
        text = self.tr(
            "Downloading the tutor's voice and hearing. This happens once; you can start meanwhile."
        )
        self._area.show_message("download", text, fraction_complete=fraction_complete, is_informational=True)

    def _on_download_failed(self, message: str) -> None:
        self._area.clear("download")
        self._area.show_message("offline", message, {self.tr("Try again"): self._retry_download})

    def _retry_download(self) -> None:
        self._area.clear("offline")
        self._controller.model_loader.retry()

    def _on_step_started(self, step: Step, entry: CacheEntry | None) -> None:
        if entry and (session := self._controller.session):
            if entry.error_message:
                self._area.show_message("voice", entry.error_message)
            key = _VOICE_LABEL_KEYS.get(entry.voice)
            self.voice_caption_changed.emit(session.messages.format(key) if key else "")
