"""`glasshead lab`: the window for one's own articulography."""

import argparse
from pathlib import Path

from glasshead_app.cli._common import Commands


def register_command(commands: Commands) -> None:
    """Add the `lab` command to `commands`."""
    parser = commands.add_parser("lab", help="open a recording on the head, beside linked plots")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a coil file")
    parser.add_argument("--speaker", type=Path, metavar="DIR", help="synthesize with this trained speaker")
    parser.set_defaults(run=_open_lab)


def _open_lab(arguments: argparse.Namespace) -> int:
    from glasshead.coils import load_speaker
    from glasshead_app.core.application import show_and_run
    from glasshead_app.windows.lab import LabWindow

    speaker = load_speaker(arguments.speaker)
    return show_and_run(lambda: LabWindow(arguments.file, speaker))
