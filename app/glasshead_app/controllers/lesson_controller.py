"""Connects a lesson's state machine to the audio devices, speech synthesis and the progress store."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead.audio import Sound
from glasshead.coils import Speaker
from glasshead.errors import GlassheadError
from glasshead.lessons import Item, Lesson
from glasshead.progress import Profile, Store
from glasshead.tutoring import (
    Control,
    LessonCondition,
    LessonPlan,
    LessonSession,
    Mode,
    PlayReference,
    ProgressWriter,
    SessionState,
    Step,
    plan_lesson,
)
from glasshead.tutoring.prefetch import SessionSnapshot, predict_steps, preload_items
from glasshead.tutoring.resume_state import find_completed_texts
from glasshead.tutoring.step_speech import StepSynthesizer
from glasshead.voice.speech import SILENT
from glasshead_app.audio_devices import get_device_watcher, list_input_devices, list_output_devices
from glasshead_app.controllers.attempt_controller import AttemptController
from glasshead_app.controllers.model_loader import ModelLoader
from glasshead_app.controllers.practice_options import PracticeOptions
from glasshead_app.controllers.step_cache import CacheEntry, StepCache
from glasshead_app.controllers.step_player import StepPlayer
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.ui_state import load_ui_state, save_ui_state
from glasshead_app.widgets.speech_player import SpeechPlayer

type ValidationCallback = Callable[[str], object]
"""Receives an error message, or an empty string on success."""

MAX_TYPED_LENGTH = 300


@dataclass(frozen=True)
class _LoadedLesson:
    lesson: Lesson
    plan: LessonPlan
    profile: Profile | None
    completed_texts: set[str]


class LessonController(QObject):
    changed = pyqtSignal()
    opened = pyqtSignal()
    """`session` is a new one."""
    devices_checked = pyqtSignal()
    """`has_microphone` and `has_output_device` are up to date."""
    error_occurred = pyqtSignal(str, str)
    """The topic (`saving`, `assessment`, `file` or `lesson`) and the message."""

    def __init__(
        self,
        speech_player: SpeechPlayer,
        store: Store,
        profile: Profile | None,
        mode: Mode,
        condition: LessonCondition | None,
        parent: QObject,
    ) -> None:
        """A `condition` makes it a study's lesson: no resuming, no teaching phase, and the default options."""
        super().__init__(parent)
        self.store, self.profile, self.mode, self.condition = store, profile, mode, condition
        self.options = PracticeOptions() if condition else PracticeOptions.load()
        self.speaker: Speaker | None = None
        self.session: LessonSession | None = None
        self.progress_writer: ProgressWriter | None = None
        self.is_supervised = False
        """Whether a wizard panel is open, so that all feedback is prefetched and its keys take priority."""
        self.has_microphone = self.has_output_device = True
        self.step_cache = StepCache(self)
        self.step_player = StepPlayer(speech_player, self.step_cache, self)
        self.model_loader = ModelLoader(self)
        self.attempts = AttemptController(self)
        self.recorder = self.attempts.recorder
        self._open_job, self._pronounce_job = LatestJob(self), LatestJob(self)
        self._prefetch_job, self._device_job = LatestJob(self), LatestJob(self)
        self._prefetch_key: object = None
        self._is_active = self._is_start_pending = False
        self.attempts.error_occurred.connect(self.error_occurred)
        self.step_player.step_started.connect(self._on_step_started)
        self.model_loader.loaded.connect(self._on_voices_changed)
        self.model_loader.failed.connect(self._on_voices_changed)
        get_device_watcher().changed.connect(self.check_devices)
        self.check_devices()

    @property
    def lesson(self) -> Lesson | None:
        return self.session.lesson if self.session else None

    @property
    def state(self) -> SessionState | None:
        return self.session.state if self.session else None

    # Opening and closing

    def open(
        self,
        load_lesson: Callable[[], Lesson],
        *,
        auto_start: bool = False,
        is_review: bool = False,
        first_index: int | None = None,
    ) -> None:
        """Replace the session by one of the lesson that `load_lesson` returns on a worker thread.

        Parameters
        ----------
        load_lesson
            May raise `GlassheadError`, which is emitted with the topic `lesson`.
        auto_start
            Whether to start as soon as the page is visible, without the Start button.
        is_review
            Whether to omit the teaching phase and to present every item, even if it was mastered before.
        first_index
            The index of the item to start with; None selects the first that is not mastered.
        """
        self._open_job.start(
            partial(self._load_lesson, load_lesson, is_review=is_review),
            partial(self._begin_session, auto_start=auto_start, first_index=first_index),
            lambda error: self.error_occurred.emit("lesson", str(error)),
        )

    def close(self) -> None:
        """End the session, saving a recording in progress, and release the devices."""
        self._end_session()
        for job in (self._open_job, self._prefetch_job, self._device_job):
            job.cancel()
        self.session = None
        self.model_loader.stop()
        self.step_cache.reset(None)
        self.step_player.player.close()

    def set_active(self, is_active: bool) -> None:
        """An inactive controller, whose page is hidden, neither plays nor records."""
        self._is_active = is_active
        if not is_active:
            self.interrupt_and_run(LessonSession.stop_playback)
        elif self._is_start_pending:
            self.start()

    def start(self, *, include_instructions: bool = False) -> None:
        """Start the lesson. The controls are explained to a new learner, or if `include_instructions`."""
        self._is_start_pending = False
        state_key = f"introduced-{self.profile.id if self.profile else 0}"
        include_instructions = (
            include_instructions or self.condition is not None or not load_ui_state(state_key)
        )
        save_ui_state(state_key, "yes")
        self.interrupt_and_run(lambda session: session.start(include_instructions=include_instructions))

    def _load_lesson(self, load_lesson: Callable[[], Lesson], *, is_review: bool) -> _LoadedLesson:
        """Runs on a worker thread."""
        lesson, profile, completed_texts = load_lesson(), self.profile, set[str]()
        try:
            profile = profile or self.store.current_profile()
            if not (self.condition or is_review):
                completed_texts = find_completed_texts(self.store, profile, lesson)
        except GlassheadError as error:
            self._report_save_error(self.tr("{error} You can still practise.").format(error=error))
        if self.condition:
            plan = LessonPlan(requires_mastery=False, pauses_after_sentences=False, condition=self.condition)
        else:
            has_teaching = self.mode is Mode.AUTOMATIC and not (is_review or completed_texts)
            plan = plan_lesson(lesson, has_teaching=has_teaching)
        preload_items(
            [*lesson.items, *plan.reserve_items, *(word for pair in plan.teaching_pairs for word in pair)]
        )
        return _LoadedLesson(lesson, plan, profile, completed_texts)

    def _begin_session(self, loaded: _LoadedLesson, *, auto_start: bool, first_index: int | None) -> None:
        self._end_session()
        lesson, self.profile = loaded.lesson, loaded.profile
        self.progress_writer = ProgressWriter(
            self.store, self.profile, lesson, self._report_save_error, self.mode
        )
        self.session = LessonSession(lesson, self.progress_writer, self.mode, loaded.plan)
        self.session.resume(loaded.completed_texts)
        if first_index is not None:
            self.session.current = self.session.exercises[min(first_index, len(lesson.items) - 1)]
        self.session.observers.append(self.refresh)
        self.attempts.set_session(self.session, self.progress_writer)
        self._apply_options()
        self._reset_step_cache()
        self.model_loader.load(lesson)
        self._is_start_pending = auto_start
        self.opened.emit()
        self.start() if auto_start and self._is_active else self.refresh()

    def _end_session(self) -> None:
        self.attempts.set_session(None, None)
        self._pronounce_job.cancel()
        if self.session and self.progress_writer:
            self.session.close()
            self.progress_writer.close()
        self.step_player.sync_with_session(None)

    def _report_save_error(self, message: str) -> None:
        with suppress(RuntimeError):  # Qt may have deleted this object while the writer's thread was busy.
            self.error_occurred.emit("saving", message)

    # Settings

    def set_profile(self, profile: Profile) -> None:
        """Use `profile`. The lesson is reopened if its id differs, but not after a mere renaming."""
        is_other_learner = self.profile is None or profile.id != self.profile.id
        self.profile = profile
        if is_other_learner and (lesson := self.lesson):
            self.open(lambda: lesson)
        self.changed.emit()

    def set_speaker(self, speaker: Speaker | None) -> None:
        """Animate the head with `speaker`; None selects the built-in speaker model."""
        self.speaker = speaker
        self._restart_synthesis()

    def set_mode(self, mode: Mode) -> None:
        """Change who selects feedback, in this session and in later ones."""
        self.mode = mode
        if self.session:
            self.session.set_mode(mode)

    def set_options(self, options: PracticeOptions) -> None:
        """Apply and store `options`."""
        previous, self.options = self.options, options
        options.save()
        self._apply_options()
        if previous.is_hands_free and not options.is_hands_free:
            self.attempts.end_recording()
        if (options.has_spoken_feedback, options.rhotic) != (previous.has_spoken_feedback, previous.rhotic):
            self._restart_synthesis()
        self.refresh()

    def check_devices(self) -> None:
        """List the audio devices on a worker thread, then emit `devices_checked`."""
        self._device_job.start(
            lambda: (bool(list_input_devices()), bool(list_output_devices())), self._on_devices_listed
        )

    def _apply_options(self) -> None:
        if self.session:
            self.session.is_hands_free, self.session.rhotic = self.options.is_hands_free, self.options.rhotic

    def _on_devices_listed(self, presence: tuple[bool, bool]) -> None:
        self.has_microphone, self.has_output_device = presence
        self.devices_checked.emit()
        self.refresh()

    # Playback

    def refresh(self) -> None:
        """Bring playback, prefetching and hands-free recording in line with the session, and emit `changed`."""
        if self.session and self.session.step and not self._is_active:
            self.session.stop_playback()  # Calls this method again.
            return
        self.step_player.sync_with_session(self.session)
        self.attempts.update_hands_free(
            is_enabled=self._is_active and self.options.is_hands_free and self.has_microphone
        )
        self._prefetch_steps()
        self.changed.emit()

    def _reset_step_cache(self) -> None:
        self._prefetch_key = None
        self._prefetch_job.cancel()
        if self.session:
            self.step_cache.reset(
                StepSynthesizer(
                    self.session.lesson, self.speaker, self.options.has_spoken_feedback, self.options.rhotic
                )
            )

    def _restart_synthesis(self) -> None:
        self._reset_step_cache()
        self.interrupt_and_run(LessonSession.stop_playback)

    def _on_voices_changed(self) -> None:
        self.step_cache.evict_silent_entries()
        self._prefetch_key = None
        self.refresh()

    def _on_step_started(self, step: Step, entry: CacheEntry | None) -> None:
        is_inaudible = not self.has_output_device or (entry is not None and entry.voice == SILENT)
        if self.session and isinstance(step, PlayReference) and step.is_audio_only and is_inaudible:
            self.session.skip_teaching()

    def _prefetch_steps(self) -> None:
        session = self.session
        if session is None:
            return
        exercise, attempt = session.current, session.last_attempt
        is_assessing = attempt is not None and attempt.suggestion is None and attempt is session.pending
        key = (
            exercise.item,
            attempt,
            is_assessing,
            len(exercise.feedback_history),
            session.teaching,
            self.is_supervised,
        )
        if key == self._prefetch_key:
            return
        self._prefetch_key = key
        self._prefetch_job.cancel()
        if is_assessing:
            self.step_cache.prefetch([])  # Leaves the CPU to the assessment.
        else:
            predict = partial(
                predict_steps, SessionSnapshot.from_session(session), include_all=self.is_supervised
            )
            self._prefetch_job.start(predict, self.step_cache.prefetch)

    # The learner's actions

    def interrupt_and_run(self, action: Callable[[LessonSession], object]) -> None:
        """End any recording, which is kept under the item that it was made for, then call `action`."""
        if self.session:
            self.attempts.end_recording()
            action(self.session)

    def is_control_enabled(self, control: Control) -> bool:
        """Return whether `control` applies. It may interrupt a hands-free recording, but no other."""
        is_locked = self.recorder.is_recording and not self.attempts.is_automatic_recording
        return self.session is not None and not is_locked and self.session.is_control_enabled(control)

    def activate_control(self, control: Control) -> None:
        """Play the steps of `control`, if it is enabled."""
        if self.is_control_enabled(control):
            self.interrupt_and_run(lambda session: session.activate_control(control))

    def advance(self) -> None:
        """Present the next item, unless a recording has only just stopped."""
        if not self.attempts.has_just_stopped:
            self.interrupt_and_run(LessonSession.advance)

    def submit_recording(self, sound: Sound) -> None:
        """Save and assess `sound` as an attempt at the current item."""
        self.attempts.submit_recording(sound)

    def assess_file(self, path: Path) -> None:
        """Save and assess the sound file at `path` as an attempt at the current item."""
        self.attempts.assess_file(path)

    def practise_text(self, text: str, on_finished: ValidationCallback) -> None:
        """Pronounce the typed `text`, and practise it."""
        if self.session:
            item = Item(text.strip(), self.session.lesson.language)
            self._pronounce_item(item, lambda session: session.practise_item(item), on_finished)

    def override_pronunciation(self, phones: str, on_finished: ValidationCallback) -> None:
        """Practise the current item as `phones`, in IPA or ARPAbet. An empty string restores the original."""
        if self.session:
            exercise = self.session.current
            item = exercise.original
            if phones.strip(" /"):
                item = replace(item, phones=phones, variants=(), recording=None, explicit_contrast=None)
            self._pronounce_item(
                item, lambda session: session.current is exercise and session.override_item(item), on_finished
            )

    def _pronounce_item(
        self, item: Item, action: Callable[[LessonSession], object], on_finished: ValidationCallback
    ) -> None:
        if max(len(item.text), len(item.phones) // 4) > MAX_TYPED_LENGTH:
            message = self.tr("That is too long to say at once; the limit is {limit} characters.")
            on_finished(message.format(limit=MAX_TYPED_LENGTH))
            return

        def use_item(_: None) -> None:
            self.interrupt_and_run(action)
            on_finished("")

        self._pronounce_job.start(
            partial(preload_items, [item]), use_item, lambda error: on_finished(str(error))
        )
