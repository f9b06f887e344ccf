"""The form for a script's title, accent and text."""

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from glasshead.phones import DEFAULT_LANGUAGE
from glasshead.text import MAX_CHARACTERS
from glasshead.tutoring.scripts import MAX_TITLE_LENGTH, Script
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role


class ScriptEditor(QWidget):
    """It keeps its text until that has been saved or cancelled."""

    save_requested = pyqtSignal()
    cancelled = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.script_id: str | None = None
        self.title, self.language, self.text = QLineEdit(), QComboBox(), QPlainTextEdit()
        self.title.setMaxLength(MAX_TITLE_LENGTH)
        self.title.setPlaceholderText(self.tr("Title (optional)"))
        self.title.setAccessibleName(self.tr("Title (optional)"))
        self.language.setAccessibleName(self.tr("Language of the text"))
        self.language.addItem(self.tr("American English"), "en-US")
        self.language.addItem(self.tr("British English"), "en-GB")
        self.language.addItem(self.tr("Swedish"), "sv-SE")
        self.text.setPlaceholderText(
            self.tr("Paste a talk, a dialogue or any text that you want to say well.")
        )
        self.text.setAccessibleName(self.tr("Text of the script"))
        self.text.setTabChangesFocus(True)
        self.text.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.text.textChanged.connect(self._show_length)
        self.length = create_label(role="muted")
        self.save_button = create_button(self.tr("Save"), self.save_requested.emit, role="primary")
        self.cancel_button = create_button(self.tr("Cancel"), self.cancelled.emit)
        buttons = create_row(self.length, None, self.cancel_button, self.save_button)
        self.setLayout(create_column(create_row(self.title, self.language), self.text, buttons))
        self._show_length()

    def show_script(self, script: Script | None) -> None:
        """Fill the form from `script`, or empty it for a new one."""
        self.script_id = script.id if script else None
        self.title.setText(script.title if script else "")
        self.language.setCurrentIndex(self.language.findData(script.language if script else DEFAULT_LANGUAGE))
        self.text.setPlainText(script.text if script else "")
        self.text.setFocus()

    def _show_length(self) -> None:
        length = len(self.text.toPlainText())
        self.length.setText(
            self.tr("{count} of {limit} characters").format(count=f"{length:,}", limit=f"{MAX_CHARACTERS:,}")
        )
        set_role(self.length, "muted" if length <= MAX_CHARACTERS else "bad")
        self.save_button.setEnabled(0 < length <= MAX_CHARACTERS)
