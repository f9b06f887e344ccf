"""The item list, with the form and the reference panel of the selected item."""

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QTreeWidgetItem, QWidget

from glasshead.errors import GlassheadError
from glasshead.lessons import Item
from glasshead_app.core.icons import get_icon
from glasshead_app.widgets.basic import create_button, create_column, create_row
from glasshead_app.widgets.forms import Table
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.document import LessonDocument
from glasshead_app.windows.authoring.item_form import ItemForm
from glasshead_app.windows.authoring.reference_panel import ReferencePanel


class WordsTab(QWidget):
    import_requested = pyqtSignal()

    def __init__(self, document: LessonDocument, status_bar: StatusBar) -> None:
        super().__init__()
        self._document, self._status_bar = document, status_bar
        self._items: tuple[Item, ...] = ()
        self.table = Table("Words", ["Word", "Sounds"])
        self.table.currentItemChanged.connect(self._show_selection)
        buttons = create_row(
            create_button("Add words", self.import_requested.emit, icon="plus"),
            None,
            create_button(
                "", lambda: self._move_selected_item(-1), icon="arrow-up", tooltip="Move up (Alt+Up)"
            ),
            create_button(
                "", lambda: self._move_selected_item(1), icon="arrow-down", tooltip="Move down (Alt+Down)"
            ),
            create_button(
                "", self._remove_selected_item, icon="delete-outline", tooltip="Remove this word (Delete)"
            ),
            spacing=4,
        )
        self.form = ItemForm(document, status_bar)
        self.reference_panel = ReferencePanel(document, status_bar)
        self.table.itemActivated.connect(self.reference_panel.play_reference)
        layout = create_row(
            create_column(self.table, buttons),
            create_column(self.form, None),
            self.reference_panel,
            spacing=20,
        )
        layout.setContentsMargins(0, 12, 0, 0)
        for index, stretch in enumerate((3, 5, 4)):
            layout.setStretch(index, stretch)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        bind_shortcut(self.table, "Delete", self._remove_selected_item).setContext(
            Qt.ShortcutContext.WidgetShortcut
        )
        bind_shortcut(self, "Alt+Up", lambda: self._move_selected_item(-1))
        bind_shortcut(self, "Alt+Down", lambda: self._move_selected_item(1))
        bind_shortcut(self, "Ctrl+L", self.reference_panel.play_reference)
        document.changed.connect(self._populate_table)

    def _populate_table(self) -> None:
        """Update only the changed rows, so that the cost of an edit does not grow with the lesson."""
        items, previous_items = self._document.lesson.items, self._items
        self._items = ()
        for index in reversed(range(len(items), len(previous_items))):
            self.table.takeTopLevelItem(index)
        self.table.addTopLevelItems(QTreeWidgetItem() for _ in items[len(previous_items) :])
        recorded_icon = get_icon("microphone")
        for index, item in enumerate(items):
            if (index >= len(previous_items) or previous_items[index] is not item) and (
                row := self.table.topLevelItem(index)
            ):
                row.setText(0, item.text)
                row.setIcon(0, recorded_icon if item.recording else QIcon())
                contrast, target = item.explicit_contrast, item.explicit_target
                row.setText(1, str(contrast) if contrast else target.ipa if target else "")
        self._items = items
        self.table.select_row(self.table.selected_row)
        self._show_selection()

    def _show_selection(self) -> None:
        if 0 <= self.table.selected_row < len(self._items):
            item = self._items[self.table.selected_row]
            try:
                self.form.show_item(item)
            except GlassheadError as error:
                self._status_bar.show_error(error)
            self.reference_panel.show_item(item)

    def _move_selected_item(self, step: int) -> None:
        items, index = list(self._items), self.table.selected_row
        if 0 <= index + step < len(items):
            items.insert(index + step, items.pop(index))
            self._document.update_fields(items=tuple(items))
            self.table.select_row(index + step)

    def _remove_selected_item(self) -> None:
        index = self.table.selected_row
        self._document.update_fields(items=self._items[:index] + self._items[index + 1 :])
