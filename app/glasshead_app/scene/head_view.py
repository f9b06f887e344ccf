"""The head as a widget."""

import re
import time
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, override

import numpy as np
from PyQt6.QtCore import QEvent, QObject, QPointF, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QImage, QMouseEvent, QWheelEvent
from PyQt6.QtWidgets import QVBoxLayout, QWidget
from pyvistaqt import QtInteractor
from vtkmodules.vtkCommonCore import vtkCommand
from vtkmodules.vtkRenderingCore import vtkRenderWindow

from glasshead.head import Animation, Pose
from glasshead_app.core.theme import get_colours, theme
from glasshead_app.core.workarounds import retain_opengl_context
from glasshead_app.scene.attempt_overlay import AttemptOverlay
from glasshead_app.scene.camera import Camera
from glasshead_app.scene.cues import DEFAULT_CUES, Cues, Inset
from glasshead_app.scene.scene_graph import SceneGraph

if TYPE_CHECKING:
    from glasshead.advice import Change

FRAME_SECONDS = 1 / 60
MULTISAMPLE_COUNT = 4
_LATE_SECONDS = 1 / 25
"""Wang's frame period. A longer interval between two frames counts as dropped frames."""
_SOFTWARE_DRIVER = re.compile("renderer string:.*(llvmpipe|softpipe|software|basic render)", re.IGNORECASE)
_GL_RGB8 = 0x8051
"""With no alpha channel, the canvas need not clear it after every frame."""
_IDLE_MILLISECONDS = 160
_DEGREES_PER_PIXEL = 0.4
_INTERCEPTED_EVENTS = {
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseMove,
    QEvent.Type.Wheel,
    QEvent.Type.KeyPress,
    QEvent.Type.KeyRelease,
}


class _Canvas(QtInteractor):
    @override
    def initializeGL(self) -> None:
        super().initializeGL()
        retain_opengl_context(self.context())


