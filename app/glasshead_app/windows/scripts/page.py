"""The list of a learner's scripts, and the sentences and weak words of the selected one."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QMessageBox,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from glasshead.progress import Profile, Store
from glasshead.tutoring.scripts import ScriptProgress, delete_script, load_script_progress, save_script
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.scripts.editor import ScriptEditor

_MAX_DISPLAYED_WEAK_WORDS = 12


class ScriptsPage(QWidget):
    """Call `set_profile` before showing it."""

    lesson_requested = pyqtSignal(object, int)
    """The script as a `Lesson`, and the index of the sentence to start with."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._profile: Profile | None = None
        self._entries: list[ScriptProgress] = []
        self.scripts, self.sentences, self.editor = QListWidget(), QTreeWidget(), ScriptEditor()
        self.status_bar = StatusBar()
        self.title, self.weak_words = (
            create_label(role="heading", wrap=True),
            create_label(role="muted", wrap=True),
        )
        self.new_button = create_button(
            self.tr("New script"), partial(self._edit_script, is_new=True), icon="plus"
        )
        self.edit_button = create_button(
            self.tr("Edit"), partial(self._edit_script, is_new=False), icon="pencil-outline"
        )
        self.delete_button = create_button(self.tr("Delete"), self._confirm_deletion, icon="delete-outline")
        self.practice_button = create_button(
            self.tr("Practise from this sentence"), self._request_lesson, icon="microphone", role="primary"
        )
        self._create_layout()
        self.scripts.currentRowChanged.connect(self._show_selected_script)
        self.sentences.itemActivated.connect(self._request_lesson)
        self.editor.save_requested.connect(self._save_script)
        self.editor.cancelled.connect(self._show_selected_script)
        bind_enter_to_buttons(self)

    def _create_layout(self) -> None:
        self.scripts.setAccessibleName(self.tr("Your scripts"))
        self.scripts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sentences.setAccessibleName(self.tr("Sentences"))
        self.sentences.setHeaderLabels([self.tr("Sentence"), self.tr("Best score")])
        self.sentences.setRootIsDecorated(False)
        self.sentences.setWordWrap(True)
        self.sentences.setStyleSheet("QTreeView::item { padding: 7px 4px; }")
        self.sentences.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        if header := self.sentences.header():
            header.setStretchLastSection(False)
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._details, self._pages = QWidget(), QStackedWidget()
        heading = create_row(self.title, self.edit_button, self.delete_button)
        heading.setStretch(0, 1)
        footer = create_row(self.weak_words, self.practice_button, spacing=16)
        footer.setStretch(0, 1)
        self._details.setLayout(create_column(heading, self.sentences, footer, spacing=10))
        self._pages.addWidget(self._details)
        self._pages.addWidget(self.editor)
        self._list_card = create_card(create_column(self.scripts, self.new_button, margin=14))
        self._list_card.setFixedWidth(270)
        main_card = create_card(create_column(self._pages, self.status_bar, margin=14))
        self.setLayout(create_row(self._list_card, main_card, spacing=12, margin=14))

    @property
    def _selected_entry(self) -> ScriptProgress | None:
        return self._entries[self.scripts.currentRow()] if self.scripts.currentRow() >= 0 else None

    def set_profile(self, profile: Profile) -> None:
        """Load the scripts of `profile`. Text that the same learner has not saved yet stays in the editor."""
        is_same_learner = self._profile is not None and self._profile.id == profile.id
        self._profile = profile
        if not (
            is_same_learner and self._pages.currentWidget() is self.editor and self.editor.text.toPlainText()
        ):
            selected = self._selected_entry
            self._update_scripts(lambda: selected.script.id if selected else None)

    def _update_scripts(self, apply_change: Callable[[], str | None]) -> None:
        """Call `apply_change` on a worker thread, reload the scripts, and select the id that it returned."""
        if profile := self._profile:
            self.status_bar.run_job(
                lambda progress: (apply_change(), load_script_progress(self._store, profile)),
                lambda result: self._show_scripts(*result),
            )

    def _show_scripts(self, selected_id: str | None, entries: list[ScriptProgress]) -> None:
        self.scripts.clear()
        self._entries = entries
        self.scripts.addItems([entry.script.title for entry in entries])
        self.scripts.setCurrentRow(
            next((row for row, entry in enumerate(entries) if entry.script.id == selected_id), 0)
        )
        self._show_selected_script()

    def _show_selected_script(self) -> None:
        entry = self._selected_entry
        if entry is None:
            self._edit_script(is_new=True)
            return
        self.title.setText(entry.script.title)
        self.sentences.clear()
        rows = [
            QTreeWidgetItem([sentence, "" if score is None else str(round(100 * score))])
            for sentence, score in zip(entry.script.sentences, entry.best_scores, strict=True)
        ]
        self.sentences.addTopLevelItems(rows)
        self.sentences.setCurrentItem(rows[entry.next_index])
        words = ", ".join(entry.weak_words[:_MAX_DISPLAYED_WEAK_WORDS])
        self.weak_words.setText(
            self.tr("Weak words, which come back in your daily review: {words}").format(words=words)
            if words
            else self.tr("Words that you find hard will come back in your daily review.")
        )
        self._list_card.setEnabled(True)
        self._pages.setCurrentWidget(self._details)

    def _edit_script(self, *, is_new: bool) -> None:
        entry = None if is_new else self._selected_entry
        self._pages.setCurrentWidget(self.editor)
        self.editor.show_script(entry.script if entry else None)
        self.editor.cancel_button.setVisible(bool(self._entries))
        self._list_card.setEnabled(False)  # Selecting another script would discard the text.

    def _save_script(self) -> None:
        editor = self.editor
        if (profile := self._profile) and not self.status_bar.is_busy:
            save = partial(
                save_script,
                self._store,
                profile,
                editor.text.toPlainText(),
                title=editor.title.text(),
                language=editor.language.currentData(),
                script_id=editor.script_id,
            )
            self._update_scripts(lambda: save().id)

    def _confirm_deletion(self) -> None:
        if (entry := self._selected_entry) and (profile := self._profile):
            question = self.tr("Delete “{title}”? Your recordings and scores are kept.").format(
                title=entry.script.title
            )
            dialog = QMessageBox(
                QMessageBox.Icon.Question,
                self.tr("Delete"),
                question,
                QMessageBox.StandardButton.Cancel,
                self,
            )
            dialog.setTextFormat(Qt.TextFormat.PlainText)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.addButton(self.tr("Delete"), QMessageBox.ButtonRole.AcceptRole)
            dialog.setDefaultButton(QMessageBox.StandardButton.Cancel)
            dialog.accepted.connect(
                lambda: self._update_scripts(partial(delete_script, self._store, profile, entry.script.id))
            )
            dialog.open()

    def _request_lesson(self) -> None:
        if entry := self._selected_entry:
            self.lesson_requested.emit(entry.script.to_lesson(), max(self.sentences.currentIndex().row(), 0))
