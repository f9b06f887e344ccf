"""Exports a word list as stimuli, by running `glasshead export` in a subprocess.

Off-screen OpenGL cannot safely share a process with on-screen head views.
"""

import re
import tempfile
from pathlib import Path
from typing import override

from PyQt6.QtCore import QProcess
from PyQt6.QtGui import QCloseEvent
from PyQt6.QtWidgets import QFileDialog, QPlainTextEdit, QProgressBar, QWidget

from glasshead.storage.file_io import write_text
from glasshead_app.core.jobs import run_in_background
from glasshead_app.core.subprocess_command import get_subprocess_command
from glasshead_app.export.word_list import read_words
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role
from glasshead_app.widgets.field_form import Fields, FieldSpec, Form, filter_applicable_fields
from glasshead_app.widgets.render_choices import CUES, LANGUAGE, METHODS, VIEWS


def _has_video(fields: Fields) -> bool:
    return fields.get("format") != "wav"


_FORMATS = {"mp4": "MP4 video", "gif": "GIF loop", "png": "PNG frames", "wav": "WAV sound"}
_FIELD_SPECS = (
    FieldSpec("format", "Format", choices=_FORMATS),
    FieldSpec(
        "view",
        "View",
        choices={value or "front": title for value, title in VIEWS.items()},
        is_applicable=_has_video,
    ),
    FieldSpec("cues", "Cues", kind="list", choices=CUES, is_applicable=_has_video),
    FieldSpec("size", "Size", "640x480", is_applicable=_has_video),
    FieldSpec("fps", "Frames a second", "25", is_applicable=_has_video),
    FieldSpec("method", "Synthesis", choices=METHODS, is_applicable=_has_video),
    FieldSpec("coils-only", "Motion", "Coils only, with no contacts", "flag", is_applicable=_has_video),
    FieldSpec("speaker", "Speaker", "Built-in; or a trained directory", is_applicable=_has_video),
    FieldSpec("speed", "Speed", "1"),
    FieldSpec("equal-durations", "Durations", "Make them equal", "flag"),
    FieldSpec("snr", "SNR (dB)", "No noise"),
    FieldSpec(
        "noise", "Noise", "speech; or pink, white or a file", is_applicable=lambda fields: "snr" in fields
    ),
    LANGUAGE,
    FieldSpec(
        "silent",
        "Sound",
        "Leave it out",
        "flag",
        is_applicable=lambda fields: fields.get("format") in ("mp4", "png"),
    ),
)


class ExportWindow(QWidget):
    def __init__(self, words: str = "") -> None:
        super().__init__()
        self.words, self.form = QPlainTextEdit(words), Form(_FIELD_SPECS)
        self.bar, self.outcome = QProgressBar(), create_label(role="note", wrap=True)
        self.export_button = create_button("Export to a folder", self._export_or_stop, role="primary")
        self._temporary_directory = tempfile.TemporaryDirectory(prefix="glasshead-")
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._show_progress)
        self._process.finished.connect(self._on_process_finished)
        self._process.errorOccurred.connect(self._on_process_error)
        self.form.set_fields({"format": "mp4", "view": "cutaway"})
        self.form.setFixedWidth(390)
        self.words.setPlaceholderText("A word or a sentence on each line")
        self.words.setAccessibleName("Words")
        self.words.setTabChangesFocus(True)
        self.bar.hide()
        self.outcome.hide()
        footer = create_row(
            create_button("Open a list", self._browse_list, icon="folder-open-outline"),
            None,
            self.export_button,
        )
        body = create_row(self.words, self.form)
        self.setLayout(
            create_column(
                create_label("Export stimuli", "title"), body, self.bar, self.outcome, footer, margin=16
            )
        )
        self.setWindowTitle("Export stimuli")
        self.resize(800, 660)

    @property
    def is_busy(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def _browse_list(self) -> None:
        selected, _ = QFileDialog.getOpenFileName(self, "Open a list", "", "Lists (*.txt *.csv *.tsv *.xlsx)")
        if selected:
            run_in_background(
                self,
                lambda: "\n".join(word for _, word in read_words(Path(selected))),
                self.words.setPlainText,
                lambda error: self._show_message(str(error), "bad"),
            )

    def _export_or_stop(self) -> None:
        if self.is_busy:
            self._process.kill()
        elif selected := QFileDialog.getExistingDirectory(self, "Export into"):
            self.export_to_directory(Path(selected))

    @property
    def _word_list_path(self) -> Path:
        return Path(self._temporary_directory.name) / "words.txt"

    def export_to_directory(self, directory: Path) -> None:
        """Start the export process with the form's options, writing to `directory`."""
        write_text(self._word_list_path, self.words.toPlainText() + "\n")
        options = []
        for name, value in filter_applicable_fields(self.form.fields, _FIELD_SPECS).items():
            if isinstance(value, str):
                options.append(f"--{name}={value}")
            else:
                options += [f"--{name}", *(value if isinstance(value, list) else ())]
        self._output_directory = directory
        self._show_message("", "note")
        self.bar.setValue(0)
        self.bar.show()
        self.export_button.setText("Stop")
        program, *command = get_subprocess_command(
            "export", str(self._word_list_path), f"--output={directory}", "--per-cent"
        )
        self._process.start(program, [*command, *options])

    def _show_progress(self) -> None:
        if percentages := re.findall(rb"(?m)^(\d+)%", self._process.readAllStandardOutput().data()):
            self.bar.setValue(int(percentages[-1]))

    def _on_process_error(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._on_process_finished(1)

    def _on_process_finished(self, exit_code: int) -> None:
        self.bar.hide()
        self.export_button.setText("Export to a folder")
        lines = self._process.readAllStandardError().data().decode(errors="replace").strip().splitlines()
        if exit_code == 0:
            self._show_message(f"Exported to {self._output_directory}.", "good")
        else:
            self._show_message(
                lines[-1].replace(str(self._word_list_path), "The list")
                if lines
                else "The export was stopped.",
                "bad",
            )

    def _show_message(self, text: str, role: str) -> None:
        self.outcome.setText(text)
        self.outcome.setVisible(bool(text))
        set_role(self.outcome, role)

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self._process.kill()
        self._process.waitForFinished(1000)
        self._temporary_directory.cleanup()
        super().closeEvent(a0)
