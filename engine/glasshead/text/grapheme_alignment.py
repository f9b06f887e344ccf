"""Aligns a word's letters with its phones, so that a phone can be highlighted in the spelling."""

import re
from functools import cache

from glasshead.phones import Manner, Phone
from glasshead.text.pronunciation import Word

_CONSONANTS = {
    "p": "p pp", "b": "b bb", "t": "t tt ed bt th d", "d": "d dd ed dj", "k": "k c ck ch q cc x",
    "g": "g gg gh gu x", "m": "m mm mb mn lm", "n": "n nn kn gn", "ŋ": "ng n", "f": "f ff ph gh lf", "v": "v f vv w",
    "θ": "th", "ð": "th", "s": "s ss c sc ps st z", "z": "z zz s ss x", "h": "h wh",
    "ʃ": "sh ti ci ssi si ch s ss c sch", "ʒ": "s si g z j", "tʃ": "ch tch t c ti", "dʒ": "j g dg dge ge d",
    "l": "l ll le", "ɹ": "r rr wr rh", "w": "w wh u", "j": "y i j g", "r": "r rr", "ʁ": "r rr",
    "ɧ": "sj sk skj stj sch ch ti si ssi g", "ɕ": "tj k kj", "ʂ": "rs", "ʈ": "rt", "ɖ": "rd", "ɳ": "rn", "ɭ": "rl",
}  # fmt: skip
_VOWEL_LETTER = "[aeiouyåäöéèêëàâîïôûüáíóú]"
_VOWEL = re.compile(f"{_VOWEL_LETTER}+(w|gh)?")
_VOWEL_WITH_R = re.compile(f"{_VOWEL_LETTER}*r+e?")
_MAX_GRAPHEME_LENGTH = 4
_SILENT_COST, _SHARED_COST, _MISMATCH_COST = 1.0, 1.2, 3.0


@cache
def _compute_cost(phone: Phone, letters: str) -> float:
    if not letters:
        return _SHARED_COST
    if not phone.is_vowel:
        spellings = _CONSONANTS.get(phone.ipa, "").split()
        return 0.01 * spellings.index(letters) if letters in spellings else _MISMATCH_COST * len(letters)
    if phone.manner == Manner.RHOTIC_VOWEL:
        return 0 if _VOWEL_WITH_R.fullmatch(letters) else _MISMATCH_COST * len(letters)
    if _VOWEL.fullmatch(letters):
        return 0.05 * len(letters)
    return 0.5 if phone.is_long and _VOWEL_WITH_R.fullmatch(letters) else _MISMATCH_COST * len(letters)


def align_graphemes(word: Word) -> list[tuple[int, int]]:
    """Return (start, end) offsets into `word.text` for each phone. The two phones of an *x* have the same span."""
    if word.text == "".join(phone.ipa for phone in word.phones):
        ends = [sum(len(phone.ipa) for phone in word.phones[: n + 1]) for n in range(len(word.phones))]
        return list(zip([0, *ends], ends, strict=False))
    text = "".join(letter.lower()[0] for letter in word.text)
    # best[n] is the minimum cost and the spans of the phones so far, using the first n letters.
    best: list[tuple[float, list[tuple[int, int]]]] = [(n * _SILENT_COST, []) for n in range(len(text) + 1)]
    for phone in word.phones:
        previous, best = best, []
        for end in range(len(text) + 1):
            candidates = [
                (
                    previous[start][0] + _compute_cost(phone, text[start:end]),
                    [*previous[start][1], (start, end)],
                )
                for start in range(max(end - _MAX_GRAPHEME_LENGTH, 0), end + 1)
            ]
            if best:
                candidates.append((best[-1][0] + _SILENT_COST, best[-1][1]))
            best.append(min(candidates))
    spans = best[-1][1]
    nonempty_spans = [span for span in spans if span[0] < span[1]]
    if not nonempty_spans:
        return [(0, len(text))] * len(spans)
    return [
        span if span in nonempty_spans else _find_adjacent_span(span[0], nonempty_spans, phone)
        for span, phone in zip(spans, word.phones, strict=True)
    ]


def _find_adjacent_span(offset: int, nonempty_spans: list[tuple[int, int]], phone: Phone) -> tuple[int, int]:
    """Return the preceding span for a phone without letters, or the next for a glide or vowel (*cute*)."""
    before = [span for span in nonempty_spans if span[1] <= offset][-1:]
    after = [span for span in nonempty_spans if span[0] >= offset][:1]
    return (after + before if phone.is_vowel or phone.manner == Manner.APPROXIMANT else before + after)[0]
