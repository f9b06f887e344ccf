"""Each phone's target: its citation pose, and the bounds that any token of it must satisfy."""

import tomllib
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glasshead.head.curves import (
    compute_left_normals,
    compute_norms,
    gaussian,
    resample_curve,
    sample_spline,
    smoothstep,
)
from glasshead.head.midline import BACK, FRONT, POINT_INDICES, load_mri_midlines, measure_clearance
from glasshead.head.pose import POSE_SIZE, TONGUE, TONGUE_POINTS, Control, Pose, interpolate_poses
from glasshead.phones import PHONES, Manner, Phone, Place, RhoticShape
from glasshead.storage.paths import ASSETS

type Bounds = dict[Control, tuple[float, float]]
type Entry = dict[str, Any]

CLOSURE_GAP = (-1.8, -0.7)
"""The range of the midline's clearance in a closure, in mm. The mesh is flattened where it is negative."""
OPEN_GAP = (2.6, np.inf)
_CHANNEL_GAP = (1.45, 2.1)
_MIN_LIP_GAP, _MIN_DORSUM_GAP = 2.6, 1.5
_CLOSURES = (Manner.STOP, Manner.NASAL, Manner.LATERAL, Manner.TRILL)
_ORAL_AIR = {Manner.FRICATIVE: 1.0, Manner.STOP: 0.0, Manner.NASAL: 0.0}
_SONORANT_AIR = 0.45
_MRI_GAIN = 1.3
"""The scanned speech is fluent, so its shapes are less distinct than a teacher's."""
_APEX_TOLERANCE = np.array([1.8, 1.3, 1.1])
"""In mm: the x and the z of the tongue's highest point, and the difference in z between its two sides."""
_GLIDE_ROUNDING = 0.95
_REDUCED_VOWELS = ("ə", "ɚ")


class Allophone(StrEnum):
    """A variant of a phone. The consonants' values are keys of `[allophone]` in teaching.toml."""

    BUNCHED = "bunched"
    DARK = "dark"
    FRONTED = "fronted"
    TAP = "tap"
    DENTALIZED = "dentalized"
    REDUCED = "reduced"
    NASALIZED = "nasalized"


@dataclass(frozen=True, eq=False)
class Target:
    """A citation pose, and how far a token may deviate from it. Whatever has no bound follows the coils."""

    pose: Pose
    bounds: Bounds
    tongue_directions: NDArray[np.floating]
    """Shape (rows, 2 * TONGUE_POINTS): linear functions of the midline that must stay near the pose's."""
    tongue_tolerances: NDArray[np.floating]
    """Shape (rows,), mm."""
    constriction: NDArray[np.bool_] | None = None
    """The midline points of which the nearest to the roof must have a clearance within `gap`."""
    gap: tuple[float, float] = OPEN_GAP
    is_open: bool = True
    """Whether the tongue must be clear of the roof outside `constriction`."""
    is_relative: bool = False
    """Whether the bounds of the tongue and jaw move with the coils, so that the coils decide their position."""

    @property
    def closes_lips(self) -> bool:
        return self.pose[Control.LIP_GAP] < 0

    @property
    def closes_tongue(self) -> bool:
        return self.gap == CLOSURE_GAP


@cache
def _load_table() -> Entry:
    return tomllib.loads((ASSETS / "meshes" / "teaching.toml").read_text("utf-8"))


