"""Measures the pitch tracker against Praat, and the final rise or fall on learners' resynthesized sentences.

    python tools/text/measure_prosody.py

It uses one sentence from each of 30 test speakers of `speech/learners`. Praat's overlap-add resynthesis gives
each a final movement of +5 and of -5 semitones, since the corpus has no intonation labels.
"""

import csv
import os
from collections import Counter
from pathlib import Path

import numpy as np
import parselmouth
from parselmouth.praat import call

from glasshead import pronounce, read_sound
from glasshead.assessment import align
from glasshead.assessment.prosody import analyze_prosody, track_pitch
from glasshead.audio import Sound

SPEAKER_COUNT = 30


def resynthesize_ending(sound: Sound, start: float, end: float, semitones: float) -> Sound:
    """Return `sound` with its pitch from `start` to `end` replaced by a glide of `semitones` from the median."""
    manipulation = call(parselmouth.Sound(sound.samples, sound.rate), "To Manipulation", 0.01, 75, 600)
    tier = call(manipulation, "Extract pitch tier")
    median = float(np.nanmedian(track_pitch(sound)[1]))
    call(tier, "Remove points between", start - 0.05, sound.duration)
    call(tier, "Add point", start, median)
    call(tier, "Add point", end, median * 2 ** (semitones / 12))
    call([tier, manipulation], "Replace pitch tier")
    return Sound(call(manipulation, "Get resynthesis (overlap-add)").values[0].astype(np.float32), sound.rate)


def main() -> None:
    directory = Path(os.environ["GLASSHEAD_CORPORA"], "speech", "learners")
    with (directory / "index.tsv").open(encoding="utf-8") as file:
        rows = {row["speaker"]: row for row in csv.DictReader(file, delimiter="\t") if row["split"] == "test"}
    errors, counts = [], Counter()
    for row in list(rows.values())[::2][:SPEAKER_COUNT]:
        sound, text = read_sound(directory / row["file"]), pronounce(row["text"])
        phones = align(sound, text)
        times, hertz = track_pitch(sound)
        reference = parselmouth.Sound(sound.samples, sound.rate).to_pitch(0.01, 75, 600)
        errors += list(12 * np.log2(hertz / [reference.get_value_at_time(time) for time in times]))
        start = next(timed.start for timed in reversed(phones) if timed.stress == 1)
        end = next(timed.end for timed in reversed(phones) if timed.phone.is_vowel)
        for semitones in (5, -5):
            prosody = analyze_prosody(resynthesize_ending(sound, start, end, semitones), text, phones)
            counts[semitones, str(prosody.final_movement)] += 1
    voiced = np.abs(errors)[np.isfinite(errors)]
    print(f"{np.mean(voiced < 1):.1%} of {len(voiced):,} voiced frames are within a semitone of Praat")
    for (semitones, movement), count in sorted(counts.items()):
        print(f"{semitones:+d} semitones: {movement} {count}")


if __name__ == "__main__":
    main()
