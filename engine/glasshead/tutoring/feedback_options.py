"""The feedback available for an attempt. The automatic tutor and the wizard both select from it."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from glasshead import advice
from glasshead.advice import Change
from glasshead.advice.feedback_kinds import CUSTOM_KINDS, FeedbackKind, FeedbackName, parse_feedback_name
from glasshead.lessons import CustomFeedback, CustomFeedbackKind, Item, Lesson
from glasshead.messages import MessageCatalog, load_catalog
from glasshead.phones import Phone, RhoticShape
from glasshead.tutoring.exercise import Attempt, Exercise
from glasshead.tutoring.feedback import Feedback, Movement, PhoneHighlight, Sentence
from glasshead.tutoring.spelling_hints import build_spelling_hint

MAX_CUSTOM_FEEDBACK = len(CUSTOM_KINDS)
_GENERIC_KINDS = (
    FeedbackKind.ENCOURAGE,
    FeedbackKind.AGAIN,
    FeedbackKind.REPEAT,
    FeedbackKind.UNSURE,
    FeedbackKind.COMPARE,
    FeedbackKind.MOVE_ON,
    FeedbackKind.NEXT,
)
_CONTROL_KINDS = (FeedbackKind.USE_SLOW, FeedbackKind.USE_LISTEN, FeedbackKind.USE_DIFFERENCE)
_PHONE_KINDS = (FeedbackKind.FEEL, FeedbackKind.SPELLING, FeedbackKind.DESCRIBE)


@dataclass(frozen=True)
class FeedbackOptions:
    """Builds feedback for one exercise and its latest attempt."""

    lesson: Lesson
    exercise: Exercise
    attempt: Attempt | None = None
    praise_count: int = 0
    """The number of accepted attempts so far, which selects the variant of the praise."""
    phone_index: int | None = None
    """The index of the phone that the feedback must refer to; None selects it automatically."""
    rhotic: RhoticShape = RhoticShape.CURLED

    @property
    def messages(self) -> MessageCatalog:
        return load_catalog(self.lesson.feedback_language)

    @property
    def language(self) -> str:
        return self.messages.code

    @cached_property
    def highlight(self) -> PhoneHighlight | None:
        """The phone at `phone_index`, else the item's target, else the one that the assessment reports."""
        item = self.exercise.item
        judgement = self.attempt.judgement if self.attempt and self.attempt.item is item else None
        reported_index = None
        if judgement:
            error = judgement.blamed
            reported_index = error.index if error and error.expected else judgement.uncertain_phone_index
        for index in (self.phone_index, item.target_index, reported_index):
            if index is not None:
                return PhoneHighlight(min(index, len(item.pronunciation.phones) - 1))
        return None

    @property
    def target(self) -> Phone | None:
        return self.exercise.item.pronunciation.phones[self.highlight.index] if self.highlight else None

    @cached_property
    def custom_feedback(self) -> dict[FeedbackKind, CustomFeedback]:
        """The lesson's own corrections for this item."""
        corrections = self.lesson.find_custom_feedback(self.exercise.item, "correction")
        return dict(zip(CUSTOM_KINDS, corrections, strict=False))

    def list_names(self) -> list[FeedbackName]:
        """Return the name of all feedback that a wizard can send, the most probable first."""
        corrections = _get_corrections(self.language, self.target, self.rhotic)
        matching = [change for change in Change if corrections[change].end == self.target]
        names = [FeedbackKind.ACCEPT, *self.custom_feedback, *_GENERIC_KINDS, *matching, *_PHONE_KINDS]
        return list(dict.fromkeys([*names, *_CONTROL_KINDS, *Change]))

    def build_feedback(self, name: str) -> Feedback | None:
        """Return the feedback whose `FeedbackName` has the value `name`, or None if it does not apply."""
        kind = parse_feedback_name(name)
        if isinstance(kind, Change):
            return self._build_correction(kind)
        if kind is None:
            return None
        if kind is FeedbackKind.ACCEPT or kind in _GENERIC_KINDS:
            return self.build_generic_feedback(kind)
        if kind in _CONTROL_KINDS:
            sentence = replace(self._format_sentence(kind), control=kind.removeprefix("use-"))
            return Feedback(kind, (sentence,), self.highlight)
        if kind in _PHONE_KINDS:
            sentence = self._build_phone_sentence(kind)
            return Feedback(kind, (sentence,), self.highlight) if sentence else None
        return self._build_custom_correction(kind) if kind in self.custom_feedback else None

    def build_generic_feedback(self, kind: FeedbackKind) -> Feedback:
        """Return feedback of a `kind` that applies to every item, such as `ACCEPT` or `MOVE_ON`."""
        if kind is FeedbackKind.ACCEPT:
            key = "feedback.accept-after-effort" if self.exercise.error_count else "feedback.accept"
            default = Sentence(self.messages.format(key, self.praise_count))
            return Feedback(kind, (self._find_custom_sentence("praise", self.praise_count) or default,))
        variant = self.exercise.count_feedback(kind)
        custom = self._find_custom_sentence("encouragement", variant) if kind == "encourage" else None
        return Feedback(kind, (custom or self._format_sentence(kind),))

    def find_difference_movement(self, last_feedback: Feedback | None) -> Movement | None:
        """Return what Show difference demonstrates: `last_feedback`'s movement, else the item's contrast."""
        contrast = self.exercise.item.contrast
        movement = last_feedback.movement if last_feedback else None
        if movement is None and self.target:
            movement = Movement(None, self.target)
        if movement and movement.start is None and contrast and contrast.target == movement.end:
            return Movement(contrast.error, movement.end)
        return movement

    def _format_sentence(self, kind: FeedbackKind) -> Sentence:
        variant = self.praise_count + self.exercise.count_feedback(kind)
        return Sentence(self.messages.format(f"feedback.{kind}", variant))

    def _find_custom_sentence(self, kind: CustomFeedbackKind, variant: int) -> Sentence | None:
        error = self.attempt.judgement.blamed if self.attempt and self.attempt.judgement else None
        heard = error.heard if error and kind in ("spelling", "feel") else None
        matches = self.lesson.find_custom_feedback(self.exercise.item, kind, heard)
        return Sentence(matches[variant % len(matches)].text) if matches else None

    def _build_phone_sentence(self, kind: FeedbackKind) -> Sentence | None:
        highlight, target, item = self.highlight, self.target, self.exercise.item
        custom = None
        if kind is not FeedbackKind.DESCRIBE and (highlight is None or highlight.index == item.target_index):
            custom_kind = "spelling" if kind is FeedbackKind.SPELLING else "feel"
            custom = self._find_custom_sentence(custom_kind, self.exercise.count_feedback(kind))
        if highlight is None or target is None:
            return custom
        if kind is FeedbackKind.SPELLING:
            return custom or build_spelling_hint(item, highlight.index, self.messages)
        format_text = advice.get_tactile_cue if kind is FeedbackKind.FEEL else advice.describe_phone
        text = custom.text if custom else format_text(target, self.language, rhotic=self.rhotic)
        return Sentence(text, movement=Movement(None, target))

    def _build_custom_correction(self, kind: FeedbackKind) -> Feedback:
        custom, item = self.custom_feedback[kind], self.exercise.item
        target = custom.target or item.target
        movement = Movement(custom.heard, target) if target else None
        highlight = None if item.target_index is None else PhoneHighlight(item.target_index, custom.heard)
        return Feedback(kind, (Sentence(custom.text, movement=movement),), highlight)

    def _build_correction(self, change: Change) -> Feedback:
        correction = _get_corrections(self.language, self.target, self.rhotic)[change]
        movement = Movement(correction.start, correction.end, change=change)
        return Feedback(change, (Sentence(correction.text, movement=movement),), self.highlight)


