"""Convert eSpeak's phones to the recognizer's classes, correcting them language by language.

In a table entry, a space separates consecutive phones, `/` separates classes of which any may be present,
`*` is any class and `?` is no phone at all.
"""

import subprocess
from collections.abc import Sequence


def _parse_table(entries: str) -> dict[str, str]:
    return dict(entry.strip().split("=") for entry in entries.split(",") if entry.strip())


_UNASPIRATED = "p=p˭, t=t˭, k=k˭, "
_COMMON = _parse_table(
    """ɡ=g, ɾ=r, r̩=r, l̩=l, ɫ=l, ɭ=l, ʎ=l/j, ɲ=n, ʋ=v/w, β=b/v/w, ɣ=*, ʝ=j/ʒ/dʒ, c=k˭/t˭/tʃ, ɟ=g/d/dʒ, q=k˭,
    ts=t˭ s, dz=d z, ss=s, pf=p˭ f, tɕ=tʃ, dʑ=dʒ, ʑ=ʒ, ʂ=ʃ, ʔ=?, ʕ=*/?, ħ=h/χ, r̝=ʒ/r, r̝̊=ʃ/r, ɑ=a/ɑː, aː=ɑː/a,
    y=ʏ, yː=yː/ʉː, ø=œ/øː, ɐ=ʌ/a/ə, ɜ=ʌ/a/ə, ɯ=ɨ, ɔː=ɔ/oː, æː=æ/ɛː, ɪː=iː/eː, ʊː=uː, ɵː=*, ja=j a/ə, ju=j u,
    ɑ̃=ɑː/ɔ/a, ɔ̃=o/ɔ, ɛ̃=æ/ɛ/a, œ̃=æ/œ/a, ɐ̃=ʌ/ə, ũ=u, õ=o, ɐ̃ʊ̃=aʊ, ɔø=ɔɪ, ɛɪ=aɪ/eɪ, œy=*, ʌʊ=aʊ, oɪ=ɔɪ,
    ai=aɪ, oi=ɔɪ, ei=eɪ, au=aʊ, ou=oʊ, æi=aɪ/eɪ, uo=u o, ie=i e, ui=u i, eʊ=e u, eu=e u, iʊ=i u, iu=i u"""
)
_BY_LANGUAGE = {
    language: _parse_table(entries)
    for language, entries in {
        # Tense vowels are long in isolated words, and a voiceless stop devoices the uvular.
        "fr": _UNASPIRATED + "ə=ə/œ/?, i=i/iː, u=u/uː, e=e/eː, o=o/oː, y=ʏ/yː/ʉː, ɛ=ɛ/ɛː, ɲ=n j",
        "es": _UNASPIRATED + "θ=θ/s, ð=ð/d, x=x/χ/h, ɣ=g/w/ʁ/?, ɛ=e/ɛ, ɲ=n j, ʎ=j/ʒ/dʒ/l, ŋ=ŋ/n",
        "it": _UNASPIRATED + "ɪ=i, ʊ=u, e=e/eː, o=o/oː, a=a/ɑː, i=i/iː, u=u/uː, ɛ=ɛ/e, ɲ=n j",
        # eSpeak writes the uvular as r, and its vocalized form as ɾ.
        "de": "r=ʁ/χ, ɾ=ʁ/ə/a/ʌ/?, x=x/χ, ə=ə/?, z=z/s, ??=ʊ",
        "nl": _UNASPIRATED + "r=r/ʁ/ɹ, ɣ=χ/x, x=χ/x, v=v/f, z=z/s, eː=eː/eɪ, oː=oː/oʊ, n=n/?, ɵ=ɵ/ʏ",
        "pl": _UNASPIRATED + "ɛ=ɛ/e, ɔ=ɔ/o, ɨ=ɨ/ɪ, ɔː=ɔ, h=x",
        "ru": _UNASPIRATED + "y=ɨ/ɪ, ʌ=ʌ/ə/a, i=i/ɪ, ɪ=ɪ/i/ə, e=e/ɛ, o=o/ɔ, ɵ=o",
        "fi": _UNASPIRATED + "ɪ=i/ɪ, e=e/ɛ, eː=eː/ɛː, h=h/x/ç",
        "et": _UNASPIRATED + "b=p˭, d=t˭, ɡ=k˭, ɵ=ɨ/ə/ʌ, ɲ=n, ʎ=l, h=h/x/?, e=e/ɛ",
        "hu": _UNASPIRATED + "ɑ=ɔ/ɑː/ʌ, ɛ=ɛ/æ",
        "cs": _UNASPIRATED + "e=ɛ/e, i=ɪ/i, eː=ɛː, o=o/ɔ, u=u/ʊ",
        "pt": _UNASPIRATED + "ɹ=r/ɹ/χ/h/?, ʁ=ʁ/χ/h/x/r, ɨ=ɨ/i/e/ɪ/?, ʃ=ʃ/s, ʒ=ʒ/z, ŋ=ŋ/n/m/?, t=t˭/tʃ, "
        "d=d/dʒ, ʊ=ʊ/u/?, l=l/w",
        "tr": "ɪ=ɪ/i, ʊ=ʊ/u, r=r/ɹ, ɟ=g, h=h/x/?",
        "el": _UNASPIRATED + "c=k˭, ɣ=g/ʁ/w, e=e/ɛ, o=o/ɔ",
        "sv": "r=r/ɹ, sx=ɧ, ʉ=ʉː, yː=yː, ə=ə/ɛ/e, ɑː=ɑː, ɛ=ɛ/e",
    }.items()
}
LANGUAGES = tuple(_BY_LANGUAGE)
"""Arabic is omitted because eSpeak cannot restore its unwritten vowels."""

