"""The lesson state machine. It does no slow work: a controller observes it and plays its steps."""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from enum import StrEnum

from glasshead.advice.feedback_kinds import Effect, FeedbackKind
from glasshead.assessment import Cause, Judgement
from glasshead.audio import Sound
from glasshead.lessons import Item, Lesson
from glasshead.messages import load_catalog
from glasshead.phones import RhoticShape
from glasshead.progress import Actor
from glasshead.tutoring.controls import Control, build_control_steps
from glasshead.tutoring.events import FeedbackEvent, Mode, SessionListener
from glasshead.tutoring.exercise import Attempt, Exercise, Outcome
from glasshead.tutoring.exercise_queue import ExerciseQueue
from glasshead.tutoring.feedback import Feedback, Sentence
from glasshead.tutoring.feedback_options import FeedbackOptions
from glasshead.tutoring.plan import LessonPlan
from glasshead.tutoring.policy import has_reached_error_limit, suggest_feedback
from glasshead.tutoring.steps import (
    PlayReference,
    ReplayAttempt,
    SpeakSentence,
    Step,
    build_feedback_steps,
    build_introduction,
)
from glasshead.tutoring.teaching import TeachingPhase

# Older recordings and events are only on disk, which bounds memory.
_MAX_RECENT_ATTEMPTS = 20
_MAX_RECENT_EVENTS = 30
_CAUSES_WITHOUT_SPEECH = (Cause.NO_SIGNAL, Cause.SILENCE)


class SessionState(StrEnum):
    """The values are suffixes of the `labels.status-` message keys."""

    READY = "ready"
    PRESENTING = "presenting"
    IDENTIFYING = "listening"
    """Idle in the teaching phase."""
    AWAITING_ATTEMPT = "turn"
    RECORDING = "recording"
    WAITING = "waiting"
    """For the assessment, the wizard or a parent."""
    FINISHED = "finished"


