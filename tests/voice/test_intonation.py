import pytest

from glasshead import judge, pronounce
from glasshead.assessment.prosody import FinalMovement, analyze_prosody
from glasshead.voice import speak
from glasshead.voice.intonation import get_expected_movement, impose_final_movement


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Are you coming?", "rise"),
        ("Well, where's Tom?", None),
        ("Tea or coffee?", None),
        ("Yes.", "fall"),
        ("yes", None),
    ],
)
def test_expected_movement(text, expected):
    assert get_expected_movement(pronounce(text).words) == expected


def test_a_rise_can_be_imposed_on_a_statement_which_stays_intelligible():
    speech = speak("You are coming.")
    text = speech.pronunciation
    assert analyze_prosody(speech.sound, text, speech.phones).final_movement is FinalMovement.FALL
    rising = impose_final_movement(speech.sound, speech.phones, text, FinalMovement.RISE)
    assert analyze_prosody(rising, text, speech.phones).final_movement is FinalMovement.RISE
    assert rising.duration == speech.sound.duration and judge(rising, text).verdict == "correct"


def test_a_reference_question_rises():
    speech = speak("Are you coming?")
    assert (
        analyze_prosody(speech.sound, speech.pronunciation, speech.phones).final_movement
        is FinalMovement.RISE
    )
