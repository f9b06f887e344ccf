"""Creates the Qt application and runs its event loop."""

import os
import signal
import sys
from collections.abc import Callable
from functools import cache
from types import TracebackType

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QApplication, QMessageBox, QWidget

from glasshead.errors import GlassheadError
from glasshead.settings import load_settings
from glasshead.storage.paths import ASSETS
from glasshead_app.core import workarounds
from glasshead_app.core.error_dialog import show_error
from glasshead_app.core.error_reporting import to_user_error
from glasshead_app.core.jobs import finish_jobs
from glasshead_app.core.number_row import NumberRowFilter
from glasshead_app.core.theme import apply_theme

_SHUTDOWN_TIMEOUT_SECONDS = 5


@cache
def get_application() -> QApplication:
    """Return the process's QApplication, which the first call creates and styles.

    Raises
    ------
    GlassheadError
        If there is no display.
    """
    instance = QApplication.instance()
    app = instance if isinstance(instance, QApplication) else _create_application()
    workarounds.collect_garbage_on_gui_thread(app)
    NumberRowFilter(app)
    app.setApplicationName("Glasshead")
    app.setDesktopFileName("glasshead")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(ASSETS / "style" / "icon.svg")))
    apply_theme(load_settings().theme)
    if hints := app.styleHints():
        hints.colorSchemeChanged.connect(lambda: apply_theme())
    return app


def show_and_run(create_window: Callable[[], QWidget]) -> int:
    """Show the result of `create_window`, and return the exit status when the last window closes."""
    workarounds.limit_malloc_arenas()
    app = get_application()
    sys.excepthook = _show_uncaught_exception  # PyQt aborts the process when there is no hook.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    workarounds.shorten_gil_switch_interval()
    window = create_window()
    window.show()
    workarounds.freeze_startup_objects()
    status = app.exec()
    if not finish_jobs(_SHUTDOWN_TIMEOUT_SECONDS):
        workarounds.exit_without_finalization(status)
    return status


def _create_application() -> QApplication:
    has_display = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    if sys.platform == "linux" and not has_display:
        raise GlassheadError(
            "There is no display to open a window on: DISPLAY and WAYLAND_DISPLAY are unset. "
            "“glasshead --help” lists the commands that need none."
        )
    workarounds.request_opengl_core_profile()
    return QApplication(["glasshead"])


def _show_uncaught_exception(
    exception_type: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    message = to_user_error(error)
    # An exception in a timer's slot would otherwise open a box at every timeout.
    if not isinstance(QApplication.activeModalWidget(), QMessageBox):
        show_error(QApplication.activeWindow(), message)
