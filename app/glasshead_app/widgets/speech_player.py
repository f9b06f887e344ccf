"""The head widget, synchronized to its own audio player."""

from collections.abc import Callable
from typing import override

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QCloseEvent, QHideEvent
from PyQt6.QtWidgets import QWidget

from glasshead.animated_speech import AnimatedSpeech
from glasshead.audio import Sound
from glasshead.head import Animation, get_rest_pose
from glasshead_app.audio_devices import Player
from glasshead_app.scene import DEFAULT_CUES, Cues, HeadView
from glasshead_app.widgets.basic import create_column

type FinishedCallback = Callable[[], object]


class SpeechPlayer(QWidget):
    """Plays speech on a `HeadView`. Hiding the widget stops playback and releases the output device.

    Every `play_*` method replaces the current playback, whose `on_finished` is then never called.
    """

    finished = pyqtSignal()
    """Playback reached its end. Not emitted after `stop`."""
    error_occurred = pyqtSignal(str)
    """The output device failed. Playback continues silently."""

    def __init__(self, *, view: str = "cutaway", cues: Cues = DEFAULT_CUES) -> None:
        super().__init__()
        self.view = HeadView(view=view, cues=cues)
        self.player = Player(parent=self)
        self._on_finished: FinishedCallback | None = None
        self._is_silent_playback = False
        self.player.finished.connect(self._finish_playback)
        self.player.error_occurred.connect(self.error_occurred)
        self.view.finished.connect(self._on_animation_finished)
        self.setLayout(create_column(self.view))

    @property
    def is_playing(self) -> bool:
        return self.player.is_playing or self._is_silent_playback

    def get_position(self) -> float:
        """Return the audio position in seconds; infinite when no audio is playing."""
        return self.player.get_position()

    def play_speech(self, speech: AnimatedSpeech, on_finished: FinishedCallback | None = None) -> None:
        """Play `speech` with the head following the audio clock. `on_finished` runs when the audio ends."""
        self.play_audio(speech.sound, on_finished, animation=speech.animation)

    def play_audio(
        self, sound: Sound, on_finished: FinishedCallback | None = None, *, animation: Animation | None = None
    ) -> None:
        """Play `sound`. Without `animation` the head is at rest, so that it does not reveal the word."""
        self.show_rest_pose()
        self.play_voice_over(sound, on_finished)
        if animation:
            self.view.play(animation, self.player.get_position)

    def play_voice_over(self, sound: Sound, on_finished: FinishedCallback | None = None) -> None:
        """Play `sound` and leave the head's pose, overlay and animation unchanged."""
        self._on_finished, self._is_silent_playback = on_finished, False
        self.player.play(sound)

    def play_animation(self, animation: Animation, on_finished: FinishedCallback | None = None) -> None:
        """Play `animation` without audio, keeping any difference overlay."""
        self.stop()
        self._on_finished, self._is_silent_playback = on_finished, True
        self.view.play(animation)

    def stop_audio(self) -> None:
        """Stop the audio and discard `on_finished`. An animation on its own clock continues."""
        self._on_finished, self._is_silent_playback = None, False
        self.player.stop()

    def stop(self) -> None:
        """Stop audio and animation, leaving the head in its current pose."""
        self.stop_audio()
        self.view.stop()

    def show_rest_pose(self) -> None:
        """Stop playback, remove any overlay and show the rest pose."""
        self.stop()
        self.view.clear_difference()
        self.view.show_pose(get_rest_pose())

    def _on_animation_finished(self) -> None:
        if self._is_silent_playback:
            self._finish_playback()

    def _finish_playback(self) -> None:
        on_finished, self._on_finished, self._is_silent_playback = self._on_finished, None, False
        self.finished.emit()
        if on_finished:
            on_finished()

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.view.close()
        super().closeEvent(a0)

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        if not (a0 and a0.spontaneous()):  # A spontaneous event means that the window was only minimized.
            self.stop()
            self.player.close()
        super().hideEvent(a0)
