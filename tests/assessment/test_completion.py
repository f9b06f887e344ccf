import pytest

from glasshead.assessment.completion import COMPLETE_PAUSE, HESITATION_PAUSE, get_required_pause
from glasshead.text import pronounce
from glasshead.voice import speak


@pytest.mark.parametrize(
    ("spoken", "text", "expected"),
    [
        ("light", "light", COMPLETE_PAUSE),
        ("right", "light", COMPLETE_PAUSE),
        ("um", "light", HESITATION_PAUSE),
        ("she sells", "she sells sea shells", HESITATION_PAUSE),
        ("she sells sea shells", "she sells sea shells", COMPLETE_PAUSE),
    ],
)
def test_only_a_finished_text_ends_the_recording_after_a_short_pause(spoken, text, expected):
    assert get_required_pause(speak(spoken).sound.pad(0.3, 0.3), pronounce(text)) == expected
