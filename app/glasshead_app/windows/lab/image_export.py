"""Exports the time plots as a figure, and the head with the plots as a video."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QBuffer, QMarginsF, QObject, QRect, QSize, QSizeF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PyQt6.QtSvg import QSvgGenerator

from glasshead.audio import Sound
from glasshead.errors import GlassheadError, Progress
from glasshead_app.core.theme import LIGHT, get_colours, theme
from glasshead_app.windows.lab.overlays import MOTION_NAMES, OVERLAY_COLOURS
from glasshead_app.windows.lab.recording_view import RecordingView

FIGURE_SUFFIXES = (".pdf", ".svg", ".png")
VIDEO_FPS = 50
MAX_VIDEO_SECONDS = 120
_PNG_SCALE = 3
_CAPTION_HEIGHT = 26
_POLL_SECONDS = 0.1


def _paint_caption(painter: QPainter, view: RecordingView, origin: str, width: int) -> None:
    """Name the file, the origin of the motion, the filter, and each overlay in its colour."""
    title = (
        f"{view.loaded_recording.recording.path.name[:40]}, {origin.lower()}, {view.filter_box.currentText()}"
    )
    entries = [(title, get_colours().text)]
    entries += [(f"— {MOTION_NAMES[kind]}", OVERLAY_COLOURS[kind]) for kind in view.get_checked_overlays()]
    font, left = view.font(), 6
    font.setPixelSize(12)
    painter.setFont(font)
    for text, colour in entries:
        painter.setPen(QColor(colour))
        painter.drawText(QRect(left, 0, width - left, _CAPTION_HEIGHT), Qt.AlignmentFlag.AlignVCenter, text)
        left += painter.fontMetrics().horizontalAdvance(text) + 16


def render_figure(view: RecordingView, suffix: str) -> bytes:
    """Return the visible time plots, in the light theme, as a file of the type `suffix` in `FIGURE_SUFFIXES`."""
    size = view.plots.size() + QSize(0, _CAPTION_HEIGHT)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".pdf":
        device = QPdfWriter(buffer)
        device.setResolution(72)
        device.setPageSize(
            QPageSize(QSizeF(size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        device.setPageMargins(QMarginsF())
    elif suffix == ".svg":
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        device.setOutputDevice(buffer)
        device.setSize(size)
        device.setViewBox(QRect(0, 0, size.width(), size.height()))
    else:
        device = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
        device.setDevicePixelRatio(_PNG_SCALE)
    screen_colours, theme.colours = theme.colours, LIGHT
    try:
        with QPainter(device) as painter:
            painter.fillRect(0, 0, size.width(), size.height(), QColor(LIGHT.surface))
            _paint_caption(painter, view, view.loaded_recording.recording.trajectory.origin, size.width())
            painter.translate(0, _CAPTION_HEIGHT)
            view.plots.paint_static_layer(painter, is_figure=True)
    finally:
        theme.colours = screen_colours
    if isinstance(device, QImage):
        device.save(buffer, "PNG", 80)
    return buffer.data().data()


class VideoExporter(QObject):
    """Encodes on a worker thread, and requests each frame from `view` on the GUI thread."""

    _frame_requested = pyqtSignal(float, object, object)

    def __init__(self, view: RecordingView) -> None:
        super().__init__(view)
        self._view = view
        self._frame_requested.connect(self._deliver_frame, Qt.ConnectionType.QueuedConnection)

    def create_job(self, path: Path) -> Callable[[Progress], None]:
        """Return the work that writes the selection, or else the visible range, to the MP4 file `path`."""
        plots, sound = self._view.plots, self._view.loaded_recording.sound
        start, end = plots.selection or (plots.start, plots.start + plots.visible_seconds)
        width, height = self._view.sagittal.width() + plots.width(), plots.height() + _CAPTION_HEIGHT
        size = QSize(width + -width % 4, height + height % 2)
        excerpt = sound.crop(start, end) if sound else Sound.create_silence(0, 8000)

        def iterate_frames(progress: Progress) -> Iterator[NDArray[np.uint8]]:
            frame_count = math.ceil((end - start) * VIDEO_FPS)
            for index in range(frame_count):
                frame: Future[NDArray[np.uint8]] = Future()
                progress(index / frame_count, "Writing the video")
                self._frame_requested.emit(min(start + (index + 0.5) / VIDEO_FPS, end), size, frame)
                while not wait([frame], _POLL_SECONDS).done:
                    progress(index / frame_count, "Writing the video")  # Raises if the job is cancelled.
                yield frame.result()

        def write_video(progress: Progress) -> None:
            from glasshead_app.export.encoding import write_mp4

            if end - start > MAX_VIDEO_SECONDS:
                raise GlassheadError(
                    f"A video may last {MAX_VIDEO_SECONDS} s, got {end - start:.0f} s; select a shorter range."
                )
            audio = excerpt if len(excerpt.samples) else None
            write_mp4(path, iterate_frames(progress), (size.width(), size.height()), VIDEO_FPS, audio)

        return write_video

    def _deliver_frame(self, time: float, size: QSize, frame: Future[NDArray[np.uint8]]) -> None:
        try:
            frame.set_result(self._render_frame(time, size))
        except Exception as error:
            frame.set_exception(error)

    def _render_frame(self, time: float, size: QSize) -> NDArray[np.uint8]:
        view = self._view
        view.seek_to(time)
        head_pixels = view.head.grab_image()
        head_bytes, (head_height, head_width, _) = head_pixels.tobytes(), head_pixels.shape
        head_image = QImage(head_bytes, head_width, head_height, 3 * head_width, QImage.Format.Format_RGB888)
        image = QImage(size, QImage.Format.Format_RGBX8888)
        image.fill(QColor(get_colours().surface))
        left_width = view.sagittal.width()
        head_rect = QRect(0, _CAPTION_HEIGHT, left_width, left_width * head_height // head_width)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            _paint_caption(painter, view, f"head {view.badge.text()}", size.width())
            painter.drawImage(head_rect, head_image)
            painter.drawPixmap(0, size.height() - view.sagittal.height(), view.sagittal.grab())
            painter.drawPixmap(left_width, _CAPTION_HEIGHT, view.plots.grab())
        bits = image.constBits()
        assert bits is not None
        pixels = np.frombuffer(bits.asstring(image.sizeInBytes()), np.uint8)
        return pixels.reshape(size.height(), size.width(), 4)[..., :3]
