"""Exports the tutor's sessions as study material: recordings, TextGrids and the log of feedback choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from glasshead.audio import read_sound, write_sound
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.progress import AttemptRecord, Profile, SessionRecord, Store
from glasshead.progress.decisions import get_decider, get_sent_advice, resolve_decisions
from glasshead.reports import format_count
from glasshead.storage.file_io import read_text
from glasshead.storage.filenames import to_safe_filename
from glasshead.storage.outputs import generate_directory
from glasshead.storage.tables import write_table
from glasshead.text import Pronunciation, pronounce


@dataclass(frozen=True)
class RecordedSession:
    """A session with its learner and those attempts that have a recording."""

    profile: Profile
    session: SessionRecord
    attempts: list[AttemptRecord]

    @property
    def description(self) -> tuple[str, ...]:
        started = f"{datetime.fromtimestamp(self.session.started):%Y-%m-%d %H:%M}"
        return (
            self.profile.name,
            self.session.title,
            f"{started}, {format_count(len(self.attempts), 'recording')}",
        )

    @property
    def directory_name(self) -> str:
        return f"{to_safe_filename(self.profile.name)}-session-{self.session.id}"


def list_recorded_sessions(
    store: Store, *, learners: Sequence[str] = (), lesson: str | None = None
) -> list[RecordedSession]:
    """Return the sessions in `store` that have recordings, oldest first.

    Parameters
    ----------
    store
        The progress database.
    learners
        Profile names. By default, all.
    lesson
        A lesson's id or title. By default, all.
    """
    recorded_sessions = [
        RecordedSession(profile, session, attempts)
        for profile in dict.fromkeys(map(store.find_profile, learners)) or store.list_profiles()
        for session in store.list_sessions(profile)
        if lesson is None or lesson.casefold() in (session.lesson_id.casefold(), session.title.casefold())
        if (attempts := [attempt for attempt in store.list_attempts(session) if attempt.recording_path])
    ]
    return sorted(recorded_sessions, key=lambda recorded: recorded.session.id)


def get_expected_pronunciation(attempt: AttemptRecord) -> Pronunciation:
    """Return the pronunciation stored with `attempt`, which a teacher may have overridden."""
    default = pronounce(attempt.text, attempt.language)
    return (
        default
        if default.ipa == attempt.phones
        else pronounce(attempt.text, attempt.language, phones=attempt.phones)
    )


def _format_timestamp(time: float) -> str:
    return datetime.fromtimestamp(time).astimezone().isoformat(timespec="milliseconds")


def export_session(
    store: Store,
    recorded_session: RecordedSession,
    output_directory: Path,
    progress: Progress = ignore_progress,
) -> None:
    """Write a WAV and a TextGrid for each recording, `attempts.csv`, and the wizard's `choices.csv`.

    Raises
    ------
    GlassheadError
        If `output_directory` holds the export of another session, or a user's file would be replaced.
    """
    index_path = output_directory / "attempts.csv"
    if index_path.is_file():
        index_text = read_text(index_path)
        if not (
            recorded_session.profile.name in index_text
            and _format_timestamp(recorded_session.attempts[0].time) in index_text
        ):
            raise GlassheadError(f"{index_path} belongs to another session; choose another directory.")
    with generate_directory(
        output_directory, "session", planned_names=["attempts.csv", "choices.csv"]
    ) as directory:
        _write_session(store, recorded_session, directory, progress)


def _write_session(
    store: Store, recorded_session: RecordedSession, directory: Path, progress: Progress
) -> None:
    from glasshead.assessment import ensure_encoder

    ensure_encoder(progress)
    logged_choices = store.list_choices(recorded_session.session)
    decisions = resolve_decisions(logged_choices)
    files, rows = {}, []
    for number, attempt in enumerate(recorded_session.attempts, 1):
        progress((number - 1) / len(recorded_session.attempts), "Aligning recordings")
        files[attempt.id] = name = f"{number:03}-{to_safe_filename(attempt.text.strip('/')[:40])}.wav"
        note = _export_recording(attempt, directory / name)
        accepted = None if attempt.right is None else int(attempt.right)
        attempt_cells = (attempt.text, attempt.phones, attempt.verdict, accepted, attempt.heard)
        advice, decider = get_sent_advice(attempt, decisions), get_decider(attempt, decisions)
        rows.append(
            [
                name,
                recorded_session.profile.name,
                _format_timestamp(attempt.time),
                *attempt_cells,
                advice,
                note,
                decider,
                attempt.advice,
            ]
        )
    header = ["file", "learner", "time", "word", "ipa", "verdict", "accepted", "heard", "advice", "note"]
    write_table(directory / "attempts.csv", [*header, "decided_by", "suggested_advice"], rows)
    choices = (
        [
            _format_timestamp(choice.time),
            files.get(choice.attempt_id or 0),
            choice.actor,
            choice.mode,
            choice.suggested,
            choice.selected,
            choice.text,
        ]
        for choice in logged_choices
    )
    write_table(
        directory / "choices.csv", ["time", "file", "who", "mode", "suggested", "chosen", "said"], choices
    )


def _export_recording(attempt: AttemptRecord, path: Path) -> str:
    """Write the recording to `path` with its TextGrid. Return why it is not aligned, or ""."""
    from glasshead.assessment import judge
    from glasshead.recordings import Labels, write_textgrid
    from glasshead.recordings.tiers import Interval, Tier

    try:
        sound = read_sound(attempt.recording_path or "")
    except GlassheadError as error:
        return str(error)
    write_sound(path, sound)
    text = get_expected_pronunciation(attempt)
    judgement = judge(sound, text)
    phones = judgement.phones
    spans = [[phone for phone in phones if phone.word == index] for index in range(len(text.words))]
    words = [
        Interval(word_phones[0].start, word_phones[-1].end, word.text)
        for word, word_phones in zip(text.words, spans, strict=True)
        if word_phones
    ]
    tiers = (
        Tier("words", tuple(words or [Interval(0, sound.duration, attempt.text)])),
        Tier("phones", tuple(Interval(p.start, p.end, p.phone.ipa) for p in phones)),
        Tier("heard", tuple(Interval(p.start, p.end, p.heard.ipa if p.heard else "∅") for p in phones)),
    )
    write_textgrid(path.with_suffix(".TextGrid"), Labels(tiers), duration=sound.duration)
    return "" if phones else judgement.reason
