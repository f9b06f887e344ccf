"""Checks that the default voice says the stress and intonation lessons as they are written.

    python tools/text/check_voice.py [LESSON_ID ...]

A word's stress is confirmed twice: by the assessment, and by which vowel has the most energy (power times duration).
"""

import sys

import numpy as np

from glasshead import judge
from glasshead.assessment.prosody import analyze_prosody, get_word_boundaries
from glasshead.lessons import load_builtin_lessons, model_speech
from glasshead.text import format_stressed_spelling
from glasshead.voice.intonation import get_expected_movement

LESSON_IDS = ("word-stress", "noun-verb", "schwa", "questions")


def main() -> None:
    for lesson in load_builtin_lessons():
        for item in lesson.items if lesson.id in (sys.argv[1:] or LESSON_IDS) else ():
            speech, text = model_speech(lesson, item), item.pronunciation
            judgement = judge(speech.sound, text)
            results = [f"{word.text}: {word.status}" for word in judgement.words if word.status != "correct"]
            for word, start in zip(text.words, get_word_boundaries(text), strict=False):
                vowels = [
                    timed for timed in speech.phones[start : start + len(word.phones)] if timed.phone.is_vowel
                ]
                if len(vowels) > 1 and 1 in word.stress:
                    energies = np.array(
                        [np.sum(speech.sound.crop(v.start, v.end).samples ** 2) for v in vowels]
                    )
                    is_stressed = np.array([vowel.stress == 1 for vowel in vowels])
                    margin = 10 * np.log10(energies[is_stressed].max() / energies[~is_stressed].max())
                    results.append(f"{format_stressed_spelling(word)} {margin:+.1f} dB")
            if expected := get_expected_movement(text.words):
                results.append(
                    f"{analyze_prosody(speech.sound, text, speech.phones).final_movement} for {expected}"
                )
            print(item.text, judgement.verdict, *results, sep="\t", flush=True)


if __name__ == "__main__":
    main()
