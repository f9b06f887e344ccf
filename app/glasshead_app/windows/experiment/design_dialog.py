"""Edits a design in forms, beside a validated preview of its YAML."""

import re
from pathlib import Path
from typing import override

from PyQt6.QtCore import QTimer, pyqtSignal
from PyQt6.QtGui import QColor, QFontDatabase, QTextCursor, QTextFormat
from PyQt6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QTabWidget, QTextEdit, QWidget

from glasshead.audio.files import SOUND_SUFFIXES
from glasshead.errors import GlassheadError
from glasshead.experiments import (
    DesignError,
    Experiment,
    get_design_fields,
    get_designs_directory,
    parse_design,
    serialize_design,
    summarize_blocks,
)
from glasshead.storage.file_io import write_text
from glasshead.storage.filenames import to_safe_filename
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role
from glasshead_app.widgets.field_form import (
    Fields,
    Form,
    ListForm,
    create_scroll_area,
    filter_applicable_fields,
)
from glasshead_app.windows.experiment.design_fields import BLOCK, CONDITION, EXCLUSIONS, GENERAL, STIMULUS

_VALIDATION_DELAY_MS = 250
_PARTS = {"stimuli": STIMULUS, "conditions": CONDITION, "blocks": BLOCK}


def _create_default_fields() -> Fields:
    block = {"name": "test", "task": "identify", "items": [["bat", "bet"], ["thing", "sing"], ["lay", "ray"]]}
    return {"version": 1, "title": "My test", "blocks": [block]}


