"""Runs the application with the main window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from glasshead.tutoring import Mode
from glasshead_app.core.application import show_and_run

if TYPE_CHECKING:
    from glasshead_app.shell.page_router import PageRouter


def run_main_window(
    show_first_page: Callable[[PageRouter], object] | None = None,
    *,
    mode: Mode = Mode.AUTOMATIC,
    speaker: Path | None = None,
) -> int:
    """Show the main window for the current learner, and return the exit status when it closes.

    Parameters
    ----------
    show_first_page
        Called once the learner has been read. By default the first start or Today is shown.
    mode
        Who chooses the feedback. Other than automatic, it also opens the wizard panel.
    speaker
        The directory of a trained speaker for the head to move as.
    """
    from glasshead_app.shell.main_window import MainWindow

    def create_window() -> MainWindow:
        window = MainWindow(show_first_page=show_first_page, mode=mode)
        if speaker:
            window.router.load_speaker(speaker)
        return window

    return show_and_run(create_window)
