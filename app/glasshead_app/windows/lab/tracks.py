"""The signals that can be plotted, and the menu that selects them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu, QWidget

from glasshead.coils import COILS, Trajectory
from glasshead.recordings import Recording
from glasshead.recordings.kinematics import (
    TONGUE_COILS,
    apply_low_pass,
    compute_lip_aperture,
    compute_palate_distance,
    compute_speed,
    compute_velocity,
)
from glasshead_app.windows.lab.lanes import Curve, Track

type ColouredTrajectory = tuple[Trajectory, str | None]
"""The recording has the colour None."""
type _SignalFunction = Callable[[Trajectory], NDArray[np.floating] | None]


class Signal(StrEnum):
    """The values are the titles in the menu."""

    HEIGHT = "Height (z)"
    FORWARD = "Forward (x)"
    SIDEWAYS = "Sideways (y)"
    SPEED = "Tangential velocity"
    PALATE_DISTANCE = "Distance to the palate"
    LIP_APERTURE = "Lip aperture"
    APERTURE_VELOCITY = "Lip aperture's velocity"


@dataclass(frozen=True)
class TrackSelection:
    signals: frozenset[Signal]
    coils: tuple[str, ...]
    cutoff_hz: float


def build_tracks(
    trajectories: Sequence[ColouredTrajectory], palate: NDArray[np.floating] | None, selection: TrackSelection
) -> list[Track]:
    """Return a lane for each selected signal of the first of `trajectories`, with the others overlaid."""
    filtered = [(apply_low_pass(item, selection.cutoff_hz), colour) for item, colour in trajectories]
    tracks = []

    def append_track(signal: Signal, title: str, unit: str, compute: _SignalFunction, coil: str = "") -> None:
        if signal not in selection.signals:
            return
        curves = [
            Curve(item.start, item.rate, values, colour)
            for item, colour in filtered
            if (not coil or coil in item) and (values := compute(item)) is not None
        ]
        if curves and curves[0].colour is None:
            tracks.append(Track(title, unit, curves))

    append_track(Signal.LIP_APERTURE, "Lip aperture", "mm", compute_lip_aperture)
    append_track(Signal.APERTURE_VELOCITY, "Lip velocity", "mm/s", _compute_aperture_velocity)
    for coil in selection.coils:
        for signal, axis in ((Signal.HEIGHT, 2), (Signal.FORWARD, 0), (Signal.SIDEWAYS, 1)):
            append_track(
                signal, f"{coil} {'xyz'[axis]}", "mm", partial(_get_axis, coil=coil, axis=axis), coil
            )
        if coil in TONGUE_COILS and palate is not None:
            compute_distance = partial(_compute_coil_distance, coil=coil, palate=palate)
            append_track(Signal.PALATE_DISTANCE, f"{coil} to palate", "mm", compute_distance, coil)
        append_track(Signal.SPEED, f"{coil} velocity", "mm/s", partial(compute_speed, coil=coil), coil)
    return tracks


def _get_axis(trajectory: Trajectory, coil: str, axis: int) -> NDArray[np.floating]:
    return trajectory[coil][:, axis]


def _compute_coil_distance(
    trajectory: Trajectory, coil: str, palate: NDArray[np.floating]
) -> NDArray[np.floating]:
    return compute_palate_distance(trajectory[coil], palate)


def _compute_aperture_velocity(trajectory: Trajectory) -> NDArray[np.floating] | None:
    aperture = compute_lip_aperture(trajectory)
    return None if aperture is None else compute_velocity(aperture, trajectory.rate)


class TrackMenu(QMenu):
    """A check mark for each signal and each coil. They persist from one recording to the next."""

    selection_changed = pyqtSignal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        default_signals = (Signal.HEIGHT, Signal.LIP_APERTURE)
        self.signal_actions = {
            signal: self._add_toggle(signal, signal in default_signals) for signal in Signal
        }
        self.addSeparator()
        self.coil_actions = {coil: self._add_toggle(f"{coil}  {name}", True) for coil, name in COILS.items()}

    def _add_toggle(self, title: str, is_checked: bool) -> QAction:
        action = QAction(title, self)
        action.setCheckable(True)
        action.setChecked(is_checked)
        action.triggered.connect(self.selection_changed)
        self.addAction(action)
        return action

    def set_recording(self, recording: Recording) -> None:
        """Offer only the signals and coils that `recording` has."""
        for coil, action in self.coil_actions.items():
            action.setVisible(coil in recording.trajectory)
        for signal in (Signal.LIP_APERTURE, Signal.APERTURE_VELOCITY):
            self.signal_actions[signal].setEnabled({"L2", "L3"} <= set(recording.trajectory.coils))
        self.signal_actions[Signal.PALATE_DISTANCE].setEnabled(recording.palate is not None)

    def get_selection(self, cutoff_hz: float) -> TrackSelection:
        """Return the checked signals and coils, with the low-pass cutoff `cutoff_hz`."""
        return TrackSelection(
            frozenset(signal for signal, action in self.signal_actions.items() if action.isChecked()),
            tuple(coil for coil, action in self.coil_actions.items() if action.isChecked()),
            cutoff_hz,
        )
