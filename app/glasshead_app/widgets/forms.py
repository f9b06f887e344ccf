"""Tables, form fields and file dialogs that several windows use."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QFormLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QMessageBox,
    QTreeWidget,
    QWidget,
)

from glasshead_app.widgets.basic import create_label, create_row

_TABLE_STYLE = """
QTreeView::item { padding: 6px; border: none; }
QTreeView::item:selected { color: palette(text); background: rgba(90, 140, 240, 22%); }
"""
_FIELD_HEIGHT = 34


class Table(QTreeWidget):
    """A table whose selection is one whole row. Tab leaves it, and Enter activates the row."""

    def __init__(self, name: str, headings: list[str], stretch_column: int | None = 0) -> None:
        """`stretch_column` takes the remaining width; with None, all columns share it equally."""
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setStyleSheet(_TABLE_STYLE)
        header = self.header()
        assert header is not None
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setResizeContentsPrecision(50)
        modes = QHeaderView.ResizeMode
        for column in range(len(headings)):
            header.setSectionResizeMode(
                column, modes.Stretch if stretch_column in (column, None) else modes.ResizeToContents
            )

    @property
    def selected_row(self) -> int:
        """The index of the selected row, or -1."""
        return self.currentIndex().row()

    def select_row(self, row: int) -> None:
        """Select the row at index `row`, clamped to the existing rows."""
        self.setCurrentItem(self.topLevelItem(max(0, min(row, self.topLevelItemCount() - 1))))


def create_combo_box(name: str, options: Iterable[tuple[str, object]] = ()) -> QComboBox:
    """Return a drop-down list of (caption, value) `options`, with the accessible name `name`."""
    box = QComboBox()
    box.setAccessibleName(name)
    for caption, value in options:
        box.addItem(caption, value)
    return box


def select_value(box: QComboBox, value: object) -> None:
    """Select the entry of `box` that has `value`, or the first if none has."""
    box.setCurrentIndex(max(box.findData(value), 0))


def create_caption(text: str, widget: QWidget) -> QLabel:
    """Return a label with `text`, and make `text` the accessible name of `widget`."""
    widget.setAccessibleName(text)
    return create_label(text, "muted")


def create_form(fields: dict[str, QWidget | tuple[QWidget, QLayout]]) -> QFormLayout:
    """Return a form of `fields` by caption. A field with buttons is given as (widget, layout)."""
    form = QFormLayout()
    form.setSpacing(8)
    for text, field in fields.items():
        widget, layout = field if isinstance(field, tuple) else (field, create_row(field))
        caption = create_caption(text, widget)
        caption.setMinimumHeight(_FIELD_HEIGHT)
        form.addRow(caption, layout)
    return form


def request_confirmation(parent: QWidget, question: str, actions: Mapping[str, Callable[[], object]]) -> None:
    """Show `question` with a button for each of `actions` and a default Cancel button, without blocking."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Glasshead", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for caption, action in actions.items():
        if button := box.addButton(caption, QMessageBox.ButtonRole.AcceptRole):
            button.clicked.connect(lambda _, action=action: action())
    box.open()


def select_files_to_open(parent: QWidget, title: str, name_filter: str) -> list[Path]:
    """Return the paths selected in a modal dialog; empty if it is cancelled."""
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", name_filter)[0]]


def select_file_to_open(parent: QWidget, title: str, name_filter: str) -> Path | None:
    """Return the path selected in a modal dialog, or None if it is cancelled."""
    name = QFileDialog.getOpenFileName(parent, title, "", name_filter)[0]
    return Path(name) if name else None


def select_file_to_save(parent: QWidget, title: str, suggested: str) -> Path | None:
    """Return a path with the suffix of the file name `suggested` from a modal dialog, or None if cancelled."""
    suffix = Path(suggested).suffix
    name = QFileDialog.getSaveFileName(parent, title, str(Path.home() / suggested), f"*{suffix}")[0]
    while name and not name.lower().endswith(suffix.lower()) and Path(name + suffix).exists():
        # The dialog confirmed replacing only the name as typed, so ask again with the full name.
        name = QFileDialog.getSaveFileName(parent, title, name + suffix, f"*{suffix}")[0]
    return Path(name if name.lower().endswith(suffix.lower()) else name + suffix) if name else None
