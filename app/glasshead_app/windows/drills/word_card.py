"""The button for one of the two words of a listening trial."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QPushButton, QSizePolicy

from glasshead.lessons import Item
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_column, create_label, create_row, set_role

_MAX_LARGE_TEXT_LENGTH = 14


class WordCard(QPushButton):
    def __init__(self, key_number: int) -> None:
        super().__init__()
        self.setAccessibleName(str(key_number))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(170)
        self.word, self._meaning = create_label(role="word", wrap=True), create_label(role="muted", wrap=True)
        self.description, self._mark = create_label(wrap=True), create_label()
        key_label = create_label(str(key_number), "muted")
        for label in (key_label, self._mark):
            label.setFixedWidth(32)
        for label in (self.word, self._meaning, self.description):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        labels = create_column(None, self.word, self._meaning, self.description, None, spacing=4)
        self.setLayout(create_row(key_label, labels, self._mark, margin=16))

    def show_item(self, item: Item) -> None:
        """Show `item` as a choice, without a result."""
        self.word.setText(item.text)
        set_role(self.word, "word" if len(item.text) <= _MAX_LARGE_TEXT_LENGTH else "title")
        self._meaning.setText(item.translation or f"/{item.pronunciation.ipa}/")
        self.setAccessibleName(item.text)
        self.setAccessibleDescription("")
        self.description.hide()
        self._mark.clear()
        self.setStyleSheet("")
        self.setEnabled(True)

    def show_result(self, description: str, *, is_target: bool, is_selected: bool) -> None:
        """Add `description` of the word's phone, and mark the card if it was played or selected."""
        self.description.setText(description)
        self.description.setVisible(bool(description))
        result = self.tr("This was said.") if is_target else self.tr("This was not said.")
        self.setAccessibleDescription(f"{result} {description}")
        if is_target or is_selected:
            colour = get_colours().good if is_target else get_colours().bad
            self._mark.setPixmap(
                get_icon("check-circle" if is_target else "close-circle", colour).pixmap(28, 28)
            )
            self.setStyleSheet(f"QPushButton:!focus {{ border: 2px solid {colour}; }}")
