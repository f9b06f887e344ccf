"""The rendered views, checked by their pixels."""

import subprocess
import sys
from dataclasses import fields, replace

import numpy as np
import pytest

from glasshead.advice import Change
from glasshead.errors import GlassheadError
from glasshead.head import Control, animate, get_phone_pose, get_rest_pose
from glasshead.head.rig import Rig
from glasshead.lessons import load_default_lesson
from glasshead.phones import PHONES
from glasshead.voice import synthesize_silent_speech
from glasshead_app.export.look import CUE_NAMES
from glasshead_app.scene import (
    DEFAULT_CUES,
    NO_CUES,
    VIEWS,
    Cues,
    Inset,
    OffscreenRenderer,
    select_inset,
)
from glasshead_app.scene.cross_section import AIRWAY
from glasshead_app.scene.cue_geometry import CONTACT, PLACE
from glasshead_app.scene.insets import lay_out_panels

SIZE = (320, 280)
TISSUE, TONGUE = (240, 205, 185), (230, 125, 130)


@pytest.fixture(scope="module")
def renderer():
    with OffscreenRenderer(SIZE) as renderer:
        yield renderer


@pytest.fixture
def render(renderer):
    def render_view(view, pose, cues=NO_CUES, **camera_fields):
        renderer.scene.set_view(view)
        renderer.scene.cues = cues
        renderer.scene.camera = replace(renderer.scene.camera, **camera_fields)
        return renderer.render(get_pose(pose) if isinstance(pose, str) else pose).astype(int)

    yield render_view
    renderer.scene.clear_difference()


@pytest.fixture
def render_inset(render):
    def render_panel(inset, pose):
        image = render("section", pose, replace(NO_CUES, **{inset: True}))
        (panel,) = lay_out_panels([inset], SIZE)
        top = SIZE[1] - panel.bottom - panel.side
        return image[top : top + panel.side, panel.left : panel.left + panel.side]

    return render_panel


def get_pose(ipa):
    return get_phone_pose(PHONES[ipa])


def count_changed_pixels(first, second):
    return np.count_nonzero(abs(first - second).max(axis=-1) > 30)


def match_color(image, color):
    return abs(image - color).max(axis=-1) < 28


def crop_around(renderer, image, point, radius):
    x, y = renderer.scene.camera.project(np.array(point), SIZE).round().astype(int)
    return image[SIZE[1] - y - radius : SIZE[1] - y + radius + 1, x - radius : x + radius + 1]


@pytest.mark.parametrize("view", ["transparent", "cutaway", "section"])
def test_side_views_show_tissue_and_tongue(render, view):
    image = render(view, get_rest_pose())
    assert match_color(image, TISSUE).mean() > 0.03
    assert match_color(image, TONGUE).mean() > 0.03


@pytest.mark.parametrize(
    ("azimuth", "elevation"), [(0, 0), (45, 10), (-90, 0), (130, 10), (180, 0), (60, 60), (30, -60)]
)
def test_tongue_motion_is_visible_through_the_glass_from_any_angle(render, azimuth, elevation):
    front = get_pose("iː")
    back = replace(front, values=np.r_[front.values[: len(Control)], get_pose("ɑ").tongue.ravel()])
    images = [render("transparent", pose, azimuth=azimuth, elevation=elevation) for pose in (front, back)]
    assert np.count_nonzero(abs(images[0] - images[1]).max(axis=-1) > 12) > 200


def test_glass_tint_is_independent_of_the_background(render, renderer):
    cheeks = []
    for background in ("#101418", "#e4eaf2"):
        renderer.scene.set_background(background)
        cheeks.append(crop_around(renderer, render("transparent", "s", azimuth=0), (0, 35, 38), 4))
    assert count_changed_pixels(*cheeks) == 0


def test_mandible_stays_inside_the_skin_and_follows_the_jaw():
    closed, opened = Rig(get_rest_pose().replace(jaw=0)), Rig(get_rest_pose().replace(jaw=16, lip_gap=16))
    bone, skin = closed.get_points("mandible"), closed.get_vertices("skin")
    nearest = skin[np.square(bone[:, None] - skin[:, :3]).sum(axis=-1).argmin(axis=1)]
    assert ((bone - nearest[:, :3]) * nearest[:, 3:]).sum(axis=1).max() < 0
    travel = np.linalg.norm(opened.get_points("mandible") - bone, axis=1)
    assert travel[bone[:, 0].argmax()] > 14
    assert travel[bone[:, 2].argmax()] < 2


