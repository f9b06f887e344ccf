"""Assessment in languages other than English, with the multilingual recognizer and the language's data file.

Only contrasts that the benchmark has validated on held-out speakers give a verdict.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from glasshead.assessment.edit_search import DELETION, search_edits
from glasshead.assessment.likelihood import Table, compute_log_likelihood
from glasshead.assessment.phone_classes import IPA_CLASSES, IPA_VOWEL_COUNT, parse_ipa_classes
from glasshead.assessment.pronunciation_graph import Slot
from glasshead.assessment.result import Cause, Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.assessment.scorer import compute_sigmoid
from glasshead.phones import PHONES, Language, Phone, get_language
from glasshead.storage.paths import ASSETS
from glasshead.text.pronunciation import Pronunciation

VALIDATED_CONTRASTS_PATH = ASSETS / "languages" / "validated_contrasts.json"
CLASS_COUNTS_PATH = ASSETS / "models" / "ipa_class_counts.json"
_PASS_THRESHOLD, _ERROR_THRESHOLD = -0.5, 1.0
"""Log-likelihood ratios of a substitute to the expected phone."""
_UNNAMED_PENALTY = 2.0
"""A substitute that is not the competitor's needs this much more evidence."""
_OTHER_EDIT_THRESHOLD = 9.0
_MIN_OTHER_WORD_EDIT = 4.0

type Contrast = tuple[str, str]


def get_recognition_classes(phone: Phone, language: Language) -> set[int]:
    """Return the columns of `IPA_CLASSES` that `language` accepts for `phone`."""
    symbol = phone.ipa if phone.ipa in IPA_CLASSES else phone.nearest_recorded.ipa
    default = symbol if symbol in IPA_CLASSES else "ə" if phone.is_vowel else "t"
    return parse_ipa_classes(language.recognition.get(phone.ipa, default))


@cache
def load_validated_contrasts(language_code: str) -> frozenset[Contrast]:
    """Return the validated (expected, substitute) pairs of a language, in IPA."""
    contrasts = json.loads(VALIDATED_CONTRASTS_PATH.read_bytes()).get(language_code, {})
    return frozenset((target, other) for target, others in contrasts.items() for other in others.split())


def _build_slots(phones: Sequence[Phone], language: Language) -> list[Slot]:
    return [
        Slot(get_recognition_classes(phone, language), index > 0 and phone == phones[index - 1], index)
        for index, phone in enumerate(phones)
    ]


@dataclass(frozen=True)
class _Substitution:
    index: int
    produced: Phone
    score: float
    """The log-likelihood ratio to the expected phone."""


@cache
def _load_class_counts() -> Table:
    counts = json.loads(CLASS_COUNTS_PATH.read_bytes())
    return np.array([counts[symbol] for symbol in IPA_CLASSES])


def _score_substitution(log_probs: Table, slots: list[Slot], index: int, columns: set[int]) -> float:
    """Classes that both phones accept are evidence for neither.

    Each likelihood is divided by its class's frequency in training, or rare phones would never be recognized.
    """
    accepted = slots[index].accepted
    if not (accepted - columns and columns - accepted):
        return -np.inf
    scores = {
        column: compute_log_likelihood(log_probs, [*slots[:index], Slot({column}), *slots[index + 1 :]])
        - np.log(_load_class_counts()[column])
        for column in accepted ^ columns
    }
    return float(max(scores[c] for c in columns - accepted) - max(scores[c] for c in accepted - columns))


def _list_competitor_substitutions(text: Pronunciation, competitor: Pronunciation | None) -> dict[int, Phone]:
    if competitor is None or len(competitor.phones) != len(text.phones):
        return {}
    return {
        i: other
        for i, (phone, other) in enumerate(zip(text.phones, competitor.phones, strict=True))
        if phone != other
    }


def judge_contrasts(judgement: Judgement, ipa_log_probs: Table) -> Judgement:
    """Give an undecided judgement its verdict, margin and scores from the recognizer's `ipa_log_probs`."""
    text, competitor, language = judgement.text, judgement.against, get_language(judgement.text.language)
    validated = load_validated_contrasts(language.code)
    search = search_edits([ipa_log_probs], slots := _build_slots(text.phones, language), IPA_VOWEL_COUNT)
    named = _list_competitor_substitutions(text, competitor)
    worst: list[_Substitution] = []
    margin, error_indices = 0.0, set()
    for index, phone in enumerate(text.phones):
        symbols = language.substitutes.get(phone.ipa, "").split()
        # A named competitor directs the assessment to its contrast.
        is_target = not named or phone in {text.phones[i] for i in named}
        produced = {PHONES[s] for s in symbols if is_target and any(p == phone.ipa for p, _ in validated)}
        options = []
        for other in produced | ({named[index]} if index in named else set()):
            score = _score_substitution(ipa_log_probs, slots, index, get_recognition_classes(other, language))
            margin -= score if other == named.get(index) and np.isfinite(score) else 0
            options.append(
                _Substitution(index, other, score - _UNNAMED_PENALTY * (other != named.get(index)))
            )
        # Any substitute may name an error or withhold a pass, but only a validated one establishes an error.
        if any(o.score > _ERROR_THRESHOLD and (phone.ipa, o.produced.ipa) in validated for o in options):
            error_indices.add(index)
        worst += sorted(options, key=lambda option: -option.score)[:1]
    if competitor and not named:
        competitor_slots = _build_slots(competitor.phones, language)
        margin = compute_log_likelihood(ipa_log_probs, slots) - compute_log_likelihood(
            ipa_log_probs, competitor_slots
        )

    phone_scores = compute_sigmoid((5 - search.scores.max(axis=1)) / 2)
    for substitution in worst:
        phone_scores[substitution.index] = compute_sigmoid(-substitution.score / 1.5)
    judgement = replace(
        judgement,
        phones=tuple(replace(p, score=float(s)) for p, s in zip(judgement.phones, phone_scores, strict=True)),
        margin=margin if competitor else None,
        closer_to=competitor and ("text" if margin >= 0 else "against"),
    )
    is_validated = bool(named) and all(
        (text.phones[i].ipa, other.ipa) in validated for i, other in named.items()
    )
    if not (is_validated if competitor else worst):
        return replace(judgement, cause=Cause.NOT_VALIDATED)

    errors = [
        PhoneError(
            PhoneErrorKind.SUBSTITUTED, s.index, text.phones[s.index], s.produced, compute_sigmoid(s.score)
        )
        for s in sorted(worst, key=lambda substitution: -substitution.score)
        if s.index in error_indices
    ]
    other_edits = {edit: score for edit, score in search.edits.items() if score > _MIN_OTHER_WORD_EDIT}
    if len(other_edits) >= max(3, 0.7 * len(text.phones)):
        errors.insert(0, PhoneError(PhoneErrorKind.OTHER_WORD, 0, None, None))
    if errors:
        return replace(judgement, verdict=Verdict.ERROR, phone_errors=tuple(errors))
    # The recognizer is not validated on the other phones, so a mismatch there withholds a pass but is no error.
    targets = {substitution.index for substitution in worst}
    uncertain = [s.index for s in worst if s.score > _PASS_THRESHOLD] + [
        min(edit.index, len(text.phones) - 1)
        for edit, score in other_edits.items()
        if score > _OTHER_EDIT_THRESHOLD or (edit.index in targets and edit.column == DELETION)
    ]
    if uncertain:
        return replace(judgement, cause=Cause.CLOSE_CALL, uncertain_phone_index=uncertain[0])
    return replace(judgement, verdict=Verdict.CORRECT)
