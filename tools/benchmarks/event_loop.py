"""Waiting on a window, and timing its event loop."""

import time
from collections.abc import Callable

from PyQt6.QtCore import QEventLoop, QObject, Qt, QTimer


class StallMonitor(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.wall: list[float] = []
        self.cpu: list[float] = []
        self._last = time.perf_counter(), time.thread_time()
        self.startTimer(2, Qt.TimerType.PreciseTimer)

    def timerEvent(self, event: object) -> None:
        now = time.perf_counter(), time.thread_time()
        self.wall.append(1000 * (now[0] - self._last[0]))
        self.cpu.append(1000 * (now[1] - self._last[1]))
        self._last = now

    def print_report(self, phase: str) -> None:
        stall_count = sum(duration > 50 for duration in self.wall)
        print(
            f"Longest stall {phase}: {max(self.cpu):.0f} ms CPU, {max(self.wall):.0f} ms wall;"
            f" {stall_count} of {len(self.wall)} turns over 50 ms"
        )
        self.wall, self.cpu = [], []


def wait_until(condition: Callable[[], object]) -> None:
    loop, timer = QEventLoop(), QTimer()
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start(5)
    loop.exec()
