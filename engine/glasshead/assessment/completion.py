"""Decide from what has been said so far how long a pause must be to end a recording."""

import numpy as np

from glasshead.assessment.acoustic_model import run_acoustic_model
from glasshead.assessment.audio_quality import find_signal_defect
from glasshead.assessment.evidence import locate_attempt
from glasshead.audio import Sound
from glasshead.text.pronunciation import Pronunciation

COMPLETE_PAUSE, UNCERTAIN_PAUSE, HESITATION_PAUSE = 0.25, 0.9, 2.5


def get_required_pause(sound: Sound, text: Pronunciation, against: Pronunciation | None = None) -> float:
    """Return the seconds of silence after which a recording in progress should stop.

    Parameters
    ----------
    sound
        The recording so far.
    text, against
        What should be said, and its competitor, which also completes the recording.

    Returns
    -------
    `COMPLETE_PAUSE` if the text has been said to its end, even with an error; `UNCERTAIN_PAUSE` if it may have
    been; and `HESITATION_PAUSE` after a filler, a breath, a false start or part of a sentence.
    """
    if find_signal_defect(sound):
        return HESITATION_PAUSE
    output = run_acoustic_model(sound)
    phones, attempt, slots = locate_attempt(output, text, against)
    required = [index for index, slot in enumerate(slots) if not slot.optional] or [len(slots) - 1]
    is_exact = {
        slot_index: probabilities[list(slots[slot_index].accepted)].sum() > 0.05
        for slot_index, probabilities in zip(
            attempt.matched_slots.tolist(), phones.probabilities, strict=True
        )
        if slot_index >= 0
    }
    last_word = [index for index in required if slots[index].word == slots[required[-1]].word]
    exact_fraction, last_word_fraction = (
        np.mean([is_exact.get(index, False) for index in indices]) for indices in (required, last_word)
    )
    if exact_fraction >= 0.6 and last_word_fraction >= 0.5 and required[-1] in is_exact:
        return COMPLETE_PAUSE
    is_attempted = sum(index in is_exact for index in last_word) >= max(1, 0.75 * len(last_word))
    return UNCERTAIN_PAUSE if is_attempted and exact_fraction >= 0.3 else HESITATION_PAUSE
