"""The edited lesson, with its undo and redo stacks."""

from collections import deque
from dataclasses import replace
from typing import Any

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead.lessons import Item, Lesson, replace_item, validate_item

_UNDO_STEPS = 200


class LessonDocument(QObject):
    changed = pyqtSignal()

    def __init__(self, lesson: Lesson, *, is_saved: bool) -> None:
        super().__init__()
        self.lesson = lesson
        self.saved: Lesson | None = lesson if is_saved else None
        self.undo_stack: deque[Lesson] = deque(maxlen=_UNDO_STEPS)
        self.redo_stack: list[Lesson] = []

    @property
    def is_unsaved(self) -> bool:
        return bool(self.lesson.items) and self.lesson != self.saved

    def set_lesson(self, lesson: Lesson) -> None:
        """Make `lesson` current, and push the previous one on the undo stack if it differs."""
        if lesson != self.lesson:
            self.undo_stack.append(self.lesson)
            self.redo_stack.clear()
        self.lesson = lesson
        self.changed.emit()

    def update_fields(self, **fields: Any) -> None:
        self.set_lesson(replace(self.lesson, **fields))

    def replace_item(self, old: Item, new: Item) -> None:
        self.set_lesson(replace_item(self.lesson, old, new))

    def update_item_fields(self, old: Item, **fields: Any) -> None:
        """Update `old`, or the item with its pronunciation if it was replaced while a job ran."""
        same = [item for item in self.lesson.items if item is old]
        same += [item for item in self.lesson.items if item.pronunciation == old.pronunciation]
        if same:
            self.replace_item(same[0], validate_item(replace(same[0], **fields)))

    def undo(self) -> None:
        if self.undo_stack:
            self.redo_stack.append(self.lesson)
            self.lesson = self.undo_stack.pop()
            self.changed.emit()

    def redo(self) -> None:
        if self.redo_stack:
            self.undo_stack.append(self.lesson)
            self.lesson = self.redo_stack.pop()
            self.changed.emit()
