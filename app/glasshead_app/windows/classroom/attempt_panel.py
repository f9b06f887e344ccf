"""The attempts behind one cell: plays their recordings, and takes the teacher's verdicts."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QTreeWidgetItem, QWidget

from glasshead.classroom import ExportedAttempt, Roster, load_recording
from glasshead_app.audio_devices import Player
from glasshead_app.core.jobs import LatestJob
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import Table
from glasshead_app.widgets.page_parts import get_result_icon
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.windows.classroom.score_grid import Cell

MAX_LISTED_ATTEMPTS = 500
_VERDICT_NAMES = {True: "right", False: "wrong", None: "not judged"}


class AttemptPanel(QWidget):
    """Lists the newest `MAX_LISTED_ATTEMPTS` attempts of a cell."""

    overrule_requested = pyqtSignal(object, object)
    """The attempt, and True, False, or None to restore the exported verdict."""
    error_occurred = pyqtSignal(object)

    def __init__(self) -> None:
        super().__init__()
        self.player, self._load_job = Player(parent=self), LatestJob(self)
        self._attempts: Sequence[ExportedAttempt] = ()
        self.heading, self.caption = (
            create_label(role="heading", wrap=True),
            create_label(role="muted", wrap=True),
        )
        self.table = Table("Attempts", ["Word", "Verdict", "Day"])
        self.play_button = create_button("Play", self.play_recording, icon="play", tooltip="Enter")
        self.verdict_buttons = {
            verdict: create_button(text, partial(self._request_overrule, verdict), tooltip=tooltip)
            for verdict, text, tooltip in (
                (True, "Right", "Count this attempt as right (R)"),
                (False, "Wrong", "Count this attempt as wrong (W)"),
                (None, "Undo", "Restore the exported verdict (U)"),
            )
        }
        buttons = create_row(self.play_button, None, *self.verdict_buttons.values(), spacing=6)
        self.setLayout(create_column(self.heading, self.caption, self.table, buttons))
        self.setFixedWidth(390)
        for key, button in zip("RWU", self.verdict_buttons.values(), strict=True):
            bind_shortcut(self, key, button.click)
        self.table.currentItemChanged.connect(self._update_buttons)
        self.table.itemClicked.connect(self.play_recording)
        self.table.itemActivated.connect(self.play_recording)
        self.player.error_occurred.connect(self.error_occurred.emit)
        self.show_cell(None, None)

    @property
    def current_attempt(self) -> ExportedAttempt | None:
        row = self.table.selected_row
        return self._attempts[row] if 0 <= row < len(self._attempts) else None

    def show_cell(self, cell: Cell | None, roster: Roster | None) -> None:
        """List the attempts of `cell` with the verdicts of `roster`, and keep the current one if it is listed."""
        previous = self.current_attempt
        self.table.clear()
        self._attempts = cell.score.attempts[: -MAX_LISTED_ATTEMPTS - 1 : -1] if cell else ()
        self.heading.setText(f"{cell.learner_name}: {cell.column_name}" if cell else "Recordings")
        self.caption.setText(self._describe_cell(cell))
        for attempt in self._attempts if roster else ():
            assert roster is not None
            is_correct, day = roster.get_verdict(attempt), date.fromtimestamp(attempt.timestamp)
            verdict = _VERDICT_NAMES[is_correct]
            if attempt.key in roster.overrules:
                verdict += " (yours)"
            elif is_correct is False and attempt.recognized_phone not in ("", "?"):
                verdict += f", heard {attempt.recognized_phone}"
            item = QTreeWidgetItem([attempt.text, verdict, f"{day.day} {day:%b}"])
            item.setIcon(1, get_result_icon(is_correct))
            self.table.addTopLevelItem(item)
        self.table.select_row(
            self._attempts.index(previous) if previous and previous in self._attempts else 0
        )
        self._update_buttons()

    def _describe_cell(self, cell: Cell | None) -> str:
        if cell is None:
            return "Click a cell to hear its recordings."
        if not self._attempts:
            return "No attempts."
        text = f"{cell.score.correct_count} right of {cell.score.judged_count} judged."
        if len(cell.score.attempts) > MAX_LISTED_ATTEMPTS:
            text += f" The newest {MAX_LISTED_ATTEMPTS} are listed."
        has_recordings = any(attempt.recording_name for attempt in self._attempts)
        return text if has_recordings else f"{text} The export has no recordings of these."

    def play_recording(self) -> None:
        """Play the current attempt, if its export has the recording."""
        self.stop_playback()
        if (attempt := self.current_attempt) and attempt.recording_name:
            self._load_job.start(partial(load_recording, attempt), self.player.play, self.error_occurred.emit)

    def stop_playback(self) -> None:
        """Stop the recording that is playing or loading."""
        self._load_job.cancel()
        self.player.stop()

    def _update_buttons(self) -> None:
        attempt = self.current_attempt
        self.play_button.setEnabled(bool(attempt and attempt.recording_name))
        for button in self.verdict_buttons.values():
            button.setEnabled(attempt is not None and attempt.skill == "say")

    def _request_overrule(self, is_correct: bool | None) -> None:
        if attempt := self.current_attempt:
            self.overrule_requested.emit(attempt, is_correct)
