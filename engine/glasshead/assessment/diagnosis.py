"""Name what was produced in place of a phone, but only when that is both likely and plausible."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.common_words import find_edited_word, find_minimal_pairs
from glasshead.assessment.edit_search import DELETION, Edit
from glasshead.assessment.evidence import Evidence
from glasshead.assessment.phone_classes import CLASSES, get_class_index
from glasshead.assessment.result import PhoneError, PhoneErrorKind
from glasshead.phones import PHONES, Manner, Phone, Place
from glasshead.text.pronunciation import Pronunciation

# Plausible substitutions that the features below do not predict.
_OTHER_CONFUSIONS = "l oʊ,l ʊ,l uː,l w,ɹ ɝ,ɹ w,ɹ ʌ,w uː,j iː,v w,f h,f θ,v ð,h k,h ʃ,b w,ŋ g"
_MIN_EDIT_SCORE, _MIN_POSTERIOR = 0.0, 0.5
_TEMPERATURE = 1.5
_WORD_PRIOR, _COMPETITOR_PRIOR, _IMPLAUSIBLE_PRIOR = 1.5, 3.0, -1.5
_PLACES = list(Place)


def _is_plausible(expected: Phone, produced: Phone) -> bool:
    if {expected.ipa, produced.ipa} in [set(pair.split()) for pair in _OTHER_CONFUSIONS.split(",")]:
        return True
    if expected.place is None or produced.place is None:
        return expected.is_vowel and produced.is_vowel
    if expected.manner == produced.manner and expected.manner in (Manner.STOP, Manner.NASAL):
        return True
    distance = abs(_PLACES.index(expected.place) - _PLACES.index(produced.place))
    is_sonorant = {
        p.manner in (Manner.NASAL, Manner.LATERAL, Manner.APPROXIMANT) for p in (expected, produced)
    }
    if len(is_sonorant) == 2:
        return expected.voiced == produced.voiced and (
            distance <= 1 or {expected.ipa, produced.ipa} == {"j", "dʒ"}
        )
    return distance <= (
        2
        if expected.manner == produced.manner or Manner.AFFRICATE in (expected.manner, produced.manner)
        else 1
    )


@cache
def _get_plausible_columns(expected: Phone) -> NDArray[np.bool_]:
    return np.array([*(_is_plausible(expected, phone) for phone in CLASSES), True])


def _get_produced_phone(column: int, index: int, competitor: Pronunciation | None) -> Phone:
    """The competitor decides between phones that share a class, such as ə and ʌ, or ɒ and ɑ."""
    candidates = competitor.phones[index : index + 1] if competitor else ()
    return next((phone for phone in candidates if get_class_index(phone) == column), CLASSES[column])


def diagnose_phone(
    evidence: Evidence, index: int, competitor: Pronunciation | None, confidence: float
) -> PhoneError:
    """Return the substitution or deletion at phone `index`, or an unclear phone if none is likely."""
    expected, scores = evidence.text.phones[index], evidence.search.scores[index]
    word_index = evidence.phone_words[index]
    offset = index - int(np.searchsorted(evidence.phone_words, word_index))
    is_word = find_minimal_pairs([evidence.text.words[word_index]])[offset]
    is_plausible = _get_plausible_columns(expected).copy()
    priors = _WORD_PRIOR * is_word + _IMPLAUSIBLE_PRIOR * ~is_plausible
    if len(evidence.text.words) == 1:
        is_plausible[:DELETION] |= is_word[:DELETION] & [
            phone.is_vowel == expected.is_vowel for phone in CLASSES
        ]
    for edit in evidence.contrast:
        if edit.index == index and not edit.is_insertion:
            priors[edit.column], is_plausible[edit.column] = _COMPETITOR_PRIOR, True
    logits = scores / _TEMPERATURE + priors
    column = int(logits.argmax())
    is_likely = (
        scores[column] > _MIN_EDIT_SCORE
        and np.exp(logits[column] - np.logaddexp.reduce(logits)) > _MIN_POSTERIOR
    )
    if not (is_likely and is_plausible[column]):
        return PhoneError(PhoneErrorKind.UNCLEAR, index, expected, None, confidence)
    edit = Edit(index, False, DELETION if column == len(CLASSES) else column)
    return describe_edit(edit, evidence.text, competitor, confidence)


def describe_edit(
    edit: Edit, text: Pronunciation, competitor: Pronunciation | None, confidence: float
) -> PhoneError:
    """Convert an edit of English classes to a phone error."""
    if edit.column == DELETION:
        return PhoneError(PhoneErrorKind.DROPPED, edit.index, text.phones[edit.index], None, confidence)
    produced = _get_produced_phone(edit.column, edit.index, competitor)
    if edit.is_insertion:
        produced = PHONES["ə"] if produced.ipa == "ʌ" else produced
        return PhoneError(PhoneErrorKind.ADDED, edit.index, None, produced, confidence)
    return PhoneError(PhoneErrorKind.SUBSTITUTED, edit.index, text.phones[edit.index], produced, confidence)


def find_recognized_word(
    evidence: Evidence, errors: list[PhoneError], competitor: Pronunciation | None
) -> str | None:
    """Return the common word that results from the named errors in the word of the first of `errors`."""
    words = np.append(evidence.phone_words, evidence.phone_words[-1])
    word_index = words[errors[0].index]
    first, edits = int(np.searchsorted(words, word_index)), []
    for error in (error for error in errors if words[error.index] == word_index):
        if error.heard is None and error.kind != PhoneErrorKind.DROPPED:
            return None
        column = get_class_index(error.heard) if error.heard else DELETION
        edits.append(Edit(error.index - first, error.kind == PhoneErrorKind.ADDED, column))
    return find_edited_word(evidence.text.words[word_index], edits, competitor.words if competitor else ())
