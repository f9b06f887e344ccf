"""An endless stream of training batches, cut and spliced from the aligned recordings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from recognizer_utterances import TrainingSet, Utterance

from glasshead.assessment.phone_classes import VOWEL_COUNT
from glasshead.assessment.spectrum import RATE

type Batch = dict[str, torch.Tensor]
type Source = tuple[str, str, bool]
"""The sampling method, the corpus, and whether its language is English."""
type StretchedClip = tuple[Utterance, float]
"""A clip, and the factor by which augmentation will lengthen it."""

BUCKET_SECONDS = (0.6, 0.8, 1.0, 1.3, 1.6, 2.0, 2.6, 3.4, 4.4, 5.6, 7.2, 10.0, 14.0)
SPEECH_SOURCES: dict[Source, float] = {
    # Corpora without phone times are used whole.
    ("utterance", "dictionary_words", True): 8.4,
    ("utterance", "rhyme_test", True): 14.4,
    ("utterance", "rhyme_test", False): 14.4,
    ("utterance", "synthesized", True): 3.7,
    ("utterance", "synthesized", False): 2,
    ("utterance", "multilingual", False): 4.5,
    ("utterance", "multilingual", True): 0.03,
    ("utterance", "swedish_sentences", False): 3.5,
    ("utterance", "learners", True): 1.2,
    ("utterance", "rhymes", True): 0.3,
    ("word", "rhymes", True): 5,
    ("word", "commands", True): 2,
    ("word", "vowels", True): 3,
    ("excerpt", "read", True): 14,
    ("phrase", "read", True): 4,
    ("splice", "read", True): 5,
    ("splice", "rhymes", True): 2,
    ("phone", "read", True): 1,
    ("phone", "vowels", True): 0.3,
    ("noise", "read", True): 2,
}
"""The relative number of clips from each source."""


def _fade(samples: np.ndarray, rise_seconds: float, fall_seconds: float) -> np.ndarray:
    rise, fall = (min(int(seconds * RATE), len(samples) // 2) for seconds in (rise_seconds, fall_seconds))
    samples = samples.copy()
    samples[:rise] *= np.arange(rise) / max(rise, 1)
    samples[len(samples) - fall :] *= np.arange(fall, 0, -1) / max(fall, 1)
    return samples


def _shift(phones: np.ndarray, seconds: float) -> np.ndarray:
    phones = phones.copy()
    phones["start"] += seconds
    phones["end"] += seconds
    return phones


def _slice_utterance(
    utterance: Utterance, first: int, stop: int, before: float = 0, after: float = 0
) -> Utterance:
    """Return phones `first` to `stop`, with up to `before` and `after` seconds of any adjacent pause."""
    phones = utterance.phones
    start, end = float(phones["start"][first]), float(phones["end"][stop - 1])
    gap_before = start - (phones["end"][first - 1] if first else 0)
    gap_after = (phones["start"][stop] if stop < len(phones) else len(utterance.samples) / RATE) - end
    start, end = max(0, start - min(0.8 * gap_before, before)), end + min(0.8 * gap_after, after)
    # Where speech continued, a fade replaces the onset and decay of an isolated word.
    samples = utterance.samples[int(start * RATE) : int(end * RATE)]
    samples = _fade(
        samples, 0.002 + before / 15 * (gap_before < 0.03), 0.002 + after / 9 * (gap_after < 0.03)
    )
    return replace(utterance, samples=samples, phones=_shift(phones[first:stop], -start))


class ClipSampler(torch.utils.data.IterableDataset):
    def __init__(self, training_set: TrainingSet, sources: dict[Source, float], batch_seconds: float) -> None:
        self.training_set, self.sources, self.batch_seconds = training_set, sources, batch_seconds
        self.by_corpus, self.by_speaker = defaultdict(list), defaultdict(list)
        for utterance in training_set.utterances:
            self.by_corpus[utterance.corpus, utterance.language == "en"].append(utterance)
            self.by_speaker[utterance.speaker].append(utterance)
        self.rng = np.random.default_rng(0)

    def __iter__(self) -> Iterator[Batch]:
        self.rng = np.random.default_rng(torch.initial_seed())
        sources = [source for source in self.sources if self.by_corpus[source[1:]]]
        weights = np.array([self.sources[source] for source in sources])
        # The first batch of each bucket is smaller, so that all lengths occur from the start.
        buckets, thresholds = defaultdict(list), {s: self.rng.uniform(0.3, 1) for s in BUCKET_SECONDS}
        while True:
            for source_index in self.rng.choice(len(sources), 1000, p=weights / weights.sum()):
                kind, *key = sources[source_index]
                utterance = self._choose(self.by_corpus[tuple(key)])
                clip, stretch = getattr(self, f"_sample_{kind}")(utterance)
                clip = self._add_margins(clip)
                duration = len(clip.samples) / RATE * max(stretch, 1)
                if seconds := next((seconds for seconds in BUCKET_SECONDS if seconds >= duration), None):
                    buckets[seconds].append((clip, stretch))
                    if len(buckets[seconds]) * seconds >= self.batch_seconds * thresholds[seconds]:
                        thresholds[seconds] = 1
                        yield collate(buckets.pop(seconds), seconds)

    def _choose[T](self, items: Sequence[T]) -> T:
        return items[self.rng.integers(len(items))]

    def _draw_stretch(self, lowest: float, highest: float) -> float:
        return (
            float(np.exp(self.rng.uniform(np.log(lowest), np.log(highest)))) if self.rng.random() < 0.7 else 1
        )

    def _cut_words(self, utterance: Utterance, first_word: int, word_count: int) -> Utterance:
        first, stop = np.searchsorted(utterance.phones["word"], [first_word, first_word + word_count])
        return _slice_utterance(
            utterance, first, stop, self.rng.uniform(0.03, 0.3), self.rng.uniform(0.08, 0.3)
        )

    def _sample_utterance(self, utterance: Utterance) -> StretchedClip:
        return utterance, 1.0

    def _sample_word(self, utterance: Utterance) -> StretchedClip:
        limit = 1.2 if utterance.corpus == "vowels" else 1.4
        return self._cut_words(utterance, utterance.phones["word"][-1], 1), self._draw_stretch(0.75, limit)

    def _sample_excerpt(self, utterance: Utterance) -> StretchedClip:
        """Return one or two words of a sentence, preferring slow ones, which are nearest to isolated words."""
        phones = utterance.phones
        words = phones["word"][self.rng.integers(len(phones), size=3)]
        durations = phones["end"] - phones["start"]
        word = max(words, key=lambda word: durations[phones["word"] == word].mean())
        return self._cut_words(utterance, word, 1 + (self.rng.random() < 0.2)), self._draw_stretch(1.0, 1.9)

    def _sample_phrase(self, utterance: Utterance) -> StretchedClip:
        first_word = self.rng.integers(max(1, utterance.phones["word"][-1] - 2))
        clip = self._cut_words(utterance, first_word, self.rng.integers(3, 14))
        return clip, self._draw_stretch(0.9, 1.35)

    def _sample_phone(self, utterance: Utterance) -> StretchedClip:
        """Return one sustained phone."""
        phones = utterance.phones
        index = max(
            self.rng.integers(len(phones), size=3), key=lambda i: phones["end"][i] - phones["start"][i]
        )
        return _slice_utterance(utterance, index, index + 1, 0.1, 0.1), self._draw_stretch(1, 3)

    def _sample_noise(self, utterance: Utterance) -> StretchedClip:
        samples = self._cut_noise(int(RATE * self.rng.uniform(0.3, 2)))
        return Utterance(samples, utterance.phones[:0], "noise"), 1.0

    def _sample_splice(self, utterance: Utterance) -> StretchedClip:
        """Join the start of one word to the end of another by the same speaker, which no lexicon predicts."""
        head, stretch = self._sample_excerpt(utterance)
        other = self._choose(self.by_speaker[utterance.speaker])
        if len(head.phones) < 2:
            return head, stretch
        tail = self._sample_excerpt(other)[0]
        stop = int(self.rng.integers(1, len(head.phones)))
        # A consonant is replaced by a consonant, and a vowel by a vowel.
        is_vowel = [c.phones["english"].argmax(1) < VOWEL_COUNT for c in (head, tail)]
        if not len(starts := np.flatnonzero(is_vowel[1][1:] == is_vowel[0][stop])):
            return head, stretch
        first = self._choose(starts) + 1
        head, tail = (
            _slice_utterance(head, 0, stop, before=0.2),
            _slice_utterance(tail, first, len(tail.phones), after=0.2),
        )
        phones = np.concatenate([head.phones, _shift(tail.phones, len(head.samples) / RATE)])
        phones["word"] = 0
        clip = replace(head, samples=np.concatenate([head.samples, tail.samples]), phones=phones)
        return clip, stretch if utterance.corpus == "read" else 1.0

    def _cut_noise(self, length: int) -> np.ndarray:
        noise = self._choose(self.training_set.noises)
        starts = self.rng.integers(max(1, len(noise) - length), size=2)
        samples = max(
            (noise[start : start + length] for start in starts), key=lambda part: np.abs(part).max()
        )
        return _fade(samples / (np.abs(samples).max() + 1e-3), 0.003, 0.02)

    def _add_margins(self, clip: Utterance) -> Utterance:
        """Pad with silence, and sometimes with a cough, click or other event."""
        margins = [np.zeros(int(RATE * self.rng.uniform(0, 0.15)), np.float32) for _ in range(2)]
        if self.rng.random() < 0.1:
            side, gain = (
                self.rng.integers(2),
                np.abs(clip.samples).max(initial=0) * 10 ** self.rng.uniform(-1.2, 0.3),
            )
            event = self._cut_noise(int(RATE * self.rng.uniform(0.05, 0.5))) * np.float32(gain)
            margins[side] = np.concatenate([margins[side], event] if side else [event, margins[side]])
        samples = np.concatenate([margins[0], clip.samples, margins[1]])
        return replace(clip, samples=samples, phones=_shift(clip.phones, len(margins[0]) / RATE))


def collate(clips: Sequence[StretchedClip], seconds: float) -> Batch:
    """Pad clips to `seconds`. Phone times are converted to 10 ms frames after stretching."""
    counts = [len(clip.phones) for clip, _ in clips]
    samples = np.zeros((len(clips), round(seconds * RATE)), np.float16)
    phones = np.zeros((len(clips), max(*counts, 1)), clips[0][0].phones.dtype)
    for row, (clip, _) in enumerate(clips):
        samples[row, : len(clip.samples)] = clip.samples[: samples.shape[1]]
        phones[row, : counts[row]] = clip.phones
    stretches = np.array([stretch for _, stretch in clips], np.float32)
    arrays = {name: np.ascontiguousarray(phones[name]) for name in phones.dtype.names}
    arrays |= {name: np.rint(phones[name] * 100 * stretches[:, None]) for name in ("start", "end")}
    arrays |= {
        "samples": samples,
        "stretch": stretches,
        "phone_count": np.array(counts),
        "is_english": np.array([clip.language == "en" for clip, _ in clips]),
        "is_learner": np.array([clip.corpus == "learners" for clip, _ in clips]),
        "has_timed_silence": np.array([clip.is_aligned and clip.corpus != "vowels" for clip, _ in clips]),
    }
    return {name: torch.from_numpy(array.copy()) for name, array in arrays.items()}
