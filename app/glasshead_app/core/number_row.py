"""Makes the number row act as digits on layouts that type other characters there, such as AZERTY and Czech."""

import sys
from typing import override

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent, QKeySequence, QShortcut, QWindow
from PyQt6.QtWidgets import QApplication

_CHARACTERS = "1234567890-"
# Scan codes on Windows, virtual key codes on macOS, and XKB key codes on X11 and Wayland.
_KEY_CODES = {"win32": range(2, 13), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27)}
_XKB_KEY_CODES = range(10, 21)


def translate_key(event: QKeyEvent, platform: str = sys.platform) -> str | None:
    """Return the character that the event's physical key stands for, or None if it needs no translation.

    `platform` is a value of `sys.platform`.
    """
    code = event.nativeVirtualKey() if platform == "darwin" else event.nativeScanCode()
    character = dict(zip(_KEY_CODES.get(platform, _XKB_KEY_CODES), _CHARACTERS, strict=True)).get(code)
    if (
        character is None
        or event.key() == ord(character)
        or event.modifiers() != Qt.KeyboardModifier.NoModifier
    ):
        return None
    # AZERTY's hyphen is on the 6, so its ")" key replaces it. Other layouts keep their own hyphen.
    return character if character != "-" or event.key() == Qt.Key.Key_ParenRight else None


def _has_own_shortcut(key: int) -> bool:
    """A user may have bound the character itself. The hyphen is bound by default, so it is excluded."""
    return key != Qt.Key.Key_Minus and any(
        shortcut.key() == QKeySequence(key)
        for window in QApplication.topLevelWidgets()
        for shortcut in window.findChildren(QShortcut)
    )


class _TranslatedKeyEvent(QKeyEvent):
    """Keeps the original's timestamp for reaction times, since PyQt has no `setTimestamp`."""

    def __init__(self, original: QKeyEvent, character: str) -> None:
        super().__init__(
            original.type(), ord(character), original.modifiers(), character, original.isAutoRepeat()
        )
        self._timestamp = original.timestamp()

    @override
    def timestamp(self) -> int:
        return self._timestamp


class NumberRowFilter(QObject):
    """Translates key presses in every window of `application`, except in text fields."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusWindowChanged.connect(self._install_filter)

    def _install_filter(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    @override
    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not isinstance(event, QKeyEvent) or (character := translate_key(event)) is None:
            return False
        receiver = QApplication.focusWidget() or QApplication.activeWindow()
        if (
            receiver is None
            or receiver.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
            or _has_own_shortcut(event.key())
        ):
            return False
        # Accepting a ShortcutOverride stops Qt from matching shortcuts against the untranslated key.
        event.accept()
        if event.type() != QEvent.Type.ShortcutOverride:
            QApplication.sendEvent(receiver, _TranslatedKeyEvent(event, character))
        return True
