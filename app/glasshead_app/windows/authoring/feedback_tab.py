"""The tab that edits a lesson's description, introduction and custom feedback."""

from dataclasses import replace
from typing import Any

from PyQt6.QtWidgets import QTreeWidgetItem, QWidget

from glasshead.lessons import CustomFeedback, build_default_corrections
from glasshead.phones import PHONES
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import Table, create_combo_box, create_form, select_value
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.document import LessonDocument
from glasshead_app.windows.authoring.fields import TextField, get_selected_phone, populate_phone_list

_KINDS = {
    "correction": "Correction",
    "feel": "What to feel",
    "spelling": "Spelling",
    "encouragement": "Encouragement",
    "praise": "Praise",
}


class FeedbackTab(QWidget):
    def __init__(self, document: LessonDocument, status_bar: StatusBar) -> None:
        super().__init__()
        self._document, self._status_bar = document, status_bar
        self._entries: tuple[CustomFeedback, ...] = ()
        self.description = TextField(
            lambda text: document.update_fields(description=text), "Shown when the lesson is chosen"
        )
        self.introduction = TextField(
            lambda text: document.update_fields(introduction=text), "Spoken before the first word"
        )
        form = create_form({"Description": self.description, "Introduction": self.introduction})
        self.table = Table("Your sentences", ["Kind", "For", "If heard", "Sentence"], stretch_column=3)
        self.table.currentItemChanged.connect(self._show_selection)
        self.kind = create_combo_box("Kind", ((caption, kind) for kind, caption in _KINDS.items()))
        self.target, self.heard = create_combo_box("For the sound"), create_combo_box("If heard as")
        self.kind.activated.connect(lambda: self._update_selected_entry(kind=self.kind.currentData()))
        self.target.activated.connect(
            lambda: self._update_selected_entry(target=get_selected_phone(self.target))
        )
        self.heard.activated.connect(
            lambda: self._update_selected_entry(heard=get_selected_phone(self.heard))
        )
        self.sentence = TextField(
            lambda text: self._update_selected_entry(text=text) if text else self._remove_selected_entry()
        )
        self.sentence.setAccessibleName("Sentence")
        self.table.itemActivated.connect(lambda: self.sentence.setFocus())
        remove_button = create_button(
            "", self._remove_selected_entry, icon="delete-outline", tooltip="Remove this sentence"
        )
        self._entry_form = QWidget()
        fields = create_row(self.kind, self.target, self.heard, self.sentence, remove_button)
        fields.setStretchFactor(self.sentence, 1)
        self._entry_form.setLayout(fields)
        self.copy_feedback_button = create_button(
            "Reword the tutor's corrections", self._copy_default_corrections, icon="pencil"
        )
        buttons = create_row(
            *(create_button("Add a sentence", self._add_entry, icon="plus"), self.copy_feedback_button, None),
            create_label("The tutor uses your sentences first, from the top down.", "muted"),
        )
        layout = create_column(form, self.table, self._entry_form, buttons, spacing=10)
        layout.setContentsMargins(0, 12, 0, 0)
        self.setLayout(layout)
        document.changed.connect(self._populate_table)

    def _populate_table(self) -> None:
        lesson, index = self._document.lesson, self.table.selected_row
        self.description.show_text(lesson.description)
        self.introduction.show_text(lesson.introduction)
        self._entries = ()
        self.table.clear()
        for entry in lesson.feedback:
            phone_captions = [f"/{phone.ipa}/" if phone else "Any" for phone in (entry.target, entry.heard)]
            self.table.addTopLevelItem(QTreeWidgetItem([_KINDS[entry.kind], *phone_captions, entry.text]))
        self._entries = lesson.feedback
        self._entry_form.setVisible(bool(self._entries))
        self.table.select_row(index)

    def _show_selection(self) -> None:
        if self._entries:
            entry = self._entries[self.table.selected_row]
            select_value(self.kind, entry.kind)
            targets = [entry.target, *(item.target for item in self._document.lesson.items)]
            populate_phone_list(self.target, filter(None, targets), entry.target, "For any sound")
            populate_phone_list(self.heard, PHONES.values(), entry.heard, "Whatever was heard")
            self.sentence.show_text(entry.text)

    def _replace_selected_entry(self, *entries: CustomFeedback) -> None:
        index = self.table.selected_row
        self._document.update_fields(feedback=self._entries[:index] + entries + self._entries[index + 1 :])

    def _update_selected_entry(self, **fields: Any) -> None:
        self._replace_selected_entry(replace(self._entries[self.table.selected_row], **fields))

    def _remove_selected_entry(self) -> None:
        self._replace_selected_entry()

    def _append_entries(self, entries: list[CustomFeedback]) -> None:
        if not entries:
            self._status_bar.show_message(
                "Every contrast has your wording already. A word gets a contrast from its rival."
            )
            return
        first_new_index = len(self._entries)
        self._document.update_fields(feedback=(*self._entries, *entries))
        self.table.select_row(first_new_index)
        self.sentence.setFocus()
        self.sentence.selectAll()

    def _add_entry(self) -> None:
        self._append_entries([CustomFeedback("Try again.")])

    def _copy_default_corrections(self) -> None:
        lesson = self._document.lesson
        run_in_background(
            self, lambda: build_default_corrections(lesson), self._append_entries, self._status_bar.show_error
        )
