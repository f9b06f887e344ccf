import csv
from functools import cache

import pytest

from glasshead.audio import read_sound
from glasshead.voice import speak


@pytest.fixture(scope="session")
def synthesize():
    """Return a cached function from text to the tutor's speech, padded with silence."""
    return cache(lambda text: speak(text).sound.pad(0.3, 0.3))


@pytest.fixture(scope="session")
def read_corpus_rows(corpora):
    """Return a function that reads a corpus table; each row gains a function that loads its audio."""

    def read_rows(corpus, table="index.tsv"):
        directory = corpora / "speech" / corpus
        with (directory / table).open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        return [row | {"sound": lambda row=row: read_sound(directory / row["file"])} for row in rows]

    return read_rows
