"""The record, transcribe and questionnaire tasks, timeouts, exclusion rules and previews."""

import sys

import numpy as np
import pytest
from scipy import stats

from glasshead.analysis import read_results
from glasshead.audio import Sound, read_sound, write_sound
from glasshead.experiments import (
    DesignError,
    Experiment,
    FinishedScreen,
    LessonScreen,
    MessageScreen,
    Question,
    RecordingScreen,
    Response,
    parse_design,
    resolve_lesson,
)
from glasshead.experiments.scoring import is_same_utterance
from glasshead.progress import Store
from glasshead.tutoring import LessonCondition
from glasshead.tutoring.study_lesson import prepare_study_lesson

TONE = Sound(0.3 * np.sin(np.arange(4000) / 3), 16000).pad(0.2, 0.2)
RECORD_BLOCK = "{name: r, task: record, items: [lay]}"


def create_experiment(directory, blocks, settings=""):
    write_sound(directory / "tone.wav", TONE)
    (directory / "a.yaml").write_text(
        f"title: t\n{settings}\nstimuli: [{{name: lay, recording: tone.wav}}, {{name: ray, recording: tone.wav}}]\n"
        f"conditions: [{{name: c, present: audio}}]\nblocks: [{blocks}]"
    )
    return Experiment(directory / "a.yaml")


def answer_questions(run, respond):
    while not isinstance(run.screen, FinishedScreen):
        run.submit_response(respond(run.screen)) if isinstance(run.screen, Question) else run.advance()
    run.close()


def select_choice(question, is_correct, reaction_time=0.5):
    index = question.choices.index(question.presentations[0].stimulus.name)
    return Response(index if is_correct else 1 - index, reaction_time)


def test_silence_is_recorded_again_and_no_recording_is_overwritten(tmp_path):
    experiment = create_experiment(tmp_path, RECORD_BLOCK.replace("items", "practice: yes, items"))
    for index, gain in enumerate((1, 0.5), 1):
        run = experiment.start("P1")
        run.submit_recording(Sound(np.random.default_rng(0).normal(0, 0.01, 16000), 16000))
        assert "no speech" in run.screen.text
        run.advance()
        run.submit_recording(Sound(gain * TONE.samples, TONE.rate))
        assert isinstance(run.screen, FinishedScreen), "there is no feedback, even in practice"
        run.close()
        log = experiment.find_log("P1")
        assert (log.rows[0].recording, log.rows[0].replays) == (f"recordings/P1/r/lay-{index}.wav", 1)
        log.path.unlink()
    assert read_sound(experiment.directory / "recordings/P1/r/lay-1.wav").samples.max() == pytest.approx(
        0.3, abs=0.01
    )


def test_a_repeat_prompt_presents_the_stimulus_first(tmp_path):
    run = create_experiment(tmp_path, RECORD_BLOCK.replace("items", "prompt: repeat, items")).start("P1")
    run.close()
    assert run.stimuli.load_clip(run.screen.presentations[0]).sound is not None


@pytest.mark.parametrize(
    ("response", "expected", "is_correct"),
    [(" Right. ", "right", True), ("write", "right", True), ("light", "right", False), ("§", "right", False)],
)
def test_a_typed_response_is_scored_by_spelling_or_pronunciation(response, expected, is_correct):
    assert is_same_utterance(response, expected, "en-US") == is_correct


def test_only_valid_responses_end_a_question(tmp_path):
    questions = "[{name: age}, {name: remarks, optional: yes}, {name: hand, choices: [left, right]}]"
    experiment = create_experiment(tmp_path, f"{{name: q, task: questionnaire, questions: {questions}}}")
    run = experiment.start("P1")
    for invalid, valid in (
        (Response(None, 1, text=" "), Response(None, 1, text="=41")),
        (Response(None, 1), Response(None, 1, text="")),
        (Response(None, 1, text="both"), Response(1, 1)),
    ):
        screen = run.screen
        run.submit_response(invalid)
        assert run.screen is screen
        run.submit_response(valid)
    run.close()
    assert [row.response for row in experiment.find_log("P1").rows] == ["=41", "", "right"]
    assert sys.platform == "win32" or not experiment.find_log("P1").path.stat().st_mode & 0o077


