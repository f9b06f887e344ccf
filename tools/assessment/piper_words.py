"""Synthesize ARPAbet words with the English Piper voices, without the product's candidate selection."""

import json
from functools import cache

import numpy as np
import soxr
from piper_tts import PiperConfig, PiperVoice, SynthesisConfig

from glasshead import hub
from glasshead.assessment.runtime import open_session
from glasshead.assessment.spectrum import RATE

# All three voices were trained on eSpeak's British symbols.
_SYMBOL_TABLE = (
    "IY=iː IY0=i IH=ɪ EY=eɪ EH=ɛ AE=a AA=ɒ AO=ɔː OW=əʊ UH=ʊ UW=uː AH=ʌ AH0=ə ER=ɜː ER0=əɹ AY=aɪ AW=aʊ OY=ɔɪ "
    "G=ɡ NG=ŋ TH=θ DH=ð SH=ʃ ZH=ʒ HH=h CH=tʃ JH=dʒ R=ɹ Y=j"
)
_PIPER_SYMBOLS = dict(pair.split("=") for pair in _SYMBOL_TABLE.split())


def _drop_coda_r(phones: list[str]) -> list[str]:
    british: list[str] = []
    for phone, following in zip(phones, [*phones[1:], "#"], strict=True):
        if phone == "R" and not following[-1].isdigit():
            british += ["AH0"] if british and british[-1][:2] in ("IH", "IY", "UH") else []
        else:
            british.append("AH0" if phone == "ER0" and not following[-1].isdigit() else phone)
    return british


def _to_piper_symbols(phones: list[str]) -> str:
    symbols = ""
    for phone, following in zip(phones, [*phones[1:], "#"], strict=True):
        base = phone.rstrip("012")
        symbol = _PIPER_SYMBOLS.get(phone) or _PIPER_SYMBOLS.get(base) or base.lower()
        symbols += {"1": "ˈ", "2": "ˌ"}.get(phone[-1], "") + ("ɑː" if base + following == "AAR" else symbol)
    return symbols


@cache
def _load_voice(name: str) -> PiperVoice:
    stem = f"en/{name.replace('-', '/')}/{name}"
    model, config = (hub.download_file("rhasspy/piper-voices", stem + end) for end in (".onnx", ".onnx.json"))
    return PiperVoice(open_session(model), PiperConfig.from_dict(json.loads(config.read_bytes())))


def synthesize_word(
    phones: list[str], name: str, punctuation: str, length_scale: float
) -> tuple[list[str], np.ndarray]:
    """Return the phones in the voice's accent, and “the word is” followed by them; isolated words are unreliable."""
    voice, phones = _load_voice(name), _drop_coda_r(phones) if "GB" in name else phones
    symbols = f"ðə wˈɜːd ɪz{punctuation} {_to_piper_symbols(phones)}."
    style = SynthesisConfig(length_scale=length_scale, noise_scale=0.5, noise_w_scale=0.6)
    audio = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(symbols)), style)
    return phones, np.pad(soxr.resample(audio, voice.config.sample_rate, RATE), (0, RATE // 10))
