"""Selection of the most specific advice template in a message catalog."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from glasshead.advice.articulatory_changes import Change
from glasshead.messages import (
    Message,
    MessageCatalog,
    load_catalog,
    normalize_feedback_language,
    select_variant,
)
from glasshead.phones import Phone, RhoticShape

type Location = Literal["at start", "in middle", "at end", "unstressed"]
"""A phone's position in its word, as it is written at the end of a rule's key."""
type DescriptionKind = Literal["name", "how", "find", "feel"]

_LOCATIONS: tuple[Location, ...] = ("at start", "in middle", "at end", "unstressed")
_DESCRIPTION_KINDS: tuple[DescriptionKind, ...] = ("name", "how", "find", "feel")


@dataclass(frozen=True)
class _Rule:
    """A message with the condition parsed from its key: `any`, `vowel`, `θ ð from t d`, `b d g at end`."""

    targets: frozenset[str]
    heard: frozenset[str]
    location: Location | None
    message: Message

    @classmethod
    def from_entry(cls, key: str, message: Message) -> _Rule:
        location = next((suffix for suffix in _LOCATIONS if key.endswith(f" {suffix}")), None)
        targets, _, heard = key.removesuffix(f" {location}").partition(" from ")
        return cls(frozenset(targets.split()) - {"any"}, frozenset(heard.split()), location, message)

    @property
    def specificity(self) -> tuple[bool, ...]:
        return bool(self.location), bool(self.heard), bool(self.targets - {"vowel"}), bool(self.targets)

    def is_match(self, target: Phone | None, heard: Phone | None, location: Location | None) -> bool:
        target_keys = {target.ipa, "vowel" if target.is_vowel else ""} if target else set()
        return (
            (not self.targets or not self.targets.isdisjoint(target_keys))
            and (not self.heard or (heard is not None and heard.ipa in self.heard))
            and self.location in (None, location)
        )


def _parse_rules(entries: Iterable[tuple[str, Message]]) -> list[_Rule]:
    """Return the rules of `entries`, the most specific first."""
    rules = [_Rule.from_entry(key, message) for key, message in entries]
    return sorted(rules, key=lambda rule: rule.specificity, reverse=True)


def _select_message(
    rules: list[_Rule], target: Phone | None, heard: Phone | None, location: Location | None
) -> Message:
    return next(rule.message for rule in rules if rule.is_match(target, heard, location))


def capitalize_first(text: str) -> str:
    """Return `text` with its first character in upper case and the others unchanged."""
    return text[:1].upper() + text[1:]


class AdviceTemplates:
    """The rule tables of one catalog. A change without instructions uses its cues, and the reverse."""

    def __init__(self, catalog: MessageCatalog, rhotic: RhoticShape = RhoticShape.CURLED) -> None:
        """The rules in the catalog's table named after `rhotic` take priority over all others."""
        self.catalog = catalog
        self._changes = {change: catalog.tables["changes"].get(change, {}) for change in Change}
        self._descriptions: dict[str, list[_Rule]] = {kind: [] for kind in _DESCRIPTION_KINDS}
        self._cues: dict[Change, list[_Rule]] = {change: [] for change in Change}
        self._instructions: dict[Change, list[_Rule]] = {change: [] for change in Change}
        for tables in (catalog.tables.get(rhotic, {}), catalog.tables):
            for kind, rules in self._descriptions.items():
                rules += _parse_rules(tables.get(kind, {}).items())
            cues = [(*key.partition(" ")[::2], message) for key, message in tables.get("cues", {}).items()]
            for change in Change:
                entries = tables.get("changes", {}).get(change, {}).items()
                cue_rules = _parse_rules((key, message) for name, key, message in cues if name == change)
                rules = _parse_rules(entry for entry in entries if entry[0] not in ("label", "feel"))
                self._cues[change] += cue_rules or rules
                self._instructions[change] += rules or cue_rules

    def format_phrase(self, name: str, variant: int = 0, /, **values: object) -> str:
        """Return the message `name` of the `phrases` table, formatted with `values`."""
        return self.catalog.format(f"phrases.{name}", variant, **values)

    def join_sentences(self, *sentences: str) -> str:
        """Join the non-empty `sentences` with the language's separator."""
        separator = self.catalog.tables.get("language", {}).get("sentence-separator", " ")
        return separator.join(filter(None, sentences))

    def get_phone_description(
        self, phone: Phone, kind: DescriptionKind, location: Location = "at start"
    ) -> str:
        """Return the `name` of `phone`, `how` it is produced, or how to `find` or `feel` it."""
        message = _select_message(self._descriptions[kind], phone, None, location)
        return select_variant(message).format(example=phone.example)

    def get_change_label(self, change: Change) -> str:
        """Return the button label of `change`."""
        return self._changes[change].get("label") or capitalize_first(self.format_cue(change))

    def get_self_check(self, change: Change | None, target: Phone) -> str:
        """Return the tactile check of `change` if it has one, otherwise that of `target`."""
        return (change and self._changes[change].get("feel")) or self.get_phone_description(target, "feel")

    def format_cue(
        self,
        change: Change,
        *,
        target: Phone | None = None,
        heard: Phone | None = None,
        location: Location | None = None,
    ) -> str:
        """Return the few-word instruction for `change`, in lower case and without final punctuation."""
        return select_variant(_select_message(self._cues[change], target, heard, location)).format(amount="")

    def format_instruction(
        self,
        change: Change,
        *,
        target: Phone | None = None,
        heard: Phone | None = None,
        location: Location | None = None,
        amount: str | None = None,
        variant: int = 0,
    ) -> str:
        """Return the full instruction for `change`. `amount` is `little`, `much` or None."""
        message = _select_message(self._instructions[change], target, heard, location)
        return select_variant(message, variant).format(
            amount=f"{self.format_phrase(amount)} " if amount else ""
        )


@cache
def load_advice_templates(language: str, rhotic: RhoticShape = RhoticShape.CURLED) -> AdviceTemplates:
    """Return the templates of `language`, such as `fr` or `fr-FR`, that describe English r as `rhotic`.

    Raises
    ------
    GlassheadError
        If `language` is not a feedback language.
    """
    return AdviceTemplates(load_catalog(normalize_feedback_language(language)), rhotic)
