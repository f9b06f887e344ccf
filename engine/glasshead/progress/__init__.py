"""The local store of learners' attempts, the review schedule, and the export for teachers."""

from glasshead.progress.export import export_profile
from glasshead.progress.records import (
    Actor,
    AttemptRecord,
    ChoiceRecord,
    Completion,
    DailyCount,
    Profile,
    SessionRecord,
    Skill,
)
from glasshead.progress.schedule import PASS_THRESHOLD, ReviewState, compute_review_states, get_due_reviews
from glasshead.progress.store import MAX_NAME_LENGTH, Store

__all__ = [
    "MAX_NAME_LENGTH",
    "PASS_THRESHOLD",
    "Actor",
    "AttemptRecord",
    "ChoiceRecord",
    "Completion",
    "DailyCount",
    "Profile",
    "ReviewState",
    "SessionRecord",
    "Skill",
    "Store",
    "compute_review_states",
    "export_profile",
    "get_due_reviews",
]
