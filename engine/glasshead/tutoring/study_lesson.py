"""The lesson of an experiment's lesson block, with its participant and its condition."""

from dataclasses import dataclass, replace

from glasshead.experiments import LessonScreen, Run, resolve_lesson
from glasshead.lessons import Lesson
from glasshead.progress import Profile, Store
from glasshead.tutoring import LessonCondition, Mode


@dataclass(frozen=True)
class StudyLesson:
    """The arguments of a lesson window in a study."""

    lesson: Lesson
    profile: Profile
    store: Store
    mode: Mode
    condition: LessonCondition


def prepare_study_lesson(run: Run, screen: LessonScreen) -> StudyLesson:
    """Load the lesson of `screen`, and enrol the participant of `run` under their code. Accesses the disk.

    A preview gets a temporary progress database, so it leaves no profile and no recording.

    Raises
    ------
    GlassheadError
        If the lesson is missing, or the progress database cannot be written.
    """
    lesson = resolve_lesson(screen.lesson, run.stimuli.source_directory)
    store = Store(run.results_directory if run.is_preview else None)
    profile = store.enroll_participant(run.participant, run.experiment_name, run.start_time)
    condition = LessonCondition(attempts_per_item=screen.attempts_per_item, minutes=screen.minutes)
    if assigned := screen.condition:
        view = None if assigned.present == "audio" else assigned.view
        condition = replace(condition, view=view, cues=assigned.cues, has_feedback=assigned.feedback)
    return StudyLesson(
        lesson, profile, store, Mode.WIZARD if screen.has_wizard else Mode.AUTOMATIC, condition
    )
