"""The teacher's detector on real Swedish words: python tools/assessment/benchmark_detector.py [--validate]

Words are cut from sentences. A word with the error's sound stands for a wrong attempt at the same word with the
target. Each detector gets five examples of each sound, and judges words from other speakers.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from corpora import read_audio, read_index

from glasshead.assessment import (
    Example,
    Verdict,
    align,
    contrasts,
    detector,
    judge,
    pipeline,
    run_acoustic_model,
    train_detector,
)
from glasshead.audio import Sound
from glasshead.phones import PHONES, Phone
from glasshead.text import Pronunciation, Word, pronounce

CONTRASTS = ("r l", "r d", "s f", "s t", "m n", "t k", "ɑː oː", "a ɛ", "iː eː")
EXAMPLE_COUNT, TRIAL_COUNT, DETECTOR_COUNT = 5, 8, 3
WordClip = tuple[str, Sound, Word]


def cut_swedish_words(half: int) -> Iterator[WordClip]:
    for row in read_index("swedish_sentences"):
        if int(row["speaker"][1:]) % 2 == half:
            sound, text = (
                read_audio("swedish_sentences", row["file"]),
                pronounce(row["text"], "sv-SE"),
            )
            timed = iter(align(sound, text))
            for word in text.words:
                phones = [next(timed) for _ in word.phones]
                if phones[-1].end - phones[0].start > 0.2:
                    cut = sound.crop(phones[0].start - 0.02, phones[-1].end + 0.02)
                    yield row["speaker"], cut.pad(0.1, 0.1), word


def collect_attempts(
    words: list[WordClip], target: Phone, error: Phone
) -> dict[Phone, list[tuple[str, Example]]]:
    attempts: dict[Phone, list[tuple[str, Example]]] = {target: [], error: []}
    for speaker, sound, word in words:
        # A final r is mostly silent in running Swedish.
        produced = [phone for phone in word.phones if phone in attempts]
        if len(produced) == 1 and word.phones[-1] != produced[0]:
            intended = replace(
                word, phones=tuple(target if phone == error else phone for phone in word.phones)
            )
            text = Pronunciation(word.text, (intended,), "sv-SE")
            if judge(sound, text).phones:
                attempts[produced[0]].append((speaker, Example(sound, text, produced[0])))
    return attempts


def count_outcomes(
    attempts: dict[Phone, list[tuple[str, Example]]], target: Phone, rng: random.Random
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for _ in range(DETECTOR_COUNT):
        order = sorted({speaker for group in attempts.values() for speaker, _ in group})
        rng.shuffle(order)
        ranked = [sorted(group, key=lambda attempt: order.index(attempt[0])) for group in attempts.values()]
        training = [attempt for group in ranked for attempt in group[:EXAMPLE_COUNT]]
        trained = train_detector(target, [example for _, example in training])
        counts.update({"reliable": trained.is_reliable, "cross-validated": trained.accuracy})
        training_speakers = {speaker for speaker, _ in training}
        for group in ranked if trained.is_reliable else []:
            for example in [example for speaker, example in group if speaker not in training_speakers][
                :TRIAL_COUNT
            ]:
                verdict = judge(example.sound, example.text, detectors=[trained]).verdict
                is_right = (verdict == Verdict.CORRECT) == (example.produced_phone == target)
                counts["unsure" if verdict == Verdict.UNSURE else "right" if is_right else "wrong"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--validate", action="store_true", help="use the speakers that settings are chosen on"
    )
    words = list(cut_swedish_words(int(parser.parse_args().validate)))
    # Without this, the built-in Swedish verdicts would mix with the detectors' own.
    contrasts.load_validated_contrasts = lambda _: frozenset()
    pipeline.run_acoustic_model = detector.run_acoustic_model = cache(run_acoustic_model)
    print(
        "| Contrast | Cross-validated | Used | Verdicts right | Wrong | `unsure` |\n|---|---|---|---|---|---|"
    )
    for contrast in CONTRASTS:
        target, error = (PHONES[ipa] for ipa in contrast.split())
        attempts = collect_attempts(words, target, error)
        if min(map(len, attempts.values())) >= EXAMPLE_COUNT + 3:
            counts = count_outcomes(attempts, target, random.Random(0))
            cells = [
                f"{counts['cross-validated'] / DETECTOR_COUNT:.0%}",
                f"{counts['reliable']} of {DETECTOR_COUNT}",
            ]
            cells += [str(counts[outcome]) for outcome in ("right", "wrong", "unsure")]
            print(f"| {target.ipa}/{error.ipa} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
