"""Rebuild the built-in speaker: `python tools/coils/build_speaker.py`."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from calibration import (
    calibrate_speaker,
    delay_labels,
    extend_aspirated_stops,
    fit_motion_lead,
    read_vowel_table,
)
from rule_based_targets import build_rule_based_targets
from virtual_coils import PALATE, extract_utterances, read_contours

from glasshead.coils import Speaker, Utterance, save_speaker
from glasshead.coils.storage import BUILTIN_SPEAKER_DIRECTORY
from glasshead.coils.targets import select_fallback_phones
from glasshead.coils.training import train_recorded_phones
from glasshead.errors import ignore_progress

_MAX_PHONE_SECONDS = 0.25
_LEAD_EXCESS = 0.01
"""The lead is fitted to the jaw and the lower lip. The tongue moves later, so the mean is this much less."""


def trim_final_phone(utterance: Utterance) -> Utterance:
    """Limit the last phone to `_MAX_PHONE_SECONDS`, since the aligner often extends it through the final silence."""
    *rest, last = utterance.phones
    return replace(
        utterance, phones=(*rest, replace(last, end=min(last.end, last.start + _MAX_PHONE_SECONDS)))
    )


def build_speaker(corpora_directory: Path) -> Speaker:
    """Train the built-in speaker on the calibrated MRI sentences in `corpora_directory`."""
    table = read_vowel_table(corpora_directory / "ema" / "haskins" / "vowel_targets.csv")
    contours = [read_contours(corpora_directory / "mri" / name) for name in ("F1", "F5")]
    speakers = [
        [extend_aspirated_stops(trim_final_phone(utterance)) for utterance in extract_utterances(source)]
        for source in contours
    ]
    lead = fit_motion_lead([utterance for speaker in speakers for utterance in speaker], table) - _LEAD_EXCESS
    print(f"Movement leads sound by {1000 * lead:.0f} ms.")
    posture = np.concatenate([utterance.trajectory.positions for utterance in speakers[0]]).mean(axis=0)
    pooled = [
        utterance
        for speaker in speakers
        for utterance in calibrate_speaker([delay_labels(source, lead) for source in speaker], table, posture)
    ]
    palate = np.concatenate(list(contours[0].values()))[:, PALATE].mean(axis=0)
    speaker = train_recorded_phones(pooled, name="shipped", palate=palate, progress=ignore_progress)
    targets = speaker.targets | build_rule_based_targets(speaker.targets)
    median, _, pause_extent = speaker.context.limits
    return replace(
        speaker,
        targets=targets,
        fallback_phones=select_fallback_phones(targets, list(speaker.token_counts)),
        context=replace(
            speaker.context, limits=np.array([median, _MAX_PHONE_SECONDS, min(pause_extent, 0.2)])
        ),
        reaches_targets=True,
    )


if __name__ == "__main__":
    save_speaker(build_speaker(Path(os.environ["GLASSHEAD_CORPORA"])), BUILTIN_SPEAKER_DIRECTORY)
