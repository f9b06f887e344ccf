"""Common English words by their phone classes, to tell when an error turns one word into another."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.assessment.edit_search import DELETION, Edit
from glasshead.assessment.phone_classes import SILENCE, get_class_index
from glasshead.phones import to_ipa
from glasshead.storage.paths import ASSETS
from glasshead.text.pronunciation import Word

COMMON_WORDS_PATH = ASSETS / "languages" / "common_words.tsv"
MAX_WORD_PHONES = 7


def encode_classes(columns: Sequence[int]) -> str:
    """Return the table's key for a sequence of classes: one character for each, from “0”."""
    return "".join(chr(ord("0") + column) for column in columns)


@cache
def _load_spellings() -> dict[str, str]:
    return dict(line.split("\t") for line in COMMON_WORDS_PATH.read_text("utf-8").splitlines())


def find_edited_word(word: Word, edits: Sequence[Edit], preferred: Sequence[Word] = ()) -> str | None:
    """Return the spelling of the other word that `edits`, indexed within `word`, turn it into, if any.

    A spelled word among `preferred` is chosen over its homophones.
    """
    columns = [get_class_index(phone) for phone in word.phones]
    for edit in sorted(edits, key=lambda edit: (-edit.index, edit.is_insertion)):
        columns[edit.index : edit.index + (not edit.is_insertion)] = [edit.column] * (edit.column != DELETION)
    for other in preferred:
        if (
            other.text != to_ipa(other.phones)
            and [get_class_index(phone) for phone in other.phones] == columns
        ):
            return other.text
    spelling = _load_spellings().get(encode_classes(columns))
    return None if spelling == word.text.lower() else spelling


def find_minimal_pairs(words: Sequence[Word]) -> NDArray[np.bool_]:
    """Return shape (phones, classes + 1): whether each substitution, or the deletion, gives a common word."""
    spellings, rows = _load_spellings(), []
    replacements = [*encode_classes(range(SILENCE)), ""]
    for word in words:
        key = encode_classes([get_class_index(phone) for phone in word.phones])
        rows += [
            [key[:i] + other + key[i + 1 :] in spellings for other in replacements] for i in range(len(key))
        ]
    return np.array(rows)
