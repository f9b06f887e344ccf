"""No row, cell or sheet of a user's table is dropped or reinterpreted silently."""

import datetime
import zipfile

import openpyxl
import pytest

from glasshead.errors import GlassheadError
from glasshead.lessons import import_lesson_table, lesson_from_text, load_lesson, load_user_lessons
from glasshead.lessons.library import add_lesson
from glasshead.storage.tables import parse_table, read_rows, read_table
from glasshead_app.export.word_list import read_words
from glasshead_app.main import main


def write_workbook(path, sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_hidden_sheets_are_skipped_and_other_sheets_are_named(tmp_path):
    sheets = {"Hidden": [["word"], ["old"]], "One": [["word"], ["think"]], "Two": [["word"], ["sink"]]}
    path, notes = write_workbook(tmp_path / "a.xlsx", sheets), []
    assert [item.text for item in import_lesson_table(path, on_warning=notes.append).items] == ["think"]
    assert "Only the sheet “One” is read, not “Two”." in notes
    with pytest.raises(GlassheadError, match="“One”, “Two”"):
        read_table(path, {"word": []})
    path = write_workbook(tmp_path / "b.xlsx", {"Notes": [["From the pilot"]], "One": sheets["One"]})
    assert read_table(path, {"word": []}) == [{"word": "think"}]
    assert [item.text for item in import_lesson_table(path).items] == ["think"]
    assert read_words(path) == [(2, "think")]


def test_cells_are_read_as_shown(tmp_path):
    cases = [
        (datetime.time(10, 5), "h:mm", "10:05"),
        (datetime.time(15, 5), "h:mm AM/PM", "3:05 pm"),
        (3.5, '"$"#,##0.00', "$3.50"),
        (3.5, "#,##0.00\\ [$€-407]", "€3.50"),
        (0.5, "0%", "50%"),
        (datetime.date(2027, 5, 1), "d-mmm", "1 May"),
        (7, "000", "007"),
        (1.2345, "[$-409]0.0", "1.2345"),
        (True, "General", "true"),
    ]
    book = openpyxl.Workbook()
    for line, (value, number_format, _) in enumerate(cases, 1):
        book.active.cell(line, 1, value).number_format = number_format
    book.save(tmp_path / "a.xlsx")
    assert [cells[0] for _, cells in read_rows(tmp_path / "a.xlsx")] == [case[2] for case in cases]


def test_an_unquoted_comma_is_rejected_with_its_line():
    with pytest.raises(GlassheadError, match="line 2, has more cells"):
        parse_table("file,text\na.wav,She, sells", {"file": [], "text": []})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bird\nheard\nword\nward", ["bird", "heard", "word", "ward"]),
        ("word\nbird\nword", ["bird", "word"]),
        ("Week 1\nWord\nbird\ntext", ["bird", "text"]),
    ],
)
def test_export_keeps_items_that_look_like_headings(tmp_path, text, expected):
    (tmp_path / "a.csv").write_text(text)
    assert [word for _, word in read_words(tmp_path / "a.csv")] == expected


PAIR = [("ship", "sheep", ""), ("sheep", "ship", "")]
MINIMAL_SET = [("bat", "bet", ""), ("bet", "bat", ""), ("bet", "bit", ""), ("bit", "bet", "")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("word\nbird\nword", [("bird", "", ""), ("word", "", "")]),
        ("Word,French\nbank,banque\nbank,rive", [("bank", "", "banque; rive")]),
        ("Word,IPA\ninsult,ˈɪnsʌlt\ninsult,ɪnˈsʌlt", [("insult", "", "")] * 2),
        ("Pair,Word\n1,ship\n1,sheep", [("ship", "", ""), ("sheep", "", "")]),
        ("Item,Word\n1,ship", [("ship", "", "")]),
        ("ship / sheep\nbat, bet, bit", PAIR + MINIMAL_SET),
        ("ship, sheep\nbat, bet, bit", PAIR + MINIMAL_SET),
        ("bat / bet / bit", MINIMAL_SET),
        ("ship / sheep\nmouth = la bouche", [*PAIR, ("mouth", "", "la bouche")]),
        ("ship,sheep\nsheep,ship\nmouth,la bouche", [*PAIR, ("mouth", "", "la bouche")]),
        ("ice cream\nword", [("ice cream", "", ""), ("word", "", "")]),
        ("dog,chien\nword,meaning", [("dog", "", "chien"), ("word", "", "meaning")]),
        ("sep=;\nword\nbird", [("bird", "", "")]),
        ("1.dog\nb) bird", [("dog", "", ""), ("bird", "", "")]),
        ("dog: chien\nbird : oiseau", [("dog", "", "chien"), ("bird", "", "oiseau")]),
        ("ship -> sheep", PAIR),
        ("dog / bird / fish", [("dog", "", ""), ("bird", "", ""), ("fish", "", "")]),
        ("He/she is here.", [("He/she is here.", "", "")]),
        ("record (noun)\ncat", [("record", "", "(noun)"), ("cat", "", "")]),
    ],
)
def test_lessons_keep_the_meaning_of_every_row(text, expected):
    assert [(i.text, i.competitor_text, i.translation) for i in lesson_from_text(text).items] == expected


def test_an_ambiguous_column_names_its_line():
    with pytest.raises(GlassheadError, match="“caballo” on line 2"):
        lesson_from_text("window;fenêtre\nhorse;cheval;caballo")


def test_a_formula_error_is_not_a_word():
    with pytest.raises(GlassheadError, match=r"line 2: .* #N/A"):
        lesson_from_text("Word,Rival\nship,#N/A")


def test_a_list_of_no_recordings_is_rejected(tmp_path, capsys):
    (tmp_path / "list.csv").write_text("file,text\n")
    assert main(["judge", "--list", str(tmp_path / "list.csv")]) == 1
    assert "no rows" in capsys.readouterr().err


def write_lesson(path, manifest, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("lesson.toml", f'version = 1\nid = "test"\ntitle = "Test"\n{manifest}')
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def test_a_lesson_that_unpacks_past_the_limit_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr("glasshead.lessons.archive.MEGABYTE", 1000)
    path = write_lesson(tmp_path / "a.lesson", '[[items]]\ntext = "ship"', {"a.png": bytes(300_000)})
    with pytest.raises(GlassheadError, match="unpacks to more than"):
        load_lesson(path)


@pytest.mark.parametrize(
    "manifest",
    ['[[items]]\ntext = "ship"\npicture = "a.png"', 'detectors = ["a.detector"]\n[[items]]\ntext = "ship"'],
)
def test_a_lesson_with_a_corrupt_part_is_not_added(tmp_path, manifest):
    lesson = load_lesson(write_lesson(tmp_path / "a.lesson", manifest, {"a.png": "x", "a.detector": "x"}))
    with pytest.raises(GlassheadError, match=r"cannot be added.*corrupt"):
        add_lesson(lesson)
    assert load_user_lessons() == []


def test_export_does_not_replace_its_word_list_or_a_recording(tmp_path, capsys):
    for input_name, cause in (("stimuli.csv", "is an input"), ("words.csv", "think.wav is not an unchanged")):
        (tmp_path / input_name).write_text("word\nthink")
        (tmp_path / "think.wav").write_text("user")
        assert main(["export", str(tmp_path / input_name), "-o", str(tmp_path), "--format", "wav"]) == 1
        assert cause in capsys.readouterr().err
        assert (tmp_path / "think.wav").read_text() == "user"
        (tmp_path / input_name).unlink()