def build_difference_sentence(
    item: Item, movement: Movement, messages: MessageCatalog, rhotic: RhoticShape
) -> Sentence:
    """Return the narration of `movement` in `item`: the instruction for it, or how its end phone is made.

    The subtitle names the item and its competitor if `movement` is their contrast. They are not spoken,
    because the feedback voice may have another language.
    """
    start, end = movement.start, movement.end
    if start is None or start == end:
        return Sentence(
            advice.describe_phone(end, messages.code, rhotic=rhotic), movement=Movement(None, end)
        )
    substitution = advice.advise_substitution(end, start, language=messages.code, rhotic=rhotic)
    change, instruction = movement.change or substitution.change, substitution.summary
    if change and change is not substitution.change:
        instruction = _get_corrections(messages.code, end, rhotic)[change].text
    text, contrast = instruction, item.contrast
    if item.competitor_text and contrast and (contrast.error, contrast.target) == (start, end):
        words = messages.format("feedback.difference-spoken", word=item.text, rival=item.competitor_text)
        text = f"{words} {instruction}"
    return Sentence(text, instruction, replace(movement, change=change))


def create_typed_feedback(text: str) -> Feedback:
    """Return feedback that speaks the wizard's `text`, with its whitespace normalized."""
    return Feedback(FeedbackKind.TYPED, (Sentence(" ".join(text.split())),))


@cache
def _get_corrections(
    language: str, target: Phone | None, rhotic: RhoticShape
) -> dict[Change, advice.Correction]:
    return {
        correction.change: correction
        for correction in advice.list_corrections(language, target=target, rhotic=rhotic)
    }
