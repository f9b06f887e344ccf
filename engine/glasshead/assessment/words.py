"""Extend the judgement of the attempted words to the whole text, with a status and score for each word."""

from dataclasses import replace

import numpy as np

from glasshead.assessment.result import (
    JudgedPhone,
    JudgedWord,
    Judgement,
    PhoneError,
    PhoneErrorKind,
    Verdict,
    WordStatus,
)
from glasshead.text.pronunciation import Pronunciation

_FLAGGED_KINDS = (
    PhoneErrorKind.SUBSTITUTED,
    PhoneErrorKind.DROPPED,
    PhoneErrorKind.UNCLEAR,
    PhoneErrorKind.UNASPIRATED,
)


def _flag_phones(judgement: Judgement) -> list[JudgedPhone]:
    phones = list(judgement.phones)
    for error in (error for error in judgement.phone_errors if error.kind in _FLAGGED_KINDS):
        is_named = error.heard is not None or error.kind == PhoneErrorKind.DROPPED
        phone = phones[error.index]
        phones[error.index] = (
            replace(phone, heard=error.heard) if is_named else replace(phone, is_unclear=True)
        )
    return phones


def _get_word_status(judgement: Judgement, word_index: int) -> WordStatus:
    last = len(judgement.phones) - 1
    errors, accents = (
        [error.kind for error in group if judgement.phones[min(error.index, last)].word == word_index]
        for group in (judgement.phone_errors, judgement.accents)
    )
    if errors:
        return WordStatus.STRESS if errors[0] == PhoneErrorKind.STRESS else WordStatus.ERROR
    is_uncertain = (index := judgement.uncertain_phone_index) is not None and judgement.phones[
        index
    ].word == word_index
    return WordStatus.ACCENTED if accents or is_uncertain else WordStatus.CORRECT


def build_word_results(
    judgement: Judgement, text: Pronunciation, word_indices: list[int], word_scores: list[float]
) -> Judgement:
    """Return the judgement of the whole `text`, given that of its words at `word_indices`.

    Parameters
    ----------
    judgement
        Its phones and errors index the attempted words only.
    word_scores
        One score from 0 to 1 for each attempted word.
    """
    flagged = _flag_phones(judgement)
    phones: list[JudgedPhone] = []
    words, omissions, phone_indices = [], [], []
    for index, word in enumerate(text.words):
        if index in word_indices:
            position = word_indices.index(index)
            attempted = [replace(phone, word=index) for phone in flagged if phone.word == position]
            phone_indices += range(len(phones), len(phones) + len(attempted))
            phones += attempted
            status = _get_word_status(judgement, position)
            words.append(
                JudgedWord(word.text, attempted[0].start, attempted[-1].end, word_scores[position], status)
            )
            continue
        time = phones[-1].end if phones else flagged[0].start
        omissions.append(PhoneError(PhoneErrorKind.OMITTED_WORD, len(phones), None, None))
        phones += [
            JudgedPhone(phone, time, time, 0.0, None, word=index, stress=stress)
            for phone, stress in zip(word.phones, word.stress, strict=True)
        ]
        words.append(JudgedWord(word.text, time, time, 0.0, WordStatus.OMITTED))
    phone_indices.append(phone_indices[-1] + 1)
    errors, accents = (
        tuple(replace(error, index=phone_indices[error.index]) for error in group)
        for group in (judgement.phone_errors, judgement.accents)
    )
    uncertain = judgement.uncertain_phone_index
    judgement = replace(
        judgement,
        text=text,
        phones=tuple(phones),
        words=tuple(words),
        phone_errors=errors,
        accents=accents,
        uncertain_phone_index=None if uncertain is None else phone_indices[uncertain],
    )
    if not omissions or (errors and errors[0].kind == PhoneErrorKind.OTHER_WORD):
        return judgement
    return replace(
        judgement,
        verdict=Verdict.ERROR,
        phone_errors=(*omissions, *errors),
        cause=None,
        uncertain_phone_index=None,
        recognized_word=None,
        score=(judgement.score or 0) * float(np.mean([phone.end > phone.start for phone in phones])),
    )
