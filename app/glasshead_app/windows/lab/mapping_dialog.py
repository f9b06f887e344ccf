"""The dialog that assigns channels to coils beside a plot of their positions, and writes the mapping."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

import numpy as np
from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QCheckBox, QComboBox, QDialog, QGridLayout, QScrollArea, QSpinBox, QWidget

from glasshead.coils import COILS
from glasshead.errors import GlassheadError
from glasshead.recordings import Mapping, MappingNeededError, read_sweep, write_mapping
from glasshead.recordings.cleaning import ChannelQuality
from glasshead.recordings.conversion import infer_up_axis
from glasshead.recordings.geometry import BitePlane, find_layout_warnings
from glasshead.recordings.inspection import compute_channel_quality
from glasshead.recordings.mapping import (
    DIRECTIONS,
    MAPPING_FILE,
    RATES,
    ROLES,
    UNITS,
    find_channel_index,
    find_mapping,
    match_channels_by_name,
)
from glasshead.recordings.sidecar import get_sidecar_path
from glasshead.recordings.sweep import Sweep
from glasshead_app.widgets.basic import (
    create_button,
    create_card,
    create_column,
    create_label,
    create_row,
    set_tooltip,
)
from glasshead_app.widgets.forms import create_combo_box, create_form, select_value
from glasshead_app.windows.lab.bite_plane_form import BitePlaneForm
from glasshead_app.windows.lab.sagittal import SagittalPlot

_MAX_PREVIEW_FRAMES = 1000
# Each has a contrast ratio of about 4.5 or more with white text.
CHANNEL_COLOURS = (
    "#1f6fd0", "#c8500a", "#14804a", "#b8288f", "#7a4fd0", "#8a6d00",
    "#007f8a", "#cc2936", "#5b6b7d", "#5c7f00", "#8c564b", "#3c3fb0",
)  # fmt: skip
_INSTRUCTIONS = (
    "Set the axes so that the picture faces left. Any head coils that you name remove head motion."
)


@dataclass(frozen=True)
class ChannelData:
    """A coil file with its current mapping and the quality of each channel."""

    path: Path
    sweep: Sweep
    mapping: Mapping
    qualities: list[ChannelQuality]

    @classmethod
    def from_path(cls, path: Path, mapping: Mapping | None) -> ChannelData:
        """Read `path`. Without `mapping`, the mapping file that applies to it is used."""
        sweep, mapping = read_sweep(path), mapping or find_mapping(path) or Mapping()
        with suppress(MappingNeededError):  # The dialog exists to correct a wrong channel.
            mapping = infer_up_axis(sweep, mapping, path)
        return cls(path, sweep, mapping, compute_channel_quality(sweep, mapping))


class MappingDialog(QDialog):
    """Preselects only the coils that the mapping or the file's channel names state."""

    mapping_selected = pyqtSignal(object)
    """The `Mapping`, or None if it was saved and can therefore be found beside the recording."""

    def __init__(self, parent: QWidget, data: ChannelData) -> None:
        super().__init__(parent)
        self._data, sweep = data, data.sweep
        self._colours = dict(zip(sweep.channels, cycle(CHANNEL_COLOURS), strict=False))
        self.setWindowTitle("Which channel is which coil?")
        self.role_boxes: dict[str, QComboBox] = {}
        frame = data.mapping.resolve_frame(sweep.frame)
        self.forward_box = self._create_option_box(DIRECTIONS, frame.forward)
        self.up_box = self._create_option_box(DIRECTIONS, frame.up)
        self.units_box = self._create_option_box(tuple(UNITS), frame.units)
        self.bite_plane_form = BitePlaneForm(data.mapping, sweep.channels)
        self.bite_plane_form.changed.connect(self._refresh_preview)
        self.rate_box = QSpinBox()
        self.rate_box.setRange(*RATES)
        self.rate_box.setValue(round(data.mapping.rate or sweep.rate))
        self.rate_box.setSuffix(" Hz")
        self.save_checkbox = QCheckBox(f"Save as {MAPPING_FILE}, for the whole directory")
        self.save_checkbox.setChecked(True)
        self.preview, self.warning_label = SagittalPlot(), create_label(role="warning", wrap=True)
        self.open_button = create_button("Open", self._submit_mapping, role="primary")
        self._build_layout()
        self.resize(960, 660)
        self._refresh_preview()

    def _build_layout(self) -> None:
        axis_row = create_row(self.forward_box, create_label("Up is", "muted"), self.up_box, None)
        self.up_box.setAccessibleName("Up is")
        form = QWidget()
        form.setLayout(
            create_form(
                {"Forward is": (self.forward_box, axis_row), "Units": self.units_box}
                | ({"Rate": self.rate_box} if self._data.sweep.rate_is_assumed else {})
                | {"Bite plane": self.bite_plane_form}
            )
        )
        if get_sidecar_path(self._data.path).exists():
            form.setEnabled(False)
            set_tooltip(form, "Glasshead wrote this file, so its sidecar states the axes.")
        preview_column = create_column(create_card(create_column(self.preview, margin=6)), form)
        preview_column.setStretch(0, 1)
        body = create_row(self._create_channel_list(), preview_column, spacing=16)
        body.setStretch(1, 1)
        buttons = create_row(self.save_checkbox, None, create_button("Cancel", self.reject), self.open_button)
        heading, instructions = (
            create_label(self._data.path.name, "heading"),
            create_label(_INSTRUCTIONS, "muted"),
        )
        self.setLayout(create_column(heading, instructions, body, self.warning_label, buttons, margin=16))

    def _create_option_box(self, options: tuple[str, ...], current: str) -> QComboBox:
        box = QComboBox()
        box.addItems(options)
        box.setCurrentText(current)
        box.currentIndexChanged.connect(self._refresh_preview)
        return box

    def _create_channel_list(self) -> QScrollArea:
        data, channels, roles_by_channel = self._data, self._data.sweep.channels, {}
        for role, channel in (data.mapping.channels or match_channels_by_name(channels)).items():
            with suppress(GlassheadError):  # The mapping may have been written for other files.
                roles_by_channel[channels[find_channel_index(channel, channels, data.path)]] = role
        options = [
            ("not used", None),
            *((f"{role}  {description}", role) for role, description in ROLES.items()),
        ]
        grid = QGridLayout()
        for row_index, (channel, quality) in enumerate(zip(channels, data.qualities, strict=True)):
            box = self.role_boxes[channel] = create_combo_box(channel, options)
            select_value(box, roles_by_channel.get(channel))
            box.currentIndexChanged.connect(self._refresh_preview)
            name_label = create_label(channel[:20], "muted")
            if not quality.dead:
                name_label.setStyleSheet(
                    f"color: white; background: {self._colours[channel]}; border-radius: 6px; padding: 0 8px;"
                )
            quality_label = create_label(
                "dead" if quality.dead else "faults" if quality.summary else "", "muted"
            )
            set_tooltip(quality_label, quality.summary)
            for column_index, widget in enumerate((name_label, box, quality_label)):
                grid.addWidget(widget, row_index, column_index)
        grid.setRowStretch(len(channels), 1)
        scroll_area = QScrollArea()
        scroll_area.setWidget(create_card(grid))
        scroll_area.setWidgetResizable(True)
        scroll_area.setMinimumWidth(360)
        return scroll_area

    def get_mapping(self) -> Mapping:
        """Return the mapping that the fields describe."""
        channels = {box.currentData(): channel for channel, box in self.role_boxes.items()}
        forward, up, left = self.forward_box.currentText(), self.up_box.currentText(), self._data.mapping.left
        return replace(
            self.bite_plane_form.update_mapping(self._data.mapping),
            channels={role: channels[role] for role in ROLES if role in channels},
            forward=forward,
            up=up,
            left=left if left and left[-1] not in forward + up else None,
            units=self.units_box.currentText(),
            rate=self.rate_box.value() if self._data.sweep.rate_is_assumed else None,
        )

    def _refresh_preview(self) -> None:
        sweep, qualities, mapping = self._data.sweep, self._data.qualities, self.get_mapping()
        roles = [box.currentData() for box in self.role_boxes.values()]
        try:
            frame = mapping.resolve_frame(sweep.frame)
        except GlassheadError as error:
            self._show_warning(str(error), can_open=False)
            return
        positions = frame.convert_positions(
            sweep.positions[:: 1 + len(sweep.positions) // _MAX_PREVIEW_FRAMES]
        )
        positions = BitePlane(mapping.bite_angle or 0).transform_positions(positions)
        are_all_dead = all(quality.dead for quality in qualities)
        tracks, colours, centres = {}, {}, {}
        for channel, role, track, quality in zip(
            sweep.channels, roles, positions.swapaxes(0, 1), qualities, strict=True
        ):
            if np.isfinite(track).any() and (role or not quality.dead or are_all_dead):
                label = f"{channel[:20]}: {role}" if role and role != channel else channel[:20]
                tracks[label], colours[label] = track, self._colours[channel]
                if role in COILS:
                    centres[role] = np.nanmedian(track, axis=0)
        self.preview.set_tracks(tracks, colours=colours)
        if duplicate := next((role for role in roles if role and roles.count(role) > 1), None):
            self._show_warning(f"Two channels are {duplicate}.", can_open=False)
        elif not self.bite_plane_form.is_complete:
            self._show_warning("Choose the bite plate's front and back sensors.", can_open=False)
        else:
            self._show_warning(
                " ".join(find_layout_warnings(centres)), can_open=any(role in COILS for role in roles)
            )

    def _show_warning(self, text: str, *, can_open: bool) -> None:
        self.warning_label.setText(text)
        self.warning_label.setVisible(bool(text))
        self.open_button.setEnabled(can_open)

    def _submit_mapping(self) -> None:
        if self.save_checkbox.isChecked():
            stem_path = self._data.path.with_suffix(f".{MAPPING_FILE}")
            try:
                write_mapping(
                    stem_path if stem_path.exists() else stem_path.with_name(MAPPING_FILE), self.get_mapping()
                )
            except GlassheadError as error:
                self._show_warning(
                    f"{error} Clear “Save” to open the recording without saving.", can_open=True
                )
                return
        self.mapping_selected.emit(None if self.save_checkbox.isChecked() else self.get_mapping())
        self.accept()
