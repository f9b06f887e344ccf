"""Files that release 0.1.0 stored must open whole in every later release.

The directory `0.1.0` was written by that release from synthesized speech and coils. To save space, the speaker
has small networks and a coarsely quantized projection, and is zipped.
Never regenerate it: a failure here means that a format needs a migration.
"""

import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from glasshead import judge, load_speaker, read_sound, synthesize
from glasshead.experiments import Experiment, FinishedScreen, LessonScreen, Question, Response
from glasshead.inversion import load_inverter
from glasshead.lessons import CustomFeedback, find_lesson, judge_item, model_speech
from glasshead.lessons.assessment import load_lesson_detectors
from glasshead.lessons.reference_audio import decode_audio
from glasshead.phones import PHONES, TimedPhone
from glasshead.progress import Store
from glasshead.recordings import Mapping, read_mapping
from glasshead.settings import load_settings
from glasshead.tutoring.key_bindings import WizardKeys

FIXTURES = Path(__file__).parent / "0.1.0"
L, R = PHONES["l"], PHONES["ɹ"]
START_TIME = 1_789_992_000


@pytest.fixture(autouse=True)
def copy_user_data(data_directory):
    shutil.copytree(FIXTURES / "data", data_directory, dirs_exist_ok=True)


@pytest.fixture
def experiment(tmp_path):
    return Experiment(shutil.copytree(FIXTURES / "experiment", tmp_path / "experiment") / "tones.yaml")


@pytest.fixture(scope="module")
def speaker_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("speaker")
    shutil.unpack_archive(FIXTURES / "speaker.zip", directory)
    return directory


def read_speech(word):
    return read_sound(FIXTURES / "speech" / f"{word}.flac")


def load_expected_positions(name):
    with np.load(FIXTURES / "expected_positions.npz") as arrays:
        return arrays[name]


def test_progress_keeps_profiles_attempts_and_recordings():
    store = Store()
    other, learner = store.list_profiles()
    assert (other.name, learner.name, learner.first_language) == ("Learner B", "Learner Å", "swedish")
    assert store.current_profile() == learner
    (session,) = store.list_sessions(learner)
    assert (session.started, session.lesson_id, session.title) == (START_TIME, "l-and-r-0a1b2c", "L and R")
    assert session.mode == "wizard"
    first, second = store.list_attempts(session)
    assert (first.text, first.competitor, first.language, first.skill) == ("light", "right", "en-US", "say")
    assert (first.verdict, first.right, first.score, first.heard) == ("error", True, 0.125, "ɹ")
    assert (first.time, first.advice) == (START_TIME + 10, "Lift the tip.")
    assert first.details == {"scores": [0.125, 0.9, 0.95], "closer_to": "against"}
    assert (second.verdict, second.right, second.score) == ("correct", True, 0.875)
    for attempt, word in ((first, "right"), (second, "light")):
        assert np.array_equal(read_sound(attempt.recording_path).samples, read_speech(word).samples)
    (tally,) = store.list_daily_counts(learner)
    assert (tally.contrast, tally.day, tally.correct_count, tally.total_count) == (
        first.contrast,
        date(2026, 9, 21),
        2,
        2,
    )
    (listening,) = store.list_attempts(store.list_sessions(other)[0])
    assert (listening.skill, listening.right, listening.recording_path) == ("hear", False, None)


def test_progress_keeps_the_wizard_log():
    store = Store()
    (session,) = store.list_sessions(store.current_profile())
    first, second = store.list_attempts(session)
    assert [
        (choice.actor, choice.selected, choice.suggested, choice.text, choice.mode, choice.attempt_id)
        for choice in store.list_choices(session)
    ] == [
        ("wizard", "accept", "correct", "Bra!", "wizard", first.id),
        ("tutor", "accept", "accept", "", "automatic", second.id),
        ("learner", "next", "", "", "wizard", None),
    ]


def test_settings_keep_every_value():
    settings = load_settings()
    assert (settings.microphone, settings.speaker) == ("USB Headset", "USB Headset")
    assert (settings.wizard_speaker, settings.theme) == ("Headphones", "dark")
    assert settings.delay_ms == {"": 20, "USB Headset": 180}
    assert settings.remembered == {"lesson": "l-and-r-0a1b2c", "view": "cutaway", "cues": "none"}


def test_key_bindings_keep_changed_and_cleared_keys():
    assert WizardKeys.load().bindings == WizardKeys().bindings | {"accept": "Shift+F9", "unsure": ""}


