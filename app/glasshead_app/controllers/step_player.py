"""Plays a session's current step on a `SpeechPlayer`, and reports its completion."""

from functools import partial

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from glasshead.animated_speech import AnimatedSpeech
from glasshead.head import Animation, get_rest_pose
from glasshead.tutoring import (
    LessonSession,
    Movement,
    PlayReference,
    ReplayAttempt,
    ShowMovement,
    SpeakSentence,
    Step,
)
from glasshead.tutoring.attempt_animation import animate_attempt
from glasshead.tutoring.presentation import get_movement, select_view
from glasshead.tutoring.step_speech import Demonstration, estimate_display_duration
from glasshead_app.controllers.step_cache import CacheEntry, StepCache
from glasshead_app.core.jobs import LatestJob
from glasshead_app.scene import NO_CUES, select_inset
from glasshead_app.widgets.speech_player import SpeechPlayer


class StepPlayer(QObject):
    step_started = pyqtSignal(object, object)
    """The step whose audio has started, and its `CacheEntry`; None for the learner's recording."""
    estimate_caption_changed = pyqtSignal(str)
    """The label key that marks the head's pose as an estimate; empty if it is not one."""

    def __init__(self, speech_player: SpeechPlayer, step_cache: StepCache, parent: QObject) -> None:
        super().__init__(parent)
        self.speech_player, self.player = speech_player, speech_player.player
        self.selected_view: str | None = None
        """None leaves the view to the lesson."""
        self.selected_cues = speech_player.view.cues
        self._head, self._cache = speech_player.view, step_cache
        self._session: LessonSession | None = None
        self._step: Step | None = None
        self._movement: Movement | None = None
        self._demonstration: Demonstration | None = None
        self._is_voice_finished = False
        self._pose_job, self._replay_job = LatestJob(self), LatestJob(self)
        self._subtitle_timer = QTimer(self)
        self._subtitle_timer.setSingleShot(True)
        self._subtitle_timer.timeout.connect(self._on_voice_finished)
        self._head.finished.connect(self._on_animation_finished)

    def sync_with_session(self, session: LessonSession | None) -> None:
        """Show the view and the movement of `session`, and start its step if that has changed."""
        step, movement = (session.step, get_movement(session)) if session else (None, None)
        is_new_step = step is not self._step
        self._session, self._step = session, step
        if is_new_step:
            self._is_voice_finished = False
            self._subtitle_timer.stop()
            self._replay_job.cancel()
            self.speech_player.stop_audio()
        if session:
            self._update_view(session)
        # One demonstration continues through consecutive sentences that share its movement.
        is_continuing = isinstance(step, SpeakSentence) and movement is not None and self._head.is_playing
        if movement != self._movement or (is_new_step and not is_continuing):
            self._show_movement(movement)
        if is_new_step and step and session:
            self._start_step(step, session)

    def _update_view(self, session: LessonSession) -> None:
        view = select_view(session, self.selected_view)
        if view != self._head.view:
            self._head.set_view(view)
        # Cues explain a phone; on a face that is only giving instructions they distract.
        cues = NO_CUES if isinstance(session.step, SpeakSentence) and view == "front" else self.selected_cues
        if cues != self._head.cues:
            self._head.set_cues(cues)

    def _show_movement(self, movement: Movement | None) -> None:
        self._pose_job.cancel()
        self._head.stop()
        self._movement, self._demonstration = movement, None
        self.estimate_caption_changed.emit("estimated-ghost" if movement and movement.estimated else "")
        if movement and (synthesizer := self._cache.synthesizer):
            self._pose_job.start(
                partial(synthesizer.build_demonstration, movement), self._on_demonstration_built
            )
        else:
            self._head.clear_difference()
            self._head.show_pose(get_rest_pose())

    def _on_demonstration_built(self, demonstration: Demonstration) -> None:
        self._demonstration = demonstration
        change = self._movement.change if self._movement else None
        if demonstration.start:
            self._head.show_difference(demonstration.start, demonstration.end, change)
        else:
            self._head.clear_difference()
            self._head.set_focus_inset(select_inset(change) if change else None)
            self._head.show_pose(demonstration.end)
        if self._step:
            self._head.play(demonstration.animation)

    def _start_step(self, step: Step, session: LessonSession) -> None:
        synthesizer = self._cache.synthesizer
        assert synthesizer is not None
        if isinstance(step, ReplayAttempt):
            self._replay_job.start(
                partial(
                    animate_attempt, step.attempt, synthesizer.speaker, step.word_index, synthesizer.rhotic
                ),
                partial(self._play_attempt, step),
                lambda _: self._play_attempt(step, None),
            )
        elif isinstance(step, PlayReference) or synthesizer.has_speech(step):
            self._cache.request(
                step, lambda entry: self._play_entry(step, entry) if step is self._step else None
            )
        else:
            feedback = session.feedback
            stays_visible = (
                feedback is not None and step.sentence in feedback.sentences and not session.can_advance
            )
            self._subtitle_timer.start(
                round(1000 * estimate_display_duration(step.sentence, stays_visible=stays_visible))
            )

    def _play_attempt(self, step: ReplayAttempt, animation: Animation | None) -> None:
        if self._session and not self._session.plan.condition.has_feedback:
            animation = None  # The estimated articulation would reveal the verdict.
        sound = step.attempt.get_playback_audio(step.word_index)
        self.speech_player.play_audio(sound, self._on_voice_finished, animation=animation)
        if animation:
            self.estimate_caption_changed.emit("estimated" if animation.phones else "estimated-roughly")
        self.step_started.emit(step, None)

    def _play_entry(self, step: Step, entry: CacheEntry) -> None:
        speech = entry.speech
        if speech is None:
            self._subtitle_timer.start(1000)
        elif isinstance(speech, AnimatedSpeech) and not (
            isinstance(step, PlayReference) and step.is_audio_only
        ):
            self.speech_player.play_speech(speech, self._on_voice_finished)
        else:
            self.speech_player.play_voice_over(speech.sound, self._on_voice_finished)
        self.step_started.emit(step, entry)

    def _on_voice_finished(self) -> None:
        self._is_voice_finished = True
        if not (isinstance(self._step, ShowMovement) and self._head.is_playing):
            self._complete_step()

    def _on_animation_finished(self) -> None:
        if isinstance(self._step, ShowMovement) and self._is_voice_finished:
            self._complete_step()
        elif isinstance(self._step, SpeakSentence) and self._demonstration and self.player.is_playing:
            self._head.play(self._demonstration.animation)

    def _complete_step(self) -> None:
        if self._session and self._step:
            self._session.complete_step(self._step)
