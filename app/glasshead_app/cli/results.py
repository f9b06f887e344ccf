"""`glasshead results`: an experiment's tables, tidy CSV and report."""

import argparse
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar
from glasshead_app.cli._reports import add_report_options, output_report


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("results", help="tables, a tidy CSV and a report of an experiment")
    parser.add_argument("source", metavar="DESIGN|DIRECTORY", help="a design, or its results directory")
    add_report_options(parser, "trial")
    parser.add_argument(
        "--listeners-csv",
        type=Path,
        metavar="FILE",
        help="also write the listening tests' responses, unblinded",
    )
    parser.set_defaults(run=_output_results)


def _output_results(arguments: argparse.Namespace) -> int:
    from glasshead.analysis import read_results
    from glasshead.storage.file_io import register_input
    from glasshead.storage.outputs import check_output_files

    register_input(Path(arguments.source))
    with show_progress_bar() as progress:
        results = read_results(arguments.source, progress)
    check_output_files(arguments.csv, arguments.html, arguments.listeners_csv)
    if arguments.listeners_csv:
        results.write_listener_responses(arguments.listeners_csv)
    return output_report(arguments, results.build_report(), results.write_trials)