class DesignDialog(QDialog):
    saved = pyqtSignal(Path)

    def __init__(self, experiment: Experiment | None = None, parent: QWidget | None = None) -> None:
        """Edit the design of `experiment`, or a new one. A built-in design is saved as a copy."""
        super().__init__(parent)
        self.path = experiment.path if experiment and not experiment.is_builtin else None
        self._fields = fields = (
            get_design_fields(experiment.design) if experiment else _create_default_fields()
        )
        self._job = LatestJob(self)
        self.general = Form(GENERAL)
        self.general.set_fields(fields)
        self.general.editors["instructions"].setFixedHeight(300)
        self.blocks = ListForm(fields["blocks"], BLOCK, {"name": "block", "task": "identify"})
        conditions = fields.setdefault("conditions", [{"name": "standard"}])
        self.conditions = ListForm(conditions, CONDITION, {"name": "condition"})
        self.exclusions = Form(EXCLUSIONS)
        self.exclusions.set_fields(fields.setdefault("exclude", {}))
        self.stimuli = ListForm(fields.setdefault("stimuli", []), STIMULUS, {"name": "stimulus"})
        self.tabs, self.preview, self.validation_label = (
            QTabWidget(),
            QPlainTextEdit(),
            create_label(role="note", wrap=True),
        )
        self.save_button = create_button("Save", self._on_save_clicked, role="primary")
        has_comments = self.path and experiment and re.search(r"(?m)(^|\s)#", experiment.text)
        self._build_layout(
            "Saving drops this file's comments." if has_comments else "The file can be edited by hand too."
        )
        self._validation_timer = QTimer(self)
        self._validation_timer.setSingleShot(True)
        self._validation_timer.timeout.connect(self._validate_design)
        for form in (self.general, self.blocks, self.conditions, self.stimuli, self.exclusions):
            form.changed.connect(self._on_form_changed)
        self._unchanged_text = self.serialize_fields()
        self._validate_design()

    def _build_layout(self, note: str) -> None:
        self.setWindowTitle("Design")
        self.tabs.addTab(create_scroll_area(self.general), "General")
        self.tabs.addTab(self.blocks, "Blocks")
        self.tabs.addTab(self.conditions, "Conditions")
        self.tabs.addTab(self.stimuli, "Stimuli")
        self.tabs.addTab(create_scroll_area(self.exclusions), "Exclusions")
        self.stimuli.side_layout.addWidget(create_button("Add recordings", self._browse_recordings))
        self.preview.setReadOnly(True)
        self.preview.setAccessibleName("The design file")
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.preview.setStyleSheet(f"font-family: '{family}'; font-size: 12px")
        preview_panel = QWidget()
        preview_panel.setFixedWidth(390)
        preview_panel.setLayout(create_column(self.preview, self.validation_label))
        footer = create_row(
            create_label(note, "muted"), None, create_button("Cancel", self.reject), self.save_button
        )
        self.setLayout(
            create_column(create_row(self.tabs, preview_panel, spacing=14), footer, spacing=12, margin=14)
        )
        self.resize(1100, 660)

    @property
    def _directory(self) -> Path:
        return self.path.parent if self.path else get_designs_directory()

    def serialize_fields(self) -> str:
        """Return the YAML text for the forms' current values."""
        fields = {"version": self._fields["version"]} | filter_applicable_fields(self._fields, GENERAL)
        fields |= {"wording": self._fields.get("wording")}
        fields |= {"exclude": filter_applicable_fields(self._fields["exclude"], EXCLUSIONS)}
        fields |= {
            name: [filter_applicable_fields(part, form) for part in self._fields[name]]
            for name, form in _PARTS.items()
        }
        return serialize_design({name: value for name, value in fields.items() if value})

    @override
    def reject(self) -> None:
        """Close the dialog; with unsaved changes, only on the second request."""
        if self.serialize_fields() == self._unchanged_text:
            super().reject()
        else:
            self._unchanged_text = self.serialize_fields()
            self._show_message("The changes are not saved. Cancel again to drop them.", "warning")

    def _on_form_changed(self) -> None:
        self._job.cancel()
        self.save_button.setEnabled(False)
        self._validation_timer.start(_VALIDATION_DELAY_MS)

    def _validate_design(self) -> None:
        text, directory = self.serialize_fields(), self._directory
        scroll = self.preview.verticalScrollBar()
        scroll_position = scroll.value() if scroll else 0
        self.preview.setPlainText(text)
        if scroll:
            scroll.setValue(scroll_position)
        self.save_button.setEnabled(False)
        self._job.start(
            lambda: parse_design(text, directory=directory),
            lambda design: self._on_design_valid(summarize_blocks(design)),
            self._on_design_invalid,
        )

    def _on_design_valid(self, lines: list[str]) -> None:
        self.preview.setExtraSelections([])
        self._show_message("\n".join(lines[:6]), "good")
        self.save_button.setEnabled(True)

    def _on_design_invalid(self, error: GlassheadError) -> None:
        self._show_message(
            f"Line {error.line}: {error.cause}" if isinstance(error, DesignError) else str(error), "bad"
        )
        if isinstance(error, DesignError) and (document := self.preview.document()):
            selection = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(document.findBlockByNumber(error.line - 1))
            selection.format.setBackground(QColor(get_colours().bad_soft))
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            self.preview.setExtraSelections([selection])
            self.preview.setTextCursor(selection.cursor)

    def _show_message(self, text: str, role: str) -> None:
        self.validation_label.setText(text)
        set_role(self.validation_label, role)

    def _browse_recordings(self) -> None:
        sounds = " ".join(f"*{suffix}" for suffix in SOUND_SUFFIXES)
        selected, _ = QFileDialog.getOpenFileNames(
            self, "Add recordings", str(self._directory), f"Sounds ({sounds})"
        )
        self.add_recordings([Path(name) for name in selected])

    def add_recordings(self, paths: list[Path]) -> None:
        """Add a stimulus for each audio file in `paths`."""
        for path in paths:
            is_inside_directory = self.path is not None and path.is_relative_to(self._directory)
            name = path.relative_to(self._directory) if is_inside_directory else path
            self.stimuli.add_part({"name": path.stem, "recording": name.as_posix()})

    def _on_save_clicked(self) -> None:
        path = self.path
        if path is None:
            self._directory.mkdir(parents=True, exist_ok=True)
            suggested = self._directory / f"{to_safe_filename(self._fields['title'])}.yaml"
            selected, _ = QFileDialog.getSaveFileName(
                self, "Save the design", str(suggested), "Designs (*.yaml)"
            )
            path = Path(selected) if selected else None
        if path:
            self.save_as(path)

    def save_as(self, path: Path) -> None:
        """Write the design to `path` on a worker, then emit `saved` and close."""
        text = self.serialize_fields()

        def on_saved(_: None) -> None:
            self.saved.emit(path)
            self.accept()

        run_in_background(self, lambda: write_text(path, text), on_saved, self._on_design_invalid)
