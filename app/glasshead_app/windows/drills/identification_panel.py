"""The trials of a listening drill: play a word, take the answer, and show the articulation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import override

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QBoxLayout, QProgressBar, QWidget

from glasshead.advice import describe_production
from glasshead.animated_speech import AnimatedSpeech
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.head import Animation, Pose, animate_difference, get_phone_pose
from glasshead.messages import load_catalog
from glasshead.tutoring.drill import Drill, Trial
from glasshead.tutoring.drill_stimuli import download_additional_voices
from glasshead_app.core.active_speaker import get_active_speaker
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.core.translation import get_interface_language
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role
from glasshead_app.widgets.speech_player import SpeechPlayer
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.drills.word_card import WordCard

_ANSWER_KEYS = {Qt.Key.Key_1: 0, Qt.Key.Key_Up: 0, Qt.Key.Key_2: 1, Qt.Key.Key_Down: 1}


@dataclass(frozen=True)
class _PreparedTrial:
    """A trial with the animations and texts of its explanation."""

    trial: Trial
    speeches: list[AnimatedSpeech]
    descriptions: list[str]
    transition: tuple[Pose, Pose, Animation] | None
    """The competitor's pose, the target's pose, and the animation between them."""


def _prepare_trial(drill: Drill, progress: Progress) -> _PreparedTrial | None:
    trial = drill.get_next_trial(progress)
    if trial is None:
        return None
    contrast, transition = trial.item.contrast, None
    if contrast and contrast.target and contrast.error:
        start, end = get_phone_pose(contrast.error), get_phone_pose(contrast.target)
        transition = start, end, animate_difference(start, end)
    language = get_interface_language()
    language = load_catalog(trial.pair.lesson.feedback_language if language == "en" else language).code
    descriptions = [
        describe_production(word.text, word.target, language) if word.target else ""
        for word in trial.pair.words
    ]
    speeches = [AnimatedSpeech.from_speech(speech, get_active_speaker()) for speech in trial.speeches]
    return _PreparedTrial(trial, speeches, descriptions, transition)


def _start_optional_job(job: LatestJob, work: Callable[..., None]) -> None:
    """Run `work`, which only saves time later. The trial that needs its result reports any error."""
    job.start(work, lambda _: None, lambda _: None, ignore_progress)


class IdentificationPanel(QWidget):
    finished = pyqtSignal()
    """The drill has no more trials."""

    def __init__(self, status_bar: StatusBar) -> None:
        super().__init__()
        self.is_answered = False
        self._status_bar = status_bar
        self._drill: Drill | None = None
        self._current: _PreparedTrial | None = None
        self._next: _PreparedTrial | None = None
        self._prepare_job, self._prefetch_job, self._download_job = (LatestJob(self) for _ in range(3))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(self.tr("Listening drill"))
        self._progress_bar = QProgressBar()
        self._progress_bar.setAccessibleName(self.tr("Words heard"))
        self.counter, self.message = create_label(role="muted"), create_label(role="note", wrap=True)
        self.cards = [WordCard(index + 1) for index in range(2)]
        for index, card in enumerate(self.cards):
            card.clicked.connect(lambda _, index=index: self.select_word(index))
        self._replay_button = create_button(self.tr("Hear it again  (R)"), self.replay_word, icon="replay")
        self._next_button = create_button(self.tr("Next  (Enter)"), self.advance, role="primary")
        self.speech_player = SpeechPlayer()
        self.speech_player.error_occurred.connect(status_bar.show_error)
        self.legend = create_label(role="muted", wrap=True)
        self.legend.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.legend.setMinimumHeight(self._next_button.sizeHint().height())
        self.setLayout(self._create_layout())

    def _create_layout(self) -> QBoxLayout:
        buttons = create_row(self._replay_button, None, self._next_button)
        question = create_column(
            self.counter, self._progress_bar, self.message, *self.cards, buttons, spacing=12
        )
        for card in self.cards:
            question.setStretchFactor(card, 1)
        head = create_column(self.speech_player, self.legend, spacing=12)
        head.setStretch(0, 1)
        layout = create_row(question, head, spacing=20)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        return layout

    @property
    def trial(self) -> Trial | None:
        """The displayed trial, or None while one is being prepared."""
        return self._current.trial if self._current else None

    def start(self, drill: Drill) -> None:
        """Abandon the current drill, and present the first trial of `drill` when it is ready."""
        self.stop()
        self._drill = drill
        _start_optional_job(self._download_job, partial(download_additional_voices, drill.lesson.language))
        self._show_waiting()
        self.counter.clear()
        self._progress_bar.reset()
        for card in self.cards:
            card.word.clear()
        self._prepare_next_trial(drill)
        self.setFocus()

    def stop(self) -> None:
        """Cancel the background work of the current drill."""
        for job in (self._prepare_job, self._prefetch_job, self._download_job):
            job.cancel()

    def _show_waiting(self) -> None:
        self._current, self.is_answered = None, False
        self._show_message(self.tr("One moment…"), "note")
        for button in (*self.cards, self._replay_button, self._next_button):
            button.setEnabled(False)

    def _show_message(self, message: str, role: str) -> None:
        self.message.setText(message)
        self.setAccessibleDescription(message)
        set_role(self.message, role)

    def _prepare_next_trial(self, drill: Drill) -> None:
        work = partial(_prepare_trial, drill)
        self._prepare_job.start(
            work, self._on_trial_prepared, self._on_trial_failed, self._on_download_progress
        )

    def _on_download_progress(self, fraction_complete: float, _: str) -> None:
        if self._current is None:
            template = self.tr("Downloading the voice, once only: {percent}%")
            self._show_message(template.format(percent=round(100 * fraction_complete)), "note")

    def _on_trial_failed(self, error: GlassheadError) -> None:
        self._status_bar.show_error(error)
        self._on_trial_prepared(None)

    def _on_trial_prepared(self, prepared: _PreparedTrial | None) -> None:
        self._next = prepared
        if self._current is None:
            self._present_next_trial()

    def advance(self) -> None:
        """Go to the next trial. Does nothing before the current one is answered."""
        if self.is_answered:
            self.speech_player.show_rest_pose()
            self.setFocus()
            self._show_waiting()
            if not self._prepare_job.is_running:
                self._present_next_trial()

    def _present_next_trial(self) -> None:
        self._current, self._next, drill = self._next, None, self._drill
        if drill is None:
            return
        if self._current is None:
            run_in_background(self, drill.save_completion, lambda _: None, self._status_bar.show_error)
            self.finished.emit()
            return
        answer_count = len(drill.answers)
        total_count = answer_count + 1 + drill.remaining_count
        self.counter.setText(
            self.tr("Word {number} of {total}").format(number=answer_count + 1, total=total_count)
        )
        self._progress_bar.setRange(0, total_count)
        self._progress_bar.setValue(answer_count)
        self._show_message(self.tr("Which one did you hear? Press 1 or 2."), "note")
        self.legend.setText(self.tr("The head shows the word once you have picked."))
        for card, word in zip(self.cards, self._current.trial.pair.words, strict=True):
            card.show_item(word)
        self._replay_button.setEnabled(True)
        _start_optional_job(self._prefetch_job, drill.prefetch_trials)
        self.replay_word()

    def replay_word(self) -> None:
        """Play the trial's word. The head moves only after the answer."""
        if self._current and self.isVisible():
            speech = self._current.speeches[self._current.trial.target_index]
            if self.is_answered:
                self._play_speech(speech, self._show_transition)
            else:
                self.speech_player.play_audio(speech.sound)

    def select_word(self, selected_index: int) -> None:
        """Answer with the word at `selected_index`; after the answer, play that word."""
        current, drill = self._current, self._drill
        if current is None or drill is None:
            return
        if self.is_answered:
            self._play_speech(current.speeches[selected_index])
            return
        self.is_answered = True
        answer = drill.submit_answer(current.trial, selected_index)
        run_in_background(
            self, lambda: drill.save_answer(answer), lambda _: None, self._status_bar.show_error
        )
        self._prepare_next_trial(drill)
        if answer.is_correct:
            template, role = self.tr("Right: it was “{word}”. Press 1 or 2 to compare."), "good"
        else:
            template, role = self.tr("Not this time: it was “{word}”. Press 1 or 2 to compare."), "bad"
        self._show_message(template.format(word=answer.item.text.rstrip(".")), role)
        for index, card in enumerate(self.cards):
            is_target = index == current.trial.target_index
            card.show_result(
                current.descriptions[index], is_target=is_target, is_selected=index == selected_index
            )
        self._next_button.setEnabled(True)
        self._next_button.setFocus()
        self.replay_word()

    def _play_speech(self, speech: AnimatedSpeech, on_finished: Callable[[], object] | None = None) -> None:
        self.legend.setText(speech.speech.pronunciation.text)
        self.speech_player.play_speech(speech, on_finished)

    def _show_transition(self) -> None:
        if self._current and self._current.transition:
            start, end, animation = self._current.transition
            item = self._current.trial.item
            template = self.tr("From “{other}”, dashed, to “{word}”.")
            self.legend.setText(
                template.format(other=item.competitor_text.rstrip("."), word=item.text.rstrip("."))
            )
            self.speech_player.view.show_difference(start, end)
            self.speech_player.play_animation(animation)

    @override
    def keyPressEvent(self, a0: QKeyEvent | None) -> None:
        if a0 is None or a0.isAutoRepeat():
            return
        if a0.key() in _ANSWER_KEYS:
            self.select_word(_ANSWER_KEYS[Qt.Key(a0.key())])
        elif a0.key() in (Qt.Key.Key_R, Qt.Key.Key_Space):
            self.replay_word()
        elif a0.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.advance()
        else:
            super().keyPressEvent(a0)
