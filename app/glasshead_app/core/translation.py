"""The interface language: Qt's translators, the locale and the layout direction."""

from PyQt6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PyQt6.QtGui import QFont, QFontDatabase, QFontInfo, QGuiApplication
from PyQt6.QtWidgets import QApplication

from glasshead.storage.paths import ASSETS

INTERFACE_LANGUAGES = {
    "en": "English",
    "fr": "Français",
    "zh": "简体中文",
    "es": "Español",
    "ja": "日本語",
    "ar": "العربية",
}
"""Each language's name in that language, by ISO 639-1 code."""
TRANSLATIONS_DIRECTORY = ASSETS / "translations"
_LOCALE_NAMES = {"en": "en_GB", "fr": "fr_FR", "zh": "zh_CN", "es": "es_ES", "ja": "ja_JP", "ar": "ar_AE"}
# Han characters have other shapes in Chinese than in Japanese, so the fallback font must follow the language.
_FALLBACK_FAMILIES = {
    "zh": ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC"),
    "ja": ("Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP"),
    "ar": ("Segoe UI", "Geeza Pro", "Noto Sans Arabic UI"),
}

_language = "en"
_translators: list[QTranslator] = []


def get_interface_language() -> str:
    """Return the current key of `INTERFACE_LANGUAGES`. Safe on any thread."""
    return _language


def get_interface_locale() -> QLocale:
    """Return the locale that formats dates in the interface language."""
    return QLocale(_LOCALE_NAMES[_language])


def find_system_language() -> str:
    """Return the first of the system's preferred languages that has a translation, or "en"."""
    codes = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in codes if code in INTERFACE_LANGUAGES), "en")


def set_interface_language(code: str) -> None:
    """Translate the widgets that are created from now on, and set the layout direction.

    Parameters
    ----------
    code
        A key of `INTERFACE_LANGUAGES`. Any other value selects English.
    """
    global _language
    _language = code if code in INTERFACE_LANGUAGES else "en"
    while _translators:
        QCoreApplication.removeTranslator(_translators.pop())
    locale = get_interface_locale()
    qt_directory = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, directory in (("qtbase", qt_directory), ("glasshead", str(TRANSLATIONS_DIRECTORY))):
        translator = QTranslator()
        if _language != "en" and translator.load(locale, name, "_", directory):
            QCoreApplication.installTranslator(translator)
            _translators.append(translator)
    _apply_fallback_fonts()
    QGuiApplication.setLayoutDirection(locale.textDirection())


def _apply_fallback_fonts() -> None:
    system_family = QFontInfo(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)).family()
    fallbacks = _FALLBACK_FAMILIES.get(_language, ())
    # The CJK fonts have Latin letters but little IPA, so they follow the system's font. The Arabic ones precede
    # it, because a Linux system's font often has Arabic letters of poor quality.
    families = [*fallbacks, system_family] if _language == "ar" else [system_family, *fallbacks]
    font = QFont(QGuiApplication.font())
    if font.families() != families:
        font.setFamilies(families)
        QApplication.setFont(font)


def mark_left_to_right(text: str) -> str:
    """Return the Latin `text` with marks that keep its punctuation in order in a right-to-left interface."""
    return f"\u200e{text}\u200e" if QGuiApplication.isRightToLeft() else text


def mark_interface_direction(text: str) -> str:
    """Return `text` as a paragraph in the interface's direction, even if it begins with a Latin letter."""
    return f"\u200f{text}" if QGuiApplication.isRightToLeft() else text
