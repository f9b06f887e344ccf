"""Runs one question or one recording: the stimuli, with their caption and the responses directly below."""

import time

from PyQt6.QtCore import Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QWIDGETSIZE_MAX, QProgressBar, QWidget

from glasshead.experiments import Question, RecordingScreen, Response, Stimuli
from glasshead_app.audio_devices import Recorder
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_column, create_label, create_row
from glasshead_app.windows.experiment.answer_bar import AnswerBar
from glasshead_app.windows.experiment.stimulus_presenter import StimulusPresenter

_AUDIO_ONLY_HEIGHT = 150
# Fixed, unlike the tutor's: a pause that depends on whether the text was recognized would be feedback.
_WORD_PAUSE_SECONDS, _SENTENCE_PAUSE_SECONDS = 0.9, 1.8


class TrialPage(QWidget):
    """Each `show_question` or `show_recording` ends in one of the first three signals, unless `clear` is called."""

    responded = pyqtSignal(object)
    """A `Response`, which may be a timeout."""
    recorded = pyqtSignal(object)
    """A `Sound`."""
    error_occurred = pyqtSignal(str)
    replay_available_changed = pyqtSignal(bool)

    def __init__(self, stimuli: Stimuli, submit_label: str) -> None:
        super().__init__()
        self.screen_state: Question | RecordingScreen | None = None
        self._question_start_time = 0.0
        self.presenter, self.answers = StimulusPresenter(stimuli), AnswerBar(submit_label)
        self.recorder = Recorder(parent=self)
        self.caption, self._recording_prompt = create_label(role="title"), create_label(role="large")
        self._recording_panel, self._level_meter = QWidget(), QProgressBar()
        self._timeout_timer = QTimer(self)
        self._timeout_timer.setSingleShot(True)
        self._timeout_timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._build_layout()
        self._timeout_timer.timeout.connect(lambda: self._submit_response(None, None, time.monotonic()))
        self.presenter.caption_changed.connect(self._show_caption)
        self.presenter.started.connect(self._on_last_stimulus_started)
        self.presenter.finished.connect(self._on_stimuli_finished)
        self.presenter.error_occurred.connect(self.error_occurred)
        self.answers.choice_selected.connect(self.select_choice)
        self.answers.text_submitted.connect(
            lambda text, event_time: self._submit_response(None, text, event_time)
        )
        self.recorder.started.connect(self._on_microphone_opened)
        self.recorder.level_changed.connect(lambda level: self._level_meter.setValue(round(100 * level)))
        # Queued, so that a lost device is reported first, and its truncated recording is not saved.
        self.recorder.finished.connect(self._on_recording_finished, Qt.ConnectionType.QueuedConnection)
        self.recorder.error_occurred.connect(self.error_occurred)

    def _build_layout(self) -> None:
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.caption.setFixedHeight(38)
        microphone_icon = create_label()
        microphone_icon.setPixmap(get_icon("microphone", get_colours().accent).pixmap(28, 28))
        self._level_meter.setFixedWidth(240)
        self._level_meter.setAccessibleName("Microphone level")
        prompt_row = create_row(None, microphone_icon, self._recording_prompt, None)
        self._recording_panel.setLayout(
            create_column(prompt_row, create_row(None, self._level_meter, None), None, spacing=14)
        )
        self._recording_panel.setMinimumHeight(self.answers.minimumHeight())
        layout = create_column(
            None, self.presenter, self.caption, self.answers, self._recording_panel, None, spacing=4
        )
        layout.setStretch(1, 1000)
        self.setLayout(layout)

    def show_question(self, question: Question, *, has_video: bool) -> None:
        """Present `question`. `has_video` reserves room for the head, so the layout is the same in a whole block."""
        self._reset(question, has_video)
        self.presenter.dropped_frames = self.presenter.sound_dropouts = 0
        self.answers.show_question(question)
        if question.presentations:
            self.presenter.present(question.presentations, question.gap, question.fixation)
        else:
            self._question_start_time = time.monotonic()
            self._open_responses(question)

    def show_recording(self, screen: RecordingScreen, *, has_video: bool) -> None:
        """Present the stimuli of `screen`, if any, then show its text and record until the speaker pauses."""
        self._reset(screen, has_video)
        self._recording_prompt.setText(screen.prompt)
        self.presenter.present(screen.presentations, screen.gap, screen.fixation)

    def replay_stimuli(self) -> None:
        """Present the question's stimuli again, which restarts its timeout."""
        if isinstance(question := self.screen_state, Question):
            self._close_responses()
            self.presenter.present(
                question.presentations[question.replay_from :], question.gap, question.fixation
            )

    def select_choice(self, index: int, event_time: float) -> None:
        """Respond with the choice at `index`, pressed at `event_time` on the monotonic clock."""
        self._submit_response(index, None, event_time)

    def clear(self) -> None:
        """Stop playback and recording, and ignore further responses."""
        self.screen_state = None
        self._close_responses()
        self.presenter.clear()
        self.recorder.cancel()
        self._set_recording_cue_visible(False)

    def _reset(self, screen: Question | RecordingScreen, has_video: bool) -> None:
        self.clear()
        self.screen_state, is_question = screen, isinstance(screen, Question)
        self.answers.setVisible(is_question)
        self._recording_panel.setVisible(not is_question)
        self.presenter.setMaximumHeight(QWIDGETSIZE_MAX if has_video else _AUDIO_ONLY_HEIGHT)
        self.presenter.setVisible(bool(screen.presentations) or not is_question)
        self.caption.setVisible(bool(screen.presentations) and is_question)

    def _show_caption(self, text: str) -> None:
        question = self.screen_state
        self.caption.setText(text or (question.target_caption if isinstance(question, Question) else ""))

    def _set_recording_cue_visible(self, is_visible: bool) -> None:
        for widget in self._recording_panel.findChildren(QWidget):
            widget.setVisible(is_visible)

    def _open_responses(self, question: Question) -> None:
        if not self.answers.is_open:
            self.answers.set_open(True)
            if question.timeout:
                self._timeout_timer.start(round(1000 * question.timeout))

    def _close_responses(self) -> None:
        self._timeout_timer.stop()
        self.answers.set_open(False)
        self.replay_available_changed.emit(False)

    def _on_last_stimulus_started(self) -> None:
        if isinstance(question := self.screen_state, Question) and not question.is_rating:
            self._open_responses(question)

    def _on_stimuli_finished(self) -> None:
        if isinstance(screen := self.screen_state, Question):
            self._open_responses(screen)
            self.replay_available_changed.emit(True)
        elif screen:
            self.recorder.start(_SENTENCE_PAUSE_SECONDS if " " in screen.text else _WORD_PAUSE_SECONDS)

    def _on_microphone_opened(self) -> None:
        """Show the text only now, so that the start of the speech cannot be lost."""
        if isinstance(screen := self.screen_state, RecordingScreen):
            self.presenter.show_text(screen.text)
            self._set_recording_cue_visible(True)

    def _on_recording_finished(self, sound: object) -> None:
        if isinstance(self.screen_state, RecordingScreen):
            self.clear()
            self.recorded.emit(sound)

    def _submit_response(self, choice: int | None, text: str | None, event_time: float) -> None:
        if not (isinstance(question := self.screen_state, Question) and self.answers.is_open):
            return
        onset = self.presenter.onset if question.presentations else self._question_start_time
        if onset is not None and event_time >= onset:
            self.clear()
            counts = self.presenter.dropped_frames, self.presenter.sound_dropouts
            self.responded.emit(Response(choice, event_time - onset, *counts, text=text))