def test_face_shows_the_tip_for_th_and_no_teeth_for_p(render, renderer):
    red, green, _ = crop_around(renderer, render("front", "θ"), (0, 0, -3.5), 1).mean(axis=(0, 1))
    assert red > 190 and green < 150
    assert crop_around(renderer, render("front", "s"), (0, 0, 1), 6)[..., 2].max() > 200
    assert crop_around(renderer, render("front", "p"), (0, 0, 1), 6)[..., 2].max() < 175


def test_lip_aperture_is_a_small_circle_for_u_and_wider_for_open_o(render, renderer):
    def measure_aperture(ipa):
        image = render("front", ipa, center=(0, 0, -2), frame=(32, 28))
        is_opening = (image[..., 0] < 110) | (image[..., 0] - image[..., 1] < 22)
        scale = renderer.scene.camera.compute_scale(SIZE)
        return [np.count_nonzero(is_opening.sum(axis=axis) > scale) / scale for axis in (0, 1)]

    width, height = measure_aperture("uː")
    assert width < 12 and width < 3 * height
    assert measure_aperture("ɔ")[0] > width + 5


def test_palate_shows_a_seal_for_t_and_a_channel_for_s(render, renderer):
    def has_contact(ipa, point):
        return crop_around(renderer, render("palate", ipa), point, 1)[..., 0].mean() < 130

    assert has_contact("t", (-10, 0, 9)) and not has_contact("s", (-10, 0, 9))
    assert has_contact("s", (-24, 15, 9)) and not has_contact("l", (-24, 15, 9))
    assert has_contact("k", (-52, 0, 17)) and not has_contact("t", (-52, 0, 17))


@pytest.mark.parametrize("view", ["transparent", "cutaway", "section"])
def test_only_closures_get_the_contact_color(render, view):
    def has_contact(ipa):
        return match_color(render(view, ipa, replace(NO_CUES, place=True)), CONTACT).sum() > 3

    assert all(map(has_contact, ["k", "t", "l", "p"]))
    assert not any(map(has_contact, ["s", "ʃ", "ɹ", "iː"]))


def test_every_cue_has_an_export_option():
    assert {field.name for field in fields(Cues)} == set(CUE_NAMES)


@pytest.mark.parametrize("cue", CUE_NAMES)
def test_each_cue_can_be_enabled_alone_and_disabled_again(render, cue):
    baseline = render("cutaway", "z")
    assert count_changed_pixels(baseline, render("cutaway", "z", replace(NO_CUES, **{cue: True}))) > 40
    assert count_changed_pixels(baseline, render("cutaway", "z")) == 0


@pytest.mark.parametrize(
    ("inset", "first", "second"),
    [
        (Inset.LIPS, "uː", "iː"),
        (Inset.PALATOGRAM, "t", "k"),
        (Inset.CORONAL, "s", "l"),
        (Inset.GLOTTIS, "s", "z"),
    ],
)
def test_inset_follows_the_pose(render_inset, inset, first, second):
    assert count_changed_pixels(render_inset(inset, first), render_inset(inset, second)) > 150


