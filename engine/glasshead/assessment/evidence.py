"""What the acoustic models' outputs say about one text: the attempt, its edits, its times and its competitor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.acoustic_model import AcousticOutput
from glasshead.assessment.alignment import compute_frame_spans
from glasshead.assessment.attempt_search import (
    Attempt,
    RecognizedPhones,
    find_attempt,
    recognize_phones,
    select_extra_frames,
)
from glasshead.assessment.edit_search import DELETION, Edit, EditSearchResult, search_edits
from glasshead.assessment.likelihood import compute_log_likelihood
from glasshead.assessment.phone_classes import VOWEL_COUNT, get_class_index, parse_classes
from glasshead.assessment.pronunciation_graph import (
    Slot,
    build_contrasting_slots,
    build_slots,
    find_differences,
)
from glasshead.phones import Phone
from glasshead.text.pronunciation import Pronunciation

_COMPETITOR_PRIOR = 5.5
"""Log odds added to the competitor's phones once it is the likelier text, so that they name the error."""
_MIN_OMISSION_SCORE = 8.0
_WEAK_VOWELS, _ARTICLE_ONSETS = list(parse_classes("ʌ ɪ")), list(parse_classes("ð"))


@dataclass(frozen=True)
class Evidence:
    output: AcousticOutput
    """With everything outside the attempt masked."""
    text: Pronunciation
    """The words that were attempted. All phone indices refer to it."""
    word_indices: list[int]
    """The index of each of those words in the whole text."""
    repair_count: int
    """The number of skipped stretches of speech: repetitions, false starts and fillers."""
    slots: list[Slot]
    search: EditSearchResult
    spans: NDArray[np.int_]
    margin: float | None
    contrast: list[Edit]
    """The edits that turn the text into its competitor."""

    @property
    def phone_words(self) -> NDArray[np.int_]:
        """The index in `text.words` of each phone."""
        return np.repeat(np.arange(len(self.text.words)), [len(word.phones) for word in self.text.words])


def _score_slots(output: AcousticOutput, slots: Sequence[Slot]) -> float:
    return float(np.mean([compute_log_likelihood(log_probs, slots) for log_probs in output.english_outputs]))


def compute_margin(output: AcousticOutput, text: Pronunciation, competitor: Pronunciation) -> float | None:
    """Return the log-likelihood ratio of two English texts, or None if their classes are identical."""
    if not find_differences(text.phones, competitor.phones):
        return None
    text_slots, competitor_slots = build_contrasting_slots(text, competitor)
    return _score_slots(output, text_slots) - _score_slots(output, competitor_slots)


def list_contrast_edits(text: Sequence[Phone], competitor: Sequence[Phone]) -> list[Edit]:
    """Return the edits, in English classes, that turn `text` into `competitor`."""
    edits, surplus = [], 0
    for i, j in find_differences(text, competitor):
        index = (j or 0) - surplus if i is None else i
        edits.append(Edit(index, i is None, DELETION if j is None else get_class_index(competitor[j])))
        surplus += (i is None) - (j is None)
    return edits


def _skip_article(phones: RecognizedPhones, attempt: Attempt, slots: Sequence[Slot]) -> Attempt:
    """Exclude “the” before a single word, and “a” unless it may be a prothetic vowel."""
    if slots[-1].word or not (attempt.matched_slots >= 0).any():
        return attempt
    prefix = np.flatnonzero(attempt.words[: int(np.argmax(attempt.matched_slots >= 0))] >= 0)
    if len(prefix) not in (1, 2) or phones.probabilities[prefix[-1], _WEAK_VOWELS].sum() < 0.2:
        return attempt
    is_consonant = [min(slot.accepted) >= VOWEL_COUNT for slot in slots[:2]]
    if (
        phones.probabilities[prefix[0], _ARTICLE_ONSETS].sum() > 0.03
        if len(prefix) == 2
        else is_consonant == [True, False]
    ):
        return replace(
            attempt, words=np.where(np.arange(len(attempt.words)) <= prefix[-1], -1, attempt.words)
        )
    return attempt


def locate_attempt(
    output: AcousticOutput, text: Pronunciation, competitor: Pronunciation | None
) -> tuple[RecognizedPhones, Attempt, list[Slot]]:
    """Return the recognized phones, the attempt among them, and the slots of the text that it matches best."""
    silence = np.maximum(output.posteriors[:, -1], output.recognizer.silence_probabilities.repeat(2))
    phones = recognize_phones(output.ctc_log_probs, silence)
    # The head transcribes coughs and background voices, which the recognizer was trained to ignore.
    neighbours = (phones.frames[:, None] + np.arange(-2, 3)).clip(0, len(output.levels) - 1)
    speech = 1 - output.recognizer.silence_probabilities[neighbours, 0].min(axis=1, keepdims=True)
    peaks = np.exp(output.recognizer.english_log_probs[neighbours, :-1]).max(axis=1)
    phones = replace(phones, probabilities=(speech**2 * phones.probabilities + peaks) / 2)
    candidates = [
        (find_attempt(phones, slots), slots) for slots in map(build_slots, filter(None, (text, competitor)))
    ]
    if len(candidates) > 1 and len(text.words) != candidates[1][1][-1].word + 1:
        del candidates[1]
    attempt, slots = min(candidates, key=lambda candidate: candidate[0].cost)
    return phones, _skip_article(phones, attempt, slots), slots


def _find_attempted_words(output: AcousticOutput, text: Pronunciation, attempt: Attempt) -> list[int]:
    """A word with no recognized phone counts as omitted only if the text is much likelier without it."""
    indices = list(range(len(text.words)))
    missing = sorted(set(indices) - set(attempt.words.tolist()))
    if not missing or len(missing) == len(indices):
        return indices
    slots = build_slots(text)
    runs = np.split(missing, np.flatnonzero(np.diff(missing) > 1) + 1)
    total = _score_slots(output, slots)
    for run in map(np.ndarray.tolist, runs):
        if (
            _score_slots(output, [slot for slot in slots if slot.word not in run]) - total
            > _MIN_OMISSION_SCORE
        ):
            indices = [index for index in indices if index not in run]
    return indices


def compute_evidence(
    output: AcousticOutput, text: Pronunciation, competitor: Pronunciation | None, duration: float
) -> Evidence:
    """Compare a recording of `duration` seconds with a text, in English classes."""
    phones, attempt, _ = locate_attempt(output, text, competitor)
    is_extra = attempt.words < 0
    output = output.mask_frames(select_extra_frames(phones, attempt, len(output.levels)))
    is_vowel = phones.probabilities.argmax(axis=1) < VOWEL_COUNT
    repair_count = len(set(np.cumsum(~is_extra)[is_extra & is_vowel].tolist()))

    margin = None if competitor is None else compute_margin(output, text, competitor) or 0.0
    word_indices = _find_attempted_words(output, text, attempt)
    if len(word_indices) < len(text.words):
        text, competitor = replace(text, words=tuple(text.words[index] for index in word_indices)), None
    slots = build_contrasting_slots(text, competitor)[0] if competitor else build_slots(text)
    contrast = list_contrast_edits(text.phones, competitor.phones) if competitor else []
    priors = dict.fromkeys(contrast, _COMPETITOR_PRIOR) if margin and margin < 0 else {}
    search = search_edits(output.english_outputs, slots, VOWEL_COUNT, priors)
    spans = compute_frame_spans(output, search.slots, duration)
    return Evidence(output, text, word_indices, repair_count, slots, search, spans, margin, contrast)
