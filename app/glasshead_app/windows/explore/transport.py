"""Plays either word of a pair, or a segment of it, with the other head aligned phone by phone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from glasshead.animated_speech import AnimatedSpeech
from glasshead.audio import Sound
from glasshead.voice import change_speed
from glasshead_app.audio_devices import Player
from glasshead_app.core.jobs import LatestJob
from glasshead_app.windows.explore.pair_alignment import align_times, find_differing_ranges
from glasshead_app.windows.explore.pane import Pane

_FRAME_INTERVAL_MS = 16
_LOOP_PAUSE_SECONDS = 0.3


@dataclass(frozen=True)
class _Segment:
    """The audio of the interval from `start` to `end` seconds, played at `speed`."""

    start: float
    end: float
    speed: float
    sound: Sound


class Transport(QObject):
    position_changed = pyqtSignal(Pane)
    """The heads stopped at a new time; the argument is the active pane."""

    def __init__(self, panes: Sequence[Pane], parent: QObject) -> None:
        super().__init__(parent)
        self.speed, self.is_looping = 1.0, False
        self.active_pane = panes[0]
        self.player = Player(parent=self)
        self._panes = panes
        self._aligned_times: NDArray[np.float64] | None = None
        self._rest_time = 0.0
        self._segment: _Segment | None = None
        self._segment_job = LatestJob(self)
        self._frame_timer = QTimer(self)
        self._frame_timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._frame_timer.timeout.connect(self._follow_audio)
        self.player.finished.connect(self._on_playback_finished)
        for pane in panes:
            pane.toggled.connect(lambda pane=pane: self.toggle(pane))
            pane.timeline.scrubbed.connect(lambda time, pane=pane: self.seek(pane, time))
            pane.timeline.selected.connect(lambda pane=pane: self._play_selection(pane))

    @property
    def is_playing(self) -> bool:
        return self._segment_job.is_running or self._segment is not None

    def load_speeches(
        self,
        titles: Sequence[str],
        speeches: Sequence[AnimatedSpeech],
        *,
        rest_phone_index: int | None = None,
    ) -> None:
        """Show one or two `speeches`. Playback ends at `rest_phone_index`, or where two differ."""
        self.pause()
        self.active_pane, self._aligned_times = self._panes[0], None
        for index, pane in enumerate(self._panes):
            pane.setVisible(index < len(speeches))
            pane.speech = None
        for pane, title, speech in zip(self._panes, titles, speeches, strict=False):
            pane.show_speech(title, speech)
        if len(speeches) == 2:
            self._aligned_times = align_times(*speeches)
            for pane, indices in zip(self._panes, find_differing_ranges(*speeches), strict=True):
                pane.timeline.highlighted = indices
            rest_phone_index = self.active_pane.timeline.highlighted.start
        peaks = speeches[0].animation.peaks
        self._rest_time = 0.0 if rest_phone_index is None else peaks[min(rest_phone_index, len(peaks) - 1)]
        self.seek(self.active_pane, self._rest_time)

    def seek(self, pane: Pane, time: float) -> None:
        """Pause at `time` seconds in `pane`, and at the corresponding time in the other pane."""
        self.pause()
        self._show_time(pane, time)
        self.position_changed.emit(pane)

    def toggle(self, pane: Pane | None = None) -> None:
        """Play `pane`, by default the active one, or pause it if it is playing."""
        pane = pane or self.active_pane
        if self.is_playing and pane is self.active_pane:
            self.seek(pane, pane.timeline.time)
        else:
            self.play(pane)

    def play(self, pane: Pane) -> None:
        """Play the selected phones of `pane`, or all of its speech if there is no selection."""
        self.pause()
        if pane.speech is None:
            return
        self.active_pane, speech, speed = pane, pane.speech.speech, self.speed
        start, end = pane.timeline.selection or (0.0, speech.sound.duration)
        pause_seconds = _LOOP_PAUSE_SECONDS if pane.timeline.selection else 0

        def create_segment() -> _Segment:
            sound = change_speed(replace(speech, sound=speech.sound.crop(start, end)), speed).sound
            return _Segment(start, end, speed, sound.pad(0, pause_seconds))

        pane.play_button.set_icon("pause")
        self._segment_job.start(create_segment, self._play_segment)

    def pause(self) -> None:
        """Stop playback, leaving the heads at their current time."""
        self._segment_job.cancel()
        self._segment = None
        self._frame_timer.stop()
        self.player.stop()
        self.active_pane.play_button.set_icon("play")

    def _play_selection(self, pane: Pane) -> None:
        if pane.timeline.selection:
            self.play(pane)

    def _play_segment(self, segment: _Segment) -> None:
        self._segment = segment
        self.player.play(segment.sound)
        self._frame_timer.start(_FRAME_INTERVAL_MS)

    def _follow_audio(self) -> None:
        if segment := self._segment:
            self._show_time(
                self.active_pane, min(segment.start + self.player.get_position() * segment.speed, segment.end)
            )

    def _on_playback_finished(self) -> None:
        if self._segment and self.is_looping:
            self._play_segment(self._segment)
        elif self._segment and self.active_pane.timeline.selection:
            self.seek(self.active_pane, (self._segment.start + self._segment.end) / 2)
        elif self._segment:
            self.seek(self.active_pane, self._convert_time(self.active_pane, self._rest_time, self._panes[0]))

    def _convert_time(self, pane: Pane, time: float, source: Pane) -> float:
        if self._aligned_times is None or pane is source:
            return time
        return float(
            np.interp(
                time,
                self._aligned_times[self._panes.index(source)],
                self._aligned_times[self._panes.index(pane)],
            )
        )

    def _show_time(self, active_pane: Pane, time: float) -> None:
        self.active_pane = active_pane
        for pane in self._panes:
            pane.show_time(self._convert_time(pane, time, active_pane))
