"""The midsagittal plot: each coil's point cloud and current position, and the palate."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import override

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen

from glasshead.coils import Trajectory
from glasshead.recordings.kinematics import TONGUE_COILS
from glasshead_app.core.theme import get_colours
from glasshead_app.windows.lab.cached_plot import LayeredPlot, create_polygon, draw_curve
from glasshead_app.windows.lab.tracks import ColouredTrajectory

_MAX_CLOUD_POINTS = 700
_MARGIN_PIXELS = 26
_LIP_CORNERS = ("L1", "L4")
_SCALE_BAR_MM = 10


class SagittalPlot(LayeredPlot):
    """Forward is to the left, as on the head, and both axes have the same scale."""

    def __init__(self) -> None:
        super().__init__("Midsagittal plot")
        self._clouds: dict[str, NDArray[np.floating]] = {}
        self._colours: Mapping[str, str] = {}
        self._palate: NDArray[np.floating] | None = None
        self._trajectories: Sequence[ColouredTrajectory] = ()
        self._time = 0.0
        self._centre, self._extent = np.zeros(2), np.ones(2)
        self.setMinimumSize(260, 170)

    def set_tracks(
        self,
        tracks: Mapping[str, NDArray[np.floating]],
        palate: NDArray[np.floating] | None = None,
        colours: Mapping[str, str] | None = None,
    ) -> None:
        """Draw each of `tracks`, shape (frames, 3) in mm, as a cloud with its name and its entry in `colours`."""
        clouds = {name: track[:: 1 + len(track) // _MAX_CLOUD_POINTS, ::2] for name, track in tracks.items()}
        clouds = {name: cloud[np.isfinite(cloud).all(axis=1)] for name, cloud in clouds.items()}
        self._clouds = {name: cloud for name, cloud in clouds.items() if len(cloud)}
        self._palate, self._colours = palate, colours or {}
        if point_sets := [*self._clouds.values(), *([] if palate is None else [palate])]:
            points = np.concatenate(point_sets)
            self._centre = (points.min(axis=0) + points.max(axis=0)) / 2
            self._extent = np.maximum(np.ptp(points, axis=0), _SCALE_BAR_MM)
        self.invalidate_cache()

    def show_recording(self, trajectory: Trajectory, palate: NDArray[np.floating] | None) -> None:
        """Draw the midline coils of `trajectory`, and `palate`."""
        self.set_tracks(
            {coil: trajectory[coil] for coil in trajectory.coils if coil not in _LIP_CORNERS}, palate
        )

    def set_trajectories(self, trajectories: Sequence[ColouredTrajectory]) -> None:
        """Mark the coils of each of `trajectories` at the current time."""
        self._trajectories = trajectories
        self.update()

    def set_time(self, time: float) -> None:
        """Move the markers to `time`, in seconds."""
        self._time = time
        self.update()

    @property
    def _pixels_per_mm(self) -> float:
        return float(((np.array([self.width(), self.height()]) - 2 * _MARGIN_PIXELS) / self._extent).min())

    def _map_to_pixels(self, points: NDArray[np.floating]) -> NDArray[np.floating]:
        return (points - self._centre) * -self._pixels_per_mm + np.array([self.width(), self.height()]) / 2

    @override
    def paint_dynamic_layer(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for trajectory, colour in reversed(self._trajectories):
            positions = self._map_to_pixels(trajectory.sample_at(self._time)[:, ::2])
            points = {
                coil: QPointF(*point)
                for coil, point in zip(trajectory.coils, positions, strict=True)
                if coil in self._clouds and np.isfinite(point).all()
            }
            painter.setPen(QPen(QColor(colour or get_colours().text), 1.5))
            painter.setBrush(painter.pen().color())
            for first, second in pairwise(points[coil] for coil in TONGUE_COILS if coil in points):
                painter.drawLine(first, second)
            radius = 2.5 if colour else 3.5
            for point in points.values():
                painter.drawEllipse(point, radius, radius)

    @override
    def paint_static_layer(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for name, cloud in self._clouds.items():
            colour = QColor(self._colours.get(name, get_colours().accent))
            colour.setAlpha(150 if self._colours else 45)
            painter.setPen(QPen(colour, 4 if self._colours else 2, cap=Qt.PenCapStyle.RoundCap))
            painter.drawPoints(create_polygon(*self._map_to_pixels(cloud).T))
        painter.setPen(QPen(QColor(get_colours().muted), 2.5, cap=Qt.PenCapStyle.RoundCap))
        if self._palate is not None:
            draw_curve(painter, *self._map_to_pixels(self._palate).T)
        self._paint_labels(painter)
        painter.setPen(QColor(get_colours().muted))
        right, length = self.width() - 10, _SCALE_BAR_MM * self._pixels_per_mm
        painter.drawLine(QLineF(right - length, 20, right, 20))
        painter.drawText(QRectF(0, 2, right, 18), Qt.AlignmentFlag.AlignRight, f"{_SCALE_BAR_MM} mm")
        painter.drawText(QPointF(10, 16), "← Forward")

    def _paint_labels(self, painter: QPainter) -> None:
        """A coloured cloud's label is filled with its colour, and joined to its centre by a line."""
        label_rects: list[QRectF] = []
        for name, cloud in self._clouds.items():
            points, width = self._map_to_pixels(cloud), self.fontMetrics().horizontalAdvance(name) + 8
            centre = QPointF(*np.median(points, axis=0))
            left = min(max(centre.x() - width / 2, 0), self.width() - width)
            rect = QRectF(left, float(np.quantile(points[:, 1], 0.99)) + 5, width, 18)
            while any(rect.intersects(other) for other in label_rects):
                rect.translate(0, 4)
            label_rects.append(rect)
            if colour := self._colours.get(name):
                painter.setPen(QColor(colour))
                painter.setBrush(QColor(colour))
                painter.drawLine(centre, rect.center())
                painter.drawRoundedRect(rect, 4, 4)
            painter.setPen(QColor("white" if colour else get_colours().muted))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, name)