ENGLISH_CLASSES = _parse_table(
    """i=iː, eː=eɪ/iː/ɪ, e=ɛ/eɪ/ɪ, ɛː=ɛ/æ/eɪ, a=ɑ/æ/ʌ, ɑː=ɑ/ɔ, ɔ=ɔ/ɑ/oʊ, o=oʊ/ɔ, oː=oʊ/ɔ/uː, u=uː/ʊ, ə=ʌ/ɪ/ɛ,
    ɨ=ɪ/ʊ/ʌ, yː=iː/uː, ʏ=ɪ/ʊ/uː, øː=ɝ/ʊ/uː, œ=ɝ/ʌ/ʊ, ʉː=uː, ɵ=ʊ/ʌ, p˭=p/b, t˭=t/d, k˭=k/g, ɕ=ʃ, ç=ʃ/h, x=h/k,
    χ=h/k, ɧ=h/f/ʃ, r=ɹ/d/l, ʁ=ɹ/h/w/g"""
)
"""The English classes that an English listener may perceive for each other class."""
# Connected Swedish drops these word-final consonants, and lengthens only stressed vowels.
_SWEDISH_SHORT_VOWELS = _parse_table("ɑː=a, eː=ɛ/e/ə, iː=ɪ/i, oː=ɔ/o, uː=ʊ/u, ʉː=ɵ, ɛː=ɛ/æ/e, øː=œ, yː=ʏ")
_SWEDISH_SILENT_FINALS = ("g", "t", "d", "r/ɹ")
_VOICELESS_STOPS = ("p", "t", "k")


def transcribe_words(text: str, language: str) -> list[list[str]] | None:
    """Return eSpeak's phones for each word, or None if it switched to another language."""
    command = ["espeak-ng", "-q", "--ipa", "--sep=_", "-v", language]
    output = subprocess.run(command, input=text, encoding="utf-8", capture_output=True, check=True).stdout
    if "(" in output:
        return None
    return [symbols for word in output.split() if (symbols := list(filter(None, word.split("_"))))]


def label_word(symbols: Sequence[str], language: str, classes: Sequence[str]) -> list[str]:
    """Return one `/`-separated set of classes for each phone of a word."""
    table = _COMMON | _BY_LANGUAGE[language]
    labels: list[str] = []
    for symbol in symbols:
        is_stressed = symbol.startswith("ˈ")
        symbol = symbol.strip('ˈˌ-ʲ^".').replace("\u032a", "")
        if symbol not in table and symbol not in classes:
            symbol = symbol.rstrip("ː^")
        label = table.get(symbol, symbol if symbol in classes else "*")
        if language == "sv" and label in _SWEDISH_SHORT_VOWELS and not is_stressed:
            label += "/" + _SWEDISH_SHORT_VOWELS[label]
        if label == "ʁ" and labels and (labels[-1][0] in "ptkf" or len(labels) == len(symbols) - 1):
            label = "ʁ/χ"
        labels += label.split() if label != "?" else []
    if language == "sv":
        labels = [
            f"{label}/?"
            if (index == len(labels) - 1 and label in _SWEDISH_SILENT_FINALS)
            or (label == "r/ɹ" and labels[index + 1] in ("t", "d", "n", "l"))
            else label
            for index, label in enumerate(labels)
        ]
    return mark_aspiration(labels)


def mark_aspiration(labels: Sequence[str]) -> list[str]:
    """Keep p, t and k aspirated at the start of a word only; after a sibilant they never are."""
    return [
        label
        if index == 0 or label not in _VOICELESS_STOPS
        else f"{label}˭"
        if labels[index - 1] in ("s", "ʃ") and index == 1
        else f"{label}/{label}˭"
        for index, label in enumerate(labels)
    ]
