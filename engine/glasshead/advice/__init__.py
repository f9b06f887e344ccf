"""Corrective feedback for a judgement, in each feedback language."""

from glasshead.advice.articulatory_changes import Change
from glasshead.advice.corrections import Correction, list_corrections
from glasshead.advice.generation import (
    advise,
    advise_substitution,
    describe_phone,
    describe_production,
    get_tactile_cue,
    list_summaries,
)
from glasshead.advice.phone_position import PhonePosition
from glasshead.advice.result import Advice, AdviceKind
from glasshead.messages import list_feedback_languages

__all__ = [
    "Advice",
    "AdviceKind",
    "Change",
    "Correction",
    "PhonePosition",
    "advise",
    "advise_substitution",
    "describe_phone",
    "describe_production",
    "get_tactile_cue",
    "list_corrections",
    "list_feedback_languages",
    "list_summaries",
]
