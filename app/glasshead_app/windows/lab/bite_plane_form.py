"""The fields of the channel dialog that set the bite plane."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QDoubleSpinBox, QWidget

from glasshead.recordings import Mapping
from glasshead.recordings.mapping import MAX_BITE_ANGLE
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_tooltip
from glasshead_app.widgets.forms import create_combo_box, select_file_to_open, select_value


class BitePlaneForm(QWidget):
    """Takes either an angle, or a bite-plate recording and two of `channels`."""

    changed = pyqtSignal()

    def __init__(self, mapping: Mapping, channels: Sequence[str]) -> None:
        super().__init__()
        self._plate_path: Path | None = None
        self.angle_box = QDoubleSpinBox()
        self.angle_box.setAccessibleName("Bite plane's angle")
        self.angle_box.setRange(-MAX_BITE_ANGLE, MAX_BITE_ANGLE)
        self.angle_box.setDecimals(1)
        self.angle_box.setSuffix("°")
        self.angle_box.setValue(mapping.bite_angle or 0)
        set_tooltip(self.angle_box, "How far the bite plane rises towards the front. It is rotated level.")
        self.plate_button = create_button("", self._toggle_plate, tooltip="A recording of the bite plate")
        self.front_box, self.back_box = (
            create_combo_box(name, [("choose", None), *((channel, channel) for channel in channels)])
            for name in ("Bite plate's front sensor", "Bite plate's back sensor")
        )
        for box, channel in ((self.front_box, mapping.bite_front), (self.back_box, mapping.bite_back)):
            if channel and channel not in channels:
                box.addItem(channel, channel)
            select_value(box, channel)
            box.currentIndexChanged.connect(self.changed)
        self._sensor_row = QWidget()
        self._sensor_row.setLayout(
            create_row(
                create_label("Front sensor"), self.front_box, create_label("Back sensor"), self.back_box, None
            )
        )
        self.setLayout(create_column(create_row(self.angle_box, self.plate_button, None), self._sensor_row))
        self.angle_box.valueChanged.connect(self.changed)
        self.set_plate_path(mapping.bite_plate)

    @property
    def is_complete(self) -> bool:
        """False if there is a bite plate without two different sensors."""
        return (
            not self._plate_path
            or len({self.front_box.currentData(), self.back_box.currentData(), None}) == 3
        )

    def set_plate_path(self, path: Path | None) -> None:
        """Measure the plane in the recording `path`; None returns to the typed angle."""
        self._plate_path = path
        text = f"Do not use {path.name[:30]}" if path else "From a bite plate…"
        self.plate_button.setText(text.replace("&", "&&"))
        self.angle_box.setEnabled(path is None)
        self._sensor_row.setVisible(path is not None)
        self.changed.emit()

    def _toggle_plate(self) -> None:
        self.set_plate_path(
            None if self._plate_path else select_file_to_open(self, "The bite plate's recording", "")
        )

    def update_mapping(self, mapping: Mapping) -> Mapping:
        """Return `mapping` with the displayed bite plane."""
        has_plate = self._plate_path is not None
        return replace(
            mapping,
            bite_angle=None if has_plate else self.angle_box.value() or None,
            bite_plate=self._plate_path,
            bite_front=self.front_box.currentData() if has_plate else None,
            bite_back=self.back_box.currentData() if has_plate else None,
        )
