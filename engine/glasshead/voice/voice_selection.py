"""Selects and downloads the voice for a language. A voice never speaks another language."""

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.phones import DEFAULT_LANGUAGE, get_language
from glasshead.voice import espeak, piper_model

ESPEAK = "eSpeak"
_failed_downloads: set[str] = set()


def list_voices(language: str = DEFAULT_LANGUAGE) -> list[str]:
    """Return the voice names of `language`, default first, or `[ESPEAK]` if their downloads failed."""
    return [voice for voice in get_language(language).voices if voice not in _failed_downloads] or [ESPEAK]


def is_voice_available(language: str = DEFAULT_LANGUAGE, voice: str | None = None) -> bool:
    """Return whether `voice`, or the default voice of `language`, can be used without a download."""
    voice = voice or list_voices(language)[0]
    return voice == ESPEAK or piper_model.is_downloaded(voice)


def ensure_voice(
    language: str = DEFAULT_LANGUAGE, voice: str | None = None, progress: Progress = ignore_progress
) -> str:
    """Download a voice if it is missing.

    Parameters
    ----------
    language
        Language code.
    voice
        Voice name, or None for the language's default.
    progress
        Called with the completed fraction and a description.

    Returns
    -------
    str
        The name of the voice to use: `ESPEAK` if the download of a non-English voice failed.

    Raises
    ------
    GlassheadError
        If `voice` is not a voice of `language`, or its download fails and there is no fallback.
    """
    definition = get_language(language)
    has_fallback = not definition.is_english and espeak.is_installed()
    allowed = [*definition.voices, *([ESPEAK] if has_fallback else [])]
    if voice is not None and voice not in allowed:
        raise GlassheadError(
            f"The voice for {definition.name} must be {' or '.join(allowed)}, got “{voice}”."
        )
    selected = voice or list_voices(language)[0]
    if selected == ESPEAK:
        return selected
    try:
        piper_model.download_voice(selected, progress)
    except GlassheadError:
        if not has_fallback:
            raise
        _failed_downloads.add(selected)
        return ESPEAK
    return selected
