"""The label of each wizard action and logged event."""

from functools import cache

from glasshead.advice import list_corrections
from glasshead.tutoring.feedback_options import MAX_CUSTOM_FEEDBACK

_TITLES = {
    "accept": "Accept",
    "suggestion": "Send",
    "encourage": "Encourage",
    "repeat": "Repeat",
    "next": "Next word",
    "move-on": "Move on",
    "unsure": "Not sure",
    "cancel": "Cancel",
    "replay": "Replay",
    "type": "Type",
    "feel": "Feel it",
    "spelling": "Spelling",
    "describe": "Describe it",
    "use-slow": "Try slowly",
    "use-listen": "Hear yourself",
    "use-difference": "See difference",
    "compare": "Cannot judge",
    "unusable": "Could not hear",
    "pick": "Went to",
    "mode": "Changed mode",
    "finished": "End of the lesson",
    "button-repeat": "Pressed Repeat",
    "button-slow": "Pressed Repeat slowly",
    "button-listen": "Pressed Listen",
    "button-difference": "Pressed Show difference",
    "button-compare": "Pressed Compare",
    "button-explain": "Pressed Why",
    "again": "Again",
    "typed": "A typed sentence",
}


@cache
def get_action_labels() -> dict[str, str]:
    """Return the English label of every action and event, by its stored name."""
    custom_labels = {
        f"own-{number}": f"The lesson's correction {number}" for number in range(1, MAX_CUSTOM_FEEDBACK + 1)
    }
    return (
        _TITLES
        | custom_labels
        | {correction.change.value: correction.label for correction in list_corrections("en")}
    )


def get_action_label(name: str) -> str:
    """Return the label of the action `name`, or `name` itself if it has none."""
    return get_action_labels().get(name, name)
