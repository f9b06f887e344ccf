"""The options that `say` and `export` share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from glasshead.errors import GlassheadError
from glasshead_app.cli._common import add_language_option
from glasshead_app.export.look import CUE_NAMES, METHOD_NAMES, VIEW_NAMES, Look, parse_size

if TYPE_CHECKING:
    from glasshead_app.export.audio_options import AudioOptions


def add_render_options(parser: argparse.ArgumentParser, *, cues: tuple[str, ...]) -> None:
    """Add the options for the image and the audio to `parser`, with `cues` as the default cues."""
    parser.add_argument(
        "--view", choices=VIEW_NAMES, type=str.lower, default=Look.view, help="default: cutaway"
    )
    parser.add_argument(
        "--speed", type=parse_decimal, default=1.0, help="0.25 to 2, at the same pitch; default: 1"
    )
    parser.add_argument("--size", default="640x480", metavar="WxH", help="default: 640x480")
    parser.add_argument("--fps", type=int, default=Look.fps, help="frames a second; default: 25")
    parser.add_argument(
        "--cues",
        nargs="*",
        choices=CUE_NAMES,
        default=cues,
        metavar="CUE",
        help=f"any of {', '.join(CUE_NAMES)}; default: {' '.join(cues) or 'none'}",
    )
    parser.add_argument("--silent", action="store_true", help="leave the sound out")
    parser.add_argument("--voice", help="one of the voices that “glasshead models” lists")
    parser.add_argument(
        "--speaker", type=Path, metavar="DIRECTORY", help="a speaker made by “glasshead train”"
    )
    parser.add_argument(
        "--method", choices=METHOD_NAMES, type=str.lower, default=Look.method, help="default: best"
    )
    parser.add_argument(
        "--coils-only", action="store_true", help="the method's motion, without the tutor's contacts"
    )
    parser.add_argument(
        "--snr", type=parse_decimal, metavar="DB", help="add noise this many decibels below the speech"
    )
    parser.add_argument(
        "--noise", metavar="KIND|FILE", help="with --snr: speech (the default), pink, white or a file"
    )
    parser.add_argument(
        "--duration", type=parse_decimal, metavar="SECONDS", help="stretch the speech to this length"
    )
    add_language_option(parser)


def parse_decimal(text: str) -> float:
    """Parse `text` as a number with a decimal point or comma."""
    return float(text.replace(",", ".").replace("−", "-"))


def get_render_options(arguments: argparse.Namespace) -> Look:
    """Return the image options of `arguments`."""
    return Look(
        arguments.view,
        parse_size(arguments.size),
        arguments.fps,
        tuple(arguments.cues),
        arguments.silent,
        arguments.speaker,
        arguments.method,
        arguments.coils_only,
    )


def get_audio_options(arguments: argparse.Namespace, *, equal_durations: bool = False) -> AudioOptions:
    """Return the audio options of `arguments`.

    Raises
    ------
    GlassheadError
        If a value is out of range, or `--noise` is given without `--snr`.
    """
    from glasshead.experiments import NOISES
    from glasshead_app.export.audio_options import AudioOptions

    if arguments.noise and arguments.snr is None:
        raise GlassheadError(f"--noise {arguments.noise} needs --snr, the level of the speech over it in dB.")
    noise = arguments.noise or "speech"
    noise = noise.lower() if noise.lower() in NOISES else noise
    return AudioOptions(arguments.snr, noise, arguments.duration, equal_durations)
