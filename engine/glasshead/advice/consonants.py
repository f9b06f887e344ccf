"""Differences between a target consonant and a produced phone: place, then manner, then voicing."""

from glasshead.advice.articulatory_changes import Change, Difference
from glasshead.phones import PHONES, Manner, Phone, Place

# Coronal places of articulation, ranked from the teeth backwards.
_CORONAL_RANKS = {
    Place.DENTAL: 0,
    Place.ALVEOLAR: 1,
    Place.POSTALVEOLAR: 2,
    Place.ALVEOLOPALATAL: 2,
    Place.RETROFLEX: 3,
}
_DORSAL_PLACES = (Place.VELAR, Place.UVULAR)
_OCCLUSIVE_MANNERS = (Manner.STOP, Manner.AFFRICATE, Manner.NASAL)
_CLOSE_HEIGHT = 0.85
_SMALL_SIZE, _LARGE_SIZE = 0.25, 0.7
# The vowels that result from lengthening a glide.
_SYLLABIC_COUNTERPARTS = {"w": ("uː", "ʊ"), "j": ("iː", "ɪ"), "ɹ": ("ɝ", "ɚ")}
_ENGLISH_R = PHONES["ɹ"]


def compute_consonant_differences(target: Phone, heard: Phone, *, aspirating: bool) -> list[Difference]:
    """Return the changes from `heard` to `target`. `aspirating` turns voicing changes of stops into aspiration."""
    if heard.ipa in _SYLLABIC_COUNTERPARTS.get(target.ipa, ()):
        return [Difference(Change.SHORTER)]
    if target.place == Place.GLOTTAL:
        return [Difference(Change.AIR_BREATHE)]
    if heard.manner == Manner.RHOTIC_VOWEL:
        heard = _ENGLISH_R
    place, manner = _compute_place_difference(target, heard), _select_manner_change(target, heard)
    voice = _select_voicing_change(target, heard, aspirating)
    differences = [place] if place else []
    differences += [
        Difference(change) for change in (manner, voice) if change and not (place and place.change == change)
    ]
    # If the place of articulation is nearly correct, the manner takes priority.
    if place and manner and _is_manner_primary(target, heard):
        differences[:2] = differences[1::-1]
    return differences


def _is_manner_primary(target: Phone, heard: Phone) -> bool:
    if target.manner == Manner.TRILL:
        return heard.place in _CORONAL_RANKS
    return target.ipa == "ɕ" and heard.manner == Manner.AFFRICATE


def _compute_place_difference(target: Phone, heard: Phone) -> Difference | None:
    if target.ipa == "w":
        return Difference(_select_change_for_w(heard))
    if target.ipa == "j":
        if heard.place in _CORONAL_RANKS:
            return Difference(Change.TIP_BACK if heard.place == Place.DENTAL else Change.TIP_DOWN)
        return Difference(Change.TONGUE_FORWARD if heard.place in _DORSAL_PLACES else Change.TONGUE_UP)
    if target.place in _DORSAL_PLACES:
        return _compute_dorsal_difference(target, heard)
    # The tip is already curled in both, so only the manner differs.
    is_curled_pair = (target == _ENGLISH_R and heard.place == Place.RETROFLEX) or (
        target.ipa == "ʂ" and heard == _ENGLISH_R
    )
    if target.place == heard.place or is_curled_pair:
        return None
    if target.place == Place.BILABIAL:
        return Difference(Change.LIPS_TOGETHER)
    if target.place == Place.LABIODENTAL:
        return Difference(Change.LIPS_TO_TEETH)
    return _compute_coronal_difference(target, heard)


def _select_change_for_w(heard: Phone) -> Change:
    if heard.place == Place.LABIODENTAL:
        return Change.LIPS_OFF_TEETH
    if heard.place == Place.BILABIAL:
        return Change.LIPS_APART
    if heard.place in _CORONAL_RANKS:
        return Change.TIP_DOWN
    return Change.DORSUM_DOWN if heard.place in _DORSAL_PLACES else Change.LIPS_ROUND


