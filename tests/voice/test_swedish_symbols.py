from types import SimpleNamespace

import numpy as np
import pytest

from glasshead.audio import Sound
from glasshead.phones import get_language
from glasshead.text import pronounce
from glasshead.voice import piper_phrase


@pytest.mark.parametrize(
    ("text", "phones", "expected"),
    [("sju barn", "", "sxˈʉ bˈɑːrn"), ("bord sorl", "", "bˈuːrd sˈɔrl"), ("kort", "kɔʈ", "kˈɔrt")],
)
def test_swedish_voice_receives_the_symbols_it_was_trained_on(monkeypatch, text, phones, expected):
    """`expected` is the output of eSpeak 1.51."""
    requests = []

    def synthesize(symbols, **_):
        requests.append(symbols)
        return Sound.create_silence(5, 16_000), np.arange(len(symbols) + 1) * 0.05

    monkeypatch.setattr(
        piper_phrase, "load_piper_model", lambda voice: SimpleNamespace(synthesize=synthesize)
    )
    pronunciation = pronounce(text, "sv-SE", **({"phones": phones} if phones else {}))
    _, timed = piper_phrase.synthesize_phrase(pronunciation.words, get_language("sv-SE"), "sv_SE-nst-medium")
    assert expected in requests[0] and not set("ɧɳɖʈɭ") & set(requests[0])
    assert tuple(phone.phone for phone in timed) == pronunciation.phones