def test_timeouts_slow_responses_and_inaccurate_participants_are_excluded(tmp_path):
    experiment = create_experiment(
        tmp_path,
        "{name: b, task: identify, repeats: 4, timeout: 5, items: [[lay, ray]]}",
        "exclude: {slower than: 3000, accuracy below: 60%}",
    )
    for code, outcomes in {"P1": "cccccccw", "P2": "ccccctsw", "P3": "cccccccc", "P4": "cccctttt"}.items():
        remaining = list(outcomes)

        def respond(question, remaining=remaining):
            outcome = remaining.pop()
            return (
                Response(None, 5)
                if outcome == "t"
                else select_choice(question, outcome != "w", 4 if outcome == "s" else 0.5)
            )

        answer_questions(experiment.start(code), respond)
    report = read_results(experiment.path).build_report()
    assert report.summary == (
        "3 participants and 22 trials, without practice.",
        "Excluded: 1 participant with accuracy below 60% (P4), with 8 trials.",
        "Excluded: 1 trial with no response before the timeout.",
        "Excluded: 1 response slower than 3000 ms.",
    )
    (row,) = next(section for section in report.sections if section.title == "Comparisons").tables[0].rows
    test = stats.ttest_1samp([700 / 8, 500 / 6, 100], 50)
    assert (row[1], row[4], row[6]) == ("50.0", f"{test.statistic:.2f}", f"{test.pvalue:.3f}")
    assert stats.binomtest(20, 22).pvalue < 0.001 and row[7] == "<0.001"


def test_a_preview_enrols_nobody_and_can_skip_blocks(tmp_path):
    lesson = "{name: l, task: lesson, lesson: l-r, conditions: c, attempts: 2}"
    experiment = create_experiment(
        tmp_path, f"{RECORD_BLOCK.replace('[lay]', '[lay, ray]')}, {lesson}", "volume check: yes"
    )
    run = experiment.preview()
    assert (
        isinstance(run.screen, MessageScreen)
        and run.stimuli.load_clip(run.screen.looped_audio).duration > 1.5
    )
    run.advance()
    run.submit_recording(TONE)
    assert isinstance(run.screen, RecordingScreen)
    run.skip_block()
    assert isinstance(run.screen, LessonScreen)
    assert prepare_study_lesson(run, run.screen).condition == LessonCondition(view=None, attempts_per_item=2)
    run.close()
    assert not run.results_directory.exists()
    assert not experiment.read_logs() and not (experiment.directory / "recordings").exists()
    assert "preview" not in [profile.name for profile in Store().list_profiles()]


def test_the_builtin_study_tests_six_trained_and_four_untrained_pairs():
    experiment = Experiment("tongue-training")
    pre_test, training, post_test = experiment.design.blocks[2:]
    trained_words = {item.text for item in resolve_lesson(training.lesson, experiment.path.parent).items}
    assert pre_test.items == post_test.items
    assert [len(trained_words.intersection(pair)) for pair in pre_test.items] == [2] * 6 + [0] * 4


def test_the_builtin_study_assigns_its_four_groups_in_rotation():
    experiment, conditions = Experiment("tongue-training"), []
    for number in range(1, 6):
        run = experiment.preview(number=number)
        while not isinstance(run.screen, LessonScreen):
            run.skip_block()
        condition = prepare_study_lesson(run, run.screen).condition
        conditions.append((condition.view, condition.has_feedback))
        run.close()
    assert conditions == [(None, False), (None, True), ("front", True), ("cutaway", True), (None, False)]


@pytest.mark.parametrize(
    ("condition", "block", "expected"),
    [
        ("snr: 0", "task: lesson, lesson: l-r, conditions: c", "A lesson cannot apply “snr”"),
        ("feedback: no", "task: lesson, lesson: l-r, conditions: c", "needs “attempts” or “minutes”"),
        ("view: front", "task: lesson, lesson: l-r, conditions: d", "no condition “d”"),
        ("view: front", "task: lesson, lesson: l-r, attempts: 2, minutes: 5", "not both"),
        ("feedback: no", "task: rate, items: [a]", "only lessons apply"),
        ("view: front", "task: record, feedback: yes, items: [a]", "cannot apply “feedback”"),
        ("view: front", "task: record, conditions: c, items: [a]", "only with “prompt: repeat”"),
        ("view: front", "task: questionnaire, questions: [{name: a, choice: b}]", "did you mean “choices”"),
        (
            "view: front",
            "task: questionnaire, questions: [{name: a, choices: [b, c], exclude if: d}]",
            "not among",
        ),
    ],
)
def test_a_setting_that_cannot_apply_is_rejected(condition, block, expected):
    with pytest.raises(DesignError, match=f"line 3: .*{expected}"):
        parse_design(
            f"title: t\nconditions: [{{name: c, {condition}}}]\nblocks: [{RECORD_BLOCK}, {{name: b, {block}}}]"
        )


def test_a_repeated_perception_task_gives_gains_by_group(tmp_path):
    block = "{name: %s, task: identify, items: [[lay, ray]]}"
    blocks = f"{block % 'pre'}, {{name: l, task: lesson, lesson: l-r, conditions: c}}, {block % 'post'}"
    experiment = create_experiment(tmp_path, blocks)
    run = experiment.start("P1")
    for is_correct in (False, True, None, True, True):
        run.end_lesson(completed=True) if is_correct is None else run.submit_response(
            select_choice(run.screen, is_correct)
        )
    run.close()
    section = read_results(experiment.path).build_report().sections[0]
    assert (section.title, section.tables[0].rows[0][:5]) == (
        "Gains: identify",
        ("c", "1", "50.00", "100.00", "50.00"),
    )
