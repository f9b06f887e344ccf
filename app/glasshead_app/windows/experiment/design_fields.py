"""The fields of the design dialog, in the order of the design file."""

from collections.abc import Callable

from glasshead_app.widgets.field_form import Fields, FieldSpec
from glasshead_app.widgets.render_choices import CUES, LANGUAGE, METHODS, VIEWS


def _applies_to(*tasks: str) -> Callable[[Fields], bool]:
    return lambda fields: fields.get("task") in tasks


def _has_video(fields: Fields) -> bool:
    return fields.get("present") != "audio"


def _has_audio(fields: Fields) -> bool:
    return fields.get("present") != "video"


_SCORED = _applies_to("pairs", "identify", "ax", "abx", "transcribe")
_PERCEPTUAL = _applies_to("pairs", "identify", "ax", "abx", "transcribe", "rate")
_TRIALS = _applies_to("pairs", "identify", "ax", "abx", "transcribe", "rate", "record")


def _has_conditions(fields: Fields) -> bool:
    return _PERCEPTUAL(fields) or fields.get("task") == "lesson" or fields.get("prompt") == "repeat"


GENERAL = (
    FieldSpec("title", "Title"),
    LANGUAGE,
    FieldSpec("seed", "Seed", "1"),
    FieldSpec("theme", "Screen", choices={"": "Light", "dark": "Dark"}),
    FieldSpec("volume_check", "Volume check", "Play speech to set the volume before starting", "flag"),
    FieldSpec("instructions", "Instructions", "Shown first, and again on resuming", "prose"),
)

EXCLUSIONS = (
    FieldSpec("faster_than", "Responses faster than (ms)", "100"),
    FieldSpec("slower_than", "Responses slower than (ms)", "No limit"),
    FieldSpec("accuracy_below", "Participants with accuracy below (%)", "No limit"),
    FieldSpec("in_block", "In the block", "All but practice", is_applicable=lambda f: "accuracy_below" in f),
    FieldSpec("incomplete_lesson", "Lessons", "Exclude anyone who left one early", "flag"),
    FieldSpec("participants", "These participants", "Codes, such as: P03, P11", "list"),
)

_QUESTION = (
    FieldSpec("name", "Name"),
    FieldSpec("text", "Question", "The name"),
    FieldSpec("choices", "Choices", "None: the answer is typed", "list"),
    FieldSpec("optional", "Optional", "May be left empty", "flag"),
    FieldSpec("exclude_if", "Exclude if", "Answers that exclude", "list"),
)

STIMULUS = (
    FieldSpec("name", "Name", "As the items will call it"),
    FieldSpec("text", "What is said", "The name"),
    FieldSpec("recording", "Recording", "None: the voice says it"),
    FieldSpec(
        "labels",
        "Its labels",
        "None: they are found for you",
        is_applicable=lambda fields: "recording" in fields,
    ),
    FieldSpec("face", "The face says", "What is heard"),
    FieldSpec("voice", "Voice", "The condition's", is_applicable=lambda fields: "recording" not in fields),
    FieldSpec("answer", "Right answer", "What is said"),
)

CONDITION = (
    FieldSpec("name", "Name"),
    FieldSpec(
        "present",
        "Present",
        choices={
            "": "Sound and face (pairs: face only)",
            "audio": "Sound only",
            "video": "Face only",
            "both": "Sound and face, always",
        },
    ),
    FieldSpec(
        "view",
        "View",
        choices=VIEWS,
        is_applicable=_has_video,
    ),
    FieldSpec(
        "cues",
        "Cues",
        kind="list",
        choices=CUES,
        is_applicable=_has_video,
    ),
    FieldSpec(
        "method",
        "Synthesis",
        choices=METHODS,
        is_applicable=_has_video,
    ),
    FieldSpec(
        "coils_only", "Motion", "Coils only, with no contacts laid over", "flag", is_applicable=_has_video
    ),
    FieldSpec(
        "equal_durations",
        "Durations",
        "Make an item's silent clips equal",
        "flag",
        is_applicable=lambda fields: fields.get("present") in (None, "video"),
    ),
    FieldSpec("feedback", "Lesson feedback", choices={"": "Yes", "no": "None: listen and repeat"}),
    FieldSpec("snr", "SNR (dB)", "No noise", is_applicable=_has_audio),
    FieldSpec(
        "noise",
        "Noise",
        "speech; or pink, white or a file",
        is_applicable=lambda f: _has_audio(f) and "snr" in f,
    ),
    FieldSpec("speed", "Speed", "1"),
    FieldSpec("margin", "Margin (s)", "0.4, before and after the speech"),
    FieldSpec("voice", "Voice", "The language's first"),
    FieldSpec("speaker", "Speaker", "Built-in; or a trained directory", is_applicable=_has_video),
)