def _compute_coronal_difference(target: Phone, heard: Phone) -> Difference:
    assert target.place is not None
    if target.place == Place.ALVEOLOPALATAL:
        if heard.place in (Place.POSTALVEOLAR, Place.RETROFLEX):
            return Difference(Change.TIP_DOWN)
        if heard.place in _DORSAL_PLACES:
            return Difference(Change.TONGUE_FORWARD)
        return Difference(Change.AIR_FRICTION if (heard.height or 0) > _CLOSE_HEIGHT else Change.TONGUE_UP)
    size = (
        _LARGE_SIZE
        if heard.place not in _CORONAL_RANKS
        else _SMALL_SIZE * abs(_CORONAL_RANKS[target.place] - _CORONAL_RANKS[heard.place])
    )
    if target == _ENGLISH_R or target.place == Place.RETROFLEX:
        return Difference(Change.TIP_CURL, size)
    if target.place == Place.DENTAL:
        return Difference(Change.TIP_FORWARD, size)
    if heard.place not in _CORONAL_RANKS or (heard == _ENGLISH_R and target.manner != Manner.FRICATIVE):
        return Difference(Change.TIP_UP, size)
    if heard.place == Place.ALVEOLOPALATAL and target.place == Place.POSTALVEOLAR:
        return Difference(Change.LIPS_ROUND)
    if heard.place == Place.ALVEOLOPALATAL and target.manner != Manner.FRICATIVE:
        return Difference(Change.TIP_UP, size)
    is_forward = _CORONAL_RANKS[target.place] < _CORONAL_RANKS[heard.place]
    return Difference(Change.TIP_FORWARD if is_forward else Change.TIP_BACK, size)


def _compute_dorsal_difference(target: Phone, heard: Phone) -> Difference | None:
    if heard.place in _DORSAL_PLACES and heard.manner != Manner.APPROXIMANT:
        if target.place != heard.place:
            return Difference(
                Change.DORSUM_BACK if heard.place == Place.VELAR else Change.DORSUM_FORWARD, _SMALL_SIZE
            )
        if target.manner == Manner.FRICATIVE and heard.manner == Manner.STOP:
            return Difference(Change.DORSUM_DOWN, _SMALL_SIZE)
        return None
    if target.manner == Manner.FRICATIVE and heard.place in (*_CORONAL_RANKS, Place.PALATAL):
        return Difference(Change.DORSUM_BACK, _LARGE_SIZE)
    is_close_vowel = heard.place in (None, Place.VELAR) and (heard.height or 0) > 0.7
    return Difference(Change.DORSUM_UP, _SMALL_SIZE if is_close_vowel else _LARGE_SIZE)


def _select_manner_change(target: Phone, heard: Phone) -> Change | None:
    if target.manner == heard.manner or heard.is_vowel:
        return None
    if target.manner == Manner.TRILL:
        return Change.TIP_TRILL
    if Manner.NASAL in (target.manner, heard.manner):
        return Change.NOSE_OPEN if target.manner == Manner.NASAL else Change.NOSE_CLOSE
    if target.manner == Manner.LATERAL:
        return Change.AIR_SIDES
    if target.manner == Manner.APPROXIMANT:
        return Change.AIR_SMOOTH
    if target.manner == Manner.FRICATIVE:
        return Change.AIR_FLOW if heard.manner in _OCCLUSIVE_MANNERS else Change.AIR_FRICTION
    if heard.manner in _OCCLUSIVE_MANNERS:
        return Change.AIR_FRICTION if target.manner == Manner.AFFRICATE else Change.AIR_SMOOTH
    return Change.AIR_BLOCK


def _select_voicing_change(target: Phone, heard: Phone, aspirating: bool) -> Change | None:
    if target.voiced == heard.voiced:
        return None
    if aspirating and target.manner in (Manner.STOP, Manner.AFFRICATE):
        return Change.PUFF_LESS if target.voiced else Change.PUFF_MORE
    return Change.VOICE_ON if target.voiced else Change.VOICE_OFF
