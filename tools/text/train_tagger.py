"""Trains `assets/models/tagger.npz` on the output of `label_corpus.py`, in about two CPU minutes.

python tools/text/train_tagger.py tagged.txt
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from glasshead.text.tagger import MERGED_TAGS, OUTPUT_TAGS, TAGGER_PATH, TagLexicon, get_fallback_key

type Sentence = list[tuple[str, str]]

FUNCTION_WORD_COUNT, HIDDEN_UNIT_COUNT, EPOCH_COUNT, MIN_WORD_COUNT = 150, 96, 4, 2
PUNCTUATION = {".": ".", "!": ".", "?": "?", ",": ",", ";": ",", ":": ",", "--": ","}


def parse_sentence(line: str) -> Sentence:
    """Return (word, tag) pairs, tokenized as `glasshead.text` does: contractions stay whole."""
    sentence: Sentence = []
    for word, _, tag in (pair.rpartition("/") for pair in line.split()):
        if sentence and re.fullmatch(r"n't|'(s|ll|d|ve|re|m)", word.lower()):
            sentence[-1] = (sentence[-1][0] + word, sentence[-1][1] if word.lower() == "n't" else f"+{tag}")
        elif word in PUNCTUATION:
            sentence.append((PUNCTUATION[word], PUNCTUATION[word]))
        elif re.fullmatch(r"[\d,.]+", word):
            sentence.append(("two", "CD"))
        elif word.isalpha():
            sentence.append((word, tag))
    return sentence


def build_lexicon(sentences: list[Sentence]) -> TagLexicon:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word, tag in sentence:
            counts[word.lower()][tag] += 1
    rare_words = {word for word, tags in counts.items() if tags.total() < MIN_WORD_COUNT}
    fallbacks: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word, tag in sentence:
            if word.lower() in rare_words:
                fallbacks[get_fallback_key(word)][tag] += 1
                fallbacks["<>"][tag] += 1
    words = sorted(counts.keys() - rare_words, key=lambda word: (-counts[word].total(), word))
    entries = {word: counts[word] for word in words}
    entries |= {key: tags for key, tags in sorted(fallbacks.items()) if tags.total() >= 10}
    tag_counts = Counter(tag for sentence in sentences for _, tag in sentence)
    tags = sorted(tag for tag, count in tag_counts.items() if count >= 200)
    frequencies = [[round(255 * entry[tag] / entry.total()) for tag in tags] for entry in entries.values()]
    rows = {word: row for row, word in enumerate(entries)}
    return TagLexicon(rows, tags, np.array(frequencies, np.uint8), FUNCTION_WORD_COUNT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    sentences = [parse_sentence(line) for line in parser.parse_args().corpus.read_text("utf-8").splitlines()]
    lexicon = build_lexicon(sentences)
    contexts, targets = [], []
    for sentence in sentences:
        words = [word for word, _ in sentence]
        for index, (word, penn_tag) in enumerate(sentence):
            tag = MERGED_TAGS.get(penn_tag, penn_tag)
            # Auxiliaries and frequent adverbs occur in contexts where no homograph does.
            is_function_word = lexicon.get_row(word) < FUNCTION_WORD_COUNT and tag not in ("NN", "NNS", "VB")
            if tag in OUTPUT_TAGS and not is_function_word and word.lower() not in ("be", "are", "am", "do"):
                contexts.append(lexicon.get_context_rows(words, index))
                targets.append(OUTPUT_TAGS.index(tag))
    rows, labels = np.array(contexts), np.array(targets)
    validation_indices = np.flatnonzero(np.arange(len(rows)) // 100 % 50 == 0)
    training_indices = np.setdiff1d(np.arange(len(rows)), validation_indices)
    network = MLPClassifier((HIDDEN_UNIT_COUNT,), alpha=0.01, batch_size=512, random_state=0)
    rng = np.random.default_rng(0)
    for epoch in range(EPOCH_COUNT):
        for batch in np.array_split(rng.permutation(training_indices), len(rows) // 8192):
            network.partial_fit(
                lexicon.encode_rows(rows[batch]), labels[batch], classes=range(len(OUTPUT_TAGS))
            )
        accuracy = network.score(lexicon.encode_rows(rows[validation_indices]), labels[validation_indices])
        print(f"epoch {epoch + 1}: {len(rows):,} examples, context-only accuracy {accuracy:.3f}", flush=True)
    np.savez_compressed(
        TAGGER_PATH,
        words=np.frombuffer(" ".join(lexicon.rows).encode(), np.uint8),
        tags=np.array(lexicon.tags),
        frequencies=lexicon.frequencies,
        function_word_count=FUNCTION_WORD_COUNT,
        hidden_weights=network.coefs_[0].astype(np.float16),
        hidden_bias=network.intercepts_[0],
        output_weights=network.coefs_[1],
        output_bias=network.intercepts_[1],
        tag_priors=np.bincount(labels) / len(labels),
    )


if __name__ == "__main__":
    main()
