"""How long progress and lessons take to open: `xvfb-run -a python tools/benchmarks/store.py`."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from inputs import populate_store
from PyQt6 import sip

from glasshead.lessons import lesson_from_text, load_builtin_lessons, load_courses, load_lesson
from glasshead.progress import Store
from glasshead_app.core.application import get_application
from glasshead_app.windows.progress import ProgressPage

RUNS = 15


def open_progress(store: Store) -> None:
    window = ProgressPage(store)
    window.set_profile(store.current_profile())
    window.show()
    while not window.recording_list.attempts:
        time.sleep(0.001)
        get_application().processEvents()
    window.repaint()
    window.close()
    sip.delete(window)


def measure_cpu_milliseconds(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Medians, with the jobs taking turns so that a busy machine slows them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(RUNS):
        for name, job in jobs.items():
            start = time.process_time()
            job()
            times[name].append(1000 * (time.process_time() - start))
    return {name: statistics.median(values) for name, values in times.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        os.environ["GLASSHEAD_DATA"] = directory
        get_application()
        few, many = (populate_store(Path(directory, str(count)), count) for count in (10, 10_000))
        paths = [lesson.path for lesson in load_builtin_lessons() if lesson.path]
        pairs = [
            f"{item.text} / {item.competitor_text}"
            for lesson in load_courses()["english"].lessons
            for item in lesson.items
        ]
        jobs: dict[str, Callable[[], object]] = {
            "Progress page, 10 attempts": lambda: open_progress(few),
            "Progress page, 10,000 attempts": lambda: open_progress(many),
            f"Reading all {len(paths)} built-in lessons": lambda: list(map(load_lesson, paths)),
            "A lesson from 100 pasted pairs": lambda: lesson_from_text("\n".join(pairs[:200:2])),
        }
        for name, milliseconds in measure_cpu_milliseconds(jobs).items():
            print(f"{name:40}{milliseconds:6.0f} ms")


if __name__ == "__main__":
    main()
