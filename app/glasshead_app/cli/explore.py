"""`glasshead explore`: the timeline, a pair side by side, and the sound chart."""

import argparse

from glasshead_app.cli._common import Commands, add_language_option


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("explore", help="open the sound chart, and a word or a pair on a timeline")
    parser.add_argument("text", nargs="?", default="")
    parser.add_argument("rival", nargs="?", default="", help="a second word, shown beside the first")
    add_language_option(parser)
    parser.set_defaults(run=_open_explore)


def _open_explore(arguments: argparse.Namespace) -> int:
    from glasshead.phones import get_language
    from glasshead_app.shell.launch import run_main_window

    words = (
        (arguments.text, arguments.rival, get_language(arguments.language).code) if arguments.text else None
    )
    return run_main_window(lambda router: router.show_explore(words))
