"""The lab window: opens a recording, exports from it, and trains speakers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import override

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PyQt6.QtWidgets import QDialog, QFileDialog, QMenu, QPlainTextEdit, QSizePolicy, QStackedWidget, QWidget

from glasshead.coils import Origin, Speaker, load_speaker
from glasshead.errors import GlassheadError, Progress
from glasshead.recordings import (
    Mapping,
    MappingNeededError,
    MeasurementSettings,
    read_recording,
    write_coils,
    write_measurements,
    write_textgrid,
)
from glasshead.recordings.corpus import find_adjacent_recording
from glasshead.recordings.formats import COIL_SUFFIXES
from glasshead.storage.file_io import write_atomically
from glasshead.storage.outputs import check_output_files
from glasshead.training import align_recording, needs_alignment
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.widgets.basic import Button, create_button, create_column, create_label, create_row
from glasshead_app.widgets.file_drop import get_dropped_path
from glasshead_app.widgets.forms import select_file_to_save
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.lab.image_export import FIGURE_SUFFIXES, VideoExporter, render_figure
from glasshead_app.windows.lab.mapping_dialog import ChannelData, MappingDialog
from glasshead_app.windows.lab.recording_view import LoadedRecording, RecordingView
from glasshead_app.windows.lab.training_dialog import TrainingDialog

_WELCOME_TEXT = (
    "Carstens AG500 and AG501, NDI Wave, EST tracks, MVIEW, X-ray microbeam or CSV.\n"
    "Sound and labels of the same name are opened with it. You can also drop a file here."
)


class LabWindow(QWidget):
    """Shows the coil file `path`, if given, and synthesizes with `speaker` (by default the built-in one)."""

    speaker_selected = pyqtSignal(Path)
    """The directory of the speaker that the tutor should use."""

    def __init__(self, path: Path | None = None, speaker: Speaker | None = None) -> None:
        super().__init__()
        self.loaded_recording: LoadedRecording | None = None
        self.dialog: QDialog | None = None
        self.speaker = speaker or load_speaker()
        self._requested_path: Path | None = None
        self._unsaved_mapping: Mapping | None = None
        self._open_job = LatestJob(self)
        self.heading, self.description_label = create_label("Lab", "heading"), create_label(role="muted")
        self.description_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status_bar, self.warning_view = StatusBar(), QPlainTextEdit()
        self.warning_view.setReadOnly(True)
        self.warning_view.setAccessibleName("Notes on the recording")
        self.warning_view.setFixedHeight(56)
        self.warning_view.hide()
        # Created now, because Qt closes and reopens a window that gains its first OpenGL widget.
        self.recording_view = RecordingView()
        self.recording_view.error_occurred.connect(self.status_bar.show_error)
        self._video_exporter = VideoExporter(self.recording_view)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._create_welcome_page())
        self._pages.addWidget(self.recording_view)
        self._build_layout()
        self.setWindowTitle("Glasshead lab")
        self.setAcceptDrops(True)
        self.resize(1240, 700)
        QShortcut(QKeySequence.StandardKey.Open, self, self._select_recording)
        QShortcut("PgUp", self, partial(self.open_adjacent_recording, -1))
        QShortcut("PgDown", self, partial(self.open_adjacent_recording, 1))
        if path:
            self.open_recording(path)

    def _build_layout(self) -> None:
        previous_button, next_button = (
            create_button("", partial(self.open_adjacent_recording, step), icon=icon, tooltip=tooltip)
            for step, icon, tooltip in (
                (-1, "chevron-left", "Previous file (Page Up)"),
                (1, "chevron-right", "Next file (Page Down)"),
            )
        )
        channels_button = create_button("Channels…", self._edit_mapping, icon="tune-variant")
        export_button = self._create_menu_button("Export", "export", self._populate_export_menu)
        self._recording_buttons = (previous_button, next_button, channels_button, export_button)
        for button in self._recording_buttons:
            button.setEnabled(False)
        toolbar = create_row(
            self.heading,
            self.description_label,
            create_button("Open…", self._select_recording, icon="folder-open-outline"),
            *self._recording_buttons,
            self._create_menu_button("Speaker", "account-voice", self._populate_speaker_menu),
        )
        toolbar.setStretch(1, 1)
        self.setLayout(create_column(toolbar, self._pages, self.warning_view, self.status_bar, margin=12))

    def _create_welcome_page(self) -> QWidget:
        page, hint = QWidget(), create_label(_WELCOME_TEXT, "muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        widgets = (
            create_label("See your own articulography on the head", "title"),
            hint,
            create_button("Open a recording…", self._select_recording, role="primary"),
        )
        page.setLayout(
            create_column(None, *(create_row(None, widget, None) for widget in widgets), None, spacing=16)
        )
        return page

    def _create_menu_button(self, text: str, icon: str, populate_menu: Callable[[QMenu], None]) -> Button:
        button = create_button(text, icon=icon)
        menu = QMenu(button)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(partial(populate_menu, menu))
        button.setMenu(menu)
        return button

    # Opening

    @property
    def _current_directory(self) -> Path:
        return self._requested_path.parent if self._requested_path else Path.cwd()

    def _select_recording(self) -> None:
        name_filter = f"Coil files ({' '.join(f'*{suffix}' for suffix in COIL_SUFFIXES)});;All files (*)"
        if name := QFileDialog.getOpenFileName(
            self, "Open a recording", str(self._current_directory), name_filter
        )[0]:
            self.open_recording(Path(name))

    def open_recording(self, path: Path, mapping: Mapping | None = None) -> None:
        """Load the coil file `path` on a worker thread, with `mapping` in place of the one beside it."""

        def load_recording(progress: Progress) -> LoadedRecording:
            recording = read_recording(path, mapping)
            if needs_alignment(recording):
                recording = align_recording(recording, progress)
            return LoadedRecording.from_recording(recording)

        def handle_error(error: GlassheadError) -> None:
            self._update_description()
            self.status_bar.show_error(error)
            if isinstance(error, MappingNeededError):
                self.open_mapping_dialog(path, mapping)

        def show_progress(fraction_complete: float, description: str) -> None:
            self.description_label.setText(f"{description}: {fraction_complete:.0%}")

        self._requested_path = path
        self.status_bar.cancel()
        self.description_label.setText(f"Opening {path.name}…")
        self._open_job.start(
            load_recording, partial(self._show_recording, mapping), handle_error, show_progress
        )

    def open_adjacent_recording(self, step: int) -> None:
        """Open the next file of the same type in the directory if `step` is 1, or the previous one if it is -1."""

        def open_path(path: Path | None) -> None:
            if path:
                self.open_recording(path, self._unsaved_mapping)
            else:
                self.status_bar.show_message(f"There is no {'next' if step > 0 else 'previous'} file.")

        if self._requested_path:
            run_in_background(self, partial(find_adjacent_recording, self._requested_path, step), open_path)

    def _show_recording(self, mapping: Mapping | None, loaded_recording: LoadedRecording) -> None:
        self._unsaved_mapping, self.loaded_recording = mapping, loaded_recording
        self.recording_view.show_recording(loaded_recording, self.speaker)
        self._pages.setCurrentWidget(self.recording_view)
        self.heading.setText(loaded_recording.recording.path.name[:60])
        self.warning_view.setPlainText(" ".join(loaded_recording.recording.warnings))
        self.warning_view.setVisible(bool(loaded_recording.recording.warnings))
        for button in self._recording_buttons:
            button.setEnabled(True)
        self._update_description()

    def _update_description(self) -> None:
        self.description_label.clear()
        if self.loaded_recording:
            recording = self.loaded_recording.recording
            coil_text = f"{len(recording.trajectory.coils)} coils at {recording.trajectory.rate:.4g} Hz"
            self.description_label.setText(
                "  ·  ".join(filter(None, (coil_text, " ".join(recording.text[:200].split()))))
            )

    def _edit_mapping(self) -> None:
        if self.loaded_recording:
            self.open_mapping_dialog(self.loaded_recording.recording.path, self._unsaved_mapping)

    def open_mapping_dialog(self, path: Path, mapping: Mapping | None) -> None:
        """Ask for the mapping of the coil file `path`, starting from `mapping`, and then open the file."""

        def show_dialog(data: ChannelData) -> None:
            dialog = MappingDialog(self, data)
            dialog.mapping_selected.connect(partial(self.open_recording, path))
            self._replace_dialog(dialog)

        self._open_job.start(
            partial(ChannelData.from_path, path, mapping), show_dialog, self.status_bar.show_error
        )

    def _replace_dialog(self, dialog: QDialog) -> None:
        if self.dialog:
            self.dialog.deleteLater()
        self.dialog = dialog
        dialog.open()

    # Exporting

    def _populate_export_menu(self, menu: QMenu) -> None:
        recording = self.recording_view.loaded_recording.recording
        origin = self.recording_view.displayed_motion.trajectory.origin
        coil_ending = f".{'cleaned' if origin is Origin.MEASURED else origin}.csv"
        entries = [
            (f"The {origin} coils as CSV…", coil_ending, self.export_coils, True),
            ("The labels as a TextGrid…", ".exported.TextGrid", self.export_labels, recording.labels.tiers),
            (
                "The phones' measurements as CSV…",
                ".measurements.csv",
                self.export_measurements,
                recording.phones,
            ),
            *(
                (f"The plots as {suffix[1:].upper()}…", suffix, self.export_figure, True)
                for suffix in FIGURE_SUFFIXES
            ),
            ("The head and plots as a video…", ".mp4", self.export_video, True),
        ]
        for title, ending, export, is_available in entries:
            if action := menu.addAction(title, partial(self._select_export_path, ending, export)):
                action.setEnabled(bool(is_available))

    def _select_export_path(self, ending: str, export: Callable[[Path], None]) -> None:
        suggested_path = self.recording_view.loaded_recording.recording.path.absolute().with_suffix(ending)
        if path := select_file_to_save(self, "Export", str(suggested_path)):
            export(path)

    def _run_export(self, path: Path, write_file: Callable[[Progress], object]) -> None:
        def check_and_write(progress: Progress) -> None:
            check_output_files(path)
            write_file(progress)

        self.status_bar.run_job(
            check_and_write, lambda _: self.status_bar.show_message(f"Saved {path}", "good")
        )

    def export_coils(self, path: Path) -> None:
        """Write the unfiltered trajectory that the head displays to the CSV file `path`."""
        trajectory = self.recording_view.displayed_motion.trajectory
        self._run_export(path, lambda _: write_coils(path, trajectory))

    def export_labels(self, path: Path) -> None:
        """Write every tier to the TextGrid `path`."""
        loaded = self.recording_view.loaded_recording
        self._run_export(
            path, lambda _: write_textgrid(path, loaded.recording.labels, duration=loaded.duration)
        )

    def export_measurements(self, path: Path) -> None:
        """Write the table of `glasshead measure` for this recording, with the selected filter, to `path`."""
        recording = self.recording_view.loaded_recording.recording
        settings = MeasurementSettings(cutoff_hz=self.recording_view.filter_box.currentData())
        self._run_export(
            path, lambda _: write_measurements(path, [recording], recording.path.parent, settings)
        )

    def export_figure(self, path: Path) -> None:
        """Write the visible time plots to `path`, whose suffix is one of `FIGURE_SUFFIXES`."""
        content = render_figure(self.recording_view, path.suffix.lower())

        def write_figure(_: Progress) -> None:
            with write_atomically(path) as temporary_path:
                temporary_path.write_bytes(content)

        self._run_export(path, write_figure)

    def export_video(self, path: Path) -> None:
        """Write the selection, or else the visible range, to the MP4 file `path`."""
        self._run_export(path, self._video_exporter.create_job(path))

    # Speakers

    def _populate_speaker_menu(self, menu: QMenu) -> None:
        menu.addAction("Train a speaker from a directory of recordings…", self._select_training_directories)
        menu.addAction("Synthesize with a trained speaker…", self._select_speaker)
        if (directory := self.speaker.directory) and self.speaker is not load_speaker():
            menu.addAction("Synthesize with the built-in speaker", partial(self.load_speaker, None))
            if self.receivers(self.speaker_selected):
                menu.addAction(
                    "Use this speaker in the tutor", partial(self.speaker_selected.emit, directory)
                )

    def _select_training_directories(self) -> None:
        corpus_name = QFileDialog.getExistingDirectory(
            self, "The directory of recordings", str(self._current_directory)
        )
        speaker_name = corpus_name and QFileDialog.getExistingDirectory(
            self, "A directory for the speaker", str(Path(corpus_name).parent)
        )
        if speaker_name:
            self.train_speaker(Path(corpus_name), Path(speaker_name))

    def train_speaker(self, corpus_directory: Path, speaker_directory: Path) -> None:
        """Train on `corpus_directory` into `speaker_directory`, in a dialog, and then use that speaker."""
        dialog = TrainingDialog(self, corpus_directory, speaker_directory)
        dialog.speaker_trained.connect(self.load_speaker)
        self._replace_dialog(dialog)

    def _select_speaker(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self, "The speaker's directory", str(self._current_directory)
        ):
            self.load_speaker(Path(name))

    def load_speaker(self, directory: Path | None) -> None:
        """Synthesize with the speaker in `directory`; None selects the built-in one."""
        run_in_background(
            self, partial(load_speaker, directory), self._set_speaker, self.status_bar.show_error
        )

    def _set_speaker(self, speaker: Speaker) -> None:
        self.speaker = speaker
        self.status_bar.show_message(f"Synthesizing with the speaker {speaker.name}")
        if self.loaded_recording:
            self.recording_view.set_speaker(speaker)

    @override
    def dragEnterEvent(self, a0: QDragEnterEvent | None) -> None:
        if a0 and get_dropped_path(a0):
            a0.acceptProposedAction()

    @override
    def dropEvent(self, a0: QDropEvent | None) -> None:
        if a0 and (path := get_dropped_path(a0)):
            self.open_recording(path)

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self._open_job.cancel()
        self.status_bar.cancel()
        if self.dialog:
            self.dialog.reject()
        self.recording_view.stop_playback()
        self.recording_view.player.close()
        self.recording_view.head.close()
        super().closeEvent(a0)
