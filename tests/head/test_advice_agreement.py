"""Each advised direction has the sign of the change that the head displays."""

from functools import cache
from itertools import permutations

import numpy as np
import pytest

from glasshead.advice import (
    Change,
    advise_substitution,
    describe_phone,
    list_corrections,
    list_feedback_languages,
)
from glasshead.advice.differences import compute_differences
from glasshead.head import Control, get_phone_pose
from glasshead.head.landmarks import get_lip_border
from glasshead.head.measurements import Measurements
from glasshead.head.midline import measure_clearance
from glasshead.phones import PHONES, RhoticShape

X, Z = 0, 2


@cache
def measure_phone(phone, rhotic=RhoticShape.CURLED):
    """Return quantities of the displayed mesh, by name."""
    pose = get_phone_pose(phone, rhotic=rhotic)
    mesh = Measurements(pose)
    body, tip = mesh.midline[12:-12], mesh.midline[-5]
    apex = np.average(body, axis=0, weights=np.exp(body[:, Z] - body[:, Z].max()))
    (clearance,), _ = measure_clearance(pose.tongue[None], pose[Control.VELUM])
    return {
        "body_x": apex[X],
        "body_z": apex[Z],
        "tip_x": tip[X],
        "tip_z": tip[Z],
        "tip_angle": np.arctan2(*(pose.tongue[-1] - pose.tongue[-3])[::-1]),
        "constriction_x": pose.tongue[clearance.argmin(), 0],
        "tip_gap": mesh.tip_gap,
        "dorsum_gap": mesh.dorsum_gap,
        "lip_width": get_lip_border(mesh.rig)[:, 1].max(),
        "protrusion": pose[Control.PROTRUSION],
        "lip_gap": mesh.lip_gap,
        "lip_teeth_gap": mesh.lip_teeth_gap,
        "jaw": pose[Control.JAW],
        "velum_port": mesh.velum_port,
        "voice": pose[Control.VOICE],
        "glottis": pose[Control.GLOTTIS],
    }


# The quantity that a change increases, and the change that decreases it.
OPPOSITES = [
    ("body_x", Change.TONGUE_FORWARD, Change.TONGUE_BACK),
    ("body_z", Change.TONGUE_UP, Change.TONGUE_DOWN),
    ("tip_x", Change.TIP_FORWARD, Change.TIP_BACK),
    ("tip_z", None, Change.TIP_DOWN),
    ("tip_gap", None, Change.TIP_UP),
    ("tip_angle", Change.TIP_CURL, None),
    ("constriction_x", Change.DORSUM_FORWARD, Change.DORSUM_BACK),
    ("dorsum_gap", Change.DORSUM_DOWN, Change.DORSUM_UP),
    ("lip_width", Change.LIPS_SPREAD, Change.LIPS_ROUND),
    ("lip_gap", Change.LIPS_APART, Change.LIPS_TOGETHER),
    ("lip_teeth_gap", Change.LIPS_OFF_TEETH, Change.LIPS_TO_TEETH),
    ("jaw", Change.JAW_OPEN, Change.JAW_CLOSE),
    ("velum_port", Change.NOSE_OPEN, Change.NOSE_CLOSE),
    ("voice", Change.VOICE_ON, Change.VOICE_OFF),
    ("glottis", Change.PUFF_MORE, Change.PUFF_LESS),
]
DIRECTIONS = {
    change: (quantity, sign)
    for quantity, *changes in OPPOSITES
    for change, sign in zip(changes, (1, -1), strict=True)
    if change
}


def measure_progress(change, start, end):
    quantity, sign = DIRECTIONS[change]
    if (change, start.ipa, end.ipa) == (Change.LIPS_ROUND, "ʉː", "yː"):
        quantity, sign = "protrusion", 1  # Both are rounded, and the advice is to push the lips out.
    return sign * (measure_phone(end)[quantity] - measure_phone(start)[quantity])


def test_the_first_advice_for_every_pair_of_phones_matches_the_head():
    advised = [
        (compute_differences(target, recognized)[0].change, recognized, target)
        for target, recognized in permutations(PHONES.values(), 2)
    ]
    directional = [advice for advice in advised if advice[0] in DIRECTIONS]
    assert len(directional) > 3000
    assert [advice for advice in directional if measure_progress(*advice) <= 0] == []


def test_every_correction_is_demonstrated_in_its_direction():
    demonstrations = [
        (item.change, item.start, item.end) for item in list_corrections() if item.change in DIRECTIONS
    ]
    assert [item for item in demonstrations if measure_progress(*item) <= 0] == []


@pytest.mark.parametrize("ipa", ["ɹ", "ɝ", "ɚ"])
def test_each_rhotic_shape_has_its_own_pose_and_wording(ipa):
    phone = PHONES[ipa]
    curled, bunched = (measure_phone(phone, shape) for shape in RhoticShape)
    assert curled["tip_angle"] > 0.4 > -0.4 > bunched["tip_angle"]
    assert bunched["body_z"] > curled["body_z"] + 3
    assert bunched["tip_x"] < measure_phone(PHONES["l"])["tip_x"] - 5
    assert "bunch" in advise_substitution(phone, PHONES["l"], rhotic=RhoticShape.BUNCHED).text
    assert "bunch" not in advise_substitution(phone, PHONES["l"]).text
    for language in list_feedback_languages():
        assert describe_phone(phone, language) != describe_phone(phone, language, rhotic=RhoticShape.BUNCHED)
