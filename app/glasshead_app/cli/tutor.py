"""`glasshead tutor` and `glasshead agreement`: a chosen lesson in the window, and the report on its wizard."""

import argparse
from pathlib import Path

from glasshead_app.cli._common import Commands


def register_command(commands: Commands) -> None:
    tutor = commands.add_parser("tutor", help="open the tutor on a given lesson, learner or mode")
    tutor.add_argument("lesson", nargs="?", help="a lesson's name or file; default: the last one")
    tutor.add_argument("--learner", metavar="NAME", help="created if it is new; default: the last one")
    tutor.add_argument(
        "--mode",
        choices=("automatic", "confirm", "wizard", "blind"),
        type=str.lower,
        default="automatic",
        help="who chooses the feedback; all but automatic open the wizard panel too",
    )
    tutor.add_argument("--speaker", type=Path, metavar="DIR", help="a directory written by “glasshead train”")
    tutor.set_defaults(run=_open_lesson)

    agreement = commands.add_parser("agreement", help="how often the wizard and the automatic tutor agreed")
    agreement.add_argument("--learner", metavar="NAME", help="default: everyone")
    agreement.add_argument(
        "--mode", choices=("automatic", "confirm", "wizard", "blind"), type=str.lower, help="default: all"
    )
    agreement.set_defaults(run=_print_agreement)


def _open_lesson(arguments: argparse.Namespace) -> int:
    from glasshead.coils import load_speaker
    from glasshead.errors import GlassheadError
    from glasshead.lessons import find_lesson
    from glasshead.progress import Store
    from glasshead.tutoring import Mode
    from glasshead_app.core.ui_state import load_last_lesson
    from glasshead_app.shell.launch import run_main_window

    lesson = find_lesson(arguments.lesson) if arguments.lesson else load_last_lesson()
    if arguments.speaker:
        load_speaker(arguments.speaker)  # Rejects an invalid directory before a window opens.
    if arguments.learner:
        store = Store()
        try:
            profile = store.find_profile(arguments.learner)
        except GlassheadError:
            profile = store.add_profile(arguments.learner)
            print(f"Created the learner “{profile.name}”.")
        store.set_current_profile(profile)
    return run_main_window(
        lambda router: router.open_lesson(lesson), mode=Mode(arguments.mode), speaker=arguments.speaker
    )


def _print_agreement(arguments: argparse.Namespace) -> None:
    from glasshead.progress import Store
    from glasshead.reports import Table, format_table
    from glasshead.tutoring.agreement import Agreement, load_logged_choices

    store = Store()
    profile = store.find_profile(arguments.learner) if arguments.learner else None
    agreement = Agreement.from_choices(load_logged_choices(store, profile), arguments.mode)
    print(*agreement.format_summary(), sep="\n")
    if agreement.disagreements:
        rows = [(str(count), suggested, selected) for suggested, selected, count in agreement.disagreements]
        print(f"\n{format_table(Table(('times', 'tutor', 'teacher'), rows, (1, 2)))}")
