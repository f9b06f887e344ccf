"""Selects the few corrections that fit one item and attempt, for the wizard panel."""

from glasshead.advice import Change
from glasshead.advice.differences import compute_differences
from glasshead.advice.feedback_kinds import FeedbackKind, FeedbackName
from glasshead.tutoring.feedback_options import FeedbackOptions

MAX_CHANGE_COUNT = 3


def select_fitting_corrections(options: FeedbackOptions) -> list[FeedbackName]:
    """Return the corrections to offer for `options.target`, the best fitting first.

    Returns
    -------
    list
        The lesson's own corrections for the recognized phone, or else for any; up to `MAX_CHANGE_COUNT` changes
        that lead to the target from the recognized phone or the item's contrast; the lesson's other corrections;
        and the description of the target. Without `options.attempt`, it reveals nothing of the assessment.
    """
    item, highlight, target = options.exercise.item, options.highlight, options.target
    attempt = options.attempt if options.attempt and options.attempt.item is item else None
    changes: list[Change] = []
    recognized_phone = None
    if attempt and highlight:
        phones = attempt.judgement.phones if attempt.judgement else ()
        if highlight.index < len(phones) and phones[highlight.index].is_error:
            recognized_phone = phones[highlight.index].heard
        suggestion = attempt.suggestion
        is_same_phone = suggestion and suggestion.highlight and suggestion.highlight.index == highlight.index
        if suggestion and is_same_phone and isinstance(suggestion.name, Change):
            changes.append(suggestion.name)
    contrast_phone = item.contrast.error if item.contrast and item.contrast.target == target else None
    for phone in (recognized_phone, contrast_phone):
        if target and phone:
            changes += [difference.change for difference in compute_differences(target, phone)]
    matching_kinds = [
        kind for kind, custom in options.custom_feedback.items() if custom.heard in (None, recognized_phone)
    ]
    names = [*matching_kinds, *list(dict.fromkeys(changes))[:MAX_CHANGE_COUNT], *options.custom_feedback]
    return list(dict.fromkeys([*names, *([FeedbackKind.DESCRIBE] if target else [])]))
