"""Speech synthesis: audio for a pronunciation, with the time span of each phone."""

from glasshead.voice.phone_timing import remap_timed_phones
from glasshead.voice.speech import (
    MARGIN_SECONDS,
    MIN_SPEED,
    SILENT,
    Speech,
    change_speed,
    crop_word,
    shift_phones,
    synthesize_silent_speech,
)
from glasshead.voice.synthesis import speak
from glasshead.voice.voice_selection import ESPEAK, ensure_voice, is_voice_available, list_voices

__all__ = [
    "ESPEAK",
    "MARGIN_SECONDS",
    "MIN_SPEED",
    "SILENT",
    "Speech",
    "change_speed",
    "crop_word",
    "ensure_voice",
    "is_voice_available",
    "list_voices",
    "remap_timed_phones",
    "shift_phones",
    "speak",
    "synthesize_silent_speech",
]
