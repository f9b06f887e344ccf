"""`glasshead class`: the results in a directory of learners' exports."""

import argparse
import sys
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar


def register_command(commands: Commands) -> None:
    """Add the `class` command to `commands`."""
    parser = commands.add_parser("class", help="summarize a directory of learners' exports")
    parser.add_argument("directory", type=Path, metavar="DIRECTORY", help="holds the exported .zip files")
    parser.add_argument(
        "--csv", type=Path, metavar="FILE", help="also write the gradebook, one row a learner"
    )
    parser.add_argument("--window", action="store_true", help="open the Class window")
    parser.set_defaults(run=_summarize_directory)


def _summarize_directory(arguments: argparse.Namespace) -> int:
    from glasshead.classroom import build_class_report, load_roster, summarize_class, write_gradebook
    from glasshead.reports import format_report
    from glasshead.reports.table import replace_control_characters

    if arguments.csv or not arguments.window:
        with show_progress_bar() as progress:
            summary = summarize_class(load_roster(arguments.directory, progress=progress))
        for warning in summary.roster.warnings:
            print(f"Skipped: {replace_control_characters(warning)}", file=sys.stderr)
        if arguments.csv:
            write_gradebook(arguments.csv, summary)
        print(format_report(build_class_report(summary)))
    if not arguments.window:
        return 0
    from glasshead_app.core.application import show_and_run
    from glasshead_app.windows.classroom import ClassWindow

    return show_and_run(lambda: ClassWindow(arguments.directory))
