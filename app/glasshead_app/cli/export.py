"""`glasshead export`: a word list as stimuli for other tools."""

import argparse
from pathlib import Path

from glasshead_app.cli._common import Commands, show_progress_bar
from glasshead_app.cli._render_options import add_render_options, get_audio_options, get_render_options
from glasshead_app.export.look import FORMATS


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("export", help="render a word list as stimuli for other tools")
    parser.add_argument("words", type=Path, help="a .txt with a word a line, or a sheet with a column “word”")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIRECTORY")
    parser.add_argument(
        "--format", choices=FORMATS, type=str.lower, default="mp4", help="default: mp4; png makes every frame"
    )
    parser.add_argument(
        "--per-cent", action="store_true", help="print progress as lines, for another program"
    )
    parser.add_argument(
        "--equal-durations", action="store_true", help="stretch all words to their mean length"
    )
    add_render_options(parser, cues=())
    parser.set_defaults(run=_export_word_list)


def _print_percentage(fraction_complete: float, description: str) -> None:
    print(f"{fraction_complete:.0%}", flush=True)


def _export_word_list(arguments: argparse.Namespace) -> None:
    from glasshead_app.export.word_list import INDEX_FILENAME, export_words, pronounce_words, read_words

    look, output_directory = get_render_options(arguments), arguments.output
    words = pronounce_words(read_words(arguments.words), arguments.language, str(arguments.words))
    with show_progress_bar() as bar:
        progress = _print_percentage if arguments.per_cent else bar
        export_words(
            words,
            output_directory,
            arguments.format,
            look,
            speed=arguments.speed,
            voice=arguments.voice,
            audio_options=get_audio_options(arguments, equal_durations=arguments.equal_durations),
            input_paths=[arguments.words, *([Path(arguments.noise)] if arguments.noise else [])],
            progress=progress,
        )
    print(f"Made {len(words)}, which {output_directory / INDEX_FILENAME} lists.")
