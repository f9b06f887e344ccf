"""Render contact sheets: every phone, Wang's minimal pairs, the views, the insets and an orbit of each view.

python tools/head/render_phone_grid.py OUTPUT_DIRECTORY [SHEET ...]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from glasshead.head import Pose, animate, get_phone_pose
from glasshead.lessons import load_default_lesson
from glasshead.phones import PHONES
from glasshead.text.pronunciation import Pronunciation
from glasshead.voice import synthesize_silent_speech
from glasshead_app.scene import NO_CUES, VIEWS, Cues, Inset, OffscreenRenderer

_TILE_HEIGHT, _FRONT_WIDTH, _SIDE_WIDTH, _CAPTION_HEIGHT = 260, 170, 300, 28
_FONT = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 17)
_ORBIT_ANGLES = ((0, 0), (25, 5), (55, 10), (90, 0), (130, 10), (180, 0), (60, 55), (40, -40))
"""Azimuth and elevation, in degrees."""

type Tile = tuple[str, np.ndarray]
"""A caption and an image."""


def arrange_tiles(tiles: list[Tile], column_count: int) -> Image.Image:
    """Return equally sized `tiles` in rows of `column_count`, each under its caption."""
    height, width = np.add(tiles[0][1].shape[:2], (_CAPTION_HEIGHT, 6)).tolist()
    sheet = Image.new("RGB", (column_count * width, -(-len(tiles) // column_count) * height), "white")
    for index, (caption, image) in enumerate(tiles):
        left, top = index % column_count * width, index // column_count * height
        ImageDraw.Draw(sheet).text((left + 4, top + 5), caption, "black", _FONT)
        sheet.paste(Image.fromarray(image), (left, top + _CAPTION_HEIGHT))
    return sheet


def _render_front_and_side(poses: list[tuple[str, Pose]]) -> list[Tile]:
    with (
        OffscreenRenderer((_FRONT_WIDTH, _TILE_HEIGHT), "front") as front,
        OffscreenRenderer((_SIDE_WIDTH, _TILE_HEIGHT)) as side,
    ):
        front.scene.camera = replace(front.scene.camera, center=(0, 0, -18), frame=(76, 116))
        return [(caption, np.hstack([front.render(pose), side.render(pose)])) for caption, pose in poses]


def render_phones(*, is_vowel: bool) -> Image.Image:
    """Return every vowel, with the end of each diphthong, or every consonant."""
    poses = []
    for phone in PHONES.values():
        if phone.is_vowel == is_vowel:
            poses.append((f"{phone.ipa}  {phone.example}", get_phone_pose(phone)))
            if phone.offglide:
                poses.append((f"{phone.ipa}  offglide", get_phone_pose(phone, end=True)))
    return arrange_tiles(_render_front_and_side(poses), 5)


def _find_contrast_pose(word: Pronunciation, competitor: Pronunciation) -> tuple[str, Pose]:
    phone_pairs = zip(word.phones, competitor.phones, strict=False)
    index = next(index for index, (first, second) in enumerate(phone_pairs) if first != second)
    animation = animate(synthesize_silent_speech(word).phones)
    return f"{word.text}  {word.phones[index].ipa}", animation.at(animation.peaks[index])


def render_pairs() -> Image.Image:
    """Return both words of each of Wang's pairs, at the first phone in which they differ."""
    poses, seen_texts = [], set()
    for item in load_default_lesson().items:
        word, competitor = item.pronunciation, item.competitor
        if competitor and word.text not in seen_texts:
            seen_texts |= {word.text, competitor.text}
            poses += [_find_contrast_pose(word, competitor), _find_contrast_pose(competitor, word)]
    return arrange_tiles(_render_front_and_side(poses), 4)


def render_views() -> Image.Image:
    """Return every view, and the transparent one turned."""
    tiles, views = [], (*VIEWS[:2], *VIEWS[1:])
    with OffscreenRenderer((380, 340)) as renderer:
        for index, (view, ipa) in enumerate(zip(views, ("iː", "k", "l", "n", "s", "s"), strict=True)):
            scene, is_turned = renderer.scene, index == 2
            scene.set_view(view)
            scene.cues = NO_CUES if is_turned or view == "front" else Cues(labels=view == "section")
            scene.camera = scene.camera.orbit_by(-42, 10) if is_turned else scene.camera
            tiles.append((f"{view}  {ipa}", renderer.render(get_phone_pose(PHONES[ipa]))))
    return arrange_tiles(tiles, 3)


def render_insets() -> Image.Image:
    """Return a correction for each inset."""
    tiles = []
    with OffscreenRenderer((570, 380)) as renderer:
        for inset, (attempt, target) in zip(Inset, ("vw", "sʃ", "nl", "sz"), strict=True):
            renderer.scene.show_difference(get_phone_pose(PHONES[attempt]), get_phone_pose(PHONES[target]))
            renderer.scene.focus_inset = inset
            tiles.append(
                (f"{inset}  from {attempt} to {target}", renderer.render(get_phone_pose(PHONES[target])))
            )
    return arrange_tiles(tiles, 2)


def render_orbits() -> Image.Image:
    """Return each view that can orbit, from eight directions."""
    tiles = []
    with OffscreenRenderer((320, 320), cues=NO_CUES) as renderer:
        for view in VIEWS:
            scene = renderer.scene
            scene.set_view(view)
            for azimuth, elevation in _ORBIT_ANGLES if scene.view.can_orbit else ():
                scene.camera = replace(scene.camera, azimuth=azimuth, elevation=elevation)
                tiles.append(
                    (f"{view}  {azimuth}°, {elevation}°", renderer.render(get_phone_pose(PHONES["l"])))
                )
    return arrange_tiles(tiles, 4)


_SHEETS = {
    "vowels": lambda: render_phones(is_vowel=True),
    "consonants": lambda: render_phones(is_vowel=False),
    "pairs": render_pairs,
    "views": render_views,
    "insets": render_insets,
    "orbits": render_orbits,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Render contact sheets of the head, as head-SHEET.png.")
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("sheets", nargs="*", choices=_SHEETS, help="default: all")
    arguments = parser.parse_args()
    arguments.output_directory.mkdir(parents=True, exist_ok=True)
    for name in arguments.sheets or _SHEETS:
        path = arguments.output_directory / f"head-{name}.png"
        sheet = _SHEETS[name]()
        # A palette keeps the large sheet of pairs small enough for the manual.
        (sheet.quantize() if name == "pairs" else sheet).save(path, optimize=True)
        print(path)
