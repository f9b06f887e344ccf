"""Builds dist/glasshead, a directory that runs with no Python installed."""

import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from PyQt6.QtCore import QSize
from PyQt6.QtGui import QImageReader

PACKAGING_DIRECTORY = Path(__file__).resolve().parent
ROOT = PACKAGING_DIRECTORY.parent
ICON = ROOT / "build" / "glasshead.png"
BUNDLE = ROOT / "dist" / "glasshead"


def render_icon() -> None:
    reader = QImageReader(str(ROOT / "assets" / "style" / "icon.svg"))
    reader.setScaledSize(QSize(512, 512))
    ICON.parent.mkdir(exist_ok=True)
    if not reader.read().save(str(ICON)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}.")


def main() -> None:
    render_icon()
    path_options = ["--distpath", str(BUNDLE.parent), "--workpath", str(ICON.parent)]
    PyInstaller.__main__.run(
        [str(PACKAGING_DIRECTORY / "glasshead.spec"), "--noconfirm", "--log-level", "WARN", *path_options]
    )
    for file in (ROOT / "LICENSE", ROOT / "docs" / "credits.md"):
        shutil.copy(file, BUNDLE)
    if sys.platform == "linux":
        shutil.copy(ICON, BUNDLE)
        shutil.copy(PACKAGING_DIRECTORY / "add-to-menu", BUNDLE)
        shutil.copy(PACKAGING_DIRECTORY / "glasshead.desktop", BUNDLE / "_internal")
    print(f"Built {BUNDLE}")


if __name__ == "__main__":
    main()
