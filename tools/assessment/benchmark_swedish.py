"""The multilingual recognizer on Swedish contrasts, and on other languages' phones judged as English.

`python tools/assessment/benchmark_swedish.py` also writes the contrasts that meet their targets to the file
that lets them give verdicts.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from unittest import mock

import numpy as np
from corpora import read_audio, read_index
from metrics import Row, format_rate, format_verdicts
from output_cache import use_output_cache

from glasshead.assessment import CLASSES, Judgement, Verdict, contrasts, get_class_index, judge
from glasshead.assessment.contrasts import VALIDATED_CONTRASTS_PATH, Contrast
from glasshead.audio import Sound
from glasshead.phones import PHONES, Phone
from glasshead.text import Pronunciation, pronounce

MIN_CORRECT, MAX_WRONG, MIN_TRIALS = 0.85, 0.04, 6
CONSONANT_CONTRASTS = [
    tuple(pair.split()) for pair in ["r ʁ", "r l", "ɧ ʃ", "ɧ k", "ɧ s", "ɕ ɧ", "l r", "k ɧ", "s ɧ", "ɧ ɕ"]
]
TABLE_1_VOWELS = "øː oː,øː ʉː,øː ɛː,øː ɛ,eː iː,eː ɛː,iː yː,ʉː yː,ɪ ʏ,uː ʉː,ɑː a,ɑː oː"
VOWEL_CONTRASTS = [
    pair for p in TABLE_1_VOWELS.split(",") for pair in (tuple(p.split()), tuple(p.split()[::-1]))
]

type Token = tuple[Sound, Pronunciation, int]
"""A recording, its phones, and the index of the phone under test."""


def _substitute(text: Pronunciation, index: int, phone: Phone) -> Pronunciation:
    word = text.words[0]
    return replace(
        text,
        words=(replace(word, phones=(*word.phones[:index], phone, *word.phones[index + 1 :]), variants=()),),
    )


def _read_tokens() -> dict[str, list[Token]]:
    """Return the test recordings by the phone that was produced. French supplies real [ʁ] and [ʃ]."""
    tokens = defaultdict(list)
    for row in read_index("swedish_words"):
        if len((text := pronounce(row["text"], "sv-SE")).words) == 1:
            text = _substitute(text, 0, PHONES[row["first_phone"]])
            tokens[row["first_phone"]].append((read_audio("swedish_words", row["file"]), text, 0))
    for row in read_index("swedish_vowels"):
        tokens[row["vowel"]].append(
            (read_audio("swedish_vowels", row["file"]), pronounce(f"/h{row['vowel']}d/", "sv-SE"), 1)
        )
    for row in read_index("rhyme_test"):
        if (row["split"], row["language"]) == ("test", "fr") and row["sampa"] in ("R", "S"):
            text = replace(pronounce(row["text"], "fr-FR"), language="sv-SE")
            tokens[text.phones[0].ipa].append((read_audio("rhyme_test", row["file"]), text, 0))
    return tokens


def _judge_contrast(tokens: list[Token], contrast: Contrast) -> list[Judgement]:
    return [
        replace(
            judge(sound, *(_substitute(text, index, PHONES[symbol]) for symbol in contrast)),
            acoustic_output=None,
        )
        for sound, text, index in tokens
    ]


def _meets_targets(judgements: list[Judgement], expected: Verdict, opposite: Verdict) -> bool:
    correct, wrong = (np.mean([j.verdict == verdict for j in judgements]) for verdict in (expected, opposite))
    return bool(len(judgements) >= MIN_TRIALS and correct >= MIN_CORRECT and wrong <= MAX_WRONG)


def measure_swedish(validated: dict[str, list[str]] | None = None) -> Iterator[Row]:
    """Measure every contrast as if it were validated, and add those that meet the targets to `validated`."""
    tokens, is_chosen = _read_tokens(), []
    all_contrasts = frozenset(CONSONANT_CONTRASTS + VOWEL_CONTRASTS)
    with mock.patch.object(contrasts, "load_validated_contrasts", lambda _: all_contrasts):
        for contrast in (*CONSONANT_CONTRASTS, *VOWEL_CONTRASTS):
            right, wrong = (_judge_contrast(tokens[symbol], contrast) for symbol in contrast)
            is_valid = _meets_targets(right, Verdict.CORRECT, Verdict.ERROR) and _meets_targets(
                wrong, Verdict.ERROR, Verdict.CORRECT
            )
            if is_valid and validated is not None:
                validated.setdefault(contrast[0], []).append(contrast[1])
            is_chosen += [j.closer_to == "text" for j in right] * (contrast in VOWEL_CONTRASTS)
            result = f"{contrast[0]}: {format_verdicts(right)}; {contrast[1]}: {format_verdicts(wrong)}"
            yield f"Swedish {contrast[0]} against {contrast[1]}{' (validated)' * is_valid}", result
    yield "Swedish vowels of Engwall's Table 1: the spoken one is chosen", format_rate(is_chosen)


def measure_foreign_phones() -> Iterator[Row]:
    """Judge French test words as English ones, and native English words, for the named foreign phones."""
    is_named = defaultdict(list)
    for row in read_index("rhyme_test"):
        if row["split"] != "test" or row["language"] not in ("en", "fr"):
            continue
        text = pronounce(row["text"], "fr-FR" if row["language"] == "fr" else "en-US")
        onset = "ɹ" if text.phones[0].ipa == "ʁ" else text.phones[0].ipa
        if onset in ("ɹ", "p", "t", "k", "h") and len(text.words) == 1 and text.phones[1].is_vowel:
            phones = (PHONES[onset], *(CLASSES[get_class_index(phone)] for phone in text.phones[1:]))
            english = Pronunciation(text.text, (replace(text.words[0], phones=phones, variants=()),), "en-US")
            judgement = judge(read_audio("rhyme_test", row["file"]), english)
            is_foreign = any(
                error.index == 0
                and (error.kind == "unaspirated" or (error.heard and error.heard not in CLASSES))
                for error in (*judgement.phone_errors, *judgement.accents)
            )
            is_named[row["language"], "ɹ and h" if onset in "ɹh" else "p, t and k"].append(is_foreign)
    for (language, phones), values in sorted(is_named.items()):
        yield (
            f"{'French' if language == 'fr' else 'English'} onsets judged as English {phones}: named as foreign",
            format_rate(values),
        )


if __name__ == "__main__":
    validated_contrasts: dict[str, list[str]] = {}
    with use_output_cache():
        print(*(" | ".join(row) for row in measure_swedish(validated_contrasts)), sep="\n")
    content = {"sv-SE": {target: " ".join(others) for target, others in validated_contrasts.items()}}
    VALIDATED_CONTRASTS_PATH.write_text(json.dumps(content, ensure_ascii=False, indent=2) + "\n", "utf-8")
