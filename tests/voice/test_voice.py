from itertools import pairwise

import numpy as np
import pytest

from glasshead import judge, pronounce
from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.voice import (
    ESPEAK,
    Speech,
    change_speed,
    crop_word,
    espeak,
    list_voices,
    speak,
    synthesize_silent_speech,
)
from glasshead.voice.synthesis import _synthesize_phrase


def assert_timed_in_order(speech):
    assert tuple(timed.phone for timed in speech.phones) == speech.pronunciation.phones
    assert all(0 < timed.start < timed.end < speech.sound.duration for timed in speech.phones)
    assert all(before.end <= after.start + 1e-6 for before, after in pairwise(speech.phones))


def measure_rms(speech, timed):
    return speech.sound.crop(timed.start, timed.end).samples.std()


@pytest.mark.parametrize("voice", list_voices("en-US"))
@pytest.mark.parametrize(("word", "competitor"), [("bat", "bet"), ("vine", "wine"), ("horse", "house")])
def test_word_passes_against_its_competitor(voice, word, competitor):
    speech = speak(word, voice=voice)
    assert_timed_in_order(speech)
    assert judge(speech.sound, pronounce(word), pronounce(competitor)).verdict == "correct"


@pytest.mark.parametrize(("word", "other"), [("map", "mop"), ("mop", "map"), ("pool", "pull")])
def test_sentence_passes_against_its_competitor(word, other):
    text, competitor = pronounce(f"Where is the {word}?"), pronounce(f"Where is the {other}?")
    sound = speak(text, against=competitor).sound
    assert judge(sound, text, competitor).verdict == "correct"
    assert judge(sound, competitor, text).verdict == "error"


def test_phone_timings_match_the_audio():
    speech = speak("/pɑp/")
    assert measure_rms(speech, speech.phones[1]) > 2 * measure_rms(speech, speech.phones[2])
    assert speech.sound.crop(0, speech.phones[0].start).samples.std() < 0.002


def test_sentences_pause_at_punctuation_and_a_long_phrase_is_split():
    speech = speak("Stop. " + "she sells sea shells " * 11)
    assert_timed_in_order(speech)
    assert speech.phones[4].start - speech.phones[3].end > 0.15


def test_synthesis_is_deterministic():
    first = speak("thing").sound.samples
    _synthesize_phrase.cache_clear()
    assert np.array_equal(first, speak("thing").sound.samples)


@pytest.mark.parametrize("speed", [0.25, 0.5, 1.5])
def test_slow_speech_keeps_its_pitch(speed):
    silent = synthesize_silent_speech(pronounce("bat"))
    tone = Sound(np.sin(2 * np.pi * 200 * np.arange(22050) / 22050).astype("f4"), 22050)
    slow = change_speed(Speech(tone, silent.phones, silent.pronunciation, "tone"), speed)
    assert slow.sound.duration == pytest.approx(1 / speed, abs=0.01)
    assert np.abs(np.fft.rfft(slow.sound.samples)).argmax() / slow.sound.duration == pytest.approx(200, abs=3)
    assert slow.phones[1].start == pytest.approx(silent.phones[1].start / speed)


@pytest.mark.parametrize("speed", [0.25, 0.5])
def test_time_stretching_keeps_audio_and_phones_aligned(speed):
    speech = synthesize_silent_speech(pronounce("bat"))
    burst = Sound(np.random.default_rng(0).normal(0, 0.2, 6615).astype("f4"), 22050).pad(0.3, 0.3)
    power = (
        change_speed(Speech(burst, speech.phones, speech.pronunciation, "noise"), speed).sound.samples ** 2
    )
    assert np.average(np.arange(len(power)), weights=power) / 22050 == pytest.approx(0.45 / speed, abs=0.025)


def test_silent_speech_needs_no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("GLASSHEAD_MODELS", str(tmp_path))
    assert_timed_in_order(synthesize_silent_speech(pronounce("Sea, she.")))
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not espeak.is_installed(), reason="needs eSpeak NG")
@pytest.mark.parametrize(
    ("text", "language"), [("/ɧakː/", "sv"), ("rik", "sv"), ("Un peu plus loin, 2 fois.", "fr")]
)
def test_espeak_speaks_other_languages(text, language):
    speech = speak(text, language=language, voice=ESPEAK)
    assert_timed_in_order(speech)
    assert measure_rms(speech, next(timed for timed in speech.phones if timed.phone.is_vowel)) > 0.03


def test_an_english_voice_never_speaks_swedish():
    with pytest.raises(GlassheadError, match="voice for Swedish"):
        speak("rik", language="sv", voice="en_US-john-medium")


def test_crop_word_keeps_the_phones_and_duration_of_the_word():
    speech = synthesize_silent_speech(pronounce("She sells shells."))
    cropped = crop_word(speech, 1)
    assert_timed_in_order(cropped)
    assert cropped.pronunciation.ipa == "sɛlz"
    assert cropped.sound.duration == pytest.approx(
        speech.phones[5].end - speech.phones[2].start + 0.5, abs=1e-3
    )


def test_out_of_range_speed_is_rejected():
    with pytest.raises(GlassheadError, match="speed must be between"):
        speak("bat", speed=0)
