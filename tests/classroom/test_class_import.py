import csv
import io
import json
import shutil
import zipfile
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from PyQt6.QtCore import Qt
from qt_helpers import TIMEOUT_MS, check_layout_and_accessible_names, show_window

from glasshead import GlassheadError
from glasshead.audio import Sound
from glasshead.classroom import (
    AttemptFilter,
    create_remedial_lesson,
    load_recording,
    load_roster,
    summarize_class,
)
from glasshead.lessons import find_lesson, load_user_lessons
from glasshead.progress import Store, export_profile
from glasshead_app.main import main
from glasshead_app.windows.classroom import ClassWindow

SOUND = Sound(np.linspace(-0.3, 0.3, 1600, dtype=np.float32), 16000)
RELEASE_COLUMN_COUNT = 15


class SimulatedLearner:
    """A store of their own, whose clock runs in step with every other learner's."""

    def __init__(self, directory, name):
        self.store = Store(directory, clock=count(1_800_000_000).__next__)
        self.profile = self.store.add_profile(name)

    def practise(self, lesson_id, outcomes, *, is_finished=False):
        """Say the lesson's first word once for each of `outcomes`: 1 is correct, and 0 is its competitor."""
        lesson = find_lesson(lesson_id)
        session, item = self.store.start_session(self.profile, lesson), lesson.items[0]
        for outcome in outcomes:
            verdict, heard = ("correct", "") if outcome == "1" else ("error", item.contrast.error.ipa)
            self.store.add_attempt(session, item, verdict, take=SOUND, heard=heard)
        if is_finished:
            self.store.log_choice(session, "tutor", "finished")
        return self

    def export(self, path, **options):
        export_profile(self.store, self.profile, path, **options)
        return path