def _find_apex(midline: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return the highest point behind the blade, as a soft maximum so that it lies between the points."""
    body = midline[:23]
    return np.average(body, axis=0, weights=np.exp(4 * (body[:, 1] - body[:, 1].max())))


def _build_midline(entry: Entry) -> NDArray[np.floating]:
    shapes = load_mri_midlines()
    overall_mean = np.mean(list(shapes.values()), axis=0)
    midline = overall_mean + _MRI_GAIN * (
        np.mean([shapes[ipa] for ipa in entry["mri"]], axis=0) - overall_mean
    )
    # The lowered velum dents the mean dorsum, so the body is smoothed.
    midline[2:-2] += 0.4 * ((midline[:-4] + midline[4:]) / 2 - midline[2:-2])
    if "apex" in entry:
        midline += smoothstep(POINT_INDICES, 0, 17)[:, None] * (entry["apex"] - _find_apex(midline))
    body = midline[::4]
    return sample_spline(np.r_[body[body[:, 0] < entry["front"][0][0] - 5], entry["front"]], TONGUE_POINTS)


def _build_pose(entry: Entry) -> Pose:
    values = np.zeros(POSE_SIZE)
    values[TONGUE] = _build_midline(entry if "mri" in entry else _load_table()["rest"]).ravel()
    values[[Control.FOCUS_X, Control.FOCUS_Z]] = entry.get("focus", 0)
    controls = {key: value for key, value in entry.items() if key.upper() in Control.__members__}
    return Pose(values).replace(**{"lip_lift": 1.2, **controls, "focus": "focus" in entry})


def _constrict(pose: Pose, region: NDArray[np.bool_], gap: float) -> None:
    """Move the midline of `pose` in place until the nearest point of `region` is `gap` mm from the roof."""
    midline = pose.tongue
    for _ in range(4):
        (clearance,), (gradient,) = measure_clearance(midline[None], pose[Control.VELUM])
        nearest = np.argmin(np.where(region, clearance, np.inf))
        falloff = gaussian(compute_norms(midline - midline[nearest]), 20)
        midline += (gap - clearance[nearest]) * np.outer(falloff, gradient[nearest])
    midline[:] = resample_curve(midline, TONGUE_POINTS)


def _build_tongue_rows(pose: Pose, critical: str | None) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Return `Target.tongue_directions` and `Target.tongue_tolerances` for a key of `[tolerance]`."""
    selectors, normals = np.eye(TONGUE_POINTS), compute_left_normals(pose.tongue)
    rows = []
    for point, (across, along) in _load_table()["tolerance"].get(critical, {}).items():
        selector, normal = selectors[int(point)], normals[int(point)]
        rows += [(np.kron(selector, normal), across), (np.kron(selector, normal[::-1] * (1, -1)), along)]
    if critical == "body":
        apex = compute_norms(pose.tongue - _find_apex(pose.tongue)).argmin()
        slope = np.kron(selectors[apex + 3] - selectors[apex - 3], (0, 1))
        rows += zip([*np.kron(selectors[apex], np.eye(2)), slope], _APEX_TOLERANCE, strict=True)
    rows = [row for row in rows if np.isfinite(row[1])]
    return np.reshape([row[0] for row in rows], (-1, 2 * TONGUE_POINTS)), np.array([row[1] for row in rows])


def _bound_around(pose: Pose, **tolerances: float) -> Bounds:
    controls = {Control[name.upper()]: tolerance for name, tolerance in tolerances.items()}
    return {control: (pose[control] - size, pose[control] + size) for control, size in controls.items()}


def _bound_lips(pose: Pose, *, has_lip_shape: bool) -> Bounds:
    """Return bounds for lips that are open. Rounded lips must be at least as protruded as those of `pose`."""
    bounds = _bound_around(pose, tuck=0, compression=0.05) | {Control.LIP_GAP: (_MIN_LIP_GAP, np.inf)}
    if not has_lip_shape:
        return bounds
    width, protrusion, gap = pose[Control.LIP_WIDTH], pose[Control.PROTRUSION], pose[Control.LIP_GAP]
    if width < 0:
        return bounds | {
            Control.LIP_GAP: (max(0.88 * gap, _MIN_LIP_GAP), (1.1 if width < -0.8 else 1.3) * gap),
            Control.LIP_WIDTH: (width - 0.08, width + 0.02),
            Control.PROTRUSION: (protrusion - 0.03, protrusion + 0.12),
        }
    return bounds | {
        Control.LIP_GAP: (_MIN_LIP_GAP, 1.35 * gap),
        Control.LIP_WIDTH: (width - 0.2, width + 0.3),
        Control.PROTRUSION: (-np.inf, 0.15),
    }


def _make_read_only(pose: Pose) -> Pose:
    pose.values.flags.writeable = False
    return pose


@cache
def get_rest_pose() -> Pose:
    """Return the pose of a head ready to speak: the lips just apart and the velum raised."""
    return _make_read_only(_build_pose(_load_table()["rest"]))


@cache
def _build_anchor_vowels() -> NDArray[np.floating]:
    return np.array([_build_pose(vowel).values for vowel in _load_table()["vowel"]])


def _interpolate_vowel(height: float, backness: float) -> Pose:
    """Interpolate the table's vowels with a linear radial basis and an affine term."""
    anchors = np.array([(vowel["height"], vowel["backness"]) for vowel in _load_table()["vowel"]])

    def compute_terms(points: NDArray[np.floating]) -> NDArray[np.floating]:
        return np.c_[compute_norms(points[:, None] - anchors), np.ones(len(points)), points]

    system = np.r_[compute_terms(anchors), np.c_[compute_terms(anchors)[:, -3:].T, np.zeros((3, 3))]]
    weights = np.linalg.solve(system, compute_terms(np.array([(height, backness)]))[0])
    return Pose(weights[:-3] @ _build_anchor_vowels())


def _round_lips(pose: Pose, rounding: float) -> Pose:
    return pose.replace(lip_width=-(rounding**1.4), protrusion=0.85 * rounding) if rounding else pose


def _build_vowel(phone: Phone, allophones: frozenset[Allophone]) -> Target:
    assert phone.height is not None and phone.backness is not None
    pose, critical = _interpolate_vowel(phone.height, phone.backness), "body"
    if phone.manner is Manner.RHOTIC_VOWEL:
        rhotic = _build_consonant(PHONES["ɹ"], Manner.APPROXIMANT, allophones).pose
        pose, critical = interpolate_poses(pose, rhotic, 0.88).replace(focus=0), "curled"
    spreading = max(1 - 1.8 * phone.backness, 0) * (0.45 + 0.55 * phone.height**3)
    gap = (3.4 + 0.9 * pose[Control.JAW]) * (1 - 0.44 * phone.rounding**2)
    pose = _round_lips(pose.replace(lip_width=spreading, lip_gap=gap, voice=1), phone.rounding)
    pose = pose.replace(
        lip_lift=0.9 + 0.08 * gap + 0.5 * max(pose[Control.LIP_WIDTH], 0), oral_air=_SONORANT_AIR
    )
    pose = pose.replace(**_load_table()["lips"].get(phone.ipa, {}))
    is_reduced = phone.ipa in _REDUCED_VOWELS
    bounds = _bound_lips(pose, has_lip_shape=not is_reduced) | {Control.VELUM: (-np.inf, 0.1)}
    bounds |= _bound_around(pose, jaw=2, groove=0.2, sides=0.5, narrow=0.1)
    if Allophone.NASALIZED in allophones:
        pose = pose.replace(velum=0.55, nasal_air=0.4)
        bounds |= _bound_around(pose, velum=0.1)
    directions, tolerances = _build_tongue_rows(pose, critical)
    return Target(pose, bounds, directions, tolerances, is_relative=critical == "body")


def _build_consonant(phone: Phone, manner: Manner, allophones: frozenset[Allophone]) -> Target:
    table = _load_table()
    entry = table["consonant"].get(f"{phone.place} {manner}") or table["consonant"][phone.place]
    for allophone in Allophone:
        if allophone in allophones:
            entry = entry | table["allophone"].get(allophone, {})
    is_nasal = manner is Manner.NASAL
    defaults = {
        "velum": is_nasal,
        "nasal_air": is_nasal,
        "voice": phone.voiced,
        "glottis": not phone.voiced,
        "oral_air": _ORAL_AIR.get(manner, _SONORANT_AIR),
    }
    pose = _build_pose(defaults | entry)
    if "lip_width" not in entry:
        pose = _round_lips(pose, phone.rounding)
    if is_nasal and phone.place is Place.VELAR:
        pose = pose.replace(focus_z=15)

    bounds = _bound_lips(pose, has_lip_shape=phone.rounding > 0 or "lip_width" in entry)
    bounds[Control.VELUM] = (0.9, np.inf) if is_nasal else (-np.inf, -0.02)
    bounds[Control.JAW] = tuple(entry.get("jaw_range", (pose[Control.JAW] - 3, pose[Control.JAW] + 3)))
    if phone.place is Place.BILABIAL:
        bounds |= _bound_around(pose, compression=0.1) | {Control.LIP_GAP: (-np.inf, -0.25)}
    elif phone.place is Place.LABIODENTAL:
        bounds |= _bound_around(pose, lip_gap=0.15, lip_lift=0.1, tuck=0.02, lip_width=0.15, protrusion=0.02)
    elif phone.place is Place.DENTAL:
        bounds |= _bound_around(pose, lip_gap=0.8, lip_lift=0.4, lip_width=0.3, protrusion=0.25)
    if "critical" in entry:
        bounds |= _bound_around(pose, groove=0.1, sides=0.3, narrow=0.05)

    region, gap = None, OPEN_GAP
    if "constriction" in entry:
        x, citation_gap = entry["constriction"]
        if x > -30 and measure_clearance(pose.tongue[None], is_nasal)[0][0, BACK].min() < _MIN_DORSUM_GAP:
            _constrict(pose, BACK, _MIN_DORSUM_GAP)
        _constrict(pose, (abs(pose.tongue[:, 0] - x) < 12) & (FRONT | BACK), citation_gap)
        region = FRONT if x > -30 else BACK
        if manner in _CLOSURES:
            gap = CLOSURE_GAP
        elif manner is Manner.FRICATIVE:
            gap = (-0.3, 0.9) if phone.place is Place.DENTAL else _CHANNEL_GAP
    directions, tolerances = _build_tongue_rows(pose, entry.get("critical"))
    return Target(pose, bounds, directions, tolerances, region, gap, is_open="critical" in entry)


def _build_glottal() -> Target:
    x, z = _load_table()["consonant"][Place.GLOTTAL]["focus"]
    schwa = _build_vowel(PHONES["ə"], frozenset()).pose
    pose = schwa.replace(voice=0, glottis=0.8, oral_air=1, focus=1, focus_x=x, focus_z=z)
    bounds = _bound_lips(pose, has_lip_shape=False) | {Control.VELUM: (-np.inf, -0.02)}
    return Target(pose, bounds, *_build_tongue_rows(pose, None))


@cache
def get_targets(phone: Phone, allophones: frozenset[Allophone] = frozenset()) -> tuple[Target, ...]:
    """Return the target of `phone`, or the two of a diphthong or an affricate, with `allophones` applied."""
    if phone.is_vowel:
        vowels = [phone]
        if phone.offglide:
            glide = PHONES[phone.offglide]
            # A rounded glide aims at w, so its lips close further than those of the vowel that it is written as.
            vowels.append(replace(glide, rounding=_GLIDE_ROUNDING) if glide.rounding else glide)
        targets = [_build_vowel(vowel, allophones) for vowel in vowels]
    elif phone.place is Place.GLOTTAL:
        targets = [_build_glottal()]
    else:
        manners = (Manner.STOP, Manner.FRICATIVE) if phone.manner is Manner.AFFRICATE else (phone.manner,)
        targets = [_build_consonant(phone, manner, allophones) for manner in manners]
    for target in targets:
        _make_read_only(target.pose)
    return tuple(targets)


def select_rhotic_allophones(phone: Phone, rhotic: RhoticShape) -> frozenset[Allophone]:
    """Return the allophones that give `phone` the tongue shape `rhotic`; none unless it is ɹ, ɝ or ɚ."""
    return frozenset([Allophone.BUNCHED] if phone.is_rhotic and rhotic == RhoticShape.BUNCHED else [])


def get_phone_pose(phone: Phone, *, end: bool = False, rhotic: RhoticShape = RhoticShape.CURLED) -> Pose:
    """Return the citation pose of `phone`, which is read-only.

    Parameters
    ----------
    end : return the second target of a diphthong or an affricate
    rhotic : the tongue shape of English r
    """
    return get_targets(phone, select_rhotic_allophones(phone, rhotic))[-1 if end else 0].pose
