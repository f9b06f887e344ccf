"""Print the advice for the 100 most frequent confusions, and its CPU time.

    python tools/advice/print_common_advice.py [LANGUAGE]

A confusion's frequency is the number of built-in minimal pairs that differ by it, in either direction.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator

from glasshead.advice import advise
from glasshead.assessment import JudgedPhone, Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.lessons import load_builtin_lessons
from glasshead.text.pronunciation import Pronunciation

Pair = tuple[Pronunciation, Pronunciation]


def iterate_pairs() -> Iterator[Pair]:
    for lesson in load_builtin_lessons():
        yield from ((item.pronunciation, item.competitor) for item in lesson.items if item.competitor)


def create_substitution_judgement(text: Pronunciation, produced: Pronunciation) -> Judgement | None:
    """Return the judgement of `produced` against `text`, or None unless they differ by one substitution."""
    aligned = list(zip(text.phones, produced.phones, strict=False))
    errors = [
        PhoneError(PhoneErrorKind.SUBSTITUTED, index, expected, actual)
        for index, (expected, actual) in enumerate(aligned)
        if expected != actual
    ]
    if len(text.phones) != len(produced.phones) or len(errors) != 1:
        return None
    phones = [
        JudgedPhone(expected, 0, 0, float(expected == actual), actual, {actual: 1.0})
        for expected, actual in aligned
    ]
    return Judgement(Verdict.ERROR, text, produced, "against", tuple(phones), phone_errors=tuple(errors))


def main(language: str = "en") -> None:
    counts: Counter[tuple[object, object]] = Counter()
    examples: dict[tuple[object, object], Judgement] = {}
    for pair in iterate_pairs():
        for judgement in filter(
            None, (create_substitution_judgement(*pair), create_substitution_judgement(*pair[::-1]))
        ):
            confusion = judgement.phone_errors[0].expected, judgement.phone_errors[0].heard
            counts[confusion] += 1
            examples.setdefault(confusion, judgement)
    judgements = [examples[confusion] for confusion, _ in counts.most_common(100)]
    for judgement in judgements:
        advice = advise(judgement, language=language)
        print(f"{advice.target} as {advice.heard} in {judgement.text.text}: {advice.summary} | {advice.text}")
    start = time.process_time()
    for judgement in judgements * 20:
        advise(judgement, earlier=[judgement] * 2, language=language)
    print(f"\n{(time.process_time() - start) / 2:.2f} ms of CPU for each piece of advice.")


if __name__ == "__main__":
    main(*sys.argv[1:])