def convert_to_release_format(path):
    """Remove what release 0.1.0 did not write: learner.json and the last columns of attempts.csv."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if name != "learner.json"}
    text = io.StringIO()
    rows = csv.reader(io.StringIO(members["attempts.csv"].decode("utf-8-sig")))
    csv.writer(text).writerows(row[:RELEASE_COLUMN_COUNT] for row in rows)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"attempts.csv": text.getvalue().encode("utf-8-sig")}).items():
            archive.writestr(name, content)


def count_attempts(directory):
    return {learner.name: len(learner.attempts) for learner in load_roster(directory).learners}


@pytest.fixture
def class_directory(tmp_path):
    directory = tmp_path / "class"
    first = SimulatedLearner(tmp_path / "a", "=Ann").practise("th-s", "0001", is_finished=True)
    first.practise("l-r", "11").export(directory / "one.zip")
    second = SimulatedLearner(tmp_path / "b", "Learner").practise("th-s", "01")
    convert_to_release_format(second.export(directory / "Bo.zip"))
    return directory


def test_the_command_prints_the_class_and_writes_the_gradebook(class_directory, tmp_path, capsys):
    (class_directory / "broken.zip").write_bytes(b"PK")
    assert main(["class", str(class_directory), "--csv", str(tmp_path / "grades.csv")]) == 0
    output = capsys.readouterr()
    assert "broken.zip is corrupt" in output.err
    assert ["θ", "s", "2", "4"] in [line.split()[:4] for line in output.out.splitlines()]
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [(row["learner"], row["right"], row["percent"], row["lessons_finished"]) for row in rows] == [
        ("'=Ann", "3", "50", "1"),
        ("Bo", "1", "50", "0"),
    ]
    assert [row["θ–s: percent"] for row in rows] == ["25", "50"]
    assert main(["class", str(class_directory), "--csv", str(class_directory / "Bo.zip")]) == 1


def test_repeated_partial_extracted_and_release_exports_count_each_attempt_once(tmp_path):
    directory = tmp_path / "class"
    learner = SimulatedLearner(tmp_path / "a", "Learner").practise("th-s", "01")
    convert_to_release_format(learner.export(directory / "week 1.zip"))
    shutil.copy(directory / "week 1.zip", directory / "week 1 copy.ZIP")
    learner.profile = learner.store.update_profile(learner.profile, "Ann", "")
    learner.practise("l-r", "1").export(directory / "homework.zip", lesson_id="l-r")
    learner.practise("th-s", "1").export(directory / "week 2.zip", include_recordings=False)
    shutil.unpack_archive(directory / "week 2.zip", directory / "week 2")
    assert count_attempts(directory) == {"Ann": 4}
    attempts = load_roster(directory).learners[0].attempts
    assert load_recording(attempts[0]).samples == pytest.approx(SOUND.samples, abs=1e-4)
    with pytest.raises(GlassheadError, match="no recording of attempt 4"):
        load_recording(attempts[3])


def test_learners_with_the_same_name_stay_separate(tmp_path):
    directory = tmp_path / "class"
    for stem, name, outcomes in (
        ("a", "Li", "1"),
        ("b", "Li", "1"),
        ("c", "Learner", "00"),
        ("d", "Learner", "01"),
    ):
        path = (
            SimulatedLearner(tmp_path / stem, name)
            .practise("th-s", outcomes)
            .export(directory / f"{stem}.zip")
        )
        if name == "Learner":
            convert_to_release_format(path)
    assert count_attempts(directory) == {"c": 2, "d": 2, "Li (a.zip)": 1, "Li (b.zip)": 1}


def test_an_export_of_one_lesson_contains_nothing_of_another(tmp_path):
    learner = SimulatedLearner(tmp_path / "a", "Ann").practise("th-s", "01").practise("l-r", "1")
    with zipfile.ZipFile(learner.export(tmp_path / "a.zip", lesson_id="l-r")) as archive:
        assert sum(name.startswith("takes/") for name in archive.namelist()) == 1
        assert json.loads(archive.read("learner.json"))["learner"] == "Ann"
        assert len(archive.read("summary.csv").splitlines()) == 2
        assert "θ" not in (archive.read("summary.csv") + archive.read("attempts.csv")).decode()
    with pytest.raises(GlassheadError, match="has not practised"):
        learner.export(tmp_path / "b.zip", lesson_id="b-v")


def test_a_newer_export_is_rejected_with_its_cause(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("learner.json", '{"version": 99}')
        archive.writestr("attempts.csv", "")
    with pytest.raises(GlassheadError, match="newer Glasshead"):
        load_roster(tmp_path)


def test_the_remedial_lesson_starts_with_the_missed_word_and_omits_mastered_contrasts(class_directory):
    roster = load_roster(class_directory)
    lesson = create_remedial_lesson(summarize_class(roster))
    assert lesson.contrasts == ["θ–s"] and len(lesson.items) == 6
    assert lesson.items[0].text == find_lesson("th-s").items[0].text
    with pytest.raises(GlassheadError, match="No sound"):
        create_remedial_lesson(summarize_class(roster, AttemptFilter(lesson_title=find_lesson("l-r").title)))


def test_a_word_from_a_lesson_that_the_teacher_lacks_is_included(tmp_path):
    learner, lesson = SimulatedLearner(tmp_path / "a", "Ann"), find_lesson("th-s")
    item = replace(
        lesson.items[0], text="thermos", competitor_text="", explicit_contrast=lesson.items[0].contrast
    )
    session = learner.store.start_session(learner.profile, lesson)
    learner.store.add_attempt(session, item, "error", heard="f", details={"expected": "θ"})
    summary = summarize_class(load_roster(learner.export(tmp_path / "class" / "a.zip").parent))
    assert [(item.expected_phone, item.produced_phone) for item in summary.substitutions] == [("θ", "f")]
    first_item = create_remedial_lesson(summary).items[0]
    assert (first_item.text, first_item.target.ipa) == ("thermos", "θ")


def test_a_cell_plays_its_recording_and_an_overrule_persists(qtbot, class_directory, monkeypatch):
    window = show_window(qtbot, ClassWindow(class_directory))
    played_sounds = []
    monkeypatch.setattr(window.attempt_panel.player, "play", played_sounds.append)
    qtbot.waitUntil(lambda: window.summary is not None, timeout=TIMEOUT_MS)
    grid = window.contrast_grid
    cell_centre = grid.visualRect(grid.model().index(0, 0)).center()
    qtbot.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=cell_centre)
    qtbot.waitUntil(lambda: bool(played_sounds), timeout=TIMEOUT_MS)
    assert grid.current_cell.text == "25% of 4" and played_sounds[0].duration == SOUND.duration
    check_layout_and_accessible_names(window.attempt_panel)

    qtbot.keyClick(grid, Qt.Key.Key_W)
    qtbot.waitUntil(lambda: grid.current_cell.text == "0% of 4", timeout=TIMEOUT_MS)
    reloaded = summarize_class(load_roster(class_directory))
    assert [row.by_contrast["θ–s"].correct_count for row in reloaded.learners] == [0, 1]
    qtbot.keyClick(grid, Qt.Key.Key_U)
    qtbot.waitUntil(lambda: grid.current_cell.text == "25% of 4", timeout=TIMEOUT_MS)

    with qtbot.waitSignal(window.lesson_created, timeout=TIMEOUT_MS):
        window.lesson_button.click()
    assert load_user_lessons()[0].contrasts == ["θ–s"]


def test_the_tutor_command_creates_a_new_learner_once(monkeypatch):
    monkeypatch.setattr("glasshead_app.shell.launch.run_main_window", lambda *_, **__: 0)
    assert [main(["tutor", "--learner", name]) for name in ("Ann", "ann")] == [0, 0]
    assert (
        [profile.name for profile in Store().list_profiles()] == [Store().current_profile().name] == ["Ann"]
    )
