"""glasshead lesson: list, show, make, add and edit lessons."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glasshead_app.cli._common import Commands, add_language_option

if TYPE_CHECKING:
    from glasshead.lessons import Lesson

_LESSON_HELP = "its id, its title, or a .lesson file"


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("lesson", help="list, make, share and edit lessons")
    parser.set_defaults(run=_list_lessons, course=None)
    actions = parser.add_subparsers(metavar="ACTION")

    listing = actions.add_parser("list", help="every lesson, or those of one course")
    listing.add_argument("course", nargs="?", help="such as spanish or swedish")
    listing.set_defaults(run=_list_lessons)

    show = actions.add_parser("show", help="a lesson's words and their pronunciations")
    show.add_argument("lesson", help=_LESSON_HELP)
    show.add_argument("--json", action="store_true")
    show.set_defaults(run=_show_lesson)

    new = actions.add_parser("new", help="make a lesson from a list of words")
    new.add_argument("sheet", type=Path, help="a CSV, TSV, Excel or text file")
    new.add_argument("--title", default="", help="by default, the file's name")
    add_language_option(new)
    new.add_argument(
        "--feedback-language", default="en-US", choices=("en-US", "en-GB", "fr-FR", "zh", "es", "ja", "ar")
    )
    new.add_argument("--prompt", default="repeat", choices=("repeat", "read", "translation"))
    new.add_argument(
        "-o", "--output", type=Path, help="a .lesson file to write, instead of adding to your lessons"
    )
    new.set_defaults(run=_create_lesson)

    add = actions.add_parser("add", help="add a lesson file to your lessons")
    add.add_argument("file", type=Path)
    add.add_argument("--replace", action="store_true", help="overwrite your other version of it")
    add.set_defaults(run=_add_lesson)

    share = actions.add_parser("share", help="write a lesson as one file")
    share.add_argument("lesson", help=_LESSON_HELP)
    share.add_argument("-o", "--output", type=Path, required=True, help="a .lesson file")
    share.set_defaults(run=_share_lesson)

    edit = actions.add_parser("edit", help="open the lesson editor")
    edit.add_argument("lesson", nargs="?", help=f"{_LESSON_HELP}; by default a new one")
    edit.set_defaults(run=_open_editor)

    drill = actions.add_parser("drill", help="open a listening drill")
    drill.add_argument("lesson", help=_LESSON_HELP)
    drill.set_defaults(run=_open_drill)


def _print_warning(message: str) -> None:
    print(message, file=sys.stderr)


def _list_lessons(arguments: argparse.Namespace) -> None:
    from glasshead.errors import GlassheadError
    from glasshead.lessons import load_builtin_lessons, load_courses, load_user_lessons

    if arguments.course and arguments.course.lower() not in load_courses():
        raise GlassheadError(
            f"The course must be one of {', '.join(load_courses())}, got “{arguments.course}”."
        )
    if arguments.course:
        lessons = load_courses()[arguments.course.lower()].lessons
    else:
        lessons = [*load_builtin_lessons(), *load_user_lessons(_print_warning)]
    width = max(len(lesson.id) for lesson in lessons)
    for lesson in lessons:
        print(f"{lesson.id:{width}}  {lesson.language}  {len(lesson.items):4}  {lesson.title}")


def _to_item_records(lesson: Lesson) -> list[dict[str, Any]]:
    return [
        {
            "text": item.text,
            "ipa": item.pronunciation.ipa,
            "rival": item.competitor.text if item.competitor else "",
            "sounds": item.contrast.key if item.contrast else item.target.ipa if item.target else "",
            "translation": item.translation,
        }
        for item in lesson.items
    ]


def _show_lesson(arguments: argparse.Namespace) -> None:
    import json

    from glasshead.lessons import find_lesson
    from glasshead.reports import Report, Section, Table, format_report

    lesson = find_lesson(arguments.lesson)
    records = _to_item_records(lesson)
    if arguments.json:
        print(
            json.dumps(
                {"title": lesson.title, "language": lesson.language, "items": records}, ensure_ascii=False
            )
        )
    else:
        table = Table(
            tuple(records[0]), [tuple(record.values()) for record in records], tuple(range(len(records[0])))
        )
        print(format_report(Report(lesson.title, (), (Section("Words", lesson.description, (table,)),))))


def _write_lesson(lesson: Lesson, path: Path | None) -> None:
    from glasshead.errors import GlassheadError
    from glasshead.lessons import SUFFIX, save_lesson
    from glasshead.storage.outputs import check_output_files

    if path and path.suffix.lower() != SUFFIX:
        raise GlassheadError(f"--output must end in {SUFFIX}, got {path}.")
    check_output_files(path)
    print(f"Saved “{lesson.title}” ({len(lesson.items)} words) as {save_lesson(lesson, path)}")


def _create_lesson(arguments: argparse.Namespace) -> None:
    from dataclasses import replace

    from glasshead.lessons import import_lesson_table

    lesson = import_lesson_table(
        arguments.sheet, title=arguments.title, language=arguments.language, on_warning=_print_warning
    )
    _write_lesson(
        replace(lesson, feedback_language=arguments.feedback_language, prompt=arguments.prompt),
        arguments.output,
    )


def _add_lesson(arguments: argparse.Namespace) -> None:
    from glasshead.errors import GlassheadError
    from glasshead.lessons import add_lesson, find_conflicting_lesson, load_lesson

    lesson = load_lesson(arguments.file)
    if not arguments.replace and (existing := find_conflicting_lesson(lesson)):
        raise GlassheadError(
            f"You have another version of “{existing.title}”; add --replace to overwrite it."
        )
    print(f"Added “{lesson.title}” as {add_lesson(lesson).id}")


def _share_lesson(arguments: argparse.Namespace) -> None:
    from glasshead.lessons import find_lesson

    _write_lesson(find_lesson(arguments.lesson), arguments.output)


def _open_editor(arguments: argparse.Namespace) -> int:
    from glasshead.lessons import find_lesson
    from glasshead_app.core.application import show_and_run
    from glasshead_app.windows.authoring import LessonEditor

    lesson = find_lesson(arguments.lesson) if arguments.lesson else None
    return show_and_run(lambda: LessonEditor(lesson))


def _open_drill(arguments: argparse.Namespace) -> int:
    from glasshead.lessons import find_lesson
    from glasshead.tutoring.drill import require_minimal_pairs
    from glasshead_app.shell.launch import run_main_window

    lesson = find_lesson(arguments.lesson)
    require_minimal_pairs(lesson)
    return run_main_window(lambda router: router.open_drill(lesson))
