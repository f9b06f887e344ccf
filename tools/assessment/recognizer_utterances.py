"""The recordings and labels that prepare_recognizer.py packed, as arrays."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from glasshead.assessment.spectrum import RATE


@dataclass
class Utterance:
    samples: np.ndarray
    phones: np.ndarray
    """One record for each phone; see `TrainingSet.phone_type`. Unknown times are NaN."""
    corpus: str = ""
    speaker: str = ""
    language: str = "en"

    @property
    def is_aligned(self) -> bool:
        return not np.isnan(self.phones["start"]).any()


class TrainingSet:
    def __init__(self, directory: Path, stride: int = 1) -> None:
        """Load every `stride`-th recording."""
        manifest = json.loads((directory / "manifest.json").read_text("utf-8"))
        self.classes = {head: manifest[head] for head in ("english", "ipa")}
        # Each head's weights have one more column, for an optional phone.
        self.phone_type = np.dtype(
            [(head, "f4", len(symbols) + 1) for head, symbols in self.classes.items()]
            + [("word", "i4"), ("start", "f4"), ("end", "f4")]
        )
        records = [record for record in manifest["records"] if not record["held_out"]][::stride]
        with zipfile.ZipFile(directory / "audio.zip") as archive:
            noise_names = [name for name in archive.namelist() if name.startswith("noise/")][::stride]
            encoded = [archive.read(name) for name in [*(r["file"] for r in records), *noise_names]]
        with ThreadPoolExecutor() as pool:
            decoded = list(pool.map(_decode_audio, encoded))
        self.utterances = list(map(self._create_utterance, records, decoded[: len(records)], strict=True))
        self.noises = [noise for noise in decoded[len(records) :] if len(noise) > RATE]

    def _create_phones(self, words: list[list[dict[str, Any]]]) -> np.ndarray:
        labels = [(word_index, label) for word_index, word in enumerate(words) for label in word]
        phones = np.zeros(len(labels), self.phone_type)
        for head, symbols in self.classes.items():
            columns = {symbol: column for column, symbol in enumerate([*symbols, "?"])}
            weights = phones[head]
            for row, (_, label) in enumerate(labels):
                for symbol, weight in label[head].items():
                    weights[row, columns[symbol]] = min(weight, 0.03) if symbol == "?" else weight
        phones["word"] = [word_index for word_index, _ in labels]
        phones["start"] = phones["end"] = np.nan
        return phones

    def _create_utterance(self, record: dict[str, Any], samples: np.ndarray) -> Utterance:
        phones = self._create_phones(record["words"])
        if "times" in record:
            phones["start"], phones["end"] = np.clip(record["times"], 0, len(samples) / RATE).T
        return Utterance(samples, phones, record["corpus"], record["speaker"], record["language"])


def _decode_audio(encoded: bytes) -> np.ndarray:
    samples, rate = soundfile.read(io.BytesIO(encoded), dtype="float32")
    if rate != RATE:
        raise ValueError(f"Training recordings must be at {RATE} Hz, got {rate}.")
    samples -= samples.mean()
    return samples / (np.abs(samples).max() + 1e-9)
