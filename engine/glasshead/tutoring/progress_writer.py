"""Writes a lesson's recordings and events to the progress store, in order, on a writer thread."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from glasshead import progress
from glasshead.advice.feedback_kinds import get_verdict
from glasshead.assessment import PhoneErrorKind
from glasshead.background import SerialExecutor
from glasshead.errors import GlassheadError
from glasshead.lessons import Contrast, Item, Lesson
from glasshead.lessons.contrast import to_phone_symbol
from glasshead.progress import Profile, Store
from glasshead.progress.database import ProfileDeletedError
from glasshead.progress.recovery import create_recovery_directory
from glasshead.progress.store import write_recording
from glasshead.storage.filenames import to_safe_filename
from glasshead.tutoring.events import FeedbackEvent, Mode
from glasshead.tutoring.exercise import Attempt
from glasshead.tutoring.sentence_results import serialize_sentence_result

_SEGMENTAL_KINDS = (PhoneErrorKind.SUBSTITUTED, PhoneErrorKind.DROPPED, PhoneErrorKind.ADDED)
_logger = logging.getLogger(__name__)
# One thread for every lesson keeps the writes in order.
_writer = SerialExecutor("progress-writer")


@dataclass
class _PendingWrite:
    run: Callable[[progress.SessionRecord], object]
    attempt: Attempt | None
    """The attempt whose recording it saves, if any."""
    recovery_path: Path | None = None


class ProgressWriter:
    """A write that the store rejects is retried before the next one; one that raises anything else is skipped.

    Either way the failure is logged and reported once, and the recording gets a recovery copy until it is saved.
    """

    def __init__(
        self,
        store: Store,
        profile: Profile | None,
        lesson: Lesson,
        on_error: Callable[[str], object],
        mode: Mode = Mode.AUTOMATIC,
    ) -> None:
        """`profile=None` selects the store's current profile. `on_error` is called on the writer thread."""
        self._store, self._profile, self._lesson, self._on_error = store, profile, lesson, on_error
        self.session: progress.SessionRecord | None = None
        """Created at the first write, so that merely opening a lesson stores nothing."""
        self._mode = mode
        self._records: WeakKeyDictionary[Attempt, progress.AttemptRecord] = WeakKeyDictionary()
        self._verdicts: WeakKeyDictionary[Attempt, list[bool | None]] = WeakKeyDictionary()
        """The attempt's verdict after each piece of feedback, so that a cancellation restores the last."""
        self._backlog: deque[_PendingWrite] = deque()
        self._deferred_events: list[FeedbackEvent] = []
        self._recovery_directory: Path | None = None
        self._recovery_count = 0
        self._reported: set[tuple[type[Exception], str]] = set()

    def on_attempt(self, attempt: Attempt) -> None:
        """Queue saving the recording of `attempt`, with the verdict `unsure` until it is assessed."""

        def save_recording(session: progress.SessionRecord) -> None:
            self._records[attempt] = self._store.add_attempt(
                session, attempt.item, "unsure", take=attempt.sound
            )

        self._enqueue_write(save_recording, recorded_attempt=attempt)

    def on_assessment(self, attempt: Attempt) -> None:
        """Queue saving the judgement of `attempt`, and any events that were deferred until then."""
        judgement, suggestion = attempt.judgement, attempt.suggestion
        if judgement and suggestion:
            scores = [round(phone.score, 3) for phone in judgement.phones]
            error = judgement.blamed
            is_phone_error = error and judgement.verdict == "error" and error.expected != error.heard
            has_expected = error and judgement.verdict == "error" and error.kind in _SEGMENTAL_KINDS
            expected = to_phone_symbol(error.expected) if error and has_expected else ""

            def save_judgement(_: progress.SessionRecord) -> None:
                if record := self._records.get(attempt):
                    self._store.set_judgement(
                        record,
                        judgement.verdict,
                        score=min(scores, default=None),
                        heard=error.heard.ipa if error and error.heard else "",
                        advice=suggestion.text,
                        details={
                            "scores": scores,
                            "closer_to": judgement.closer_to,
                            "expected": expected,
                            **serialize_sentence_result(judgement),
                        },
                        error_contrast=Contrast(error.expected, error.heard).key
                        if error and is_phone_error
                        else "",
                    )

            self._enqueue_write(save_judgement)
        deferred_events, self._deferred_events = self._deferred_events, []
        for event in deferred_events:
            self.on_feedback(event)

    def on_feedback(self, event: FeedbackEvent) -> None:
        """Queue saving `event`. A wizard's event also overrides the attempt's stored verdict."""
        # Feedback that precedes the assessment is deferred, so that it can be compared with the suggestion.
        if event.attempt and event.attempt.suggestion is None:
            self._deferred_events.append(event)
        else:
            self._write_event(event)

    def on_identification(self, item: Item, is_correct: bool) -> None:
        """Queue saving the answer to an identification trial whose stimulus was `item`."""
        verdict, heard = ("correct", "") if is_correct else ("error", item.competitor_text)
        self._enqueue_write(
            lambda session: self._store.add_attempt(session, item, verdict, skill="hear", heard=heard)
        )

    def close(self) -> None:
        """Queue the deferred events, and retry the writes that failed."""
        for event in self._deferred_events:
            self._write_event(event)
        self._deferred_events = []
        _writer.submit(self._write_backlog)

    def flush(self) -> Future[None]:
        """Return a future that completes once every queued write has succeeded or failed."""
        return _writer.submit(lambda: None)

    def _write_event(self, event: FeedbackEvent) -> None:
        attempt = event.attempt
        suggested = attempt.suggestion.name if attempt and attempt.suggestion and event.is_response else ""
        is_correct = self._update_verdict(attempt, event) if attempt else None

        def save_event(session: progress.SessionRecord) -> None:
            record = self._records.get(attempt) if attempt else None
            if record and event.actor == "wizard":
                self._store.set_correct(record, is_correct)
            details = {"suggested": suggested, "text": event.text, "mode": event.mode}
            self._store.log_choice(
                session, event.actor, event.name, attempt=record, timestamp=event.time, **details
            )

        self._enqueue_write(save_event)

    def _update_verdict(self, attempt: Attempt, event: FeedbackEvent) -> bool | None:
        """Return the verdict that counts for `attempt` after `event`."""
        verdicts = self._verdicts.setdefault(attempt, [])
        if event.name == "cancel":
            del verdicts[-1:]
        else:
            is_correct = get_verdict(event.name)
            verdicts.append(verdicts[-1] if is_correct is None and verdicts else is_correct)
        if verdicts:
            return verdicts[-1]
        return attempt.suggestion.effect.is_correct if attempt.suggestion else None

    def _enqueue_write(
        self, write: Callable[[progress.SessionRecord], object], recorded_attempt: Attempt | None = None
    ) -> None:
        def append_and_write() -> None:
            self._backlog.append(_PendingWrite(write, recorded_attempt))
            self._write_backlog()

        _writer.submit(append_and_write)

    def _write_backlog(self) -> None:
        while self._backlog:
            write = self._backlog[0]
            try:
                if self.session is None:
                    self._profile = self._profile or self._store.current_profile()
                    self.session = self._store.start_session(self._profile, self._lesson, self._mode)
                write.run(self.session)
            except ProfileDeletedError as error:
                if write.attempt:
                    self._report_failure(error, "")
                self._delete_recovery_copy(write)
            except GlassheadError as error:
                self._report_failure(error, self._write_recovery_copies(*self._backlog))
                return
            except Exception as error:
                self._report_failure(error, self._write_recovery_copies(write))
            else:
                self._delete_recovery_copy(write)
                if write.attempt:
                    self._reported.clear()
            self._backlog.popleft()

    def _report_failure(self, error: Exception, consequence: str) -> None:
        if (type(error), consequence) in self._reported:
            return
        self._reported |= {(type(error), consequence), (type(error), "")}
        _logger.error("Progress could not be saved.", exc_info=error)
        unexpected = f"Part of this lesson could not be saved: unexpected {type(error).__name__} ({error})."
        self._on_error(f"{error if isinstance(error, GlassheadError) else unexpected} {consequence}".strip())

    def _write_recovery_copies(self, *writes: _PendingWrite) -> str:
        """Copy the recordings that have no recovery copy yet. Return a sentence that says where they are."""
        try:
            for write in writes:
                if write.attempt and write.recovery_path is None:
                    if self._recovery_directory is None:
                        profile_id = self._profile.id if self._profile else 0
                        self._recovery_directory = create_recovery_directory(
                            self._store.directory, profile_id
                        )
                    self._recovery_count += 1
                    name = f"{self._recovery_count:04}-{to_safe_filename(write.attempt.item.text)}.flac"
                    write_recording(self._recovery_directory / name, write.attempt.sound)
                    write.recovery_path = self._recovery_directory / name
        except Exception:
            _logger.exception("A recovery copy could not be written.")
            return (
                "Your recordings are kept until this window closes, and saved as soon as there is disk space."
            )
        has_copies = any(write.recovery_path for write in writes)
        return f"Your recordings are kept in {self._recovery_directory}." if has_copies else ""

    def _delete_recovery_copy(self, write: _PendingWrite) -> None:
        if write.recovery_path:
            with suppress(OSError):  # The directory stays while it holds other copies.
                write.recovery_path.unlink(missing_ok=True)
                write.recovery_path.parent.rmdir()
                self._recovery_directory = None
