from pathlib import Path

import numpy as np
import pytest

from glasshead.audio import Sound, write_sound
from glasshead.errors import GlassheadError
from glasshead.experiments import (
    Experiment,
    FinishedScreen,
    LessonScreen,
    MessageScreen,
    Question,
    Response,
    parse_stored_design,
)
from glasshead.experiments.trial_log import read_log

DESIGN = """title: Tones
instructions: Welcome
stimuli:
  - {name: low, recording: low.wav}
  - {name: high, recording: high.wav}
conditions: [{name: sound, present: audio}]
blocks:
  - {name: warm-up, task: identify, practice: yes, instructions: Try it, items: [[low, high]]}
  - {name: before, task: ax, repeats: 2, break every: 4, replays: 1, items: [[low, high]]}
  - {name: training, task: lesson, lesson: wang-pairs}
  - {name: after, task: abx, keys: [a, b], items: [[low, high]]}
  - {name: liking, task: rate, scale: [dull, fine, lovely], items: [low, high]}
"""


@pytest.fixture
def experiment(tmp_path):
    for name, frequency in (("low", 200), ("high", 400)):
        write_sound(tmp_path / f"{name}.wav", Sound(0.3 * np.sin(np.arange(1600) * frequency / 2546), 16000))
    (tmp_path / "tones.yaml").write_text(DESIGN)
    return Experiment(tmp_path / "tones.yaml")


def run_participant(run, stop_after=None):
    """Select the first choice in every trial, and return the screens that were shown."""
    screens = []
    while not isinstance(run.screen, FinishedScreen) and run.completed_count != stop_after:
        screens.append(run.screen)
        if isinstance(run.screen, Question):
            run.submit_response(Response(0, 0.5, dropped_frames=1))
        elif isinstance(run.screen, LessonScreen):
            run.end_lesson(completed=True)
        else:
            run.advance()
    run.close()
    return screens


def list_trials(log):
    return [
        (row.trial, row.block, row.stimulus_1, row.stimulus_2, row.stimulus_3, row.clips) for row in log.rows
    ]


def test_a_run_goes_through_instructions_practice_breaks_and_the_lesson(experiment):
    screens = run_participant(experiment.start("P1"))
    kinds = "".join(
        {MessageScreen: "m", Question: "?", LessonScreen: "L"}[type(screen)] for screen in screens
    )
    assert kinds == "mm?m?m????m????L??????"
    assert {screens[3].title, screens[5].title} == {"Right", "The answer was"}
    assert screens[-3].keys == ("a", "b")
    rows = experiment.find_log("P1").rows
    for row in rows[2:10]:
        assert row.correct == (row.stimulus_1 == row.stimulus_2)
    for row in rows[10:14]:
        assert row.correct == (row.stimulus_1 == row.stimulus_3)
    assert (rows[-1].rating_1, rows[-1].correct, rows[-1].rt_ms, rows[-1].dropped_frames) == (1, None, 500, 1)
    assert [row.practice for row in rows[:3]] == [True, True, False]
    assert rows[0].seed == 1 and rows[0].glasshead


def test_the_fingerprint_of_a_design_is_that_of_release_0_1_0():
    log_path, *_ = sorted((Path(__file__).parents[1] / "release_fixtures").rglob("participant-*.jsonl"))
    log = read_log(log_path)
    assert parse_stored_design(log).compute_fingerprint() == log.rows[0].design


def test_replays_are_limited_and_recorded(experiment):
    run_participant(experiment.start("P1"), stop_after=2)
    run = experiment.resume("P1")
    while not isinstance(run.screen, Question):
        run.advance()
    assert [run.request_replay(), run.request_replay()] == [True, False]
    run_participant(run, stop_after=4)
    assert [row.replays for row in experiment.find_log("P1").rows] == [0, 0, 1, 0]


@pytest.mark.parametrize("stop", [0, 1, 5, 10, 11, 15])
def test_a_run_resumes_in_the_same_order_after_a_torn_write(experiment, stop):
    run_participant(experiment.start("whole", number=1))
    screens = run_participant(experiment.start("cut", number=1), stop_after=stop)
    with experiment.find_log("cut").path.open("ab") as file:
        file.write(b'{"participant":"cut","numb')
    experiment.path.write_text(DESIGN.replace("repeats: 2", "repeats: 3"))
    screens += run_participant(Experiment(experiment.path).resume("CUT"))
    log = experiment.find_log("cut")
    assert list_trials(log) == list_trials(experiment.find_log("whole"))
    assert [row.trial for row in log.rows if row.after_resume] == [stop + 1]
    assert sum(isinstance(screen, LessonScreen) for screen in screens) == 1


def test_a_repeated_code_never_overwrites(experiment):
    run_participant(experiment.start("P1"), stop_after=3)
    before = experiment.find_log("P1").path.read_bytes()
    with pytest.raises(GlassheadError, match="has done 3 of 16 trials; resume them"):
        experiment.start(" p1 ")
    assert experiment.find_log("P1").path.read_bytes() == before


def test_one_participant_cannot_run_in_two_windows(experiment):
    run = experiment.start("P1")
    with pytest.raises(GlassheadError, match="another window"):
        experiment.resume("P1")
    run.close()
    experiment.resume("P1").close()


@pytest.mark.parametrize("code", ["", "../P1", "=P1", "-1", "P" * 41])
def test_an_invalid_code_is_rejected(experiment, code):
    with pytest.raises(GlassheadError, match="participant code"):
        experiment.start(code)


def test_a_replacement_gets_the_unused_counterbalancing_number(experiment):
    for code in "abc":
        experiment.start(code).close()
    experiment.find_log("b").path.unlink()
    experiment.start("d").close()
    assert [(log.header.participant, log.header.number) for log in experiment.read_logs()] == [
        ("a", 1),
        ("d", 2),
        ("c", 3),
    ]


def test_a_failed_write_is_retried(experiment):
    run = experiment.start("P1")
    run.advance()
    run.advance()
    path = experiment.find_log("P1").path
    moved_path = path.rename(path.with_suffix(".away"))
    run.submit_response(Response(1, 0.25))
    assert "cannot be saved" in run.screen.text
    moved_path.rename(path)
    run.advance()
    run.close()
    assert [row.rt_ms for row in experiment.find_log("P1").rows] == [250]
