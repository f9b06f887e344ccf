"""Synthesizes one phrase with a Piper voice and times its phones."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from glasshead.audio import Sound
from glasshead.phones import Language, TimedPhone, get_language
from glasshead.text import Word, pronounce
from glasshead.voice.phone_timing import Span, build_timed_phones, divide_span, transfer_timings
from glasshead.voice.piper_model import load_piper_model
from glasshead.voice.piper_symbols import (
    build_symbol_groups,
    get_espeak_symbols,
    is_read_by_espeak,
    respell_symbol,
)
from glasshead.voice.speech import shift_phones

_WORD_LENGTH_SCALE, _SENTENCE_LENGTH_SCALE = 1.2, 1.1
_CANDIDATES_PER_SCALE, _SCALE_STEP = 6, 0.15
"""The length scale increases after each group of candidates, which helps where new noise does not."""
_CUT_WINDOW_SECONDS = 0.02
_CONTEXT_SYMBOL_COUNT = 3
"""Carrier symbols decoded on each side of a word: the pause and one phone."""


def synthesize_phrase(
    words: Sequence[Word], language: Language, voice: str, candidate_index: int = 0
) -> tuple[Sound, list[TimedPhone]]:
    """Synthesize one candidate for a phrase.

    A single word is cropped from a carrier phrase, because its error rate is twice as high in isolation.

    Parameters
    ----------
    words
        The phrase.
    language, voice
        The language and the name of its downloaded Piper voice.
    candidate_index
        Selects the noise, the input spelling, the length scale and the context after a single word.

    Returns
    -------
    tuple
        The audio, and one timed phone per phone of `words`.
    """
    groups = build_symbol_groups(words, language, spelling_index=candidate_index // 2)
    by_espeak = is_read_by_espeak(words, language)
    symbols = (
        get_espeak_symbols(words, language) if by_espeak else [group_symbols for group_symbols, _ in groups]
    )
    spellings = [respell_symbol(symbol, language) for symbol in symbols] if by_espeak else symbols
    is_word = len(words) == 1
    prefix = f"{_get_carrier_symbols(language.code)}, " if is_word else ""
    mark = words[-1].punctuation or "."
    suffix = (
        (mark, ",", f", {_get_carrier_symbols(language.code)}.")[candidate_index % 3] if is_word else mark
    )
    base_scale = _WORD_LENGTH_SCALE if is_word else _SENTENCE_LENGTH_SCALE
    sound, bounds = load_piper_model(voice).synthesize(
        prefix + "".join(spellings) + suffix,
        length_scale=base_scale * (1 + _SCALE_STEP * (candidate_index // _CANDIDATES_PER_SCALE)),
        seed=candidate_index,
        discarded_symbol_counts=(
            max(len(prefix) - _CONTEXT_SYMBOL_COUNT, 0),
            max(len(suffix) - _CONTEXT_SYMBOL_COUNT, 0),
        ),
    )
    spans = _compute_spans(spellings, bounds[len(prefix) :])
    if by_espeak:
        phones = transfer_timings(
            [pair for pair in zip(symbols, spans, strict=True) if pair[0] != " "], words, language.code
        )
    else:
        phones = build_timed_phones(
            words,
            [s for (_, group), span in zip(groups, spans, strict=True) for s in divide_span(span, group)],
        )
    if not is_word:
        return sound, phones
    start = _find_energy_minimum(sound, (float(bounds[len(prefix) - 2]), phones[0].start))
    end = (
        _find_energy_minimum(sound, (phones[-1].end, float(bounds[1 - len(suffix)])))
        if len(suffix) > 1
        else sound.duration
    )
    return sound.crop(start, end), shift_phones(phones, -start)


@cache
def _get_carrier_symbols(language: str) -> str:
    definition = get_language(language)
    return "".join(
        group_symbols
        for group_symbols, _ in build_symbol_groups(pronounce(definition.carrier, language).words, definition)
    )


def _compute_spans(symbols: Sequence[str], bounds: NDArray[np.float64]) -> list[Span]:
    """Return the span of each symbol group. A space's duration is divided between its neighbours."""
    edges = bounds[[0, *accumulate(map(len, symbols))]]
    for index, symbol in enumerate(symbols):
        if symbol == " ":
            edges[index : index + 2] = edges[index : index + 2].mean()
    return list(pairwise(edges.tolist()))


def _find_energy_minimum(sound: Sound, span: Span) -> float:
    """Return the time in seconds of the lowest short-time energy within `span`."""
    window = round(_CUT_WINDOW_SECONDS * sound.rate)
    power = np.convolve(sound.crop(*span).samples ** 2, np.ones(window), "valid")
    return span[0] + (int(power.argmin()) + window / 2) / sound.rate
