"""Find words whose primary stress is on the wrong syllable."""

import numpy as np

from glasshead.assessment.decision import is_isolated
from glasshead.assessment.evidence import Evidence
from glasshead.assessment.likelihood import Table
from glasshead.assessment.result import PhoneError, PhoneErrorKind
from glasshead.assessment.scorer import compute_sigmoid

# Log odds, by whether the word is isolated. In a sentence, rhythm legitimately weakens and shifts stress.
_THRESHOLDS = {True: 1.0, False: 2.0}


def score_stress_shifts(evidence: Evidence, stress_logits: Table) -> dict[int, float]:
    """Map each polysyllabic word's stressed vowel to the log odds that another vowel was stressed instead.

    Words without a primary stress, such as phones typed without stress marks, are not included.
    """
    shifts, first = {}, 0
    for word in evidence.text.words:
        accepted = [i for i, stress in enumerate(word.stress) if stress == 1]
        others = [
            i
            for i, phone in enumerate(word.phones)
            if phone.is_vowel and i not in (*accepted, *word.alternative_stress_indices)
        ]
        if accepted and others:
            logits = stress_logits[first : first + len(word.phones)]
            best_accepted = logits[[*accepted, *word.alternative_stress_indices]].max()
            shifts[first + accepted[0]] = float(np.max(logits[others]) - best_accepted)
        first += len(word.phones)
    return shifts


def find_stress_errors(evidence: Evidence, stress_logits: Table) -> list[PhoneError]:
    """Return one error for each word that is stressed on the wrong syllable."""
    return [
        PhoneError(PhoneErrorKind.STRESS, index, evidence.text.phones[index], None, compute_sigmoid(shift))
        for index, shift in score_stress_shifts(evidence, stress_logits).items()
        if shift > _THRESHOLDS[is_isolated(evidence)]
    ]
