"""The system's eSpeak NG library, as the fallback for a Piper voice that cannot be downloaded."""

import ctypes
import ctypes.util
import os
import threading
from collections.abc import Sequence
from functools import cache
from itertools import count, pairwise, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.phones import Language, TimedPhone
from glasshead.text import Word
from glasshead.voice.phone_timing import transfer_timings
from glasshead.voice.piper_symbols import get_stresses, is_read_by_espeak

# From eSpeak's speak_lib.h.
_SYNCHRONOUS, _PHONEME_EVENT, _RATE_PARAMETER = 2, 7, 1
_IPA_PHONEME_EVENTS_AND_NO_EXIT = 0x8003
_UTF8, _PHONEME_INPUT = 0x1, 0x100
_WORD_RATE_WPM, _PHRASE_RATE_WPM = 110, 145
_MACOS_PREFIXES = ("/opt/homebrew", "/usr/local", "/opt/local")
_LOCK = threading.Lock()


class _Event(ctypes.Structure):
    _fields_ = (
        *(
            (name, ctypes.c_int)
            for name in ("type", "message", "text_position", "length", "milliseconds", "sample")
        ),
        ("user_data", ctypes.c_void_p),
        ("name", ctypes.c_char * 8),
    )


_Callback = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.POINTER(_Event)
)


def find_library_path() -> str | None:
    """Return the name or path of the eSpeak NG library, or None if it is not installed."""
    # find_library searches neither the Windows installer's directory nor Homebrew's and MacPorts'.
    candidates = [Path(prefix, "lib", "libespeak-ng.dylib") for prefix in _MACOS_PREFIXES]
    if program_files := os.environ.get("PROGRAMFILES"):
        candidates.append(Path(program_files, "eSpeak NG", "libespeak-ng.dll"))
    return (
        ctypes.util.find_library("espeak-ng")
        or ctypes.util.find_library("libespeak-ng")
        or next((str(path) for path in candidates if path.is_file()), None)
    )


@cache
def is_installed() -> bool:
    """Return whether the eSpeak NG library is installed."""
    return find_library_path() is not None


@cache
def _load_library() -> tuple[Any, int]:
    """Return the initialized library and its sample rate in Hz."""
    library = ctypes.CDLL(find_library_path())
    return library, library.espeak_Initialize(_SYNCHRONOUS, 0, None, _IPA_PHONEME_EVENTS_AND_NO_EXIT)


def synthesize_phrase(words: Sequence[Word], language: Language) -> tuple[Sound, list[TimedPhone]]:
    """Synthesize `words`, and return the audio with one timed phone per phone.

    Raises
    ------
    GlassheadError
        If eSpeak NG has no voice for `language`, or produces no phone for `words`.
    """
    blocks: list[bytes] = []
    starts: list[tuple[str, float]] = []

    def on_samples(samples: Any, length: int, events: Any) -> int:
        blocks.append(ctypes.string_at(samples, 2 * length) if samples else b"")
        for event in takewhile(lambda event: event.type, (events[index] for index in count())):
            if event.type == _PHONEME_EVENT:
                starts.append((event.name.decode(errors="ignore"), event.milliseconds / 1000))
        return 0

    by_spelling = is_read_by_espeak(words, language)
    phrase = " ".join(word.text if by_spelling else _format_phonemes(word, language) for word in words)
    text = (phrase + (words[-1].punctuation or ".")).encode()
    callback = _Callback(on_samples)
    with _LOCK:
        library, rate = _load_library()
        if rate <= 0 or library.espeak_SetVoiceByName(language.espeak.encode()):
            raise GlassheadError(
                f"eSpeak NG has no voice “{language.espeak}” for {language.name}; reinstall it."
            )
        library.espeak_SetSynthCallback(callback)
        library.espeak_SetParameter(
            _RATE_PARAMETER, _WORD_RATE_WPM if len(words) == 1 else _PHRASE_RATE_WPM, 0
        )
        flags = _UTF8 if by_spelling else _UTF8 | _PHONEME_INPUT
        library.espeak_Synth(text, ctypes.c_size_t(len(text) + 1), 0, 1, 0, flags, None, None)
    sound = Sound(np.frombuffer(b"".join(blocks), np.int16).astype(np.float32) / 32768, rate)
    bounded = pairwise([*starts, ("", sound.duration)])
    symbols = [(name, (start, end)) for (name, start), (_, end) in bounded if name and end > start]
    if not symbols:
        raise GlassheadError(f"eSpeak NG produced no phones for “{words[0].text}” in {language.name}.")
    return sound, transfer_timings(symbols, words, language.code)


def _format_phonemes(word: Word, language: Language) -> str:
    """Return `word` in eSpeak's phoneme input syntax."""
    stressed_phones = zip(word.phones, get_stresses(word), strict=True)
    names = (
        ("", "'", ",")[stress] + language.espeak_names.get(phone.ipa, phone.ipa[0])
        for phone, stress in stressed_phones
    )
    return f"[[{'|'.join(names)}]]"
