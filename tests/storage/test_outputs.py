import json
from pathlib import Path

import pytest

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import read_text, write_text
from glasshead.storage.outputs import MANIFEST_NAME, check_output_files, generate_directory


def generate_files(directory, files, kind="test", **options):
    with generate_directory(directory, kind, **options) as staging_directory:
        for name, text in files.items():
            write_text(staging_directory / name, text)


def read_files(directory):
    paths = [path for path in directory.rglob("*") if path.is_file() and path.name != MANIFEST_NAME]
    return {path.relative_to(directory).as_posix(): path.read_text() for path in paths}


def test_an_input_is_rejected_as_an_output_under_any_name(tmp_path):
    for name in ("input.csv", "earlier.csv"):
        (tmp_path / name).write_text("a")
    (tmp_path / "link.csv").hardlink_to(tmp_path / "input.csv")
    read_text(tmp_path / "input.csv")
    check_output_files(tmp_path / "earlier.csv", tmp_path / "new.csv", None)
    for name in ("input.csv", "link.csv"):
        with pytest.raises(GlassheadError, match="is an input"):
            check_output_files(tmp_path / name)
    with pytest.raises(GlassheadError, match="two outputs"):
        check_output_files(tmp_path / "new.csv", tmp_path / "new.csv")


def test_regeneration_deletes_only_unchanged_files_of_the_same_kind(tmp_path):
    generate_files(tmp_path, {"a": "1", "sub/b": "1", "edited": "1"})
    generate_files(tmp_path, {"plot": "1"}, "other")
    for name in ("notes", "edited", "model"):
        (tmp_path / name).write_text("user")
    generate_files(tmp_path, {"a": "2"}, reserved_names=["model"])
    assert read_files(tmp_path) == {"a": "2", "plot": "1", "notes": "user", "edited": "user"}
    assert not (tmp_path / "sub").exists()


@pytest.mark.parametrize("name", ["notes", "edited", "input"])
def test_a_conflict_changes_nothing(tmp_path, name):
    generate_files(tmp_path, {"a": "1", "edited": "1", "input": "1"})
    for user_name in ("notes", "edited"):
        (tmp_path / user_name).write_text("user")
    expected = read_files(tmp_path)
    with pytest.raises(GlassheadError, match="would be overwritten"):
        generate_files(tmp_path, {"a": "2", name: "2"}, input_paths=[tmp_path / "input"])
    assert read_files(tmp_path) == expected


def test_a_failed_move_is_rolled_back(tmp_path, monkeypatch):
    generate_files(tmp_path, {"a": "1", "b": "1"})
    replace = Path.replace

    def replace_unless_locked(source, destination):
        if destination == tmp_path / "c":
            raise PermissionError(13, "Permission denied")
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", replace_unless_locked)
    with pytest.raises(GlassheadError, match="Permission denied"):
        generate_files(tmp_path, {"a": "2", "c": "2"})
    assert read_files(tmp_path) == {"a": "1", "b": "1"}
    generate_files(tmp_path, {"a": "3"})
    assert read_files(tmp_path) == {"a": "3"}


def test_an_interrupted_block_leaves_no_directory(tmp_path):
    with pytest.raises(KeyboardInterrupt), generate_directory(tmp_path / "output", "test") as staging:
        write_text(staging / "a", "1")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_a_manifest_owns_nothing_outside_its_directory(tmp_path):
    (tmp_path / "a").write_text("1")
    generate_files(tmp_path / "output", {"a": "1"})
    path = tmp_path / "output" / MANIFEST_NAME
    path.write_text(json.dumps({"files": {"../a": json.loads(path.read_text())["files"]["a"]}}))
    generate_files(tmp_path / "output", {"b": "1"})
    assert (tmp_path / "a").exists()
