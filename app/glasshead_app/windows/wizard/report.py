"""The agreement between the teacher's feedback and the tutor's suggestions, from the log."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QComboBox, QDialog, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from glasshead.progress import ChoiceRecord
from glasshead.tutoring import Agreement, Mode
from glasshead.tutoring.agreement import load_logged_choices
from glasshead_app.controllers.lesson_controller import LessonController
from glasshead_app.core.jobs import LatestJob
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.windows.wizard.action_labels import get_action_label

_SCOPES = ("This lesson", "This learner", "All learners")
_MODES = {
    "All modes": None,
    "Wizard decides": Mode.WIZARD,
    "Wizard decides, blind": Mode.BLIND,
    "Wizard confirms": Mode.CONFIRM,
    "Wizard overrules": Mode.AUTOMATIC,
}


class AgreementReport(QDialog):
    def __init__(self, controller: LessonController, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Teacher and tutor")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 520)
        self._controller = controller
        self._load_job = LatestJob(self)
        self.scope, self.modes = QComboBox(), QComboBox()
        for box, name, entries in ((self.scope, "Attempts", _SCOPES), (self.modes, "Modes", _MODES)):
            box.addItems(entries)
            box.setAccessibleName(f"{name} to count")
            box.currentIndexChanged.connect(self._load_choices)
        self.headline, self.details = create_label("", "heading", wrap=True), create_label(wrap=True)
        self.table = QTableWidget(0, 3)
        self.table.setAccessibleName("Disagreements")
        self.table.setHorizontalHeaderLabels(["The tutor suggested", "The teacher chose", "Times"])
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        horizontal_header, vertical_header = self.table.horizontalHeader(), self.table.verticalHeader()
        assert horizontal_header is not None and vertical_header is not None
        horizontal_header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        horizontal_header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        vertical_header.hide()
        note = "Only in the blind mode was the suggestion hidden from the teacher."
        self.setLayout(
            create_column(
                create_row(create_label("Agreement", "title"), None, self.scope, self.modes),
                create_card(create_column(self.headline, self.details, margin=14)),
                create_label("Where they differed", "caption"),
                self.table,
                create_row(create_label(note, "caption"), None, create_button("Close", self.accept)),
                spacing=10,
                margin=18,
            )
        )
        self._load_choices()

    def _load_choices(self) -> None:
        store, writer, profile = (
            self._controller.store,
            self._controller.progress_writer,
            self._controller.profile,
        )
        scope = self.scope.currentIndex()

        def read_choices() -> list[ChoiceRecord]:
            if writer:
                writer.flush().result()
            if scope == 0:
                return store.list_choices(writer.session) if writer and writer.session else []
            return load_logged_choices(store, profile if scope == 1 else None)

        self._load_job.start(read_choices, self._show_agreement)

    def _show_agreement(self, choices: list[ChoiceRecord]) -> None:
        agreement = Agreement.from_choices(choices, _MODES[self.modes.currentText()])
        headline, *details = agreement.format_summary()
        self.headline.setText(headline)
        self.details.setText("\n".join(details))
        self.table.setRowCount(len(agreement.disagreements))
        for row_index, (suggested, selected, count) in enumerate(agreement.disagreements):
            for column_index, text in enumerate(
                (get_action_label(suggested), get_action_label(selected), str(count))
            ):
                self.table.setItem(row_index, column_index, QTableWidgetItem(text))
