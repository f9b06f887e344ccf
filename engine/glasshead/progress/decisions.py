"""Who decided each attempt and what the learner was told, derived from the log of choices."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from glasshead.advice.feedback_kinds import get_verdict
from glasshead.progress.records import AttemptRecord, ChoiceRecord


@dataclass(frozen=True)
class Decision:
    choice: ChoiceRecord
    """The first answer to the attempt, or the last later feedback that changed its verdict."""
    suggested: str
    """The name of the feedback that the tutor suggested, or empty."""
    sent_text: str
    """All the feedback on the attempt that was sent and not cancelled."""


def resolve_decisions(choices: Iterable[ChoiceRecord]) -> dict[int, Decision]:
    """Replay the log, applying cancellations and overrules.

    Parameters
    ----------
    choices
        Oldest first within each attempt.

    Returns
    -------
    dict
        A decision by attempt id, for each attempt that has feedback which was not cancelled.
    """
    sent: dict[int, list[ChoiceRecord]] = defaultdict(list)
    for choice in choices:
        if choice.attempt_id is None:
            continue
        if choice.selected == "cancel":
            del sent[choice.attempt_id][-1:]
        else:
            sent[choice.attempt_id].append(choice)
    return {attempt_id: _resolve_decision(feedback) for attempt_id, feedback in sent.items() if feedback}


def _resolve_decision(feedback: list[ChoiceRecord]) -> Decision:
    deciding = feedback[0]
    for choice in feedback[1:]:
        if get_verdict(choice.selected) not in (None, get_verdict(deciding.selected)):
            deciding = choice
    return Decision(deciding, feedback[0].suggested, " ".join(filter(None, (c.text for c in feedback))))


def get_sent_advice(attempt: AttemptRecord, decisions: dict[int, Decision]) -> str:
    """Return what the learner was told about `attempt`. `AttemptRecord.advice` is only the tutor's suggestion."""
    return decisions[attempt.id].sent_text if attempt.id in decisions else ""


def get_decider(attempt: AttemptRecord, decisions: dict[int, Decision]) -> str:
    """Return "wizard" or "tutor", or "" if `attempt` has neither an answer nor a verdict."""
    if attempt.id in decisions:
        return decisions[attempt.id].choice.actor
    return "" if attempt.right is None else "tutor"
