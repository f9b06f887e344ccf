"""When a recording ends. The audio is fed to the recorder block by block, so that no timing is involved."""

import numpy as np
import pytest
from PyQt6.QtCore import QObject
from qt_helpers import TIMEOUT_MS

from glasshead import model_download
from glasshead.audio import Sound
from glasshead.lessons import Item
from glasshead.voice import speak
from glasshead_app.audio_devices import RecordingController, recorder

RATE, BLOCK_SIZE = 16000, 320


def synthesize_trimmed(text):
    speech = speak(text)
    return speech.sound.crop(speech.phones[0].start, speech.phones[-1].end).resample(RATE).samples


def measure_final_pause(qtbot, monkeypatch, item, *parts):
    """Feed `parts` (texts, or seconds of silence), and return the seconds recorded after the last."""
    model_download.download_models("en-US")
    monkeypatch.setattr(recorder._Input, "open", lambda self, device: setattr(self, "rate", RATE))
    speech = np.concatenate(
        [
            synthesize_trimmed(part) if isinstance(part, str) else np.zeros(int(part * RATE))
            for part in (0.4, *parts)
        ]
    )
    samples = np.pad(speech, (0, 4 * RATE))
    samples = (samples + np.random.default_rng(0).normal(0, 3e-4, len(samples))).astype(np.float32)
    owner, recordings = QObject(), list[Sound]()
    controller = RecordingController(owner)
    controller.finished.connect(recordings.append)
    controller.start(item)
    stream = controller._recorder._input
    qtbot.waitUntil(lambda: bool(stream.rate), timeout=TIMEOUT_MS)
    for start in range(0, len(samples), BLOCK_SIZE):
        stream.pending_blocks.append(samples[start : start + BLOCK_SIZE, None])
        controller._recorder._poll_input()
        if controller._pause_job.is_running:
            qtbot.waitUntil(lambda: not controller._pause_job.is_running, timeout=TIMEOUT_MS)
        if recordings:
            break
    return recordings[0].duration - len(speech) / RATE


@pytest.mark.parametrize("text", ["wine", "vine"])
def test_a_complete_word_ends_the_recording_after_a_short_pause_even_if_wrong(qtbot, monkeypatch, text):
    assert 0.1 < measure_final_pause(qtbot, monkeypatch, Item("wine", competitor_text="vine"), text) < 0.33


@pytest.mark.parametrize(
    ("text", "parts"),
    [("shopping", ("um", 1.5, "shopping")), ("I like red wine", ("I like", 1.8, "red wine"))],
)
def test_a_hesitation_does_not_end_the_recording(qtbot, monkeypatch, text, parts):
    assert 0.1 < measure_final_pause(qtbot, monkeypatch, Item(text), *parts) < 0.6
