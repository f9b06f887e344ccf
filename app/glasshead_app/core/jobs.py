"""Background jobs: work runs on a worker thread, and its callbacks run on the GUI thread."""

import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from PyQt6 import sip
from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QWidget

from glasshead.errors import GlassheadError, Progress
from glasshead_app.core.error_dialog import show_error
from glasshead_app.core.error_reporting import to_user_error

type ErrorCallback = Callable[[GlassheadError], object]

_PROGRESS_INTERVAL_SECONDS = 0.05
_running_jobs: set[Job[Any]] = set()


class _CancelledError(BaseException):
    """Raised from a job's progress callback. Not an `Exception`, so `except Exception` cannot catch it."""


class _MainThreadDispatcher(QObject):
    """Queues calls from worker threads for the GUI thread."""

    _call_posted = pyqtSignal(object)

    def __init__(self) -> None:
        super().__init__()
        self._call_posted.connect(self._run_call, Qt.ConnectionType.QueuedConnection)

    def post_call(self, call: Callable[[], object]) -> None:
        if not sip.isdeleted(self):
            self._call_posted.emit(call)

    def _run_call(self, call: Callable[[], object]) -> None:
        call()


@cache
def _get_dispatcher() -> _MainThreadDispatcher:
    return _MainThreadDispatcher()


class Job[T]:
    """A handle on work that `run_in_background` started; `T` is the type of its result."""

    def __init__(
        self,
        owner: QObject,
        work: Callable[..., T],
        on_success: Callable[[T], object],
        on_error: ErrorCallback,
        on_progress: Progress | None,
    ) -> None:
        self._owner, self._work = owner, work
        self._on_success, self._on_error, self._on_progress = on_success, on_error, on_progress
        self._dispatcher = _get_dispatcher()
        self._last_progress_time = 0.0
        self._thread_finished = threading.Event()
        self.is_cancelled = False

    def cancel(self) -> None:
        """Suppress all further callbacks. The work itself stops at its next progress report."""
        self.is_cancelled = True

    def wait(self, seconds: float) -> bool:
        """Block for at most `seconds`, and return whether the worker thread has finished."""
        return self._thread_finished.wait(seconds)

    @property
    def _is_active(self) -> bool:
        return not self.is_cancelled and not sip.isdeleted(self._owner)

    def _post_callback(self, callback: Callable[..., object], *arguments: object) -> None:
        self._dispatcher.post_call(lambda: self._is_active and callback(*arguments))

    def _report_progress(self, fraction_complete: float, description: str) -> None:
        if not self._is_active:
            raise _CancelledError
        elapsed = time.monotonic() - self._last_progress_time
        if self._on_progress and (fraction_complete >= 1 or elapsed > _PROGRESS_INTERVAL_SECONDS):
            self._last_progress_time = time.monotonic()
            self._post_callback(self._on_progress, fraction_complete, description)

    def _run_work(self) -> None:
        try:
            result = self._work(progress=self._report_progress) if self._on_progress else self._work()
            self._post_callback(self._on_success, result)
        except _CancelledError:
            pass
        except Exception as error:
            self._post_callback(self._on_error, to_user_error(error))
        finally:
            self._thread_finished.set()
            self._dispatcher.post_call(self._release_references)

    def _release_references(self) -> None:
        """Runs on the GUI thread, because Qt crashes if a worker drops the last reference to a widget."""
        _running_jobs.discard(self)
        del self._owner, self._work, self._on_success, self._on_error, self._on_progress


def _create_default_error_callback(owner: QObject) -> ErrorCallback:
    return lambda error: show_error(owner if isinstance(owner, QWidget) else None, error)


def run_in_background[T](
    owner: QObject,
    work: Callable[..., T],
    on_success: Callable[[T], object],
    on_error: ErrorCallback | None = None,
    progress: Progress | None = None,
) -> Job[T]:
    """Run `work` on a new thread, and call back on the GUI thread.

    Parameters
    ----------
    owner
        No callback runs once Qt has deleted it.
    work
        Called as `work()`, or as `work(progress=...)` if `progress` is given.
    on_success
        Receives the result.
    on_error
        Receives any exception as a `GlassheadError`. None shows it in a message box.
    progress
        Receives the fraction complete and a description, at most 20 times a second.

    Returns
    -------
    Job
        The handle for cancelling.
    """
    job = Job(owner, work, on_success, on_error or _create_default_error_callback(owner), progress)
    _running_jobs.add(job)
    threading.Thread(target=job._run_work, daemon=True).start()
    return job


class LatestJob:
    """Holds at most one job: starting another cancels it, so a stale result is never delivered."""

    def __init__(self, owner: QObject) -> None:
        self._owner = owner
        self._job: Job[Any] | None = None

    @property
    def is_running(self) -> bool:
        """True from `start` until `cancel`, or until just before `on_success` or `on_error` runs."""
        return self._job is not None

    def start[T](
        self,
        work: Callable[..., T],
        on_success: Callable[[T], object],
        on_error: ErrorCallback | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Cancel the current job and start `work`. The parameters are those of `run_in_background`."""

        def wrap_callback[V](callback: Callable[[V], object]) -> Callable[[V], None]:
            def finish_job(value: V) -> None:
                self._job = None
                callback(value)

            return finish_job

        self.cancel()
        on_error = on_error or _create_default_error_callback(self._owner)
        self._job = run_in_background(
            self._owner, work, wrap_callback(on_success), wrap_callback(on_error), progress
        )

    def cancel(self) -> None:
        """Cancel the current job, if there is one."""
        if self._job:
            self._job.cancel()
        self._job = None


def finish_jobs(seconds: float) -> bool:
    """Cancel every job and wait up to `seconds` in total. Return whether all worker threads have finished."""
    deadline = time.monotonic() + seconds
    jobs = list(_running_jobs)
    for job in jobs:
        job.cancel()
    return all(job.wait(max(deadline - time.monotonic(), 0)) for job in jobs)
