"""Print the fraction of real learners' errors that each course's lessons address.

    python tools/lessons/check_courses.py

It reads `speech/learner_confusions.tsv` under GLASSHEAD_CORPORA. Only substitutions and deletions count, since
a distorted phone has no competitor. A lesson covers both directions of its contrast.
"""

import csv
import os
from collections import Counter
from pathlib import Path

from glasshead.lessons import Contrast, load_courses
from glasshead.phones import from_arpabet
from glasshead.reports import Table, format_table


def count_errors(path: Path, first_language: str) -> Counter[str]:
    """Return the error count by contrast key for `first_language`, or for all learners if it is empty."""
    counts: Counter[str] = Counter()
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if first_language in ("", row["first_language"]) and row["produced"] != "distorted":
                # The table's AH includes schwa, but the lessons practise only the stressed vowel.
                expected, produced = (
                    None
                    if symbol == "-"
                    else from_arpabet(f"{symbol}1" if symbol in ("AH", "ER") else symbol)
                    for symbol in (row["expected"], row["produced"])
                )
                counts[Contrast(expected and expected[0], produced and produced[0]).key] += int(row["count"])
    return counts


def main() -> None:
    path = Path(os.environ["GLASSHEAD_CORPORA"]) / "speech" / "learner_confusions.tsv"
    rows = []
    for course_id, first_language in (
        ("mandarin", "Mandarin"),
        ("spanish", "Spanish"),
        ("arabic", "Arabic"),
        ("english", ""),
    ):
        counts = count_errors(path, first_language)
        keys = [lesson.contrasts[0] for lesson in load_courses()[course_id].lessons]
        fractions = [sum(counts[key] for key in subset) / counts.total() for subset in (keys[:8], keys)]
        uncovered = [key for key, _ in counts.most_common() if key not in keys][:4]
        rows.append((course_id, *(f"{fraction:.0%}" for fraction in fractions), " ".join(uncovered)))
    print(
        format_table(
            Table(("course", "first 8", "all", "most frequent without a lesson"), rows, text_columns=(0, 3))
        )
    )


if __name__ == "__main__":
    main()
