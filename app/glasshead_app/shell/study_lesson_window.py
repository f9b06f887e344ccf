"""The window for the lesson of an experiment: the lesson page, with no way to any other page."""

from typing import override

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QCloseEvent
from PyQt6.QtWidgets import QWidget

from glasshead.lessons import Lesson
from glasshead.progress import Profile, Store
from glasshead.tutoring import LessonCondition, Mode, load_learner_keys
from glasshead_app.shell.tool_windows import ToolWindows
from glasshead_app.shell.window_setup import bind_window_keys, fit_to_screen
from glasshead_app.widgets.basic import create_button, create_column, create_row
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.windows.tutor import LessonPage


class StudyLessonWindow(QWidget):
    lesson_finished = pyqtSignal()
    """The participant has completed the lesson and pressed Continue; everything is on disk."""
    closed = pyqtSignal()

    def __init__(
        self,
        lesson: Lesson,
        profile: Profile,
        store: Store,
        mode: Mode,
        condition: LessonCondition | None = None,
    ) -> None:
        super().__init__()
        self.setWindowTitle("Glasshead")
        self.page, self.tools = (
            LessonPage(store, profile, mode=mode, focused=True, condition=condition),
            ToolWindows(self),
        )
        self.page.lesson_finished.connect(self.lesson_finished)
        self.page.devices_requested.connect(self.tools.open_device_dialog)
        self.tools.devices_changed.connect(self.page.reload_devices)
        devices_button = create_button(
            self.tr("Microphone and speaker…"), self.tools.open_device_dialog, icon="headset", role="quiet"
        )
        header = create_row(None, devices_button)
        header.setContentsMargins(14, 8, 14, 8)
        self.setLayout(create_column(header, self.page, spacing=0))
        fit_to_screen(self)
        bind_window_keys(self, {"devices": self.tools.open_device_dialog})
        self.page.open_lesson(lesson)
        # In automatic mode no teacher attends, so only the participant could open the panel.
        if mode is not Mode.AUTOMATIC:
            bind_shortcut(self, load_learner_keys()["wizard"], self._open_wizard)
            self._open_wizard()

    def _open_wizard(self) -> None:
        self.tools.open_wizard(self.page.controller, self.page.get_key_actions())

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.tools.close_wizard()
        session = self.page.controller.session
        self.page.close()
        if session and session.is_finished:  # Closing on the summary is not leaving early.
            self.lesson_finished.emit()
        self.closed.emit()
        super().closeEvent(a0)
