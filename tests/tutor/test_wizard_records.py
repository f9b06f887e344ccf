"""The wizard's keys, the writer and the agreement report."""

import json
from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from glasshead.advice import Change
from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.lessons import Item, Lesson
from glasshead.progress import Store
from glasshead.tutoring import Agreement, LessonSession, Mode, ProgressWriter, WizardKeys, load_learner_keys
from glasshead_app.main import main

LESSON = Lesson("one", "One word", (Item("thing", competitor_text="sing"),))
RECORDING = Sound(np.full(8000, 0.25, np.float32), 16000)


def test_every_correction_has_a_wizard_key_of_its_own():
    bound = WizardKeys().bindings
    keys = [*bound.values(), *load_learner_keys().values()]
    assert set(Change) <= set(bound) and all(keys) and len(set(keys)) == len(keys)


@pytest.mark.parametrize(
    ("key", "cause"),
    [("Space", "learner's"), ("shift+ctrl+w", "learner's"), ("q", "tongue-forward"), ("Return", "moving")],
)
def test_a_conflicting_wizard_key_is_rejected(key, cause):
    keys = WizardKeys()
    with pytest.raises(GlassheadError, match=cause):
        keys.bind("accept", key)
    assert keys.bindings == WizardKeys().bindings


def test_swapped_wizard_keys_survive_a_restart():
    keys = WizardKeys()
    for name, key in (("accept", ""), ("tongue-forward", "0"), ("accept", "Q")):
        keys.bind(name, key)
    keys.save()
    assert WizardKeys.load().bindings == keys.bindings


@pytest.mark.parametrize(
    ("stored", "cause"),
    [({"version": 2}, "newer"), ([1], "corrupt"), ({"version": 1, "keys": {"accept": "Space"}}, "learner's")],
)
def test_a_bad_file_of_wizard_keys_is_rejected(data_directory, stored, cause):
    (data_directory / "wizard-keys.json").write_text(json.dumps(stored))
    with pytest.raises(GlassheadError, match=cause):
        WizardKeys.load()


def test_wizard_agreement_matches_scikit_learns_kappa():
    pairs = {
        ("accept", "accept"): 12,
        ("accept", "tip-up"): 2,
        ("tip-up", "accept"): 3,
        ("tip-up", "tip-up"): 5,
        ("tip-up", "encourage"): 4,
    }
    agreement = Agreement(Counter(pairs | {("unsure", "accept"): 7}))
    tutor, teacher = zip(*((a == "accept", b == "accept") for a, b in Counter(pairs).elements()), strict=True)
    assert agreement.kappa == pytest.approx(cohen_kappa_score(tutor, teacher))
    assert agreement.format_summary()[0] == "Same feedback: 17 of 26 (65%)"
    assert agreement.disagreements[0] == ("tip-up", "encourage", 4)
    assert (agreement.both_judged_count, agreement.same_verdict_count) == (26, 21)


def test_a_wizard_faster_than_the_assessment_is_still_compared_and_a_cancelled_choice_is_not(capsys):
    store = Store()
    writer = ProgressWriter(store, None, LESSON, pytest.fail)
    session = LessonSession(LESSON, writer, Mode.WIZARD)
    attempt = session.submit_recording(RECORDING)
    session.give_feedback(session.feedback_options.build_feedback("accept"), "wizard")
    session.cancel_feedback()
    session.give_feedback(session.feedback_options.build_feedback("lips-round"), "wizard")
    session.set_judgement(attempt, None)
    writer.flush().result()
    choices = store.list_choices(writer.session)
    assert [(c.actor, c.selected) for c in choices] == [
        ("wizard", n) for n in ("accept", "cancel", "lips-round")
    ]
    assert Agreement.from_choices(choices).pairs == {("compare", "lips-round"): 1}
    assert [row.right for row in store.list_attempts(writer.session)] == [False]
    assert main(["agreement"]) == 0
    assert "could not judge: 1" in capsys.readouterr().out


def test_recordings_survive_an_unwritable_directory_and_are_saved_once_it_is_writable(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    blocked, error_messages = tmp_path / "data", []
    blocked.touch()
    store = Store(blocked)
    writer = ProgressWriter(store, None, LESSON, error_messages.append)
    session = LessonSession(LESSON, writer)
    session.set_judgement(session.submit_recording(RECORDING), None)
    writer.flush().result()
    (recovery_path,) = tmp_path.glob("glasshead-takes-*/*.flac")
    assert str(recovery_path.parent) in error_messages[0]
    assert np.allclose(read_sound(recovery_path).samples, RECORDING.samples)
    blocked.unlink()
    session.submit_recording(RECORDING)
    writer.flush().result()
    assert len(store.list_attempts(writer.session)) == 2
