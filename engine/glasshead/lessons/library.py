"""The built-in lessons and courses, and the user's lesson directory."""

import re
import tomllib
import unicodedata
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.lessons.archive import SUFFIX, collect_media, load_lesson, write_archive
from glasshead.lessons.editing import validate_item
from glasshead.lessons.model import Lesson
from glasshead.phones import PHONES, Phone
from glasshead.storage.paths import ASSETS, get_data_directory

BUILTIN_DIRECTORY = ASSETS / "lessons"


@dataclass(frozen=True)
class Course:
    id: str
    title: str
    description: str
    lesson_ids: tuple[str, ...]
    """In order of priority."""
    first_language: str
    """The English name of its learners' first language; empty if it is for anyone."""
    language: str = ""
    """The catalog code of `first_language`, if there is one."""
    weak_phones: tuple[Phone, ...] = ()
    """The phones that its learners typically lack."""
    is_parent_judged: bool = False
    """Whether it is meant for a child, with a parent giving the verdicts."""

    @property
    def lessons(self) -> list[Lesson]:
        return [_load_builtin_lesson(lesson_id) for lesson_id in self.lesson_ids]


@cache
def load_courses() -> dict[str, Course]:
    """Return the built-in courses by id."""
    tables = tomllib.loads((BUILTIN_DIRECTORY / "courses.toml").read_text("utf-8"))["courses"]
    return {
        table["id"]: Course(
            id=table["id"],
            title=table["title"],
            description=table["description"],
            lesson_ids=tuple(table["lessons"]),
            first_language=table.get("first_language", ""),
            language=table.get("language", ""),
            weak_phones=tuple(PHONES[ipa] for ipa in table.get("weak_phones", ())),
            is_parent_judged=table.get("parent_judged", False),
        )
        for table in tables
    }


def get_course(course_id: str) -> Course:
    """Return the course `course_id`, or the general English course if there is none."""
    return load_courses().get(course_id) or load_courses()["english"]


@cache
def _index_builtin_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILTIN_DIRECTORY.glob("*/*.toml"))}


@cache
def _load_builtin_lesson(lesson_id: str) -> Lesson:
    return load_lesson(_index_builtin_paths()[lesson_id])


def load_default_lesson() -> Lesson:
    """Return the lesson of Wang's 11 minimal pairs."""
    return _load_builtin_lesson("wang-pairs")


def load_builtin_lessons() -> list[Lesson]:
    """Return every built-in lesson, without pronouncing its items."""
    return [_load_builtin_lesson(lesson_id) for lesson_id in _index_builtin_paths()]


def is_builtin(lesson: Lesson) -> bool:
    """Return whether `lesson` was loaded from the package."""
    return lesson.path is not None and lesson.path.is_relative_to(BUILTIN_DIRECTORY)


def get_lessons_directory() -> Path:
    """Return the directory of the user's lessons. It may not exist yet."""
    return get_data_directory() / "lessons"


def load_user_lessons(on_error: Callable[[str], object] | None = None) -> list[Lesson]:
    """Return the user's lessons, sorted by title. An unreadable file is skipped, and its error passed to `on_error`."""
    lessons = []
    for path in get_lessons_directory().glob(f"[!.]*{SUFFIX}"):
        try:
            lessons.append(load_lesson(path))
        except GlassheadError as error:
            if on_error:
                on_error(str(error))
    return sorted(lessons, key=lambda lesson: lesson.title.casefold())


def find_lesson(name: str) -> Lesson:
    """Return the lesson whose id, title or file path is `name`.

    Raises
    ------
    GlassheadError
        If no lesson or several lessons match, or the file cannot be read.
    """
    if name in _index_builtin_paths():
        return _load_builtin_lesson(name)
    if name.lower().endswith((SUFFIX, ".toml")):
        return load_lesson(name)
    query = name.strip().casefold()
    lessons = [
        lesson
        for lesson in (*load_user_lessons(), *load_builtin_lessons())
        if query in (lesson.id, lesson.title.casefold())
    ]
    if len(lessons) > 1:
        raise GlassheadError(
            f"Several lessons are called “{name}”: {', '.join(lesson.id for lesson in lessons)}."
        )
    if not lessons:
        raise GlassheadError(f"There is no lesson “{name}”; “glasshead lesson list” names them all.")
    return lessons[0]


def generate_lesson_id(title: str) -> str:
    """Return a slug of `title` with a random suffix, so that lessons of different teachers never collide."""
    words = re.findall(
        r"[a-z0-9]+", unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    )
    return f"{'-'.join(words)[:40].rstrip('-') or 'lesson'}-{uuid.uuid4().hex[:6]}"


def create_editable_copy(lesson: Lesson) -> Lesson:
    """Return `lesson` validated and with all media in memory, so that its file can be overwritten.

    A built-in lesson gets a new id and title.
    """
    for media in collect_media(lesson):
        media.read()
    lesson = replace(lesson, items=tuple(map(validate_item, lesson.items)))
    return (
        replace(lesson, id=generate_lesson_id(lesson.title), title=f"{lesson.title} (copy)", path=None)
        if is_builtin(lesson)
        else lesson
    )


def get_user_lesson_path(lesson: Lesson) -> Path:
    """Return the existing or future path of `lesson` in the user's lesson directory."""
    if lesson.path and lesson.path.parent == get_lessons_directory():
        return lesson.path
    return get_lessons_directory() / f"{lesson.id}{SUFFIX}"


def save_lesson(lesson: Lesson, path: Path | str | None = None) -> Path:
    """Write `lesson` as an archive to `path`, by default in the user's lesson directory, and return the path."""
    path = Path(path) if path else get_user_lesson_path(lesson)
    write_archive(lesson, path)
    return path


def find_conflicting_lesson(lesson: Lesson) -> Lesson | None:
    """Return the different user lesson that `add_lesson(lesson)` would overwrite, or None."""
    return next(
        (
            user_lesson
            for user_lesson in load_user_lessons()
            if user_lesson.path == get_user_lesson_path(lesson) and user_lesson != lesson
        ),
        None,
    )


def add_lesson(lesson: Lesson) -> Lesson:
    """Validate the items and media of `lesson`, save it in the user's directory, and return the saved lesson."""
    try:
        for item in lesson.items:
            validate_item(item)
        _check_media(lesson)
    except GlassheadError as error:
        raise GlassheadError(f"“{lesson.title}” cannot be added: {error}") from None
    return load_lesson(save_lesson(lesson))


def _check_media(lesson: Lesson) -> None:
    from glasshead.lessons.assessment import load_lesson_detectors
    from glasshead.lessons.images import check_image
    from glasshead.lessons.reference_audio import decode_audio

    images = {item.image for item in lesson.items if item.image}
    for image in images:
        check_image(image)
    for audio in collect_media(lesson) - images - set(lesson.detectors):
        decode_audio(audio)
    load_lesson_detectors(lesson)


def delete_lesson(lesson: Lesson) -> None:
    """Delete the file of the user's lesson `lesson`, if it exists."""
    try:
        get_user_lesson_path(lesson).unlink(missing_ok=True)
    except OSError as error:
        raise GlassheadError(f"{get_user_lesson_path(lesson)} cannot be deleted: {error.strerror}.") from None
