"""The words of a sentence as wrapped, clickable buttons that show stress, links and assessment marks."""

from collections.abc import Sequence
from typing import override

from PyQt6.QtCore import QPointF, QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PyQt6.QtWidgets import QAbstractButton, QScrollArea, QSizePolicy, QWidget

from glasshead.assessment import WordStatus
from glasshead.assessment.prosody import find_links
from glasshead.text import Pronunciation, Word, format_stressed_spelling, format_transcription
from glasshead_app.core.theme import get_colours

_FONT_SIZES = (30, 26, 22, 19, 17, 15)
_PADDING, _MARK_HEIGHT, _ROW_SPACING = 5, 7, 3


def get_status_colours(status: WordStatus | None) -> tuple[str, str | None]:
    """Return the text colour and the background colour, if any, of a word with `status`."""
    colours = get_colours()
    match status:
        case None:
            return colours.text, None
        case WordStatus.CORRECT:
            return colours.good, None
        case WordStatus.ACCENTED:
            return colours.warning, colours.warning_soft
        case _:
            return colours.bad, colours.bad_soft


class WordButton(QAbstractButton):
    """One word. Each status has its own underline, so that it does not depend on colour."""

    def __init__(self, word: Word, *, is_linked: bool, parent: QWidget) -> None:
        super().__init__(parent)
        self.word, self.is_linked = word, is_linked
        self.status: WordStatus | None = None
        self.font_size, self.shows_ipa, self.is_selected = _FONT_SIZES[0], False, False
        self.spelling = format_stressed_spelling(word) + word.punctuation
        self._ipa = (
            ""
            if word.text == "".join(word.symbols) and word.source == "typed"
            else format_transcription(word)
        )
        self.setAccessibleName(word.text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # A click must not take the focus, or the space bar would press this button instead of recording.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _create_fonts(self) -> tuple[QFont, QFont]:
        """Return the fonts of the spelling and of the IPA. Unstressed words are lighter."""
        spelling_font, ipa_font = QFont(self.font()), QFont(self.font())
        spelling_font.setPixelSize(self.font_size)
        spelling_font.setWeight(QFont.Weight.DemiBold if any(self.word.stress) else QFont.Weight.Normal)
        spelling_font.setItalic(self.word.is_weak_form)
        ipa_font.setPixelSize(max(round(0.6 * self.font_size), 13))
        return spelling_font, ipa_font

    @override
    def sizeHint(self) -> QSize:
        spelling, ipa = map(QFontMetrics, self._create_fonts())
        width = max(
            spelling.horizontalAdvance(self.spelling), self.shows_ipa * ipa.horizontalAdvance(self._ipa)
        )
        return QSize(
            width + 2 * _PADDING + 10 * self.word.is_uncertain,
            spelling.height() + _MARK_HEIGHT + self.shows_ipa * ipa.height(),
        )

    @override
    def paintEvent(self, e: QPaintEvent | None) -> None:
        painter, colours = QPainter(self), get_colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        foreground, background = get_status_colours(self.status)
        is_outlined = self.is_selected or self.hasFocus()
        painter.setPen(QPen(QColor(colours.accent), 1.5) if is_outlined else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(background or (colours.raised if self.underMouse() else "transparent")))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
        spelling_font, ipa_font = self._create_fonts()
        height, width = QFontMetrics(spelling_font).height(), self.width() - 10 * self.word.is_uncertain
        painter.setFont(spelling_font)
        painter.setPen(QColor(foreground))
        painter.drawText(QRectF(0, 0, width, height), Qt.AlignmentFlag.AlignCenter, self.spelling)
        self._draw_mark(painter, QColor(foreground), height)
        painter.setPen(QColor(colours.muted))
        painter.setFont(ipa_font)
        if self.shows_ipa:
            ipa_area = QRectF(0, height + _MARK_HEIGHT - 3, width, self.height() - height - _MARK_HEIGHT)
            painter.drawText(ipa_area, Qt.AlignmentFlag.AlignCenter, self._ipa)
        if self.word.is_uncertain:
            painter.setPen(QColor(colours.accent))
            painter.drawText(QRectF(width - _PADDING, 0, 14, height), Qt.AlignmentFlag.AlignCenter, "▾")

    def _draw_mark(self, painter: QPainter, colour: QColor, baseline: int) -> None:
        left, right = _PADDING, self.width() - _PADDING
        painter.setBrush(Qt.BrushStyle.NoBrush)
        style = Qt.PenStyle.DotLine if self.status is WordStatus.ACCENTED else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour, 1.8, style))
        if self.status is WordStatus.ERROR:
            painter.drawPolyline([QPointF(x, baseline - 2 + 3 * (x // 4 % 2)) for x in range(left, right, 4)])
        heights = {
            WordStatus.ACCENTED: [baseline],
            WordStatus.STRESS: [baseline - 1.5, baseline + 2],
            WordStatus.OMITTED: [0.55 * baseline],
        }
        for y in heights.get(self.status, []) if self.status else []:
            painter.drawLine(QPointF(left, y), QPointF(right, y))


class _LinkCanvas(QWidget):
    """The parent of the buttons, which draws a tie under each link."""

    def __init__(self) -> None:
        super().__init__()
        self.link_points: list[QPointF] = []

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(get_colours().muted), 1.5))
        for point in self.link_points:
            path = QPainterPath(point + QPointF(-9, 0))
            path.quadTo(point + QPointF(0, 9), point + QPointF(9, 0))
            painter.drawPath(path)


class WordFlow(QScrollArea):
    """Centres the words in the largest font that fits, and scrolls only if the smallest does not."""

    word_clicked = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[WordButton] = []
        self._canvas = _LinkCanvas()
        self.setWidget(self._canvas)
        self._canvas.setAutoFillBackground(False)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def set_words(self, pronunciation: Pronunciation, *, shows_ipa: bool) -> None:
        """Replace the buttons by one for each word of `pronunciation`."""
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        links = find_links(pronunciation)
        self.buttons = []
        for index, word in enumerate(pronunciation.words):
            button = WordButton(word, is_linked=index in links, parent=self._canvas)
            button.shows_ipa = shows_ipa
            button.clicked.connect(lambda _, index=index: self.word_clicked.emit(index))
            button.show()
            self.buttons.append(button)
        self._arrange_buttons()

    def set_marks(self, statuses: Sequence[WordStatus], selected_index: int | None) -> None:
        """Mark each word with its status, or none if `statuses` is empty, and outline the selected word."""
        for index, button in enumerate(self.buttons):
            button.status, button.is_selected = statuses[index] if statuses else None, index == selected_index
            button.update()

    @override
    def resizeEvent(self, a0: QResizeEvent | None) -> None:
        super().resizeEvent(a0)
        self._arrange_buttons()

    def _wrap_rows(self, font_size: int, width: int) -> list[list[WordButton]]:
        rows: list[list[WordButton]] = []
        row_width = 0
        for button in self.buttons:
            button.font_size = font_size
            button.resize(button.sizeHint())
            row_width += button.width()
            if not rows or row_width > width:
                rows.append([])
                row_width = button.width()
            rows[-1].append(button)
        return rows

    def _arrange_buttons(self) -> None:
        if not self.buttons:
            return
        width, available_height = self.width() - 16, self.maximumViewportSize().height()
        for font_size in _FONT_SIZES:
            rows = self._wrap_rows(font_size, width)
            row_height = self.buttons[0].height() + _ROW_SPACING
            if (
                len(rows) * row_height <= available_height
                and max(button.width() for button in self.buttons) <= width
            ):
                break
        top = max(available_height - len(rows) * row_height, 0) // 2
        self._canvas.resize(width + 8, max(available_height, len(rows) * row_height))
        self._canvas.link_points = []
        for row_index, row in enumerate(rows):
            x, y = 8 + (width - sum(button.width() for button in row)) // 2, top + row_index * row_height
            for button in row:
                button.move(x, y)
                x += button.width()
                if button.is_linked:
                    self._canvas.link_points.append(QPointF(x, y + 1.2 * font_size))
        self._canvas.update()
