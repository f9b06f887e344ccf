"""Calibration of the virtual coils against the Haskins vowel table and the phones' features."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from virtual_coils import COIL_NAMES

from glasshead.coils import Utterance
from glasshead.coils.segmentation import Timeline, smoothstep
from glasshead.coils.synthesis import interpolate_offsets
from glasshead.phones import PHONES, Manner, Phone, Place, from_arpabet

X, Y, Z = range(3)
L1, L2, L3, L4, J1, T1, T2, T3, V1 = range(len(COIL_NAMES))
_COLUMNS = {"UL": L2, "LL": L3, "JAW": J1, "TT": T1, "TB": T2, "TR": T3}
_FRACTIONS = np.linspace(0, 1, 5)
_CORNER_ROUNDED = np.array([5.0, 7.0, 0.0])
"""The displacement of the right corner, in mm, from neutral to fully rounded lips."""
_UPPER_LIP_ROUNDED = np.array([2.2, 0.0, -0.9])
_LABIODENTAL_RETRACTION = -3.5
_BILABIAL_COMPRESSION = (-1.2, 1.5)
_TIP_X_BY_PLACE = {Place.DENTAL: 6.5, Place.ALVEOLAR: 0.0, Place.POSTALVEOLAR: -4.0}
"""The tip's x in mm, relative to an alveolar closure. MRI shows no teeth, so its places barely differ."""
_ALVEOLAR_FRICATIVE_ADVANCE = 2.5
_TIP_COUPLING = np.array([1, 0.85, 0.7])
"""The fraction of the tip's shift that T1, T2 and T3 take."""
_ASPIRATION_SECONDS = 0.025
_VOICED_ONSETS = (Manner.VOWEL, Manner.RHOTIC_VOWEL, Manner.APPROXIMANT, Manner.LATERAL)
_RELAXING_SECONDS = 0.3
_REST_OFFSETS = {L2: (0, -0.3), L3: (0, 1.2), T1: (2, 0), T2: (1, 0), T3: (0.5, 0)}
"""From the mean speech posture, as (x, z) in mm: the tip rests against the incisors, and the lips nearly meet."""
_FULL_VOWEL_SECONDS = 0.06

type VowelTable = dict[Phone, NDArray[np.floating]]
"""Positions of shape (5 time points, coils, 3), NaN where the table has no column."""


def read_vowel_table(path: Path) -> VowelTable:
    rows = defaultdict(list)
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            coils = np.full((len(COIL_NAMES), 3), np.nan)
            for column, coil in _COLUMNS.items():
                coils[coil, [X, Z]] = float(row[f"{column}x"]), float(row[f"{column}z"])
            rows[row["Vowel"], float(row["TimeAt"])].append(coils)
    return {
        symbol[0]: np.array([np.mean(rows[vowel, fraction], axis=0) for fraction in _FRACTIONS])
        for vowel in sorted({vowel for vowel, _ in rows})
        if (symbol := from_arpabet(vowel))
    }


def compute_vowel_courses(utterances: Sequence[Utterance], vowels: Sequence[Phone]) -> NDArray[np.floating]:
    """Return the mean positions of `vowels` in `utterances`, shape (vowels, 5 time points, coils, 3)."""
    values = defaultdict(list)
    for utterance in utterances:
        for item in utterance.phones:
            if item.end - item.start >= _FULL_VOWEL_SECONDS:
                values[item.phone].append(
                    utterance.trajectory.sample_at(item.start + _FRACTIONS * (item.end - item.start))
                )
    return np.array([np.mean(values[vowel], axis=0) for vowel in vowels])


def delay_labels(utterance: Utterance, seconds: float) -> Utterance:
    shifted_phones = tuple(
        replace(item, start=item.start + seconds, end=item.end + seconds) for item in utterance.phones
    )
    return replace(utterance, phones=shifted_phones)


def extend_aspirated_stops(utterance: Utterance) -> Utterance:
    """Extend each aspirated stop into the next phone, since labels aligned to audio end it at the onset of voicing."""
    phones = list(utterance.phones)
    for index, (stop, after) in enumerate(pairwise(utterance.phones)):
        is_after_s = index > 0 and phones[index - 1].phone.ipa == "s"
        is_aspirated = stop.phone.manner is Manner.STOP and not stop.phone.voiced and not is_after_s
        if is_aspirated and after.phone.manner in _VOICED_ONSETS:
            edge = stop.end + min(_ASPIRATION_SECONDS, (after.end - after.start) / 3)
            phones[index], phones[index + 1] = replace(phones[index], end=edge), replace(after, start=edge)
    return replace(utterance, phones=tuple(phones))