BLOCK = (
    FieldSpec("name", "Name"),
    FieldSpec(
        "task",
        "Task",
        choices={
            "identify": "Identify one of several",
            "pairs": "Wang's pairs, with realism ratings",
            "ax": "AX: same or different",
            "abx": "ABX",
            "rate": "Rate",
            "transcribe": "Type what was heard",
            "record": "Record words, with no feedback",
            "questionnaire": "Questionnaire",
            "lesson": "A lesson in the tutor",
        },
    ),
    FieldSpec(
        "lesson", "Lesson", "Its name, such as wang-pairs, or its file", is_applicable=_applies_to("lesson")
    ),
    FieldSpec(
        "wizard", "Wizard", "A teacher chooses the feedback", "flag", is_applicable=_applies_to("lesson")
    ),
    FieldSpec("attempts", "Attempts a word", "Until it is right", is_applicable=_applies_to("lesson")),
    FieldSpec("minutes", "Or minutes", "No time limit", is_applicable=_applies_to("lesson")),
    FieldSpec(
        "questions",
        "Questions",
        "question",
        "records",
        is_applicable=_applies_to("questionnaire"),
        record_specs=_QUESTION,
    ),
    FieldSpec(
        "prompt",
        "Prompt",
        choices={"": "Read the word", "repeat": "Hear it, then say it"},
        is_applicable=_applies_to("record"),
    ),
    FieldSpec("items", "Items", "One a line, such as: bat, bet", "items", is_applicable=_TRIALS),
    FieldSpec("instructions", "Instructions", "Shown before this block", "prose"),
    FieldSpec("practice", "Practice", "Leave it out of the results", "flag", is_applicable=_TRIALS),
    FieldSpec(
        "feedback",
        "Feedback",
        choices={"": "Only in practice", "yes": "Yes", "no": "No"},
        is_applicable=_SCORED,
    ),
    FieldSpec("question", "Question", "The task's own", is_applicable=_TRIALS),
    FieldSpec("choices", "Choices", "Each item's own words", "list", is_applicable=_applies_to("identify")),
    FieldSpec(
        "scale",
        "Scale",
        "bad, poor, fair, good, excellent",
        "list",
        is_applicable=_applies_to("pairs", "rate"),
    ),
    FieldSpec(
        "show_target",
        "Target",
        "Show each trial's word",
        "flag",
        is_applicable=_applies_to("rate", "transcribe"),
    ),
    FieldSpec(
        "keys",
        "Keys",
        "1, 2, 3…",
        "list",
        is_applicable=_applies_to("pairs", "identify", "ax", "abx", "rate"),
    ),
    FieldSpec(
        "conditions",
        "Conditions",
        "All; in a lesson, list one for each group",
        "list",
        is_applicable=_has_conditions,
    ),
    FieldSpec(
        "order",
        "Order",
        choices={
            "": "Conditions mixed",
            "blocked": "One condition after another",
            "rotated": "Each item in one condition",
            "between": "One condition for each participant",
            "counterbalanced": "An item's words in counterbalanced order",
        },
        is_applicable=_TRIALS,
    ),
    FieldSpec("repeats", "Repeats", "1", is_applicable=_TRIALS),
    FieldSpec("lists", "Lists", "1; each participant gets one", is_applicable=_TRIALS),
    FieldSpec("replays", "Replays", "0", is_applicable=_PERCEPTUAL),
    FieldSpec("break_every", "Break every", "No breaks; or a number of trials", is_applicable=_TRIALS),
    FieldSpec("gap", "Gap (s)", "0.5, before each stimulus", is_applicable=_TRIALS),
    FieldSpec("fixation", "Fixation (s)", "No cross", is_applicable=_TRIALS),
    FieldSpec(
        "timeout",
        "Timeout (s)",
        "No limit",
        is_applicable=_applies_to("identify", "ax", "abx", "rate", "transcribe"),
    ),
)
