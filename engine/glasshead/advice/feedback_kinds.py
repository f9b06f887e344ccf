"""The kinds of feedback and the verdict that each implies. The values are stored in the progress database."""

from enum import Enum, StrEnum, auto

from glasshead.advice.articulatory_changes import Change


class Effect(Enum):
    """The verdict that feedback gives on an attempt, and what the lesson does next."""

    ACCEPT = auto()
    """Correct: advance."""
    CORRECT = auto()
    """Incorrect: replay the reference, then await another attempt."""
    PROMPT = auto()
    """Incorrect: await another attempt."""
    SKIP = auto()
    """Incorrect: advance."""
    REPEAT = auto()
    """No verdict: replay the reference, then await another attempt."""
    REMARK = auto()
    """No verdict: await another attempt."""
    NEXT = auto()
    """No verdict: advance."""

    @property
    def should_advance(self) -> bool:
        return self in (Effect.ACCEPT, Effect.SKIP, Effect.NEXT)

    @property
    def is_correct(self) -> bool | None:
        """The verdict, or None if there is none."""
        if self in (Effect.REPEAT, Effect.REMARK, Effect.NEXT):
            return None
        return self is Effect.ACCEPT


class FeedbackKind(StrEnum):
    """Every kind of feedback except the articulatory corrections, which are the members of `Change`."""

    ACCEPT = "accept"
    AGAIN = "again"
    ENCOURAGE = "encourage"
    USE_SLOW = "use-slow"
    USE_LISTEN = "use-listen"
    USE_DIFFERENCE = "use-difference"
    MOVE_ON = "move-on"
    REPEAT = "repeat"
    UNSURE = "unsure"
    COMPARE = "compare"
    UNUSABLE = "unusable"
    TYPED = "typed"
    NEXT = "next"
    FEEL = "feel"
    SPELLING = "spelling"
    DESCRIBE = "describe"
    CUSTOM_1 = "own-1"
    CUSTOM_2 = "own-2"
    CUSTOM_3 = "own-3"
    CUSTOM_4 = "own-4"
    CUSTOM_5 = "own-5"
    CUSTOM_6 = "own-6"
    CUSTOM_7 = "own-7"
    CUSTOM_8 = "own-8"
    CUSTOM_9 = "own-9"


type FeedbackName = FeedbackKind | Change

CUSTOM_KINDS = tuple(kind for kind in FeedbackKind if kind.name.startswith("CUSTOM_"))
"""The kinds of a lesson's own corrections for one item, in order."""

_KIND = FeedbackKind
_NAMES_BY_EFFECT: dict[Effect, tuple[FeedbackName, ...]] = {
    Effect.ACCEPT: (_KIND.ACCEPT,),
    Effect.CORRECT: (_KIND.AGAIN, _KIND.FEEL, _KIND.SPELLING, _KIND.DESCRIBE, *CUSTOM_KINDS, *Change),
    Effect.PROMPT: (_KIND.ENCOURAGE, _KIND.USE_SLOW, _KIND.USE_LISTEN, _KIND.USE_DIFFERENCE),
    Effect.SKIP: (_KIND.MOVE_ON,),
    Effect.REPEAT: (_KIND.REPEAT, _KIND.UNSURE, _KIND.COMPARE),
    Effect.REMARK: (_KIND.UNUSABLE, _KIND.TYPED),
    Effect.NEXT: (_KIND.NEXT,),
}
EFFECTS: dict[FeedbackName, Effect] = {
    name: effect for effect, names in _NAMES_BY_EFFECT.items() for name in names
}
_NAMES_BY_VALUE = {name.value: name for name in EFFECTS}


def parse_feedback_name(value: str) -> FeedbackName | None:
    """Return the `FeedbackKind` or `Change` whose stored value is `value`, or None if there is none."""
    return _NAMES_BY_VALUE.get(value)


def get_verdict(value: str) -> bool | None:
    """Return the verdict of the feedback stored as `value`; None if it gives none or `value` is unknown."""
    name = parse_feedback_name(value)
    return EFFECTS[name].is_correct if name else None