def fit_motion_lead(utterances: Sequence[Utterance], table: VowelTable) -> float:
    """Return the seconds by which labels aligned to the contours precede those of `table`, aligned to audio."""

    def compute_misfit(lead: float) -> float:
        courses = compute_vowel_courses(
            [delay_labels(utterance, lead) for utterance in utterances], list(table)
        )
        synthetic, reference = (
            course[..., [L3, J1], Z] - course[:, 2:3][..., [L3, J1], Z]
            for course in (courses, np.array(list(table.values())))
        )
        return -np.corrcoef(synthetic.mean(axis=0).ravel(), reference.mean(axis=0).ravel())[0, 1]

    return min((0.005 * step for step in range(9)), key=compute_misfit)


def replace_positions(utterance: Utterance, positions: NDArray[np.floating]) -> Utterance:
    return replace(utterance, trajectory=replace(utterance.trajectory, positions=positions))


def get_lip_rounding(phone: Phone | None) -> float:
    """Return 1 for fully rounded lips, 0 for neutral ones, and a negative value for spread ones."""
    if phone is None:
        return 0
    spreading = 0 if phone.backness is None else 0.35 * max(0, 1 - 2.5 * phone.backness)
    return phone.rounding or -spreading


def compute_lip_offsets(shape: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return coil offsets in mm, shape (..., coils, 3), for values of `get_lip_rounding`."""
    offsets = np.zeros((len(COIL_NAMES), 3))
    offsets[L1], offsets[L4], offsets[L2] = _CORNER_ROUNDED, _CORNER_ROUNDED * [1, -1, 1], _UPPER_LIP_ROUNDED
    return np.multiply.outer(shape, offsets)


def add_lip_rounding(utterance: Utterance, posture: NDArray[np.floating]) -> Utterance:
    """Add lip rounding, interpolated across the consonants that do not specify it."""
    timeline, times = Timeline.from_phones(utterance.phones), utterance.trajectory.times
    shapes = np.zeros((len(timeline.phones), 2, 2))
    for segment, phone in enumerate(timeline.phones):
        if phone and (phone.height is not None or phone.rounding):
            shapes[segment] = [[get_lip_rounding(phone), 1], [get_lip_rounding(_get_final_target(phone)), 1]]
        else:
            shapes[segment, :, 1] = 0.25
    kernel = np.exp(-0.5 * ((times[:, None] - times) / 0.045) ** 2)
    shape, weight = (kernel @ interpolate_offsets(shapes, timeline, times)).T
    positions = utterance.trajectory.positions.copy()
    # The upper lip moves less than one pixel of the scan, so half of its motion there is noise.
    positions[:, L2] = (positions[:, L2] + posture[L2]) / 2
    return replace_positions(utterance, positions + compute_lip_offsets(shape / weight))


def calibrate_speaker(
    utterances: Sequence[Utterance], table: VowelTable, posture: NDArray[np.floating]
) -> list[Utterance]:
    """Centre one speaker's coils on `posture`, and match the ranges and vowel means of `table`."""
    speaker_mean = np.concatenate([utterance.trajectory.positions for utterance in utterances]).mean(axis=0)
    middles = np.array([course[2] for course in table.values()])
    expected = middles - middles.mean(axis=0)

    def compute_vowel_space(items: Sequence[Utterance]) -> NDArray[np.floating]:
        values = compute_vowel_courses(items, list(table))[:, 2]
        return values - values.mean(axis=0)

    gain = np.ones_like(posture)
    for coil, axis in ((J1, X), (J1, Z), (L3, X), (L3, Z), (T3, Z)):
        gain[coil, axis] = (
            expected[:, coil, axis].std() / compute_vowel_space(utterances)[:, coil, axis].std()
        )
    utterances = [
        add_lip_rounding(
            replace_positions(item, posture + (item.trajectory.positions - speaker_mean) * gain), posture
        )
        for item in utterances
    ]
    shifts = dict(zip(table, np.nan_to_num(expected - compute_vowel_space(utterances)), strict=True))
    utterances = [_add_phone_offsets(utterance, shifts) for utterance in utterances]
    # The second pass restores what coarticulation takes from the first pass's shifts.
    utterances = separate_coronal_places(separate_coronal_places(utterances))
    return [relax_in_pauses(utterance, posture) for utterance in utterances]


def _get_expected_tip_x(phone: Phone) -> float | None:
    if phone.place not in _TIP_X_BY_PLACE or phone.manner in (Manner.APPROXIMANT, Manner.LATERAL):
        return None
    is_alveolar_fricative = phone.place is Place.ALVEOLAR and phone.manner is Manner.FRICATIVE
    return _TIP_X_BY_PLACE[phone.place] + is_alveolar_fricative * _ALVEOLAR_FRICATIVE_ADVANCE


def separate_coronal_places(utterances: Sequence[Utterance]) -> list[Utterance]:
    """Shift the tongue coils' x so that each coronal place has its `_TIP_X_BY_PLACE` on average."""
    observed = defaultdict(list)
    for utterance in utterances:
        for timed in utterance.phones:
            if (expected_x := _get_expected_tip_x(timed.phone)) is not None:
                observed[expected_x].append(utterance.trajectory.sample_at(timed.middle)[T1, X])
    alveolar_x = np.concatenate([np.subtract(x, expected_x) for expected_x, x in observed.items()]).mean()
    errors = {expected_x: alveolar_x + expected_x - np.mean(x) for expected_x, x in observed.items()}

    def shift_tongue(utterance: Utterance) -> Utterance:
        timeline, trajectory = Timeline.from_phones(utterance.phones), utterance.trajectory
        shifts = np.zeros((len(timeline.phones), 2, len(COIL_NAMES), 3))
        for segment, phone in enumerate(timeline.phones):
            if phone:
                shifts[segment, :, T1 : T3 + 1, X] = errors.get(_get_expected_tip_x(phone), 0) * _TIP_COUPLING
        return replace_positions(
            utterance, trajectory.positions + interpolate_offsets(shifts, timeline, trajectory.times)
        )

    return [shift_tongue(utterance) for utterance in utterances]


def _add_phone_offsets(utterance: Utterance, vowel_shifts: dict[Phone, NDArray[np.floating]]) -> Utterance:
    def get_offsets(phone: Phone | None) -> NDArray[np.floating]:
        values = np.zeros((len(COIL_NAMES), 3))
        if phone and phone.height is not None and phone.ipa not in ("ɝ", "ə"):
            values += vowel_shifts[find_nearest_vowel(phone, vowel_shifts)]
        if phone and phone.place is Place.LABIODENTAL:
            values[L3, X] = _LABIODENTAL_RETRACTION  # To the upper teeth, which MRI does not show.
        if phone and phone.place is Place.BILABIAL:
            values[[L2, L3], Z] = _BILABIAL_COMPRESSION  # Coils go on moving after the outlines have met.
        return values

    timeline = Timeline.from_phones(utterance.phones)
    shifts = np.array(
        [[get_offsets(phone), get_offsets(_get_final_target(phone))] for phone in timeline.phones]
    )
    return replace_positions(
        utterance,
        utterance.trajectory.positions + interpolate_offsets(shifts, timeline, utterance.trajectory.times),
    )


def relax_in_pauses(utterance: Utterance, posture: NDArray[np.floating]) -> Utterance:
    """Move the oral coils to a rest posture in pauses. The velum keeps its measured position."""
    positions = utterance.trajectory.positions.copy()
    silence = Timeline.from_phones(utterance.phones).compute_distance_to_speech(utterance.trajectory.times)
    rest = posture.copy()
    for coil, offset in _REST_OFFSETS.items():
        rest[coil, [X, Z]] += offset
    positions[:, :V1] += smoothstep(silence / _RELAXING_SECONDS)[:, None, None] * (rest - positions)[:, :V1]
    return replace_positions(utterance, positions)


def _get_final_target(phone: Phone | None) -> Phone | None:
    return PHONES[phone.offglide] if phone and phone.offglide else phone


def get_vowel_features(phone: Phone) -> NDArray[np.floating]:
    return np.array([phone.height, phone.backness, phone.rounding], float)


def find_nearest_vowel(phone: Phone, vowels: Iterable[Phone]) -> Phone:
    """Return the one of `vowels` nearest to `phone` in height, backness and tenseness; rounding breaks ties."""
    weights = np.array([1, 1, 0.3])
    height, backness, _ = get_vowel_features(phone)

    def compute_distance(other: Phone) -> float:
        tenseness = 0.4 * (phone.is_long != other.is_long and height > 0.6 and backness < 0.5)
        return float(
            np.hypot(
                np.linalg.norm((get_vowel_features(phone) - get_vowel_features(other)) * weights), tenseness
            )
        )

    return min(vowels, key=compute_distance)
