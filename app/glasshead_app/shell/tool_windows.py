"""The separate windows for teachers and researchers, and the device dialog."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from PyQt6 import sip
from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QDialog, QFileDialog, QWidget

from glasshead.lessons import Lesson
from glasshead_app.controllers.lesson_controller import LessonController
from glasshead_app.core.jobs import run_in_background
from glasshead_app.shell.window_setup import tile_windows
from glasshead_app.widgets.device_dialog import DeviceDialog
from glasshead_app.windows.wizard import WizardPanel


class ToolWindows(QObject):
    """Opens at most one window of each name. `parent` owns the dialogs, and decides the wizard's screen."""

    lesson_saved = pyqtSignal(object)
    """The editor saved this `Lesson`."""
    speaker_selected = pyqtSignal(object)
    """The `Path` of a trained speaker's directory."""
    devices_changed = pyqtSignal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._dialog_parent = parent
        self._windows: dict[str, QWidget] = {}

    def find_window(self, name: str) -> QWidget | None:
        """Return the window called `name`, if it is open."""
        window = self._windows.get(name)
        return window if window and not sip.isdeleted(window) and window.isVisible() else None

    def _show_window(self, name: str, create_window: Callable[[], QWidget]) -> None:
        window = self.find_window(name)
        if window is None:
            window = self._windows[name] = create_window()
            window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            if not isinstance(window, DeviceDialog):  # The other windows are not translated.
                window.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        window.open() if isinstance(window, QDialog) else window.show()
        window.raise_()
        window.activateWindow()

    def _import_and_show(self, module: str, create_window: Callable[[], QWidget], name: str = "") -> None:
        """Import `module` on a worker thread first, because the import can take over a second."""
        run_in_background(
            self,
            partial(import_module, f"glasshead_app.{module}"),
            lambda _: self._dialog_parent.isVisible() and self._show_window(name or module, create_window),
        )

    def open_device_dialog(self, parent: QWidget | None = None) -> None:
        """Open the choice of microphone and output device, modal to `parent`."""

        def create_dialog() -> QWidget:
            dialog = DeviceDialog(parent or self._dialog_parent)
            dialog.finished.connect(self._on_devices_changed)
            return dialog

        self._show_window("devices", create_dialog)

    def _on_devices_changed(self) -> None:
        self.devices_changed.emit()
        if isinstance(panel := self.find_window("wizard"), WizardPanel):
            panel.monitor.update_output_device()

    def open_wizard(self, controller: LessonController, key_actions: dict[str, Callable[[], object]]) -> None:
        """Open the wizard panel for `controller`, on another screen or else beside the learner's window."""

        def create_panel() -> QWidget:
            panel = WizardPanel(controller, key_actions)
            panel.devices_requested.connect(lambda: self.open_device_dialog(panel))
            current = self._dialog_parent.screen()
            others = (
                [screen for screen in current.virtualSiblings() if screen is not current] if current else []
            )
            if others:
                panel.move(others[0].availableGeometry().topLeft())
                panel.expand_button.setChecked(True)
            else:
                tile_windows(self._dialog_parent, panel)
            return panel

        self._show_window("wizard", create_panel)

    def close_wizard(self) -> None:
        """Close the wizard panel. The other windows stay open, because they may hold unsaved work."""
        if panel := self.find_window("wizard"):
            panel.close()

    def open_editor(self, lesson: Lesson | None = None) -> None:
        """Open the lesson editor on `lesson`, or on a new lesson."""

        def create_editor() -> QWidget:
            from glasshead_app.windows.authoring import LessonEditor

            editor = LessonEditor(lesson)
            editor.saved.connect(self.lesson_saved)
            return editor

        self._import_and_show("windows.authoring", create_editor, f"editor-{lesson.id if lesson else ''}")

    def open_class(self) -> None:
        """Open the Class window. A lesson that it creates opens in the editor."""

        def create_window() -> QWidget:
            from glasshead_app.windows.classroom import ClassWindow

            window = ClassWindow()
            window.lesson_created.connect(self.open_editor)
            return window

        self._import_and_show("windows.classroom", create_window)

    def open_experiments(self) -> None:
        """Open the window for perception and training experiments."""

        def create_window() -> QWidget:
            from glasshead_app.shell.experiment_windows import create_experiment_window

            return create_experiment_window()

        self._import_and_show("shell.experiment_windows", create_window)

    def open_learner_study(self) -> None:
        """Open the window that analyses learners' sessions."""

        def create_window() -> QWidget:
            from glasshead_app.windows.experiment import StudyWindow

            return StudyWindow()

        self._import_and_show("windows.experiment", create_window)

    def open_export(self) -> None:
        """Open the window that exports stimuli."""

        def create_window() -> QWidget:
            from glasshead_app.windows.export import ExportWindow

            return ExportWindow()

        self._import_and_show("windows.export", create_window)

    def open_lab(self) -> None:
        """Open the articulography lab."""

        def create_window() -> QWidget:
            from glasshead_app.windows.lab import LabWindow

            window = LabWindow()
            window.speaker_selected.connect(self.speaker_selected)
            return window

        self._import_and_show("windows.lab.window", create_window)

    def select_speaker(self) -> None:
        """Ask for the directory of a trained speaker, and emit `speaker_selected`."""
        dialog = QFileDialog(self._dialog_parent, "A directory written by “glasshead train”")
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(lambda name: self.speaker_selected.emit(Path(name)))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()
