"""The assessment of recordings that hold more than the word. Speech and noises are real; the mixtures are not."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import augment
import numpy as np
from corpora import read_audio, read_index
from metrics import Row, format_verdicts
from scipy.signal import butter, sosfilt

from glasshead.assessment import judge
from glasshead.assessment.spectrum import RATE
from glasshead.audio import Sound
from glasshead.voice import speak

WORD_COUNT = 40

type Word = tuple[Sound, str, str]
"""A recording, its text and a competitor."""


def _trim(sound: Sound) -> np.ndarray:
    samples = sound.resample(RATE).samples
    envelope = np.convolve(samples**2, np.ones(160), "same")
    loud = np.flatnonzero(envelope > envelope.max() * 10**-3.5)
    return 0.3 * samples[max(0, loud[0] - 320) : loud[-1] + 480] / np.abs(samples).max()


def _concatenate(*parts: np.ndarray | float) -> np.ndarray:
    """A number is a pause in seconds."""
    return np.concatenate(
        [np.zeros(int(p * RATE)) if isinstance(p, float) else p for p in (0.3, *parts, 0.4)]
    )


def _fade_out(samples: np.ndarray) -> np.ndarray:
    return samples * np.minimum(1, np.arange(len(samples), 0, -1) / 320)


def _read_noise(category: str, index: int) -> np.ndarray:
    """Return the loudest 0.4 s of a noise that no model was trained on."""
    rows = [row for row in read_index("../noise")[::5] if row["category"] == category]
    samples = _trim(read_audio("../noise", rows[index % len(rows)]["file"]))
    start = max(0, int(np.abs(samples).argmax()) - RATE // 20)
    return _fade_out(samples[start : start + int(0.4 * RATE)])


def _simulate_playback(text: str, rng: np.random.Generator) -> np.ndarray:
    samples = sosfilt(butter(2, 300, "high", fs=RATE, output="sos"), _trim(speak(text).sound))
    return 0.2 * augment.add_reverberation(samples, 0.3, 6, rng)


def _add_voice(word: np.ndarray, index: int, decibels_below: float) -> np.ndarray:
    samples = _concatenate(word)
    other = read_audio("read", read_index("read")[13 * index]["file"]).samples[RATE:]
    return augment.mix_at_snr(samples, np.resize(other, len(samples)), decibels_below)


def _create_scenarios(rng: np.random.Generator) -> dict[str, Callable[[np.ndarray, str, int], np.ndarray]]:
    # The filler is a real vowel and nasal, from "gum".
    gum = judge(recording := read_audio("words", "gum.ogg"), "gum").phones
    filler = 0.6 * _trim(recording.crop(gum[1].start + 0.04, gum[2].end))
    return {
        "The word alone": lambda word, _, __: _concatenate(word),
        "Said twice": lambda word, _, __: _concatenate(word, 0.4, word),
        "After a false start": lambda word, _, __: _concatenate(_fade_out(word[: len(word) // 3]), 0.3, word),
        "After “um”": lambda word, _, __: _concatenate(filler, 0.35, word),
        "After a cough": lambda word, _, index: _concatenate(_read_noise("coughing", index), 0.3, word),
        "Before typing": lambda word, _, index: _concatenate(
            word, 0.2, _read_noise("keyboard_typing", index)
        ),
        "Over a voice 25 dB quieter": lambda word, _, index: _add_voice(word, index, 25),
        "After the tutor's voice": lambda word, text, _: _concatenate(
            _simulate_playback(text, rng), 0.2, word
        ),
        "The tutor's voice only": lambda _, text, __: _concatenate(_simulate_playback(text, rng)),
    }


def measure_events(words: Sequence[Word] = ()) -> Iterator[Row]:
    """Judge each mixture as its word, and as the competitor with no competitor named."""
    if not words:
        rows = list({row["file"]: row for row in read_index("words", "pairs.tsv")}.values())
        rows = rows[:: len(rows) // WORD_COUNT][:WORD_COUNT]
        words = [(read_audio("words", row["file"]), row["text"], row["against"]) for row in rows]
    rng = np.random.default_rng(0)
    for name, create_mixture in _create_scenarios(rng).items():
        judgements = defaultdict(list)
        for index, (recording, text, competitor) in enumerate(words):
            samples = create_mixture(_trim(recording), text, index)
            sound = Sound((samples + rng.normal(0, 2e-4, len(samples))).astype(np.float32), RATE)
            judgements["right word"].append(judge(sound, text))
            judgements["wrong word"].append(judge(sound, competitor))
        yield name, "; ".join(f"{kind}: {format_verdicts(group)}" for kind, group in judgements.items())
