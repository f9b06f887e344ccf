"""Compare the built-in speaker and the displayed head with MOCHA-TIMIT: `python tools/coils/benchmark.py`.

Sentences whose number is a multiple of 10 are the development set, on which settings are chosen.
"""

import argparse
import os
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from glasshead.coils import METHODS, Trajectory, load_speaker, synthesize
from glasshead.coils.evaluation import MAIN_COILS, compute_correlations
from glasshead.coils.training import get_coil_positions
from glasshead.head import Animation, animate
from glasshead.head.measurements import Measurements
from glasshead.head.palatogram import HAS_ELECTRODE, compute_palatogram
from glasshead.head.pose import RATE
from glasshead.head.rig import Rig
from glasshead.head.virtual_coils import sample_virtual_coils
from glasshead.phones import Manner, Place, TimedPhone
from glasshead.recordings import Recording, read_recording
from glasshead.text import pronounce
from glasshead.voice import speak, synthesize_silent_speech
from glasshead.voice.bursts import align_bursts

SPEAKERS = ("fsew0", "msak0")
DISPLAYED_COILS = ("L3", "J1", "T1", "T2", "T3")
TIP_CHANNELS = slice(4, 6)
CORPUS_RATE = 100
STILL_SPEED = 10
"""Millimetres a second."""
MIN_TOKEN_COUNT = 15
STOP_WORDS = "pea tea key bee day go cat back map bad big stop happy water act apple duck rope seat lab"
SPEED_SENTENCE = "She walked slowly through the garden before the rain began"


def read_sentences(corpus_directory: Path, count: int, *, development: bool) -> list[Recording]:
    """Read up to `count` evenly spaced sentences of each speaker, from the development set or the test set."""
    recordings = []
    for speaker in SPEAKERS:
        paths = sorted((corpus_directory / speaker).glob("*.csv"))
        paths = [path for path in paths if (int(path.stem) % 10 == 0) == development]
        indices = np.unique(np.linspace(0, len(paths) - 1, count).round().astype(int))
        recordings += [read_recording(paths[index]) for index in indices]
    return recordings


def get_speech_times(recording: Recording) -> NDArray[np.floating]:
    times = recording.trajectory.times
    return times[(times >= recording.phones[0].start) & (times <= recording.phones[-1].end)]