class HeadView(QWidget):
    """Drag to orbit, scroll to zoom, double-click to reset. It draws only when something has changed."""

    finished = pyqtSignal()
    """An animation reached its end. `stop` does not emit it."""

    def __init__(
        self, parent: QWidget | None = None, *, view: str = "cutaway", cues: Cues = DEFAULT_CUES
    ) -> None:
        super().__init__(parent)
        self.dropped_frames = 0
        self.frame_count = 0
        self._animation: Animation | None = None
        self._clock: Callable[[], float] = time.perf_counter
        self._last_frame_time: float | None = None
        self._is_locked = self._is_hardware_driver = False
        self._last_mouse_position = QPointF()
        self.canvas = _Canvas(self, auto_update=False, multi_samples=0, lighting="none")
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setAcceptDrops(False)
        self.canvas.setTextureFormat(_GL_RGB8)
        self.canvas.installEventFilter(self)
        self.scene = SceneGraph(self.canvas.renderer, view, cues)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.canvas)
        self.setAccessibleName("Talking head")
        self._frame_timer = QTimer(self)
        self._frame_timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._frame_timer.setInterval(int(1000 * FRAME_SECONDS))
        self._frame_timer.timeout.connect(self._on_frame_timer)
        self._idle_timer = QTimer(self)
        self._idle_timer.setSingleShot(True)
        self._idle_timer.setInterval(_IDLE_MILLISECONDS)
        self._idle_timer.timeout.connect(self.canvas.update)
        # Every render, even a grab, starts here. A strong reference from VTK would keep the widget alive.
        prepare = weakref.WeakMethod(self._prepare_frame)
        self._render_window.AddObserver(vtkCommand.StartEvent, lambda *_: (method := prepare()) and method())
        theme.changed.connect(self._apply_theme)
        self._apply_theme()

    @property
    def _render_window(self) -> vtkRenderWindow:
        assert self.canvas.render_window is not None
        return self.canvas.render_window

    @property
    def view(self) -> str:
        return self.scene.view_name

    @property
    def cues(self) -> Cues:
        return self.scene.cues

    @property
    def pose(self) -> Pose:
        return self.scene.pose

    @property
    def is_playing(self) -> bool:
        return self._animation is not None

    def set_view(self, name: str) -> None:
        """Switch to the view called `name`, one of `VIEWS`, and reset the camera."""
        self.scene.set_view(name)
        self._request_frame()

    def set_cues(self, cues: Cues) -> None:
        """Set which overlays and insets are drawn."""
        self.scene.cues = cues
        self._request_frame()

    def set_locked(self, is_locked: bool) -> None:
        """Ignore the mouse while `is_locked`."""
        self._is_locked = is_locked

    def reset_camera(self) -> None:
        """Undo any orbit and zoom."""
        self._move_camera(self.scene.view.camera)

    def show_pose(self, pose: Pose) -> None:
        """Stop any animation, and show `pose`."""
        self.stop()
        if not np.array_equal(pose.values, self.scene.pose.values):
            self.scene.pose = pose
            self._request_frame()

    def show_difference(self, attempt: Pose, target: Pose, change: Change | None = None) -> None:
        """Show `target` with the outline of `attempt`, arrows and an inset, until `clear_difference`.

        The inset is the one for the advised `change`, or without it the one in which the poses differ most.
        """
        self.scene.show_difference(attempt, target, change)
        self.show_pose(target)
        self._request_frame()

    def clear_difference(self) -> None:
        """Remove the attempt's outline, and close the focus inset."""
        if self.scene.attempt or self.scene.focus_inset:
            self.scene.clear_difference()
            self._request_frame()

    def show_outline(self, pose: Pose | None) -> None:
        """Keep the tongue and lips of `pose` as a dashed outline, without arrows or an inset. None removes it."""
        self.scene.attempt = None if pose is None else AttemptOverlay(pose, None)
        self._request_frame()

    def set_focus_inset(self, inset: Inset | None) -> None:
        """Show and highlight `inset`, in addition to those of the cues, until `clear_difference`."""
        if inset is not self.scene.focus_inset:
            self.scene.focus_inset = inset
            self._request_frame()

    def play(self, animation: Animation, clock: Callable[[], float] | None = None) -> None:
        """Follow `clock`, in seconds, or else the time from now. Each frame reads it as it is drawn."""
        start = time.perf_counter()
        self._animation, self._clock = animation, clock or (lambda: time.perf_counter() - start)
        self.dropped_frames, self._last_frame_time = 0, None
        self._frame_timer.start()
        self._request_frame()

    def stop(self) -> None:
        """Stop the animation at its current pose."""
        self._frame_timer.stop()
        self._animation = None

    def grab_image(self) -> np.ndarray:
        """Return the displayed image, shape (height, width, 3)."""
        image = self.canvas.grabFramebuffer().convertToFormat(QImage.Format.Format_RGBX8888)
        pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
        return pixels.reshape(image.height(), image.width(), 4)[..., :3].copy()

    @override
    def sizeHint(self) -> QSize:
        return QSize(560, 480)

    @override
    def closeEvent(self, event: QCloseEvent | None) -> None:
        self.stop()
        self._idle_timer.stop()
        self.canvas.close()
        super().closeEvent(event)

    @override
    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        assert event is not None
        if event.type() == QEvent.Type.Resize:
            self._idle_timer.start()
        elif event.type() in _INTERCEPTED_EVENTS:
            if not self._is_locked:
                self._handle_mouse_event(event)
            return True
        return False

    def _handle_mouse_event(self, event: QEvent) -> None:
        camera = self.scene.camera
        if isinstance(event, QWheelEvent):
            self._move_camera(camera.zoom_by(1.001 ** event.angleDelta().y()))
        elif event.type() == QEvent.Type.MouseButtonDblClick:
            self.reset_camera()
        elif isinstance(event, QMouseEvent):
            drag, self._last_mouse_position = (
                (event.position() - self._last_mouse_position) * _DEGREES_PER_PIXEL,
                event.position(),
            )
            if event.type() == QEvent.Type.MouseMove and event.buttons() and self.scene.view.can_orbit:
                self._move_camera(camera.orbit_by(-drag.x(), drag.y()))

    def _move_camera(self, camera: Camera) -> None:
        if camera != self.scene.camera:
            self.scene.camera = camera
            self._request_frame()

    def _apply_theme(self) -> None:
        self.scene.set_background(get_colours().scene)
        self.canvas.update()

    def _request_frame(self) -> None:
        self._idle_timer.start()
        self.canvas.update()

    def _on_frame_timer(self) -> None:
        assert self._animation is not None
        if self._clock() < self._animation.duration:
            self._request_frame()
        else:
            self.show_pose(self._animation.at(self._animation.duration))
            self.finished.emit()

    def _prepare_frame(self) -> None:
        window = self._render_window
        if self.frame_count == 1:
            self._is_hardware_driver = not _SOFTWARE_DRIVER.search(window.ReportCapabilities())
        if self._animation:
            now = time.perf_counter()
            self.dropped_frames += int((now - (self._last_frame_time or now)) / _LATE_SECONDS)
            self._last_frame_time = now
            self.scene.pose = self._animation.at(self._clock())
        is_multisampled = self._is_hardware_driver or not (self._animation or self._idle_timer.isActive())
        window.SetMultiSamples(MULTISAMPLE_COUNT if is_multisampled else 0)
        self.scene.prepare_frame(window.GetSize())
        self.frame_count += 1
