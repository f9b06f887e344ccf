"""Feedback sentences that belong to a lesson, and the built-in spelling notes."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Literal

from glasshead.phones import PHONES, Phone
from glasshead.storage.paths import ASSETS

type CustomFeedbackKind = Literal["correction", "spelling", "feel", "encouragement", "praise"]


@dataclass(frozen=True)
class CustomFeedback:
    """A sentence of a lesson's own feedback, in its feedback language."""

    text: str
    kind: CustomFeedbackKind = "correction"
    target: Phone | None = None
    """Restricts it to items that practise this phone."""
    heard: Phone | None = None
    """Restricts it to attempts in which this phone was produced instead."""


def find_spelling_notes(target: Phone, letters: str, heard: Phone | None) -> list[CustomFeedback]:
    """Return the built-in English notes on `target` spelled as `letters`, for the produced phone `heard`."""
    return [
        CustomFeedback(note["text"], "spelling", target)
        for note in _load_spelling_notes()
        if PHONES[note["target"]] == target
        and letters.lower() in note["letters"].split()
        and ("heard" not in note or (heard is not None and heard.ipa in note["heard"].split()))
    ]


@cache
def _load_spelling_notes() -> list[dict[str, str]]:
    return tomllib.loads((ASSETS / "lessons" / "english-notes.toml").read_text("utf-8"))["notes"]
