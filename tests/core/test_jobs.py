"""Cancellation and delivery of background jobs."""

import threading

from PyQt6 import sip
from PyQt6.QtCore import QObject
from qt_helpers import TIMEOUT_MS

from glasshead.errors import GlassheadError
from glasshead_app.core.jobs import LatestJob, finish_jobs, run_in_background
from glasshead_app.widgets.status_bar import StatusBar

TIMEOUT_SECONDS = TIMEOUT_MS / 1000


def flush_callbacks(qtbot):
    """Callbacks are delivered in order, so those posted earlier have run when a new job's has."""
    owner, results = QObject(), []
    run_in_background(owner, lambda: True, results.append)
    qtbot.waitUntil(lambda: bool(results), timeout=TIMEOUT_MS)


def report_progress_forever(progress):
    while True:
        try:
            progress(0.5, "Working")
            threading.Event().wait(0.005)
        except Exception:
            continue


def test_cancelling_stops_work_at_its_next_progress_report_even_if_it_catches_exceptions(qtbot):
    owner, calls = QObject(), []
    job = run_in_background(
        owner, report_progress_forever, calls.append, calls.append, lambda *_: calls.append(1)
    )
    qtbot.waitUntil(lambda: bool(calls), timeout=TIMEOUT_MS)
    job.cancel()
    calls.clear()
    assert job.wait(TIMEOUT_SECONDS)
    flush_callbacks(qtbot)
    assert calls == []


def test_a_queued_result_is_dropped_after_cancelling_or_deleting_the_owner(qtbot):
    owners, results = [QObject() for _ in range(3)], []
    jobs = [run_in_background(owner, lambda i=i: i, results.append) for i, owner in enumerate(owners)]
    assert all(job.wait(TIMEOUT_SECONDS) for job in jobs)
    jobs[0].cancel()
    sip.delete(owners[1])
    flush_callbacks(qtbot)
    assert results == [2]


def test_only_the_latest_job_delivers_although_an_earlier_one_finishes_later(qtbot):
    owner, release, results = QObject(), threading.Event(), []
    latest = LatestJob(owner)
    latest.start(lambda: release.wait(TIMEOUT_SECONDS) and "stale", results.append)
    latest.start(lambda: "latest", lambda result: results.append((result, latest.is_running)))
    assert latest.is_running
    qtbot.waitUntil(lambda: bool(results), timeout=TIMEOUT_MS)
    workers = [thread for thread in threading.enumerate() if "_run_work" in thread.name]
    release.set()
    for worker in workers:
        worker.join(TIMEOUT_SECONDS)
    flush_callbacks(qtbot)
    assert results == [("latest", False)]


def test_an_exception_reaches_the_gui_thread_as_a_user_error(qtbot):
    owner, errors = QObject(), []
    LatestJob(owner).start(
        lambda: 1 / 0, print, lambda error: errors.append((error, threading.current_thread()))
    )
    qtbot.waitUntil(lambda: bool(errors), timeout=TIMEOUT_MS)
    ((error, thread),) = errors
    assert isinstance(error, GlassheadError) and thread is threading.main_thread()


def test_finish_jobs_reports_work_that_cannot_be_interrupted():
    owner, release = QObject(), threading.Event()
    run_in_background(owner, lambda: release.wait(TIMEOUT_SECONDS), print)
    assert not finish_jobs(0)
    release.set()
    assert finish_jobs(TIMEOUT_SECONDS)


def test_the_status_bar_cancels_its_job_and_shows_errors(qtbot):
    bar = StatusBar()
    qtbot.addWidget(bar)
    bar.run_job(report_progress_forever, print)
    qtbot.waitUntil(lambda: bar.text() == "Working…", timeout=TIMEOUT_MS)
    bar.cancel_button.click()
    assert not bar.is_busy and bar.isHidden()
    bar.run_job(lambda progress: open("no-such-file"), print)  # noqa: SIM115, PTH123
    qtbot.waitUntil(lambda: "no-such-file" in bar.text(), timeout=TIMEOUT_MS)
    assert not bar.is_busy and bar.cancel_button.isHidden()
