"""Drives a `LessonSession` with constructed judgements."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
from fake_judgements import create_judgement

from glasshead.audio import Sound
from glasshead.lessons import Item, Lesson
from glasshead.tutoring import LessonSession, Mode

RECORDING = Sound(0.1 * np.sin(np.arange(8000, dtype=np.float32)), 16000)
ITEMS = (
    Item("thing", competitor_text="sing", translation="chose"),
    Item("sing", competitor_text="thing", translation="chanter"),
)


def start_session(lesson=None, mode=Mode.AUTOMATIC, plan=None, listener=None, **lesson_fields):
    lesson = lesson or Lesson("pair", "A pair", ITEMS, **lesson_fields)
    session = LessonSession(lesson, listener or Mock(), mode, plan)
    session.start(include_instructions=False)
    return session


def play_all_steps(session):
    steps = []
    while session.step:
        steps.append(session.step)
        session.complete_step(session.step)
    return steps


def submit_attempt(session, heard=None, **judgement_fields):
    """Record the current item with `heard` as its first phone; None is correct."""
    play_all_steps(session)
    session.begin_recording()
    attempt = session.submit_recording(RECORDING)
    session.set_judgement(attempt, replace(create_judgement(attempt.item, heard), **judgement_fields))
    return attempt
