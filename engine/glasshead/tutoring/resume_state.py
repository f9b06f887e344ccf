"""Finds the items that a learner mastered in an unfinished lesson."""

from glasshead.lessons import Lesson
from glasshead.progress import Profile, Store

_MAX_SESSIONS = 10


def find_completed_texts(store: Store, profile: Profile, lesson: Lesson) -> set[str]:
    """Return the texts mastered since `profile` last finished `lesson`; empty if that is all of them.

    A pass that directly follows an error at the same text is not mastery. Reads the database.
    """
    sessions = [session for session in store.list_sessions(profile) if session.lesson_id == lesson.id]
    completed_texts: set[str] = set()
    for session in reversed(sessions[-_MAX_SESSIONS:]):
        if any(choice.selected == "finished" for choice in store.list_choices(session)):
            break
        failed_text = None
        for attempt in store.list_attempts(session):
            if attempt.skill == "say" and attempt.right is not None:
                if attempt.right and attempt.text != failed_text:
                    completed_texts.add(attempt.text)
                failed_text = None if attempt.right else attempt.text
    return completed_texts if any(item.text not in completed_texts for item in lesson.items) else set()
