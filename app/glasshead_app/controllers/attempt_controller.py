"""Gets attempts from the microphone or a file, and assesses them."""

import time
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from glasshead.assessment import Judgement, is_encoder_available
from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.lessons import judge_item
from glasshead.tutoring import Attempt, FeedbackKind, LessonSession, ProgressWriter, SessionState
from glasshead_app.audio_devices import RecordingController
from glasshead_app.audio_devices.recorder import MAX_SECONDS
from glasshead_app.core.jobs import LatestJob, run_in_background

# A key press meant to start or stop a recording that has just done so by itself must not reverse that.
_LATE_PRESS_SECONDS = 0.7
# Lets the room's echo of the reference decay before the microphone opens.
_HANDS_FREE_DELAY_MS = 80
# After this many unusable recordings in a row the learner has probably left, so the microphone stays closed.
_MAX_HANDS_FREE_FAILURES = 2


class AttemptController(QObject):
    error_occurred = pyqtSignal(str, str)
    """The topic (`assessment` or `file`) and the message."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.recorder = RecordingController(self)
        self.is_automatic_recording = False
        """Whether hands-free mode opened the current recording."""
        self._session: LessonSession | None = None
        self._progress_writer: ProgressWriter | None = None
        self._file_job = LatestJob(self)
        self._start_time = self._stop_time = 0.0
        self._unusable_count = 0
        self._hands_free_timer = QTimer(self)
        self._hands_free_timer.setSingleShot(True)
        self._hands_free_timer.timeout.connect(partial(self._start_recording, is_automatic=True))
        self.recorder.finished.connect(self._on_recording_finished)
        self.recorder.cancelled.connect(self._on_recording_cancelled)

    @property
    def has_just_stopped(self) -> bool:
        return time.monotonic() - self._stop_time < _LATE_PRESS_SECONDS

    def set_session(self, session: LessonSession | None, progress_writer: ProgressWriter | None) -> None:
        """End any recording, keeping it in the previous session, and submit later attempts to `session`."""
        self.end_recording()
        self._file_job.cancel()
        self._hands_free_timer.stop()
        self._session, self._progress_writer, self._unusable_count = session, progress_writer, 0

    def update_hands_free(self, *, is_enabled: bool) -> None:
        """Schedule a recording if `is_enabled` and the head has just finished prompting; otherwise cancel that."""
        session = self._session
        is_due = (
            session is not None
            and session.state is SessionState.AWAITING_ATTEMPT
            and session.is_prompt_complete
            and not session.can_advance
            and self._unusable_count < _MAX_HANDS_FREE_FAILURES
        )
        if not (is_enabled and is_due):
            self._hands_free_timer.stop()
        elif not self._hands_free_timer.isActive():
            self._hands_free_timer.start(_HANDS_FREE_DELAY_MS)

    def toggle_recording(self) -> None:
        """Start a recording, or end the current one."""
        if self.recorder.is_recording:
            if not self.is_automatic_recording or time.monotonic() - self._start_time > _LATE_PRESS_SECONDS:
                self.end_recording()
        elif not self.has_just_stopped:
            self._unusable_count = 0
            self._start_recording(is_automatic=False)

    def end_recording(self) -> None:
        """Submit the current recording, unless hands-free mode opened it and it has no speech yet."""
        if self.is_automatic_recording and not self.recorder.has_speech:
            self.recorder.cancel()
        else:
            self.recorder.stop()

    def assess_file(self, path: Path) -> None:
        """Submit the sound file at `path` as an attempt at the current item."""

        def submit_file(sound: Sound) -> None:
            self.end_recording()
            self.submit_recording(sound)

        self._file_job.start(
            partial(read_sound, path, max_seconds=2 * MAX_SECONDS),
            submit_file,
            lambda error: self.error_occurred.emit("file", str(error)),
        )

    def submit_recording(self, sound: Sound) -> None:
        """Save `sound` as an attempt at the current item, then assess it on a worker thread."""
        session, writer = self._session, self._progress_writer
        if session is None or writer is None or session.is_finished:
            return
        attempt = session.submit_recording(sound)
        saved = writer.flush()

        def assess_attempt() -> Judgement | None:
            saved.result()  # The recording survives even if assessment crashes the process.
            return judge_item(session.lesson, attempt.item, sound) if is_encoder_available() else None

        run_in_background(
            self,
            assess_attempt,
            partial(self._on_assessment_finished, session, attempt),
            partial(self._on_assessment_failed, session, attempt),
        )

    def _start_recording(self, *, is_automatic: bool) -> None:
        if self._session and self._session.can_record:
            self.is_automatic_recording, self._start_time = is_automatic, time.monotonic()
            self._session.begin_recording()
            # A pause that depends on recognizing the text would be feedback.
            has_fixed_pause = not self._session.plan.condition.has_feedback
            self.recorder.start(self._session.current.item, has_fixed_pause=has_fixed_pause)

    def _on_recording_finished(self, sound: Sound) -> None:
        self._stop_time, self.is_automatic_recording = time.monotonic(), False
        self.submit_recording(sound)

    def _on_recording_cancelled(self) -> None:
        self.is_automatic_recording = False
        if self._session:
            self._session.cancel_recording()

    def _on_assessment_finished(
        self, session: LessonSession, attempt: Attempt, judgement: Judgement | None
    ) -> None:
        session.set_judgement(attempt, judgement)
        response = attempt.response
        is_unusable = judgement is None or (response is not None and response.name is FeedbackKind.UNUSABLE)
        self._unusable_count = self._unusable_count + 1 if is_unusable else 0

    def _on_assessment_failed(self, session: LessonSession, attempt: Attempt, error: GlassheadError) -> None:
        self.error_occurred.emit("assessment", str(error))
        self._on_assessment_finished(session, attempt, None)
