"""Asks for the options of a listening test."""

from PyQt6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QSpinBox, QWidget

from glasshead.experiments import Task
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row

_SECONDS_PER_TRIAL = 3.5


class ListeningTestDialog(QDialog):
    """Read `task`, `list_count` and `show_target` once it is accepted."""

    def __init__(self, recording_count: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._recording_count = recording_count
        self.task, self.list_count = QComboBox(), QSpinBox()
        self.show_target = QCheckBox("Show the word that the speaker was asked to say")
        self._workload = create_label(role="note", wrap=True)
        self.task.addItem("Rate the pronunciation", Task.RATE)
        self.task.addItem("Type what was heard", Task.TRANSCRIBE)
        self.list_count.setRange(1, 100)
        self.list_count.valueChanged.connect(self._update_workload)
        self.show_target.setChecked(True)
        form = QFormLayout()
        form.addRow("Task", self.task)
        form.addRow("Target", self.show_target)
        form.addRow("Lists", self.list_count)
        explanation = create_label(
            "Listeners judge the recordings under random names, without knowing the speaker's group "
            "or the test. With several lists, each listener hears a part of every speaker's words.",
            "muted",
            wrap=True,
        )
        self.create_button = create_button("Create", self.accept, role="primary")
        self.create_button.setDefault(True)
        buttons = create_row(None, create_button("Cancel", self.reject), self.create_button)
        self.setLayout(create_column(explanation, form, self._workload, buttons, spacing=14, margin=16))
        self.setWindowTitle("New listening test")
        self.setMinimumWidth(520)
        self._update_workload()

    def _update_workload(self) -> None:
        trial_count = round(self._recording_count / self.list_count.value())
        minutes = max(1, round(trial_count * _SECONDS_PER_TRIAL / 60))
        self._workload.setText(
            f"Each listener gets about {trial_count} recordings, which take roughly {minutes} min. "
            f"Recruit listeners in multiples of {2 * self.list_count.value()}."
        )
