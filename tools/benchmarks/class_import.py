"""Measures the CPU time to open a class: `python tools/benchmarks/class_import.py DIRECTORY`.

An empty DIRECTORY is first filled with simulated exports.
"""

import argparse
import csv
import io
import json
import random
import time
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from glasshead.classroom import load_roster, summarize_class
from glasshead.lessons import load_courses

LEARNER_COUNT, SESSION_COUNT, ATTEMPTS_PER_SESSION = 30, 200, 25
ATTEMPT_COLUMNS = (
    "attempt session time lesson skill text phones rival contrast verdict right score heard advice take"
)
ADVICE = "Put the tip of your tongue between your teeth, and blow gently."


def format_csv(header: str, rows: list[list[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([header.split(), *rows])
    return text.getvalue()


def write_simulated_export(path: Path, learner_index: int) -> None:
    """Write a year of practice, with an empty archive member for each recording."""
    rng, lessons = random.Random(learner_index), load_courses()["mandarin"].lessons[:10]
    success_rates = {lesson.id: rng.uniform(0.35, 1) for lesson in lessons}
    attempts, choices = [], []
    for session_id in range(SESSION_COUNT):
        lesson = rng.choice(lessons)
        start = datetime.now(UTC) - timedelta(days=365 * (1 - session_id / SESSION_COUNT))
        for item in rng.choices([item for item in lesson.items if item.contrast], k=ATTEMPTS_PER_SESSION):
            attempt_id, is_correct = len(attempts), rng.random() < success_rates[lesson.id]
            timestamp = (start + timedelta(seconds=attempt_id % 500)).isoformat(timespec="milliseconds")
            heard = "" if is_correct or not item.contrast.error else item.contrast.error.ipa
            attempts.append(
                [
                    *(
                        attempt_id,
                        session_id,
                        timestamp,
                        lesson.title,
                        "say",
                        item.text,
                        item.pronunciation.ipa,
                    ),
                    *(item.competitor_text, item.contrast.key, "correct" if is_correct else "error"),
                    *(int(is_correct), round(rng.random(), 3), heard, ADVICE, f"takes/{attempt_id:05}.flac"),
                ]
            )
            choices.append(
                [session_id, attempt_id, timestamp, "tutor", "automatic", "again", "again", ADVICE]
            )
        if success_rates[lesson.id] > 0.5:
            choices.append([session_id, "", timestamp, "tutor", "automatic", "", "finished", ""])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "learner.json", json.dumps({"version": 1, "learner_id": path.stem, "learner": path.stem})
        )
        archive.writestr("attempts.csv", format_csv(ATTEMPT_COLUMNS, attempts))
        archive.writestr(
            "choices.csv", format_csv("session attempt time who mode suggested chosen text", choices)
        )
        for row in attempts:
            archive.writestr(str(row[-1]), b"", zipfile.ZIP_STORED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    directory = parser.parse_args().directory
    directory.mkdir(parents=True, exist_ok=True)
    if not any(directory.iterdir()):
        for index in range(LEARNER_COUNT):
            write_simulated_export(directory / f"Simulated {index + 1:02}.zip", index)
    start_time = time.process_time()
    summary = summarize_class(load_roster(directory))
    attempt_count = sum(len(row.total.attempts) for row in summary.learners)
    print(
        f"{len(summary.learners)} learners, {attempt_count:,} attempts: {time.process_time() - start_time:.1f} s"
    )


if __name__ == "__main__":
    main()
