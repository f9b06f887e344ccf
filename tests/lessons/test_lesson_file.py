import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.lessons import (
    CustomFeedback,
    Item,
    LabeledRecording,
    Lesson,
    Media,
    ReferenceRecording,
    find_lesson,
    lesson_from_text,
    load_lesson,
    load_user_lessons,
    model_speech,
    save_lesson,
)
from glasshead.lessons.editing import replace_item, update_item, validate_item
from glasshead.lessons.images import load_image
from glasshead.lessons.library import (
    add_lesson,
    create_editable_copy,
    find_conflicting_lesson,
    get_lessons_directory,
)
from glasshead.lessons.manifest import read_manifest, write_manifest
from glasshead.lessons.pronunciation_overrides import (
    list_variants,
    pronounce_with_overrides,
    to_transcription,
)
from glasshead.lessons.reference_audio import encode_audio
from glasshead.phones import PHONES, get_language, to_ipa
from glasshead.text import Pronunciation, Word, pronounce
from glasshead.voice import synthesize_silent_speech

HEAD = 'version = 1\nid = "x"\ntitle = "X"\n'
CAT = 'items = [{ text = "cat" }]\n'


@pytest.fixture
def lesson():
    audio = encode_audio(Sound(np.linspace(-0.5, 0.5, 16000, dtype=np.float32), 16000))
    think = Item(
        "think",
        competitor_text="sink",
        variants=(),
        translation="penser",
        image=Media.from_bytes(b"a picture", ".png"),
        recording=ReferenceRecording(audio, synthesize_silent_speech(pronounce("think")).phones),
        feedback=(CustomFeedback("Show me your tongue!"),),
    )
    example = LabeledRecording("think", "θɪŋk", PHONES["θ"], PHONES["s"], audio)
    praise = CustomFeedback("Très bien", "praise", PHONES["θ"])
    return Lesson(
        "mine", "Mine", (validate_item(think),), prompt="picture", feedback=(praise,), examples=(example,)
    )


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_a_lesson_round_trips_through_its_archive(lesson, tmp_path):
    loaded = load_lesson(save_lesson(lesson, tmp_path / "sent.lesson"))
    assert loaded == lesson
    assert loaded.items[0].image.read() == b"a picture"
    speech = model_speech(loaded, loaded.items[0])
    assert speech.voice == "the teacher's recording"
    assert speech.phones == lesson.items[0].recording.phones
    assert speech.sound.samples[-1] == pytest.approx(0.5, abs=1e-3)


@given(st.text(min_size=1, max_size=60).map(str.strip).filter(str.isprintable).filter(bool))
def test_any_text_round_trips_through_the_manifest(text):
    lesson = Lesson(
        "x", text, (Item(text, translation=text, feedback=(CustomFeedback(text),)),), description=text
    )
    assert read_manifest(write_manifest(lesson), None, None) == lesson


def test_adding_a_lesson_writes_one_file_for_any_member_names(tmp_path, data_directory):
    inner = tmp_path / "a" / "b"
    inner.mkdir(parents=True)
    members = {"lesson.toml": HEAD + CAT, "../out.txt": "!", str(tmp_path / "absolute.txt"): "!"}
    added = add_lesson(load_lesson(write_zip(inner / "sent.lesson", members)))
    assert [path for path in data_directory.rglob("*") if path.is_file()] == [
        get_lessons_directory() / "x.lesson"
    ]
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["sent.lesson"]
    assert zipfile.ZipFile(added.path).namelist() == ["lesson.toml"]


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        (HEAD.replace('"x"', '"../x"') + CAT, "“id”"),
        (HEAD + 'items = [{ text = "cat", picture = "../cat.png" }]', "“items 1 picture”"),
        (HEAD.replace("1", "3") + "new_field = 1", "lesson format version 3"),
        (HEAD + 'language = "xx"\n' + CAT, "language must be one of"),
        (HEAD + 'items = [{ text = "cat", rivall = "cut" }]', "rivall"),
        (HEAD + 'items = [{ text = "cat", contrast = ["æ", "?"] }]', "got “\\?”"),
        (HEAD + 'items = [{ text = "cat", recording = "a.flac" }]', "timings"),
        (HEAD, "1 to 2000"),
        ("version = ", "cannot be opened"),
        pytest.param(" " * 21_000_000, "limit of 20 MB", id="too large"),
    ],
)
def test_an_invalid_lesson_is_rejected_with_its_cause(tmp_path, manifest, cause):
    with pytest.raises(GlassheadError, match=cause):
        load_lesson(write_zip(tmp_path / "bad.lesson", {"lesson.toml": manifest}))


