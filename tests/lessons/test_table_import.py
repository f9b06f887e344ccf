import json
import unicodedata
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.errors import GlassheadError
from glasshead.lessons import import_lesson_table, lesson_from_text, load_user_lessons
from glasshead_app.main import main

CLEAN = "word,rival,translation\npan,pen,poêle\nvegetable,,légume\n"
EXPECTED = [("pan", "pen", "poêle"), ("pen", "pan", ""), ("vegetable", "", "légume")]


def get_item_fields(lesson):
    return [(item.text, item.competitor_text, item.translation) for item in lesson.items]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n,,\r\n\r\n"),
        CLEAN.upper(),
        "\ufeff" + CLEAN,
        "Kitchen,,\n\n" + CLEAN,
        "Kitchen words, week 3\nClass: 4B\n" + CLEAN.replace(",", ";"),
        unicodedata.normalize("NFD", CLEAN),
        "No.,French,Minimal pair,English\n1,poêle,pen,pan\n2,légume,,vegetable\n",
        "pan;pen;poêle\nvegetable;;légume\n",
        "1;pan;pen;poêle\n2;vegetable;;légume\n",
    ],
)
def test_table_variants_import_as_the_same_lesson(tmp_path, text):
    (tmp_path / "kitchen.csv").write_bytes(text.encode())
    assert get_item_fields(import_lesson_table(tmp_path / "kitchen.csv")) == EXPECTED
    assert get_item_fields(lesson_from_text(text)) == EXPECTED


def test_a_workbook_with_a_title_and_a_margin_imports_as_the_same_lesson(tmp_path):
    book = openpyxl.Workbook()
    for cells in (["Kitchen words"], [], *(line.split(",") for line in CLEAN.splitlines())):
        book.active.append([None, *cells])
    book.save(tmp_path / "week_3.xlsx")
    lesson = import_lesson_table(tmp_path / "week_3.xlsx")
    assert (lesson.title, get_item_fields(lesson), lesson.contrasts) == ("week 3", EXPECTED, ["ɛ–æ"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ship, sheep, chip", ["ship", "sheep", "chip"]),
        ("cat, dog", ["cat", "dog"]),
        ("cat, dog, bird\nfish, cow, pig", ["cat", "dog", "bird", "fish", "cow", "pig"]),
        ("1. ship / sheep\n2) bat - bet\n• vine/wine", ["ship", "sheep", "bat", "bet", "vine", "wine"]),
        ("ship sheep\nbat bet", ["ship", "sheep", "bat", "bet"]),
        (
            "ship / sheep\nvegetable\nread /ɹɛd/\nYes, please.",
            ["ship", "sheep", "vegetable", "read", "Yes, please."],
        ),
        ("bird\nword\nheard", ["bird", "word", "heard"]),
        ("word,ward\nbat,bet", ["word", "ward", "bat", "bet"]),
        ("Hello, how are you?\nFine, thanks.", ["Hello, how are you?", "Fine, thanks."]),
        ("ice cream\ncake\npie", ["ice cream", "cake", "pie"]),
        ("Party food\ncake\npie\ncake", ["cake", "pie"]),
    ],
)
def test_typed_list_formats_are_parsed(text, expected):
    assert [item.text for item in lesson_from_text(text).items] == expected


def test_inferences_are_reported_as_warnings():
    notes = []
    lesson = lesson_from_text("My animals\ndog = chien\nhorse = cheval", on_warning=notes.append)
    assert (lesson.title, get_item_fields(lesson)) == (
        "My animals",
        [("dog", "", "chien"), ("horse", "", "cheval")],
    )
    assert notes == ["“My animals” is taken as the title.", "Column 2 is taken as translations."]


def test_a_sheet_can_give_pronunciations_variants_a_sound_and_feedback():
    sheet = "Word;IPA;Also accept;Target sound;Tip;Rival\nread;R EH1 D;/ɹiːd/;r;Curl it.;\nthink;;;;;/fɪŋk/"
    read, think = lesson_from_text(sheet).items
    assert (read.pronunciation.ipa, read.target.ipa, read.feedback[0].text) == ("ɹɛd", "ɹ", "Curl it.")
    assert [phone.ipa for phone in read.pronunciation.words[0].variants[0]] == ["ɹ", "iː", "d"]
    assert str(think.contrast) == "θ–f"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no words"),
        ("cat\n猫", "line 2: .*Latin alphabet, got “猫”"),
        ("word,rival\nsee,sea", "line 2: “see” and “sea” sound the same"),
        ("word,translation\n,chat", "line 2: the word is missing"),
        ("word,translation\nbig,grand, gros", "line 2, has more cells"),
        ("word,french,spanish\ncat,chat,gato", "duplicate headings of the translation column"),
        ("horse;cheval;caballo\nwindow;fenêtre;ventana", "not clear what column 3 holds"),
        ("word,sound\ncat,θ", "no /θ/"),
        pytest.param("cat\n" * 3000, "limit of 2000", id="too many"),
    ],
)
def test_an_invalid_or_ambiguous_list_is_rejected_with_its_cause(text, cause):
    with pytest.raises(GlassheadError, match=cause):
        lesson_from_text(text)


@given(st.lists(st.sampled_from([*',;\t\n"/-=. 1', "word", "rival", "cat", "cut", "é", "θ"]), max_size=14))
def test_any_text_returns_a_lesson_or_raises_glasshead_error(parts):
    with suppress(GlassheadError):
        assert all(item.pronunciation.phones for item in lesson_from_text("".join(parts)).items)


def test_the_lesson_command_makes_shares_adds_and_shows(tmp_path, capsys):
    (tmp_path / "kitchen.csv").write_text(CLEAN, "utf-8")
    sent = str(tmp_path / "sent.lesson")
    assert main(["lesson", "new", str(tmp_path / "kitchen.csv"), "--prompt", "translation", "-o", sent]) == 0
    assert load_user_lessons() == []
    assert main(["lesson", "add", sent]) == main(["lesson", "list"]) == main(["lesson", "show", "th-s"]) == 0
    assert load_user_lessons()[0].id in capsys.readouterr().out
    assert main(["lesson", "show", "Kitchen", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["items"][0]["ipa"] == "pæn"
    assert main(["lesson", "share", "kitchen", "-o", str(tmp_path / "kitchen.csv")]) == 1
    assert (tmp_path / "kitchen.csv").read_text("utf-8") == CLEAN
