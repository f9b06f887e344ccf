"""Synthesizes several candidates for a phrase and keeps the one that the assessment rates highest."""

from collections.abc import Sequence
from dataclasses import replace

from glasshead.assessment import Cause, Judgement, Verdict, compute_margin, judge
from glasshead.audio import Sound
from glasshead.phones import Language, TimedPhone
from glasshead.text import Pronunciation, Word
from glasshead.voice.piper_phrase import synthesize_phrase
from glasshead.voice.speech import MARGIN_SECONDS, shift_phones

_STRICT_CANDIDATE_COUNT, _DEFAULT_CANDIDATE_COUNT = 18, 3
# Clarity thresholds in log odds. The threshold decays with each candidate, which bounds the latency.
_INITIAL_THRESHOLD, _MIN_THRESHOLD, _THRESHOLD_DECAY = 5.5, 1.5, 0.35
_HIGH_QUALITY_COST = 4
"""Synthesis time of a Piper “high” voice relative to the others; it multiplies the decay."""
_SHORT_WORD_PHONE_COUNT = 4
_MIN_PHONE_SECONDS = 0.015


def synthesize_best_candidate(
    words: Sequence[Word], competitor: Sequence[Word], language: Language, voice: str
) -> tuple[Sound, list[TimedPhone]]:
    """Synthesize a phrase until a candidate passes the assessment, and return the best candidate.

    A single word, or a phrase with a competitor, must also reach a clarity threshold, because Piper often
    produces a minimal-pair neighbour. Any other phrase must only pass.

    Parameters
    ----------
    words
        The phrase.
    competitor
        A phrase that the audio must not resemble; empty for none.
    language, voice
        The language and the name of its Piper voice.

    Returns
    -------
    tuple
        The audio without margins, and one timed phone per phone of `words`.
    """
    is_word = len(words) == 1
    is_strict = is_word or bool(competitor)
    # A reference must realize the displayed phones, not an accepted variant.
    exact_words = [replace(word, variants=(), alternative_stress_indices=()) for word in words]
    text = _join_words(exact_words if is_word else words, language)
    candidates, cost = [], _HIGH_QUALITY_COST if voice.endswith("-high") else 1
    # Clarity is a minimum over phones, so it falls with the phone count.
    length_allowance = 2 * max(len(text.phones) - _SHORT_WORD_PHONE_COUNT, 0) * is_word
    for index in range(_STRICT_CANDIDATE_COUNT if is_strict else _DEFAULT_CANDIDATE_COUNT):
        sound, phones = synthesize_phrase(words, language, voice, index)
        judgement = judge(sound.pad(MARGIN_SECONDS, MARGIN_SECONDS), text)
        rank = _rank_candidate(judgement, _join_words(competitor, language) if competitor else None)
        candidates.append((rank, sound, _get_aligned_phones(judgement, sound.duration) or phones))
        best = max(candidates, key=lambda candidate: candidate[0])
        threshold = max(
            _INITIAL_THRESHOLD - _THRESHOLD_DECAY * (cost * index + length_allowance), _MIN_THRESHOLD
        )
        if best[0] >= (True, 0, threshold) if is_strict else _is_acceptable(judgement):
            break
    return best[1:]


def _is_acceptable(judgement: Judgement) -> bool:
    return not judgement.phone_errors and judgement.cause != Cause.CLOSE_CALL


def _join_words(words: Sequence[Word], language: Language) -> Pronunciation:
    return Pronunciation(" ".join(word.text for word in words), tuple(words), language.code)


def _rank_candidate(judgement: Judgement, competitor: Pronunciation | None) -> tuple[bool, int, float]:
    """Return the sort key (verdict is correct, negated error count, clarity); higher is better."""
    text = judgement.text
    error_count = len(judgement.phone_errors) if judgement.phones else len(text.phones) + 1
    clarity = judgement.clarity or 0
    if competitor and judgement.acoustic_output:
        margin = compute_margin(judgement.acoustic_output, text, competitor)
        margin = _INITIAL_THRESHOLD if margin is None else margin
        clarity = min(clarity, margin) if len(text.words) == 1 else margin
    return judgement.verdict == Verdict.CORRECT, -error_count, clarity


def _get_aligned_phones(judgement: Judgement, duration: float) -> list[TimedPhone]:
    """Return the forced alignment, which is more accurate than Piper's; empty if a phone is too short."""
    phones = [
        replace(timed, start=max(timed.start, 0), end=min(timed.end, duration))
        for timed in shift_phones([judged.timed for judged in judgement.phones], -MARGIN_SECONDS)
    ]
    return phones if all(timed.end - timed.start >= _MIN_PHONE_SECONDS for timed in phones) else []
