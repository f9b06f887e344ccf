"""The tab that trains a detector from a teacher's labelled recordings."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import override

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QTreeWidgetItem, QWidget

from glasshead.assessment import ensure_encoder
from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError, Progress
from glasshead.lessons import (
    MAX_SECONDS,
    Item,
    LabeledRecording,
    Media,
    create_labeled_recording,
    decode_audio,
    load_lesson_detectors,
    remove_example,
    replace_detector,
    train_lesson_detector,
)
from glasshead.phones import PHONES, Phone, get_language
from glasshead_app.audio_devices import Player
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.forms import (
    Table,
    create_combo_box,
    create_form,
    select_files_to_open,
)
from glasshead_app.widgets.record_button import RecordButton
from glasshead_app.widgets.shortcuts import bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.document import LessonDocument
from glasshead_app.windows.authoring.fields import get_selected_phone, populate_phone_list
from glasshead_app.windows.authoring.reference_panel import AUDIO_FILE_FILTER

_INSTRUCTIONS = (
    "Record a sound said rightly, and said with each mistake that your learners make: five or more of each, "
    "in several words and voices if you can. The recordings travel inside the lesson file."
)


class DetectorTab(QWidget):
    def __init__(self, document: LessonDocument, status_bar: StatusBar) -> None:
        super().__init__()
        self._document, self._status_bar = document, status_bar
        self._examples: list[LabeledRecording] = []
        self._items: list[Item] = []
        self._player = Player(parent=self)
        self._player.error_occurred.connect(status_bar.show_error)
        self.target, self.produced_phone, self.word = (
            create_combo_box("Sound"),
            create_combo_box("Said"),
            create_combo_box("In the word"),
        )
        self.produced_phone.setMaxVisibleItems(14)
        self.target.activated.connect(self._show_target)
        self.produced_phone.activated.connect(self._show_request)
        self.word.activated.connect(self._show_request)
        self.request = create_label(role="title", wrap=True)
        self.request.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.record_button = RecordButton("Record", "primary")
        self.record_button.error_occurred.connect(status_bar.show_error)
        self.record_button.recording_starting.connect(self._player.stop)
        self.record_button.recording_finished.connect(
            lambda sound: self._add_recordings([("", lambda: sound)])
        )
        form = create_form(
            {box.accessibleName(): box for box in (self.target, self.produced_phone, self.word)}
        )
        from_files = create_button("Add sound files…", self._select_files, icon="file-music-outline")
        sources = create_row(self.record_button, create_column(from_files, None))
        sources.setStretch(0, 1)
        recording = create_card(
            create_column(
                create_label(_INSTRUCTIONS, "muted", wrap=True),
                form,
                None,
                self.request,
                None,
                sources,
                spacing=12,
                margin=16,
            )
        )
        self.counts = create_label(role="heading", wrap=True)
        self.table = Table("Examples", ["Word", "Said"])
        self.table.itemActivated.connect(self._play_example)
        bind_shortcut(self.table, "Delete", self._remove_example).setContext(
            Qt.ShortcutContext.WidgetShortcut
        )
        self.result = StatusBar()
        self.train_button = create_button("Train and test", self._start_training, icon="school-outline")
        buttons = create_row(
            create_button("Play", self._play_example, icon="play"),
            create_button("Remove", self._remove_example, icon="delete-outline"),
            None,
            self.train_button,
        )
        layout = create_row(
            recording, create_column(self.counts, self.table, self.result, buttons), spacing=20
        )
        layout.setContentsMargins(0, 12, 0, 0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        document.changed.connect(self._show_lesson)

    @override
    def showEvent(self, a0: QShowEvent | None) -> None:
        super().showEvent(a0)
        self._show_lesson()

    def _show_lesson(self) -> None:
        if not self.isVisible():
            return
        lesson, previous_target = self._document.lesson, get_selected_phone(self.target)
        targets = [item.target for item in lesson.items] + [example.target for example in lesson.examples]
        all_phones = [phone for item in lesson.items for phone in item.pronunciation.phones]
        populate_phone_list(self.target, [*filter(None, targets), *all_phones], previous_target)
        self._show_target(keep_selection=get_selected_phone(self.target) == previous_target)

    def _show_target(self, _: int = 0, *, keep_selection: bool = False) -> None:
        lesson, target = self._document.lesson, get_selected_phone(self.target)
        if target is None:
            return
        produced, word = (
            (get_selected_phone(self.produced_phone), self.word.currentIndex())
            if keep_selection
            else (target, 0)
        )
        self._examples = [example for example in lesson.examples if example.target == target]
        known_errors = [
            item.contrast.error for item in lesson.items if item.contrast and item.target == target
        ]
        known_errors += [entry.heard for entry in lesson.feedback if entry.target == target]
        same_class_phones = [phone for phone in PHONES.values() if phone.is_vowel == target.is_vowel]
        populate_phone_list(
            self.produced_phone, [target, *filter(None, known_errors), *same_class_phones], produced
        )
        for index in range(self.produced_phone.count()):
            self.produced_phone.setItemText(
                index, f"Wrongly, with {self.produced_phone.itemText(index)}" if index else "Rightly"
            )
        self._items = list(
            {item.text: item for item in lesson.items if target in item.pronunciation.phones}.values()
        )
        self.word.clear()
        self.word.addItems(item.text for item in self._items)
        self.word.setCurrentIndex(max(min(word, len(self._items) - 1), 0))
        self._show_request()
        self._show_examples(target)

    def _show_request(self) -> None:
        self.record_button.item = self._items[self.word.currentIndex()] if self._items else None
        target, produced, word = (
            get_selected_phone(self.target),
            get_selected_phone(self.produced_phone),
            self.word.currentText(),
        )
        if target and produced:
            manner = "rightly" if produced == target else f"with /{produced.ipa}/ in place of /{target.ipa}/"
            self.request.setText(
                f"Say “{word}” {manner}." if word else "No word in the lesson has this sound."
            )

    def _show_examples(self, target: Phone) -> None:
        def format_label(produced: Phone) -> str:
            return "rightly" if produced == target else f"with /{produced.ipa}/"

        index = self.table.selected_row
        self.table.clear()
        self.table.addTopLevelItems(
            QTreeWidgetItem([example.text, format_label(example.produced_phone)])
            for example in self._examples
        )
        self.table.select_row(index)
        labels = [example.produced_phone for example in self._examples]
        counts = [
            f"{labels.count(phone)} {format_label(phone)}" for phone in dict.fromkeys([target, *labels])
        ]
        self.counts.setText(f"Examples of /{target.ipa}/: {', '.join(counts) if labels else 'none yet'}")
        try:
            self.result.show_message(*self._describe_detector(target))
        except GlassheadError as error:
            self.result.show_error(error)

    def _describe_detector(self, target: Phone) -> tuple[str, str]:
        lesson = self._document.lesson
        detector = next(
            (candidate for candidate in load_lesson_detectors(lesson) if candidate.target == target), None
        )
        if detector is None:
            if get_language(lesson.language).is_english:
                return (
                    "The tutor already judges this sound. Train a detector for a mistake that it does not know.",
                    "note",
                )
            return (
                "Not trained. Unless the contrast is a validated one, the tutor leaves the verdict to the wizard.",
                "warning",
            )
        errors = " and ".join(f"/{error.ipa}/" for error in detector.errors)
        accuracy_text = (
            f"Cross-validated accuracy: {detector.accuracy:.0%}, telling /{target.ipa}/ from {errors}."
        )
        if detector.is_reliable:
            return f"{accuracy_text} The tutor now judges this sound by itself.", "good"
        return (
            f"{accuracy_text} That is too low to trust, so it is not used. Add examples, and train again.",
            "warning",
        )

    def _select_files(self) -> None:
        self.add_files(select_files_to_open(self, self.request.text(), AUDIO_FILE_FILTER))

    def add_files(self, paths: Sequence[Path]) -> None:
        """Add the recordings at `paths`. One whose stem is an item's text is taken as that item."""
        self._add_recordings(
            [(path.stem, partial(read_sound, path, max_seconds=MAX_SECONDS)) for path in paths]
        )

    def _add_recordings(self, recordings: list[tuple[str, Callable[[], Sound]]]) -> None:
        target, produced = get_selected_phone(self.target), get_selected_phone(self.produced_phone)
        if not (recordings and target and produced and self._items):
            return
        selected_item, items_by_text = (
            self._items[self.word.currentIndex()],
            {item.text.casefold(): item for item in self._items},
        )

        def label_recordings(progress: Progress) -> tuple[list[LabeledRecording], list[str]]:
            ensure_encoder(progress)
            examples, error_messages = [], []
            for index, (name, load_audio) in enumerate(recordings):
                progress(index / len(recordings), "Listening")
                item = items_by_text.get(name.casefold().rstrip("0123456789-_ "), selected_item)
                try:
                    examples.append(create_labeled_recording(item, target, produced, load_audio()))
                except GlassheadError as error:
                    error_messages.append(f"{name}: {error}" if name else str(error))
            return examples, error_messages

        run_in_background(
            self,
            label_recordings,
            self._on_recordings_labeled,
            self._status_bar.show_error,
            self._status_bar.show_progress,
        )

    def _on_recordings_labeled(self, result: tuple[list[LabeledRecording], list[str]]) -> None:
        examples, error_messages = result
        self._status_bar.show_error(" ".join(error_messages[:3]))
        if examples:
            self.word.setCurrentIndex((self.word.currentIndex() + 1) % self.word.count())
            self._document.update_fields(examples=(*self._document.lesson.examples, *examples))
            self.table.select_row(len(self._examples))

    def _play_example(self) -> None:
        if self._examples:
            audio = self._examples[self.table.selected_row].audio
            run_in_background(
                self, lambda: decode_audio(audio), self._player.play, self._status_bar.show_error
            )

    def _remove_example(self) -> None:
        """Remove the selected example, and the detector that was trained on it."""
        if self._examples:
            example = self._examples[self.table.selected_row]
            self._document.set_lesson(remove_example(self._document.lesson, example))

    def _start_training(self) -> None:
        lesson, target = self._document.lesson, get_selected_phone(self.target)
        if target is None:
            return

        def train_detector(progress: Progress) -> Media:
            ensure_encoder(progress)
            return train_lesson_detector(lesson, target, progress)

        def store_detector(detector: Media) -> None:
            self._status_bar.show_message()
            self._document.set_lesson(replace_detector(self._document.lesson, target, detector))

        run_in_background(
            self, train_detector, store_detector, self._status_bar.show_error, self._status_bar.show_progress
        )
