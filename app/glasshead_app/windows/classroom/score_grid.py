"""A table of learners against contrasts or lessons, with each cell coloured by its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import override

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, Qt, pyqtSignal
from PyQt6.QtGui import QColor
from PyQt6.QtWidgets import QHeaderView, QTableView

from glasshead.classroom import ClassSummary, Score, format_contrast_heading
from glasshead.progress import PASS_THRESHOLD
from glasshead_app.core.theme import get_colours

_FAIL_THRESHOLD = 0.5
_Role = Qt.ItemDataRole
_STYLE = "QTableView::item:selected { border: 2px solid palette(highlight); }"


@dataclass(frozen=True)
class Cell:
    learner_name: str
    column_name: str
    score: Score
    text: str
    role: str
    """`good`, `warning`, `bad`, or empty for no colour."""


@dataclass(frozen=True)
class GridContent:
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()


def _shorten_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else f"{text[: max_length - 1]}…"


def build_contrast_grid(summary: ClassSummary) -> GridContent:
    """Return each learner's accuracy on each contrast, under headings with the class's mean."""

    def create_cell(learner_name: str, contrast: str, score: Score) -> Cell:
        if score.accuracy is None:
            text, role = "not judged" if score.attempts else "", ""
        else:
            text = f"{score.accuracy:.0%} of {score.judged_count}"
            is_failing = score.accuracy < _FAIL_THRESHOLD
            role = "good" if score.accuracy >= PASS_THRESHOLD else "bad" if is_failing else "warning"
        return Cell(learner_name, format_contrast_heading(contrast), score, text, role)

    return GridContent(
        [
            f"{format_contrast_heading(contrast)}\n{'' if accuracy is None else f'class {accuracy:.0%}'}"
            for contrast, accuracy in summary.contrast_accuracies.items()
        ],
        [
            [
                create_cell(row.learner.name, contrast, row.by_contrast.get(contrast, Score()))
                for contrast in summary.contrast_accuracies
            ]
            for row in summary.learners
        ],
    )


def build_lesson_grid(summary: ClassSummary) -> GridContent:
    """Return whether each learner started or finished each lesson."""
    rows = []
    for row in summary.learners:
        cells = []
        for title in summary.lesson_titles:
            score, day = row.by_lesson.get(title, Score()), row.completions.get(title)
            text = f"Finished {day.day} {day:%b}" if day else "Started" if score.attempts else ""
            text += "" if score.accuracy is None else f", {score.accuracy:.0%}"
            cells.append(
                Cell(row.learner.name, title, score, text, "good" if day else "warning" if text else "")
            )
        rows.append(cells)
    headings = [
        f"{_shorten_text(title, 26)}\n{sum(title in row.completions for row in summary.learners)} finished"
        for title in summary.lesson_titles
    ]
    return GridContent(headings, rows)


class _GridModel(QAbstractTableModel):
    content = GridContent()

    @override
    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.content.rows) if self.content.headings else 0

    @override
    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.content.headings)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.content.headings[section]
        return _shorten_text(self.content.rows[section][0].learner_name, 32)

    @override
    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> object:
        cell = self.content.rows[index.row()][index.column()]
        if role == _Role.DisplayRole:
            return cell.text
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if cell.role and role in (_Role.BackgroundRole, _Role.ForegroundRole):
            return QColor(getattr(get_colours(), cell.role + "_soft" * (role == _Role.BackgroundRole)))
        return None


class ScoreGrid(QTableView):
    """Displays a `GridContent`. `cell_changed` is emitted when another cell becomes the current one."""

    cell_changed = pyqtSignal()

    def __init__(self, accessible_name: str, column_width: int) -> None:
        super().__init__()
        self._model = _GridModel(self)
        self.setModel(self._model)
        self.setAccessibleName(accessible_name)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet(_STYLE)
        if (columns := self.horizontalHeader()) and (rows := self.verticalHeader()):
            columns.setMinimumSectionSize(column_width)
            columns.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            rows.setDefaultSectionSize(32)

    @property
    def current_cell(self) -> Cell | None:
        index = self.currentIndex()
        return self._model.content.rows[index.row()][index.column()] if index.isValid() else None

    def set_content(self, content: GridContent) -> None:
        """Display `content`, and keep the current learner and column if it has them."""
        previous = self.current_cell
        self._model.beginResetModel()
        self._model.content = content
        self._model.endResetModel()
        if previous:
            self.select_cell(previous.learner_name, previous.column_name)

    def select_cell(self, learner_name: str, column_name: str) -> None:
        """Make the cell of `learner_name` and `column_name` current, if there is one."""
        for row_index, row in enumerate(self._model.content.rows):
            for column_index, cell in enumerate(row):
                if (cell.learner_name, cell.column_name) == (learner_name, column_name):
                    self.setCurrentIndex(self._model.index(row_index, column_index))

    @override
    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:
        super().currentChanged(current, previous)
        self.cell_changed.emit()
