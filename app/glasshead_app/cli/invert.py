"""`glasshead invert`: coil trajectories estimated from sound."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from glasshead.errors import GlassheadError
from glasshead_app.cli._coil_outputs import stage_coil_files
from glasshead_app.cli._common import Commands, show_progress_bar

if TYPE_CHECKING:
    from glasshead.audio import Sound
    from glasshead.coils import Trajectory


def register_command(commands: Commands) -> None:
    """Add the `invert` command to `commands`."""
    parser = commands.add_parser("invert", help="estimate coil trajectories from sound, as CSV")
    parser.add_argument("audio", type=Path, metavar="AUDIO|DIR", help="sound files of up to ten minutes each")
    parser.add_argument("--speaker", type=Path, metavar="DIR", help="a directory made by glasshead train")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="CSV|DIR")
    parser.set_defaults(run=_invert_audio)


def _invert_audio(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from glasshead.assessment import ensure_encoder
    from glasshead.assessment.acoustic_model import MAX_AUDIO_SECONDS
    from glasshead.audio import read_sound
    from glasshead.recordings import write_coils
    from glasshead.storage.outputs import check_output_files

    audio_by_output = _plan_outputs(arguments.audio, arguments.output)
    invert = _select_inversion(arguments.speaker)
    has_failed = False
    with stage_coil_files(arguments.output, audio_by_output) as staged, show_progress_bar() as progress:
        ensure_encoder(progress)
        for index, (output, audio) in enumerate(audio_by_output.items()):
            progress(index / len(audio_by_output), "Estimating")
            try:
                sound = read_sound(audio, max_seconds=MAX_AUDIO_SECONDS)
                if sound.samples.min() == sound.samples.max():
                    raise GlassheadError(f"{audio} is silent.")
                check_output_files(staged[output])
                write_coils(staged[output], invert(sound))
            except GlassheadError as error:
                tqdm.write(str(error), file=sys.stderr)
                has_failed = True
    return int(has_failed)


def _select_inversion(directory: Path | None) -> Callable[[Sound], Trajectory]:
    from glasshead.coils import load_speaker
    from glasshead.coils.storage import SPEAKER_FILE
    from glasshead.inversion import INVERSION_FILE, estimate, load_inverter

    if directory is None:
        return estimate
    if directory.name in (INVERSION_FILE, SPEAKER_FILE):
        directory = directory.parent
    if (directory / INVERSION_FILE).exists() or not (directory / SPEAKER_FILE).exists():
        return load_inverter(directory).invert
    print(
        f"{directory} was trained without sound, so this is the uncalibrated estimate on its coils.",
        file=sys.stderr,
    )
    return partial(estimate, speaker=load_speaker(directory))


def _plan_outputs(audio: Path, output: Path) -> dict[Path, Path]:
    """Return the audio file of each output CSV. Of two files with one stem, the less compressed is used."""
    from glasshead.audio.files import SOUND_SUFFIXES

    if audio.is_dir():
        if output.is_file():
            raise GlassheadError(f"{output} is a file, but a directory of sounds needs a directory for -o.")
        files = sorted(path for path in audio.rglob("[!.]*") if path.is_file())
        sounds = [path for suffix in SOUND_SUFFIXES[::-1] for path in files if path.suffix.lower() == suffix]
        if not sounds:
            raise GlassheadError(f"{audio} holds no sound files ({', '.join(SOUND_SUFFIXES)}).")
        audio_by_output = {output / path.relative_to(audio).with_suffix(".csv"): path for path in sounds}
    elif audio.exists():
        audio_by_output = {output / f"{audio.stem}.csv" if output.is_dir() else output: audio}
    else:
        raise GlassheadError(f"{audio} does not exist.")
    for csv, sound in audio_by_output.items():
        # The CSV beside a sound is most likely the measurement itself.
        if csv.exists() and csv.resolve() in (sound.resolve(), sound.with_suffix(".csv").resolve()):
            raise GlassheadError(
                f"{csv} belongs to the recording and would be overwritten; choose another -o."
            )
    return dict(sorted(audio_by_output.items()))
