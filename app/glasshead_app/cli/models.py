"""`glasshead models`: download every model now, for use offline or on other machines."""

import argparse
import os
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar


def register_command(commands: Commands) -> None:
    """Add the `models` command to `commands`."""
    parser = commands.add_parser("models", help="download the voices and the encoder, for use offline")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="a directory to share through GLASSHEAD_MODELS"
    )
    parser.set_defaults(run=_download_models)


def _download_models(arguments: argparse.Namespace) -> None:
    from glasshead.assessment import ensure_encoder
    from glasshead.hub import NotOnHubError
    from glasshead.phones import load_languages
    from glasshead.storage.paths import get_models_directory
    from glasshead.voice import ensure_voice

    if arguments.output:
        os.environ["GLASSHEAD_MODELS"] = str(arguments.output.resolve())
    with show_progress_bar() as progress:
        ensure_encoder(progress)
    print("The encoder is ready.")
    for language in load_languages().values():
        for voice in language.voices:
            try:
                with show_progress_bar() as progress:
                    active_voice = ensure_voice(language.code, voice, progress)
            except NotOnHubError as error:
                if language.is_english:
                    raise
                print(f"{language.name}: no voice. {error}")
            else:
                print(
                    f"{language.name}: {active_voice}{'' if active_voice == voice else f', as {voice} is unavailable'}."
                )
    print(f"The models are in {get_models_directory()}.")
