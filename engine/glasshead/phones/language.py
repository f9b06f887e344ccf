"""Languages and accents, read from `assets/languages/*.toml`."""

import tomllib
from dataclasses import dataclass, field
from functools import cache

from glasshead.errors import GlassheadError
from glasshead.storage.paths import ASSETS

DEFAULT_LANGUAGE = "en-US"


@dataclass(frozen=True)
class Language:
    """A language or accent: its phones, notation and voices."""

    code: str
    name: str
    espeak: str
    voices: list[str]
    """Piper voices, the default first."""
    carrier: str
    """Carrier phrase for synthesizing a single word, which Piper mispronounces in isolation."""
    phones: list[str]
    ipa: dict[str, str]
    """IPA aliases, each mapped to space-separated inventory phones."""
    voice_spellings: dict[str, list[str]] = field(default_factory=dict)
    """Piper input symbols for phones where they differ from the IPA, best first."""
    espeak_names: dict[str, str] = field(default_factory=dict)
    recognition: dict[str, str] = field(default_factory=dict)
    """The multilingual recognizer's classes that are accepted for a phone, where not just its own symbol."""
    substitutes: dict[str, str] = field(default_factory=dict)
    """Phones that learners are likely to produce in place of a phone, separated by spaces."""

    @property
    def is_english(self) -> bool:
        return self.code.startswith("en")


@cache
def load_languages() -> dict[str, Language]:
    """Load every language file, keyed by language code."""
    files = sorted((ASSETS / "languages").glob("*.toml"))
    return {file.stem: Language(code=file.stem, **tomllib.loads(file.read_text("utf-8"))) for file in files}


def get_language(code: str) -> Language:
    """Return the language whose code or name is `code`, in any letter case. `en` is American English.

    Raises
    ------
    GlassheadError
        If no language matches `code`.
    """
    requested = code.strip().lower().replace("_", "-")
    if requested in ("en", "english"):
        return load_languages()[DEFAULT_LANGUAGE]
    for language in load_languages().values():
        if requested in (language.code.lower(), language.code[:2], language.name.lower()):
            return language
    raise GlassheadError(f"The language must be one of {', '.join(load_languages())}, got “{code}”.")
