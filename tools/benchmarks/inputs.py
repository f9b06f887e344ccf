"""Inputs of any size for the benchmarks. Each function writes into a directory and gives the path."""

import csv
import os
import random
import shutil
import sqlite3
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from glasshead.audio import Sound, read_sound, write_sound
from glasshead.lessons import load_courses
from glasshead.progress import Store
from glasshead.progress.database import open_transaction
from glasshead.recordings import Labels, read_labels, read_sweep, write_textgrid
from glasshead.recordings.tiers import Interval, Tier
from glasshead.storage.tables import write_table

CONTRASTS = 10
ATTEMPTS_A_DAY = 50
_MAPPING = """version = 1
coils = { L2 = "5", L3 = "6", J1 = "16", T1 = "9", T2 = "10", T3 = "8", H1 = "2", H2 = "3", H3 = "4" }
"""


def _get_corpora_directory() -> Path:
    return Path(os.environ["GLASSHEAD_CORPORA"])


def _list_recordings(corpus: str) -> list[tuple[Path, str]]:
    directory = _get_corpora_directory() / "speech" / corpus
    with (directory / "index.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [
            (directory / row["file"], row.get("text", "").lower() or f"/{row['phones']}/") for row in rows
        ]


def _write_text(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


def write_prose(directory: Path, words: int) -> Path:
    """Words from a novel, with a full stop after every twelve."""
    running = " ".join(text for _, text in _list_recordings("read")).split()[503:][:words]
    stopped = [word + "." * (number % 12 == 0) for number, word in enumerate(running, 1)]
    return _write_text(directory / "text.txt", " ".join(stopped))


def write_word_list(directory: Path, words: int) -> Path:
    vocabulary = sorted(
        {word for _, text in _list_recordings("read") for word in text.split() if len(word) > 3}
    )
    return _write_text(directory / "words.txt", "\n".join(random.Random(0).sample(vocabulary, words)))


def write_recording(directory: Path, seconds: float) -> Path:
    """The real recording nearest in length, with its text beside it. The text fits the tutor's field."""
    said = [
        (read_sound(path), text)
        for path, text in _list_recordings("read")[:60] + _list_recordings("rhymes")[:60]
    ]
    sound, text = min(said, key=lambda pair: abs(pair[0].duration - seconds) + (len(pair[1]) > 300))
    write_sound(directory / "take.wav", sound)
    return _write_text(directory / "take.txt", text).with_suffix(".wav")


def write_recording_list(directory: Path, takes: int) -> Path:
    """Single words and short phrases. None comes again within 2,000 rows."""
    recordings = _list_recordings("commands") + _list_recordings("vowels") + _list_recordings("rhymes")
    random.Random(0).shuffle(recordings)
    rows = [[str(path), text] for path, text in islice(cycle(recordings), takes)]
    write_table(directory / "takes.csv", ["file", "text"], rows)
    return directory / "takes.csv"


def write_long_sweep(directory: Path, minutes: float) -> Path:
    """An 11-second AG501 sweep with its sound and labels, repeated."""
    source, path = _get_corpora_directory() / "ema" / "ag501_text" / "0048.txt", directory / "long.pos"
    sweep, sound = read_sweep(source), read_sound(source.with_suffix(".wav"))
    seconds = len(sweep.positions) / sweep.rate
    turns = round(60 * minutes / seconds)
    header = b"AG50xDATA_V003\n00000100\nNumberOfChannels=16\nSamplingFrequencyHz=250\n".ljust(100, b"\0")
    path.write_bytes(header + np.pad(sweep.positions, ((0, 0), (0, 0), (0, 4))).tobytes() * turns)
    write_sound(path.with_suffix(".wav"), Sound(np.tile(sound.crop(0, seconds).samples, turns), sound.rate))
    shifts = (seconds * np.arange(turns)).tolist()
    tiers = [
        Tier(
            tier.name, tuple(Interval(a + by, b + by, text) for by in shifts for a, b, text in tier.intervals)
        )
        for tier in read_labels(source.with_suffix(".TextGrid")).tiers
    ]
    write_textgrid(path.with_suffix(".TextGrid"), Labels(tuple(tiers)))
    _write_text(directory / "mapping.toml", _MAPPING)
    return path


def write_corpus(directory: Path, sentences: int) -> Path:
    (directory / "corpus").mkdir()
    for coils in sorted((_get_corpora_directory() / "mri" / "F5").glob("*.csv"))[:sentences]:
        for file in (coils, coils.with_suffix(".TextGrid")):
            shutil.copy(file, directory / "corpus")
    return directory / "corpus"


def write_progress_history(directory: Path, years: int) -> Path:
    populate_store(directory / "data", years * 365 * ATTEMPTS_A_DAY)
    return directory / "data"


def populate_store(directory: Path, attempts: int) -> Store:
    """Fifty takes a day, spread over ten contrasts. Earlier days are copies of today's, to spare the disk."""
    store, chooser = Store(directory), random.Random(0)
    lessons = load_courses()["english"].lessons[:CONTRASTS]
    session = store.start_session(store.current_profile(), lessons[0])
    for done in range(min(attempts, ATTEMPTS_A_DAY)):
        item = chooser.choice(lessons[done % CONTRASTS].items)
        store.add_attempt(
            session, item, chooser.choice(["correct", "error"]), take=Sound.create_silence(1, 16000)
        )
    with open_transaction(store.path, write=True) as database:
        database.row_factory = sqlite3.Row
        rows = [dict(row) for row in database.execute("SELECT * FROM attempts")]
        for days_ago in range(1, attempts // ATTEMPTS_A_DAY):
            changes = {"id": None, "day": (store.get_today() - timedelta(days_ago)).isoformat()}
            insert = f"INSERT INTO attempts VALUES ({', '.join(':' + name for name in rows[0])})"
            database.executemany(insert, [row | changes for row in rows])
    return store
