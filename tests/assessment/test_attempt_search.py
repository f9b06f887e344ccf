"""Finding the attempt in planted phone sequences, with no model. `|` is a pause."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glasshead.assessment import SILENCE, get_class_index
from glasshead.assessment.attempt_search import RecognizedPhones, find_attempt
from glasshead.assessment.pronunciation_graph import build_slots
from glasshead.text import pronounce


def find_kept_symbols(spoken, text):
    chunks = [pronounce(f"/{chunk}/").phones for chunk in spoken.split("|")]
    phones = [phone for chunk in chunks for phone in chunk]
    is_after_pause = np.array([*(index == 0 for chunk in chunks for index in range(len(chunk))), True])
    probabilities = np.eye(SILENCE)[[get_class_index(phone) for phone in phones]]
    recognized = RecognizedPhones(np.arange(len(phones)), probabilities, is_after_pause)
    words = find_attempt(recognized, build_slots(pronounce(text))).words
    return "".join(phone.ipa if word >= 0 else "." for phone, word in zip(phones, words, strict=True))


@pytest.mark.parametrize(
    ("spoken", "text", "expected"),
    [
        ("θɪk|θɪk", "thick", "...θɪk"),
        ("sɪk|θɪk", "thick", "...θɪk"),
        ("θɪk|sɪk", "thick", "...sɪk"),
        ("θɪ|θɪk", "thick", "..θɪk"),
        ("ʌm|sɪk", "thick", "..sɪk"),
        ("θɪk|ʌm", "thick", "θɪk.."),
        ("pliːzseɪðəwɝdpɪn", "pin", "...........pɪn"),
        ("kɑɹd", "car", "kɑɹd"),
        ("kændəl", "can", "kændəl"),
        ("ʃiːsɛlz|ʃiːsɛlzʃɛlz", "she sells shells", "......ʃiːsɛlzʃɛlz"),
        ("ʃiːsɛlz|sɛlzʃɛlz", "she sells shells", "ʃiː....sɛlzʃɛlz"),
        ("ʃiː|baʊndɹiː|ʃɛlz", "she sells shells", "ʃiːbaʊndɹiːʃɛlz"),
    ],
)
def test_the_last_complete_attempt_is_kept(spoken, text, expected):
    assert find_kept_symbols(spoken, text) == expected


@given(st.lists(st.sampled_from(["big", "red", "fish", "swim", "today"]), min_size=1, max_size=6))
def test_an_exact_reading_is_kept_whole(words):
    ipa = pronounce(" ".join(words)).ipa
    assert "." not in find_kept_symbols(ipa.replace(" ", "|"), " ".join(words))
