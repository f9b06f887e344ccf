"""The editor's text field and phone combo boxes."""

from collections.abc import Callable, Iterable

from PyQt6.QtWidgets import QComboBox, QLineEdit

from glasshead.phones import PHONES, Phone


class TextField(QLineEdit):
    """Calls `on_edited` with its normalized text on Enter or focus loss, if the text was modified."""

    def __init__(
        self, on_edited: Callable[[str], object], placeholder: str = "", max_length: int = 1000
    ) -> None:
        super().__init__()
        self._on_edited = on_edited
        self.setPlaceholderText(placeholder)
        self.setMaxLength(max_length)
        self.editingFinished.connect(self.commit)

    def commit(self) -> None:
        """Call `on_edited` now if there is an uncommitted edit."""
        if self.isModified():
            self.setModified(False)
            self._on_edited(" ".join(self.text().split()))

    def show_text(self, text: str) -> None:
        """Display `text`, unless there is an uncommitted edit."""
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


def format_phone_caption(phone: Phone) -> str:
    return f"/{phone.ipa}/ as in {phone.example}"


def populate_phone_list(
    box: QComboBox, phones: Iterable[Phone], selected: Phone | None, empty_caption: str = ""
) -> None:
    """Fill `box` with the distinct `phones`. A non-empty `empty_caption` adds an entry for no phone."""
    box.clear()
    if empty_caption:
        box.addItem(empty_caption, "")
    for phone in dict.fromkeys(phones):
        box.addItem(format_phone_caption(phone), phone.ipa)
    box.setCurrentIndex(max(box.findData(selected.ipa), 0) if selected else 0)


def get_selected_phone(box: QComboBox) -> Phone | None:
    """Return the phone selected in `box`, or None for the empty entry."""
    return PHONES.get(box.currentData() or "")
