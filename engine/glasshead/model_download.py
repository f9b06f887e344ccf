"""Downloads the models that a language needs."""

from glasshead.assessment import ensure_encoder, is_encoder_available
from glasshead.errors import Progress, ignore_progress
from glasshead.phones import DEFAULT_LANGUAGE
from glasshead.voice import ensure_voice, is_voice_available

_VOICE_FRACTION = 0.15


def are_models_available(language: str = DEFAULT_LANGUAGE) -> bool:
    """Return whether the voice of `language` and the encoder are on disk."""
    return is_voice_available(language) and is_encoder_available()


def download_models(language: str = DEFAULT_LANGUAGE, progress: Progress = ignore_progress) -> None:
    """Download the voice of `language` and the encoder, resuming an interrupted download."""
    ensure_voice(
        language, progress=lambda fraction, description: progress(fraction * _VOICE_FRACTION, description)
    )
    ensure_encoder(
        lambda fraction, description: progress(
            _VOICE_FRACTION + fraction * (1 - _VOICE_FRACTION), description
        )
    )
