"""Which variant of a phone its context selects."""

from collections.abc import Sequence

from glasshead.head.target_poses import Allophone
from glasshead.phones import Manner, Place, TimedPhone

_UNASPIRATED_LANGUAGES = ("fr",)
_FRONT_BACKNESS = 0.3
_DENTAL_LANGUAGES = ("sv-SE", "fr-FR")
"""Their t, d, n and l are dental in every context."""
_TAPPING_LANGUAGE = "en-US"
_SONORANT_ONSETS = (Manner.APPROXIMANT, Manner.LATERAL, Manner.TRILL)


def is_aspirated(phrase: Sequence[TimedPhone], index: int, language: str) -> bool:
    """Return whether `phrase[index]` is a voiceless stop or affricate that starts the phrase or a stressed syllable.

    A stop after s is unaspirated, as is every French one.
    """
    phone, following = phrase[index].phone, phrase[index + 1 : index + 3]
    if phone.manner not in (Manner.STOP, Manner.AFFRICATE) or phone.voiced:
        return False
    if language.startswith(_UNASPIRATED_LANGUAGES) or (index and phrase[index - 1].phone.ipa == "s"):
        return False
    if following and following[0].phone.manner in _SONORANT_ONSETS:
        following = following[1:]
    return bool(following) and following[0].phone.is_vowel and (index == 0 or following[0].stress > 0)


def _is_tap(phrase: Sequence[TimedPhone], index: int) -> bool:
    """t or d after a stressed vowel and before an unstressed one, unless the audio has a stop's burst."""
    timed, following = phrase[index], phrase[index + 1 : index + 3]
    preceding = [item for item in phrase[max(index - 2, 0) : index] if item.phone.ipa != "ɹ"]
    if timed.phone.ipa not in ("t", "d") or timed.release is not None or not (preceding and following):
        return False
    is_before_syllabic_n = [item.phone.ipa for item in following] == ["ə", "n"]
    is_after_stress = preceding[-1].phone.is_vowel and preceding[-1].stress > 0
    return (
        is_after_stress and following[0].phone.is_vowel and not (following[0].stress or is_before_syllabic_n)
    )


def select_allophones(phrase: Sequence[TimedPhone], index: int, language: str) -> frozenset[Allophone]:
    """Return the allophones of `phrase[index]`, where `phrase` is the speech between two pauses."""
    phone = phrase[index].phone
    following = phrase[index + 1].phone if index + 1 < len(phrase) else None
    is_coronal_closure = phone.place is Place.ALVEOLAR and phone.manner not in (
        Manner.FRICATIVE,
        Manner.TRILL,
    )
    is_prevocalic = following is not None and (following.is_vowel or following.ipa == "j")
    is_velar_closure = phone.place is Place.VELAR and phone.manner in (Manner.STOP, Manner.NASAL)
    vowel_backness = (
        following.backness if following and is_prevocalic else phrase[max(index - 1, 0)].phone.backness
    )
    conditions = {
        Allophone.NASALIZED: phone.is_vowel and following and following.manner is Manner.NASAL,
        Allophone.DENTALIZED: is_coronal_closure
        and (language in _DENTAL_LANGUAGES or (following and following.place is Place.DENTAL)),
        Allophone.FRONTED: is_velar_closure
        and vowel_backness is not None
        and vowel_backness < _FRONT_BACKNESS,
        Allophone.DARK: phone.ipa == "l" and language.startswith("en") and not is_prevocalic,
        Allophone.REDUCED: phone.ipa == "ð" and following and following.ipa in ("ə", "ɚ"),
        Allophone.TAP: language == _TAPPING_LANGUAGE and _is_tap(phrase, index),
    }
    return frozenset(allophone for allophone, applies in conditions.items() if applies)
