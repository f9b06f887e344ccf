"""Assess a recording against its text, and a competitor if there is one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from glasshead.assessment.acoustic_model import average_over_spans, run_acoustic_model
from glasshead.assessment.alignment import MAX_RECORDING_SECONDS, build_timed_phones, check_length
from glasshead.assessment.audio_quality import AudioQuality, find_signal_defect
from glasshead.assessment.contrasts import judge_contrasts
from glasshead.assessment.detector import Detector, apply_detectors
from glasshead.assessment.english import judge_english
from glasshead.assessment.evidence import Evidence, compute_evidence
from glasshead.assessment.likelihood import Table
from glasshead.assessment.phone_classes import CLASSES, SILENCE, get_class_index
from glasshead.assessment.result import Cause, JudgedPhone, Judgement, Verdict
from glasshead.assessment.scorer import Scores, compute_scores
from glasshead.assessment.words import build_word_results
from glasshead.audio import Sound
from glasshead.phones import Phone, get_language, load_languages
from glasshead.text import Pronunciation, pronounce

REASONS = {
    Cause.NO_SIGNAL: "No sound reached the microphone: check that the right one is chosen, is not muted, "
    "and that Glasshead has permission to use it.",
    Cause.SILENCE: "The recording is silent: speak up, or move closer to the microphone.",
    Cause.NOISE: "The recording holds noise but no clear speech: find a quieter place, or move closer.",
    Cause.CLIPPED: "The recording is so loud that it is clipped: move back, or turn the microphone down.",
    Cause.CUT_OFF: "The word is cut off: start speaking after the recording starts, and finish before it stops.",
    Cause.TOO_LONG: f"The recording is longer than the limit of {MAX_RECORDING_SECONDS} seconds.",
    Cause.NARROW_BAND: "The recording has telephone quality (8 kHz), which hides the hiss of sounds like s and sh.",
    Cause.NOT_VALIDATED: "The assessment has not been tested on this contrast, so a teacher must judge it.",
    Cause.CLOSE_CALL: "That was too close to call.",
}
_REPAIR_FLUENCY_FACTOR = 0.92
"""The scorer sees no skipped speech, so each repetition, false start or filler lowers fluency by this factor."""
_ENGLISH = {ipa for language in load_languages().values() if language.is_english for ipa in language.phones}


def judge(
    sound: Sound,
    text: str | Pronunciation,
    against: str | Pronunciation | None = None,
    *,
    detectors: Sequence[Detector] = (),
) -> Judgement:
    """Assess the last complete attempt at `text` in a recording.

    Parameters
    ----------
    sound
        At most `MAX_RECORDING_SECONDS` long, at any rate.
    text
        What should have been said. A string is pronounced as American English.
    against
        A competitor that may have been said instead. A string is pronounced in the language of `text`.
    detectors
        A teacher's detectors, which decide the phones that they were trained on, in any language.

    Returns
    -------
    The verdict, with times, scores and errors for each phone and word. A recording that cannot be assessed
    gives the verdict `unusable`, not an exception.

    Raises
    ------
    GlassheadError
        If `text` or `against` has more than `MAX_PHONES` phones.
    """
    text = pronounce(text) if isinstance(text, str) else text
    against = pronounce(against, text.language) if isinstance(against, str) else against
    for pronunciation in filter(None, (text, against)):
        check_length(pronunciation)
    judgement = _assess_recording(sound, text, against, detectors)
    if isinstance(judgement, Cause):
        judgement = Judgement(Verdict.UNUSABLE, text, against, cause=judgement)
    return replace(judgement, reason=REASONS[judgement.cause] if judgement.cause else "")


def _assess_recording(
    sound: Sound, text: Pronunciation, against: Pronunciation | None, detectors: Sequence[Detector]
) -> Judgement | Cause:
    if cause := find_signal_defect(sound):
        return cause
    quality, output = AudioQuality(sound), run_acoustic_model(sound)
    is_lone_consonant = len(text.phones) == 1 and not text.phones[0].is_vowel
    if cause := quality.find_unusable_cause(output, is_lone_consonant=is_lone_consonant):
        return cause

    evidence = compute_evidence(output, text, against, sound.duration)
    scores = compute_scores(evidence)
    judgement = _create_undecided_judgement(evidence, scores, against, sound.duration)
    is_english = _is_english(text, against)
    if is_english and _has_distinct_classes(evidence, against):
        judgement = judge_english(judgement, evidence, scores, quality)
    elif is_english:
        judgement = replace(judgement, cause=Cause.NOT_VALIDATED)
    else:
        judgement = judge_contrasts(judgement, evidence.output.recognizer.ipa_log_probs)
    judgement = apply_detectors(judgement, detectors, sound.duration)
    if judgement.verdict != Verdict.CORRECT:
        if quality.is_noisy(output) and not is_lone_consonant:
            return Cause.NOISE
        if quality.is_truncation_error(judgement.phone_errors, len(judgement.phones)):
            return Cause.CUT_OFF

    if (index := judgement.uncertain_phone_index) is not None:
        judgement = replace(judgement, uncertain_phone_index=min(index, len(judgement.phones) - 1))
    # The scorer's word and sentence outputs were trained on English only.
    values = scores.word_scores if is_english else [phone.score for phone in judgement.phones]
    word_scores = np.bincount(evidence.phone_words, values) / np.bincount(evidence.phone_words)
    judgement = judgement if is_english else replace(judgement, score=float(word_scores.mean()))
    return build_word_results(judgement, text, evidence.word_indices, word_scores.tolist())


def _is_english(text: Pronunciation, against: Pronunciation | None) -> bool:
    phones = text.phones + (against.phones if against else ())
    return get_language(text.language).is_english and all(phone.ipa in _ENGLISH for phone in phones)


def _has_distinct_classes(evidence: Evidence, against: Pronunciation | None) -> bool:
    """ə and ʌ differ only in stress, but British ɒ and ɑː are two vowels in one class."""
    if against is None or evidence.contrast or len(evidence.text.phones) != len(against.phones):
        return True
    pairs = zip(evidence.text.phones, against.phones, strict=True)
    return all(a == b or a.is_recorded or b.is_recorded for a, b in pairs)


def _create_undecided_judgement(
    evidence: Evidence, scores: Scores, against: Pronunciation | None, duration: float
) -> Judgement:
    output, margin = evidence.output, evidence.margin
    phones = tuple(
        JudgedPhone(
            t.phone, t.start, t.end, score, t.phone, _rank_posteriors(posteriors, t.phone), word, t.stress
        )
        for t, score, posteriors, word in zip(
            build_timed_phones(output, evidence.spans, evidence.text, duration),
            scores.phone_scores.tolist(),
            average_over_spans(output.posteriors[:, :SILENCE], evidence.spans),
            evidence.phone_words.tolist(),
            strict=True,
        )
    )
    return Judgement(
        Verdict.UNSURE,
        evidence.text,
        against,
        closer_to=None if margin is None else "text" if margin >= 0 else "against",
        phones=phones,
        margin=margin,
        clarity=-float(evidence.search.scores.max()),
        acoustic_output=output,
        score=scores.total,
        fluency=scores.fluency * _REPAIR_FLUENCY_FACTOR**evidence.repair_count,
        prosody=scores.prosody,
    )


def _rank_posteriors(posteriors: Table, expected: Phone) -> dict[Phone, float]:
    posteriors, expected_column = posteriors / posteriors.sum(), get_class_index(expected)
    return {
        expected if column == expected_column else CLASSES[column]: float(posteriors[column])
        for column in np.argsort(-posteriors)
        if posteriors[column] > 0.002 or column == expected_column
    }
