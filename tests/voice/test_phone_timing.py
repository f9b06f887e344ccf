from itertools import pairwise

import pytest

from glasshead.text import pronounce
from glasshead.voice import remap_timed_phones, synthesize_silent_speech


@pytest.mark.parametrize("stored", ["/fɔɹ miː/", "/ɚ miː/", "/fɚ iː/", "/fɚ miːz/"])
def test_timings_of_a_similar_pronunciation_are_remapped(stored):
    timed_phones = synthesize_silent_speech(pronounce(stored)).phones
    remapped = remap_timed_phones(timed_phones, pronounce("for me").words)
    assert tuple(timed.phone for timed in remapped) == pronounce("for me").phones
    assert remapped[0].start == timed_phones[0].start
    assert all(a.start < a.end <= b.start + 1e-9 for a, b in pairwise(remapped))


def test_timings_of_another_text_are_not_remapped():
    assert not remap_timed_phones(synthesize_silent_speech(pronounce("cat")).phones, pronounce("moon").words)
