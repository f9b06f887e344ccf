"""The playback steps of a lesson, which run in sequence."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from glasshead.advice.feedback_kinds import Effect, FeedbackKind
from glasshead.lessons import Item, Lesson
from glasshead.messages import load_catalog
from glasshead.tutoring.exercise import Attempt
from glasshead.tutoring.feedback import Feedback, Sentence

SLOW_SPEED = 0.5
_MAX_SUBTITLE_LENGTH = 110
_SENTENCE_BOUNDARY = re.compile(r"(?<=[^.]{20}[.!?])\s+(?=[A-ZÀ-Ý])")


@dataclass(frozen=True, eq=False)
class _SentenceStep:
    sentence: Sentence
    following_item: Item | None = None
    """The item whose reference follows, which reduces the time for a time-limited sentence."""

    @property
    def cache_key(self) -> Hashable:
        """Equal for steps that have the same speech."""
        sentence = self.sentence
        following = (
            self.following_item.pronunciation if self.following_item and sentence.is_time_limited else None
        )
        return sentence.text, sentence.tts_text, bool(sentence.movement), following


class SpeakSentence(_SentenceStep):
    """Speak and subtitle a sentence. The step ends with the speech."""


class ShowMovement(_SentenceStep):
    """Speak a sentence over its movement. The step ends when both have finished."""


@dataclass(frozen=True, eq=False)
class PlayReference:
    """Play the reference speech of an item."""

    item: Item
    speed: float = 1.0
    is_audio_only: bool = False
    """Whether the head and the subtitle must not reveal the item."""
    word_index: int | None = None
    """The one word of a sentence to play; None plays all of it."""
    beats: tuple[int, ...] = ()
    """The indices of the vowels on which the head shows the stress."""
    is_trimmed: bool = False
    """Whether the silence after the speech is removed, so that the learner's turn starts sooner."""

    @property
    def cache_key(self) -> Hashable:
        """Equal for steps that have the same speech."""
        return (
            self.item.pronunciation,
            self.item.competitor,
            self.item.recording,
            self.speed,
            self.word_index,
            self.beats,
            self.is_trimmed,
        )


@dataclass(frozen=True, eq=False)
class ReplayAttempt:
    """Play the learner's recording."""

    attempt: Attempt
    word_index: int | None = None
    """The one word of a sentence to play; None plays all of it."""


type Step = SpeakSentence | ShowMovement | PlayReference | ReplayAttempt


def build_introduction(
    lesson: Lesson, *, include_instructions: bool, is_hands_free: bool = False, shows_tongue: bool = True
) -> list[Step]:
    """Return the steps of the lesson's own introduction, then with `include_instructions` those on the controls."""
    custom = [Sentence(lesson.introduction)] if lesson.introduction and shows_tongue else []
    if not include_instructions:
        return build_speech_steps(custom)
    messages = load_catalog(lesson.feedback_language)
    texts = messages.get_table("introduction")
    if not shows_tongue:
        del texts["buttons"]  # Like a lesson's own introduction, it refers to the articulation.
    if is_hands_free:
        texts["record"] = messages.format("feedback.record-hands-free")
    welcome, *instructions = (Sentence(text, control=control) for control, text in texts.items())
    return build_speech_steps([*(custom or [welcome]), *instructions])


def build_feedback_steps(feedback: Feedback, item: Item, attempt: Attempt | None) -> list[Step]:
    """Return the steps that deliver `feedback` on `item`. `attempt` is the one that it answers, if any."""
    has_reference = feedback.effect in (Effect.CORRECT, Effect.REPEAT)
    steps = build_speech_steps(feedback.sentences, item if has_reference else None)
    if feedback.name is FeedbackKind.COMPARE and attempt:
        steps.append(ReplayAttempt(attempt))
    if has_reference:
        steps.append(PlayReference(item, feedback.reference_speed, beats=feedback.beats, is_trimmed=True))
    return steps


def build_speech_steps(sentences: Iterable[Sentence], following_item: Item | None = None) -> list[Step]:
    """Return a step for each spoken sentence. A long text is split, so that synthesis starts playing sooner."""
    steps: list[Step] = []
    for sentence in sentences:
        if sentence.is_spoken:
            is_long = len(sentence.text) > _MAX_SUBTITLE_LENGTH and not sentence.tts_text
            parts = _SENTENCE_BOUNDARY.split(sentence.text) if is_long else [sentence.text]
            steps += [SpeakSentence(replace(sentence, text=part), following_item) for part in parts]
    return steps
