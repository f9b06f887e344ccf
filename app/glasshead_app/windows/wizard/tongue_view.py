"""The tongue contour estimated from the attempt, beside the target's."""

from dataclasses import dataclass
from functools import cache
from typing import override

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QPolygonF
from PyQt6.QtWidgets import QWidget

from glasshead.assessment import Judgement
from glasshead.audio import Sound
from glasshead.coils import synthesize
from glasshead.head import Animation, animate
from glasshead.head.distance_field import get_distance_field
from glasshead.tutoring import Attempt
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.theme import get_colours

_FIELD = QRectF(-84, -32, 96, 62)
"""The part of the midplane that is drawn, in mm: x forward, z up."""
_SAMPLES_PER_MM = 4
_FADE_MM = 7
_LEGEND_HEIGHT = 18


@dataclass(frozen=True)
class _Tongues:
    estimated: Animation
    expected: Animation
    roof: NDArray[np.uint8]


@cache
def _render_roof() -> NDArray[np.uint8]:
    """Return the opacity of the palate, velum and pharynx, from 0 to 255, fading with depth."""
    step = 1 / _SAMPLES_PER_MM
    z, x = np.mgrid[_FIELD.top() : _FIELD.bottom() : step, _FIELD.left() : _FIELD.right() : step]
    depth = -get_distance_field("roof").sample_distance(
        np.stack([x, np.zeros_like(x), z], axis=-1).reshape(-1, 3)
    )
    return (
        (255 * np.clip(0.5 + depth / step, 0, 1) * np.clip(1 - depth / _FADE_MM, 0, 1) ** 2)
        .astype(np.uint8)
        .reshape(x.shape)
    )


def _estimate_tongues(sound: Sound, judgement: Judgement) -> _Tongues:
    """Animate the estimate and the target without the teaching exaggeration, so that they are comparable."""
    from glasshead.inversion import estimate

    phones = [judged.timed for judged in judgement.phones if judged.end > judged.start]
    estimated, expected = estimate(sound, judgement=judgement), synthesize(phones, duration=sound.duration)
    return _Tongues(animate(trajectory=estimated), animate(trajectory=expected), _render_roof())


class TongueView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(110)
        self.setAccessibleName("The estimated tongue beside the target")
        self.tongues: _Tongues | None = None
        self._judgement: Judgement | None = None
        self._index = 0
        self._error_message = ""
        self._job = LatestJob(self)

    def show_attempt(self, attempt: Attempt | None, index: int | None) -> None:
        """Display the phone at `index` of `attempt`, estimating its articulation on a worker thread."""
        judgement = attempt.judgement if attempt and attempt.judgement and attempt.judgement.phones else None
        self._index = index or 0
        if judgement is not self._judgement:
            self._judgement, self.tongues, self._error_message = judgement, None, ""
            self._job.cancel()
            if attempt and judgement:
                self._job.start(
                    lambda: _estimate_tongues(attempt.sound, judgement), self._set_tongues, self._show_error
                )
        self.update()

    def _set_tongues(self, tongues: _Tongues) -> None:
        self.tongues = tongues
        self.update()

    def _show_error(self, error: Exception) -> None:
        self._error_message = str(error)
        self.update()

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        colours = get_colours()
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            font = painter.font()
            font.setPixelSize(12)
            painter.setFont(font)
            if self.tongues is None or self._judgement is None:
                painter.setPen(QColor(colours.muted))
                painter.drawText(
                    self.rect(), Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter, self._error_message
                )
                return
            judged = self._judgement.phones[self._index]
            legend = QRectF(0, self.height() - _LEGEND_HEIGHT, self.width(), _LEGEND_HEIGHT)
            painter.setPen(QColor(colours.bad))
            painter.drawText(legend, Qt.AlignmentFlag.AlignLeft, "╍╍ this attempt, estimated")
            painter.setPen(QColor(colours.accent))
            painter.drawText(legend, Qt.AlignmentFlag.AlignRight, f"━━ a right /{judged.phone.ipa}/")
            painter.setPen(QColor(colours.muted))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, "← lips")
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, "Shows direction, not contact")
            self._apply_midplane_transform(painter)
            self._paint_roof(painter, self.tongues.roof)
            for animation, colour, style in (
                (self.tongues.expected, colours.accent, Qt.PenStyle.SolidLine),
                (self.tongues.estimated, colours.bad, Qt.PenStyle.DashLine),
            ):
                painter.setPen(QPen(QColor(colour), 0.9, style, Qt.PenCapStyle.RoundCap))
                tongue = animation.at(judged.timed.middle).tongue
                painter.drawPolyline(QPolygonF([QPointF(x, z) for x, z in tongue.tolist()]))

    def _apply_midplane_transform(self, painter: QPainter) -> None:
        """Make `painter` use millimetres, with the lips to the left."""
        height = self.height() - 2 * _LEGEND_HEIGHT
        scale = min(self.width() / _FIELD.width(), height / _FIELD.height())
        painter.translate(self.width() / 2, self.height() / 2)
        painter.scale(-scale, -scale)
        painter.translate(-_FIELD.center())
        painter.setClipRect(_FIELD)

    def _paint_roof(self, painter: QPainter, roof: NDArray[np.uint8]) -> None:
        pixels = np.empty((*roof.shape, 4), np.uint8)
        pixels[:] = QColor(get_colours().muted).getRgb()
        pixels[..., 3] = roof
        data, (height, width) = pixels.tobytes(), roof.shape
        painter.drawImage(_FIELD, QImage(data, width, height, QImage.Format.Format_RGBA8888))
