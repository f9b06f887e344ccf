"""Presents a question's stimuli in sequence, and measures the onset of the last one."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import override

import numpy as np
from PyQt6.QtCore import QPointF, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PyQt6.QtWidgets import QWIDGETSIZE_MAX, QStackedWidget, QWidget

from glasshead.experiments import Clip, Presentation, Stimuli
from glasshead.head import Animation, Control, animate, get_rest_pose
from glasshead_app.audio_devices import Player
from glasshead_app.core.icons import get_icon
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.theme import get_colours
from glasshead_app.scene import NO_CUES, Cues, HeadView
from glasshead_app.widgets.basic import create_label

_POLL_INTERVAL_MS = 4
_ASPECT = 4 / 3
_CROSS_RADIUS = 14
_MOUTH_POSITION_MM = np.array([0.0, 0.0, -2.0])


@dataclass(frozen=True)
class _LoadedStimulus:
    presentation: Presentation
    clip: Clip
    animation: Animation | None


def _load_stimulus(stimuli: Stimuli, presentation: Presentation) -> _LoadedStimulus:
    clip = stimuli.load_clip(presentation)
    if clip.trajectory is None:
        return _LoadedStimulus(presentation, clip, None)
    animation = animate(
        clip.phones,
        clip.trajectory,
        speaker=stimuli.get_speaker(presentation.condition),
        duration=clip.duration,
        teaching=not presentation.condition.coils_only,
        language=stimuli.language,
    )
    return _LoadedStimulus(presentation, clip, animation)


class _FixationCross(QWidget):
    position: QPointF | None = None
    """None is the centre."""

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        centre = QPointF(self.width() / 2, self.height() / 2) if self.position is None else self.position
        with QPainter(self) as painter:
            painter.setPen(QPen(QColor(get_colours().text), 3))
            for arm in (QPointF(_CROSS_RADIUS, 0), QPointF(0, _CROSS_RADIUS)):
                painter.drawLine(centre - arm, centre + arm)


class StimulusPresenter(QStackedWidget):
    """Shows a blank screen, a fixation cross, the head, an audio icon or a word."""

    caption_changed = pyqtSignal(str)
    started = pyqtSignal()
    """The last stimulus reached its onset."""
    finished = pyqtSignal()
    error_occurred = pyqtSignal(str)

    def __init__(self, stimuli: Stimuli) -> None:
        super().__init__()
        self.head = HeadView(view="front", cues=NO_CUES)
        self.head.set_locked(True)
        self.head.canvas.frameSwapped.connect(self._on_frame_swapped)
        self.onset: float | None = None
        """When the last stimulus was first heard or seen, on the monotonic clock."""
        self.dropped_frames = self.sound_dropouts = 0
        self._stimuli = stimuli
        self._blank, self._audio_icon = QWidget(), create_label()
        self._audio_icon.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._audio_icon.setPixmap(get_icon("volume-high", get_colours().muted).pixmap(96, 96))
        self.fixation_cross, self._text_label = _FixationCross(), create_label(role="word", wrap=True)
        self._text_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for page in (self._blank, self.fixation_cross, self._text_label, self._audio_icon, self.head):
            self.addWidget(page)
        self._player: Player | None = None
        self._job = LatestJob(self)
        self._queue: list[_LoadedStimulus] = []
        self._current: _LoadedStimulus | None = None
        self._rendered_looks: set[object] = set()
        self._start_time = self._gap = self._fixation = 0.0
        self._gap_timer = self._create_timer(self._on_gap_finished, is_single_shot=True)
        self._poll_timer = self._create_timer(self._poll_position, is_single_shot=False)

    @override
    def resizeEvent(self, a0: QResizeEvent | None) -> None:
        """Keep the head at 4:3, so that its framing and rendering cost do not depend on the screen's width."""
        has_head = self.maximumHeight() == QWIDGETSIZE_MAX
        side_margin = max(0, (self.width() - round(self.height() * _ASPECT)) // 2) if has_head else 0
        self.setContentsMargins(side_margin, 0, side_margin, 0)
        super().resizeEvent(a0)

    @override
    def minimumSizeHint(self) -> QSize:
        return QSize(200, 150)

    def _create_timer(self, slot: Callable[[], None], *, is_single_shot: bool) -> QTimer:
        timer = QTimer(self)
        timer.setTimerType(Qt.TimerType.PreciseTimer)
        timer.setSingleShot(is_single_shot)
        timer.timeout.connect(slot)
        return timer

    def present(self, presentations: Sequence[Presentation], gap: float, fixation: float = 0.0) -> None:
        """Play `presentations`, which may be empty, and then emit `finished`.

        Parameters
        ----------
        presentations
            All are loaded during the first gap.
        gap
            Seconds of blank screen before each.
        fixation
            Seconds of fixation cross after the first gap, where the mouth will be.
        """
        self.clear()
        self._gap, self._fixation, request_time = gap, fixation, time.monotonic()
        if self._player is None and any(presentation.modality != "video" for presentation in presentations):
            self._player = Player(parent=self)
            self._player.error_occurred.connect(self._on_player_error)

        def on_loaded(loaded: list[_LoadedStimulus]) -> None:
            self._queue = loaded
            self._start_gap(gap - (time.monotonic() - request_time))

        stimuli = self._stimuli
        self._job.start(
            lambda: [_load_stimulus(stimuli, presentation) for presentation in presentations],
            on_loaded,
            lambda error: self.error_occurred.emit(str(error)),
        )

    def show_text(self, text: str) -> None:
        """Show `text` in large type, in place of a stimulus."""
        self._text_label.setText(text)
        self.setCurrentWidget(self._text_label)

    def clear(self) -> None:
        """Stop playback, and show a blank screen."""
        self._job.cancel()
        self._gap_timer.stop()
        self._end_current()
        self._queue, self.onset = [], None
        self.setCurrentWidget(self._blank)
        self.caption_changed.emit("")

    def release_output_device(self) -> None:
        """Close the output device. The next audible stimulus reopens it."""
        self.clear()
        if self._player:
            self._player.close()
            self._player.deleteLater()
            self._player = None

    def _on_player_error(self, message: str) -> None:
        self.release_output_device()
        self.error_occurred.emit(message)

    def _start_gap(self, seconds: float) -> None:
        """Blank the screen for `seconds`, and set up the hidden head so that no earlier view or pose is shown."""
        self.setCurrentWidget(self._blank)
        self.caption_changed.emit("")
        if self._queue and self._queue[0].animation:
            condition = self._queue[0].presentation.condition
            self.head.set_view(condition.view)
            self.head.set_cues(Cues("voicing" in condition.cues, "airflow" in condition.cues, place=False))
            self.head.show_pose(get_rest_pose())
            if (look := (condition.view, condition.cues)) not in self._rendered_looks:
                self._rendered_looks.add(look)
                self.head.grab_image()  # Compiles the shaders before the stimulus starts.
        self._gap_timer.start(max(0, round(1000 * seconds)))

    def _on_gap_finished(self) -> None:
        if self._fixation:
            self.fixation_cross.position = (
                self._locate_mouth() if self._queue and self._queue[0].animation else None
            )
            self.setCurrentWidget(self.fixation_cross)
            self._gap_timer.start(round(1000 * self._fixation))
            self._fixation = 0.0
        elif self._queue:
            self._start_next_stimulus()
        else:
            self.finished.emit()

    def _locate_mouth(self) -> QPointF:
        area = self.contentsRect()
        x, y = self.head.scene.camera.project(_MOUTH_POSITION_MM, (area.width(), area.height()))
        return QPointF(x, area.height() - y)

    def _start_next_stimulus(self) -> None:
        self._current = current = self._queue.pop(0)
        self.caption_changed.emit(current.presentation.caption)
        self.setCurrentWidget(self.head if current.animation else self._audio_icon)
        self._start_time = time.monotonic()
        if current.clip.sound and self._player:
            self._player.play(current.clip.sound)
        if current.animation:
            self.head.play(current.animation, self._get_position)
        self._poll_timer.start(_POLL_INTERVAL_MS)

    def _get_position(self) -> float:
        if self._current and self._current.clip.sound and self._player:
            return self._player.get_position()
        return time.monotonic() - self._start_time

    def _is_onset_due(self, position: float) -> bool:
        if self._current is None or self._queue or self.onset is not None:
            return False
        return position >= self._current.clip.onset

    def _set_onset(self, onset_time: float) -> None:
        self.onset = onset_time
        self.started.emit()

    def _on_frame_swapped(self) -> None:
        """Set the onset of a silent clip when its first speech frame reaches the screen."""
        if (
            self._current
            and not self._current.clip.sound
            and self._is_onset_due(self.head.pose[Control.TIME])
        ):
            self._set_onset(time.monotonic())

    def _poll_position(self) -> None:
        if self._current is None:
            return
        clip, position, now = self._current.clip, self._get_position(), time.monotonic()
        if self._is_onset_due(position) and (clip.sound or position >= clip.duration):
            # Derived from the playback position, so that a late poll does not delay the onset.
            self._set_onset(now - (min(position, clip.duration) - clip.onset))
        if self._current is None or position < clip.duration:
            return
        self._end_current()
        if self._queue:
            self._start_gap(self._gap)
        else:
            self.finished.emit()

    def _end_current(self) -> None:
        self._poll_timer.stop()
        if self._current and self._current.animation:
            self.dropped_frames += self.head.dropped_frames
            self.head.stop()
        if self._current and self._current.clip.sound and self._player:
            self.sound_dropouts += self._player.dropouts
            self._player.stop()
        self._current = None
