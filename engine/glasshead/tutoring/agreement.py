"""The agreement between a teacher's feedback and the automatic tutor's suggestions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from glasshead.advice.feedback_kinds import FeedbackKind, get_verdict
from glasshead.progress import ChoiceRecord, Profile, Store
from glasshead.progress.decisions import resolve_decisions

_UNJUDGED_KINDS = (FeedbackKind.UNSURE, FeedbackKind.COMPARE, FeedbackKind.UNUSABLE)


@dataclass(frozen=True)
class Agreement:
    pairs: Counter[tuple[str, str]]
    """The number of attempts for each (tutor's suggestion, teacher's choice)."""

    @classmethod
    def from_choices(cls, choices: Iterable[ChoiceRecord], mode: str | None = None) -> Agreement:
        """Count the attempts in `choices` that a teacher answered or overruled, optionally only in `mode`.

        Cancelled choices are excluded.
        """
        return cls(
            Counter(
                (decision.suggested, decision.choice.selected)
                for decision in resolve_decisions(choices).values()
                if decision.choice.actor == "wizard"
                and decision.suggested
                and mode in (None, decision.choice.mode)
            )
        )

    @property
    def attempt_count(self) -> int:
        return self.pairs.total()

    @property
    def comparable_pairs(self) -> Counter[tuple[str, str]]:
        """`pairs` without the attempts on which the tutor gave no verdict."""
        return Counter({pair: count for pair, count in self.pairs.items() if pair[0] not in _UNJUDGED_KINDS})

    @property
    def same_feedback_count(self) -> int:
        return sum(
            count for (suggested, selected), count in self.comparable_pairs.items() if suggested == selected
        )

    def count_verdicts(self, tutor: bool | None, teacher: bool | None) -> int:
        """Return the number of attempts with these verdicts: True is correct, False incorrect, None no verdict."""
        return sum(
            count
            for (suggested, selected), count in self.pairs.items()
            if (get_verdict(suggested), get_verdict(selected)) == (tutor, teacher)
        )

    @property
    def both_judged_count(self) -> int:
        return sum(
            self.count_verdicts(tutor, teacher) for tutor in (True, False) for teacher in (True, False)
        )

    @property
    def same_verdict_count(self) -> int:
        return self.count_verdicts(True, True) + self.count_verdicts(False, False)

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa of the verdicts: 0 is chance and 1 full agreement. None if all verdicts are equal."""
        total = self.both_judged_count
        tutor_passed = self.count_verdicts(True, True) + self.count_verdicts(True, False)
        teacher_passed = self.count_verdicts(True, True) + self.count_verdicts(False, True)
        chance_agreement = tutor_passed * teacher_passed + (total - tutor_passed) * (total - teacher_passed)
        if chance_agreement == total**2:
            return None
        return (self.same_verdict_count * total - chance_agreement) / (total**2 - chance_agreement)

    @property
    def disagreements(self) -> list[tuple[str, str, int]]:
        """(suggested, selected, count) for each differing pair, the most frequent first."""
        return [
            (suggested, selected, count)
            for (suggested, selected), count in self.comparable_pairs.most_common()
            if suggested != selected
        ]

    def format_summary(self) -> list[str]:
        """Return the agreement as lines of English text."""
        if not self.attempt_count:
            return ["No attempt has been answered by a teacher yet."]
        compared = self.comparable_pairs.total()
        lines = [f"Same feedback: {_format_fraction(self.same_feedback_count, compared)}"] if compared else []
        if self.both_judged_count:
            kappa = "" if self.kappa is None else f", Cohen's kappa {self.kappa:.2f}"
            same_verdict = _format_fraction(self.same_verdict_count, self.both_judged_count)
            lines += [
                f"Same verdict, where both gave one: {same_verdict}{kappa}",
                f"Passed by the tutor, corrected by the teacher: {self.count_verdicts(True, False)}",
                f"Corrected by the tutor, passed by the teacher: {self.count_verdicts(False, True)}",
            ]
        return [*lines, f"Left to the teacher, as the tutor could not judge: {self.attempt_count - compared}"]


def load_logged_choices(store: Store, profile: Profile | None = None) -> list[ChoiceRecord]:
    """Return the logged choices of `profile`, or of all profiles if it is None."""
    profiles = [profile] if profile else store.list_profiles()
    return [
        choice
        for profile in profiles
        for session in store.list_sessions(profile)
        for choice in store.list_choices(session)
    ]


def _format_fraction(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})"
