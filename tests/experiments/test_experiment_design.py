import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.errors import GlassheadError
from glasshead.experiments import (
    DesignError,
    Experiment,
    get_design_fields,
    list_builtin_designs,
    parse_design,
    serialize_design,
)

CLEAN = """title: Noise
conditions:
  - name: loud
    snr: -2.5
    equal durations: no
blocks:
  - name: test
    task: identify
    break every: 4
    items:
      - no, know
      - [on, off]
"""


@pytest.mark.parametrize("name", list_builtin_designs())
def test_builtin_designs_validate_and_round_trip(name):
    design = Experiment(name).design
    assert parse_design(serialize_design(get_design_fields(design))) == design


def test_wangs_design_is_the_papers():
    experiment = Experiment("wang")
    test = experiment.design.blocks[-1]
    assert [(c.name, c.view) for c in experiment.design.get_conditions(test)] == [
        ("F", "front"),
        ("FT", "transparent"),
    ]
    assert len(test.items) == 11
    assert test.scale == ("bad", "poor", "fair", "good", "excellent")
    assert all(not c.cues and c.get_modality(test.task) == "video" for c in experiment.design.conditions)


def test_words_that_yaml_would_take_for_truth_values_stay_words():
    assert parse_design(CLEAN).blocks[0].items == (("no", "know"), ("on", "off"))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("\n", "  \n\n"),
        ("  ", "\t"),
        (" ", "\N{NO-BREAK SPACE}"),
        ("-2.5", "-2,5"),
        ("-2.5", "−2.5 dB"),
        ("task: identify", "Task: Identify"),
        ("break every", "Break_Every"),
        ("durations: no", "durations: FALSE"),
        ("no, know", "no,know,"),
        ("title: Noise", "# A comment\nTITLE: 'Noise'\nseed:"),
    ],
)
def test_formatting_variants_parse_to_the_same_design(clean, typed):
    assert parse_design(CLEAN.replace(clean, typed)) == parse_design(CLEAN)


@pytest.mark.parametrize(
    ("clean", "invalid", "line", "cause"),
    [
        ("snr: -2.5", "snr: loud", 4, "must be a number, not “loud”"),
        ("snr: -2.5", "snr: nan", 4, "must be a number"),
        ("snr: -2.5", "snr: -90", 4, "at least -40"),
        ("snr: -2.5", "view: side", 4, "front, transparent"),
        ("snr: -2.5", "name: again", 4, "given twice"),
        ("snr: -2.5", "snr -2.5", 4, "needs a colon"),
        ("break every", "brake every", 9, "did you mean “break every”"),
        ("break every: 4", "keys: f", 9, "must list 2 keys"),
        ("break every: 4", "keys: f, F", 9, "twice"),
        ("break every: 4", "conditions: soft", 9, "no condition “soft”"),
        ("break every: 4", "question: Say: which?", 9, "in straight quotes"),
        ("break every: 4", "choices: no, know", 12, "“on” is not among the choices"),
        ("task: identify", "task: lesson", 8, "needs a line “lesson:”"),
        ("    task: identify\n", "", 7, "“task:” is needed"),
        ("[on, off]", "[on, off", 12, "not closed"),
        ("[on, off]", "on", 12, "2 to 16 choices"),
        ("[on, off]", "*bomb", 12, "in quotes"),
        ("[on, off]", "[" * 5000, 12, "nested"),
        ("[on, off]", "on, o\x00ff", 12, "control character"),
        ("durations: no", "durations: yes", 7, "needs “present: video”"),
        ("title: Noise", "title: Noise\nversion: 2", 2, "update it"),
        ("title: Noise", "title: Noise\nlanguage: Klingon", 2, "must be one of"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_its_line(clean, invalid, line, cause):
    with pytest.raises(DesignError, match=f"^mine.yaml, line {line}: .*{cause}"):
        parse_design(CLEAN.replace(clean, invalid), "mine.yaml")


@pytest.mark.parametrize(
    ("clean", "invalid", "line", "cause"),
    [
        ("[on, off]", "[on, '/θ§/']", 12, "§"),
        ("snr: -2.5", "noise: cafe.wav", 4, "cafe.wav does not exist"),
        ("snr: -2.5", "voice: nobody", 4, "voice must be one of"),
        ("      - [on, off]", "  - name: l\n    task: lesson\n    lesson: none", 14, "neither a lesson file"),
    ],
)
def test_missing_resources_name_their_line(tmp_path, clean, invalid, line, cause):
    with pytest.raises(DesignError, match=f"line {line}: .*{cause}"):
        parse_design(CLEAN.replace(clean, invalid), directory=tmp_path)


def test_too_many_trials_are_rejected_before_planning():
    with pytest.raises(DesignError, match="limit of 10000 trials"):
        parse_design(CLEAN.replace("break every: 4", "repeats: 100") + "      - a, b\n" * 50)


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text(":-[]{},#&*!|>'\"\n\t ?%a1", max_size=6))
def test_a_mutated_design_is_parsed_or_rejected(index, removed, added):
    text = CLEAN[:index] + added + CLEAN[index + removed :]
    try:
        assert parse_design(text).blocks
    except GlassheadError as error:
        assert 1 <= error.line <= text.count("\n") + 1


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=20))
def test_any_word_that_the_dialog_writes_is_read_back(word):
    fields = {"title": word, "blocks": [{"name": word, "task": "rate", "items": [[word]]}]}
    design = parse_design(serialize_design(fields))
    assert (design.title, design.blocks[0].items) == (word, ((word,),))
