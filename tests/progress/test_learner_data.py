"""A learner's data is private, attributed to that learner only, and erased by deletion."""

import os
import stat
import sys

import numpy as np
import pytest

from glasshead.analysis import export_session, list_recorded_sessions
from glasshead.audio import Sound, read_sound, write_sound
from glasshead.errors import GlassheadError
from glasshead.lessons import Item, Lesson
from glasshead.progress import Store

LESSON = Lesson("one", "One word", (Item("thing"),))
SOUND = Sound(np.full(1600, 0.25, np.float32), 16000)


def add_recording(store, profile, sound=SOUND):
    return store.add_attempt(store.start_session(profile, LESSON), LESSON.items[0], take=sound)


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_new_and_existing_data_is_private_to_the_account(tmp_path):
    store, previous_umask = Store(tmp_path / "data"), os.umask(0o022)
    try:
        add_recording(store, store.current_profile())
    finally:
        os.umask(previous_umask)
    paths = (store.path, store.directory / "takes")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (store.directory, *paths)] == [0o700, 0o600, 0o700]
    for path in paths:
        path.chmod(0o755)
    store.list_profiles()
    assert [path.stat().st_mode & 0o077 for path in paths] == [0, 0]


def test_a_new_database_never_reuses_a_recordings_directory(tmp_path):
    store = Store()
    attempt = add_recording(store, store.current_profile())
    store.path.rename(tmp_path / "corrupt.sqlite")
    store.delete_profile(store.add_profile("New"))
    store.delete_profile(store.current_profile())
    assert attempt.recording_path.exists()


def test_an_empty_database_is_corrupt_only_if_recordings_exist():
    store = Store()
    store.path.touch()
    add_recording(store, store.current_profile())
    store.path.write_bytes(b"")
    with pytest.raises(GlassheadError, match="empty although recordings exist"):
        store.list_profiles()
    assert store.path.read_bytes() == b""


def test_deleting_the_current_profile_selects_no_other_learner():
    store = Store()
    classmate, current, other = store.current_profile(), store.add_profile("B"), store.add_profile("C")
    store.set_current_profile(current)
    store.delete_profile(other)
    assert store.current_profile() == current
    store.delete_profile(current)
    assert store.current_profile().name == "Learner 2"
    store.set_current_profile(classmate)
    assert store.current_profile() == classmate


def test_each_participant_of_each_experiment_has_one_profile():
    store = Store(clock=lambda: 100.0)
    first, second = (store.enroll_participant("P01", name, 50) for name in ("first", "second"))
    assert (first.name, second.name) == ("P01", "P01 (second)")
    assert store.enroll_participant("P01", "second", 50) == second
    assert store.list_sessions(first) == []
    assert store.current_profile() not in (first, second)


@pytest.mark.parametrize(("start_time", "is_reused"), [(50, True), (150, False)])
def test_a_participant_gets_an_existing_profile_only_if_it_has_no_earlier_session(start_time, is_reused):
    store = Store(clock=lambda: 100.0)
    existing = store.add_profile("p01")
    add_recording(store, existing)
    assert (store.enroll_participant("P01", "first", start_time) == existing) == is_reused


@pytest.mark.parametrize(("rate", "expected_rate"), [(88_201, 48_000), (88_200, 88_200), (44_101, 44_101)])
def test_a_recording_is_saved_at_any_sample_rate(rate, expected_rate):
    store = Store()
    attempt = add_recording(store, store.current_profile(), Sound(np.zeros(rate // 2, np.float32), rate))
    saved = read_sound(attempt.recording_path)
    assert (saved.rate, saved.duration) == (expected_rate, pytest.approx(0.5, abs=1e-3))


def test_a_session_export_never_mixes_two_learners(tmp_path, monkeypatch):
    monkeypatch.setattr("glasshead.assessment.ensure_encoder", lambda _: None)
    monkeypatch.setattr(
        "glasshead.analysis.sessions._export_recording", lambda _, path: write_sound(path, SOUND)
    )
    store = Store()
    for name in ("First", "Second"):
        add_recording(store, store.add_profile(name))
    first, second = list_recorded_sessions(store)
    export_session(store, first, tmp_path)
    export_session(store, first, tmp_path)
    with pytest.raises(GlassheadError, match="another session"):
        export_session(store, second, tmp_path)
    assert "First" in (tmp_path / "attempts.csv").read_text(encoding="utf-8")
