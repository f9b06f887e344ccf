"""What the progress writer stores after failures, overrules and errors in words without a contrast."""

import csv
import io
import zipfile

import numpy as np
import pytest
from fake_judgements import create_judgement

from glasshead.advice.feedback_kinds import EFFECTS
from glasshead.audio import Sound
from glasshead.lessons import Item, Lesson
from glasshead.progress import Store, compute_review_states, export_profile
from glasshead.progress.decisions import get_verdict
from glasshead.tutoring import Agreement, LessonSession, Mode, Outcome, ProgressWriter
from glasshead.tutoring.review import build_review_lesson

SOUND = Sound(np.full(8000, 0.25, np.float32), 16000)
LESSON = Lesson("list", "A plain list", (Item("thing"), Item("cat")))


class RecordedSession:
    def __init__(self, mode=Mode.AUTOMATIC):
        self.store, self.error_messages = Store(), []
        self.profile = self.store.current_profile()
        self.writer = ProgressWriter(self.store, self.profile, LESSON, self.error_messages.append, mode)
        self.session = LessonSession(LESSON, self.writer, mode)

    def submit_attempt(self, heard=None):
        attempt = self.session.submit_recording(SOUND)
        self.session.set_judgement(attempt, create_judgement(attempt.item, heard))
        self.writer.flush().result()
        return attempt

    def send_feedback(self, name):
        feedback = self.session.feedback_options.build_feedback(name)
        self.session.give_feedback(feedback, "wizard")
        return feedback

    def read_attempts(self):
        self.writer.flush().result()
        return self.store.list_attempts(self.writer.session)

    def count_pairs(self):
        self.writer.flush().result()
        return Agreement.from_choices(self.store.list_choices(self.writer.session)).pairs

    def export_table(self, name, directory):
        self.writer.flush().result()
        export_profile(self.store, self.profile, directory / "export.zip")
        with zipfile.ZipFile(directory / "export.zip") as archive:
            return list(csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig"))))


@pytest.fixture
def temporary_directory(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path


def test_an_unexpected_exception_is_logged_shown_once_and_stops_no_later_write(
    temporary_directory, monkeypatch, data_directory
):
    recorded = RecordedSession()
    with monkeypatch.context() as patch:
        patch.setattr(recorded.store, "add_attempt", lambda *_, **__: 1 / 0)
        recorded.submit_attempt("s")
        recorded.submit_attempt("s")
    recorded.submit_attempt()
    assert [attempt.verdict for attempt in recorded.read_attempts()] == ["correct"]
    assert len(recorded.error_messages) == 1 and "ZeroDivisionError" in recorded.error_messages[0]
    assert "ZeroDivisionError" in (data_directory / "errors.log").read_text()
    assert len(list(temporary_directory.glob("*/*.flac"))) == 2
    recorded.store.delete_profile(recorded.store.add_profile("Classmate"))
    assert len(list(temporary_directory.glob("*/*.flac"))) == 2
    recorded.store.delete_profile(recorded.profile)
    assert list(temporary_directory.iterdir()) == []


def test_a_recovery_copy_is_deleted_once_the_recording_is_saved(temporary_directory, data_directory):
    recorded = RecordedSession()
    (data_directory / "takes").touch()
    recorded.submit_attempt("s")
    assert len(list(temporary_directory.glob("*/*.flac"))) == len(recorded.error_messages) == 1
    (data_directory / "takes").unlink()
    recorded.writer.close()
    assert len(recorded.read_attempts()) == 1
    assert list(temporary_directory.iterdir()) == []


def test_nothing_is_kept_for_a_profile_deleted_during_the_lesson(temporary_directory, data_directory):
    recorded = RecordedSession()
    recorded.submit_attempt("s")
    recorded.store.delete_profile(recorded.profile)
    recorded.submit_attempt("s")
    assert len(recorded.error_messages) == 1 and "has been deleted" in recorded.error_messages[0]
    assert [*temporary_directory.rglob("*.flac"), *data_directory.rglob("*.flac")] == []


def test_an_error_in_a_plain_list_reaches_the_summary_and_the_review(tmp_path):
    recorded = RecordedSession()
    recorded.submit_attempt("s")
    recorded.submit_attempt()
    (row,) = recorded.export_table("summary.csv", tmp_path)
    assert (row["contrast"], row["answers"], row["right"]) == ("θ–s", "2", "1")
    (daily_count,) = recorded.store.list_daily_counts(recorded.profile)
    (review_state,) = compute_review_states([daily_count])
    assert (review_state.due - daily_count.day).days == 1
    assert build_review_lesson([review_state], seed=0).contrasts == ["θ–s"]


def test_accept_requires_an_attempt():
    recorded = RecordedSession(Mode.WIZARD)
    recorded.send_feedback("accept")
    assert recorded.session.current.outcome is Outcome.OPEN and not recorded.session.history


def test_an_overrule_in_automatic_mode_counts_unless_it_is_cancelled():
    recorded = RecordedSession()
    attempt = recorded.submit_attempt("s")
    recorded.send_feedback("encourage")
    assert recorded.count_pairs() == {}
    recorded.send_feedback("accept")
    assert recorded.count_pairs() == {(attempt.suggestion.name, "accept"): 1}
    assert recorded.read_attempts()[0].right is True
    recorded.session.cancel_feedback()
    assert recorded.count_pairs() == {}
    assert recorded.read_attempts()[0].right is False


def test_a_session_with_a_wizard_is_not_stored_as_automatic():
    from_start, taken_over = RecordedSession(Mode.WIZARD), RecordedSession()
    from_start.submit_attempt()
    taken_over.submit_attempt("s")
    taken_over.session.set_mode(Mode.CONFIRM)
    taken_over.session.set_mode(Mode.AUTOMATIC)
    taken_over.writer.flush().result()
    assert [session.mode for session in Store().list_sessions(from_start.profile)] == ["wizard", "confirm"]


def test_the_export_has_the_advice_that_was_sent_and_who_decided(tmp_path):
    recorded = RecordedSession()
    automatic = recorded.submit_attempt("s")
    recorded.session.set_mode(Mode.WIZARD)
    overruled = recorded.submit_attempt("s")
    praise = recorded.send_feedback("accept")
    rows = recorded.export_table("attempts.csv", tmp_path)
    assert [(row["decided_by"], row["advice"], row["suggested_advice"]) for row in rows] == [
        ("tutor", automatic.suggestion.text, automatic.suggestion.text),
        ("wizard", praise.text, overruled.suggestion.text),
    ]


def test_logged_feedback_has_the_verdict_of_its_effect():
    for name, effect in EFFECTS.items():
        assert get_verdict(name) is effect.is_correct