def test_lesson_keeps_text_and_media():
    lesson = find_lesson("l-and-r-0a1b2c")
    assert (lesson.title, lesson.description, lesson.introduction) == ("L and R", "Two liquids", "Välkommen")
    assert (lesson.language, lesson.feedback_language, lesson.prompt) == ("en-US", "sv-SE", "translation")
    assert lesson.feedback == (CustomFeedback("Bra!", "praise"),)
    light, tomato = lesson.items
    assert (light.text, light.competitor_text, light.translation, light.target) == (
        "light",
        "right",
        "ljus",
        L,
    )
    assert light.feedback == (CustomFeedback("Lift the tip.", "correction", L, R),)
    assert light.image.read().startswith(b"\x89PNG")
    assert (tomato.phones, tomato.variants, tomato.target) == ("təˈmɑtoʊ", ("təˈmeɪtoʊ",), PHONES["m"])
    speech = model_speech(lesson, light)
    assert speech.phones == light.recording.phones
    assert [timed.phone.ipa for timed in speech.phones] == ["l", "aɪ", "t"]
    assert 0 < speech.phones[0].start < speech.phones[-1].end < speech.sound.duration
    assert [(example.text, example.target, example.produced_phone) for example in lesson.examples] == [
        (word, L, phone) for word in ("lock", "low", "lake") for phone in (L, R)
    ]
    assert all(decode_audio(example.audio).duration > 0.6 for example in lesson.examples)


@pytest.mark.parametrize(("word", "expected"), [("light", "correct"), ("right", "error")])
def test_stored_detector_gives_the_verdict(word, expected):
    lesson = find_lesson("l-and-r-0a1b2c")
    (detector,) = load_lesson_detectors(lesson)
    assert (detector.target, detector.errors, detector.is_reliable) == (L, (R,), True)
    item, sound = lesson.items[0], read_speech(word)
    assert judge_item(lesson, item, sound).verdict == expected
    # The general model is not validated for French, so this verdict can come only from the detector.
    french = replace(item.pronunciation, language="fr-FR")
    assert judge(sound, french).verdict == "unsure"
    assert judge(sound, french, detectors=[detector]).verdict == expected


def test_experiment_keeps_both_participants(experiment):
    finished, unfinished = experiment.read_logs()
    assert (experiment.design.title, experiment.trial_count) == ("Tones", 24)
    assert (finished.header.participant, len(finished.rows), finished.is_finished) == ("P01", 24, True)
    assert (unfinished.header.participant, len(unfinished.rows), unfinished.is_finished) == ("P02", 12, False)
    assert [(lesson.lesson_block, lesson.completed) for lesson in finished.lessons] == [("training", True)]
    assert {row.rt_ms for row in finished.rows} == {500}
    assert [row.correct for row in finished.rows[:8]] == [
        row.stimulus_1 == row.stimulus_2 for row in finished.rows[:8]
    ]
    assert [row.rating_1 for row in finished.rows[-2:]] == [1, 1]


def test_unfinished_participant_resumes_in_the_original_order(experiment):
    run = experiment.resume("P02")
    assert run.completed_count == 12
    while not isinstance(run.screen, FinishedScreen):
        assert not isinstance(run.screen, LessonScreen)
        if isinstance(run.screen, Question):
            run.submit_response(Response(0, 0.5))
        else:
            run.advance()
    run.close()
    assert [
        f"{row.block} {row.stimulus_1} {row.stimulus_2} {row.stimulus_3}".strip()
        for row in experiment.find_log("P02").rows
    ] == json.loads((FIXTURES / "expected_trials.json").read_text())


@pytest.mark.parametrize("method", ["best", "dominance", "hmm"])
def test_trained_speaker_synthesizes_the_same_positions(speaker_directory, method):
    speaker = load_speaker(speaker_directory)
    assert (speaker.name, speaker.coils, speaker.token_counts["l"]) == (
        "synthetic",
        ("L2", "L3", "T1", "T3"),
        3,
    )
    phones = [
        TimedPhone(PHONES[ipa], 0.1 + 0.15 * index, 0.25 + 0.15 * index)
        for index, ipa in enumerate(["l", "eɪ", "k", "s"])
    ]
    trajectory = synthesize(phones, duration=0.8, method=method, speaker=speaker)
    assert trajectory.sample_at(np.arange(0, 0.8, 0.05)) == pytest.approx(
        load_expected_positions(method), abs=0.05
    )


def test_stored_inversion_gives_the_same_estimate(speaker_directory):
    positions = load_inverter(speaker_directory).invert(read_speech("light")).positions
    expected = load_expected_positions("inversion")
    # The quantized encoder's output differs slightly between processors.
    assert np.sqrt(np.mean((positions - expected) ** 2)) < 0.15 * np.sqrt(expected.var(axis=0).mean())


def test_mapping_keeps_every_setting():
    directory = FIXTURES / "mapping"
    assert read_mapping(directory / "mapping.toml") == Mapping(
        {"T1": "7", "T2": "Ch6", "L2": "8", "H1": "3"},
        forward="-y",
        up="z",
        left="x",
        units="cm",
        rate=250,
        palate=directory / "palate.pos",
        palate_channel="7",
        tier="segments",
        language="sv-SE",
    )
