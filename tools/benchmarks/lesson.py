"""Times the tutor through its real windows, with the real voice and assessment.

    xvfb-run -a python tools/benchmarks/lesson.py [--attempts 500]

It works in a temporary data directory, and needs no sound device. The models must have been downloaded.
A stall is one turn of the event loop. Its CPU time is the window's own work; its wall time adds the waits
for worker threads and for other programs, so it means something only on a quiet machine.
"""

import argparse
import os
import resource
import statistics
import tempfile
import time
from pathlib import Path

from event_loop import StallMonitor, wait_until
from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QKeySequence
from PyQt6.QtTest import QTest

from glasshead.advice import Change
from glasshead.audio import Sound
from glasshead.lessons import load_default_lesson
from glasshead.tutoring import Mode, SessionState
from glasshead.voice import speak
from glasshead_app.core.application import show_and_run
from glasshead_app.shell.main_window import MainWindow


def format_latencies(seconds: list[float]) -> str:
    return f"median {1000 * statistics.median(seconds):.0f} ms, worst {1000 * max(seconds):.0f} ms"


def get_resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


class Benchmark:
    def __init__(self, attempts: int) -> None:
        self.attempts = attempts
        self.window = MainWindow(show_first_page=lambda router: router.open_lesson(load_default_lesson()))
        self.page = self.window.router.show_practice()
        self.controller = self.page.controller
        self.recordings: dict[str, Sound] = {}
        self.step_start_times: list[float] = []
        self.controller.step_player.step_started.connect(
            lambda *_: self.step_start_times.append(time.perf_counter())
        )
        QTimer.singleShot(0, self.run)

    def run(self) -> None:
        wait_until(lambda: self.page.head_panel.head.frame_count)
        self.stalls = StallMonitor()
        wait_until(
            lambda: self.controller.model_loader.is_loaded and not self.controller.step_cache.pending_count
        )
        self.stalls.print_report("while loading")
        self.measure_lesson()
        self.measure_wizard()
        self.measure_memory()
        print(f"This took {time.process_time():.0f} s of CPU")
        self.window.close()

    def submit_recording(self, text: str) -> float:
        """Return the seconds from the end of the recording of `text` to its feedback on the screen."""
        start = time.perf_counter()
        self.controller.submit_recording(self.recordings[text])
        attempt = self.controller.session.last_attempt
        times: list[float] = []
        record_time = lambda: attempt.suggestion and times.append(time.perf_counter())  # noqa: E731
        self.controller.changed.connect(record_time)
        wait_until(lambda: times)
        self.controller.changed.disconnect(record_time)
        return times[0] - start

    def measure_lesson(self) -> None:
        session = self.controller.session
        self.recordings = {
            exercise.item.text: speak(exercise.item.text).sound for exercise in session.exercises[4:8]
        }
        self.stalls = StallMonitor()
        subtitle_latencies, voice_latencies = [], []
        for exercise in session.exercises[4:8]:
            session.select_exercise(exercise)
            wait_until(
                lambda: (
                    session.state is SessionState.AWAITING_ATTEMPT
                    and not self.controller.step_cache.pending_count
                )
            )
            for text in (exercise.item.competitor_text, exercise.item.text):
                self.step_start_times.clear()
                start = time.perf_counter()
                subtitle_latencies.append(self.submit_recording(text))
                wait_until(lambda: self.step_start_times)
                voice_latencies.append(self.step_start_times[0] - start)
                wait_until(lambda: self.controller.step_player.player.get_position() > 0.8)
        print(
            f"End of take to verdict and subtitle: {format_latencies(subtitle_latencies)}; "
            f"to the voice: {format_latencies(voice_latencies)}"
        )
        self.stalls.print_report("in a lesson")

    def measure_wizard(self) -> None:
        self.controller.set_mode(Mode.WIZARD)
        self.window.router.open_wizard()
        panel, latencies = self.window.tools.find_window("wizard"), []
        panel.activateWindow()
        self.controller.session.select_exercise(self.controller.session.exercises[6])
        self.submit_recording("sing")
        wait_until(
            lambda: (
                panel.isActiveWindow()
                and panel.monitor.tongue_view.tongues
                and not self.controller.step_cache.pending_count
            )
        )
        self.stalls = StallMonitor()
        for name in ("encourage", "repeat", "feel", *Change, "accept"):
            self.step_start_times.clear()
            start = time.perf_counter()
            QTest.keySequence(panel, QKeySequence(panel.keys.bindings[name]))
            wait_until(lambda: self.step_start_times)
            latencies.append(self.step_start_times[0] - start)
            wait_until(lambda: self.controller.step_player.player.get_position() > 0.1)
            self.controller.session.cancel_feedback()
            wait_until(lambda: not self.controller.step_cache.pending_count)
        print(
            f"Wizard's key to the sound reaching the player, {len(latencies)} keys: {format_latencies(latencies)}"
        )
        self.stalls.print_report("with the wizard")
        panel.close()

    def measure_memory(self) -> None:
        session, sizes = self.controller.session, {}
        self.stalls.deleteLater()
        for number in range(1, self.attempts + 1):
            exercise = session.exercises[4 + number // 4 % 4]
            if session.current is not exercise:
                session.select_exercise(exercise)
            self.submit_recording(exercise.item.competitor_text if number % 4 < 3 else exercise.item.text)
            session.stop_playback()
            if number % max(self.attempts // 5, 1) == 0:
                sizes[number] = get_resident_megabytes()
        print(
            "Memory:", ", ".join(f"{size:.0f} MB after {number} attempts" for number, size in sizes.items())
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--attempts", type=int, default=500)
    attempts, benchmarks = parser.parse_args().attempts, []

    def create_window() -> MainWindow:
        benchmarks.append(Benchmark(attempts))
        return benchmarks[0].window

    with tempfile.TemporaryDirectory() as data_directory:
        os.environ["GLASSHEAD_DATA"] = data_directory
        return show_and_run(create_window)


if __name__ == "__main__":
    raise SystemExit(main())
