"""Options and helpers that several commands use."""

import argparse
import sys
from collections.abc import Generator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from glasshead.errors import Progress

if TYPE_CHECKING:
    from tqdm import tqdm

type Commands = argparse._SubParsersAction[argparse.ArgumentParser]


def add_language_option(parser: argparse.ArgumentParser) -> None:
    """Add `--language` to `parser`."""
    parser.add_argument("--language", default="en-US", help="en-US (the default), en-GB, sv-SE or fr-FR")


@contextmanager
def show_progress_bar() -> Generator[Progress]:
    """Yield a progress callback. It draws a bar on standard error from its first call, if that is a terminal."""
    bar: tqdm | None = None

    def update_bar(fraction_complete: float, description: str) -> None:
        nonlocal bar
        if not sys.stderr.isatty():
            return
        if bar is None:
            from tqdm import tqdm

            bar = tqdm(total=100, leave=False, bar_format="{l_bar}{bar}| {remaining}")
        bar.set_description(description, refresh=False)
        bar.update(round(100 * fraction_complete) - bar.n)

    try:
        yield update_bar
    finally:
        if bar is not None:
            bar.close()
