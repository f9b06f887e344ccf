"""Perception tests and training studies: a design file, its stimuli, and each participant's run and log."""

from glasshead.experiments.clips import Clip
from glasshead.experiments.design import NOISES, Condition, Design, ExclusionRules, Task
from glasshead.experiments.design_file import DesignError, get_design_fields, parse_design, serialize_design
from glasshead.experiments.experiment import (
    Experiment,
    get_designs_directory,
    get_results_directory,
    list_builtin_designs,
    list_user_designs,
    parse_stored_design,
    read_logs,
    resolve_design_path,
)
from glasshead.experiments.lesson_block import resolve_lesson
from glasshead.experiments.listening_tests import (
    ListeningTest,
    create_listening_test,
    list_listening_tests,
    select_recorded_trials,
)
from glasshead.experiments.recording_files import resolve_recording
from glasshead.experiments.run import MAX_TYPED_LENGTH, Run
from glasshead.experiments.scoring import normalize_response
from glasshead.experiments.screens import (
    FinishedScreen,
    LessonScreen,
    MessageScreen,
    Presentation,
    Question,
    RecordingScreen,
)
from glasshead.experiments.stimuli import Stimuli
from glasshead.experiments.trial_log import Log, Response, TrialRow
from glasshead.experiments.trial_order import list_groups, summarize_blocks

__all__ = [
    "MAX_TYPED_LENGTH",
    "NOISES",
    "Clip",
    "Condition",
    "Design",
    "DesignError",
    "ExclusionRules",
    "Experiment",
    "FinishedScreen",
    "LessonScreen",
    "ListeningTest",
    "Log",
    "MessageScreen",
    "Presentation",
    "Question",
    "RecordingScreen",
    "Response",
    "Run",
    "Stimuli",
    "Task",
    "TrialRow",
    "create_listening_test",
    "get_design_fields",
    "get_designs_directory",
    "get_results_directory",
    "list_builtin_designs",
    "list_groups",
    "list_listening_tests",
    "list_user_designs",
    "normalize_response",
    "parse_design",
    "parse_stored_design",
    "read_logs",
    "resolve_design_path",
    "resolve_lesson",
    "resolve_recording",
    "select_recorded_trials",
    "serialize_design",
    "summarize_blocks",
]
