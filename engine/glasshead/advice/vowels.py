"""Differences between a target vowel and a produced phone."""

from dataclasses import replace

from glasshead.advice.articulatory_changes import Change, Difference
from glasshead.phones import PHONES, Manner, Phone, Place

_MIN_SIZE = 0.08
_MAX_ONSET_DISTANCE = 0.5
_OFFGLIDE_PHONES: dict[str | None, tuple[str, ...]] = {
    "ɪ": ("iː", "ɪ", "j"),
    "ʊ": ("uː", "ʊ", "w"),
    "ə": ("ə", "ɜː", "ʌ"),
}
# Above this height the jaw hardly moves, so the change names the tongue.
_CLOSE_VOWEL_HEIGHT = 0.6
_REDUCED_VOWELS = (PHONES["ə"], PHONES["ɚ"])
_LENGTH_PAIRS = [
    set(pair.split())
    for pair in ("iː ɪ", "eː ɛ", "eː ɪ", "oː ʊ", "ɛː ɛ", "oː ɔ", "uː ʊ", "yː ʏ", "øː œ", "ɔː ɒ")
]
# (target, heard) pairs whose primary change is not the largest feature difference.
_PRIMARY_CHANGES = {
    ("ʉː", "yː"): Change.LIPS_ROUND,
    ("yː", "ʉː"): Change.LIPS_ROUND,
    ("uː", "ʊ"): Change.LIPS_ROUND,
    ("ʊ", "uː"): Change.LIPS_SPREAD,
    ("aʊ", "oʊ"): Change.JAW_OPEN,
    ("aʊ", "əʊ"): Change.JAW_OPEN,
    ("ɑ", "oʊ"): Change.JAW_OPEN,
    ("ʌ", "ə"): Change.JAW_OPEN,
    ("ɜː", "ə"): Change.LONGER,
    ("ɜː", "ʌ"): Change.LONGER,
    ("ʌ", "ɜː"): Change.SHORTER,
    ("ɝ", "ɚ"): Change.LONGER,
    ("ɑː", "ɑ"): Change.LONGER,
    ("ɑ", "ɑː"): Change.SHORTER,
    ("ɔː", "ɔ"): Change.LONGER,
    ("iː", "j"): Change.LONGER,
    ("uː", "w"): Change.LONGER,
    ("ɝ", "ɹ"): Change.LONGER,
    ("ɚ", "ɹ"): Change.LONGER,
}


def compute_vowel_differences(target: Phone, heard: Phone, *, contrasts_length: bool) -> list[Difference]:
    """Return the changes from `heard` to `target`. `contrasts_length` ranks duration before quality."""
    differences = (
        _compute_quality_differences(target, heard)
        if heard.height is not None
        else [Difference(_select_release_change(heard), 0.8)]
    )
    primary = _PRIMARY_CHANGES.get((target.ipa, heard.ipa))
    if contrasts_length and {target.ipa, heard.ipa} in _LENGTH_PAIRS:
        primary = Change.LONGER if target.is_long else Change.SHORTER
    elif target in _REDUCED_VOWELS and heard.manner == target.manner:
        primary = Change.SHORTER
    elif target.manner == Manner.RHOTIC_VOWEL != heard.manner and heard.place != Place.RETROFLEX:
        primary = primary or Change.TIP_CURL
    elif heard.manner == Manner.RHOTIC_VOWEL != target.manner:
        primary = Change.TIP_DOWN
    if primary:
        return [Difference(primary), *(other for other in differences if other.change != primary)]
    return differences or [Difference(Change.LONGER if target.is_long else Change.SHORTER, 0.2)]


def _select_release_change(heard: Phone) -> Change:
    """Return the change that removes the constriction of the consonant `heard`."""
    if heard.place == Place.GLOTTAL:
        return Change.VOICE_ON
    if heard.place == Place.DENTAL:
        return Change.TIP_BACK
    if heard.place in (Place.BILABIAL, Place.LABIODENTAL):
        return Change.LIPS_APART
    return Change.DORSUM_DOWN if heard.place in (Place.VELAR, Place.UVULAR) else Change.TIP_DOWN


def _compute_quality_differences(target: Phone, heard: Phone) -> list[Difference]:
    differences = _compute_position_differences(target, heard)
    if target.offglide == heard.offglide:
        return differences
    glide = Difference(Change.GLIDE if target.offglide else Change.STEADY)
    # If one vowel is the other's offglide, as in "see" and "say", the onset is the primary difference.
    diphthong, other = (target, heard) if target.offglide else (heard, target)
    is_offglide = other.ipa in _OFFGLIDE_PHONES[diphthong.offglide]
    is_glide_primary = _compute_onset_distance(target, heard) < _MAX_ONSET_DISTANCE and not is_offglide
    return [glide, *differences] if is_glide_primary else [*differences, glide]


def _compute_onset_distance(target: Phone, heard: Phone) -> float:
    return sum(difference.size for difference in _compute_position_differences(target, heard))


def _compute_position_differences(target: Phone, heard: Phone) -> list[Difference]:
    """Return the tongue, jaw and lip differences, largest first. A diphthong is represented by its onset."""
    assert target.height is not None and heard.height is not None
    assert target.backness is not None and heard.backness is not None
    height_delta, backness_delta = target.height - heard.height, target.backness - heard.backness
    rounding_delta = target.rounding - heard.rounding
    if height_delta > 0:
        vertical = Change.TONGUE_UP if target.height >= _CLOSE_VOWEL_HEIGHT else Change.JAW_CLOSE
    else:
        vertical = Change.TONGUE_DOWN if target.height > 0.7 else Change.JAW_OPEN
    differences = [
        Difference(vertical, abs(height_delta)),
        Difference(
            Change.TONGUE_BACK if backness_delta > 0 else Change.TONGUE_FORWARD, 0.8 * abs(backness_delta)
        ),
        Difference(
            Change.LIPS_ROUND if rounding_delta > 0 else Change.LIPS_SPREAD, 0.75 * abs(rounding_delta)
        ),
    ]
    differences.sort(key=lambda difference: -difference.size)
    return [
        replace(difference, size=round(difference.size, 2))
        for difference in differences
        if difference.size >= _MIN_SIZE
    ]
