"""The state machine of one participant's run. A window shows `Run.screen` and reports the responses."""

from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from glasshead import __version__
from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.experiments.design import Block, Design, Task
from glasshead.experiments.recording_files import has_speech, save_recording
from glasshead.experiments.scoring import describe_contrast, is_same_utterance
from glasshead.experiments.screens import (
    VOLUME_SAMPLE,
    FinishedScreen,
    LessonScreen,
    MessageScreen,
    Presentation,
    Question,
    RecordingScreen,
    Screen,
    build_questions,
    build_recording_screen,
    get_answers,
)
from glasshead.experiments.stimuli import Stimuli, get_single_stimuli
from glasshead.experiments.trial_log import (
    LessonCompletion,
    Log,
    LogEntry,
    PartialTrial,
    Response,
    TrialRow,
    append_log_entry,
    get_timestamp,
)
from glasshead.experiments.trial_order import Item, Trial, get_lesson_condition, plan_block

MAX_TYPED_LENGTH = 1000

type _Script[T] = Generator[Screen, Any, T]
"""Yields screens, and is sent the participant's response to each."""


class _SkipBlockError(Exception):
    """Thrown into the script to leave the current block."""


class Run:
    """Created by `Experiment.start`, `Experiment.resume` and `Experiment.preview`.

    The methods that end a screen may write to disk, and do nothing on a screen of another type.

    Attributes
    ----------
    screen
        What the participant sees now.
    completed_count, trial_count
        The trials that are on disk, and all trials.
    resources
        Released by `close`.
    """

    def __init__(
        self,
        design: Design,
        log: Log,
        stimuli: Stimuli,
        *,
        is_resumed: bool = False,
        is_preview: bool = False,
    ) -> None:
        self.design, self.stimuli, self.is_preview = design, stimuli, is_preview
        self.resources = ExitStack()
        self.participant, self.trial_count = log.header.participant, log.header.trial_count
        self.completed_count = len(log.rows)
        self._log, self._screen_text = log, design.screen_text
        self._block: Block | None = None
        self._plans = [
            (block, plan_block(design, block, log.header.number, log.header.protocol))
            for block in design.blocks
        ]
        self._check_order()
        items = {item for block in design.blocks for item in design.get_items(block)}
        self._contrasts = {item: describe_contrast(item, design.language) for item in items}
        self._fingerprint = design.compute_fingerprint()
        self._question_replay_count = self._trial_replay_count = 0
        self._is_after_resume = is_resumed
        self._script = self._run_design()
        self.screen: Screen = next(self._script)

    @property
    def start_time(self) -> float:
        """When the participant first started this experiment, in seconds since the epoch."""
        return datetime.fromisoformat(self._log.header.started).timestamp()

    @property
    def results_directory(self) -> Path:
        """For a preview, a temporary directory."""
        return self._log.path.resolve().parents[1]

    @property
    def experiment_name(self) -> str:
        """The name of the results directory, without its `-results` suffix."""
        return self.results_directory.name.removesuffix("-results")

    @property
    def is_practice(self) -> bool:
        return self._block is not None and self._block.practice

    @property
    def block_has_video(self) -> bool:
        """Whether any condition of the current block shows the head."""
        if (block := self._block) is None or not block.presents_stimuli:
            return False
        return any(c.get_modality(block.task) != "audio" for c in self.design.get_conditions(block))

    @property
    def remaining_replays(self) -> int:
        return self.screen.replays - self._question_replay_count if isinstance(self.screen, Question) else 0

    def advance(self) -> None:
        """End a `MessageScreen`."""
        if isinstance(self.screen, MessageScreen):
            self._send_response(None)

    def end_lesson(self, *, completed: bool, duration_seconds: float | None = None) -> None:
        """End a `LessonScreen`. `completed` is false if the participant closed the lesson early."""
        if isinstance(self.screen, LessonScreen):
            self._send_response((completed, duration_seconds))

    def request_replay(self) -> bool:
        """Count a replay, and return False if none is left."""
        if self.remaining_replays <= 0:
            return False
        self._question_replay_count += 1
        self._trial_replay_count += 1
        return True

    def submit_response(self, response: Response) -> None:
        """End a `Question`, unless `response` is invalid for it. A completed trial is on disk on return."""
        if not isinstance(question := self.screen, Question):
            return
        if response.choice is not None:
            is_valid = 0 <= response.choice < len(question.choices)
        elif response.text is not None:
            is_empty = not response.text.strip()
            is_valid = question.is_optional if is_empty else not question.choices
        else:
            is_valid = question.timeout is not None
        if is_valid:
            self._send_response(response)

    def submit_recording(self, sound: Sound) -> None:
        """End a `RecordingScreen`. If `sound` has no speech, the trial is repeated after a message."""
        if isinstance(self.screen, RecordingScreen):
            self._send_response(sound)

    def skip_block(self) -> None:
        """In a preview, go to the next block."""
        if not self.is_preview:
            return
        if self._block:
            self._question_replay_count = 0
            self.screen = self._script.throw(_SkipBlockError())
        else:
            self.advance()

    def close(self) -> None:
        """Release the participant's lock, or delete a preview's files."""
        self.resources.close()

    def _send_response(self, response: object) -> None:
        self._question_replay_count = 0
        self.screen = self._script.send(response)

    def _check_order(self) -> None:
        planned_trials = [trial for _, plan in self._plans for trial in plan]
        for row, trial in zip(self._log.rows, planned_trials, strict=False):
            actual, expected = (
                (row.condition, row.stimulus_1),
                (trial.condition.name, trial.presented_stimuli[0].name),
            )
            if actual != expected:
                raise GlassheadError(
                    f"Trial {row.trial} in {self._log.path} is {', '.join(actual)}, "
                    f"but the design plans {', '.join(expected)}."
                )

    def _run_design(self) -> _Script[None]:
        if not self._log.is_finished:
            if self.completed_count:
                yield MessageScreen(self._screen_text.resumed)
            if self.design.instructions:
                yield MessageScreen(self.design.instructions)
            if self.design.volume_check:
                yield MessageScreen(self._screen_text.volume, looped_audio=VOLUME_SAMPLE)
        start_index = 0
        for block, plan in self._plans:
            self._block = block
            with suppress(_SkipBlockError):
                if block.task is Task.LESSON:
                    yield from self._run_lesson(block)
                elif start_index + len(plan) > self.completed_count:
                    yield from self._run_block(block, plan, self.completed_count - start_index)
            start_index += len(plan)
            self.completed_count = max(self.completed_count, start_index)
        self._block = None
        yield FinishedScreen(self._screen_text.thanks)

    def _run_lesson(self, block: Block) -> _Script[None]:
        if any(lesson.lesson_block == block.name for lesson in self._log.lessons):
            return
        header = self._log.header
        completed, seconds = yield LessonScreen(
            block.lesson or "",
            block.instructions or self._screen_text.lesson,
            block.wizard,
            get_lesson_condition(self.design, block, header.number) if header.protocol > 1 else None,
            block.attempts,
            block.minutes,
        )
        yield from self._save_entry(
            LessonCompletion(
                lesson_block=block.name, completed=completed, time=get_timestamp(), seconds=seconds
            )
        )

    def _run_block(self, block: Block, plan: list[Trial], first_index: int) -> _Script[None]:
        single_stimuli = get_single_stimuli(self.design.get_items(block))
        if block.instructions:
            yield MessageScreen(block.instructions, self._screen_text.practice if block.practice else "")
        run_trial = self._run_recording_trial if block.task is Task.RECORD else self._run_question_trial
        for index, trial in enumerate(plan[first_index:], first_index):
            if block.break_every and index > first_index and index % block.break_every == 0:
                yield MessageScreen(self._screen_text.rest)
            self._trial_replay_count = 0
            yield from run_trial(trial, single_stimuli)

    def _run_recording_trial(self, trial: Trial, single_stimuli: Item) -> _Script[None]:
        screen = build_recording_screen(trial, self._screen_text, single_stimuli)
        while not has_speech(sound := (yield screen)):
            self._trial_replay_count += 1
            yield MessageScreen(self._screen_text.no_speech)
        key = (self.participant, trial.block.name, trial.presented_stimuli[0].name)
        recording = yield from self._retry_write(partial(save_recording, self.results_directory, *key, sound))
        yield from self._save_trial(trial, screen.presentations, {"recording": recording, "rt_ms": None})

    def _run_question_trial(self, trial: Trial, single_stimuli: Item) -> _Script[None]:
        questions = build_questions(trial, self._screen_text, single_stimuli)
        responses: list[Response] = []
        if partial_trial := self._log.partial_trials.get(self.completed_count + 1):
            responses, self._trial_replay_count = list(partial_trial.responses), partial_trial.replay_count
        for question in questions[len(responses) :]:
            responses.append((yield question))
            if len(responses) < len(questions):
                yield from self._save_entry(
                    PartialTrial(
                        partial_trial=self.completed_count + 1,
                        replies=tuple(responses),
                        replay_count=self._trial_replay_count,
                    )
                )
            else:
                fields = self._score_responses(trial, responses)
                yield from self._save_trial(trial, questions[0].presentations, fields)
            if len(responses) == 1 and (feedback := self._build_feedback(trial, question, responses[0])):
                yield feedback

    def _build_feedback(self, trial: Trial, question: Question, response: Response) -> MessageScreen | None:
        if response.is_timeout:
            return MessageScreen(self._screen_text.too_slow)
        answers = get_answers(trial)
        if not (trial.block.gives_feedback and answers.expected):
            return None
        is_correct = self._score_responses(trial, [response])["correct"]
        return MessageScreen(
            question.choices[answers.choices.index(answers.expected)]
            if answers.choices
            else answers.expected,
            self._screen_text.correct if is_correct else self._screen_text.incorrect,
        )

    def _score_responses(self, trial: Trial, responses: list[Response]) -> dict[str, Any]:
        """Return the columns of `TrialRow` that depend on `responses`, by stored key."""
        first, answers = responses[0], get_answers(trial)
        fields: dict[str, Any] = {
            "rt_ms": None if first.is_timeout else round(1000 * first.reaction_time, 1),
            "timed_out": first.is_timeout,
            "dropped_frames": sum(response.dropped_frames for response in responses),
            "sound_dropouts": sum(response.sound_dropouts for response in responses),
        }
        if first.text is not None:
            fields["response"] = text = " ".join(first.text.split())[:MAX_TYPED_LENGTH]
            if answers.expected:
                fields["correct"] = is_same_utterance(text, answers.expected, self.design.language)
        elif first.choice is not None and answers.choices:
            fields["response"] = answers.choices[first.choice]
            if answers.expected:
                fields["correct"] = fields["response"] == answers.expected
        ratings = responses if trial.block.task is Task.RATE else responses[1:]
        for position, rating in enumerate(ratings, 1):
            fields[f"rating_{position}"] = None if rating.choice is None else rating.choice + 1
        return fields

    def _save_trial(
        self, trial: Trial, presentations: tuple[Presentation, ...], response_fields: dict[str, Any]
    ) -> _Script[None]:
        block, condition, answers = trial.block, trial.condition, get_answers(trial)
        modality = condition.get_modality(block.task) if presentations else ""
        fields = {
            "participant": self.participant,
            "number": self._log.header.number,
            "group": self._log.header.group,
            "trial": self.completed_count + 1,
            "block": block.name,
            "task": block.task,
            "practice": block.practice,
            "condition": condition.name,
            "present": modality,
            "speed": condition.speed,
            "snr": condition.snr,
            "item": [stimulus.name for stimulus in trial.item],
            "contrast": self._contrasts.get(trial.item, ""),
            "choices": answers.choices,
            "expected": answers.expected,
            "replays": self._trial_replay_count,
            "after_resume": self._is_after_resume,
            "time": get_timestamp(),
            "seed": self.design.seed,
            "design": self._fingerprint,
            "glasshead": __version__,
            "clips": [self.stimuli.get_clip_path(presentation).stem for presentation in presentations],
        }
        if modality in ("video", "both"):
            fields |= condition.model_dump(include={"view", "method", "coils_only", "cues"})
        for position, stimulus in enumerate(trial.presented_stimuli, 1):
            fields[f"stimulus_{position}"] = stimulus.name
        yield from self._save_entry(TrialRow.model_validate(fields | response_fields))
        self.completed_count += 1
        self._is_after_resume = False

    def _save_entry(self, entry: LogEntry) -> _Script[None]:
        yield from self._retry_write(partial(append_log_entry, self._log.path, entry))

    def _retry_write[T](self, write: Callable[[], T]) -> _Script[T]:
        """Call `write` until it succeeds, showing each error, so that a full disk loses no response."""
        while True:
            try:
                return write()
            except GlassheadError as error:
                yield MessageScreen(f"{error} Please call the experimenter; Continue tries again.")
