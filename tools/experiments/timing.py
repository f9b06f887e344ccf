"""Measures the error of recorded reaction times against an automated responder in another process.

    python tools/experiments/timing.py

Linux only. The runner is shown on a private X server and plays into a private PulseAudio server. The responder
records that output, captures that screen, and presses a key during each stimulus.
"""

import ctypes
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from glasshead.reports import Table, format_number, format_table

TRIAL_COUNT = 12
WIDTH, HEIGHT = 1280, 720
RATE = 16000
DESIGN = f"""
title: Timing
stimuli: [{{name: tone, recording: tone.wav, labels: tone.TextGrid}}]
conditions:
  - {{name: sound, present: audio}}
  - {{name: sound and face, view: cutaway}}
  - {{name: face, present: video, view: cutaway, cues: airflow}}
blocks: [{{name: test, task: identify, choices: [tone, other], repeats: {TRIAL_COUNT}, items: [tone]}}]
"""


def map_screen_region(directory: Path) -> np.ndarray:
    """Return a memory-mapped view of the centre of the X server's frame buffer."""
    pixels = np.memmap(directory / "Xvfb_screen0", np.uint8, "r")[-WIDTH * HEIGHT * 4 :]
    return pixels.reshape(HEIGHT, WIDTH, 4)[150:450:2, 400:880:2, 1]


def detect_audio_onsets(recorder: subprocess.Popen, onsets: list[float]) -> None:
    last_loud = 0.0
    while block := recorder.stdout.read1():
        now, samples = time.monotonic(), np.frombuffer(block[: len(block) // 2 * 2], "<i2")
        if len(loud := np.flatnonzero(np.abs(samples) > 300)):
            if now - last_loud > 0.5:
                onsets.append(now - (len(samples) - loud[0]) / RATE)
            last_loud = now


def capture_frames(directory: Path, frames: list[tuple[float, np.ndarray]]) -> None:
    patch = map_screen_region(directory)
    while True:
        if not frames or not np.array_equal(patch[::4], frames[-1][1][::4]):
            frames.append((time.monotonic(), np.array(patch)))
        time.sleep(0.002)


def run_responder(directory: Path, connection: Connection) -> None:
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    key = x11.XKeysymToKeycode(display, ord("1"))
    command = ["parec", "--device=speaker.monitor", f"--rate={RATE}", "--channels=1", "--latency-msec=5"]
    recorder = subprocess.Popen(command, stdout=subprocess.PIPE)
    presses, onsets, frames = [], [], []
    threading.Thread(target=detect_audio_onsets, args=(recorder, onsets), daemon=True).start()
    threading.Thread(target=capture_frames, args=(directory, frames), daemon=True).start()
    while connection.recv():
        time.sleep(random.uniform(0.15, 0.35))
        presses.append(time.monotonic())
        for is_down in (1, 0):
            xtest.XTestFakeKeyEvent(display, key, is_down, 0)
        x11.XFlush(display)
    recorder.kill()
    connection.send((presses, onsets, list(frames)))


def write_design(directory: Path) -> Path:
    from glasshead.audio import Sound, write_sound
    from glasshead.phones import PHONES, TimedPhone
    from glasshead.recordings import write_textgrid

    write_sound(directory / "tone.wav", Sound(0.3 * np.sin(np.arange(RATE * 6 // 10) / 3), RATE))
    phones = [
        TimedPhone(PHONES[ipa], index * 0.2, index * 0.2 + 0.2) for index, ipa in enumerate(("s", "ɑ", "s"))
    ]
    write_textgrid(directory / "tone.TextGrid", phones)
    (directory / "timing.yaml").write_text(DESIGN)
    return directory / "timing.yaml"


def render_onset_frames(window: Any, onset_states: list, directory: Path) -> list[np.ndarray]:
    """Render the onset frames again, so that they can be matched with the captured frames."""
    head, images = window.presenter.head, []
    window.presenter.setCurrentWidget(head)
    window.pages.setCurrentWidget(window.presenter.parent())
    for pose, cues in onset_states:
        head.set_cues(cues)
        head.show_pose(pose)
        head.canvas.repaint()
        window.repaint()
        time.sleep(0.05)
        images.append(np.array(map_screen_region(directory), int))
    return images


def measure_timing(directory: Path) -> None:
    from PyQt6.QtCore import QTimer

    from glasshead.experiments import Experiment, FinishedScreen
    from glasshead_app.core.application import show_and_run
    from glasshead_app.shell.experiment_windows import create_runner_window
    from glasshead_app.windows.experiment import RunnerWindow

    connection, responder_connection = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(
        target=run_responder, args=(directory, responder_connection), daemon=True
    ).start()
    experiment = Experiment(write_design(directory))
    onset_states = []

    def open_window() -> RunnerWindow:
        window = create_runner_window(experiment.start("robot"))
        timer = QTimer(window)

        def report_when_finished() -> None:
            if isinstance(window.run.screen, FinishedScreen) and not window.is_busy:
                timer.stop()
                connection.send(False)
                observed = connection.recv()
                print_errors(
                    experiment.read_logs()[0].rows,
                    render_onset_frames(window, onset_states, directory),
                    *observed,
                )
                window.close()

        window.presenter.started.connect(
            lambda: onset_states.append((window.presenter.head.pose, window.presenter.head.cues))
        )
        window.presenter.started.connect(lambda: connection.send(True))
        timer.timeout.connect(report_when_finished)
        timer.start(200)
        QTimer.singleShot(0, window.activateWindow)
        return window

    show_and_run(open_window)


def print_errors(rows: list, images: list, presses: list, onsets: list, frames: list) -> None:
    errors: dict[str, list[float]] = {}
    for row, image, press_time in zip(rows, images, presses, strict=True):
        if row.present == "video":
            recent = [
                (timestamp, frame) for timestamp, frame in frames if press_time - 1.5 < timestamp < press_time
            ]
            onset = min(recent, key=lambda capture: np.abs(capture[1] - image).sum())[0]
        else:
            onset = max(timestamp for timestamp in onsets if timestamp < press_time)
        errors.setdefault(row.condition, []).append(row.rt_ms - 1000 * (press_time - onset))
    table_rows = []
    for name, values in sorted(errors.items()):
        dropped_count = sum(row.dropped_frames for row in rows if row.condition == name)
        summary = (np.median(values), np.std(values, ddof=1), min(values), max(values))
        table_rows.append((name, str(len(values)), *map(format_number, summary), str(dropped_count)))
    header = ("", "trials", "median", "SD", "minimum", "maximum", "dropped frames")
    print(format_table(Table(header, table_rows, caption="Recorded minus true reaction time, in ms")))


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp"]
        screen = subprocess.Popen(
            [*command, "-fbdir", directory, "-terminate"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        os.environ |= {"DISPLAY": f":{screen.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        os.environ |= {"PULSE_SERVER": f"unix:{directory / 'sound'}", "GLASSHEAD_DATA": temporary_directory}
        from loopback import Loopback

        with Loopback(directory / "sound"):
            measure_timing(directory)


if __name__ == "__main__":
    main()
