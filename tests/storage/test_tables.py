import contextlib
import csv

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import write_atomically
from glasshead.storage.filenames import to_safe_filename
from glasshead.storage.tables import parse_number, parse_rows, parse_table, read_table, write_table

COLUMNS = {"text": ["word"], "against": ["rival"]}
CLEAN = [{"text": "café", "against": "bet"}, {"text": "sea", "against": ""}]


@pytest.mark.parametrize(
    "saved",
    [
        "text,against\ncafé,bet\nsea,\n",
        "\ufeffText;Against\r\ncafé;bet\r\nsea\r\n",
        'Week 1, vowels\n\n WORD \tnotes\tRival\ncafé\tx, y\tbet\n\t\t\nsea\t"odd\t\n',
        'sep=;\r"rival";"text"\r"bet"; "café"\r;;\r"rival";"text"\r;sea',
    ],
)
def test_a_table_as_people_save_it(tmp_path, saved):
    (tmp_path / "list.csv").write_bytes(saved.encode())
    assert read_table(tmp_path / "list.csv", COLUMNS, ["text"]) == CLEAN


def test_an_excel_sheet_keeps_its_line_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in (["My words"], [], ["Word", "Rival"], ["café", "bet"], ["sea"]):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    rows = read_table(tmp_path / "list.xlsx", COLUMNS)
    assert rows == CLEAN and [row.line for row in rows] == [4, 5]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"rival\nbet", "no column headed “text”"),
        ("a.csv", b"text,text\na,b", "two columns"),
        ("a.csv", b"text\ncaf\xe9", "UTF-8"),
        ("a.csv", b'text,rival\n"bat,bet\nsea,she\n', "quotation mark"),
        ("a.csv", b"", "empty"),
        ("a.xlsx", b"text", "not an Excel workbook"),
    ],
)
def test_a_bad_table_names_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GlassheadError, match=cause):
        read_table(tmp_path / name, COLUMNS, ["text"])


def test_decimal_commas_do_not_split_a_row():
    assert [[parse_number(cell) for cell in cells] for _, cells in parse_rows("1,5;-2\n3;4,25")] == [
        [1.5, -2],
        [3, 4.25],
    ]


def test_written_cells_are_never_formulas(tmp_path):
    write_table(tmp_path / "out.csv", ["a", "b", "c", "d"], [["=1+1", "θ", -2.5, None]])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1] == ["'=1+1", "θ", "-2.5", ""]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "kept.txt").write_text("old")
    with pytest.raises(GlassheadError, match="No space"), write_atomically(tmp_path / "kept.txt") as scratch:
        scratch.write_text("ne")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@given(st.text('ab,;\t"\r\n\0 ', max_size=40))
def test_any_table_is_read_or_rejected(text):
    with contextlib.suppress(GlassheadError):
        assert all(set(row) == set(COLUMNS) for row in parse_table(f"text,against\n{text}", COLUMNS))


@given(st.text(max_size=300) | st.sampled_from(["..", "../x", "CON", "a/b\\c", "-o"]))
def test_a_safe_filename_stays_in_its_directory(text):
    name = to_safe_filename(text)
    assert name and name[0] not in ".-" and not set(name) & set('/\\:*?"<>|\0') and len(name.encode()) < 200
