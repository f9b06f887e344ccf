"""Training recordings with phone times from PocketSphinx."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from competitors import get_arpabet_class
from corpora import WORK_DIRECTORY, read_audio, read_index
from pocketsphinx import Decoder

from glasshead.assessment import CLASSES, get_class_index
from glasshead.assessment.spectrum import RATE
from glasshead.text import pronounce

ARPABET = [phone.arpabet for phone in CLASSES]
UNKNOWN = -100

type Segment = tuple[int, float, float]
"""A class index, its start and its end. `UNKNOWN` marks time that is neither phone nor sure silence."""


@dataclass
class Utterance:
    samples: np.ndarray
    words: list[list[Segment]]
    speaker: str
    spellings: list[str]

    @property
    def segments(self) -> list[Segment]:
        return [segment for word in self.words for segment in word]


def read_samples(corpus: str, row: dict[str, str]) -> np.ndarray:
    return read_audio(corpus, row["file"]).resample(RATE).samples


def is_held_out_from_head(speaker: str) -> bool:
    """Reserve one training speaker in eight, and one of the three in `rhymes`, for choosing settings."""
    corpus, name = speaker.split("/")
    if corpus in ("rhymes", "voices"):
        return name == "F3"
    return zlib.crc32(speaker.encode()) % 8 == 0


@cache
def get_aligner() -> Decoder:
    return Decoder(lm=None, bestpath=False, loglevel="FATAL", beam=1e-80, wbeam=1e-60, pbeam=1e-80)


def align_words(samples: np.ndarray, text: str) -> list[list[Segment]] | None:
    """Return each word's timed phones, in its best dictionary variant, or None if alignment fails."""
    decoder = get_aligner()
    for word in text.split():
        if not decoder.lookup_word(word):
            decoder.add_word(
                word, " ".join(ARPABET[get_class_index(p)] for p in pronounce(word).phones), False
            )
    pcm = (samples / np.abs(samples).max() * 20_000).astype(np.int16).tobytes()

    def decode() -> None:
        decoder.start_utt()
        decoder.process_raw(pcm, full_utt=True)
        decoder.end_utt()

    try:
        decoder.set_align_text(text)
        decode()
        decoder.set_alignment()
        decode()
    except RuntimeError:
        return None
    # A frame's 25 ms window starts at its time, so its middle 10 ms come 8 ms later.
    words = [
        [
            (get_arpabet_class(p.name), p.start / 100 + 0.008, (p.start + p.duration) / 100 + 0.008)
            for p in word
        ]
        for word in decoder.get_alignment()
        if word.name[0] not in "<[("
    ]
    return words if len(words) == len(text.split()) else None


def load_alignments(corpus: str) -> dict[str, list[list[Segment]] | None]:
    path = WORK_DIRECTORY / f"{corpus}.alignments.json"
    if not path.exists():
        alignments = {
            r["file"]: align_words(read_samples(corpus, r), r["text"].lower()) for r in read_index(corpus)
        }
        WORK_DIRECTORY.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(alignments))
    return json.loads(path.read_text())


def load_aligned_corpus(corpus: str) -> Iterator[Utterance]:
    """Yield the recordings of `read`, `rhymes` or `commands` that can be aligned."""
    alignments = load_alignments(corpus)
    for row in read_index(corpus):
        if words := alignments[row["file"]]:
            spellings = row["text"].lower().split()
            yield Utterance(read_samples(corpus, row), words, f"{corpus}/{row['speaker']}", spellings)


def load_vowels() -> Iterator[Utterance]:
    """Yield the training words that at least 70% of listeners identified. Only the vowel is timed."""
    for row in read_index("vowels"):
        if row["split"] == "train" and float(row["listeners_right"]) >= 70:
            samples = read_samples("vowels", row)
            start, end = float(row["vowel_start_ms"]) / 1000, float(row["vowel_end_ms"]) / 1000
            h, vowel, d = map(get_arpabet_class, row["phones"].split())
            word = [
                (UNKNOWN, 0.0, start - 0.05),
                (h, start - 0.05, start),
                (vowel, start, end),
                (d, end, end + 0.08),
                (UNKNOWN, end + 0.08, len(samples) / RATE),
            ]
            yield Utterance(samples, [word], f"vowels/{row['speaker']}", [row["phones"]])
