"""`glasshead experiment`: design, check, prepare and run a perception test or a training study."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from glasshead.errors import GlassheadError
from glasshead_app.cli._common import Commands, show_progress_bar

if TYPE_CHECKING:
    from glasshead.experiments import Run

_DESIGN_HELP = (
    "a file, or a built-in design: wang, wang-methods, speech-in-noise, mcgurk, training, tongue-training"
)


def register_command(commands: Commands) -> None:
    parser = commands.add_parser("experiment", help="design and run a perception test or a training study")
    parser.set_defaults(run=_open_window)
    actions = parser.add_subparsers(title="actions (with none, opens the window)", metavar="ACTION")

    new = actions.add_parser("new", help="copy a design, to edit by hand")
    new.add_argument("file", type=Path)
    new.add_argument("--from", dest="design", default="wang", help=_DESIGN_HELP)
    new.set_defaults(run=_copy_design)

    check = actions.add_parser("check", help="check a design, and count its trials")
    prepare = actions.add_parser("prepare", help="make a design's stimuli beforehand")
    preview = actions.add_parser("preview", help="try a design, without enrolling anyone or saving anything")
    run = actions.add_parser("run", help="run one participant, full screen")
    listeners = actions.add_parser("listeners", help="make a blind listening test of a study's recordings")
    for action, function in (
        (check, _check_design),
        (prepare, _prepare_stimuli),
        (preview, _preview_design),
        (run, _run_participant),
        (listeners, _create_listening_test),
    ):
        action.add_argument("design", help=_DESIGN_HELP)
        action.set_defaults(run=function)
    for action in (prepare, preview, run, listeners):
        action.add_argument(
            "--results", type=Path, metavar="DIRECTORY", help="default: DESIGN-results, beside it"
        )
    preview.add_argument(
        "--number", type=int, default=1, help="the position in the counterbalancing; default: 1"
    )
    run.add_argument("-p", "--participant", required=True, metavar="CODE")
    start = run.add_mutually_exclusive_group()
    start.add_argument("--resume", action="store_true", help="continue with a participant who did not finish")
    start.add_argument(
        "--number", type=int, help="the position in the counterbalancing; default: the first unused"
    )
    listeners.add_argument(
        "--task", choices=("rate", "transcribe"), type=str.lower, default="rate", help="default: rate"
    )
    listeners.add_argument(
        "--lists", type=int, default=1, metavar="N", help="each listener hears 1/N of the words"
    )
    listeners.add_argument(
        "--hide-target", action="store_true", help="do not show the word that was asked for"
    )
    listeners.add_argument("--name", help="default: rating or transcription")


def _open_window(_: argparse.Namespace) -> int:
    from glasshead_app.core.application import show_and_run
    from glasshead_app.shell.experiment_windows import create_experiment_window

    return show_and_run(create_experiment_window)


def _copy_design(arguments: argparse.Namespace) -> None:
    from glasshead.experiments import resolve_design_path
    from glasshead.storage.file_io import read_text, write_text

    if arguments.file.exists():
        raise GlassheadError(f"{arguments.file} already exists; choose another name.")
    write_text(arguments.file, read_text(resolve_design_path(arguments.design)))


def _check_design(arguments: argparse.Namespace) -> None:
    from glasshead.experiments import Experiment, summarize_blocks

    experiment = Experiment(arguments.design)
    print(experiment.design.title, *summarize_blocks(experiment.design), sep="\n")


def _prepare_stimuli(arguments: argparse.Namespace) -> None:
    from glasshead.experiments import Experiment

    experiment = Experiment(arguments.design, arguments.results)
    with show_progress_bar() as progress:
        clip_count = experiment.prepare(progress)
    print(f"{clip_count} stimuli are ready in {experiment.directory / 'stimuli'}.")


def _show_runner(run: Run) -> int:
    from glasshead_app.core.application import show_and_run
    from glasshead_app.shell.experiment_windows import create_runner_window

    return show_and_run(lambda: create_runner_window(run))


def _preview_design(arguments: argparse.Namespace) -> int:
    from glasshead.experiments import Experiment

    with show_progress_bar() as progress:
        run = Experiment(arguments.design, arguments.results).preview(
            number=arguments.number, progress=progress
        )
    with run.resources:
        return _show_runner(run)


def _run_participant(arguments: argparse.Namespace) -> int:
    from glasshead.experiments import Experiment
    from glasshead_app.core.application import get_application

    experiment = Experiment(arguments.design, arguments.results)
    get_application()  # Without a display, this fails before the participant is enrolled.
    with show_progress_bar() as progress:
        if arguments.resume:
            run = experiment.resume(arguments.participant, progress=progress)
        else:
            run = experiment.start(arguments.participant, number=arguments.number, progress=progress)
    exit_status = _show_runner(run)
    print(
        f"{run.participant} has done {run.completed_count} of {run.trial_count} trials, "
        f"which are in {experiment.directory}."
    )
    return exit_status


def _create_listening_test(arguments: argparse.Namespace) -> None:
    from glasshead.experiments import Experiment, Task, create_listening_test, summarize_blocks

    with show_progress_bar() as progress:
        test = create_listening_test(
            Experiment(arguments.design, arguments.results),
            Task(arguments.task),
            name=arguments.name,
            list_count=arguments.lists,
            show_target=not arguments.hide_target,
            progress=progress,
        )
    print(*summarize_blocks(Experiment(test.design_path).design), sep="\n")
    print(f'Run each listener with: glasshead experiment run "{test.design_path}" -p L01')
