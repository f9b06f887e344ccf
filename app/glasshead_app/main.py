"""The `glasshead` command."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn, override

from glasshead import __version__
from glasshead_app import cli
from glasshead_app.core.error_reporting import to_user_error


class _Parser(argparse.ArgumentParser):
    @override
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help).\n")


def _open_main_window(_: argparse.Namespace) -> int:
    from glasshead_app.shell.launch import run_main_window

    return run_main_window()


def _create_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="glasshead", description="A pronunciation tutor. With no command, opens its window."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.set_defaults(run=_open_main_window)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in pkgutil.iter_modules(cli.__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{cli.__name__}.{module.name}").register_command(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, by default `sys.argv[1:]`, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows' default encoding for files has no IPA.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _create_parser().parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        print(to_user_error(error), file=sys.stderr)
        return 1
