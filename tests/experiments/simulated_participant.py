"""Runs the `glasshead` command with a simulated participant, who confuses vine and wine in the front view."""

import sys

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtTest import QTest

from glasshead.experiments import Question
from glasshead_app.core.application import get_application
from glasshead_app.main import main
from glasshead_app.windows.experiment.runner import RunnerWindow


def select_key(question):
    video_presentations = [
        presentation for presentation in question.presentations if presentation.modality == "video"
    ]
    word, condition = video_presentations[0].stimulus.name, video_presentations[0].condition.name
    if question.is_rating:
        return str(min(len(word), 5))
    is_first_choice = question.choices[0].startswith(f"{word},")
    is_confused = word in ("vine", "wine") and condition == "F"
    return "1" if is_first_choice != is_confused else "2"


def send_next_key():
    for window in get_application().topLevelWidgets():
        if isinstance(window, RunnerWindow) and not window.is_busy:
            if not isinstance(window.run.screen, Question):
                QTest.keyClick(window, Qt.Key.Key_Space)
            elif window.answers.is_open:
                QTest.keyClick(window, select_key(window.run.screen))


if __name__ == "__main__":
    timer = QTimer(get_application())
    timer.timeout.connect(send_next_key)
    timer.start(15)
    sys.exit(main(sys.argv[1:]))
