"""Maps a voice's symbol timings onto the phones of a pronunciation."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from glasshead.phones import Phone, TimedPhone, scan_ipa
from glasshead.text import Word
from glasshead.voice.speech import get_typical_duration

type Span = tuple[float, float]
"""Start and end time in seconds."""


def divide_span(span: Span, phones: Sequence[Phone]) -> list[Span]:
    """Divide `span` among `phones` in proportion to their typical durations."""
    offsets = list(accumulate(get_typical_duration(phone, 1) for phone in phones))
    start, end = span
    return list(pairwise([start, *(start + (end - start) * offset / offsets[-1] for offset in offsets)]))


def build_timed_phones(words: Sequence[Word], spans: Sequence[Span]) -> list[TimedPhone]:
    """Pair each phone of `words` with its span; `spans` has one element per phone."""
    stressed_phones = [pair for word in words for pair in zip(word.phones, word.stress, strict=True)]
    return [
        TimedPhone(phone, start, end, stress)
        for (phone, stress), (start, end) in zip(stressed_phones, spans, strict=True)
    ]


def remap_timed_phones(timed_phones: Sequence[TimedPhone], words: Sequence[Word]) -> list[TimedPhone]:
    """Time the phones of `words` from the timings of a similar pronunciation, keeping its pauses.

    Returns
    -------
    list of TimedPhone
        One per phone of `words`; empty if the two pronunciations have under a third of their phones in common.
    """
    expected = [phone for word in words for phone in word.phones]
    matcher = SequenceMatcher(None, [timed.phone for timed in timed_phones], expected, autojunk=False)
    if matcher.ratio() < 1 / 3:
        return []
    spans: list[Span] = []
    for tag, old_start, old_end, _, new_end in matcher.get_opcodes():
        phones = expected[len(spans) : new_end]
        if tag == "equal" and len(phones) == old_end - old_start:
            spans += [(timed.start, timed.end) for timed in timed_phones[old_start:old_end]]
        elif phones and old_start < old_end:
            spans += divide_span((timed_phones[old_start].start, timed_phones[old_end - 1].end), phones)
        elif phones and spans:  # Inserted phones divide the previous span, or else the next block.
            spans[-1:] = divide_span(spans[-1], expected[len(spans) - 1 : new_end])
    return build_timed_phones(words, spans)


def transfer_timings(
    symbols: Sequence[tuple[str, Span]], words: Sequence[Word], language: str
) -> list[TimedPhone]:
    """Time the phones of `words` from a transcription that may differ slightly from them.

    Parameters
    ----------
    symbols
        The voice's IPA symbols with their spans, in order.
    words
        The words whose phones are timed.
    language
        Code of the language in which `symbols` are parsed.

    Returns
    -------
    list of TimedPhone
        One per phone. Phones in both sequences keep their start; the others divide the time between.
    """
    voice_phones: list[tuple[Phone, Span]] = []
    for symbol, span in symbols:
        phones = [phone for phone, _ in scan_ipa(symbol, language, skip_unknown=True)]
        voice_phones += zip(phones, divide_span(span, phones), strict=True)
    expected = [phone for word in words for phone in word.phones]
    start_time, end_time = symbols[0][1][0], symbols[-1][1][1]
    anchors = {0: start_time}
    matcher = SequenceMatcher(None, expected, [phone for phone, _ in voice_phones], autojunk=False)
    for index, voice_index, length in matcher.get_matching_blocks():
        for offset in range(length):
            time = voice_phones[voice_index + offset][1][0]
            if index + offset and time > start_time:
                anchors[index + offset] = time
    anchors[len(expected)] = end_time
    spans = [
        span
        for (start_index, start), (end_index, end) in pairwise(anchors.items())
        for span in divide_span((start, end), expected[start_index:end_index])
    ]
    return build_timed_phones(words, spans)
