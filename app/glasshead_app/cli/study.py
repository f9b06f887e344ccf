"""`glasshead study`: Engwall's learner study."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from glasshead_app.cli._common import Commands, show_progress_bar
from glasshead_app.cli._reports import add_report_options, output_report

if TYPE_CHECKING:
    from glasshead.analysis import LearnerStudy


def register_command(commands: Commands) -> None:
    parser = commands.add_parser(
        "study", help="learners' tongue indices over attempts, and their sessions' recordings"
    )
    parser.set_defaults(run=_open_window)
    actions = parser.add_subparsers(title="actions (with none, opens the window)", metavar="ACTION")

    ultrasound = actions.add_parser("ultrasound", help="indices from traced contours")
    ultrasound.add_argument("sheet", type=Path, help="columns: learner, word, file, palate; see the manual")
    add_report_options(ultrasound, "attempt")
    ultrasound.set_defaults(run=_analyse_ultrasound)

    estimate = actions.add_parser(
        "estimate", help="indices estimated from the recordings that the tutor kept"
    )
    estimate.add_argument("learners", nargs="*", metavar="LEARNER", help="default: everyone")
    estimate.add_argument("--lesson", help="only sessions of the lesson with this name")
    add_report_options(estimate, "attempt")
    estimate.set_defaults(run=_estimate_indices)

    sessions = actions.add_parser("sessions", help="list the sessions that can be exported")
    sessions.set_defaults(run=_list_sessions)

    export = actions.add_parser("export", help="a session's recordings, TextGrids and log")
    export.add_argument("session", type=int, help="its number, from “study sessions”")
    export.add_argument("-o", "--output", type=Path, required=True, metavar="DIRECTORY")
    export.set_defaults(run=_export_session)


def _open_window(_: argparse.Namespace) -> int:
    from glasshead_app.core.application import show_and_run
    from glasshead_app.windows.experiment.study_window import StudyWindow

    return show_and_run(StudyWindow)


def _output_study(arguments: argparse.Namespace, study: LearnerStudy) -> int:
    from glasshead.analysis import build_learner_report

    return output_report(arguments, build_learner_report(study), study.write_indices)


def _analyse_ultrasound(arguments: argparse.Namespace) -> int:
    from glasshead.analysis import read_ultrasound_study

    with show_progress_bar() as progress:
        study = read_ultrasound_study(arguments.sheet, progress)
    return _output_study(arguments, study)


def _estimate_indices(arguments: argparse.Namespace) -> int:
    from glasshead.analysis import estimate_learner_study, list_recorded_sessions
    from glasshead.progress import Store
    from glasshead.storage.file_io import register_input

    store = Store()
    register_input(store.path)
    sessions = list_recorded_sessions(store, learners=arguments.learners, lesson=arguments.lesson)
    with show_progress_bar() as progress:
        study = estimate_learner_study(sessions, progress)
    return _output_study(arguments, study)


def _list_sessions(_: argparse.Namespace) -> None:
    from glasshead.analysis import list_recorded_sessions
    from glasshead.progress import Store

    for recorded in list_recorded_sessions(Store()):
        print(f"{recorded.session.id:4}", *recorded.description, sep="  ")


def _export_session(arguments: argparse.Namespace) -> None:
    from glasshead.analysis import export_session, list_recorded_sessions
    from glasshead.errors import GlassheadError
    from glasshead.progress import Store

    store = Store()
    sessions_by_id = {recorded.session.id: recorded for recorded in list_recorded_sessions(store)}
    if arguments.session not in sessions_by_id:
        raise GlassheadError(
            f"There is no session {arguments.session}; “glasshead study sessions” lists them."
        )
    with show_progress_bar() as progress:
        export_session(store, sessions_by_id[arguments.session], arguments.output, progress)
    print(f"Exported to {arguments.output}.")
