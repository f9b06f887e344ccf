"""The corrections that a wizard can send, independent of any judgement."""

from dataclasses import dataclass

from glasshead.advice.articulatory_changes import Change
from glasshead.advice.differences import PhoneticContext, compute_differences
from glasshead.advice.templates import capitalize_first, load_advice_templates
from glasshead.phones import PHONES, Phone, RhoticShape

# For each change, a start and an end phone that differ in that change and little else.
_DEMONSTRATIONS = {
    Change.TONGUE_FORWARD: "ɑ æ",
    Change.TONGUE_BACK: "æ ɑ",
    Change.TONGUE_UP: "ɪ iː",
    Change.TONGUE_DOWN: "iː ɪ",
    Change.TIP_FORWARD: "s θ",
    Change.TIP_BACK: "θ s",
    Change.TIP_UP: "ʌ l",
    Change.TIP_DOWN: "l ʌ",
    Change.TIP_CURL: "l ɹ",
    Change.TIP_TRILL: "l r",
    Change.DORSUM_FORWARD: "χ ɧ",
    Change.DORSUM_BACK: "ɧ χ",
    Change.DORSUM_UP: "ʊ ɧ",
    Change.DORSUM_DOWN: "k ɧ",
    Change.LIPS_ROUND: "iː yː",
    Change.LIPS_SPREAD: "yː iː",
    Change.LIPS_TOGETHER: "v b",
    Change.LIPS_APART: "b w",
    Change.LIPS_TO_TEETH: "w v",
    Change.LIPS_OFF_TEETH: "v w",
    Change.JAW_OPEN: "ɛ æ",
    Change.JAW_CLOSE: "æ ɛ",
    Change.VOICE_ON: "s z",
    Change.VOICE_OFF: "z s",
    Change.PUFF_MORE: "b p",
    Change.PUFF_LESS: "p b",
    Change.NOSE_OPEN: "d n",
    Change.NOSE_CLOSE: "n d",
    Change.AIR_BLOCK: "s t",
    Change.AIR_FLOW: "t s",
    Change.AIR_FRICTION: "ɹ ʒ",
    Change.AIR_SMOOTH: "ʒ ɹ",
    Change.AIR_SIDES: "d l",
    Change.AIR_BREATHE: "χ h",
    Change.LONGER: "ɛ ɛː",
    Change.SHORTER: "ɛː ɛ",
    Change.GLIDE: "ɛ eɪ",
    Change.STEADY: "eɪ ɛ",
}
_CONTEXTS = (PhoneticContext(), PhoneticContext(aspirating=False))


@dataclass(frozen=True)
class Correction:
    change: Change
    label: str
    """The button label."""
    text: str
    start: Phone
    end: Phone
    """The head demonstrates the change by moving from `start` to `end`."""

    @property
    def group(self) -> str:
        return self.change.group


def list_corrections(
    language: str = "en", *, target: Phone | None = None, rhotic: RhoticShape = RhoticShape.CURLED
) -> tuple[Correction, ...]:
    """Return one correction for each `Change`, in the enum's order.

    Parameters
    ----------
    language
        The feedback language.
    target
        The practised phone. A change that leads to it from some phone is worded for it, and has it as `end`.
    rhotic
        The tongue shape to describe for English r.
    """
    templates = load_advice_templates(language, rhotic)
    corrections = []
    for change in Change:
        start, end = (PHONES[ipa] for ipa in _DEMONSTRATIONS[change].split())
        error = _find_nearest_error(target, change) if target else None
        if target and error:
            start, end = error, target
        text = templates.format_instruction(change, target=target if error else None)
        sentence = templates.catalog.format("summary.cue", Cue=capitalize_first(text))
        corrections.append(Correction(change, templates.get_change_label(change), sentence, start, end))
    return tuple(corrections)


def _find_nearest_error(target: Phone, change: Change) -> Phone | None:
    """Return the phone closest to `target` whose primary difference from it is `change`."""
    candidates = {
        heard: sum(difference.size for difference in differences) + (heard.is_vowel != target.is_vowel)
        for context in _CONTEXTS
        for heard in PHONES.values()
        if (differences := compute_differences(target, heard, context)) and differences[0].change == change
    }
    return min(candidates, key=lambda heard: candidates[heard], default=None)
