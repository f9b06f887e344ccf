"""A window's status line: a message, or the progress of a cancellable job."""

from collections.abc import Callable

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QProgressBar, QWidget

from glasshead.errors import GlassheadError
from glasshead_app.core.jobs import ErrorCallback, LatestJob
from glasshead_app.widgets.basic import create_button, create_label, create_row, set_role


class StatusBar(QWidget):
    """Shows plain text, and is hidden while it has none. It runs at most one job at a time."""

    busy_changed = pyqtSignal()
    """`is_busy` may have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.label, self.progress_bar = create_label(role="note", wrap=True), QProgressBar()
        self.cancel_button = create_button(self.tr("Cancel"), self.cancel)
        self._job = LatestJob(self)
        self.progress_bar.setFixedWidth(240)
        self.progress_bar.setAccessibleName(self.tr("Progress"))
        layout = create_row(self.label, self.progress_bar, self.cancel_button)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.clear()

    @property
    def is_busy(self) -> bool:
        return self._job.is_running

    def text(self) -> str:
        """Return the displayed message, as `QLabel.text` does."""
        return self.label.text()

    def show_message(self, message: object = "", role: str = "note") -> None:
        """Show `str(message)` in the style `role`: `note`, `good`, `warning` or `bad`."""
        self._update_widgets(str(message), role, has_progress=False)

    def show_error(self, error: object) -> None:
        """Show `str(error)` in the error style."""
        self.show_message(error, "bad")

    def show_progress(self, fraction_complete: float, description: str) -> None:
        """Show `description` and a progress bar at `fraction_complete` (0 to 1). Usable as a `Progress`."""
        self._update_widgets(f"{description}…", "note", has_progress=True)
        self.progress_bar.setValue(round(100 * fraction_complete))

    def clear(self) -> None:
        """Hide the message. A running job continues."""
        self.show_message()

    def run_job[T](
        self, work: Callable[..., T], on_success: Callable[[T], object], on_error: ErrorCallback | None = None
    ) -> None:
        """Cancel the running job, then run `work` on a worker thread with a progress bar and a Cancel button.

        Parameters
        ----------
        work
            Called as `work(progress=...)`.
        on_success
            Receives the result, after the status bar is cleared.
        on_error
            Receives the error. None shows it in the status bar.
        """

        def handle_result(result: T) -> None:
            self.cancel()
            on_success(result)

        def handle_error(error: GlassheadError) -> None:
            self.cancel()
            (on_error or self.show_error)(error)

        self.clear()
        self._job.start(work, handle_result, handle_error, self.show_progress)
        self.busy_changed.emit()

    def cancel(self) -> None:
        """Cancel the running job and hide the message."""
        self._job.cancel()
        self.clear()
        self.busy_changed.emit()

    def _update_widgets(self, text: str, role: str, *, has_progress: bool) -> None:
        self.label.setText(text)
        if self.label.property("role") != role:
            set_role(self.label, role)
        self.progress_bar.setVisible(has_progress)
        self.cancel_button.setVisible(self.is_busy)
        self.setVisible(bool(text))
