"""The message catalog: every sentence that the engine addresses to a learner, by language.

A language's catalog is the union of `assets/feedback/CODE.toml` (advice) and
`assets/tutoring/wording-CODE.toml` (lessons). A key is `table.name`. A message is a
`str.format` template, or a list of variants.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from glasshead.errors import GlassheadError
from glasshead.phones import get_language, load_languages
from glasshead.storage.paths import ASSETS

type Message = str | list[str]

FALLBACK_CODE = "en"
_ADVICE_DIRECTORY = ASSETS / "feedback"
_TUTORING_DIRECTORY = ASSETS / "tutoring"


@dataclass(frozen=True)
class MessageCatalog:
    """The messages of one language. A missing key falls back to English."""

    code: str
    """The ISO 639-1 code."""
    voice_language: str | None
    """The `language` to synthesize these messages in, or None if no voice speaks it."""
    tables: dict[str, dict[str, Any]] = field(compare=False, repr=False)
    """The parsed TOML tables of this language alone."""

    @property
    def name(self) -> str:
        """The language's name in that language."""
        return self.tables.get("language", {}).get("name", self.code)

    @property
    def is_right_to_left(self) -> bool:
        return self.tables.get("language", {}).get("right-to-left", False)

    def has_message(self, key: str) -> bool:
        """Return whether this language defines `key` without the fallback."""
        table_name, _, name = key.partition(".")
        return name in self.tables.get(table_name, {})

    def format(self, key: str, /, variant: int = 0, **values: object) -> str:
        """Return the message for `key` with its placeholders replaced.

        Parameters
        ----------
        key
            `table.name`, such as `labels.start`.
        variant
            Index into the message's variants, modulo their count.
        **values
            The placeholders' values. They are inserted verbatim, and unused ones are ignored.

        Raises
        ------
        KeyError
            If neither this language nor English defines `key`, or a placeholder has no value.
        """
        table_name, _, name = key.partition(".")
        tables = self.tables if self.has_message(key) else _read_tables(FALLBACK_CODE)
        return select_variant(tables[table_name][name], variant).format(**values)

    def get_table(self, table_name: str) -> dict[str, str]:
        """Return the unformatted first variant of each message in `table_name`, in English key order."""
        messages = _read_tables(FALLBACK_CODE)[table_name] | self.tables.get(table_name, {})
        return {name: select_variant(message) for name, message in messages.items()}

    def list_variants(self, table_name: str) -> list[str]:
        """Return every unformatted variant of every message in `table_name`."""
        messages = _read_tables(FALLBACK_CODE)[table_name] | self.tables.get(table_name, {})
        return [
            text
            for message in messages.values()
            for text in ([message] if isinstance(message, str) else message)
        ]


def select_variant(message: Message, variant: int = 0) -> str:
    """Return the variant of `message` at index `variant`, modulo the variant count."""
    return message if isinstance(message, str) else message[variant % len(message)]


@cache
def list_feedback_languages() -> list[str]:
    """Return the ISO 639-1 codes of the languages that have a catalog, sorted."""
    return sorted(path.stem for path in _ADVICE_DIRECTORY.glob("*.toml"))


@cache
def load_catalog(language: str) -> MessageCatalog:
    """Return the catalog of `language`, or the English one if it has none.

    Parameters
    ----------
    language
        A code such as `fr`, `fr-FR` or `zh_CN`, in any case. Its region selects the voice's accent.
    """
    code = _get_primary_subtag(language)
    if code not in list_feedback_languages():
        return load_catalog(FALLBACK_CODE)
    return MessageCatalog(code, _find_voice_language(language), _read_tables(code))


def normalize_feedback_language(language: str) -> str:
    """Return the canonical code of a feedback language: `fr-FR` for one with a voice, `zh` for one without.

    Parameters
    ----------
    language
        The code of a catalog, or the code or English name of a language with a voice.

    Raises
    ------
    GlassheadError
        If `language` is none of these.
    """
    code = _get_primary_subtag(language)
    if code in list_feedback_languages():
        return _find_voice_language(language) or code
    try:
        return get_language(language).code
    except GlassheadError:
        raise GlassheadError(
            f"The feedback language must be one of {', '.join(list_feedback_languages())}, got “{language}”."
        ) from None


def _get_primary_subtag(language: str) -> str:
    return language.strip().lower().replace("_", "-").partition("-")[0]


def _find_voice_language(language: str) -> str | None:
    code = _get_primary_subtag(language)
    accents = {accent.lower() for accent in load_languages() if _get_primary_subtag(accent) == code}
    if not accents:
        return None
    return get_language(language if language.strip().lower().replace("_", "-") in accents else code).code


@cache
def _read_tables(code: str) -> dict[str, dict[str, Any]]:
    tables: dict[str, Any] = {}
    for path in (_ADVICE_DIRECTORY / f"{code}.toml", _TUTORING_DIRECTORY / f"wording-{code}.toml"):
        if path.is_file():
            tables |= tomllib.loads(path.read_text("utf-8"))
    return {name: table for name, table in tables.items() if isinstance(table, dict)}
