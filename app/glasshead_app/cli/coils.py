"""`glasshead coils`: synthesized coil trajectories, for a text or for label files."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from glasshead.errors import GlassheadError
from glasshead_app.cli._coil_outputs import stage_coil_files
from glasshead_app.cli._common import Commands, add_language_option, show_progress_bar

if TYPE_CHECKING:
    from collections.abc import Sequence

    from glasshead.phones import TimedPhone

    Timed = tuple[Sequence[TimedPhone], float]


def register_command(commands: Commands) -> None:
    """Add the `coils` command to `commands`."""
    parser = commands.add_parser("coils", help="synthesize coil trajectories as CSV")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("text", nargs="?", metavar="TEXT", help="words, or /phones/")
    source.add_argument("--labels", type=Path, metavar="FILE|DIR", help="TextGrid or .lab files to follow")
    parser.add_argument("--method", choices=("dominance", "hmm", "best"), default="best")
    parser.add_argument("--speaker", type=Path, metavar="DIR", help="a directory made by glasshead train")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="CSV|DIR")
    add_language_option(parser)
    parser.set_defaults(run=_synthesize_coils)


def _synthesize_coils(arguments: argparse.Namespace) -> int:
    from glasshead.coils import load_speaker, synthesize
    from glasshead.recordings import write_coils
    from glasshead.storage.outputs import check_output_files

    speaker = load_speaker(arguments.speaker)
    labels, output = arguments.labels, arguments.output

    def write_trajectory(timed: Timed, path: Path) -> None:
        check_output_files(path)
        write_coils(path, synthesize(timed[0], duration=timed[1], method=arguments.method, speaker=speaker))

    if labels is None:
        write_trajectory(_synthesize_timed_phones(arguments.text, arguments.language), output)
        return 0
    if not labels.is_dir():
        check_not_recording(labels, path := output / f"{labels.stem}.csv" if output.is_dir() else output)
        with stage_coil_files(output, [path]) as staged:
            write_trajectory(read_timed_phones(labels, arguments.language), staged[path])
        return 0
    files = _list_label_files(labels)
    csv_paths = {file: output / file.relative_to(labels).with_suffix(".csv") for file in files}
    for file, path in csv_paths.items():
        check_not_recording(file, path)
    has_failed = False
    with stage_coil_files(output, csv_paths.values()) as staged, show_progress_bar() as progress:
        for index, file in enumerate(files):
            progress(index / len(files), "Synthesizing")
            try:
                write_trajectory(read_timed_phones(file, arguments.language), staged[csv_paths[file]])
            except GlassheadError as error:
                print(error, file=sys.stderr)
                has_failed = True
    return int(has_failed)


def check_not_recording(labels: Path, output: Path) -> None:
    """Raise `GlassheadError` if `output` is `labels`, or the existing CSV beside it, which is probably measured."""
    if output.exists() and output.resolve() in (labels.resolve(), labels.with_suffix(".csv").resolve()):
        raise GlassheadError(
            f"{output} belongs to the recording and would be overwritten; choose another place for -o."
        )


def _synthesize_timed_phones(text: str, language: str) -> Timed:
    from glasshead.text import pronounce
    from glasshead.voice import speak, synthesize_silent_speech

    pronunciation = pronounce(text, language)
    try:
        with show_progress_bar() as progress:
            speech = speak(pronunciation, progress=progress)
    except GlassheadError as error:
        print(f"{error} The phones have typical lengths instead of the voice's.", file=sys.stderr)
        speech = synthesize_silent_speech(pronunciation)
    return speech.phones, speech.sound.duration


def read_timed_phones(path: Path, language: str) -> Timed:
    """Return the phones of the label file `path` and its end time, and print its warnings."""
    from glasshead.recordings import read_labels
    from glasshead.recordings.mapping import find_mapping

    mapping = find_mapping(path)
    labels = read_labels(path, tier=mapping.tier if mapping else None, language=language)
    if not labels.phones:
        raise GlassheadError(f"{path} has no timed phones in ARPAbet, IPA, SAMPA or MOCHA's alphabet.")
    for warning in labels.warnings:
        print(f"{path}: {warning}", file=sys.stderr)
    return labels.phones, labels.end


def _list_label_files(directory: Path) -> list[Path]:
    """Return one label file for each stem in `directory`, preferring a TextGrid to a `.lab`."""
    from glasshead.recordings.labels import LABEL_SUFFIXES

    files = sorted(path for path in directory.rglob("[!.]*") if path.is_file())
    paths_by_stem = {
        path.with_suffix(""): path
        for suffix in LABEL_SUFFIXES[::-1]
        for path in files
        if path.suffix.lower() == suffix
    }
    if not paths_by_stem:
        raise GlassheadError(f"{directory} holds no .TextGrid or .lab files.")
    return sorted(paths_by_stem.values())
