"""Measures Mirror on real vowels and sibilants: the order of the displayed tongue, the gauge and the delay.

Usage: GLASSHEAD_CORPORA=DIRECTORY python tools/benchmarks/mirror.py [--split test]
"""

import argparse
import csv
import os
import random
import time
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np

from glasshead.assessment import align
from glasshead.audio import Sound, read_sound
from glasshead.lessons import load_courses
from glasshead.phones import PHONES
from glasshead.reports import Table, format_table
from glasshead.text import pronounce
from glasshead.tutoring.mirror import (
    SIBILANTS,
    VOWELS,
    WINDOW_SECONDS,
    MirrorEstimate,
    MirrorPair,
    estimate_held_phone,
    list_mirror_pairs,
)

HIGHER_LOWER = ("iː ɪ", "ɪ ɛ", "ɛ æ", "uː ʊ", "ʊ ʌ", "ʌ ɑ", "iː æ", "uː ɑ")
FRONT_BACK = ("iː uː", "ɪ ʊ", "ɛ ʌ", "æ ɑ")
SIBILANT_TOKEN_COUNT = 15
STEP_SPEAKER_COUNT = 2
STEP_INTERVAL_SECONDS = 0.02


def read_index(directory: Path, split: str) -> list[dict[str, str]]:
    with (directory / "index.tsv").open(encoding="utf-8") as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if row["split"] == split]


def load_vowels(directory: Path, split: str) -> dict[str, dict[str, Sound]]:
    """Return up to `WINDOW_SECONDS` of each vowel's nucleus, by speaker and IPA symbol."""
    symbols = {phone.arpabet: phone.ipa for phone in VOWELS}
    vowels: dict[str, dict[str, Sound]] = defaultdict(dict)
    for row in read_index(directory, split):
        start, end = float(row["vowel_start_ms"]) / 1000, float(row["vowel_end_ms"]) / 1000
        start = max(start, start + 0.4 * (end - start) - WINDOW_SECONDS / 2)
        sound = read_sound(directory / row["file"]).crop(start, min(end, start + WINDOW_SECONDS))
        vowels[row["speaker"]][symbols[row["phones"].split()[1]]] = sound
    return vowels


def load_sibilants(directory: Path, split: str) -> dict[str, list[Sound]]:
    """Return word-initial sibilants of at least 90 ms, extended to `WINDOW_SECONDS` by reflection."""
    rows = read_index(directory, split)
    sibilants: dict[str, list[Sound]] = defaultdict(list)
    for row in random.Random(0).sample(rows, len(rows)):
        pronunciation = pronounce(row["text"]) if row["language"] == "en" and row["text"][0] in "sz" else None
        phone = pronunciation.phones[0] if pronunciation else None
        if pronunciation and phone in SIBILANTS and len(sibilants[phone.ipa]) < SIBILANT_TOKEN_COUNT:
            sound = read_sound(directory / row["file"])
            timed = align(sound, pronunciation)[0]
            if timed.end - timed.start >= 0.09:
                samples = sound.crop(timed.start + 0.02, timed.end - 0.02).samples
                length = round(WINDOW_SECONDS * sound.rate)
                sibilants[phone.ipa].append(
                    Sound(np.pad(samples, (0, length), "reflect")[:length], sound.rate)
                )
    return sibilants


def measure_tongue(estimate: MirrorEstimate) -> tuple[float, float]:
    """Return the displayed tongue's (frontness, height) in mm: its mean x and its greatest z."""
    return float(estimate.pose.tongue[:, 0].mean()), float(estimate.pose.tongue[:, 1].max())


def build_order_table(estimates: list[dict[str, MirrorEstimate | None]]) -> Table:
    rows = []
    for name, axis, pairs in (("higher", 1, HIGHER_LOWER), ("further front", 0, FRONT_BACK)):
        for first, second in map(str.split, pairs):
            results = [
                measure_tongue(a)[axis] > measure_tongue(b)[axis]
                for speaker in estimates
                if (a := speaker.get(first)) and (b := speaker.get(second))
            ]
            rows.append((f"{first} {name} than {second}", f"{sum(results)} of {len(results)}"))
    return Table(("Displayed tongue", "Speakers"), rows)


def build_gauge_table(pairs: list[MirrorPair], estimates: dict[str, list[MirrorEstimate | None]]) -> Table:
    rows = []
    for pair in pairs:
        errors = [
            None
            if estimate is None or (balance := estimate.compute_balance(pair)) is None
            else abs(balance - index)
            for index, phone in enumerate(pair.phones)
            for estimate in estimates.get(phone.ipa, ())
        ]
        shown = [error for error in errors if error is not None]
        counts = (len(errors), sum(error <= 0.3 for error in shown), sum(error >= 0.7 for error in shown))
        rows.append((" ".join(phone.ipa for phone in pair.phones), *map(str, counts)))
    return Table(("Gauge", "Tokens", "At its own end", "At the other end"), rows)


def measure_step_delay(first: Sound, second: Sound, pair: MirrorPair) -> float:
    """Return the seconds of `second`, after `first`, until the gauge passes its middle."""
    joined = Sound(np.concatenate([first.samples, second.samples]), first.rate)
    for delay in np.arange(0.08, second.duration, STEP_INTERVAL_SECONDS):
        end = first.duration + delay
        estimate = estimate_held_phone(joined.crop(max(end - WINDOW_SECONDS, 0), end), VOWELS)
        if estimate and (estimate.compute_balance(pair) or 0) > 0.5:
            return float(delay)
    return WINDOW_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "test"), default="test")
    split, speech_directory = parser.parse_args().split, Path(os.environ["GLASSHEAD_CORPORA"], "speech")
    vowels = list(load_vowels(speech_directory / "vowels", split).values())
    vowels = vowels[:: 4 if split == "train" else 2]
    estimate_held_phone(vowels[0]["iː"], VOWELS)
    start_time = time.process_time()
    by_speaker = [
        {ipa: estimate_held_phone(sound, VOWELS) for ipa, sound in speaker.items()} for speaker in vowels
    ]
    cpu_seconds = (time.process_time() - start_time) / sum(map(len, vowels))
    by_phone = {
        phone.ipa: [speaker[phone.ipa] for speaker in by_speaker if phone.ipa in speaker] for phone in VOWELS
    }
    for ipa, sounds in load_sibilants(speech_directory / "rhyme_test", split).items():
        by_phone[ipa] = [estimate_held_phone(sound, SIBILANTS) for sound in sounds]
    pairs = list_mirror_pairs(load_courses()["english"])
    print(format_table(build_order_table(by_speaker)))
    print(format_table(build_gauge_table(pairs, by_phone)))
    delays = [
        measure_step_delay(speaker[a], speaker[b], MirrorPair((PHONES[a], PHONES[b]), pairs[0].words))
        for speaker in vowels[:: len(vowels) // STEP_SPEAKER_COUNT][:STEP_SPEAKER_COUNT]
        for a, b in permutations(("iː", "ɑ", "uː"), 2)
    ]
    median, high = 1000 * np.percentile(delays, [50, 90])
    print(f"Audio needed after a change of vowel: median {median:.0f} ms, 90th percentile {high:.0f} ms")
    print(f"CPU time of one estimate: {1000 * cpu_seconds:.0f} ms")


if __name__ == "__main__":
    main()
