import ctypes
import itertools
import json
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from glasshead.analysis import read_results
from glasshead.analysis.contours import read_contours
from glasshead.audio import Sound, write_sound
from glasshead.errors import GlassheadError
from glasshead.experiments import Experiment, Question, Response, parse_design
from glasshead.experiments.screens import Presentation, get_answers
from glasshead.experiments.stimuli import Stimuli
from glasshead.experiments.trial_order import plan_block
from glasshead_app.windows.experiment.answer_bar import get_event_time

BLOCKS = "blocks: [{name: b, task: identify, items: [[lay, ray]]}]\n"


def write_tone(path, duration):
    write_sound(path, Sound(0.3 * np.sin(np.arange(round(16000 * duration), dtype=np.float32) / 5), 16000))


def create_experiment(directory, block, condition=""):
    write_tone(directory / "lay.wav", 0.2)
    write_tone(directory / "ray.wav", 0.5)
    (directory / "design.yaml").write_text(
        "title: t\nstimuli: [{name: lay, recording: lay.wav}, {name: ray, recording: ray.wav}]\n"
        f"conditions: [{{name: c, present: audio{condition}}}]\n"
        f"blocks: [{{name: b, items: [[lay, ray]], {block}}}]"
    )
    return Experiment(directory / "design.yaml")


def submit_responses(run, *responses):
    for response in responses:
        while not isinstance(run.screen, Question):
            run.advance()
        run.submit_response(response)
    run.close()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("conditions: [{name: c, snr:-6}]\n" + BLOCKS, "“snr:-6” has no value"),
        ("conditions: [{name: c, speed: 1,5}]\n" + BLOCKS, "“5” has no value"),
        ("instructions: Press key #1 now.\n" + BLOCKS, "comment"),
        ("instructions: !Listen now\n" + BLOCKS, "starts with !"),
        ("blocks: [{name: b, task: rate, items: [[“Oh, no”]]}]", "Curly quotes"),
        ("blocks: [{name: b, task: rate, feedback: yes, items: [a]}]", "cannot apply “feedback”"),
        (
            BLOCKS.replace("[{", "[{name: l, task: lesson, lesson: x, repeats: 2}, {"),
            "apply “repeats”",
        ),
    ],
)
def test_ignored_input_is_rejected_except_in_a_stored_design(text, expected):
    with pytest.raises(GlassheadError, match=f"line 2: .*{expected}"):
        parse_design("title: t\n" + text)
    assert parse_design("title: t\n" + text, is_strict=False).title == "t"


def test_comments_and_quoted_hashes_are_accepted():
    design = parse_design('title: t # note\nseed: 3 #note\ninstructions: "Key #1"\n' + BLOCKS)
    assert (design.title, design.seed, design.instructions) == ("t", 3, "Key #1")


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("task: abx, items: [[a, b]]", 19 / 39),
        ("task: ax, items: [[a, b]]", 19 / 39),
        ("task: identify, items: [[a, b, c]]", 9 / 29),
        ("task: identify, choices: [a, b, c], items: [a, b, c]", 9 / 29),
    ],
)
def test_answers_repeat_at_the_chance_rate(block, expected):
    design = parse_design(f"title: t\nblocks: [{{name: b, repeats: 10, {block}}}]")
    repeats = [
        get_answers(first).expected == get_answers(second).expected
        for number in range(1, 41)
        for first, second in itertools.pairwise(plan_block(design, design.blocks[0], number))
    ]
    assert np.mean(repeats) == pytest.approx(expected, abs=0.04)


def test_a_log_without_a_protocol_keeps_its_order_and_clips(tmp_path):
    experiment = create_experiment(tmp_path, "task: abx, repeats: 10", ", snr: 0")
    experiment.start("P1").close()
    path = experiment.find_log("P1").path
    header = json.loads(path.read_text())
    del header["protocol"]
    path.write_text(json.dumps(header) + "\n")
    submit_responses(experiment.resume("P1"), *[Response(0, 0.5)] * 3)
    run = experiment.resume("P1")
    submit_responses(run, *[Response(0, 0.5)] * 30)
    assert all(a.clips != b.clips for a, b in itertools.pairwise(experiment.find_log("P1").rows))
    assert (
        len(
            {
                run.stimuli.load_clip(presentation).duration
                for presentation in run.stimuli._iterate_presentations()
            }
        )
        == 2
    )


