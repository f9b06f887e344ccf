import csv

import pytest

from glasshead.analysis import build_learner_report, estimate_learner_study, list_recorded_sessions
from glasshead.analysis.estimated_contours import get_head_palate
from glasshead.analysis.tongue_index import OralGeometry
from glasshead.audio import Sound, read_sound
from glasshead.head import get_phone_pose, get_rest_pose
from glasshead.lessons import Item, Lesson
from glasshead.phones import PHONES, to_ipa
from glasshead.progress import Store
from glasshead.recordings import read_labels
from glasshead.reports import format_report
from glasshead.voice import speak
from glasshead_app.main import main
from glasshead_app.windows.experiment.study_window import StudyWindow

TEA, PEA = Item("tea", competitor_text="key"), Item("pea", competitor_text="bee")


@pytest.fixture
def store():
    """A learner says key for tea, then nothing, then tea; and then a word made with the lips."""
    store = Store()
    session = store.start_session(store.add_profile("=Ann"), Lesson("mine", "Mine", (TEA, PEA)), "wizard")
    incorrect = store.add_attempt(session, TEA, "error", take=speak("key").sound)
    store.log_choice(
        session, "wizard", "tip up", suggested="tongue forward", text="Lift it.", attempt=incorrect
    )
    store.add_attempt(session, TEA, "unusable", take=Sound.create_silence(1, 16000))
    store.set_correct(store.add_attempt(session, TEA, "unsure", take=speak("tea").sound), True)
    store.add_attempt(session, PEA, "correct", take=speak("pea").sound)
    return store


def read_csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_heads_own_sounds_have_the_indices_that_engwall_gives_them():
    geometry = OralGeometry.from_contours([get_rest_pose().tongue[9:]], get_head_palate())
    tongue = {ipa: get_phone_pose(PHONES[ipa]).tongue[9:] for ipa in ("r", "ʁ", "k", "ɧ", "χ", "ɕ")}
    assert geometry.compute_tip_index(tongue["r"]) == pytest.approx(1, abs=0.25)
    assert geometry.compute_tip_index(tongue["ʁ"]) < 0.1
    assert geometry.compute_dorsum_index(tongue["k"]) == pytest.approx(1, abs=0.25)
    assert (
        geometry.compute_dorsum_index(tongue["ɕ"])
        < geometry.compute_dorsum_index(tongue["ɧ"])
        < geometry.compute_dorsum_index(tongue["χ"])
    )


def test_the_estimate_follows_the_tip_and_says_that_it_is_one(store):
    study = estimate_learner_study(list_recorded_sessions(store))
    assert [(a.word, a.attempt, a.accepted) for a in study.attempts] == [("tea", 1, False), ("tea", 3, True)]
    incorrect, correct = (study.compute_index(attempt, "tip") for attempt in study.attempts)
    assert incorrect < 0.2 and correct == pytest.approx(1, abs=0.2)
    text = format_report(build_learner_report(study))
    for words in (
        "Tongue tip index (estimated)",
        "not measured",
        "1 recording that could not",
        "1 recording of words",
    ):
        assert words in text


def test_a_session_is_exported_with_textgrids_and_the_wizards_log(store, tmp_path):
    assert main(["study", "export", "1", "-o", str(tmp_path)]) == 0
    attempts = read_csv_rows(tmp_path / "attempts.csv")
    assert [(row["file"], row["accepted"]) for row in attempts[:3]] == [
        ("001-tea.wav", "0"),
        ("002-tea.wav", ""),
        ("003-tea.wav", "1"),
    ]
    assert attempts[0]["learner"] == "'=Ann" and attempts[1]["note"]
    labels = read_labels(tmp_path / "003-tea.TextGrid")
    assert (labels.text, to_ipa([timed.phone for timed in labels.phones])) == ("tea", "tiː")
    assert labels.phones[1].middle == pytest.approx(speak("tea").phones[1].middle, abs=0.08)
    assert read_sound(tmp_path / "003-tea.wav").duration == pytest.approx(speak("tea").sound.duration)
    assert read_labels(tmp_path / "002-tea.TextGrid").phones == ()
    (choice,) = read_csv_rows(tmp_path / "choices.csv")
    assert list(choice.values())[1:] == [
        "001-tea.wav",
        "wizard",
        "wizard",
        "tongue forward",
        "tip up",
        "Lift it.",
    ]


def test_the_study_window_estimates_and_exports_the_selected_sessions(qtbot, store, tmp_path):
    window = StudyWindow()
    qtbot.addWidget(window)
    qtbot.waitUntil(window.estimate_button.isEnabled, timeout=60_000)
    window.estimate_button.click()
    qtbot.waitUntil(lambda: window.report.report is not None, timeout=60_000)
    assert window.report.tabs.tabText(0) == "Tongue tip index (estimated)"
    window.export_to_directory(tmp_path)
    qtbot.waitUntil(lambda: "Exported" in window.status.text(), timeout=60_000)
    assert len(list(tmp_path.glob("*-session-1/*.TextGrid"))) == 4
    window.open_table(tmp_path / "none.csv")
    qtbot.waitUntil(lambda: "does not exist" in window.status.text(), timeout=60_000)
