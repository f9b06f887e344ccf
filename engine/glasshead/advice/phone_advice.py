"""The explanation and the cue for one phone, independent of the attempt history."""

from dataclasses import dataclass, replace

from glasshead.advice.articulatory_changes import Change, Difference
from glasshead.advice.differences import (
    WORD_START,
    PhoneticContext,
    compute_differences,
    find_consensus_change,
)
from glasshead.advice.result import Advice, AdviceKind, Amount
from glasshead.advice.templates import AdviceTemplates, Location, capitalize_first
from glasshead.phones import Phone

_SMALL_CHANGE_SIZE, _LARGE_CHANGE_SIZE = 0.28, 0.5


@dataclass(frozen=True)
class PhoneAdviceBuilder:
    """Builds advice about `target`. Each result's `summary` is the bare cue, which the caller completes."""

    templates: AdviceTemplates
    target: Phone
    position_text: str
    position_name: str
    """`position_text` without the word."""
    context: PhoneticContext = WORD_START
    location: Location = "at start"
    variant: int = 0
    detail: int = 0

    def build_substitution(self, heard: Phone | None, posteriors: dict[Phone, float]) -> Advice:
        """Correct `heard` if `posteriors` support it, otherwise request the change that most of them need."""
        target_posterior = posteriors.get(self.target, 0.0)
        others = {phone: posterior for phone, posterior in posteriors.items() if phone != self.target}
        if heard and heard != self.target:
            is_supported = target_posterior > 0.5 or others.get(heard, 1.0) >= 0.4 * (1 - target_posterior)
            if is_supported:
                # An attempt halfway between two phones needs half of the change.
                scale = max(0.5, 1 - target_posterior)
                return self.build_correction(self._get_difference(heard, scale), heard, "substitution")
        change = find_consensus_change(self.target, others, self.context)
        for phone in sorted(others, key=lambda other: -others[other]):
            difference = self._get_difference(phone, 1 - target_posterior)
            if difference.change == change:
                return self.build_correction(difference, phone, "instruction")
        return self.build_description("unclear")

    def build_correction(self, difference: Difference, heard: Phone | None, phrase: str) -> Advice:
        """Request `difference.change` with the template `phrase`."""
        templates, change, size = self.templates, difference.change, difference.size
        amount: Amount | None = (
            "little" if size < _SMALL_CHANGE_SIZE else "much" if size >= _LARGE_CHANGE_SIZE else None
        )
        # Instructions `at end` refer to the preceding vowel, so they do not apply after a consonant.
        location = "in middle" if self.location == "at end" and not self.context.final else self.location
        heard_name = self._get_name(heard) if heard else ""
        if phrase == "substitution" and (self.detail > 0 or heard_name == self._get_name(self.target)):
            phrase = "instruction"
        instruction = templates.format_instruction(
            change, target=self.target, heard=heard, location=location, amount=amount, variant=self.variant
        )
        text = self._format_phrase(phrase, heard=heard_name, instruction=instruction)
        cue = templates.format_cue(change, target=self.target, heard=heard, location=location)
        return self._add_detail(
            Advice(text, AdviceKind.CORRECTION, change, amount, self.target, heard, summary=cue)
        )

    def build_unaspirated(self) -> Advice:
        return self.build_correction(Difference(Change.PUFF_MORE), None, "unaspirated")

    def build_description(self, phrase: str, kind: AdviceKind = AdviceKind.DESCRIPTION) -> Advice:
        """Describe the target with the template `phrase`, naming no produced phone."""
        cue = self.templates.catalog.format(f"summary.{phrase}", where=self.position_name)
        return self._add_detail(Advice(self._format_phrase(phrase), kind, target=self.target, summary=cue))

    def _get_difference(self, heard: Phone, scale: float) -> Difference:
        difference = compute_differences(self.target, heard, self.context)[0]
        return replace(difference, size=difference.size * scale)

    def _get_name(self, phone: Phone) -> str:
        return self.templates.get_phone_description(phone, "name", self.location)

    def _format_phrase(self, phrase: str, **values: str) -> str:
        how = self.templates.get_phone_description(self.target, "how", self.location)
        text = self.templates.format_phrase(phrase, self.variant, where=self.position_text, how=how, **values)
        return capitalize_first(text)

    def _add_detail(self, advice: Advice) -> Advice:
        detail = min(self.detail, 2)
        self_check = self.templates.get_self_check(advice.change, self.target)
        anchor = self.templates.get_phone_description(self.target, "find", self.location)
        text = self.templates.join_sentences(advice.text, ("", anchor, self_check)[max(detail, 0)])
        return replace(advice, text=text, detail=detail, self_check=self_check)
