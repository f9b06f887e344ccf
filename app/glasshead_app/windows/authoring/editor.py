"""The lesson editor's window."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import override

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QKeySequence
from PyQt6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from glasshead.errors import GlassheadError
from glasshead.lessons import (
    MAX_TEXT,
    SUFFIX,
    Item,
    Lesson,
    append_items,
    change_language,
    create_editable_copy,
    generate_lesson_id,
    get_user_lesson_path,
    save_lesson,
)
from glasshead.messages import list_feedback_languages, load_catalog
from glasshead.phones import load_languages
from glasshead.storage.filenames import to_safe_filename
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import create_button, create_column, create_row
from glasshead_app.widgets.forms import (
    create_caption,
    create_combo_box,
    request_confirmation,
    select_file_to_save,
    select_value,
)
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.detector_tab import DetectorTab
from glasshead_app.windows.authoring.document import LessonDocument
from glasshead_app.windows.authoring.feedback_tab import FeedbackTab
from glasshead_app.windows.authoring.fields import TextField
from glasshead_app.windows.authoring.import_page import ImportPage
from glasshead_app.windows.authoring.voice_tab import VoiceTab
from glasshead_app.windows.authoring.words_tab import WordsTab

_PROMPTS = {
    "repeat": "Repeat after me",
    "read": "Read aloud",
    "translation": "From the translation",
    "picture": "From the picture",
}


class LessonEditor(QWidget):
    saved = pyqtSignal(object)
    """The `Lesson`, after it is written to the user's lesson directory."""

    def __init__(self, lesson: Lesson | None = None, parent: QWidget | None = None) -> None:
        """Open `lesson`, or an empty one. A built-in lesson is edited as a copy."""
        super().__init__(parent, Qt.WindowType.Window)
        self.resize(1200, 660)
        self.document = LessonDocument(Lesson(generate_lesson_id(""), "", ()), is_saved=False)
        self.status_bar = StatusBar()
        header = self._create_header()
        self.import_page = ImportPage(self.document)
        self.import_page.accepted.connect(self._add_items)
        self.import_page.cancelled.connect(self._show_tabs)
        self.words = WordsTab(self.document, self.status_bar)
        self.words.import_requested.connect(self._show_import_page)
        self.feedback = FeedbackTab(self.document, self.status_bar)
        self.detector_tab = DetectorTab(self.document, self.status_bar)
        self.voice_tab = VoiceTab(self.document, self.status_bar)
        self.tabs = QTabWidget()
        if bar := self.tabs.tabBar():
            bar.setAccessibleName("Parts of the lesson")
        for tab, caption in (
            (self.words, "&Words"),
            (self.feedback, "&Feedback"),
            (self.voice_tab, "My &voice"),
            (self.detector_tab, "&Train a detector"),
        ):
            self.tabs.addTab(tab, caption)
        self.tabs.currentChanged.connect(lambda: self.status_bar.show_message())
        self._pages = QStackedWidget()
        self._pages.addWidget(self.import_page)
        self._pages.addWidget(self.tabs)
        layout = create_column(header, self._pages, self.status_bar, spacing=12, margin=16)
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)
        keys = QKeySequence.StandardKey
        bind_shortcut(self, keys.Save, self.save)
        bind_shortcut(self, keys.Undo, self.document.undo)
        bind_shortcut(self, keys.Redo, self.document.redo)
        bind_shortcut(self, keys.Close, self.close)
        self.document.changed.connect(self._show_lesson)
        self._show_lesson()
        if lesson:
            self.setEnabled(False)
            self._pages.setCurrentWidget(self.tabs)
            run_in_background(
                self, lambda: create_editable_copy(lesson), self._on_lesson_loaded, self._on_job_failed
            )

    def _create_header(self) -> QWidget:
        self.title = TextField(
            lambda text: self.document.update_fields(title=text), "Name the lesson", MAX_TEXT
        )
        languages = [(language.name, code) for code, language in load_languages().items()]
        self.language = create_combo_box("Language", languages)
        self.language.activated.connect(self._change_language)
        feedback_languages = [
            (name, code) for name, code in languages if code[:2] in list_feedback_languages()
        ]
        catalogs = map(load_catalog, list_feedback_languages())
        feedback_languages += [
            (catalog.name, catalog.code) for catalog in catalogs if not catalog.voice_language
        ]
        self.feedback_language = create_combo_box("Feedback in", feedback_languages)
        self.feedback_language.activated.connect(
            lambda: self.document.update_fields(feedback_language=self.feedback_language.currentData())
        )
        self.prompt = create_combo_box("Prompt", ((caption, prompt) for prompt, caption in _PROMPTS.items()))
        self.prompt.activated.connect(lambda: self.document.update_fields(prompt=self.prompt.currentData()))
        self._undo_button = create_button("", self.document.undo, icon="undo", tooltip="Undo (Ctrl+Z)")
        self._redo_button = create_button("", self.document.redo, icon="redo", tooltip="Redo (Ctrl+Shift+Z)")
        self._share_button = create_button(
            "Share…", self._select_share_path, icon="export-variant", tooltip="Save as one file to send"
        )
        self._save_button = create_button(
            "Save", self.save, icon="content-save-outline", role="primary", tooltip="Ctrl+S"
        )
        fields = {
            "Title": self.title,
            "Language": self.language,
            "Feedback in": self.feedback_language,
            "Prompt": self.prompt,
        }
        layout = create_row(
            *(
                create_column(create_caption(caption, field), field, spacing=2)
                for caption, field in fields.items()
            ),
            create_column(
                None,
                create_row(
                    self._undo_button, self._redo_button, self._share_button, self._save_button, spacing=6
                ),
            ),
            spacing=12,
        )
        layout.setStretch(0, 1)
        header = QWidget()
        header.setLayout(layout)
        return header

    def _on_lesson_loaded(self, lesson: Lesson) -> None:
        self.setEnabled(True)
        self.document.saved = self.document.lesson = lesson
        self.document.changed.emit()
        self.words.setFocus()

    def _on_job_failed(self, error: GlassheadError) -> None:
        self.setEnabled(True)
        self._show_lesson()
        self.status_bar.show_error(error)

    def _show_lesson(self) -> None:
        lesson = self.document.lesson
        self.setWindowTitle(
            f"{'• ' if self.document.is_unsaved else ''}{lesson.title or 'New lesson'} – Lesson editor"
        )
        self.title.show_text(lesson.title)
        select_value(self.language, lesson.language)
        select_value(self.feedback_language, lesson.feedback_language)
        select_value(self.prompt, lesson.prompt)
        self._undo_button.setEnabled(bool(self.document.undo_stack))
        self._redo_button.setEnabled(bool(self.document.redo_stack))
        self._save_button.setEnabled(bool(lesson.items))
        self._share_button.setEnabled(bool(lesson.items))
        if not lesson.items:
            self._show_import_page()
        elif self.import_page.cancel.isHidden():
            self._show_tabs()

    def _show_import_page(self) -> None:
        self.import_page.cancel.setVisible(bool(self.document.lesson.items))
        if self._pages.currentWidget() is not self.import_page or not self.isVisible():
            self._pages.setCurrentWidget(self.import_page)
            self.import_page.setFocus()

    def _show_tabs(self) -> None:
        if self._pages.currentWidget() is not self.tabs:
            self._pages.setCurrentWidget(self.tabs)
            self.words.setFocus()

    def _add_items(self, imported: Lesson) -> None:
        lesson = self.document.lesson
        try:
            self.document.set_lesson(append_items(lesson, imported))
        except GlassheadError as error:
            self.status_bar.show_error(error)
            return
        self._show_tabs()
        self.words.table.select_row(len(lesson.items))

    def _change_language(self) -> None:
        lesson, language = self.document.lesson, self.language.currentData()
        self.setEnabled(False)

        def apply_language(items: tuple[Item, ...]) -> None:
            self.setEnabled(True)
            self.language.setFocus()
            self.document.update_fields(language=language, items=items)

        run_in_background(
            self, lambda: change_language(lesson, language).items, apply_language, self._on_job_failed
        )

    def _commit_lesson(self) -> Lesson:
        """Commit pending edits, supply a default title, and return the lesson."""
        for field in self.findChildren(TextField):
            field.commit()
        lesson = self.document.lesson
        self.document.update_fields(title=lesson.title or "My lesson")
        return self.document.lesson

    def save(self, on_saved: Callable[[], object] | None = None) -> None:
        """Write the lesson to the user's directory in the background, then call `on_saved`."""
        if not self.document.lesson.items:
            return
        lesson = self._commit_lesson()

        def mark_saved(path: Path) -> None:
            self.document.saved = lesson
            self._show_lesson()
            self.status_bar.show_message(f"Saved. “{lesson.title}” is in My lessons.", "good")
            self.saved.emit(replace(lesson, path=get_user_lesson_path(lesson)))
            if on_saved:
                on_saved()

        run_in_background(self, lambda: save_lesson(lesson), mark_saved, self.status_bar.show_error)

    def _select_share_path(self) -> None:
        if path := select_file_to_save(
            self, "Share the lesson", to_safe_filename(self._commit_lesson().title) + SUFFIX
        ):
            self.share_as(path)

    def share_as(self, path: Path) -> None:
        """Write the lesson as an archive at `path` in the background."""
        lesson = self._commit_lesson()
        message = f"Saved as {path}. Learners open it with Add a file, in the list of lessons."
        run_in_background(
            self,
            lambda: save_lesson(lesson, path),
            lambda _: self.status_bar.show_message(message, "good"),
            self.status_bar.show_error,
        )

    def _discard_and_close(self) -> None:
        self.document.saved = self.document.lesson
        self.close()

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        for field in self.findChildren(TextField):
            field.commit()
        if a0 and self.document.is_unsaved:
            a0.ignore()
            actions = {"Save": lambda: self.save(self.close), "Discard": self._discard_and_close}
            request_confirmation(self, "Save the changes to this lesson?", actions)
        else:
            self.words.reference_panel.head.close()