def sample_channels(
    trajectory: Trajectory, coils: Sequence[str], times: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return x and z of each coil, shape (len(times), 2 * len(coils))."""
    return get_coil_positions(trajectory, coils, times)[..., ::2].reshape(len(times), -1)


def print_speaker_agreement(recordings: Sequence[Recording]) -> None:
    print("Built-in speaker: mean r over", *MAIN_COILS, "during speech (whole file)")
    for method in METHODS:
        scores = defaultdict(list)
        for recording in recordings:
            measured = recording.trajectory
            synthesized = synthesize(recording.phones, duration=measured.duration, method=method)
            scores[recording.path.parent.name].append(
                [
                    compute_correlations(
                        *(sample_channels(coils, MAIN_COILS, times) for coils in (synthesized, measured))
                    )
                    for times in (get_speech_times(recording), measured.times)
                ]
            )
        means = {speaker: np.nanmean(values, axis=(0, 2)) for speaker, values in scores.items()}
        print(
            f"  {method:10}",
            *(f"{name} {speech:.3f} ({whole:.3f}) " for name, (speech, whole) in means.items()),
        )


def compute_tip_kinematics(sentences: Sequence[NDArray[np.floating]]) -> tuple[float, float]:
    """Return the fraction of frames below STILL_SPEED, and the 99th percentile of acceleration at 50 Hz."""
    tips = [channels[:, TIP_CHANNELS] for channels in sentences]
    speeds = np.concatenate([np.hypot(*np.diff(tip, axis=0).T) for tip in tips]) * CORPUS_RATE
    accelerations = np.concatenate([np.hypot(*np.diff(tip[::2], 2, axis=0).T) for tip in tips]) * 50**2
    return float(np.mean(speeds[np.isfinite(speeds)] < STILL_SPEED)), float(
        np.nanpercentile(accelerations, 99)
    )


def print_motion(recordings: Sequence[Recording]) -> None:
    measured, displayed, motionless = [], [], []
    for recording in recordings:
        times, phones = get_speech_times(recording), recording.phones
        moving = synthesize(phones, duration=recording.trajectory.duration)
        static = replace(moving, positions=np.broadcast_to(load_speaker().posture, moving.positions.shape))
        measured.append(sample_channels(recording.trajectory, DISPLAYED_COILS, times))
        for results, trajectory in ((displayed, moving), (motionless, static)):
            coils = sample_virtual_coils(animate(phones, trajectory), duration=times[-1])
            results.append(sample_channels(coils, DISPLAYED_COILS, times))

    def sum_variance(sentences: Sequence[NDArray[np.floating]]) -> float:
        return sum(len(channels) * channels.var(axis=0).sum() for channels in sentences)

    changes = [first - second for first, second in zip(displayed, motionless, strict=True)]
    by_channel = np.nanmean(list(map(compute_correlations, displayed, measured, strict=True)), axis=0)
    (still, acceleration), (measured_still, measured_acceleration) = map(
        compute_tip_kinematics, (displayed, measured)
    )
    print("\nDisplayed mesh, over x and z of", *DISPLAYED_COILS)
    print(
        f"  Variance that vanishes with motionless coils  {1 - sum_variance(motionless) / sum_variance(displayed):.1%}"
    )
    print(
        f"  Variance of the change with motionless coils  {sum_variance(changes) / sum_variance(displayed):.1%}"
    )
    print(f"  r with real coils  {by_channel.mean():.3f}; by channel", *(f"{r:.2f}" for r in by_channel))
    print(f"  Tongue tip under {STILL_SPEED} mm/s  {still:.1%} (real {measured_still:.1%})")
    print(f"  Tip acceleration, 99th percentile, against real  {acceleration / measured_acceleration:.2f}×")


def read_contacts(recording: Recording) -> NDArray[np.bool_]:
    """Return the electropalatography of `recording`, shape (frames, 8, 8)."""
    with np.load(recording.path.with_suffix(".npz")) as arrays:
        return arrays["contact"].astype(bool)


def print_palatogram_agreement(recordings: Sequence[Recording]) -> None:
    tokens = defaultdict(list)
    for recording in recordings:
        contacts, animation = read_contacts(recording), animate(recording.phones)
        for timed, peak in zip(animation.phones, animation.peaks, strict=True):
            measured = contacts[min(round(peak * CORPUS_RATE), len(contacts) - 1)]
            displayed = compute_palatogram(Rig(animation.at(peak)))
            tokens[timed.phone.ipa].append((displayed[HAS_ELECTRODE], measured[HAS_ELECTRODE]))
    displayed, measured = np.concatenate(list(tokens.values())).swapaxes(0, 1)
    constant = measured.mean(axis=0) > 0.5
    print(f"\nPalatogram at each phone's peak: {np.mean(displayed == measured):.1%} of electrodes agree")
    print(f"  One constant pattern would give {np.mean(constant == measured):.1%}")
    print("  phone, tokens, agreement, r of the mean patterns, contacts displayed and measured")
    for ipa, pairs in sorted(tokens.items()):
        if len(pairs) >= MIN_TOKEN_COUNT:
            displayed, measured = np.swapaxes(pairs, 0, 1)
            (r,) = compute_correlations(displayed.mean(axis=0)[:, None], measured.mean(axis=0)[:, None])
            counts = f"{displayed.sum(axis=1).mean():3.0f} {measured.sum(axis=1).mean():3.0f}"
            print(f"  {ipa:3} {len(pairs):4} {np.mean(displayed == measured):4.0%} {r:5.2f} {counts}")


def find_displayed_release(animation: Animation, index: int) -> float:
    """Return the first time after the peak of stop `index` at which its closure is over 0.5 mm open."""
    gap_name = {Place.BILABIAL: "lip_gap", Place.VELAR: "dorsum_gap"}.get(
        animation.phones[index].phone.place, "tip_gap"
    )
    times = np.arange(animation.peaks[index], animation.duration, 1 / RATE)
    return next(
        (seconds for seconds in times if getattr(Measurements(animation.at(seconds)), gap_name) > 0.5), np.inf
    )


def print_release_errors(title: str, errors: Sequence[float]) -> None:
    median, within = 1000 * np.median(errors), np.mean(np.abs(errors) <= 0.0201)
    print(f"  {title}: {len(errors)} stops, median {median:+.0f} ms, {within:.0%} within 20 ms")


def print_releases(recordings: Sequence[Recording]) -> None:
    print("\nDisplayed release of stops")
    errors = defaultdict(list)
    for word in STOP_WORDS.split():
        phones = speak(word, verify=False).phones
        animation = animate(phones)
        for index, timed in enumerate(phones):
            if timed.phone.manner is Manner.STOP and timed.release is not None:
                burst = timed.start + timed.release * (timed.end - timed.start)
                position = "final" if index == len(phones) - 1 else "other"
                errors[f"Voice, {position}, against the detected burst"].append(
                    find_displayed_release(animation, index) - burst
                )
    for recording in recordings:
        phones, is_closed = recording.phones, read_contacts(recording)[:, :3, 3:5].all(axis=2).any(axis=1)
        assert recording.sound is not None
        animations = {
            "labels alone": animate(phones),
            "labels and audio": animate(align_bursts(recording.sound, phones)),
        }
        for index, timed in enumerate(phones[:-1]):
            start, stop = round(timed.start * CORPUS_RATE), round(timed.end * CORPUS_RATE) + 3
            closed_frames = start + np.flatnonzero(is_closed[start:stop])
            if timed.phone.ipa in ("t", "d") and phones[index + 1].phone.is_vowel and len(closed_frames):
                release = (closed_frames[-1] + 0.5) / CORPUS_RATE
                for source, animation in animations.items():
                    title = f"t and d from {source}, against electropalatography"
                    errors[title].append(find_displayed_release(animation, index) - release)
    for title, values in errors.items():
        print_release_errors(title, values)


def print_cpu_times() -> None:
    sentence = synthesize_silent_speech(pronounce(SPEED_SENTENCE))
    seconds = sentence.sound.duration

    def measure_milliseconds(
        function: Callable[..., object], phones: Sequence[TimedPhone], **options: str
    ) -> float:
        start = time.process_time()
        function(phones, **options)
        return 1000 * (time.process_time() - start)

    print("\nCPU time on one thread")
    for count in (1, round(60 / seconds), round(600 / seconds)):
        phones = [
            replace(timed, start=timed.start + repeat * seconds, end=timed.end + repeat * seconds)
            for repeat in range(count)
            for timed in sentence.phones
        ]
        times = {method: measure_milliseconds(synthesize, phones, method=method) for method in METHODS}
        times["animate"] = measure_milliseconds(animate, phones)
        print(
            f"  {count * seconds:5.1f} s of speech:",
            *(f"{name} {value:.0f} ms " for name, value in times.items()),
        )


def main() -> None:
    sections = {
        "speaker": print_speaker_agreement,
        "motion": print_motion,
        "palatogram": print_palatogram_agreement,
        "releases": print_releases,
        "speed": lambda _: print_cpu_times(),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", choices=list(sections), help="the default is all of them")
    parser.add_argument("--sentences", type=int, default=40, help="for each speaker")
    parser.add_argument("--development", action="store_true", help="use the development set")
    arguments = parser.parse_args()
    corpus_directory = Path(os.environ["GLASSHEAD_CORPORA"]) / "ema" / "mocha_corpus"
    recordings = read_sentences(corpus_directory, arguments.sentences, development=arguments.development)
    with threadpool_limits(1):
        for name in arguments.sections or sections:
            sections[name](recordings)


if __name__ == "__main__":
    main()
