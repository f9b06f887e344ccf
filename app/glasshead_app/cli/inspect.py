"""`glasshead inspect`: what a coil, label or sound file holds."""

import argparse
import json
from pathlib import Path

from glasshead_app.cli._common import Commands

_UNITS = {"rate": " Hz", "duration": " s"}


def register_command(commands: Commands) -> None:
    """Add the `inspect` command to `commands`."""
    parser = commands.add_parser(
        "inspect", help="show a recording's format, frames, rate, channels and dropouts"
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=_print_file_info)


def _print_file_info(arguments: argparse.Namespace) -> None:
    from glasshead.recordings.inspection import inspect_file

    info = inspect_file(arguments.file)
    if arguments.json:
        print(json.dumps(info))
        return
    for name, value in info.items():
        if value not in (None, "") and not isinstance(value, list):
            text = f"{value:g}" if isinstance(value, float) else _format_value(value)
            print(f"{name:<9} {text}{_UNITS.get(name, '')}")
    for channel in info.get("channels", ()):
        print(
            f"channel   {_format_value(channel['name']):<10} {channel['coil'] or '-':<3} {channel['health']}"
        )
    for tier in info.get("tiers", ()):
        print(f"tier      {_format_value(tier['name'])}: {tier['labels']} labels")
    for warning in info.get("notes", ()):
        print(_format_value(warning))


def _format_value(value: object) -> str:
    """Return `value` as text without control characters, which could drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in str(value))
