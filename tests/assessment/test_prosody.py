import numpy as np
import pytest

from glasshead.assessment.prosody import FinalMovement, analyze_prosody, find_links
from glasshead.audio import Sound
from glasshead.text import pronounce
from glasshead.voice import change_speed, shift_phones, synthesize_silent_speech

SPEECH = synthesize_silent_speech(pronounce("We are alone"))


def synthesize_glide(speech, base_hertz, final_semitones):
    """Return a harmonic tone that is level until the last stressed vowel, then moves by `final_semitones`."""
    times = np.arange(round(speech.sound.duration * 16_000)) / 16_000
    semitones = np.interp(times, [speech.phones[-2].start, speech.phones[-1].end], [0, final_semitones])
    phase = 2 * np.pi * np.cumsum(base_hertz * 2 ** (semitones / 12)) / 16_000
    return Sound(sum(0.2 * np.sin(k * phase) / k for k in range(1, 12)).astype(np.float32), 16_000)


@pytest.mark.parametrize(
    ("semitones", "expected"), [(5, FinalMovement.RISE), (-5, FinalMovement.FALL), (0, FinalMovement.LEVEL)]
)
def test_final_movement(semitones, expected):
    prosody = analyze_prosody(synthesize_glide(SPEECH, 180, semitones), SPEECH.pronunciation, SPEECH.phones)
    assert prosody.final_movement is expected


def test_the_contour_does_not_depend_on_the_voice_or_the_tempo():
    slow = change_speed(SPEECH, 0.5)
    low = analyze_prosody(synthesize_glide(SPEECH, 110, 6), SPEECH.pronunciation, SPEECH.phones)
    high = analyze_prosody(synthesize_glide(slow, 260, 6), slow.pronunciation, slow.phones)
    positions = np.linspace(0.5, len(SPEECH.phones) - 0.5, 20)
    low_values, high_values = (
        np.interp(positions, contour.positions, contour.semitones) for contour in (low, high)
    )
    np.testing.assert_allclose(low_values, high_values, atol=0.5)
    assert low.syllable_rate == pytest.approx(2 * high.syllable_rate)


def test_pauses_are_reported_and_excluded_from_the_rate():
    phones = [*SPEECH.phones[:2], *shift_phones(SPEECH.phones[2:], 0.6)]
    paused = analyze_prosody(SPEECH.sound.pad(0, 0.6), SPEECH.pronunciation, phones)
    fluent = analyze_prosody(SPEECH.sound, SPEECH.pronunciation, SPEECH.phones)
    assert paused.pauses == {0: pytest.approx(0.6)} and not fluent.pauses
    assert paused.syllable_rate == pytest.approx(fluent.syllable_rate)
    assert paused.final_movement is None


def test_a_final_consonant_links_to_a_vowel_but_not_across_a_pause():
    assert find_links(pronounce("Pick it up, and go out")) == {0, 1}
