"""Synthesizes and animates the speech of lesson steps on worker threads, on request and ahead of time."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead.animated_speech import AnimatedSpeech
from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.tutoring import ReplayAttempt, Step
from glasshead.tutoring.step_speech import SpokenStep, StepSynthesizer
from glasshead.voice import Speech
from glasshead.voice.speech import SILENT
from glasshead_app.core.jobs import Job, run_in_background

_MAX_CACHED_SECONDS = 400
# Repeated key presses must not start a thread each.
_MAX_JOBS = 2


@dataclass(frozen=True)
class CacheEntry:
    speech: AnimatedSpeech | Speech | None
    """A `Speech` is a voice-over for a movement. None if the step could not be prepared at all."""
    error_message: str = ""

    @property
    def sound(self) -> Sound | None:
        return self.speech.sound if self.speech else None

    @property
    def voice(self) -> str:
        speech = self.speech.speech if isinstance(self.speech, AnimatedSpeech) else self.speech
        return speech.voice if speech else SILENT


def _create_entry(synthesizer: StepSynthesizer, step: SpokenStep) -> CacheEntry:
    try:
        return CacheEntry(synthesizer.synthesize(step))
    except GlassheadError as error:
        return CacheEntry(replace(synthesizer, is_silent=True).synthesize(step), str(error))


class StepCache(QObject):
    """A least-recently-used cache, limited by the total duration of its audio."""

    progress_changed = pyqtSignal()
    """`pending_count` may have changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.synthesizer: StepSynthesizer | None = None
        self._entries: OrderedDict[Hashable, CacheEntry] = OrderedDict()
        self._jobs: dict[Hashable, Job[CacheEntry]] = {}
        self._request: tuple[SpokenStep, Callable[[CacheEntry], object]] | None = None
        self._prefetch_queue: list[SpokenStep] = []

    @property
    def pending_count(self) -> int:
        """The number of steps that are being prepared or are queued."""
        return len(self._jobs) + sum(step.cache_key not in self._entries for step in self._prefetch_queue)

    def reset(self, synthesizer: StepSynthesizer | None) -> None:
        """Discard all entries, jobs and requests, and use `synthesizer` from now on."""
        self._cancel_jobs()
        self.synthesizer = synthesizer
        self._entries, self._request, self._prefetch_queue = OrderedDict(), None, []

    def evict_silent_entries(self) -> None:
        """Discard the speech made without a voice, and restart running jobs, which may also lack it."""
        self._cancel_jobs()
        self._entries = OrderedDict(
            (key, entry) for key, entry in self._entries.items() if entry.voice != SILENT
        )
        self._schedule_jobs()

    def request(self, step: SpokenStep, on_ready: Callable[[CacheEntry], object]) -> None:
        """Call `on_ready` with the entry of `step`, at once if it is cached. Replaces an earlier request."""
        self._request = step, on_ready
        self._schedule_jobs()

    def prefetch(self, steps: Iterable[Step]) -> None:
        """Replace the prefetch queue by `steps`. They are prepared one at a time, after any request."""
        synthesizer = self.synthesizer
        self._prefetch_queue = [
            step
            for step in steps
            if not isinstance(step, ReplayAttempt) and synthesizer and synthesizer.has_speech(step)
        ]
        self._schedule_jobs()

    def _cancel_jobs(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].cancel()

    def _schedule_jobs(self) -> None:
        if self._request:
            step, on_ready = self._request
            if step.cache_key in self._entries:
                self._request = None
                self._entries.move_to_end(step.cache_key)
                on_ready(self._entries[step.cache_key])
            elif step.cache_key not in self._jobs and len(self._jobs) < _MAX_JOBS:
                self._start_job(step)
        while self._prefetch_queue and not self._jobs:
            step = self._prefetch_queue.pop(0)
            if step.cache_key in self._entries:
                self._entries.move_to_end(step.cache_key)
            else:
                self._start_job(step)
        self.progress_changed.emit()

    def _start_job(self, step: SpokenStep) -> None:
        assert self.synthesizer is not None
        self._jobs[step.cache_key] = run_in_background(
            self,
            partial(_create_entry, self.synthesizer, step),
            partial(self._store_entry, step.cache_key),
            lambda error: self._store_entry(step.cache_key, CacheEntry(None, str(error))),
        )

    def _store_entry(self, key: Hashable, entry: CacheEntry) -> None:
        del self._jobs[key]
        self._entries[key] = entry
        while len(self._entries) > 1 and self._get_cached_seconds() > _MAX_CACHED_SECONDS:
            self._entries.popitem(last=False)
        self._schedule_jobs()

    def _get_cached_seconds(self) -> float:
        return sum(entry.sound.duration for entry in self._entries.values() if entry.sound)
