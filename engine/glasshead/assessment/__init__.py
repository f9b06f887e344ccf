"""Pronunciation assessment: a recording is checked, aligned with its text, scored and given a verdict."""

from glasshead.assessment.acoustic_model import MAX_AUDIO_SECONDS, AcousticOutput, run_acoustic_model
from glasshead.assessment.alignment import MAX_RECORDING_SECONDS, align
from glasshead.assessment.completion import get_required_pause
from glasshead.assessment.detector import MIN_EXAMPLES, Detector, Example, train_detector
from glasshead.assessment.encoder import LAYERS, encode, ensure_encoder, is_encoder_available
from glasshead.assessment.evidence import compute_margin
from glasshead.assessment.phone_classes import CLASSES, SILENCE, get_class_index
from glasshead.assessment.pipeline import judge
from glasshead.assessment.result import (
    Cause,
    JudgedPhone,
    JudgedWord,
    Judgement,
    PhoneError,
    PhoneErrorKind,
    Verdict,
    WordStatus,
)
from glasshead.assessment.spectrum import FEATURE_RATE, FRAME_RATE

__all__ = [
    "CLASSES",
    "FEATURE_RATE",
    "FRAME_RATE",
    "LAYERS",
    "MAX_AUDIO_SECONDS",
    "MAX_RECORDING_SECONDS",
    "MIN_EXAMPLES",
    "SILENCE",
    "AcousticOutput",
    "Cause",
    "Detector",
    "Example",
    "JudgedPhone",
    "JudgedWord",
    "Judgement",
    "PhoneError",
    "PhoneErrorKind",
    "Verdict",
    "WordStatus",
    "align",
    "compute_margin",
    "encode",
    "ensure_encoder",
    "get_class_index",
    "get_required_pause",
    "is_encoder_available",
    "judge",
    "run_acoustic_model",
    "train_detector",
]
