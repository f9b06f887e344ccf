import csv
import io
import json
import random
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import numpy as np
import pytest

from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.lessons import Item, load_default_lesson
from glasshead.progress import Store, export_profile
from glasshead_app.main import main

LESSON = load_default_lesson()
BAT = LESSON.items[0]
RECORDING = Sound(np.random.default_rng(0).uniform(-0.5, 0.5, 1600).astype(np.float32), 16000)

# The script of a second process. It prints each attempt's id once the store has accepted it.
WRITER_SCRIPT = """
import sys, numpy
from glasshead.lessons import load_default_lesson
from glasshead.progress import Store
from glasshead.audio import Sound
store, lesson = Store(), load_default_lesson()
take = Sound(numpy.random.default_rng(0).uniform(-0.5, 0.5, 1600).astype("float32"), 16000)
lesson.items[0].competitor
print("ready", flush=True)
count = int(input())
session = store.start_session(store.current_profile(), lesson)
for _ in range(count):
    print(store.add_attempt(session, lesson.items[0], "correct", take=take).id, flush=True)
"""


def start_writer_process():
    return subprocess.Popen(
        [sys.executable, "-c", WRITER_SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def request_attempts(process, attempts):
    assert process.stdout.readline() == "ready\n"
    print(attempts, file=process.stdin, flush=True)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def session(store):
    return store.start_session(store.current_profile(), LESSON)


def verify_attempt_ids(store):
    """Return the ids of all attempts, after checking the database's integrity and each recording."""
    profile = store.current_profile()
    attempts = [
        attempt for session in store.list_sessions(profile) for attempt in store.list_attempts(session)
    ]
    assert all(
        len(read_sound(attempt.recording_path).samples) == len(RECORDING.samples) for attempt in attempts
    )
    assert sum(count.total_count for count in store.list_daily_counts(profile)) == len(attempts)
    with closing(sqlite3.connect(store.path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return {attempt.id for attempt in attempts}


def test_progress_follows_the_wizard_rather_than_the_assessment(store, session):
    profile = store.current_profile()
    attempt = store.add_attempt(session, BAT, take=RECORDING)
    assert [(count.correct_count, count.total_count) for count in store.list_daily_counts(profile)] == [
        (0, 0)
    ]
    store.set_correct(attempt, True)
    store.set_judgement(attempt, "error", score=np.float32(0.25), heard="ɛ", details={"phones": [1]})
    store.log_choice(session, "wizard", "accept", suggested="jaw-open", attempt=attempt)
    (stored,) = Store().list_attempts(session)
    assert (stored.verdict, stored.right, stored.score, stored.details) == (
        "error",
        True,
        0.25,
        {"phones": [1]},
    )
    assert [
        (count.contrast, count.correct_count, count.total_count) for count in store.list_daily_counts(profile)
    ] == [("ɛ–æ", 1, 1)]
    assert [(c.actor, c.suggested, c.attempt_id) for c in store.list_choices(session)] == [
        ("wizard", "jaw-open", stored.id)
    ]


def test_a_kill_loses_at_most_the_attempt_in_progress(store):
    accepted = set()
    for lines in random.Random(1).sample(range(3, 20), 3):
        with start_writer_process() as process:
            request_attempts(process, 100_000)
            accepted |= {int(process.stdout.readline()) for _ in range(lines)}
            process.kill()
            accepted |= set(map(int, process.stdout))
        stored = verify_attempt_ids(store)
        assert accepted <= stored
        assert len(stored - accepted) <= 1
        accepted = stored


def test_a_kill_in_the_middle_of_a_write_is_rolled_back(store, session):
    stored = {store.add_attempt(session, BAT, "correct", take=RECORDING).id for _ in range(20)}
    interrupted_script = """
import os
from glasshead.progress import Store
from glasshead.progress.database import open_transaction
with open_transaction(Store().path, write=True) as database:
    database.execute("PRAGMA cache_size = 1")
    database.execute("UPDATE attempts SET advice = hex(randomblob(20000)), take = 'gone'")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", interrupted_script]).returncode == 9
    assert store.path.with_name("progress.sqlite-journal").exists()
    assert verify_attempt_ids(store) == stored


def test_two_concurrent_processes_lose_no_attempt(store):
    with start_writer_process() as first, start_writer_process() as second:
        request_attempts(first, 25)
        request_attempts(second, 25)
        accepted = {int(line) for process in (first, second) for line in process.stdout}
    assert len(accepted) == 50
    assert verify_attempt_ids(store) == accepted
    assert len(store.list_profiles()) == 1


@pytest.mark.parametrize(
    "size_limit", [0, 2000, 10_000, 70_000], ids=["none", "half a recording", "no journal", "no new page"]
)
def test_a_full_disk_loses_only_the_attempt_in_progress(store, session, size_limit):
    resource = pytest.importorskip("resource")
    stored = {store.add_attempt(session, BAT, "correct", take=RECORDING).id}
    original_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    # The system now rejects any write past `size_limit` bytes of a file, as it would on a full disk.
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, original_limits[1]))
    try:
        with pytest.raises(GlassheadError, match=r"cannot be (written|saved)"):
            for _ in range(100):
                stored.add(store.add_attempt(session, BAT, "correct", take=RECORDING, advice="x" * 2000).id)
        still_readable = {attempt.id for attempt in store.list_attempts(session)}
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, original_limits)
    assert verify_attempt_ids(store) == still_readable == stored
    assert len(list(store.directory.glob("takes/*/*"))) == len(stored)
    assert store.add_attempt(session, BAT, "correct", take=RECORDING).id not in stored


def test_opening_ten_thousand_attempts_takes_as_many_steps_as_ten(store, session, monkeypatch):
    connect = sqlite3.connect

    def count_steps_to_open():
        steps = []

        def connect_with_counter(*arguments, **options):
            database = connect(*arguments, **options)
            database.set_progress_handler(lambda: steps.append(1), 1)
            return database

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", connect_with_counter)
            profile = store.current_profile()
            total = store.list_daily_counts(profile)[0].total_count
            assert len(store.list_recorded_attempts(profile, "ɛ–æ", limit=10)) == 10
        return total, len(steps)

    for _ in range(10):
        store.add_attempt(session, BAT, "correct", take=RECORDING)
    attempt_count, step_count = count_steps_to_open()
    with closing(connect(store.path)) as database, database:
        rows = [row[1:] for row in database.execute("SELECT * FROM attempts")]
        database.executemany(f"INSERT INTO attempts VALUES (NULL{', ?' * len(rows[0])})", rows * 999)
    assert (attempt_count, *count_steps_to_open()) == (10, 10_000, step_count)


def test_deleting_a_learner_erases_their_data_and_keeps_other_learners(store, session):
    stored = {store.add_attempt(session, BAT, "correct", take=RECORDING).id}
    deleted_profile = store.add_profile("Zebedee")
    deleted_session = store.start_session(deleted_profile, LESSON)
    attempt = store.add_attempt(deleted_session, Item("xylophone"), "error", take=RECORDING)
    store.log_choice(deleted_session, "wizard", "typed", text="Well done, Zebedee")
    store.delete_profile(deleted_profile)
    assert not attempt.recording_path.exists()
    assert not any(word in store.path.read_bytes() for word in (b"Zebedee", b"xylophone"))
    assert verify_attempt_ids(store) == stored
    assert store.add_profile("Next").id != deleted_profile.id
    with pytest.raises(GlassheadError, match="has been deleted"):
        store.add_attempt(deleted_session, BAT, "correct", take=RECORDING)
    assert len(list(store.directory.glob("takes/*/*"))) == 1


def test_profiles_have_distinct_names_and_the_last_used_is_current(store):
    first, second = store.current_profile(), store.add_profile("  Émile'); --", "french")
    assert store.current_profile() == first
    store.set_current_profile(second)
    assert Store().current_profile() == store.find_profile("ÉMILE'); --") == second
    for name, cause in (("émile'); --", "already"), (" ", "1 to 80")):
        with pytest.raises(GlassheadError, match=cause):
            store.update_profile(first, name, "")


def test_a_newer_or_corrupt_store_is_rejected_and_unchanged(store, session):
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 2")
    for content, cause in (
        (store.path.read_bytes(), "newer Glasshead"),
        (b"not a database" * 100, "corrupt"),
    ):
        store.path.write_bytes(content)
        with pytest.raises(GlassheadError, match=cause):
            store.add_profile("Anyone")
        assert store.path.read_bytes() == content


def test_the_export_holds_tables_and_recordings_and_no_formula(store, session, tmp_path):
    store.add_attempt(session, BAT, "correct", take=RECORDING)
    store.add_attempt(session, Item("=cat.."), "error", take=RECORDING)
    export_profile(store, store.current_profile(), tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        summary, attempts = (
            list(csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig"))))
            for name in ("summary.csv", "attempts.csv")
        )
        assert all(archive.read(row["take"]).startswith(b"fLaC") for row in attempts)
    assert [(row["contrast"], row["recent_percent"]) for row in summary] == [("ɛ–æ", "100")]
    assert [(row["text"], row["right"]) for row in attempts] == [("bat", "1"), ("'=cat..", "0")]


def test_the_progress_command_shows_exports_and_deletes(store, session, tmp_path, capsys):
    store.add_attempt(session, BAT, "error", take=RECORDING)
    assert main(["progress"]) == 0
    assert "ɛ–æ" in capsys.readouterr().out
    assert main(["progress", "show", "learner", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["answers"] == 1
    assert main(["progress", "export", "--no-takes", "-o", str(tmp_path / "out.zip")]) == 0
    assert len(zipfile.ZipFile(tmp_path / "out.zip").namelist()) == 4
    assert main(["progress", "delete", "Learner"]) == 1
    assert store.list_profiles() != []
    assert main(["progress", "delete", "Learner", "--yes"]) == 0
    assert store.list_profiles() == []
