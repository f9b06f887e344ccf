"""Find phones of other languages in English speech: [x] for h, a trill or [ʁ] for ɹ, and unaspirated stops."""

from collections.abc import Iterator

import numpy as np

from glasshead.assessment.contrasts import get_recognition_classes
from glasshead.assessment.evidence import Evidence
from glasshead.assessment.phone_classes import parse_ipa_classes
from glasshead.assessment.result import PhoneError, PhoneErrorKind
from glasshead.assessment.scorer import compute_sigmoid
from glasshead.phones import PHONES, Manner, Phone, get_language

MIN_LOG_RATIO = -1.0
"""Held-out English speakers stay under -4, and most French and Spanish ones exceed this."""
_PADDING_FRAMES = 2
_PROBABILITY_FLOOR = 0.005


def _list_onsets(evidence: Evidence) -> Iterator[tuple[int, Phone]]:
    """Yield the phones directly before a vowel that begin a word or a stressed syllable, except after s."""
    first = 0
    for word in evidence.text.words:
        for offset, (phone, following) in enumerate(zip(word.phones, word.phones[1:], strict=False)):
            is_stressed = word.stress[offset + 1] == 1 or not any(word.stress)
            is_onset = offset == 0 or (word.stress[offset + 1] == 1 and word.phones[offset - 1].ipa != "s")
            if following.is_vowel and (phone.manner != Manner.STOP or (is_onset and is_stressed)):
                yield first + offset, phone
        first += len(word.phones)


def score_foreign_phones(evidence: Evidence) -> list[tuple[float, PhoneError]]:
    """Return each phone's likeliest foreign substitute, with its log ratio to the English phone."""
    language = get_language(evidence.text.language)
    probabilities, candidates = np.exp(evidence.output.recognizer.ipa_log_probs), []
    for index, phone in _list_onsets(evidence):
        start, stop = evidence.spans[index] // 2
        totals = probabilities[max(0, start - _PADDING_FRAMES) : stop + _PADDING_FRAMES].sum(axis=0)
        expected = totals[list(get_recognition_classes(phone, language))].sum() + _PROBABILITY_FLOOR
        options = []
        for symbol in language.substitutes.get(phone.ipa, "").split():
            produced = PHONES.get(symbol)
            columns = get_recognition_classes(produced, language) if produced else parse_ipa_classes(symbol)
            ratio = float(np.log((totals[list(columns)].sum() + 1e-6) / expected))
            kind = PhoneErrorKind.SUBSTITUTED if produced else PhoneErrorKind.UNASPIRATED
            options.append((ratio, PhoneError(kind, index, phone, produced, compute_sigmoid(ratio))))
        candidates += sorted(options, key=lambda option: -option[0])[:1]
    return candidates
