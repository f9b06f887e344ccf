"""Mirror's estimates, and the page with a real loopback microphone."""

import csv
from itertools import pairwise

import numpy as np
import pytest
from qt_helpers import TIMEOUT_MS, show_window
from scipy.signal import butter, sosfilt

from glasshead.audio import Sound, read_sound
from glasshead.head import get_phone_pose
from glasshead.lessons import load_courses
from glasshead.phones import PHONES
from glasshead.tutoring.mirror import SIBILANTS, VOWELS, WINDOW_SECONDS, NoiseGate, estimate_held_phone
from glasshead_app.windows.mirror import MirrorPage

RATE = 16000


def synthesize_noise(low_hz, high_hz, *, seconds=WINDOW_SECONDS, rms=0.05, voicing=0.0):
    white = np.random.default_rng(0).standard_normal(round(seconds * RATE))
    band = sosfilt(butter(2, (low_hz, high_hz), "bandpass", fs=RATE, output="sos"), white)
    voice_bar = np.sin(2 * np.pi * 180 * np.arange(len(white)) / RATE)
    return Sound((rms * (band / band.std() + voicing * voice_bar)).astype(np.float32), RATE)


@pytest.mark.parametrize(
    ("band", "voicing", "expected"),
    [((5000, 7500), 0, "s"), ((5000, 7500), 1, "z"), ((2600, 4000), 0, "ʃ"), ((200, 7800), 0, None)],
)
def test_a_sibilant_is_identified_by_its_spectrum(band, voicing, expected):
    estimate = estimate_held_phone(synthesize_noise(*band, voicing=voicing), SIBILANTS)
    assert (estimate and estimate.phone.ipa) == expected


def test_the_gate_ignores_steady_noise_even_after_initial_digital_silence():
    gate, noise = NoiseGate(), synthesize_noise(5000, 7500, rms=0.005)
    windows = [Sound.create_silence(WINDOW_SECONDS, RATE), *[noise] * 20, synthesize_noise(5000, 7500), noise]
    assert [gate.is_open(window) for window in windows] == [False] * 21 + [True, False]


def test_real_vowels_are_displayed_in_the_order_of_height_and_backness(corpora):
    directory = corpora / "speech" / "vowels"
    with (directory / "index.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["split"] == "test"]
    speakers = {
        row["speaker"][0]: row["speaker"] for row in rows
    }.values()  # A man, a woman, a boy and a girl.
    tongues = {symbol: [] for symbol in ("IY", "IH", "EH", "UW", "UH", "AA")}
    for row in rows:
        if row["speaker"] in speakers and (symbol := row["phones"].split()[1]) in tongues:
            start = float(row["vowel_start_ms"]) / 1000
            window = read_sound(directory / row["file"]).crop(start, start + WINDOW_SECONDS)
            if estimate := estimate_held_phone(window, VOWELS):
                tongues[symbol].append(estimate.pose.tongue)
    mean_tongues = {symbol: np.mean(outlines, axis=0) for symbol, outlines in tongues.items()}
    for higher, lower in (*pairwise(("IY", "IH", "EH")), *pairwise(("UW", "UH", "AA"))):
        assert mean_tongues[higher][:, 1].max() > mean_tongues[lower][:, 1].max(), (higher, lower)
    for front, back in (("IY", "UW"), ("IH", "UH"), ("EH", "AA")):
        assert mean_tongues[front][:, 0].mean() > mean_tongues[back][:, 0].mean(), (front, back)


def test_the_head_and_the_gauge_follow_the_microphone_until_the_page_is_hidden(qtbot, loopback):
    page = show_window(qtbot, MirrorPage())
    page.set_course(load_courses()["english"])
    pairs = [page.pair_box.itemData(index) for index in range(page.pair_box.count())]
    page.pair_box.setCurrentIndex([pair.phones for pair in pairs].index((PHONES["s"], PHONES["ʃ"])))
    qtbot.keySequence(page, "2")
    qtbot.keySequence(page, "Space")
    qtbot.waitUntil(lambda: page.tracker.recorder.frame_count > 30, timeout=TIMEOUT_MS)
    for band, ipa, role in (((5000, 7500), "s", "warning"), ((2600, 4000), "ʃ", "good")):
        expected_tongue = get_phone_pose(PHONES[ipa]).tongue
        loopback.play_into_microphone(synthesize_noise(*band, seconds=25))
        qtbot.waitUntil(
            lambda tongue=expected_tongue, role=role: (
                bool(abs(page.head.pose.tongue - tongue).max() < 1.5)
                and page.message.property("role") == role
            ),
            timeout=TIMEOUT_MS,
        )
        with loopback.processes.pop() as playback:
            playback.kill()
        qtbot.waitUntil(lambda: page.gauge.position is None, timeout=TIMEOUT_MS)
    page.hide()
    assert not page.tracker.recorder.is_recording
