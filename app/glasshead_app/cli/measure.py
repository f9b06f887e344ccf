"""`glasshead measure`: one row of articulatory measurements for each labelled phone of a corpus."""

import argparse
import sys
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar


def register_command(commands: Commands) -> None:
    """Add the `measure` command to `commands`."""
    parser = commands.add_parser("measure", help="positions, constrictions and gesture landmarks, by phone")
    parser.add_argument(
        "corpus", type=Path, metavar="CORPUS", help="a directory of coil and label files, or one coil file"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="CSV")
    parser.add_argument(
        "--threshold", type=float, default=20, metavar="PERCENT", help="of peak velocity (default: 20)"
    )
    parser.add_argument(
        "--low-pass", type=float, default=20, metavar="HZ", help="filter cutoff; 0 for none (default: 20)"
    )
    parser.set_defaults(run=_measure_corpus)


def _measure_corpus(arguments: argparse.Namespace) -> None:
    from glasshead.recordings import MeasurementSettings, read_corpus, read_recording, write_measurements
    from glasshead.reports import format_count
    from glasshead.reports.table import replace_control_characters

    def print_warning(message: object) -> None:
        print(replace_control_characters(str(message)), file=sys.stderr)

    settings = MeasurementSettings(arguments.threshold, arguments.low_pass)
    corpus: Path = arguments.corpus
    with show_progress_bar() as progress:
        if corpus.is_file():
            recordings, corpus = [read_recording(corpus)], corpus.parent
        else:
            recordings = read_corpus(corpus, progress=progress, on_skipped=print_warning)
        row_count = write_measurements(arguments.output, recordings, corpus, settings, progress=progress)
    paths_by_warning: dict[str, list[Path]] = {}
    for recording in recordings:
        for warning in recording.warnings if recording.phones else ("No phone labels, so no rows.",):
            paths_by_warning.setdefault(warning, []).append(recording.path)
    for warning, (first_path, *other_paths) in paths_by_warning.items():
        print_warning(f"{first_path}{f' and {len(other_paths)} more' if other_paths else ''}: {warning}")
    recording_count = sum(bool(recording.phones) for recording in recordings)
    print(
        f"Wrote {format_count(row_count, 'phone')} of {format_count(recording_count, 'recording')} "
        f"to {arguments.output}, at {settings.threshold_percent:g}% of peak velocity."
    )
