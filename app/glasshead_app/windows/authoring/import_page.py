"""The page that imports items from pasted text or a table file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QTimer, pyqtSignal
from PyQt6.QtWidgets import QPlainTextEdit, QTreeWidgetItem, QWidget

from glasshead.errors import GlassheadError, Progress
from glasshead.lessons import Lesson, import_lesson_table, lesson_from_text
from glasshead_app.core.jobs import LatestJob
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import Table, select_file_to_open
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.document import LessonDocument

TABLE_PATTERNS = "*.csv *.tsv *.txt *.xlsx *.xlsm"
_DEBOUNCE_MS = 300
_HINT = """One word, pair or sentence on each line:

ship / sheep
think / sink
vegetable
read /ɹɛd/
She sells sea shells.

Or copy cells from a spreadsheet, with headings such as Word, Rival, Translation and Pronunciation."""


class ImportPage(QWidget):
    """Previews the parsed items while the text is typed."""

    accepted = pyqtSignal(object)
    """The imported `Lesson`."""
    cancelled = pyqtSignal()

    def __init__(self, document: LessonDocument) -> None:
        super().__init__()
        self._document = document
        self._table_path: Path | None = None
        self._imported_lesson: Lesson | None = None
        self._job = LatestJob(self)
        self._language = document.lesson.language
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("Words")
        self.text.setPlaceholderText(_HINT)
        self.text.setTabChangesFocus(True)
        self._debounce_timer = QTimer(self)
        self._debounce_timer.setSingleShot(True)
        self._debounce_timer.timeout.connect(self._start_import)
        self.text.textChanged.connect(self._on_text_changed)
        self.status_bar = StatusBar()
        self.preview = Table(
            "The words as they were read",
            ["Word", "Pronunciation", "Rival", "Translation"],
            stretch_column=None,
        )
        self.add = create_button(
            "Add these words", self._accept_import, icon="check", role="primary", tooltip="Ctrl+Enter"
        )
        self.add.setEnabled(False)
        self.cancel = create_button("Cancel", self.cancelled.emit)
        open_button = create_button("Open a CSV or Excel sheet…", self._select_table, icon="table-large")
        layout = create_row(
            create_column(
                create_label("Paste or type your words", "heading"), self.text, create_row(open_button, None)
            ),
            create_column(
                create_label("What the tutor will say", "heading"),
                self.preview,
                self.status_bar,
                create_row(None, self.cancel, self.add),
            ),
            spacing=20,
        )
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        self.setFocusProxy(self.text)
        bind_shortcut(self, "Ctrl+Return", self._accept_import)
        document.changed.connect(self._on_document_changed)

    def _on_document_changed(self) -> None:
        if self._language != self._document.lesson.language:
            self._language = self._document.lesson.language
            self._start_import()

    def _on_text_changed(self) -> None:
        self._table_path = None
        self._cancel_import()
        self._debounce_timer.start(_DEBOUNCE_MS)

    def _cancel_import(self) -> None:
        self._job.cancel()
        self._imported_lesson = None
        self.add.setEnabled(False)

    def _select_table(self) -> None:
        if path := select_file_to_open(self, "Open a sheet of words", f"Sheets ({TABLE_PATTERNS})"):
            self.open_table(path)

    def open_table(self, path: Path) -> None:
        self._table_path = path
        self._debounce_timer.stop()
        self._start_import()

    def _start_import(self) -> None:
        self._cancel_import()
        text, language = self.text.toPlainText(), self._language
        if not (self._table_path or text.strip()):
            self._on_import_failed("")
            return
        load_lesson: Callable[..., Lesson] = (
            partial(import_lesson_table, self._table_path)
            if self._table_path
            else partial(lesson_from_text, text)
        )

        def import_lesson(progress: Progress) -> tuple[Lesson, list[str]]:
            warnings: list[str] = []
            return load_lesson(language=language, on_warning=warnings.append, progress=progress), warnings

        self._job.start(import_lesson, self._on_import_finished, self._on_import_failed, lambda *_: None)

    def _on_import_failed(self, error: GlassheadError | str) -> None:
        self.preview.clear()
        self.status_bar.show_error(error)

    def _on_import_finished(self, result: tuple[Lesson, list[str]]) -> None:
        self._imported_lesson, warnings = result
        self.preview.clear()
        self.preview.addTopLevelItems(
            QTreeWidgetItem(
                [
                    item.text,
                    f"/{item.pronunciation.ipa}/",
                    item.competitor.text if item.competitor else "",
                    item.translation,
                ]
            )
            for item in self._imported_lesson.items
        )
        words = (word for item in self._imported_lesson.items for word in item.pronunciation.words)
        guessed = [word.text for word in words if word.source == "rules"]
        if guessed and self._language == "en-US":
            warnings.append(f"Not in the dictionary, so check the pronunciation: {', '.join(guessed[:8])}.")
        self.status_bar.show_message(" ".join(warnings))
        self.add.setEnabled(True)
        if self._table_path:
            self.add.setFocus()

    def _accept_import(self) -> None:
        if self._imported_lesson and self.isVisible():
            self.accepted.emit(self._imported_lesson)
            self.text.clear()
