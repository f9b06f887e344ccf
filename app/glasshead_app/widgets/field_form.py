"""Forms over dictionaries of plain values. Values stay text, so the caller's parser validates them."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from glasshead_app.widgets.basic import create_button, create_column, create_row

type Fields = dict[str, Any]


@dataclass(frozen=True)
class FieldSpec:
    """One row of a `Form`: its dictionary key, label and editor."""

    name: str
    title: str
    hint: str = ""
    """Shown while it is empty: the default, or an example."""
    kind: Literal["line", "list", "prose", "items", "flag", "records"] = "line"
    choices: dict[str, str] | None = None
    """Each value with its title. The empty value leaves the field out."""
    is_applicable: Callable[[Fields], bool] = bool
    record_specs: tuple[FieldSpec, ...] = ()
    """For the kind "records": the fields of each named part, which `hint` names."""


def _join_words(words: Sequence[str]) -> str:
    return ", ".join(
        '"' + word.replace('"', '""') + '"' if "," in word or '"' in word else word for word in words
    )


def _split_lines(text: str) -> list[list[str]]:
    """Split `text` into lines of words at commas and tabs, so that spreadsheet columns can be pasted."""
    lines = csv.reader(io.StringIO(text.replace("\t", ",")), skipinitialspace=True)
    return [words for line in lines if (words := [word.strip() for word in line if word.strip()])]


class Form(QWidget):
    """Edits one dictionary in place. An empty editor removes its key."""

    changed = pyqtSignal()

    def __init__(self, specs: Sequence[FieldSpec]) -> None:
        super().__init__()
        self.fields: Fields = {}
        self.editors: dict[str, Any] = {}
        self._specs, self._is_loading = specs, False
        self._layout = QFormLayout(self)
        self._layout.setVerticalSpacing(6)
        for spec in specs:
            self.editors[spec.name] = editor = self._create_editor(spec)
            editor.setAccessibleName(spec.title)
            self._layout.addRow(*([] if spec.kind == "records" else [spec.title]), editor)

    def _create_editor(self, spec: FieldSpec) -> QWidget:
        if spec.choices:
            box = QComboBox()
            for value, title in spec.choices.items():
                box.addItem(title, value)
            box.currentIndexChanged.connect(lambda: self._set_value(spec, box.currentData()))
            return box
        if spec.kind == "records":
            records = ListForm([], spec.record_specs, {"name": spec.hint}, sidebar_width=130)
            records.setFixedHeight(250)
            records.changed.connect(lambda: self._set_value(spec, records.parts))
            return records
        if spec.kind == "flag":
            check = QCheckBox(spec.hint)
            check.toggled.connect(lambda is_checked: self._set_value(spec, is_checked))
            return check
        if spec.kind in ("prose", "items"):
            text = QPlainTextEdit()
            text.setPlaceholderText(spec.hint)
            text.setTabChangesFocus(True)
            text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            text.setFixedHeight(110 if spec.kind == "items" else 72)
            parse_text = _split_lines if spec.kind == "items" else str.strip
            text.textChanged.connect(lambda: self._set_value(spec, parse_text(text.toPlainText())))
            return text
        line = QLineEdit()
        line.setPlaceholderText(spec.hint)
        line.textChanged.connect(
            lambda text_value: self._set_value(
                spec, next(iter(_split_lines(text_value)), []) if spec.kind == "list" else text_value.strip()
            )
        )
        return line

    def set_fields(self, fields: Fields) -> None:
        """Show `fields`, and write later edits to it."""
        self.fields, self._is_loading = fields, True
        for spec in self._specs:
            editor, value = self.editors[spec.name], fields.get(spec.name, "")
            if isinstance(editor, QComboBox):
                stored_value = ("yes" if value else "no") if isinstance(value, bool) else value
                editor.setCurrentIndex(
                    max(0, editor.findData(_join_words(value) if spec.kind == "list" else stored_value))
                )
            elif isinstance(editor, ListForm):
                editor.set_parts(value or [])
            elif isinstance(editor, QCheckBox):
                editor.setChecked(bool(value))
            elif isinstance(editor, QPlainTextEdit):
                editor.setPlainText("\n".join(map(_join_words, value)) if spec.kind == "items" else value)
            else:
                editor.setText(_join_words(value) if spec.kind == "list" else str(value))
                editor.setCursorPosition(0)
        self._is_loading = False
        self._update_visibility()

    def _set_value(self, spec: FieldSpec, value: object) -> None:
        if self._is_loading:
            return
        if value:
            self.fields[spec.name] = (
                _split_lines(str(value))[0] if spec.choices and spec.kind == "list" else value
            )
        else:
            self.fields.pop(spec.name, None)
        self._update_visibility()
        self.changed.emit()

    def _update_visibility(self) -> None:
        for spec in self._specs:
            self._layout.setRowVisible(
                self.editors[spec.name], spec.is_applicable is bool or spec.is_applicable(self.fields)
            )


def filter_applicable_fields(fields: Fields, specs: Sequence[FieldSpec]) -> Fields:
    """Return the values of `fields` whose rows are visible, in the order of `specs`."""
    return {
        spec.name: fields[spec.name] for spec in specs if spec.name in fields and spec.is_applicable(fields)
    }


def create_scroll_area(widget: QWidget) -> QScrollArea:
    """Return a scroll area that resizes `widget` to its width."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(widget)
    return area


