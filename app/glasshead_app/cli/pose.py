"""`glasshead pose`: measurements of the displayed head, as gaps at each phone or as virtual coils."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from glasshead.errors import GlassheadError
from glasshead_app.cli._common import Commands, add_language_option, show_progress_bar
from glasshead_app.cli.coils import check_not_recording, read_timed_phones

if TYPE_CHECKING:
    from glasshead.coils import Trajectory
    from glasshead.head import Animation

_CLOCK_TOLERANCE_SECONDS = 0.05
_MAX_POSTURE_OFFSET_MM = 12


def register_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "pose", help="measure the head's lips, tongue and velum, or write its virtual coils"
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("text", nargs="?", help="words, or phones between slashes")
    source.add_argument("--labels", type=Path, metavar="FILE", help="a TextGrid or .lab file to follow")
    parser.add_argument(
        "--coils", type=Path, metavar="CSV", help="with --labels: use these coils, not synthesized ones"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="CSV", help="write virtual coils on the displayed mesh"
    )
    parser.add_argument("--json", action="store_true", help="print a list with one entry a phone")
    parser.add_argument("--speed", type=float, default=1.0, help="0.5 is half speed")
    parser.add_argument(
        "--rhotic", choices=("curled", "bunched"), default="curled", help="the tongue shape of r"
    )
    add_language_option(parser)
    parser.set_defaults(run=_run_pose)


def _run_pose(arguments: argparse.Namespace) -> None:
    from glasshead.head import animate
    from glasshead.head.virtual_coils import sample_virtual_coils
    from glasshead.phones import RhoticShape, get_language
    from glasshead.recordings import write_coils
    from glasshead.storage.outputs import check_output_files

    labels, output = arguments.labels, arguments.output
    if labels:
        if arguments.speed != 1:
            raise GlassheadError(
                f"--speed must be 1 with --labels, which give the timing, got {arguments.speed:g}."
            )
        phones, duration = read_timed_phones(labels, arguments.language)
    elif arguments.coils:
        raise GlassheadError(f"--coils needs --labels, which give the phones' times in {arguments.coils}.")
    else:
        from glasshead.text import pronounce
        from glasshead.voice import change_speed, synthesize_silent_speech

        speech = change_speed(
            synthesize_silent_speech(pronounce(arguments.text, arguments.language)), arguments.speed
        )
        phones, duration = speech.phones, speech.sound.duration
    trajectory = _read_coils(arguments.coils, phones[0].start, phones[-1].end) if arguments.coils else None
    if labels and output:
        check_not_recording(labels, output)
    check_output_files(output)
    language, rhotic = get_language(arguments.language).code, RhoticShape(arguments.rhotic)
    animation = animate(phones, trajectory, duration=duration, language=language, rhotic=rhotic)
    if output:
        with show_progress_bar() as progress:
            write_coils(output, sample_virtual_coils(animation, duration=duration, progress=progress))
    if arguments.json or not output:
        _print_gaps(animation, as_json=arguments.json)


def _read_coils(path: Path, speech_start: float, speech_end: float) -> Trajectory:
    """Read a trajectory that spans the speech. One far from the built-in speaker's posture counts as measured."""
    from dataclasses import replace

    import numpy as np

    from glasshead.coils import Origin, load_speaker
    from glasshead.recordings import read_recording

    trajectory = read_recording(path).trajectory
    start, end = trajectory.start, trajectory.start + trajectory.duration
    if max(start - speech_start, speech_end - end) > _CLOCK_TOLERANCE_SECONDS:
        raise GlassheadError(
            f"--coils must span the labels' speech, {speech_start:.2f} to {speech_end:.2f} s, "
            f"but {path} runs from {start:.2f} to {end:.2f} s."
        )
    posture = load_speaker().rest
    offsets = [np.nanmedian(trajectory[coil], axis=0)[::2] - posture[coil][::2] for coil in trajectory.coils]
    if np.linalg.norm(offsets, axis=1).max() < _MAX_POSTURE_OFFSET_MM:
        return replace(trajectory, origin=Origin.SYNTHESIZED)
    print(
        f"{path} is not in the built-in speaker's coordinates, so its own median posture is used.",
        file=sys.stderr,
    )
    return replace(trajectory, origin=Origin.MEASURED)


def _print_gaps(animation: Animation, *, as_json: bool) -> None:
    from glasshead.head.measurements import MEASUREMENT_NAMES, Measurements

    rows = []
    for timed, peak in zip(animation.phones, animation.peaks, strict=True):
        measurements = Measurements(animation.at(peak))
        rows.append(
            (timed.phone.ipa, {name: round(getattr(measurements, name), 2) for name in MEASUREMENT_NAMES})
        )
    if as_json:
        print(json.dumps([{"ipa": ipa, **gaps} for ipa, gaps in rows], ensure_ascii=False))
        return
    print("mm ", *MEASUREMENT_NAMES, sep="  ")
    for ipa, gaps in rows:
        print(f"{ipa:3}", *(f"{mm:{len(name)}.1f}" for name, mm in gaps.items()), sep="  ")
