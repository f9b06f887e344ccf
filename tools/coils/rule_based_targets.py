"""Targets built from features: for phones that no recording covers, and for the glides of diphthongs."""

import numpy as np
from calibration import (
    J1,
    L1,
    L2,
    L3,
    L4,
    T1,
    T2,
    T3,
    X,
    Z,
    compute_lip_offsets,
    find_nearest_vowel,
    get_lip_rounding,
    get_vowel_features,
)
from numpy.typing import NDArray

from glasshead.phones import PHONES, Manner, Phone, Place

_PLACE_OFFSETS = {
    Place.RETROFLEX: {T1: (-7, 4), T2: (-4, -2), T3: (-2, -1)},
    Place.ALVEOLOPALATAL: {T1: (1.5, -2), T2: (3, 2), T3: (3, 3)},
    Place.UVULAR: {T1: (-5, -4), T2: (-6, -6), T3: (-7, -2)},
}
"""Forward and up, in mm, from the nearest recorded phone's place."""
_TRILL = {T2: (-3, -3), T3: (-3, -1), J1: (-0.5, -2)}
_CLOSURE_OPENED = {T2: (0, -1.5), T3: (0, -2)}
_CLOSER = {"ɪ": "iː", "ʊ": "uː"}
_LOWER_LIP_ROUNDED = (2.0, 2.5)


def build_rule_based_targets(recorded: dict[str, NDArray[np.floating]]) -> dict[str, NDArray[np.floating]]:
    """Return targets of shape (2, coils, 3): the nearest phone of `recorded`, offset by the difference in features."""
    monophthongs = [
        phone for ipa in recorded if (phone := PHONES[ipa]).manner is Manner.VOWEL and not phone.offglide
    ]
    monophthongs.remove(PHONES["ə"])  # It has no shape of its own, only its neighbours'.
    tongue_features = np.array([[*get_vowel_features(phone)[:2], 1] for phone in monophthongs])
    shapes = np.array([recorded[phone.ipa][0] for phone in monophthongs])
    slopes = np.linalg.lstsq(tongue_features, shapes.reshape(len(monophthongs), -1))[0][:2].reshape(
        2, *shapes.shape[1:]
    )
    # English rounds only back vowels, so the lips' slope on backness is really rounding.
    slopes[1, [L1, L2, L3, L4, J1]] = 0
    slopes[0, [L1, L2, L4], :Z] = 0

    def build_start_target(phone: Phone) -> NDArray[np.floating]:
        if phone.manner is Manner.RHOTIC_VOWEL:
            base_phone = PHONES["ɝ"]
        else:
            base_phone = find_nearest_vowel(phone, monophthongs) if phone.is_vowel else phone.nearest_recorded
        rounding_change = get_lip_rounding(phone) - get_lip_rounding(base_phone)
        target = recorded[base_phone.ipa][0] + compute_lip_offsets(np.array(rounding_change))
        target[L3, [X, Z]] += np.multiply(_LOWER_LIP_ROUNDED, rounding_change)
        if phone.place is None:
            return target + np.tensordot(
                (get_vowel_features(phone) - get_vowel_features(base_phone))[:2], slopes, 1
            )
        offset_tables = [_PLACE_OFFSETS.get(phone.place, {})]
        if phone.manner is Manner.TRILL:
            offset_tables.append(_TRILL)
        if phone.manner is Manner.FRICATIVE and base_phone.manner is Manner.STOP:
            offset_tables.append(_CLOSURE_OPENED)
        for coil, offset in (item for table in offset_tables for item in table.items()):
            target[coil, [X, Z]] += offset
        return target

    def build_end_target(phone: Phone) -> NDArray[np.floating]:
        if not phone.offglide:
            return build_start_target(phone)
        return (recorded[phone.offglide][0] + recorded[_CLOSER.get(phone.offglide, phone.offglide)][0]) / 2

    # Fluent diphthongs barely glide, and a learner should see the whole movement.
    return {
        ipa: np.array([build_start_target(phone), build_end_target(phone)])
        for ipa, phone in PHONES.items()
        if ipa not in recorded or phone.offglide
    }
