"""A learner's recordings of one contrast, with playback of each and of its reference."""

from datetime import datetime
from typing import override

from PyQt6.QtGui import QHideEvent
from PyQt6.QtWidgets import QTreeWidgetItem, QWidget

from glasshead.audio import read_sound
from glasshead.progress import AttemptRecord, Profile, Store
from glasshead.tutoring.review import restore_item
from glasshead.voice import speak
from glasshead_app.audio_devices import Player
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.translation import mark_left_to_right
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import Table
from glasshead_app.widgets.page_parts import format_short_date, get_result_icon
from glasshead_app.widgets.status_bar import StatusBar

_PAGE_SIZE = 50


class RecordingList(QWidget):
    """Reads 50 attempts at a time, as the list is scrolled."""

    def __init__(self, store: Store, status_bar: StatusBar) -> None:
        super().__init__()
        self.attempts: list[AttemptRecord] = []
        self._store, self._status_bar = store, status_bar
        self._query: tuple[Profile, str] | None = None
        self._page_job, self._audio_job = LatestJob(self), LatestJob(self)
        self.player = Player(parent=self)
        self.player.error_occurred.connect(status_bar.show_error)
        title = self.tr("Your recordings")
        self.table = Table(title, [self.tr("When"), self.tr("Word"), self.tr("Result")], stretch_column=1)
        self.table.itemActivated.connect(self.play_recording)
        if bar := self.table.verticalScrollBar():
            bar.valueChanged.connect(lambda value: self._load_page() if 0 < value == bar.maximum() else None)
        self._buttons = [
            create_button(self.tr("Play mine"), self.play_recording, icon="play"),
            create_button(self.tr("Hear the tutor"), self._play_reference, icon="account-voice"),
        ]
        self.setLayout(
            create_column(create_row(create_label(title, "heading"), None, *self._buttons), self.table)
        )

    def show_recordings(self, profile: Profile, contrast: str) -> None:
        """Replace the list with the recordings of `profile` under the contrast key `contrast`."""
        self._query, self.attempts = None, []
        self._page_job.cancel()
        self.table.clear()
        self._append_page([])
        self._query = profile, contrast
        self._load_page()

    def _load_page(self) -> None:
        if self._query and not self._page_job.is_running:
            (profile, contrast), offset = self._query, len(self.attempts)
            self._page_job.start(
                lambda: self._store.list_recorded_attempts(
                    profile, contrast, limit=_PAGE_SIZE, offset=offset
                ),
                self._append_page,
                self._status_bar.show_error,
            )

    def _append_page(self, attempts: list[AttemptRecord]) -> None:
        self.attempts += attempts
        captions = {True: self.tr("Right"), False: self.tr("Not yet"), None: self.tr("Not judged")}
        for attempt in attempts:
            timestamp = datetime.fromtimestamp(attempt.time)
            result = captions[attempt.right]
            if attempt.right is False and attempt.heard:
                result = self.tr("Not yet: heard /{phone}/").format(phone=attempt.heard)
            row = QTreeWidgetItem(
                [
                    f"{format_short_date(timestamp.date())}  {timestamp:%H:%M}",
                    mark_left_to_right(attempt.text),
                    result,
                ]
            )
            row.setIcon(2, get_result_icon(attempt.right))
            self.table.addTopLevelItem(row)
        if self.table.selected_row < 0:
            self.table.select_row(0)
        for button in self._buttons:
            button.setEnabled(bool(self.attempts))

    def play_recording(self) -> None:
        """Play the selected attempt's recording."""
        if self.attempts and (path := self.attempts[self.table.selected_row].recording_path):
            self._audio_job.start(lambda: read_sound(path), self.player.play, self._status_bar.show_error)

    def _play_reference(self) -> None:
        attempt = self.attempts[self.table.selected_row]
        self._audio_job.start(
            lambda: speak(restore_item(attempt).pronunciation).sound,
            self.player.play,
            self._status_bar.show_error,
        )

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        self._audio_job.cancel()
        self.player.close()
        super().hideEvent(a0)
