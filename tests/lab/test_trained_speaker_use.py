"""Training replaces a whole speaker, aligns its sessions, and every consumer uses the result."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from synthetic_speaker import create_utterance, write_corpus

from glasshead.animated_speech import AnimatedSpeech
from glasshead.coils import Origin, load_speaker, synthesize
from glasshead.errors import GlassheadError, ignore_progress
from glasshead.inversion import INVERSION_FILE
from glasshead.recordings import Labels, Recording, write_coils
from glasshead.text import pronounce
from glasshead.training import corpus_training
from glasshead.voice import synthesize_silent_speech
from glasshead_app.cli._coil_outputs import stage_coil_files
from glasshead_app.core.active_speaker import get_active_speaker, set_active_speaker
from glasshead_app.windows.lab.overlays import create_motion


def make_session(name, count, shift_mm):
    item = create_utterance(0)
    trajectory = replace(item.trajectory, positions=item.trajectory.positions + np.array([shift_mm, 0, 0]))
    return [
        Recording(Path(name, f"{n}.csv"), trajectory, Labels.from_phones(item.phones)) for n in range(count)
    ]


@pytest.mark.parametrize("count", [1, 9])
def test_small_session_is_aligned(count):
    recordings = make_session("a", count, 20) + make_session("b", 10, 0) + make_session("c", 1, 0)
    sessions = corpus_training._group_sessions(recordings)
    assert [len(session) for session in sessions] == [11, count]
    for item in corpus_training._align_sessions(sessions):
        np.testing.assert_allclose(
            item.trajectory.positions, create_utterance(0).trajectory.positions, atol=1e-6
        )


def test_retraining_replaces_the_speaker_and_ignores_generated_files(tmp_path):
    corpus, output_directory = write_corpus(tmp_path / "corpus", 3), tmp_path / "speaker"
    write_coils(corpus / "002.csv", replace(create_utterance(2).trajectory, origin=Origin.SYNTHESIZED))
    output_directory.mkdir()
    (output_directory / INVERSION_FILE).write_text("earlier model")
    messages = []
    with pytest.raises(GlassheadError):
        corpus_training.train_corpus(
            tmp_path / "absent", output_directory, progress=ignore_progress, log=messages.append
        )
    assert (output_directory / INVERSION_FILE).exists()
    corpus_training.train_corpus(corpus, output_directory, progress=ignore_progress, log=messages.append)
    assert not (output_directory / INVERSION_FILE).exists()
    assert load_speaker(output_directory).name == "corpus" and "from 2 recordings" in " ".join(messages)


def test_generated_csvs_never_replace_a_users_file(tmp_path):
    (tmp_path / "a.csv").write_text("measurement")
    with pytest.raises(GlassheadError, match=r"a\.csv"), stage_coil_files(tmp_path, [tmp_path / "a.csv"]):
        pass


@pytest.mark.parametrize(
    "make_clip",
    [
        lambda speech: AnimatedSpeech.from_speech(speech, get_active_speaker()),
    ],
)
def test_drills_editor_and_explore_move_as_the_active_speaker(make_clip):
    speech, speaker = synthesize_silent_speech(pronounce("/ɑ/")), load_speaker()
    built_in = make_clip(speech).animation.frames
    set_active_speaker(replace(speaker, posture=speaker.posture + 3))
    try:
        assert not np.allclose(make_clip(speech).animation.frames, built_in)
    finally:
        set_active_speaker(None)


def test_overlay_error_excludes_pauses():
    phones = create_utterance(0).phones
    trajectory = synthesize(phones, duration=3, method="dominance")
    positions = trajectory.positions.copy()
    positions[trajectory.times > 2] += 10
    recording = Recording(Path("a.csv"), replace(trajectory, positions=positions), Labels.from_phones(phones))
    assert create_motion("dominance", recording, None, load_speaker()).fit_text == "0.0 mm, r 1.00"
