import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_library_examples_run(tmp_path):
    code = "\n".join(blocks("library.md", "python"))
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert ran.stdout.startswith("error /θ/ /s/\n"), ran.stderr
    assert (tmp_path / "shells.mp4").stat().st_size > 10_000


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
def test_the_judge_examples_run_with_no_display(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    script = f'glasshead() {{ {shlex.quote(sys.executable)} -m glasshead_app "$@"; }}\n{blocks("commands.md", "sh")[1]}'
    ran = subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "take.wav: error, closer to the rival" in ran.stdout, ran.stderr
    assert '"verdict": "correct", "closer_to": "text"' in ran.stdout


def test_help_loads_nothing_slow():
    code = "import sys; from glasshead_app.main import _create_parser; _create_parser(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "glasshead_app.cli.say" in loaded
    assert not {"numpy", "PyQt6", "vtkmodules", "pydantic", "onnxruntime"} & set(loaded)
