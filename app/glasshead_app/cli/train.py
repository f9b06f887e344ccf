"""`glasshead train`: a speaker from a directory of recordings."""

import argparse
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar


def register_command(commands: Commands) -> None:
    """Add the `train` command to `commands`."""
    parser = commands.add_parser("train", help="build a speaker from your own articulography")
    parser.add_argument(
        "corpus", type=Path, metavar="CORPUS", help="a directory of same-stem coil, audio and label files"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="the speaker's directory"
    )
    parser.set_defaults(run=_train_speaker)


def _train_speaker(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from glasshead.training import train_corpus

    with show_progress_bar() as progress:
        train_corpus(arguments.corpus, arguments.output, progress=progress, log=tqdm.write)
    print(f"The speaker is in {arguments.output}.")
