"""The interface's translations are complete, compiled and displayable."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PyQt6.QtCore import QCoreApplication
from PyQt6.QtGui import QFontMetrics
from PyQt6.QtWidgets import QApplication

from glasshead_app.core.translation import INTERFACE_LANGUAGES, TRANSLATIONS_DIRECTORY, set_interface_language

CODES = [code for code in INTERFACE_LANGUAGES if code != "en"]


def read_messages(path):
    return {
        (context.findtext("name"), message.findtext("source"), message.findtext("comment")): message.findtext(
            "translation"
        )
        for context in ElementTree.parse(path).iter("context")
        for message in context.iter("message")
    }


@pytest.fixture(autouse=True)
def restore_english():
    yield
    set_interface_language("en")


@pytest.mark.parametrize("code", CODES)
def test_each_message_is_compiled_keeps_its_placeholders_and_has_glyphs(code):
    set_interface_language(code)
    assert QApplication.isRightToLeft() == (code == "ar")
    metrics = QFontMetrics(QApplication.font())
    for (context, source, comment), translation in read_messages(
        TRANSLATIONS_DIRECTORY / f"glasshead_{code}.ts"
    ).items():
        assert translation, source
        assert sorted(re.findall(r"{.*?}", translation)) == sorted(re.findall(r"{.*?}", source)), source
        assert QCoreApplication.translate(context, source, comment) == translation, "the .qm file is outdated"
        assert all(metrics.inFontUcs4(ord(character)) for character in translation), translation


def test_every_string_in_the_source_is_in_each_catalog(tmp_path):
    app_directory, extracted_path = Path(__file__).parents[2] / "app", tmp_path / "extracted.ts"
    command = [
        sys.executable,
        "-m",
        "PyQt6.lupdate.pylupdate",
        "--no-summary",
        "--ts",
        extracted_path,
        app_directory,
    ]
    subprocess.run(command, check=True)
    for code in CODES:
        missing = (
            read_messages(extracted_path).keys()
            - read_messages(TRANSLATIONS_DIRECTORY / f"glasshead_{code}.ts").keys()
        )
        assert not missing, "run tools/translations/update.py and translate the new entries"
