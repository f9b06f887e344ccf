"""Finds the words that a learner gets wrong inside sentences."""

from collections.abc import Iterable
from dataclasses import replace

from glasshead.progress.records import AttemptRecord
from glasshead.text import is_function_word


def find_weak_words(attempts: Iterable[AttemptRecord]) -> list[AttemptRecord]:
    """Return the content words whose latest occurrence was an error in a sentence.

    Parameters
    ----------
    attempts
        Spoken attempts, newest first. A sentence attempt has its word results in `details["words"]`.

    Returns
    -------
    list of AttemptRecord
        A copy of the sentence's attempt for each word, with the word as `text` and the sentence as
        `details["sentence"]`. `phones` is empty unless the spelling alone does not determine the reading.
    """
    weak_words, seen = [], set()
    for attempt in attempts:
        if attempt.right is not None and "words" not in attempt.details:
            seen.add((attempt.text.lower(), attempt.language))
        for word in attempt.details.get("words", ()):
            text, status = word["text"], word["status"]
            if status == "omitted" or (text.lower(), attempt.language) in seen:
                continue
            seen.add((text.lower(), attempt.language))
            if status in ("error", "stress") and not attempt.right and not is_function_word(text):
                details = {"sentence": attempt.text}
                weak_words.append(
                    replace(
                        attempt, text=text, phones=word["phones"], competitor="", contrast="", details=details
                    )
                )
    return weak_words
