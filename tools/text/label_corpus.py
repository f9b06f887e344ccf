"""Tags the example sentences of WordNet and the text of MASC with spaCy, for `train_tagger.py`.

    python tools/text/label_corpus.py NLTK_DATA/corpora tagged.txt

Needs spaCy and its model `en_core_web_sm`. Each output line is one sentence of `word/TAG` pairs.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import spacy

# The tags of the bare form and the -s form of a WordNet lemma.
LEMMA_TAGS = {"noun": ("NN", "NNS"), "verb": ("VB", "VBZ"), "adj": ("JJ", None), "adv": ("RB", None)}


def read_wordnet_examples(directory: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each example with the tags that its synset implies for the lemmas in it."""
    for name, (bare_tag, inflected_tag) in LEMMA_TAGS.items():
        for line in (directory / f"data.{name}").read_text("latin-1").splitlines():
            if line.startswith(" "):
                continue
            fields = line.split()
            lemmas = [lemma.lower() for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
            tags = dict.fromkeys(lemmas, bare_tag)
            if inflected_tag:
                tags |= {f"{lemma}s": inflected_tag for lemma in lemmas}
            for example in re.findall(r'"([^"]+)"', line):
                yield example[0].upper() + example[1:] + "." * example[-1].isalnum(), tags


def read_masc_sentences(directory: Path) -> Iterator[tuple[str, dict[str, str]]]:
    for path in sorted(directory.glob("*/*.txt")):
        for line in path.read_text("utf-8", errors="ignore").splitlines():
            words = [pair.rpartition("_")[0] for pair in line.split()]
            if 2 < len(words) < 40:
                yield re.sub(r" (?=[.,!?;:]|n't|'\w)", "", " ".join(words)), {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora_directory", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    pipeline = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
    examples = [
        *read_wordnet_examples(arguments.corpora_directory / "wordnet"),
        *read_masc_sentences(arguments.corpora_directory / "masc_tagged"),
    ]
    with arguments.output.open("w", encoding="utf-8") as output:
        for document, lemma_tags in pipeline.pipe(examples, as_tuples=True):
            pairs = []
            for token in document:
                # spaCy often tags an imperative as a noun; the synset's part of speech overrides it.
                tag = lemma_tags.get(token.lower_, token.tag_)
                tag = token.tag_ if tag[0] == token.tag_[0] and token.tag_ != "NNP" else tag
                if not token.is_space:
                    pairs.append(f"{token.text}/{tag}")
            print(*pairs, file=output)


if __name__ == "__main__":
    main()
