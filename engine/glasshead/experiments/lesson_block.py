"""Resolves the lesson of a lesson block."""

from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.experiments.design import resolve_relative_path
from glasshead.lessons import Lesson, load_builtin_lessons, load_lesson, load_user_lessons


def resolve_lesson(name: str, directory: Path) -> Lesson:
    """Load the lesson file `name` from `directory`, or else the installed lesson with that id or title.

    Raises
    ------
    GlassheadError
        If there is neither.
    """
    if resolve_relative_path(directory, name).is_file():
        return load_lesson(resolve_relative_path(directory, name))
    for lesson in (*load_user_lessons(), *load_builtin_lessons()):
        if name.casefold() in (lesson.id.casefold(), lesson.title.casefold()):
            return lesson
    raise GlassheadError(f"“{name}” is neither a lesson file beside the design nor the name of a lesson.")