def test_a_lesson_with_a_missing_member_or_unpronounceable_item_is_not_added(tmp_path):
    for items, cause in (
        ('{ text = "cat", picture = "cat.png" }', "lacks its part"),
        ('{ text = "?!" }', "to pronounce"),
    ):
        sent = load_lesson(write_zip(tmp_path / "bad.lesson", {"lesson.toml": f"{HEAD}items = [{items}]"}))
        with pytest.raises(GlassheadError, match=cause):
            add_lesson(sent)
    assert load_user_lessons() == []


def test_a_corrupt_file_is_skipped_and_reported(lesson):
    whole = save_lesson(lesson).read_bytes()
    (get_lessons_directory() / "cut.lesson").write_bytes(whole[: len(whole) // 2])
    problems = []
    assert load_user_lessons(problems.append) == [lesson]
    assert "cut.lesson is corrupt" in problems[0]


def test_a_conflicting_user_lesson_is_detected(lesson):
    save_lesson(lesson)
    assert find_conflicting_lesson(lesson) is None
    assert find_conflicting_lesson(replace(lesson, title="Newer")).title == "Mine"
    assert find_lesson("MINE") == lesson


def test_an_editable_copy_keeps_its_media_in_memory(lesson):
    opened = create_editable_copy(load_lesson(save_lesson(lesson)))
    save_lesson(replace(opened, items=(Item("cat"),), examples=()))
    assert load_lesson(save_lesson(opened)).items[0].image.read() == b"a picture"


def test_a_builtin_lesson_is_edited_as_a_copy():
    copy = create_editable_copy(find_lesson("wang-pairs"))
    assert save_lesson(copy).parent == get_lessons_directory()
    assert copy.id != "wang-pairs"
    assert copy.contrasts == find_lesson("wang-pairs").contrasts


def test_a_recording_is_removed_only_when_the_phones_change(lesson):
    think = lesson.items[0]
    assert update_item(think, translation="réfléchir").recording == think.recording
    assert update_item(think, text="thank").recording is None
    assert update_item(think, competitor_text="fink").contrast.key == "f–θ"
    with pytest.raises(GlassheadError, match="sound the same"):
        update_item(think, phones="S IH NG K")


def test_a_pronunciation_edit_propagates_to_the_paired_item():
    lesson = lesson_from_text("lead /lɛd/, lid")
    lead = lesson.items[0]
    corrected = replace_item(lesson, lead, update_item(lead, phones="liːd"))
    assert [str(item.contrast) for item in corrected.items] == ["iː–ɪ", "ɪ–iː"]


def test_a_spelling_edit_propagates_to_the_paired_item():
    lesson = lesson_from_text("ship / shop")
    shop = lesson.items[1]
    corrected = replace_item(lesson, shop, update_item(shop, text="sheep"))
    assert [(item.competitor_text, str(item.contrast)) for item in corrected.items] == [
        ("sheep", "ɪ–iː"),
        ("ship", "iː–ɪ"),
    ]


def test_only_the_chosen_variants_are_accepted():
    usual = pronounce("tomato")
    british = next(name for name in list_variants(usual) if "ɑː" in name)
    for variants in ((), (british,), ("təmætoʊ",)):
        assert (
            tuple(
                map(to_ipa, pronounce_with_overrides("tomato", "en-US", variants=variants).words[0].variants)
            )
            == variants
        )


@pytest.mark.parametrize("language", ["en-US", "en-GB", "sv-SE"])
@given(data=st.data())
def test_a_transcription_reads_back_as_the_same_phones(language, data):
    symbols = data.draw(st.lists(st.sampled_from(get_language(language).phones), min_size=1, max_size=6))
    phones = tuple(PHONES[symbol] for symbol in symbols)
    pronunciation = Pronunciation(
        "x", (Word("x", phones, tuple(int(phone.is_vowel) for phone in phones)),), language
    )
    assert pronounce_with_overrides("x", language, to_transcription(pronunciation)).phones == phones


def test_stress_is_marked_before_the_syllable():
    assert to_transcription(pronounce("street surprise")) == "ˈstɹiːt sɚˈpɹaɪz"


def test_an_image_is_rotated_downscaled_and_stripped_of_metadata(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "My phone"
    Image.new("RGB", (3000, 2000), "red").save(tmp_path / "cat.jpg", exif=exif)
    data = load_image(tmp_path / "cat.jpg").read()
    assert Image.open(io.BytesIO(data)).size == (533, 800)
    assert b"My phone" not in data
    (tmp_path / "cat.png").write_text("not a picture")
    with pytest.raises(GlassheadError, match="is not a PNG"):
        load_image(tmp_path / "cat.png")