def test_clips_in_noise_have_one_duration(tmp_path):
    run = create_experiment(tmp_path, "task: identify", ", snr: -6").start("P1")
    run.close()
    first, second = (
        run.stimuli.load_clip(presentation).duration for presentation in run.stimuli._iterate_presentations()
    )
    assert first == second == pytest.approx(1.3, abs=0.01)


def test_a_clip_is_keyed_by_the_speakers_content(tmp_path):
    design = parse_design("title: t\nconditions: [{name: c, speaker: model}]\n" + BLOCKS)
    presentation = Presentation(design.get_items(design.blocks[0])[0][0], design.conditions[0], "video")
    paths = []
    for content in (b"first", b"second", b"first"):
        (tmp_path / "model").write_bytes(content)
        paths.append(Stimuli(design, tmp_path, tmp_path).get_clip_path(presentation))
    assert paths[0] == paths[2] != paths[1]


def test_a_pairs_choice_survives_an_interruption_during_its_ratings(tmp_path):
    experiment = create_experiment(tmp_path, "task: pairs")
    submit_responses(experiment.start("P1"), Response(1, 0.7))
    submit_responses(experiment.resume("P1"), Response(3, 1))
    submit_responses(experiment.resume("P1"), Response(4, 1))
    (row,) = experiment.find_log("P1").rows
    assert (row.response, row.rt_ms, row.rating_1, row.rating_2) == ("ray", 700, 4, 5)


def test_exclusions_and_changed_stimuli_are_reported(tmp_path):
    experiment = create_experiment(tmp_path, "task: identify, repeats: 2")
    submit_responses(experiment.start("P1"), Response(0, 0.013), *[Response(0, 0.5)] * 3)
    write_tone(tmp_path / "lay.wav", 0.3)
    submit_responses(experiment.start("P2"), *[Response(0, 0.5)] * 3)
    assert read_results(experiment.directory).build_report().summary == (
        "1 participant and 3 trials, without practice.",
        "Excluded: 1 unfinished participant (P2), with 3 trials.",
        "Excluded: 1 anticipatory response, faster than 100 ms.",
        "These stimuli changed during the study: lay. See the CSV's clips column.",
    )


def test_a_rating_interval_stays_within_the_scale(tmp_path):
    experiment = create_experiment(tmp_path, "task: rate, scale: [low, middle, high]")
    for choice in (1, 2):
        submit_responses(experiment.start(f"P{choice}"), *[Response(choice, 1)] * 2)
    assert (
        read_results(experiment.directory).build_report().sections[0].tables[0].rows[0][-1] == "1.00 to 3.00"
    )


def test_windows_event_delay_uses_the_tick_count(monkeypatch):
    kernel32 = SimpleNamespace(GetTickCount=lambda: 10)
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(time, "monotonic", lambda: 500.0)
        actual = get_event_time(SimpleNamespace(timestamp=lambda: 2**32 - 22))
    assert actual == pytest.approx(499.968)


@pytest.mark.parametrize(
    "text",
    [
        "Frame_ID,x,y\n1,5,6\n1,7,9\n",
        "point,frame,X_mm,Y_mm\n0,1,5,6\n1,1,7,9\n",
        "0,1\n5,6\n7,9\n",
        ",0,1\n0,5,6\n1,7,9\n",
        "FRAME\tTIME\tNOTE\tX1\tY1\tX2\tY2\n1\t0.1\t\t5\t6\t7\t9\n",
    ],
)
def test_contour_layouts_give_the_same_points(tmp_path, text):
    (tmp_path / "contour.csv").write_text(text)
    frames = read_contours(tmp_path / "contour.csv")
    assert {frame: points.tolist() for frame, points in frames.items()} == {1: [[5, 6], [7, 9]]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("frame,x,y\n1,5,6\n1,7,5,9,5\n", "line 3: the row has more cells"),
        ("image,x,y\n1,5,6\n1,7,9\n2,5,6\n2,7,9\n", "“image” suggests several contours"),
    ],
)
def test_ambiguous_contours_are_rejected(tmp_path, text, expected):
    (tmp_path / "contour.csv").write_text(text)
    with pytest.raises(GlassheadError, match=expected):
        read_contours(tmp_path / "contour.csv")
