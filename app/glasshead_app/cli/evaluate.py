"""`glasshead evaluate`: both papers' tables and plots for a corpus."""

import argparse
import sys
from functools import partial
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar


def register_command(commands: Commands) -> None:
    """Add the `evaluate` command to `commands`."""
    parser = commands.add_parser("evaluate", help="print both papers' tables for a corpus, cross-validated")
    parser.add_argument(
        "corpus", type=Path, metavar="CORPUS", help="a directory of same-stem coil, audio and label files"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("evaluation"),
        metavar="DIR",
        help="where the plots go (./evaluation)",
    )
    parser.set_defaults(run=_evaluate_corpus)


def _evaluate_corpus(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from glasshead.training import evaluate_corpus

    with show_progress_bar() as progress:
        log = partial(tqdm.write, file=sys.stderr)
        evaluate_corpus(arguments.corpus, arguments.output, progress=progress, log=log, on_report=tqdm.write)
    print(f"The plots are in {arguments.output}.")
