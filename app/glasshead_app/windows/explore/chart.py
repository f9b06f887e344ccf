"""The clickable phone chart."""

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from glasshead_app.widgets.basic import create_column, create_label
from glasshead_app.windows.explore.chart_phones import ACCENTS, ChartPhone, get_chart_phones

_FIRST_CONSONANT_ROW = 3
_FIRST_DIPHTHONG_COLUMN = 4


class _PhoneButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self._symbol, self._word = create_label(), create_label(role="caption")
        self._symbol.setStyleSheet("font-size: 20px")
        self._word.setStyleSheet("font-size: 11px")
        for label in (self._symbol, self._word):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(create_column(self._symbol, self._word, spacing=0, margin=2))
        self.setFixedSize(47, 46)
        self.setCheckable(True)

    def show_phone(self, phone: ChartPhone) -> None:
        self._symbol.setText(phone.ipa)
        self._word.setText(phone.word)
        self.setAccessibleName(self.tr("{phone} as in {word}").format(phone=phone.ipa, word=phone.word))


class PhoneChart(QWidget):
    """Vowels are arranged by backness and height, and voiced consonants follow their voiceless counterparts."""

    phone_selected = pyqtSignal(ChartPhone)

    def __init__(self) -> None:
        super().__init__()
        self.accent = ACCENTS[0]
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # The IPA's vowel chart is never mirrored.
        self.cells = {phone.word: _PhoneButton() for phone in get_chart_phones(self.accent)}
        self._group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        grid.addWidget(create_label(self.tr("Vowels"), "muted"), 0, 0, 1, 4)
        grid.addWidget(
            create_label(self.tr("Consonants"), "muted"),
            _FIRST_CONSONANT_ROW + 1,
            0,
            1,
            8,
            Qt.AlignmentFlag.AlignBottom,
        )
        grid.setRowMinimumHeight(_FIRST_CONSONANT_ROW + 1, 28)
        for index, phone in enumerate(get_chart_phones(self.accent)):
            is_vowel = phone.row < _FIRST_CONSONANT_ROW
            is_diphthong = is_vowel and phone.column >= _FIRST_DIPHTHONG_COLUMN
            grid.addWidget(
                self.cells[phone.word], phone.row + (1 if is_vowel else 2), phone.column + is_diphthong
            )
            self._group.addButton(self.cells[phone.word], index)
        self._group.idClicked.connect(
            lambda index: self.phone_selected.emit(get_chart_phones(self.accent)[index])
        )
        self.set_accent(self.accent)

    def set_accent(self, language: str) -> None:
        """Show the symbols of `language` if it is one of `ACCENTS`, otherwise those of American English."""
        self.accent = language if language in ACCENTS else ACCENTS[0]
        for phone in get_chart_phones(self.accent):
            self.cells[phone.word].show_phone(phone)

    def clear_selection(self) -> None:
        """Uncheck the selected phone."""
        self._group.setExclusive(False)
        if checked := self._group.checkedButton():
            checked.setChecked(False)
        self._group.setExclusive(True)
