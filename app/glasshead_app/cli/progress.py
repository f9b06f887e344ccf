"""glasshead progress: learners' results, their export and their deletion."""

import argparse
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("progress", help="show, export or delete a learner's progress")
    parser.set_defaults(run=_print_progress, learner=None, json=False)
    actions = parser.add_subparsers(metavar="ACTION")

    show = actions.add_parser("show", help="each contrast's results and next review")
    show.add_argument("learner", nargs="?", help="by default, every learner")
    show.add_argument("--json", action="store_true")

    export = actions.add_parser("export", help="one ZIP file of results and recordings, for the teacher")
    export.add_argument("learner", nargs="?", help="by default, the current one")
    export.add_argument("-o", "--output", type=Path, required=True, help="a .zip file")
    export.add_argument("--no-takes", action="store_true", help="leave out the recordings")
    export.add_argument("--lesson", metavar="LESSON", help="only this lesson: its id, title or file")
    export.set_defaults(run=_export_progress)

    delete = actions.add_parser("delete", help="erase a learner, with every result and recording")
    delete.add_argument("learner")
    delete.add_argument("--yes", action="store_true", help="needed, as this cannot be undone")
    delete.set_defaults(run=_delete_learner)

    actions.add_parser("window", help="open the progress page").set_defaults(run=_open_progress)
    actions.add_parser("check", help="open the placement check").set_defaults(run=_open_placement)


def _print_progress(arguments: argparse.Namespace) -> None:
    import json

    from glasshead.progress import Store
    from glasshead.progress.export import build_summary_table
    from glasshead.reports import Report, Section, Table, format_report

    store = Store()
    profiles = [store.find_profile(arguments.learner)] if arguments.learner else store.list_profiles()
    tables = [build_summary_table(store, profile) for profile in profiles]
    if arguments.json:
        records = [dict(zip(header.split(), row, strict=True)) for header, rows in tables for row in rows]
        print(json.dumps(records, ensure_ascii=False))
        return
    sections = []
    for profile, (header, rows) in zip(profiles, tables, strict=True):
        # The format's version and the learner's name are the first two columns of the export.
        table = Table(tuple(header.split()[2:]), [tuple(map(str, row[2:])) for row in rows], (0, 1))
        sections.append(
            Section(profile.name, tables=(table,)) if rows else Section(profile.name, "No verdicts yet.")
        )
    print(
        format_report(Report("Progress", () if profiles else ("Nobody has practised yet.",), tuple(sections)))
    )


def _export_progress(arguments: argparse.Namespace) -> None:
    from glasshead.errors import GlassheadError
    from glasshead.lessons import find_lesson
    from glasshead.progress import Store, export_profile

    if arguments.output.suffix.lower() != ".zip":
        raise GlassheadError(f"--output must end in .zip, got {arguments.output}.")
    store = Store()
    profile = store.find_profile(arguments.learner) if arguments.learner else store.current_profile()
    lesson_id = find_lesson(arguments.lesson).id if arguments.lesson else None
    with show_progress_bar() as progress:
        export_profile(
            store,
            profile,
            arguments.output,
            include_recordings=not arguments.no_takes,
            lesson_id=lesson_id,
            progress=progress,
        )
    print(f"Saved the progress of “{profile.name}” as {arguments.output}")


def _delete_learner(arguments: argparse.Namespace) -> None:
    from glasshead.errors import GlassheadError
    from glasshead.progress import Store

    store = Store()
    profile = store.find_profile(arguments.learner)
    if not arguments.yes:
        raise GlassheadError(f"Deleting “{profile.name}” cannot be undone; add --yes to confirm.")
    store.delete_profile(profile)
    print(f"Deleted “{profile.name}”.")


def _open_progress(_: argparse.Namespace) -> int:
    from glasshead_app.shell.launch import run_main_window

    return run_main_window(lambda router: router.show_progress())


def _open_placement(_: argparse.Namespace) -> int:
    from glasshead_app.shell.launch import run_main_window

    return run_main_window(lambda router: router.show_placement())
