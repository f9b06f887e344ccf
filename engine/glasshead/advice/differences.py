"""The articulatory differences between two phones, ranked by importance."""

from dataclasses import dataclass
from functools import cache

from glasshead.advice.articulatory_changes import Change, Difference
from glasshead.advice.consonants import compute_consonant_differences
from glasshead.advice.vowels import compute_vowel_differences
from glasshead.phones import Phone


@dataclass(frozen=True)
class PhoneticContext:
    """The properties of a phone's position and language that affect the ranking."""

    aspirating: bool = True
    """Whether the phone starts a word or stressed syllable, where aspiration separates /p t k/ from /b d g/."""
    final: bool = False
    """Whether the phone is word-final and follows a vowel."""
    contrasts_length: bool = False
    """Whether long and short vowels differ mainly in duration (Swedish) rather than in quality (English)."""


WORD_START = PhoneticContext()


@cache
def compute_differences(
    target: Phone, heard: Phone, context: PhoneticContext = WORD_START
) -> tuple[Difference, ...]:
    """Return the changes that turn `heard` into `target`, the most important first; none if they are equal."""
    if target == heard:
        return ()
    if target.is_vowel:
        return tuple(compute_vowel_differences(target, heard, contrasts_length=context.contrasts_length))
    return tuple(compute_consonant_differences(target, heard, aspirating=context.aspirating))


def compute_articulatory_distance(
    target: Phone, posteriors: dict[Phone, float], context: PhoneticContext
) -> float:
    """Return the total size of the changes to `target`, averaged over the phones in `posteriors`."""
    return sum(
        weight * difference.size
        for phone, weight in posteriors.items()
        for difference in compute_differences(target, phone, context)
    )


def find_consensus_change(
    target: Phone, posteriors: dict[Phone, float], context: PhoneticContext
) -> Change | None:
    """Return the primary change required by at least 75% of the mass of `posteriors`, or None."""
    votes: dict[Change, float] = {}
    for phone, weight in posteriors.items():
        for difference in compute_differences(target, phone, context)[:1]:
            votes[difference.change] = votes.get(difference.change, 0) + weight
    if not votes:
        return None
    change = max(votes, key=lambda candidate: votes[candidate])
    return change if votes[change] >= 0.75 * sum(votes.values()) else None
