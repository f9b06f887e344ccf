"""Run the two acoustic models, which do not know the text, on a recording.

One is a small head on the frozen wav2vec2 encoder, and the other a multilingual recognizer fine-tuned from
Whisper's encoder. Their errors differ, so their English scores are averaged.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.encoder import encode
from glasshead.assessment.runtime import get_session, run_in_chunks
from glasshead.assessment.spectrum import (
    FEATURE_RATE,
    FRAME_RATE,
    HOP,
    RATE,
    compute_levels,
    compute_log_mel,
    compute_whisper_mel,
    preprocess_audio,
    trim_silence,
)
from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.storage.paths import ASSETS

MAX_AUDIO_SECONDS = 600
HEAD_PATH = ASSETS / "models" / "english_head.onnx"
RECOGNIZER_PATH = ASSETS / "models" / "recognizer.onnx"
_CHUNK_FRAMES = 8 * FEATURE_RATE
_MASKED_LOG_PROBABILITY, _MASKED_FRAME_WEIGHT = -20.0, 0.02

type Frames = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class RecognizerOutput:
    """The multilingual recognizer's outputs, with one row per 20 ms frame."""

    features: Frames
    silence_probabilities: Frames
    """One column. Noises and quieter voices count as silence."""
    english_log_probs: Frames
    """CTC output with columns `CLASSES` and blank."""
    ipa_log_probs: Frames
    """CTC output with columns `IPA_CLASSES` and blank."""


@dataclass(frozen=True, eq=False)
class AcousticOutput:
    start: float
    """Time of the first frame in the recording, in seconds. Leading and trailing silence has no frames."""
    levels: NDArray[np.floating]
    """The level of each 20 ms frame, in dB."""
    features: Frames
    """The wav2vec2 encoder's layers, concatenated, for each 20 ms frame."""
    log_posteriors: Frames
    """One row per 10 ms, with columns `CLASSES` and silence: the phone that is in progress."""
    ctc_log_probs: Frames
    """One row per 20 ms, with columns `CLASSES` and blank: the head's CTC output, which marks each phone once."""
    recognizer: RecognizerOutput

    @property
    def posteriors(self) -> Frames:
        return np.exp(self.log_posteriors)

    @property
    def times(self) -> NDArray[np.float64]:
        """The center of each row of `posteriors`, in seconds in the recording."""
        return self.start + (np.arange(len(self.log_posteriors)) + 0.5) / FRAME_RATE

    @property
    def english_outputs(self) -> tuple[Frames, Frames]:
        """Both models' English CTC outputs."""
        return self.ctc_log_probs, self.recognizer.english_log_probs

    def mask_frames(self, is_masked: NDArray[np.bool_]) -> AcousticOutput:
        """Return a copy in which the selected 20 ms frames hold no phone.

        Their phone posteriors are only attenuated, so that an adjacent phone's boundary can lie inside them.
        """
        if not is_masked.any():
            return self
        head, english, ipa = (
            array.copy() for array in (*self.english_outputs, self.recognizer.ipa_log_probs)
        )
        for log_probs in (head, english, ipa):
            log_probs[is_masked] = _MASKED_LOG_PROBABILITY
            log_probs[is_masked, -1] = 0
        posteriors, rows = self.posteriors, is_masked.repeat(2)
        posteriors[rows] *= _MASKED_FRAME_WEIGHT
        posteriors[rows, -1] += 1 - _MASKED_FRAME_WEIGHT
        recognizer = replace(self.recognizer, english_log_probs=english, ipa_log_probs=ipa)
        return replace(
            self, log_posteriors=np.log(posteriors + 1e-12), ctc_log_probs=head, recognizer=recognizer
        )


def prepare_samples(sound: Sound) -> tuple[NDArray[np.float32], float]:
    """Return the models' input samples, and the time in `sound` at which they start, in seconds.

    Raises
    ------
    GlassheadError
        If `sound` is empty or longer than `MAX_AUDIO_SECONDS`.
    """
    if not 1 / RATE <= sound.duration <= MAX_AUDIO_SECONDS:
        raise GlassheadError(
            f"sound must be non-empty and within the limit of {MAX_AUDIO_SECONDS} seconds, got {sound.duration:.1f} s."
        )
    samples, start = trim_silence(preprocess_audio(sound))
    return samples, start / RATE


def run_recognizer(samples: NDArray[np.float32]) -> RecognizerOutput:
    """Run the multilingual recognizer alone on the result of `prepare_samples`."""
    mel, session = compute_whisper_mel(samples), get_session(RECOGNIZER_PATH)

    def run_chunk(first: int, stop: int) -> list[Frames]:
        return [np.asarray(array) for array in session.run(None, {"mel": mel[2 * first : 2 * stop]})]

    return RecognizerOutput(*run_in_chunks(run_chunk, len(samples) // HOP, _CHUNK_FRAMES))


def run_head(features: Frames, mel: Frames) -> tuple[Frames, Frames]:
    """Return the English head's log posteriors and CTC log probabilities."""
    log_posteriors, ctc_log_probs = get_session(HEAD_PATH).run(None, {"features": features, "mel": mel})
    return np.asarray(log_posteriors), np.asarray(ctc_log_probs)


def run_acoustic_model(sound: Sound) -> AcousticOutput:
    """Compute features and phone probabilities for the non-silent part of a recording."""
    samples, start = prepare_samples(sound)
    features = encode(samples)
    head_outputs = run_head(features, compute_log_mel(samples))
    return AcousticOutput(start, compute_levels(samples), features, *head_outputs, run_recognizer(samples))


def average_over_spans(frames: NDArray[np.floating], spans: NDArray[np.int_]) -> NDArray[np.floating]:
    """Return the mean of the 10 ms `frames` over each (start, stop) row of `spans`."""
    return np.stack([frames[start:stop].mean(axis=0) for start, stop in spans])


def average_features(frames: NDArray[np.floating], spans: NDArray[np.int_]) -> NDArray[np.floating]:
    """Return the mean of the 20 ms `frames` over each row of `spans`, which count 10 ms frames."""
    return average_over_spans(frames, (spans + np.array([0, 1])) // 2)
