"""Extracts the interface's strings into assets/translations/*.ts, and compiles those to .qm files.

Run it after changing a `tr` string, translate the new entries in Qt Linguist or an editor, and run it again.
It needs Qt's `lrelease` (Debian: qt6-l10n-tools; or `pyside6-lrelease` from PySide6).
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
DIRECTORY = ROOT / "assets" / "translations"
LANGUAGES = {"fr": "fr", "zh": "zh_CN", "es": "es", "ja": "ja", "ar": "ar"}


def find_lrelease() -> str:
    """Return the path of the `lrelease` program, or exit with a message."""
    search_path = os.pathsep.join([os.environ["PATH"], "/usr/lib/qt6/bin"])
    for name in ("lrelease", "pyside6-lrelease"):
        if path := shutil.which(name, path=search_path):
            return path
    sys.exit("lrelease is not on PATH; install qt6-l10n-tools or PySide6.")


def normalize_catalog(path: Path, locale: str) -> None:
    """Set the language of the .ts file at `path`, and remove the line numbers, which change in every commit."""
    tree = ElementTree.parse(path)
    tree.getroot().set("language", locale)
    for message in tree.iter("message"):
        for location in message.findall("location"):
            message.remove(location)
    ElementTree.indent(tree)
    tree.write(path, encoding="utf-8", xml_declaration=True)


def main() -> None:
    paths = {DIRECTORY / f"glasshead_{code}.ts": locale for code, locale in LANGUAGES.items()}
    options = [argument for path in paths for argument in ("--ts", str(path))]
    extract = [sys.executable, "-m", "PyQt6.lupdate.pylupdate", "--no-obsolete", "--no-summary"]
    subprocess.run([*extract, *options, str(ROOT / "app")], check=True)
    for path, locale in paths.items():
        normalize_catalog(path, locale)
    subprocess.run([find_lrelease(), "-nounfinished", *map(str, paths)], check=True)


if __name__ == "__main__":
    main()
