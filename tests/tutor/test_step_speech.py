"""The speech and the poses of lesson steps."""

import numpy as np
import pytest
from session_helpers import start_session, submit_attempt

from glasshead.lessons import Item, Lesson
from glasshead.phones import RhoticShape
from glasshead.tutoring import PlayReference
from glasshead.tutoring.step_speech import StepSynthesizer


@pytest.mark.usefixtures("downloaded")
@pytest.mark.parametrize(("text", "competitor", "heard"), [("thick", "sick", "s"), ("it", "eat", "iː")])
def test_the_audio_of_a_correction_leaves_the_next_attempt_within_four_seconds(text, competitor, heard):
    session = start_session(Lesson("one", "", (Item(text, competitor_text=competitor),)))
    submit_attempt(session, heard)
    line, reference = (StepSynthesizer(session.lesson).synthesize(step).sound for step in session.steps)
    assert line.duration > 0.8 and np.abs(line.samples).max() > 0.1
    untrimmed = StepSynthesizer(session.lesson).synthesize(PlayReference(session.current.item)).sound
    assert np.abs(untrimmed.samples[len(reference.samples) :]).max(initial=0) < 0.05
    assert line.duration + reference.duration < 4 - 0.45


def test_the_rhotic_shape_changes_the_advice_the_demonstration_and_the_reference():
    lesson, results = Lesson("one", "", (Item("right", competitor_text="light"),)), []
    for rhotic in RhoticShape:
        session, synthesizer = start_session(lesson), StepSynthesizer(lesson, rhotic=rhotic, is_silent=True)
        session.rhotic = rhotic
        feedback = submit_attempt(session, "l").response
        animation = synthesizer.synthesize(PlayReference(lesson.items[0])).animation
        target = synthesizer.build_demonstration(feedback.movement).end
        results.append((feedback.explanation[0].text, target.tongue, animation.at(animation.peaks[0]).tongue))
    curled, bunched = results
    assert curled[0] != bunched[0]
    assert min(np.abs(curled[index] - bunched[index]).max() for index in (1, 2)) > 2
