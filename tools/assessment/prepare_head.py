"""Cut, augment and encode the English head's training clips: python tools/assessment/prepare_head.py"""

import argparse
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise

import augment
import numpy as np
from competitors import get_arpabet, get_arpabet_class, pronounce_arpabet
from corpora import read_index
from forced_alignment import (
    UNKNOWN,
    Segment,
    Utterance,
    is_held_out_from_head,
    load_aligned_corpus,
    load_vowels,
    read_samples,
)
from head_feature_cache import Clip, write_clips

from glasshead.assessment import judge
from glasshead.assessment.spectrum import RATE
from glasshead.audio import Sound

Random = np.random.Generator
_IN_BAD_ROOMS = 0.3


@cache
def _create_babble() -> np.ndarray:
    voices = [np.resize(read_samples("read", row), 20 * RATE) for row in read_index("read")[::70]]
    return sum(voice / voice.std() for voice in voices)


def _shift_segments(segments: list[Segment], shift: float, scale: float = 1) -> list[Segment]:
    return [(phone, start * scale + shift, end * scale + shift) for phone, start, end in segments]


def cut_clip(utterance: Utterance, first: int, last: int, rng: Random) -> Clip:
    """Return words `first` to `last`, with some of any pause beside them."""
    words, length = utterance.words, len(utterance.samples) / RATE
    segments = [segment for word in words[first : last + 1] for segment in word]
    start, end = segments[0][1], segments[-1][2]
    before = start - (words[first - 1][-1][2] if first else 0)
    after = (words[last + 1][0][1] if last + 1 < len(words) else length) - end
    start = max(0, start - min(0.8 * before, rng.uniform(0.03, 0.3)))
    end += min(0.8 * after, rng.uniform(0.08, 0.3))
    samples = utterance.samples[int(start * RATE) : int(end * RATE)].copy()
    # Where speech ran on, a fade stands in for the onset and decay of a word said alone.
    rise, fall = (
        int(RATE * (rng.uniform(0.005, most) if gap < 0.03 else 0.002))
        for gap, most in ((before, 0.025), (after, 0.04))
    )
    samples[:rise] *= np.linspace(0, 1, rise)
    samples[-fall:] *= np.linspace(1, 0, fall)
    phones = [phone for phone, _, _ in segments if phone != UNKNOWN]
    return Clip(samples, _shift_segments(segments, -start), phones, utterance.speaker)


def augment_clip(clip: Clip, rng: Random, stretches: tuple[float, float], fraction: float) -> Clip:
    """Change the voice and room. A `fraction` of clips also changes pitch and pace."""
    stretch = float(rng.uniform(*stretches)) if rng.random() < fraction else 1.0
    samples, scale = augment.change_voice(clip.samples, stretch, rng)
    before, after = (int(RATE * rng.uniform(0, 0.3)) * (rng.random() < 0.7) for _ in range(2))
    samples = np.pad(samples, (before, after))
    if before > 0.15 * RATE and rng.random() < 0.15:
        samples = augment.add_click(samples, int(rng.integers(before - 0.13 * RATE)), rng)
    is_bad = rng.random() < _IN_BAD_ROOMS
    samples = (
        augment.simulate_bad_room(samples, rng)
        if is_bad
        else augment.simulate_recording_conditions(samples, _create_babble(), rng)
    )
    return Clip(samples, _shift_segments(clip.segments, before / RATE, scale), clip.phones, clip.speaker)


def generate_last_words(
    utterances: Iterable[Utterance], copies: int, rng: Random, stretches: tuple[float, float] = (0.8, 1.4)
) -> Iterator[Clip]:
    """Yield each utterance's last word as it is, then varied. Held-out speakers get one varied copy."""
    utterances = list(utterances)
    for copy in range(copies):
        for utterance in utterances:
            if copy < 2 or not is_held_out_from_head(utterance.speaker):
                last = len(utterance.words) - 1
                clip = cut_clip(utterance, last, last, rng)
                yield augment_clip(clip, rng, stretches, 0.5) if copy else clip


def generate_phrases(rng: Random) -> Iterator[Clip]:
    for utterance in load_aligned_corpus("read"):
        first = 0
        while first < len(utterance.words) - 1:
            last = min(first + int(rng.integers(3, 10)), len(utterance.words) - 1)
            clip = cut_clip(utterance, first, last, rng)
            yield augment_clip(clip, rng, (1.1, 1.6), 0.15) if rng.random() < 0.6 else clip
            first = last + 1


