"""`glasshead say`: the head saying a text, as a file."""

import argparse
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead_app.cli._common import Commands, show_progress_bar
from glasshead_app.cli._render_options import add_render_options, get_audio_options, get_render_options
from glasshead_app.export.look import FORMATS


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("say", help="make a video, picture or sound file of the head saying a text")
    parser.add_argument("text", help="words, or phones between slashes")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=".mp4 with sound, .gif, .png (a still of the stressed vowel, or of a lone sound) or .wav",
    )
    add_render_options(parser, cues=("voicing", "airflow", "place"))
    parser.set_defaults(run=_render_text)


def _render_text(arguments: argparse.Namespace) -> None:
    path, look = arguments.output, get_render_options(arguments)
    file_format = path.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise GlassheadError(f"The output's name must end in .mp4, .gif, .png or .wav, and {path} does not.")
    if path.is_dir():
        raise GlassheadError(f"{path} is a directory, not a file.")
    look.validate(file_format)

    from glasshead.storage.outputs import check_output_files
    from glasshead.text import pronounce
    from glasshead.voice import change_speed, speak, synthesize_silent_speech
    from glasshead_app.export.audio_options import apply_audio_options, compute_common_duration
    from glasshead_app.export.film import Studio

    audio_options = get_audio_options(arguments)
    text = pronounce(arguments.text, arguments.language)
    with show_progress_bar() as progress, Studio(look) as studio:
        if file_format == "png":
            speech = change_speed(synthesize_silent_speech(text), arguments.speed)  # A still needs no voice.
        else:
            speech = speak(
                text, language=text.language, voice=arguments.voice, speed=arguments.speed, progress=progress
            )
            speech, _ = apply_audio_options(
                speech, audio_options, compute_common_duration([speech], audio_options)
            )
        check_output_files(path)
        studio.write(speech, path, progress)
