"""A learner's profile with the choices of the first start, and lessons adapted to them."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from glasshead.errors import GlassheadError
from glasshead.lessons import Course, Lesson, adapt_lesson, load_courses
from glasshead.lessons.library import get_course
from glasshead.phones import Phone
from glasshead.progress import Profile, Store
from glasshead.tutoring.review import REVIEW_LESSON_ID

_COURSE_KEY, _LANGUAGE_KEY = "course", "language"
_RECENT_ATTEMPT_COUNT = 30


@dataclass(frozen=True)
class Learner:
    profile: Profile
    course: Course
    """The course that the daily plan follows."""
    language: str
    """The code of the interface language, or empty if the learner has not chosen one."""
    is_new: bool = False
    """Whether the profile has neither been set up nor used."""


def load_learner(store: Store, profile: Profile | None = None) -> Learner:
    """Read the preferences of `profile`, by default the current one.

    Without a chosen course, the course is that of the profile's first language.
    """
    profile = profile or store.current_profile()
    preferences = store.get_preferences(profile)
    course = load_courses().get(preferences.get(_COURSE_KEY, "")) or get_course(profile.first_language)
    is_new = not (_COURSE_KEY in preferences or profile.first_language or store.list_sessions(profile))
    return Learner(profile, course, preferences.get(_LANGUAGE_KEY, ""), is_new)


def save_learner(
    store: Store, profile: Profile | None, *, name: str, first_language: str, course_id: str, language: str
) -> Learner:
    """Create or update a learner, and make them the current one.

    Parameters
    ----------
    store, profile
        The profile to update, or None to add one.
    name
        The learner's name.
    first_language, course_id
        The id of the course for the first language, and the id of the course to follow.
    language
        The code of the interface language.

    Raises
    ------
    GlassheadError
        If `name` is empty, too long or another learner's, or the store cannot be written.
    """
    if profile:
        profile = store.update_profile(profile, name, first_language)
    else:
        profile = store.add_profile(name, first_language)
    store.update_preferences(profile, {_COURSE_KEY: course_id, _LANGUAGE_KEY: language})
    store.set_current_profile(profile)
    return load_learner(store, profile)


def save_interface_language(store: Store, profile: Profile, language: str) -> None:
    """Store the code of the interface language of `profile`."""
    store.update_preferences(profile, {_LANGUAGE_KEY: language})


def find_weak_phone(store: Store, profile: Profile, lesson: Lesson) -> Phone | None:
    """Return the phone of the lesson's contrast that the learner has recently failed, if it is only one.

    A phone is failed if under half of the judged attempts at the lesson's words with that target were correct.
    """
    if len(lesson.contrasts) != 1:
        return None
    targets = {item.text: item.target for item in lesson.items}
    results: dict[Phone, list[bool]] = defaultdict(list)
    for attempt in store.list_recorded_attempts(profile, lesson.contrasts[0], limit=_RECENT_ATTEMPT_COUNT):
        if attempt.right is not None and (target := targets.get(attempt.text)):
            results[target].append(attempt.right)
    failed = [phone for phone, outcomes in results.items() if 2 * sum(outcomes) < len(outcomes)]
    return failed[0] if len(failed) == 1 else None


def personalize_lesson(store: Store, profile: Profile, lesson: Lesson, language: str) -> Lesson:
    """Return `lesson` in the feedback `language`, weighted to the phone that this learner lacks.

    If the store cannot be read, the weighting is that of the learner's first language.
    """
    weak_phone = None
    with suppress(GlassheadError):
        weak_phone = find_weak_phone(store, profile, lesson)
    return adapt_lesson(lesson, language=language, course_id=profile.first_language, weak_phone=weak_phone)


def is_parent_judged(learner: Learner, lesson: Lesson) -> bool:
    """Return whether `lesson` belongs to a course that a parent judges, or is a review in such a course."""
    if lesson.id == REVIEW_LESSON_ID:
        return learner.course.is_parent_judged
    return any(
        course.is_parent_judged and lesson.id in course.lesson_ids for course in load_courses().values()
    )
