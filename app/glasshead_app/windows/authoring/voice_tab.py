"""The tab on which a teacher records a lesson's items and feedback sentences, one key press for each."""

from dataclasses import replace
from functools import partial
from typing import override

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QShowEvent
from PyQt6.QtWidgets import QTreeWidgetItem, QWidget

from glasshead.assessment import ensure_encoder
from glasshead.audio import Sound
from glasshead.errors import GlassheadError, Progress
from glasshead.lessons import (
    RecordingSlot,
    ReferenceRecording,
    decode_audio,
    find_next_empty_slot,
    list_recording_slots,
    record_slot,
    replace_slot_recording,
)
from glasshead_app.audio_devices import Player
from glasshead_app.core.icons import get_icon
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.forms import Table
from glasshead_app.widgets.record_button import RecordButton
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.document import LessonDocument

_INSTRUCTIONS = (
    "Press the space bar and say the text. The recording stops by itself, and the next text comes up. "
    "The tutor's voice says whatever you leave out."
)


class VoiceTab(QWidget):
    def __init__(self, document: LessonDocument, status_bar: StatusBar) -> None:
        super().__init__()
        self._document, self._status_bar = document, status_bar
        self._slots: list[RecordingSlot] = []
        self._active_slot: RecordingSlot | None = None
        self._pending_slots: list[RecordingSlot] = []
        """The slots whose recordings are being aligned on a worker thread."""
        self._player = Player(parent=self)
        self._player.error_occurred.connect(status_bar.show_error)
        self.table = Table("Texts to record", ["Text", "Kind"])
        self.table.currentItemChanged.connect(self._show_selected_slot)
        self.table.itemActivated.connect(self._play_selected_slot)
        self.count_label = create_label(role="heading")
        self.prompt = create_label(role="title", wrap=True)
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.record_button = RecordButton("Record  (Space)", "primary")
        self.record_button.error_occurred.connect(status_bar.show_error)
        self.record_button.recording_starting.connect(self._on_recording_starting)
        self.record_button.recording_finished.connect(self._on_recording_finished)
        self._play_button = create_button("Play", self._play_selected_slot, icon="play", tooltip="Enter")
        self._remove_button = create_button(
            "Remove", self._remove_selected_recording, icon="delete-outline", tooltip="Delete"
        )
        instructions = create_label(_INSTRUCTIONS, "muted", wrap=True)
        card = create_card(
            create_column(instructions, None, self.prompt, None, self.record_button, spacing=12, margin=16)
        )
        buttons = create_row(self._play_button, self._remove_button, None)
        layout = create_row(create_column(self.count_label, self.table, buttons), card, spacing=20)
        layout.setContentsMargins(0, 12, 0, 0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        for key, callback in (
            ("Space", self.record_button.toggle),
            ("Delete", self._remove_selected_recording),
        ):
            bind_shortcut(self.table, key, callback).setContext(Qt.ShortcutContext.WidgetShortcut)
        document.changed.connect(self._populate_table)

    @property
    def _selected_slot(self) -> RecordingSlot | None:
        row = self.table.selected_row
        return self._slots[row] if 0 <= row < len(self._slots) else None

    @override
    def showEvent(self, a0: QShowEvent | None) -> None:
        super().showEvent(a0)
        self._populate_table()
        self.table.setFocus()

    def _populate_table(self) -> None:
        if not self.isVisible():
            return
        self._slots = list_recording_slots(self._document.lesson)
        # Rows are reused, so that the selection and the scroll position survive each recording.
        while self.table.topLevelItemCount() > len(self._slots):
            self.table.takeTopLevelItem(len(self._slots))
        self.table.addTopLevelItems(QTreeWidgetItem() for _ in self._slots[self.table.topLevelItemCount() :])
        recorded_icon = get_icon("microphone")
        for index, slot in enumerate(self._slots):
            if row := self.table.topLevelItem(index):
                row.setText(0, slot.item.text)
                row.setText(1, "Feedback" if slot.is_feedback else "Word")
                row.setIcon(0, recorded_icon if slot.recording else QIcon())
        recorded_count = sum(slot.recording is not None for slot in self._slots)
        self.count_label.setText(f"{recorded_count} of {len(self._slots)} recorded")
        self.table.select_row(self.table.selected_row)
        self._show_selected_slot()

    def _show_selected_slot(self) -> None:
        slot = self._selected_slot
        if not self.record_button.recorder.is_recording:
            self.prompt.setText(slot.item.text if slot else "")
        for button in (self._play_button, self._remove_button):
            button.setEnabled(bool(slot and slot.recording))

    def _on_recording_starting(self) -> None:
        self._player.stop()
        self._active_slot = self._selected_slot
        self.record_button.item = self._active_slot.item if self._active_slot else None

    def _on_recording_finished(self, sound: Sound) -> None:
        if self._active_slot:
            self.submit_recording(self._active_slot, sound)

    def submit_recording(self, slot: RecordingSlot, sound: Sound) -> None:
        """Align `sound` in the background and store it in `slot`, and select the next empty slot at once."""
        language = self._document.lesson.feedback_language

        def align_recording(progress: Progress) -> tuple[ReferenceRecording | None, str]:
            ensure_encoder(progress)
            return record_slot(slot, sound, language)

        self._pending_slots.append(slot)
        self.table.select_row(find_next_empty_slot(self._slots, self.table.selected_row, self._pending_slots))
        self._show_selected_slot()
        run_in_background(
            self,
            align_recording,
            partial(self._on_alignment_finished, slot),
            partial(self._on_alignment_failed, slot),
            self._status_bar.show_progress,
        )

    def _on_alignment_finished(
        self, slot: RecordingSlot, result: tuple[ReferenceRecording | None, str]
    ) -> None:
        recording, warning = result
        self._pending_slots.remove(slot)
        self._status_bar.show_message(warning, "warning")
        self._document.set_lesson(
            replace_slot_recording(self._document.lesson, replace(slot, recording=recording))
        )

    def _on_alignment_failed(self, slot: RecordingSlot, error: GlassheadError) -> None:
        self._pending_slots.remove(slot)
        self._status_bar.show_error(f"“{slot.item.text}” was not recorded. {error}")
        if slot in self._slots and not self.record_button.recorder.is_recording:
            self.table.select_row(self._slots.index(slot))

    def _play_selected_slot(self) -> None:
        if (slot := self._selected_slot) and slot.recording:
            decode = partial(decode_audio, slot.recording.audio)
            run_in_background(self, decode, self._player.play, self._status_bar.show_error)

    def _remove_selected_recording(self) -> None:
        if slot := self._selected_slot:
            self._document.set_lesson(
                replace_slot_recording(self._document.lesson, replace(slot, recording=None))
            )
