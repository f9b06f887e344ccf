"""The experimenter's window: select or write a design, run a participant, and read the results."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFileDialog, QLineEdit, QListWidget, QListWidgetItem, QMenu, QWidget

from glasshead.analysis import Results, read_results
from glasshead.errors import GlassheadError, Progress
from glasshead.experiments import (
    Experiment,
    ListeningTest,
    Log,
    Run,
    Task,
    create_listening_test,
    list_builtin_designs,
    list_groups,
    list_listening_tests,
    list_user_designs,
    select_recorded_trials,
    summarize_blocks,
)
from glasshead.reports import Report
from glasshead_app.core.jobs import LatestJob
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.experiment.design_dialog import DesignDialog
from glasshead_app.windows.experiment.listening_test_dialog import ListeningTestDialog
from glasshead_app.windows.experiment.report_view import ReportView
from glasshead_app.windows.experiment.runner import LessonWindowFactory, RunnerWindow

_NO_PARTICIPANTS = (
    "No one has taken part yet. Press Preview to try it, or give a participant a code and press Start."
)
_PATH_ROLE = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class _LoadedDesign:
    experiment: Experiment
    logs: dict[str, Log]
    """By case-folded participant code."""
    listening_tests: list[ListeningTest]

    @classmethod
    def from_path(cls, path: Path) -> _LoadedDesign:
        experiment = Experiment(path)
        logs = {log.header.participant.casefold(): log for log in experiment.read_logs()}
        return cls(experiment, logs, list_listening_tests(experiment.directory))

    @property
    def recording_count(self) -> int:
        return len(select_recorded_trials(self.experiment, self.logs.values()))


class ExperimentWindow(QWidget):
    """`create_lesson_window` is passed to each run, for its lesson blocks."""

    def __init__(self, create_lesson_window: LessonWindowFactory) -> None:
        super().__init__()
        self.runner: RunnerWindow | None = None
        self.dialog: DesignDialog | ListeningTestDialog | None = None
        self._create_lesson_window = create_lesson_window
        self._loaded: _LoadedDesign | None = None
        self._load_job, self._is_starting = LatestJob(self), False
        self.designs, self.code = QListWidget(), QLineEdit()
        self.status, self.report = StatusBar(), ReportView()
        self._title, self._outline = (
            create_label(role="title", wrap=True),
            create_label(role="muted", wrap=True),
        )
        self.start_button = create_button("Start", self._start_participant, icon="play", role="primary")
        self.preview_button = create_button("Preview", self._on_preview_clicked, icon="eye-outline")
        self.listening_test_button = create_button(
            "New listening test", self._ask_listening_test, icon="headphones"
        )
        self._edit_button = create_button(
            "Edit", lambda: self._edit_design(is_new=False), icon="pencil-outline"
        )
        self._build_layout()
        self.code.textChanged.connect(self._update_buttons)
        self.code.returnPressed.connect(self.start_button.click)
        self.status.busy_changed.connect(self._on_busy_changed)
        self.designs.currentItemChanged.connect(self._reload_design)
        for path in (*list_builtin_designs().values(), *list_user_designs()):
            self._ensure_list_item(path)
        self.designs.setCurrentRow(0)

    def _build_layout(self) -> None:
        self.setWindowTitle("Experiments")
        self.designs.setAccessibleName("Designs")
        self.code.setAccessibleName("Participant code")
        self.code.setPlaceholderText("Participant code")
        self.code.setFixedWidth(150)
        self._outline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        sidebar = QWidget()
        sidebar.setFixedWidth(220)
        new_button = create_button("New", lambda: self._edit_design(is_new=True), icon="plus")
        open_button = create_button("Open", self._browse_design, icon="folder-open-outline")
        sidebar.setLayout(
            create_column(
                create_label("Designs", "heading"), self.designs, create_row(new_button, open_button)
            )
        )
        actions = create_row(
            self._edit_button,
            self.preview_button,
            self.listening_test_button,
            None,
            self.code,
            self.start_button,
        )
        content = create_column(
            create_card(
                create_column(self._title, self._outline, actions, self.status, spacing=6, margin=14)
            ),
            create_card(create_column(self.report, margin=14)),
            spacing=12,
        )
        content.setStretch(1, 1)
        self.setLayout(create_row(sidebar, content, spacing=14, margin=14))
        self.resize(1240, 690)

    def _ensure_list_item(self, path: Path, *, is_nested: bool = False) -> QListWidgetItem:
        """Return the entry of the design `path`, adding it last or, if `is_nested`, under the selected one."""
        for row in range(self.designs.count()):
            if (item := self.designs.item(row)) and item.data(_PATH_ROLE) == path:
                return item
        item = QListWidgetItem(f"    {path.stem}" if is_nested else path.stem)
        item.setData(_PATH_ROLE, path)
        self.designs.insertItem(self.designs.currentRow() + 1 if is_nested else self.designs.count(), item)
        return item

    def open_design(self, path: Path) -> None:
        """Select the design `path`, and load it with its results."""
        item = self._ensure_list_item(path)
        if item is self.designs.currentItem():
            self._reload_design()
        self.designs.setCurrentItem(item)

    def _browse_design(self) -> None:
        filename, _ = QFileDialog.getOpenFileName(self, "Open a design", "", "Designs (*.yaml *.yml *.txt)")
        if filename:
            self.open_design(Path(filename))

    def _reload_design(self) -> None:
        if item := self.designs.currentItem():
            path = item.data(_PATH_ROLE)
            self._loaded = None
            self._title.setText(path.stem)
            self._outline.setText("")
            self.report.show_note("")
            self.status.cancel()
            self._load_job.start(
                lambda: _LoadedDesign.from_path(path), self._on_design_loaded, self.status.show_error
            )

    def _on_design_loaded(self, loaded: _LoadedDesign) -> None:
        self._loaded, experiment = loaded, loaded.experiment
        self._title.setText(experiment.design.title)
        self._outline.setText("  ·  ".join(summarize_blocks(experiment.design))[:400])
        for test in reversed(loaded.listening_tests):
            self._ensure_list_item(test.design_path, is_nested=True)
        codes = (f"P{number:02}" for number in range(1, len(loaded.logs) + 2))
        self.code.setText(next(code for code in codes if code.casefold() not in loaded.logs))
        self._update_buttons()

        def build_report(progress: Progress) -> tuple[Results, Report]:
            results = read_results(experiment.path, progress)
            return results, results.build_report()

        if loaded.logs:
            self.status.run_job(build_report, lambda built: self._show_results(*built))
        else:
            self.report.show_note(f"{_NO_PARTICIPANTS}\n\nResults will be kept in {experiment.directory}")

    def _show_results(self, results: Results, report: Report) -> None:
        write_listener_csv = results.write_listener_responses if results.listening_results else None
        self.report.show_report(report, results.write_trials, write_listener_csv)

    def _find_unfinished_log(self) -> Log | None:
        log = self._loaded.logs.get(self.code.text().strip().casefold()) if self._loaded else None
        return log if log and not log.is_finished else None

    def _on_busy_changed(self) -> None:
        self._is_starting = False
        self._update_buttons()

    def _update_buttons(self) -> None:
        loaded, log = self._loaded, self._find_unfinished_log()
        self.start_button.setText(f"Resume at trial {len(log.rows) + 1}" if log else "Start")
        is_idle = loaded is not None and self.runner is None and not self._is_starting
        for button in (self.start_button, self.preview_button, self._edit_button):
            button.setEnabled(is_idle)
        blocks = loaded.experiment.design.blocks if loaded else ()
        self.listening_test_button.setVisible(any(block.task is Task.RECORD for block in blocks))
        self.listening_test_button.setEnabled(is_idle and loaded is not None and loaded.recording_count > 0)

    def _launch_run(self, create_run: Callable[[Experiment, Progress], Run]) -> None:
        if self._loaded:
            path = self._loaded.experiment.path  # Read again, since the file may have been edited by hand.
            self.status.run_job(lambda progress: create_run(Experiment(path), progress), self._show_runner)
            self._is_starting = True
            self._update_buttons()

    def _start_participant(self) -> None:
        code, method = (
            self.code.text(),
            Experiment.resume if self._find_unfinished_log() else Experiment.start,
        )
        self._launch_run(lambda experiment, progress: method(experiment, code, progress=progress))

    def start_preview(self, number: int = 1) -> None:
        """Run the selected design as participant `number`, without enrolling anyone."""
        self._launch_run(lambda experiment, progress: experiment.preview(number=number, progress=progress))

    def _on_preview_clicked(self) -> None:
        groups = list_groups(self._loaded.experiment.design) if self._loaded else {}
        if len(groups) < 2:
            self.start_preview()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, number in groups.items():
            menu.addAction(f"Group “{name.replace('&', '&&')}”", partial(self.start_preview, number))
        menu.popup(self.preview_button.mapToGlobal(self.preview_button.rect().bottomLeft()))

    def _show_runner(self, run: Run) -> None:
        try:
            self.runner = RunnerWindow(run, self._create_lesson_window)
        except GlassheadError:
            run.close()
            raise
        self.runner.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.runner.destroyed.connect(self._on_runner_destroyed)
        self.runner.show()
        self._update_buttons()

    def _on_runner_destroyed(self) -> None:
        self.runner = None
        self._reload_design()

    def _edit_design(self, *, is_new: bool) -> None:
        self.dialog = DesignDialog(None if is_new or not self._loaded else self._loaded.experiment, self)
        self.dialog.saved.connect(self.open_design)
        self.dialog.open()

    def _ask_listening_test(self) -> None:
        if not (loaded := self._loaded):
            return
        self.dialog = dialog = ListeningTestDialog(loaded.recording_count, self)

        def create_test() -> None:
            work = partial(
                create_listening_test,
                loaded.experiment,
                dialog.task.currentData(),
                list_count=dialog.list_count.value(),
                show_target=dialog.show_target.isChecked(),
            )
            self.status.run_job(
                work,
                lambda test: self.designs.setCurrentItem(
                    self._ensure_list_item(test.design_path, is_nested=True)
                ),
            )

        dialog.accepted.connect(create_test)
        dialog.open()
