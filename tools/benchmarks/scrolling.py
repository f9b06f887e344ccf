"""How smoothly the lab scrolls a ten-minute sweep: `python tools/benchmarks/scrolling.py` (needs a display)."""

import tempfile
import time
from pathlib import Path

import numpy as np
from inputs import write_long_sweep
from PyQt6.QtTest import QTest

from glasshead.coils import METHODS
from glasshead_app.core.application import get_application
from glasshead_app.windows.lab.window import LabWindow


def main() -> None:
    get_application()
    window = LabWindow()
    window.show()
    with tempfile.TemporaryDirectory() as directory:
        path = write_long_sweep(Path(directory), 10)
        start_time = time.process_time()
        window.open_recording(path)
        while window.loaded_recording is None:
            QTest.qWait(100)
        print(
            f"Opened {window.recording_view.loaded_recording.duration:.0f} s "
            f"in {time.process_time() - start_time:.1f} s of CPU"
        )
    view = window.recording_view
    for method in METHODS:
        view.overlay_boxes[method].setChecked(True)
    while len(view.motions) <= len(METHODS):
        QTest.qWait(100)
    QTest.qWait(1000)  # The tracks are built on a worker thread.
    for seconds in (3, 30, 300):
        costs = []
        for step in range(60):
            start_time = time.thread_time()
            view.plots.set_view(200 + step * 0.37, seconds)
            view.plots.grab()  # Qt may put off a repaint that follows another closely.
            costs.append(1000 * (time.thread_time() - start_time))
        print(
            f"{seconds:4} s in view, three overlays: median {np.median(costs):.0f} ms a step, worst {max(costs):.0f} ms"
        )
    window.close()


if __name__ == "__main__":
    main()
