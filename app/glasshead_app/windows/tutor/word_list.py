"""The lesson's items with their outcomes, and a field for any other text."""

import html
from typing import override

from PyQt6.QtCore import QModelIndex, QRect, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QPainter
from PyQt6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from glasshead.tutoring import Exercise, LessonSession, Outcome
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_column, create_label, create_row

_ROW_HEIGHT = 34
_ROW_ROLE = Qt.ItemDataRole.UserRole
_ICON_AND_COLOUR_BY_OUTCOME = {
    Outcome.OPEN: ("circle-outline", "border"),
    Outcome.RETURNING: ("refresh", "warning"),
    Outcome.CORRECT: ("check-circle", "good"),
    Outcome.SKIPPED: ("alert-circle", "warning"),
    Outcome.PRACTISED: ("circle-half-full", "muted"),
}
type _Row = tuple[str, str, Outcome, bool]


class _RowDelegate(QStyledItemDelegate):
    @override
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex) -> QSize:
        return QSize(100, _ROW_HEIGHT)

    @override
    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        assert painter is not None
        text, translation, outcome, is_current = index.data(_ROW_ROLE)
        colours, box, state = get_colours(), option.rect.adjusted(1, 1, -1, -1), option.state
        painter.save()
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_hovered = bool(state & QStyle.StateFlag.State_MouseOver)
        painter.setPen(QColor(colours.accent if state & QStyle.StateFlag.State_HasFocus else "transparent"))
        painter.setBrush(
            QColor(colours.accent_soft if is_current else colours.raised if is_hovered else "transparent")
        )
        painter.drawRoundedRect(box, 7, 7)
        name, colour = _ICON_AND_COLOUR_BY_OUTCOME[outcome]
        colour = "accent" if is_current and outcome is Outcome.OPEN else colour
        get_icon(name, getattr(colours, colour)).paint(
            painter, QRect(box.left() + 8, box.center().y() - 8, 18, 18)
        )
        box.adjust(34, 0, -8, 0)
        metrics, middle = option.fontMetrics, Qt.AlignmentFlag.AlignVCenter
        width = max(2 * box.width() // 3, box.width() - metrics.horizontalAdvance(translation) - 10)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
        painter.setPen(QColor(colours.text))
        painter.drawText(box, middle, text)
        width = box.width() - metrics.horizontalAdvance(text) - 10
        painter.setPen(QColor(colours.muted))
        translation = metrics.elidedText(translation, Qt.TextElideMode.ElideRight, width)
        painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, translation)
        painter.restore()


class WordList(QFrame):
    exercise_selected = pyqtSignal(int)
    text_submitted = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFixedWidth(250)
        self._rows: list[_Row] = []
        self.title = create_label("", "heading", wrap=True)
        self.title.setMaximumHeight(66)
        self.count = create_label("", "caption")
        self.bar = QProgressBar()
        self.bar.setAccessibleName(self.tr("Words done"))
        self.words = QListWidget()
        self.words.setAccessibleName(self.tr("The lesson's words"))
        self.words.setStyleSheet("QListWidget { border: none; background: transparent; }")
        self.words.setItemDelegate(_RowDelegate(self.words))
        self.words.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.words.setUniformItemSizes(True)
        self.words.setMouseTracking(True)
        self.words.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (self.words.clicked, self.words.activated):
            signal.connect(lambda index: self.exercise_selected.emit(index.row()))
        self.field = QLineEdit()
        self.field.setClearButtonEnabled(True)
        self.field.returnPressed.connect(lambda: self.text_submitted.emit(self.field.text()))
        self.field.textEdited.connect(lambda: self.show_validation_error(""))
        self.error_label = create_label("", "bad", wrap=True)
        self.error_label.hide()
        progress = create_row(self.bar, self.count)
        self.setLayout(
            create_column(
                self.title, progress, self.words, self.error_label, self.field, spacing=10, margin=14
            )
        )

    def show_validation_error(self, message: str) -> None:
        """Show `message` above the text field; an empty one hides it."""
        self.error_label.setText(message)
        self.error_label.setVisible(bool(message))

    def show_session(self, session: LessonSession) -> None:
        """Show the exercises of `session`, updating only the rows that have changed."""
        labels, exercises = session.messages.get_table("labels"), session.exercises
        completed_count = sum(exercise.outcome.is_final for exercise in exercises)
        self.title.setText(session.lesson.title)
        self.count.setText(labels["progress"].format(done=completed_count, total=len(exercises)))
        self.bar.setMaximum(len(exercises))
        self.bar.setValue(completed_count)
        self.field.setPlaceholderText(labels["type"])
        self.field.setAccessibleName(labels["type"])
        current = None if session.is_finished or session.teaching else session.current
        rows = [_create_row(exercise, exercise is current) for exercise in exercises]
        if len(rows) != len(self._rows):
            self.words.clear()
            self._rows = []
        for index, row in enumerate(rows):
            if index >= len(self._rows) or row != self._rows[index]:
                self._show_row(index, row)
        self._rows = rows

    def _describe_outcome(self, outcome: Outcome) -> str:
        return {
            Outcome.OPEN: self.tr("not done"),
            Outcome.RETURNING: self.tr("comes back"),
            Outcome.CORRECT: self.tr("right"),
            Outcome.SKIPPED: self.tr("to come back to"),
            Outcome.PRACTISED: self.tr("practised"),
        }[outcome]

    def _show_row(self, index: int, row: _Row) -> None:
        text, translation, outcome, is_current = row
        entry = self.words.item(index) or QListWidgetItem(self.words)
        entry.setData(_ROW_ROLE, row)
        description = ", ".join(filter(None, [text, translation, self._describe_outcome(outcome)]))
        entry.setData(Qt.ItemDataRole.AccessibleTextRole, description)
        entry.setToolTip(f"<qt>{html.escape(description)}</qt>")
        if is_current:
            self.words.setCurrentRow(index)


def _create_row(exercise: Exercise, is_current: bool) -> _Row:
    item = exercise.item
    translation = "" if exercise.is_hidden and exercise.prompt == "picture" else item.translation
    return "• • •" if exercise.is_hidden else item.text, translation, exercise.outcome, is_current
