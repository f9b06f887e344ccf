"""The built-in training study, from enrolment to the report, with simulated participants and listeners."""

import csv
import itertools
import json
import random
import shutil
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.weightstats import DescrStatsW

from glasshead.analysis import read_results
from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.experiments import (
    Experiment,
    FinishedScreen,
    LessonScreen,
    Question,
    RecordingScreen,
    Response,
    Task,
    create_listening_test,
    list_builtin_designs,
    list_listening_tests,
)
from glasshead.experiments.trial_order import plan_block
from glasshead.reports import PlotPalette
from glasshead.voice import speak
from glasshead_app.main import main

RATE = 8000
PLANTED_GAINS = {"no feedback": 0.0, "audio only": 0.0, "face": 0.0, "tongue": 1.5}
PARTICIPANT_COUNT = 8


def encode_quality(quality):
    """Return a tone whose frequency encodes `quality`, so that a blind listener can recover it from the audio."""
    return Sound(0.3 * np.sin(2 * np.pi * 200 * (quality + 3) * np.arange(RATE // 4) / RATE), RATE).pad(
        0.1, 0.1
    )


def decode_quality(sound):
    return np.argmax(np.abs(np.fft.rfft(sound.samples, 4 * RATE))) / 4 / 200 - 3


def run_speaker(run, create_sound, first_language="Japanese"):
    """Complete `run`, calling `create_sound(text, condition)`; `condition` is None before the lesson."""
    condition = None
    while not isinstance(screen := run.screen, FinishedScreen):
        if isinstance(screen, RecordingScreen):
            run.submit_recording(create_sound(screen.text, condition))
        elif isinstance(screen, Question):
            run.submit_response(Response(0, 1) if screen.choices else Response(None, 1, text=first_language))
        elif isinstance(screen, LessonScreen):
            condition = screen.condition
            run.end_lesson(completed=True, duration_seconds=600)
        else:
            run.advance()
    run.close()


def run_listener(run):
    while not isinstance(screen := run.screen, FinishedScreen):
        if not isinstance(screen, Question):
            run.advance()
            continue
        quality = decode_quality(run.stimuli.load_clip(screen.presentations[0]).sound)
        # Seeded by the recording, because a listening test's order is not reproducible.
        quality += random.Random(f"{run.participant} {quality:.2f}").gauss(0, 0.4)
        if screen.choices:
            run.submit_response(Response(int(np.clip(round(quality), 1, 5)) - 1, 1))
        else:
            target = screen.target_caption.removeprefix("Target: ")
            run.submit_response(Response(None, 1, text=target.upper() if quality > 3 else "thumb"))
    run.close()


def read_csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def get_tables(report, title):
    return next(section.tables for section in report.sections if section.title == title)


@pytest.fixture(scope="module")
def recorded_study(tmp_path_factory):
    """The built-in design with two of its ten pairs, after eight participants and one excluded native speaker."""
    text = list_builtin_designs()["tongue-training"].read_text("utf-8").replace("volume check: yes", "")
    lines = [
        line
        for line in text.splitlines()
        if not (line.startswith("      - ") and ", " in line and "ck" not in line and "ght" not in line)
    ]
    path = tmp_path_factory.mktemp("study") / "study.yaml"
    path.write_text("\n".join(lines), "utf-8")
    experiment, rng = Experiment(path), np.random.default_rng(0)
    for number in range(1, PARTICIPANT_COUNT + 2):
        ability = rng.normal(2.4, 0.3)

        def create_sound(text, condition, ability=ability):
            return encode_quality(
                ability + (PLANTED_GAINS[condition.name] if condition else 0) + rng.normal(0, 0.2)
            )

        run_speaker(
            experiment.start(f"P{number:02}"),
            create_sound,
            "Japanese" if number <= PARTICIPANT_COUNT else " english",
        )
    return path


@pytest.fixture
def study(recorded_study, tmp_path, monkeypatch):
    """A copy of `recorded_study`. The assessor cannot judge tones, so its score is the planted quality."""
    monkeypatch.setattr(
        "glasshead.analysis.automatic_scores._score_recording",
        lambda path, *_: 20 * decode_quality(read_sound(path)),
    )
    shutil.copytree(recorded_study.parent, tmp_path / "copy")
    return Experiment(tmp_path / "copy" / recorded_study.name)


def test_the_study_recovers_a_planted_gain_through_blind_listeners(study, tmp_path):
    assert (study.directory / "recordings" / "P03" / "post-test" / "light-1.wav").is_file()
    assert main(["experiment", "listeners", str(study.path)]) == 0
    assert main(["experiment", "listeners", str(study.path), "--task", "transcribe"]) == 0
    for test in list_listening_tests(study.directory):
        listening_experiment = Experiment(test.design_path)
        for code in ("L1", "L2"):
            run_listener(listening_experiment.start(code))
    paths = [tmp_path / name for name in ("trials.csv", "listeners.csv")]
    assert main(["results", str(study.path), "--csv", str(paths[0]), "--listeners-csv", str(paths[1])]) == 0
    report = read_results(study.path).build_report()
    for plot in (report.sections[0].plots[0], report.sections[3].plots[0]):
        plot.draw(Figure(), PlotPalette("k", "k", "k", "w", ("b",)))

    assert "Excluded: 1 participant by a questionnaire answer (P09), with 11 trials." in report.summary
    gains, differences, by_word = get_tables(report, "Gains: rating")
    assert {row[0]: float(row[4]) for row in gains.rows} == pytest.approx(PLANTED_GAINS, abs=0.6)
    assert differences.rows[-1][0] == "tongue − face"
    assert np.mean([float(row[-1]) for row in by_word.rows]) == pytest.approx(
        float(gains.rows[-1][4]), abs=0.01
    )
    assert float(get_tables(report, "Gains: transcription")[0].rows[-1][4]) > 50

    responses = pd.read_csv(paths[1], encoding="utf-8-sig", keep_default_na=False).query(
        "test == 'rating' and excluded == ''"
    )
    means = (
        responses.astype({"rating": float})
        .groupby(["participant", "group", "block"], as_index=False)
        .rating.mean()
    )
    means["time"] = (means.block == "post-test").astype(int)
    test = anova_lm(*(ols(f"rating ~ participant + {term}", means).fit() for term in ("time", "time:group")))
    assert f"F(3, 4) = {test.F[1]:.2f}" in gains.caption and test["Pr(>F)"][1] < 0.05
    wide = means.query("group == 'tongue'").pivot(index="participant", columns="block", values="rating")
    assert gains.rows[-1][5] == "{:.2f} to {:.2f}".format(
        *DescrStatsW(wide["post-test"] - wide["pre-test"]).tconfint_mean()
    )

    comparison, rating_agreement, _, correlations = get_tables(report, "Listeners")
    assert comparison.header == ("Group", "rating", "transcription", "automatic score")
    assert (
        rating_agreement.rows[0][:3] == ("1", "2", "72") and 0.4 < float(rating_agreement.rows[0][3]) < 0.95
    )
    assert float(correlations.rows[0][2]) > 0.7
    trials = [row for row in read_csv_rows(paths[0]) if row["block"] == "pre-test"]
    assert all(row["group"] and row["listeners_rating"] and row["automatic_score"] for row in trials)


def test_a_listening_test_is_blind_and_counterbalanced(study):
    test = create_listening_test(study, list_count=2)
    directory, key = test.design_path.parent, test.read_key()
    content = test.design_path.read_text("utf-8") + " ".join(
        str(p.relative_to(directory)) for p in directory.rglob("*")
    )
    assert not any(word in content for word in ("P0", "pre-test", "post-test", *PLANTED_GAINS))
    design = Experiment(test.design_path).design
    orders = [
        [
            key[trial.presented_stimuli[0].name].split("/")[1:]
            for trial in plan_block(design, design.blocks[0], number)
        ]
        for number in range(1, 5)
    ]
    first_blocks = Counter()
    for order in orders:
        assert set(Counter((speaker, block) for speaker, block, _ in order).values()) == {2}
        first_half = order[: len(order) // 2]
        assert set(Counter((speaker, block) for speaker, block, _ in first_half).values()) == {1}
        assert all((a[0], a[2]) != (b[0], b[2]) for a, b in itertools.pairwise(order))
        first_blocks.update(map(tuple, first_half))
    assert (len(first_blocks), set(first_blocks.values())) == (len(key), {1})
    with pytest.raises(GlassheadError, match="already has a listening test"):
        create_listening_test(study, Task.TRANSCRIBE, name="rating")
    with pytest.raises(GlassheadError, match="lists must be from 1 to 4"):
        create_listening_test(study, list_count=5)


def test_exclusions_added_after_the_study_apply_and_do_not_change_the_design(study):
    study.path.write_text(study.text.replace("exclude:", "exclude:\n  participants: p02, P77"), "utf-8")
    assert Experiment(study.path).design.compute_fingerprint() == study.design.compute_fingerprint()
    assert not any(
        "P02" in path for path in create_listening_test(Experiment(study.path)).read_key().values()
    )
    for source in (study.path, study.directory):
        summary = read_results(source).build_report().summary
        assert "Excluded: 1 participant listed in the design (P02), with 11 trials." in summary
        assert "The design excludes codes that no participant has: P77." in summary


def test_a_log_cannot_name_a_file_outside_the_recordings(study):
    path = study.find_log("P01").path
    path.write_text(path.read_text("utf-8").replace("recordings/P01/pre-test/", "recordings/../../"), "utf-8")
    with pytest.raises(GlassheadError, match="must be under recordings/"):
        create_listening_test(study)
    assert not list_listening_tests(study.directory)


def test_the_automatic_score_rises_when_the_word_becomes_correct(tmp_path):
    block = "{name: %s, task: record, items: [light]}"
    (tmp_path / "a.yaml").write_text(
        f"title: t\nconditions: [{{name: c}}]\nblocks: [{block % 'pre'}, "
        f"{{name: l, task: lesson, lesson: l-r, conditions: c}}, {block % 'post'}]"
    )
    run_speaker(
        Experiment(tmp_path / "a.yaml").start("P1"),
        lambda text, condition: speak(text if condition else "bite").sound.pad(0.3, 0.3),
    )
    assert (
        float(
            get_tables(read_results(tmp_path / "a.yaml").build_report(), "Gains: automatic score")[0].rows[0][
                4
            ]
        )
        > 5
    )
    assert len(json.loads((tmp_path / "a-results" / ".automatic-scores.json").read_text())["scores"]) == 2