class LessonSession:
    """One learner's pass through a lesson. Every change calls the `observers`."""

    def __init__(
        self,
        lesson: Lesson,
        listener: SessionListener,
        mode: Mode = Mode.AUTOMATIC,
        plan: LessonPlan | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`clock` returns seconds, and times a condition's `minutes`."""
        self.lesson, self.mode, self.plan = lesson, mode, plan or LessonPlan()
        self.messages = load_catalog(lesson.feedback_language)
        self.queue = ExerciseQueue(lesson, self.plan.reserve_items)
        self.exercises = self.queue.exercises
        self.current = self.exercises[0]
        self.teaching: TeachingPhase | None = None
        """None outside the teaching phase."""
        self.is_parent_judging = self.plan.is_parent_judged and mode is Mode.AUTOMATIC
        self.is_hands_free = False
        self.rhotic = RhoticShape.CURLED
        self.is_prompt_complete = False
        """Whether the last steps played to their end, so that hands-free mode may open the microphone."""
        self.recent: deque[Attempt] = deque(maxlen=_MAX_RECENT_ATTEMPTS)
        self.pending: Attempt | None = None
        """The attempt that awaits feedback."""
        self.feedback: Feedback | None = None
        """The last feedback of the current visit."""
        self.queued_feedback: tuple[Feedback, Actor] | None = None
        """Feedback that arrived during a recording, and is delivered when that ends."""
        self.history: deque[FeedbackEvent] = deque(maxlen=_MAX_RECENT_EVENTS)
        self.observers: list[Callable[[], None]] = []
        self.steps: deque[Step] = deque()
        self._listener, self._clock = listener, clock
        self._idle_state = SessionState.READY
        self._on_steps_complete: Callable[[], None] | None = None
        self._undo_feedback: Callable[[], None] | None = None
        self._is_visit_complete = False
        self._previous_attempt: Attempt | None = None
        self._praise_count = 0
        self._start_time: float | None = None

    @property
    def state(self) -> SessionState:
        if self.steps:
            return SessionState.PRESENTING
        return SessionState.WAITING if self.pending else self._idle_state

    @property
    def step(self) -> Step | None:
        return self.steps[0] if self.steps else None

    @property
    def is_finished(self) -> bool:
        return self._idle_state is SessionState.FINISHED

    @property
    def last_attempt(self) -> Attempt | None:
        """The latest attempt at the current exercise."""
        return next((attempt for attempt in reversed(self.recent) if attempt.exercise is self.current), None)

    @property
    def feedback_options(self) -> FeedbackOptions:
        return FeedbackOptions(
            self.lesson, self.current, self.last_attempt, self._praise_count, rhotic=self.rhotic
        )

    @property
    def feedback_attempt(self) -> Attempt | None:
        """The attempt that new feedback would refer to: the pending one, or the last one answered."""
        return self.pending or (self.last_attempt if self.current.feedback_history else None)

    @property
    def can_record(self) -> bool:
        return self._idle_state in (SessionState.READY, SessionState.AWAITING_ATTEMPT) and not self.pending

    @property
    def can_cancel(self) -> bool:
        return bool(self.queued_feedback or self._undo_feedback)

    @property
    def can_accept(self) -> bool:
        """Whether the current exercise has an attempt to accept, or one is being recorded."""
        return self.feedback_attempt is not None or self._is_recording

    @property
    def can_advance(self) -> bool:
        """Whether the visit is complete, and playback was interrupted before the lesson advanced."""
        is_in_sequence = self.current in self.exercises or self.current.parent is not None
        return self._is_visit_complete and self.can_record and is_in_sequence

    @property
    def _is_recording(self) -> bool:
        return self._idle_state is SessionState.RECORDING

    def get_judgements(self, exercise: Exercise) -> list[Judgement]:
        """Return the judgements of the answered recent attempts at `exercise`, oldest first."""
        attempts = (attempt for attempt in self.recent if attempt.exercise is exercise and attempt.response)
        return [attempt.judgement for attempt in attempts if attempt.judgement]

    def close(self) -> None:
        """Detach the observers. An assessment that finishes later is logged, but gives no feedback."""
        self.pending = self.queued_feedback = None
        self.observers.clear()

    # Playback

    def complete_step(self, step: Step) -> None:
        """Report that `step` has played to its end. A step that is no longer current is ignored."""
        if step is self.step:
            self.steps.popleft()
            if not self.steps:
                self._undo_feedback = None
            self._begin_step()

    def stop_playback(self) -> None:
        """Discard the remaining steps and stay on the current exercise."""
        self._interrupt_steps()

    def _play_steps(self, steps: Iterable[Step], on_complete: Callable[[], None] | None = None) -> None:
        self.steps, self._on_steps_complete, self._undo_feedback = deque(steps), on_complete, None
        self._begin_step()

    def _interrupt_steps(self) -> None:
        self.steps, self._on_steps_complete, self._undo_feedback = deque(), None, None
        self.is_prompt_complete = False
        self._notify_observers()

    def _begin_step(self) -> None:
        step = self.step
        if isinstance(step, PlayReference) and step.item is self.current.item:
            self.current.is_revealed = True
        self.is_prompt_complete = step is None
        if step is None and self._on_steps_complete:
            self._on_steps_complete()
        else:
            self._notify_observers()

    def _build_message_step(self, name: str) -> Step:
        return SpeakSentence(Sentence(self.messages.format(f"feedback.{name}")))

    def _notify_observers(self) -> None:
        for observer in list(self.observers):
            observer()

    def _log_event(self, event: FeedbackEvent) -> None:
        self.history.append(replace(event, attempt=None))
        self._listener.on_feedback(event)

    def _log_action(self, actor: Actor, name: str, text: str = "") -> None:
        self._log_event(FeedbackEvent(actor, name, self.mode, text))

    # The teaching phase

    def continue_teaching(self) -> None:
        """Replay an unanswered trial's stimulus, or start the next trial, or after the last start speaking."""
        if self.teaching is None:
            return
        if self.teaching.is_complete:
            self.skip_teaching()
        elif self.teaching.is_awaiting_answer:
            self._play_steps(self.teaching.build_stimulus_steps())
        else:
            self._play_steps(self.teaching.start_trial())

    def submit_identification(self, selected_index: int) -> None:
        """Answer the current trial with the word at `selected_index` (0 or 1) of `teaching.words`."""
        teaching = self.teaching
        if teaching and teaching.is_awaiting_answer and not isinstance(self.step, SpeakSentence):
            steps = teaching.submit_answer(selected_index)
            self._listener.on_identification(teaching.words[teaching.target_index or 0], teaching.results[-1])
            self._play_steps(steps, self.continue_teaching)

    def skip_teaching(self) -> None:
        """End the teaching phase and present the first exercise."""
        if self.teaching:
            self._enter_exercise(self.current, [self._build_message_step("speak-intro")])

    # Navigation

    def resume(self, completed_texts: Collection[str]) -> None:
        """Mark the items with `completed_texts` as correct, and make the first other one current."""
        self.queue.mark_completed(completed_texts)
        self.current = self.queue.find_next(None) or self.current

    def start(self, *, include_instructions: bool) -> None:
        """Play the introduction, then on the first call the teaching phase, then the current exercise."""
        steps = build_introduction(
            self.lesson,
            include_instructions=include_instructions,
            is_hands_free=self.is_hands_free,
            shows_tongue=self.plan.condition.shows_tongue,
        )
        if self._idle_state is SessionState.READY and self.plan.teaching_pairs:
            self.teaching = TeachingPhase(self.plan.teaching_pairs, self.messages)
            self._idle_state = SessionState.IDENTIFYING
            self._play_steps(
                [*steps, *self.teaching.build_demonstration_steps(self.rhotic)], self.continue_teaching
            )
        else:
            self._enter_exercise(self.current, steps)

    def select_exercise(self, exercise: Exercise) -> None:
        """Begin a visit to `exercise`. Ignored during a recording."""
        if not self._is_recording:
            self._log_action("learner", "pick", exercise.item.text)
            self._previous_attempt = None
            self._enter_exercise(exercise)

    def practise_item(self, item: Item) -> None:
        """Practise an `item` from outside the lesson, until the learner leaves it."""
        self.select_exercise(Exercise(item, item))

    def practise_word(self, item: Item) -> None:
        """Practise `item`, a word of the current sentence, and then return to the sentence."""
        self.select_exercise(Exercise(item, item, parent=self.current))

    def override_item(self, item: Item) -> None:
        """Replace the current exercise's item by `item`, which has another pronunciation."""
        if not self._is_recording:
            self.current.item = item
            self.select_exercise(self.current)

    def skip(self, offset: int) -> None:
        """Move `offset` rows in the list. Skipping the last unfinished exercise ends the lesson."""
        if self.teaching:
            self.skip_teaching()
        elif self.current not in self.exercises:
            self.select_exercise(self.find_next_exercise() or self.exercises[0])
        elif offset > 0 and self.find_next_exercise() in (None, self.current):
            if not self.current.outcome.is_final:
                self.queue.complete_visit(self.current, Effect.NEXT, requires_mastery=False)
            self._finish_lesson()
        else:
            index = self.exercises.index(self.current) + offset
            self.select_exercise(self.exercises[index % len(self.exercises)])

    def retry_hard_exercises(self) -> None:
        """Reopen the exercises that had errors, or all if none had, and present the first."""
        self.queue.reopen(self.queue.list_hard_exercises() or self.exercises)
        self.select_exercise(self.queue.find_next(None) or self.current)

    def find_next_exercise(self) -> Exercise | None:
        """Return the exercise that `advance` would present, or None if all are finished."""
        return self.current.parent or self.queue.find_next(self.current)

    def advance(self) -> None:
        """Present the next exercise, or end the lesson if there is none or its time is over."""
        if self.plan.condition.minutes and self.find_next_exercise() is None:
            self.queue.reopen(self.exercises)
        exercise, self._previous_attempt = self.find_next_exercise(), self.feedback_attempt
        if exercise is None or self._is_time_over():
            self._finish_lesson()
        elif exercise.outcome is Outcome.RETURNING and exercise is not self.current.parent:
            self._enter_exercise(exercise, [self._build_message_step("returning")])
        else:
            self._enter_exercise(exercise)

    def _is_time_over(self) -> bool:
        minutes, start_time = self.plan.condition.minutes, self._start_time
        return minutes is not None and start_time is not None and self._clock() - start_time >= 60 * minutes

    def _enter_exercise(self, exercise: Exercise, leading_steps: Iterable[Step] = ()) -> None:
        if self._is_recording:
            return
        self.current, self.pending, self.feedback, self.teaching = exercise, None, None, None
        self._idle_state, self._is_visit_complete = SessionState.AWAITING_ATTEMPT, False
        self._start_clock()
        exercise.begin_visit()
        reference = [PlayReference(exercise.item)] if exercise.prompt == "repeat" else []
        self._play_steps([*leading_steps, *reference])

    def _start_clock(self) -> None:
        if self._start_time is None:
            self._start_time = self._clock()

    def _finish_lesson(self) -> None:
        if not self._is_recording:
            self._idle_state, self.pending, self.feedback = SessionState.FINISHED, None, None
            self._log_action("tutor", "finished")
            self._play_steps([self._build_message_step("finished")])

    # The learner's controls

    def is_control_enabled(self, control: Control) -> bool:
        """Return whether `control` has something to play. The caller ends any recording before using it."""
        return bool(self._build_control_steps(control))

    def activate_control(self, control: Control) -> None:
        """Play the steps of `control`. Comparing the previous word's attempt returns to that word."""
        steps = self._build_control_steps(control)
        if self._is_recording or not steps:
            return
        if not self.is_finished:
            self._idle_state = SessionState.AWAITING_ATTEMPT
        if isinstance(steps[0], ReplayAttempt) and (attempt := steps[0].attempt).exercise is not self.current:
            self.current, self.feedback = attempt.exercise, attempt.response
            self._is_visit_complete = attempt.exercise.outcome is not Outcome.OPEN
        self._log_action("learner", f"button-{control}", self.current.item.text)
        self._play_steps(steps)

    def compare_word(self, word_index: int) -> None:
        """Play the word at `word_index` from the last attempt, if it was said, then from the reference."""
        if self.can_record:
            attempt, steps = self.feedback_attempt, []
            words = attempt.judgement.words if attempt and attempt.judgement else ()
            if attempt and words and words[word_index].end > words[word_index].start:
                steps = [ReplayAttempt(attempt, word_index)]
            self._idle_state = SessionState.AWAITING_ATTEMPT
            self._play_steps([*steps, PlayReference(self.current.item, word_index=word_index)])

    def _build_control_steps(self, control: Control) -> list[Step]:
        if self.teaching or (self.is_finished and control is not Control.COMPARE):
            return []
        attempt = self.last_attempt
        # A pass advances the lesson, so until the next attempt, Compare refers to the previous exercise.
        can_go_back = self.mode is Mode.AUTOMATIC and not self.plan.condition.fixed_attempt_count
        if control is Control.COMPARE and self._previous_attempt and can_go_back:
            attempt = self._previous_attempt
        feedback = None if self.pending else self.feedback
        return build_control_steps(control, self.feedback_options, feedback, attempt, self.plan.condition)

    # Attempts

    def begin_recording(self) -> None:
        """Stop playback and enter `RECORDING`, if `can_record`."""
        if self.can_record:
            self._idle_state = SessionState.RECORDING
            self._interrupt_steps()

    def cancel_recording(self) -> None:
        """Leave `RECORDING` without an attempt, discarding any queued feedback."""
        if self._is_recording:
            self._idle_state, self.queued_feedback = SessionState.AWAITING_ATTEMPT, None
            self._notify_observers()

    def submit_recording(self, sound: Sound) -> Attempt:
        """Create an attempt at the current exercise from `sound`. Pass its result to `set_judgement`."""
        exercise = self.current
        if self._is_visit_complete and exercise not in self.exercises:
            exercise.begin_visit()
        exercise.attempts += 1
        self._previous_attempt = None
        exercise.visit_count += not exercise.feedback_history and not self.pending
        for older in self.recent:
            # The acoustic features are large, and only those of the newest attempt are used.
            older.judgement = older.judgement and replace(older.judgement, acoustic_output=None)
        attempt = Attempt(exercise, exercise.item, sound, exercise.attempts)
        self.recent.append(attempt)
        self._listener.on_attempt(attempt)
        self._idle_state, self.pending, self.teaching = SessionState.AWAITING_ATTEMPT, attempt, None
        self._start_clock()
        queued, self.queued_feedback = self.queued_feedback, None
        self._interrupt_steps()
        if queued:
            self.give_feedback(*queued)
        return attempt

    def set_judgement(self, attempt: Attempt, judgement: Judgement | None) -> None:
        """Store the result of assessing `attempt`, or None if that failed, and answer it in automatic mode."""
        attempt.judgement = judgement
        earlier = [old for old in self.get_judgements(attempt.exercise) if old is not judgement]
        attempt.suggestion = suggest_feedback(
            replace(self.feedback_options, exercise=attempt.exercise, attempt=attempt),
            earlier,
            can_move_on=not self.plan.condition.fixed_attempt_count,
            is_unsupervised=self.mode is Mode.AUTOMATIC,
        )
        self._listener.on_assessment(attempt)
        self._answer_if_automatic()

    def set_mode(self, mode: Mode) -> None:
        """Change who selects feedback. The automatic tutor answers an attempt that is still pending."""
        if mode is not self.mode:
            self.mode = mode
            self.is_parent_judging &= mode is Mode.AUTOMATIC
            self._log_action("wizard", "mode", mode)
            self._answer_if_automatic()

    def set_parent_judging(self, is_parent_judging: bool) -> None:
        """Make attempts with speech wait for `give_parent_verdict`, or return them to the automatic tutor."""
        self.is_parent_judging = is_parent_judging
        self._answer_if_automatic()

    def _answer_if_automatic(self) -> None:
        suggestion = self.pending.suggestion if self.pending and self.mode is Mode.AUTOMATIC else None
        cause = self.pending.judgement.cause if self.pending and self.pending.judgement else None
        # A parent also judges what the assessment rejects as noise, such as a held /s/.
        if suggestion is None or (self.is_parent_judging and cause not in _CAUSES_WITHOUT_SPEECH):
            self._notify_observers()
        elif self.plan.condition.has_feedback or suggestion.name is FeedbackKind.UNUSABLE:
            self.give_feedback(suggestion, "tutor")
        else:
            self.give_feedback(Feedback(FeedbackKind.REPEAT, ()), "tutor")

    # Feedback

    def give_parent_verdict(self, *, is_correct: bool) -> None:
        """Answer the pending attempt for a parent. It is logged as a wizard's decision."""
        if self.is_parent_judging and self.pending:
            options = self.feedback_options
            failure = FeedbackKind.MOVE_ON if has_reached_error_limit(options) else FeedbackKind.AGAIN
            kind = FeedbackKind.ACCEPT if is_correct else failure
            self.give_feedback(options.build_generic_feedback(kind), "wizard")

    def give_feedback(self, feedback: Feedback, actor: Actor) -> None:
        """Deliver `feedback` to the learner and log it. All feedback, from any `actor`, goes through here."""
        if self._is_recording:
            self.queued_feedback = feedback, actor
            self._notify_observers()
            return
        if self.is_finished and feedback.name is not FeedbackKind.TYPED:
            return
        if feedback.effect is Effect.ACCEPT and not self.can_accept:
            return
        exercise, answered = self.current, self.pending
        undo_feedback = self._create_undo()
        self._log_event(
            FeedbackEvent(
                actor, feedback.name, self.mode, feedback.text, self.feedback_attempt, bool(answered)
            )
        )
        self._apply_feedback(feedback, actor)
        steps = build_feedback_steps(feedback, exercise.item, answered)
        if not self._is_visit_complete:
            self._on_steps_complete = None
            if feedback.effect is Effect.ACCEPT:
                steps.append(PlayReference(exercise.item))
        elif self._should_pause_after(feedback, actor):
            self._on_steps_complete = None
        elif self.can_advance or (actor == "wizard" and feedback.effect is not Effect.ACCEPT):
            self._on_steps_complete = self.advance
        else:
            self._on_steps_complete = self._interrupt_steps  # The learner chose this text, so it stays.
        self.steps, self._undo_feedback = deque(steps), undo_feedback
        self._begin_step()

    def cancel_feedback(self) -> None:
        """Undo the feedback that is queued or still playing, so that its attempt is pending again."""
        if self.queued_feedback:
            self.queued_feedback = None
            self._notify_observers()
        elif self._undo_feedback:
            self._undo_feedback()
            self._log_event(FeedbackEvent("wizard", "cancel", self.mode, attempt=self.feedback_attempt))
            self._interrupt_steps()

    def _apply_feedback(self, feedback: Feedback, actor: Actor) -> None:
        exercise, effect = self.current, feedback.effect
        if self.pending:
            self.pending.response = feedback
            exercise.feedback_history.append(feedback)
        elif effect.is_correct is False and self.feedback and self.feedback.effect is Effect.ACCEPT:
            exercise.outcome = Outcome.OPEN  # The wizard has overruled a pass.
        self.pending, self.feedback, self.teaching = None, feedback, None
        self._praise_count += effect is Effect.ACCEPT
        exercise.is_revealed |= effect.is_correct is not None
        if self.is_finished:
            self._is_visit_complete = False
            return
        self._idle_state = SessionState.AWAITING_ATTEMPT
        usable_count = len(exercise.feedback_history) - exercise.count_feedback(FeedbackKind.UNUSABLE)
        fixed_count = self.plan.condition.fixed_attempt_count
        is_complete = effect.should_advance
        if fixed_count and effect not in (Effect.NEXT, Effect.SKIP):
            is_complete = usable_count >= fixed_count
        self._is_visit_complete = is_complete or self._is_time_over()
        if self._is_visit_complete:
            # A teacher's decision is final.
            requires_mastery = self.plan.requires_mastery and (actor == "tutor" or self.is_parent_judging)
            self.queue.complete_visit(exercise, effect, requires_mastery=requires_mastery)

    def _should_pause_after(self, feedback: Feedback, actor: Actor) -> bool:
        is_passed_sentence = (
            feedback.effect is Effect.ACCEPT and len(self.current.item.pronunciation.words) > 1
        )
        return (
            is_passed_sentence
            and actor == "tutor"
            and self.plan.pauses_after_sentences
            and not self.is_hands_free
        )

    def _create_undo(self) -> Callable[[], None]:
        exercise, attempt = self.current, self.pending
        previous = self.feedback, exercise.outcome, self._is_visit_complete

        def restore_state() -> None:
            self.feedback, exercise.outcome, self._is_visit_complete = previous
            if attempt:
                attempt.response, self.pending = None, attempt
                exercise.feedback_history.pop()

        return restore_state
