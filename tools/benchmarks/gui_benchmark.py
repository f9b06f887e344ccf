"""One feature through its open window: python gui_benchmark.py FEATURE INPUT.

Prints the seconds from the user's action to its result, and the longest stall meanwhile in milliseconds.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

STARTED = time.perf_counter()

from event_loop import StallMonitor, wait_until  # noqa: E402
from PyQt6.QtCore import QTimer  # noqa: E402
from PyQt6.QtWidgets import QApplication, QWidget  # noqa: E402

from glasshead_app.core.application import show_and_run  # noqa: E402


def measure_action(
    action: Callable[[], object], is_done: Callable[[], object], since: float | None = None
) -> None:
    stalls, start_time = StallMonitor(), time.perf_counter()
    action()
    wait_until(is_done)
    print(time.perf_counter() - (since or start_time), max(stalls.wall))


def wait_until_idle(controller) -> None:
    wait_until(lambda: controller.model_loader.is_loaded and not controller.step_cache.pending_count)


def run_start(window, _: Path) -> None:
    wait_until(lambda: window.router.show_practice().head_panel.head.frame_count)
    measure_action(lambda: None, lambda: window.router.show_practice().controller.session, STARTED)


def run_say(window, text: Path) -> None:
    wait_until_idle(window.router.show_practice().controller)
    started_steps = []
    window.router.show_practice().controller.step_player.step_started.connect(
        lambda step, _: started_steps.append(step)
    )
    measure_action(
        lambda: window.router.show_practice().words.text_submitted.emit(text.read_text("utf-8")),
        lambda: started_steps,
    )


def run_verdict(window, recording: Path) -> None:
    controller = window.router.show_practice().controller
    wait_until_idle(controller)
    window.router.show_practice().words.text_submitted.emit(recording.with_suffix(".txt").read_text("utf-8"))
    wait_until(lambda: controller.step_player.player.is_playing and not controller.step_cache.pending_count)
    controller.session.stop_playback()
    measure_action(lambda: controller.assess_file(recording), lambda: controller.session.feedback)


def run_sweep(window, path: Path) -> None:
    measure_action(
        lambda: window.open_recording(path),
        lambda: window.loaded_recording and window.recording_view.head.frame_count,
    )


def run_training(window, corpus: Path) -> None:
    builtin_speaker = window.speaker
    measure_action(
        lambda: window.train_speaker(corpus, corpus.with_name("speaker")),
        lambda: window.speaker is not builtin_speaker,
    )


def run_export(window, words: Path) -> None:
    window.words.setPlainText(words.read_text("utf-8"))
    measure_action(
        lambda: window.export_to_directory(words.parent), lambda: "Exported" in window.outcome.text()
    )


def run_progress(window, _: Path) -> None:
    from glasshead_app.windows.progress import ProgressPage

    wait_until_idle(window.router.show_practice().controller)
    measure_action(
        window.router.show_progress,
        lambda: (page := window.findChild(ProgressPage)) and page.recording_list.attempts,
    )


def create_window(feature: str) -> QWidget:
    if feature in ("sweep", "training"):
        from glasshead_app.windows.lab.window import LabWindow

        return LabWindow()
    if feature == "export":
        from glasshead_app.windows.export.window import ExportWindow

        return ExportWindow()
    from glasshead.lessons import load_default_lesson
    from glasshead_app.shell.main_window import MainWindow

    return MainWindow(show_first_page=lambda router: router.open_lesson(load_default_lesson()))


def main(feature: str, input_path: str) -> int:
    def start_benchmark() -> QWidget:
        window = create_window(feature)

        def run_feature() -> None:
            globals()[f"run_{feature}"](window, Path(input_path))
            QApplication.closeAllWindows()

        QTimer.singleShot(0 if feature == "start" else 500, run_feature)
        return window

    return show_and_run(start_benchmark)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
