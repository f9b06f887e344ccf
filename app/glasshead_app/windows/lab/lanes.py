"""The lanes of the time plots. Each draws only the visible range, in time proportional to its width."""

import bisect
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import override

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PyQt6.QtCore import QLineF, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPen

from glasshead.audio import Sound
from glasshead.recordings.cleaning import find_runs
from glasshead.recordings.tiers import Interval, Tier
from glasshead_app.core.theme import get_colours
from glasshead_app.windows.lab.cached_plot import draw_curve

_MAX_FREQUENCY_HZ = 6000
_WINDOW_SECONDS = 0.005
_DYNAMIC_RANGE_DB = 55
_ENVELOPE_BLOCK_SAMPLES = 128
_MIN_LABEL_WIDTH = 6


def compute_ticks(low: float, high: float, max_count: float) -> list[float]:
    """Return the multiples of 1, 2 or 5 times a power of ten from `low` to `high`, about `max_count` at most."""
    min_step = (high - low) / max(max_count, 1)
    decade = 10 ** math.floor(math.log10(min_step))
    step = next(decade * factor for factor in (1, 2, 5, 10, 20) if decade * factor >= min_step)
    return [round(index * step, 6) for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


@dataclass(frozen=True)
class Viewport:
    """A rectangle in pixels, and the time range in seconds that it displays."""

    start: float
    end: float
    rect: QRectF
    is_figure: bool = False
    """Whether the output is a file, where line quality matters more than speed."""

    def time_to_x(self, seconds: ArrayLike) -> NDArray[np.floating]:
        """Return the horizontal pixel position of each of `seconds`."""
        return (
            self.rect.left()
            + (np.asarray(seconds) - self.start) / (self.end - self.start) * self.rect.width()
        )

    @property
    def column_times(self) -> NDArray[np.floating]:
        """The time at each edge of the pixel columns."""
        return np.linspace(self.start, self.end, max(int(self.rect.width()), 1) + 1)


class Lane:
    """One horizontal strip of the time plots."""

    title = ""
    unit = ""
    relative_height = 0.0
    """Its weight in the division of the height; 0 for one line of text."""
    value_range: tuple[float, float] | None = None
    """The values at its bottom and top, if it has a vertical axis."""

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        """Paint the visible range into `viewport.rect`."""
        raise NotImplementedError

    def format_value(self, time: float) -> str:
        """Return the value at `time`, in seconds, as text; empty if the lane has none."""
        return ""


class Waveform(Lane):
    title, relative_height = "Sound", 0.6

    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        starts = np.arange(0, len(sound.samples), _ENVELOPE_BLOCK_SAMPLES)
        self._envelope = (
            np.minimum.reduceat(sound.samples, starts),
            np.maximum.reduceat(sound.samples, starts),
        )
        self._peak = max(-self._envelope[0].min(), self._envelope[1].max(), 1e-4)

    @override
    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        edges, rect = viewport.column_times * self._sound.rate, viewport.rect
        minima = maxima = self._sound.samples
        if edges[1] - edges[0] > 2 * _ENVELOPE_BLOCK_SAMPLES:
            (minima, maxima), edges = self._envelope, edges / _ENVELOPE_BLOCK_SAMPLES
        starts = edges[edges < len(minima)].astype(int)
        if len(starts) < 2:
            return
        low, high = (
            rect.center().y()
            - extreme.reduceat(values[: starts[-1] + 1], starts)[:-1] / self._peak * rect.height() / 2
            for extreme, values in ((np.minimum, minima), (np.maximum, maxima))
        )
        painter.setPen(QColor(get_colours().muted))
        draw_curve(
            painter, np.repeat(rect.left() + np.arange(len(low)), 2), np.column_stack([low, high]).ravel()
        )


class Spectrogram(Lane):
    title, unit, relative_height = "Spectrum", "kHz", 1.2

    def __init__(self, sound: Sound) -> None:
        max_frequency = min(_MAX_FREQUENCY_HZ, sound.rate // 2)
        self._sound = sound.resample(2 * max_frequency)
        self._window = np.hanning(int(1.5 * _WINDOW_SECONDS * self._sound.rate)).astype(np.float32)
        self._max_level = max(self._compute_levels(np.linspace(0, sound.duration, 4000)).max(), -60)
        self.value_range = (0, max_frequency / 1000)

    def _compute_levels(self, times: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return the pre-emphasized spectrum at each of `times`, shape (times, bins), in dB."""
        samples, width = self._sound.samples, len(self._window)
        indices = (times * self._sound.rate).astype(int)[:, None] + np.arange(width + 1) - width // 2
        frames = np.diff(samples.take(indices, mode="clip") if len(samples) else 0 * indices)
        return 20 * np.log10(np.abs(np.fft.rfft(frames * self._window, 192)) + 1e-6)

    @override
    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        levels = self._compute_levels(viewport.column_times) - self._max_level
        opacity = np.clip(1 + levels / _DYNAMIC_RANGE_DB, 0, 1) ** 1.5
        alpha = np.ascontiguousarray((255 * opacity).astype(np.uint8).T[::-1])
        pixels, rgb = alpha.tobytes(), QColor(get_colours().text).rgb() & 0xFFFFFF
        image = QImage(pixels, alpha.shape[1], len(alpha), alpha.shape[1], QImage.Format.Format_Indexed8)
        image.setColorTable([level << 24 | rgb for level in range(256)])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(viewport.rect, image.convertToFormat(QImage.Format.Format_ARGB32))


class LabelLane(Lane):
    def __init__(self, tier: Tier) -> None:
        self.title = tier.name
        self._intervals = sorted(interval for interval in tier.intervals if interval.label)
        self._is_point_tier = tier.points

    def find_interval(self, time: float) -> Interval | None:
        """Return the labelled interval that contains `time`, if there is one."""
        index = bisect.bisect(self._intervals, time, key=lambda interval: interval.start) - 1
        return self._intervals[index] if index >= 0 and time < self._intervals[index].end else None

    def get_visible_labels(self, viewport: Viewport) -> Sequence[Interval]:
        """Return the intervals in `viewport`; none if they average under four pixels each."""
        first = bisect.bisect(self._intervals, viewport.start, key=lambda interval: interval.end)
        last = bisect.bisect(self._intervals, viewport.end, key=lambda interval: interval.start)
        return self._intervals[first:last] if last - first < viewport.rect.width() / 4 else []

    @override
    def format_value(self, time: float) -> str:
        interval = self.find_interval(time)
        return interval.label[:40] if interval else ""

    @override
    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        rect, font, colours = viewport.rect, painter.font(), get_colours()
        font.setPixelSize(12)
        painter.setFont(font)
        for start, end, text in self.get_visible_labels(viewport):
            left, right = np.clip(viewport.time_to_x([start, end]), rect.left() - 1, rect.right() + 1)
            cell = QRectF(left, rect.top(), 40 if self._is_point_tier else right - left, rect.height())
            if not self._is_point_tier:
                painter.fillRect(cell, QColor(colours.accent_soft))
            painter.setPen(QColor(colours.muted if self._is_point_tier else colours.surface))
            painter.drawLine(QLineF(cell.topLeft(), cell.bottomLeft()))
            if cell.width() > _MIN_LABEL_WIDTH:
                painter.setPen(QColor(colours.text))
                elided = painter.fontMetrics().elidedText(
                    text[:200], Qt.TextElideMode.ElideRight, int(cell.width())
                )
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, elided)


@dataclass(frozen=True, eq=False)
class Curve:
    """Values at `rate` frames a second from the time `start`. A `colour` of None is the theme's text colour."""

    start: float
    rate: float
    values: NDArray[np.floating]
    colour: str | None


class Track(Lane):
    """One signal of the recording, which is the first of `curves`, and the same signal of each overlay."""

    relative_height = 1.0

    def __init__(self, title: str, unit: str, curves: Sequence[Curve]) -> None:
        self.title, self.unit, self._curves = title, unit, curves
        values = np.concatenate([curve.values for curve in curves])
        values = values[np.isfinite(values)]
        low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
        margin = max(0.04 * (high - low), 0.5)
        self._low, self._high = self.value_range = low - margin, high + margin

    @override
    def format_value(self, time: float) -> str:
        curve = self._curves[0]
        frame = (time - curve.start) * curve.rate
        if not 0 <= frame <= len(curve.values) - 1:
            return "–"
        value = np.interp(frame % 1, (0, 1), curve.values[[math.floor(frame), math.ceil(frame)]])
        return "–" if np.isnan(value) else f"{value:.1f}"

    @override
    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        rect = viewport.rect
        for curve in reversed(self._curves):
            times, values, is_decimated = _select_visible_frames(curve, viewport)
            xs = viewport.time_to_x(times)
            ys = rect.bottom() - (values - self._low) / (self._high - self._low) * rect.height()
            if curve.colour is None:
                _shade_dropouts(painter, rect, xs, np.isnan(ys))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_decimated)
            painter.setPen(QPen(QColor(curve.colour or get_colours().text), 1.3 if viewport.is_figure else 0))
            # Qt strokes a line wider than a pixel many times more slowly, so two thin lines are drawn instead.
            offsets = (-0.25, 0.25) if curve.colour else (-0.45, 0.45)
            for offset in (0,) if is_decimated or viewport.is_figure else offsets:
                draw_curve(painter, xs, ys + offset)


def _select_visible_frames(
    curve: Curve, viewport: Viewport
) -> tuple[NDArray[np.floating], NDArray[np.floating], bool]:
    """Return the visible times and values, and whether they are decimated to each pixel column's extremes."""
    frames = (viewport.column_times - curve.start) * curve.rate
    first, last = np.clip([int(frames[0]), int(frames[-1]) + 2], 0, len(curve.values))
    step = (last - first) // len(frames)
    if step < 2:
        return curve.start + np.arange(first, last) / curve.rate, curve.values[first:last], False
    starts = np.arange(first // step * step, last, step)
    extremes = [extreme.reduceat(curve.values[:last], starts) for extreme in (np.minimum, np.maximum)]
    return np.repeat(curve.start + starts / curve.rate, 2), np.column_stack(extremes).ravel(), True


def _shade_dropouts(
    painter: QPainter, rect: QRectF, xs: NDArray[np.floating], is_missing: NDArray[np.bool]
) -> None:
    for first, last in find_runs(is_missing):
        left, right = xs[max(first - 1, 0)], xs[min(last, len(xs) - 1)]
        painter.fillRect(
            QRectF(left, rect.top(), max(right - left, 1), rect.height()), QColor(get_colours().bad_soft)
        )