class ListForm(QWidget):
    """A list of named parts, with a form for the one that is selected."""

    changed = pyqtSignal()

    def __init__(
        self,
        parts: list[Fields],
        specs: Sequence[FieldSpec],
        default_fields: Fields,
        sidebar_width: int = 165,
    ) -> None:
        super().__init__()
        self.parts, self._default_fields = parts, default_fields
        self.names, self.form = QListWidget(), Form(specs)
        self.names.setAccessibleName(f"Each {default_fields['name']}")
        toolbar = create_row(
            create_button("", self.add_part, icon="plus", tooltip=f"Add a {default_fields['name']}"),
            create_button("", self._remove_selected, icon="minus", tooltip="Remove"),
            create_button("", self._move_selected_up, icon="arrow-up", tooltip="Move up"),
            spacing=4,
        )
        self.side_layout = create_column(self.names, toolbar)
        side = QWidget()
        side.setFixedWidth(sidebar_width)
        side.setLayout(self.side_layout)
        self.setLayout(create_row(side, create_scroll_area(self.form), margin=8))
        self.names.currentRowChanged.connect(self._on_row_changed)
        self.form.changed.connect(self._on_form_changed)
        self._rebuild_list(0)

    def set_parts(self, parts: list[Fields]) -> None:
        """Show `parts`, and write later edits to it."""
        self.parts = parts
        self._rebuild_list(0)

    def add_part(self, fields: Fields | None = None) -> None:
        """Append `fields`, or a default part, and select it."""
        self.parts.append(
            fields or self._default_fields | {"name": f"{self._default_fields['name']} {len(self.parts) + 1}"}
        )
        self._rebuild_list(len(self.parts) - 1)

    def _remove_selected(self) -> None:
        if (index := self.names.currentRow()) >= 0:
            del self.parts[index]
            self._rebuild_list(min(index, len(self.parts) - 1))

    def _move_selected_up(self) -> None:
        if (index := self.names.currentRow()) > 0:
            self.parts.insert(index - 1, self.parts.pop(index))
            self._rebuild_list(index - 1)

    def _rebuild_list(self, current: int) -> None:
        self.names.blockSignals(True)
        self.names.clear()
        self.names.addItems([part.get("name", "") for part in self.parts])
        self.names.setCurrentRow(current)
        self.names.blockSignals(False)
        self._on_row_changed(self.names.currentRow())
        self.changed.emit()

    def _on_row_changed(self, index: int) -> None:
        self.form.setEnabled(index >= 0)
        self.form.set_fields(self.parts[index] if index >= 0 else {})

    def _on_form_changed(self) -> None:
        if list_item := self.names.currentItem():
            list_item.setText(self.form.fields.get("name", ""))
        self.changed.emit()
