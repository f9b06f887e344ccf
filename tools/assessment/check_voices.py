"""Whether the tutor's voices pass every English lesson item: python tools/assessment/check_voices.py [VOICE ...]

Each item is said by the named voices of its accent, or by the default one, and judged beside its competitor and alone.
"""

import sys

from tqdm import tqdm

from glasshead.assessment import Verdict, judge
from glasshead.lessons import load_builtin_lessons
from glasshead.voice import list_voices, speak


def main() -> int:
    items = {
        (voice, item.pronunciation, item.competitor): None
        for lesson in load_builtin_lessons()
        for item in lesson.items
        if item.language.startswith("en")
        for voice in sys.argv[1:] or list_voices(item.language)[:1]
        if voice in list_voices(item.language)
    }
    failed = 0
    for voice, text, competitor in tqdm(
        sorted(items, key=lambda item: (item[0], item[1].text)), disable=None
    ):
        sound = speak(text, voice=voice, against=competitor).sound
        judgements = [judge(sound, text, against) for against in {competitor, None}]
        if wrong := next((j for j in judgements if j.verdict != Verdict.CORRECT), None):
            failed += 1
            beside = f" beside “{wrong.against.text}”" if wrong.against else ""
            print(
                f"{voice}: “{text.text}”{beside} is {wrong.verdict}: {wrong.blamed or wrong.cause}",
                flush=True,
            )
    print(f"{len(items) - failed} of {len(items)} items pass")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
