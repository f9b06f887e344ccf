"""Locations of the speech corpora and of the recipe's intermediate files."""

import csv
import os
import zlib
from pathlib import Path

from glasshead.audio import Sound, read_sound

SPEECH_DIRECTORY = Path(os.environ["GLASSHEAD_CORPORA"]) / "speech"
WORK_DIRECTORY = Path(os.environ.get("GLASSHEAD_EAR_WORK", "build/assessment"))


def read_index(corpus: str | Path, table: str = "index.tsv") -> list[dict[str, str]]:
    """Return the rows of a table in the directory `corpus`, which is relative to `SPEECH_DIRECTORY`."""
    with (SPEECH_DIRECTORY / corpus / table).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def is_held_out(corpus: str, speaker: str) -> bool:
    """Return whether a training speaker is reserved for choosing settings and calibrating the decision."""
    if corpus in ("rhymes", "synthesized"):
        return False
    return zlib.crc32(f"{corpus}/{speaker}".encode()) % (5 if corpus == "learners" else 8) == 0


def read_audio(corpus: str | Path, name: str) -> Sound:
    """Read the recording `name` of a corpus."""
    return read_sound(SPEECH_DIRECTORY / corpus / name)
