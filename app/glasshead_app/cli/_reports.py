"""The options and output of the commands that produce a report."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glasshead.reports import Report


def add_report_options(parser: argparse.ArgumentParser, row_name: str) -> None:
    """Add `--csv`, `--html` and `--window`. `row_name` says what one row of the CSV is."""
    parser.add_argument(
        "--csv", type=Path, metavar="FILE", help=f"also write a table with one row for each {row_name}"
    )
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write the report, with its plots")
    parser.add_argument("--window", action="store_true", help="show the report in a window")


def output_report(arguments: argparse.Namespace, report: Report, write_csv: Callable[[Path], None]) -> int:
    """Write the files that `arguments` names, then print or show `report`. Return the exit status."""
    from glasshead.reports import format_report, write_html
    from glasshead.storage.outputs import check_output_files

    check_output_files(arguments.csv, arguments.html)
    if arguments.csv:
        write_csv(arguments.csv)
    if arguments.html:
        write_html(report, arguments.html)
    if arguments.window:
        from glasshead_app.core.application import show_and_run
        from glasshead_app.windows.experiment.report_view import ReportWindow

        return show_and_run(lambda: ReportWindow(report, write_csv))
    print(format_report(report))
    return 0