def generate_cut_words(rng: Random) -> Iterator[Clip]:
    """Yield the slower words of read speech as isolated words. Those before a pause are nearest, and count twice."""
    seen: Counter[str] = Counter()
    for utterance in load_aligned_corpus("read"):
        for index, (word, spelling) in enumerate(zip(utterance.words, utterance.spellings, strict=True)):
            length = word[-1][2] - word[0][1]
            if length < 0.24 or length / len(word) < 0.07 or len(word) > 9 or seen[spelling] >= 25:
                continue
            seen[spelling] += 1
            following = utterance.words[index + 1 : index + 2]
            for _ in range(1 if following and following[0][0][1] - word[-1][2] < 0.08 else 2):
                yield augment_clip(cut_clip(utterance, index, index, rng), rng, (1.1, 1.8), 0.65)


def generate_bad_rooms(rng: Random) -> Iterator[Clip]:
    """Yield real words at their own pitch and rate, in strong reverberation or noise."""
    words = [
        (u, len(u.words) - 1)
        for u in [*load_aligned_corpus("rhymes"), *load_vowels()] * 3 + [*load_aligned_corpus("commands")]
    ]
    for utterance in load_aligned_corpus("read"):
        for index, (word, following) in enumerate(pairwise([*utterance.words, [(UNKNOWN, np.inf, np.inf)]])):
            if following[0][1] - word[-1][2] > 0.08 and word[-1][2] - word[0][1] > 0.25:
                words.append((utterance, index))
    for utterance, index in words:
        clip = cut_clip(utterance, index, index, rng)
        samples, scale = augment.change_voice(clip.samples, 1, rng)
        margin = int(RATE * rng.uniform(0, 0.2))
        samples = augment.simulate_bad_room(np.pad(samples, margin), rng)
        yield Clip(samples, _shift_segments(clip.segments, margin / RATE, scale), clip.phones, clip.speaker)


def generate_learners(rng: Random) -> Iterator[Clip]:
    for row in read_index("learners"):
        if row["split"] == "train":
            phones = [get_arpabet_class(phone) for phone in row["phones"].split()]
            scores = [float(score) for score in row["scores"].split()]
            yield Clip(read_samples("learners", row), [], phones, f"learners/{row['speaker']}", scores)


def generate_noises(rng: Random) -> Iterator[Clip]:
    """Yield noise, clicks, hums and tones without speech."""
    for index in range(400):
        length = int(RATE * rng.uniform(0.5, 1.2))
        samples = augment.create_noise(length, rng.uniform(0, 2.5), rng)
        time = np.arange(length) / RATE
        if index % 4 == 1:
            for _ in range(rng.integers(1, 5)):
                samples += 100 * (augment.add_click(samples, int(rng.integers(length - 800)), rng) - samples)
        elif index % 4 == 2:
            pitch = np.exp(rng.uniform(np.log(50), np.log(2000)))
            tone = sum(np.sin(2 * np.pi * pitch * k * time) / k**2 for k in range(1, rng.integers(2, 5)))
            samples += 10 ** rng.uniform(0.5, 3) * tone * (abs(time - time.mean()) < rng.uniform(0.1, 0.7))
        elif index % 4 == 3:
            samples *= 0.03 + np.hanning(length) ** rng.uniform(1, 6)
        samples = augment.apply_microphone_response(samples / np.abs(samples).max(), rng)
        yield Clip(samples, [(UNKNOWN, 0, 0)], [], f"noises/{index}")


def matches_label(clip: Clip) -> bool:
    """A voice often produces a neighbour of its text; the current assessment rejects those clips."""
    clarity = judge(
        Sound(clip.samples, RATE).pad(0.2, 0.2), pronounce_arpabet(get_arpabet(clip.phones))
    ).clarity
    return clarity is not None and clarity > -1.5


def generate_voices(rng: Random) -> Iterator[Clip]:
    from head_synthesis import synthesize_words

    for index, utterance in enumerate(synthesize_words(rng)):
        last = len(utterance.words) - 1
        clip = cut_clip(utterance, last, last, rng)
        if matches_label(clip):
            yield augment_clip(clip, rng, (0.9, 1.5), 0.6) if index % 8 else clip


SETS: dict[str, Callable[[Random], Iterable[Clip]]] = {
    "rhymes": lambda rng: generate_last_words(load_aligned_corpus("rhymes"), 7, rng),
    "vowels": lambda rng: generate_last_words(load_vowels(), 4, rng, (0.8, 1.2)),
    "commands": lambda rng: generate_last_words(load_aligned_corpus("commands"), 2, rng),
    "phrases": generate_phrases,
    "cut_words": generate_cut_words,
    "bad_rooms": generate_bad_rooms,
    "voices": generate_voices,
    "noises": generate_noises,
    "learners": generate_learners,
}

if __name__ == "__main__":
    warnings.simplefilter("ignore", augment.parselmouth.PraatWarning)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(SETS), metavar="SET")
    parser.add_argument("--seed", type=int, default=0, help="another gives other voices and rooms")
    arguments = parser.parse_args()
    for name in arguments.sets:
        write_clips(name, SETS[name](np.random.default_rng(zlib.crc32(name.encode()) + arguments.seed)))
        print(name, "done", flush=True)
