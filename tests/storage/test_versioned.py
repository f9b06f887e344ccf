import pytest

from glasshead.errors import GlassheadError
from glasshead.reports import Table, format_table
from glasshead.storage.versioned import FileFormat

FORMAT = FileFormat("sample", 2, "write it again")


@pytest.mark.parametrize("version", ["1", "2", '" 2"'])
def test_every_version_up_to_the_current_one_is_read(tmp_path, version):
    (tmp_path / "a.json").write_text(f'{{"version": {version}, "value": 7}}')
    with FORMAT.open_json(tmp_path / "a.json") as content:
        assert content["value"] == 7


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"version": 3}', "newer Glasshead .sample format version 3"),
        ('{"version": 0}', "must state sample format version 2, got “0”"),
        ('{"version": 1}', "corrupt.*write it again"),
        ("[1", "corrupt"),
    ],
)
def test_newer_and_corrupt_files_are_rejected_by_name(tmp_path, text, expected):
    (tmp_path / "a.json").write_text(text)
    with (
        pytest.raises(GlassheadError, match=f"a.json .*{expected}"),
        FORMAT.open_json(tmp_path / "a.json") as content,
    ):
        assert content["value"]


def test_text_table_aligns_wide_characters_and_combining_marks():
    table = Table(("name", "n"), [("小明", "1"), ("ɑ̃\x1b", "22")], caption="Counts")
    assert format_table(table) == "Counts\nname   n\n小明   1\nɑ̃     22"
