import shutil
import subprocess
import sys

import pytest
from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QLineEdit, QWidget

from glasshead_app.core.number_row import translate_key
from glasshead_app.widgets.shortcuts import bind_shortcut

TIMEOUT_MS = 20_000


@pytest.mark.parametrize(
    ("platform", "code", "key", "expected"),
    [
        ("win32", 2, "&", "1"),
        ("win32", 7, "-", "6"),
        ("win32", 11, "À", "0"),
        ("win32", 12, ")", "-"),
        ("darwin", 22, "§", "6"),
        ("darwin", 28, "!", "8"),
        ("linux", 11, "Ě", "2"),
        ("linux", 10, "1", None),
        ("linux", 20, "+", None),
        ("linux", 24, "A", None),
    ],
)
def test_number_row_is_matched_by_physical_key(platform, code, key, expected):
    scan_code, virtual_key = (0, code) if platform == "darwin" else (code, 0)
    event = QKeyEvent(
        QEvent.Type.KeyPress, ord(key), Qt.KeyboardModifier.NoModifier, scan_code, virtual_key, 0
    )
    assert translate_key(event, platform) == expected


class KeyRecorder(QWidget):
    def __init__(self):
        super().__init__()
        self.presses = []

    def keyPressEvent(self, event):
        self.presses.append((event.text(), event.timestamp() > 0))


@pytest.fixture
def press_azerty_keys():
    if sys.platform != "linux" or not all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool"))):
        pytest.skip("needs Xvfb, setxkbmap and xdotool")
    # The server applies a layout to xdotool's keyboard only once that has been used.
    subprocess.run(["xdotool", "key", "Shift_L"], check=True)
    subprocess.run(["setxkbmap", "fr"], check=True)
    yield lambda *codes: subprocess.run(["xdotool", "key", *map(str, codes)], check=True)
    subprocess.run(["setxkbmap", "us"], check=True)


def test_azerty_keys_reach_shortcuts_widgets_and_text_fields(qtbot, press_azerty_keys):
    window, activated = KeyRecorder(), []
    field = QLineEdit(window)
    qtbot.addWidget(window)
    for key in ("1", "6", "-", "Ç"):
        bind_shortcut(window, key, lambda key=key: activated.append(key))
    with qtbot.waitActive(window, timeout=TIMEOUT_MS):
        window.show()
        window.activateWindow()
    window.setFocus()
    press_azerty_keys(10, 15, 20, 18, 11)
    qtbot.waitUntil(lambda: bool(window.presses), timeout=TIMEOUT_MS)
    assert (activated, window.presses) == (["1", "6", "-", "Ç"], [("2", True)])
    field.setFocus()
    press_azerty_keys(11, 15)
    qtbot.waitUntil(lambda: field.text() == "é-", timeout=TIMEOUT_MS)