def test_coronal_inset_shows_a_central_channel_for_s_and_central_contact_for_l(render_inset):
    def has_central_contact(ipa):
        panel = render_inset(Inset.CORONAL, ipa)
        return match_color(panel[:, len(panel) // 2], CONTACT).any()

    assert has_central_contact("l") and has_central_contact("t") and not has_central_contact("s")
    upper_airway = {ipa: match_color(render_inset(Inset.CORONAL, ipa)[:45], AIRWAY).sum() for ipa in "lt"}
    assert upper_airway["l"] > upper_airway["t"] + 30


def test_vocal_folds_vibrate_only_when_voiced(render_inset):
    def count_changes(ipa):
        panels = [render_inset(Inset.GLOTTIS, get_pose(ipa).replace(time=time)) for time in (0, 0.07)]
        return count_changed_pixels(*panels)

    assert count_changes("z") > 100
    assert count_changes("s") == 0


@pytest.mark.parametrize("size", [(64, 64), (280, 900), (1920, 300), (640, 480)])
def test_inset_panels_fit_without_overlap(size):
    panels = lay_out_panels(list(Inset), size)
    assert all(panel.left > size[0] / 2 and panel.left + panel.side <= size[0] for panel in panels)
    edges = [size[1], *(edge for panel in panels for edge in (panel.bottom + panel.side, panel.bottom)), 0]
    assert edges == sorted(edges, reverse=True)


@pytest.mark.parametrize(
    ("attempt", "target", "expected"),
    [("v", "w", [Inset.LIPS]), ("s", "z", [Inset.GLOTTIS]), ("n", "l", [Inset.CORONAL]),
     ("t", "k", [Inset.PALATOGRAM]), ("ɛ", "æ", [])],
)  # fmt: skip
def test_difference_opens_the_relevant_inset_until_cleared(renderer, attempt, target, expected):
    scene = renderer.scene
    scene.set_view("cutaway")
    scene.cues = NO_CUES
    scene.show_difference(get_pose(attempt), get_pose(target))
    assert scene.insets == expected
    assert renderer.render(get_pose(target)).std() > 20
    scene.show_difference(get_pose(attempt), get_pose(target), Change.AIR_SIDES)
    assert scene.insets == [Inset.CORONAL]
    scene.clear_difference()
    assert scene.insets == []


def test_lip_and_voicing_changes_select_their_insets():
    for group, expected in (("lips", Inset.LIPS), ("voicing", Inset.GLOTTIS), ("timing", None)):
        assert {select_inset(change) for change in Change if change.group == group} == {expected}


@pytest.mark.parametrize("view", ["front", "transparent", "cutaway", "section"])
def test_voicing_is_visible_only_as_a_cue(render, view):
    voiceless, voiced = (get_pose("s").replace(voice=voice, glottis=1 - voice, time=0.07) for voice in (0, 1))
    assert np.array_equal(render(view, voiceless), render(view, voiced))
    assert (
        count_changed_pixels(render(view, voiceless, DEFAULT_CUES), render(view, voiced, DEFAULT_CUES)) > 100
    )


def test_words_of_each_of_wangs_pairs_look_different(render):
    for item in load_default_lesson().items[::2]:
        animations = [
            animate(synthesize_silent_speech(word).phones) for word in (item.pronunciation, item.competitor)
        ]
        poses = [animation.at(animation.peaks[item.target_index]) for animation in animations]
        assert count_changed_pixels(*(render("cutaway", pose, DEFAULT_CUES) for pose in poses)) > 500, (
            item.text
        )


@pytest.mark.parametrize("view", ["front", "cutaway"])
def test_difference_draws_an_outline_and_an_arrow_until_cleared(render, renderer, view):
    baseline = render(view, "w")
    renderer.scene.show_difference(get_pose("v"), get_pose("w"))
    renderer.scene.focus_inset = None
    difference = render(view, "w")
    renderer.scene.clear_difference()
    assert match_color(difference, PLACE).any() and not match_color(baseline, PLACE).any()
    assert count_changed_pixels(difference, baseline) > 100
    assert count_changed_pixels(render(view, "w"), baseline) == 0


@pytest.mark.parametrize("view", VIEWS)
def test_image_is_independent_of_the_previous_pose(render, view):
    images = []
    for previous in ("w", "æ"):
        render("palate" if view != "palate" else "front", previous)
        render(view, previous)
        images.append(render(view, "θ"))
    assert count_changed_pixels(*images) == 0


def test_invalid_view_and_size_are_rejected():
    with pytest.raises(GlassheadError, match="cutaway"):
        OffscreenRenderer(view="sideways")
    with pytest.raises(GlassheadError, match="0x50000"):
        OffscreenRenderer((0, 50_000))


def test_offscreen_rendering_needs_no_display_and_no_qt(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    script = (
        "import sys; from glasshead.head import get_rest_pose; from glasshead_app.scene import OffscreenRenderer\n"
        "print(OffscreenRenderer((64, 48)).render(get_rest_pose()).std() > 20, 'PyQt6' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == ("True False\n", "")
