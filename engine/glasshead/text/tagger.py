"""Estimates a word's part of speech from its context, with a small network that ships in the package.

The network never sees the word itself, so every content word of its corpus is a training example.
Bayes' rule then combines its output with the word's own tag frequencies.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.storage.paths import ASSETS

TAGGER_PATH = ASSETS / "models" / "tagger.npz"
OUTPUT_TAGS = ("NN", "NNS", "VB", "VBZ", "VBD", "JJ")
"""Penn Treebank tags. VB includes VBP, VBD includes VBN, and JJ includes RB."""
MERGED_TAGS = {"VBP": "VB", "VBN": "VBD", "RB": "JJ"}
CONTEXT_OFFSETS = (-4, -3, -2, -1, 1, 2, 3)
BOUNDARY = "."
_PRIOR_SMOOTHING = 0.08


@dataclass(frozen=True)
class TagLexicon:
    """The tag frequencies of words, and the network's input features."""

    rows: dict[str, int]
    """Row of `frequencies` for each lower-case word, and for each key of `get_fallback_key`."""
    tags: list[str]
    frequencies: NDArray[np.uint8]
    """Relative frequencies scaled to 255, shape (word_count, tag_count)."""
    function_word_count: int
    """The first rows are the most frequent words, which also have a one-hot feature each."""

    def get_row(self, word: str) -> int:
        """Return the row of `word`, or of its shape and suffix if it is unknown."""
        return self.rows.get(word.lower(), self.rows.get(get_fallback_key(word), self.rows["<>"]))

    def get_context_rows(self, words: Sequence[str], index: int) -> list[int]:
        """Return the rows of the words at `CONTEXT_OFFSETS` from `index`, and of the clause's first word."""
        positions = [index + offset for offset in CONTEXT_OFFSETS]
        clause_start = index
        while clause_start > max(index - 12, 0) and words[clause_start - 1] != ",":
            clause_start -= 1
        positions.append(clause_start if clause_start < index else -1)
        return [self.get_row(words[i] if 0 <= i < len(words) else BOUNDARY) for i in positions]

    def encode_rows(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """Convert context rows, shape (example_count, position_count), to network inputs."""
        one_hot = rows[..., None] == np.arange(self.function_word_count)
        features = np.concatenate([self.frequencies[rows] / np.float32(255), one_hot], axis=-1)
        return features.reshape(len(rows), -1)


def get_fallback_key(word: str) -> str:
    """Return the lexicon key that represents an unknown `word`: its capitalization or its suffix."""
    return "<Name>" if word[:1].isupper() else f"<{word[-2:]}>"


@cache
def _load_tagger() -> tuple[TagLexicon, dict[str, NDArray[np.float32]]]:
    with np.load(TAGGER_PATH) as arrays:
        words = arrays["words"].tobytes().decode().split()
        lexicon = TagLexicon(
            {word: row for row, word in enumerate(words)},
            arrays["tags"].tolist(),
            arrays["frequencies"],
            int(arrays["function_word_count"]),
        )
        names = ("hidden_weights", "hidden_bias", "output_weights", "output_bias", "tag_priors")
        return lexicon, {name: arrays[name].astype(np.float32) for name in names}


def is_common_word(word: str) -> bool:
    """Return whether `word` is in the tagger's lexicon, and is not mostly a proper noun there."""
    return word.lower() in _load_tagger()[0].rows and get_tag_frequency(word, "NNP") < 0.5


def get_tag_frequency(word: str, *tags: str) -> float:
    """Return the fraction of the occurrences of `word` that have one of the Penn Treebank `tags`."""
    lexicon, _ = _load_tagger()
    frequencies = lexicon.frequencies[lexicon.get_row(word)]
    return sum(int(frequencies[lexicon.tags.index(tag)]) for tag in tags) / 255


def predict_tags(words: Sequence[str], index: int, candidates: Collection[str]) -> dict[str, float]:
    """Estimate the part of speech of one word of a sentence.

    Parameters
    ----------
    words
        The words of one sentence, with each punctuation mark as an element.
    index
        Index of the word to tag.
    candidates
        The tags that the word can have, a subset of `OUTPUT_TAGS`.

    Returns
    -------
    dict
        The probability of each candidate; they sum to 1.
    """
    lexicon, model = _load_tagger()
    features = lexicon.encode_rows(np.array([lexicon.get_context_rows(words, index)]))[0]
    hidden = np.maximum(features @ model["hidden_weights"] + model["hidden_bias"], 0)
    logits = hidden @ model["output_weights"] + model["output_bias"]
    likelihoods = np.exp(logits - logits.max()) / model["tag_priors"]
    scores = {}
    for tag in candidates:
        penn_tags = [tag, *(source for source, target in MERGED_TAGS.items() if target == tag)]
        prior = get_tag_frequency(words[index].lower(), *penn_tags) + _PRIOR_SMOOTHING
        scores[tag] = float(likelihoods[OUTPUT_TAGS.index(tag)]) * prior + 1e-12
    total = sum(scores.values())
    return {tag: score / total for tag, score in scores.items()}
