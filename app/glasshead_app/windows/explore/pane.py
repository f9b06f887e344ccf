"""One word of the Explore page: its head, its timeline and its transport buttons."""

from functools import partial

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from glasshead.animated_speech import AnimatedSpeech
from glasshead.head import get_rest_pose
from glasshead_app.scene import HeadView
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.windows.explore.timeline import Timeline

_CLOCK_WIDTH = 48
_MAX_TITLE_LENGTH, _MAX_IPA_LENGTH = 24, 16


class Pane(QFrame):
    toggled = pyqtSignal()
    """The play button was pressed."""

    def __init__(self) -> None:
        super().__init__()
        self.speech: AnimatedSpeech | None = None
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # Time runs to the right in every language.
        self.head, self.timeline = HeadView(), Timeline()
        self.title, self._ipa = create_label(role="title"), create_label(role="large")
        self._clock = create_label(role="caption")
        self._clock.setFixedWidth(_CLOCK_WIDTH)
        self._clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.play_button = create_button(
            "", self.toggled.emit, icon="play", role="primary", tooltip=self.tr("Play or pause (Space)")
        )
        # A long sentence must not widen the window.
        self._ipa.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        heading = create_row(self.title, self._ipa, spacing=12)
        heading.setStretch(1, 1)
        layout = create_column(heading, self.head, self.timeline, self._create_button_row(), margin=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setProperty("role", "card")
        self.head.show_pose(get_rest_pose())

    def _create_button_row(self) -> QBoxLayout:
        actions = (
            (partial(self.timeline.step_phone, -1), "skip-previous", self.tr("Previous sound (←)")),
            (partial(self.timeline.step_time, -1), "chevron-left", self.tr("Back a little (Shift+←)")),
            (partial(self.timeline.step_time, 1), "chevron-right", self.tr("Forward a little (Shift+→)")),
            (partial(self.timeline.step_phone, 1), "skip-next", self.tr("Next sound (→)")),
        )
        buttons = [
            create_button("", action, icon=icon, role="quiet", tooltip=tooltip)
            for action, icon, tooltip in actions
        ]
        for button in (*buttons, self.play_button):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for button in buttons[1:3]:
            button.setAutoRepeat(True)
        row = create_row(None, *buttons[:2], self.play_button, *buttons[2:], None, self._clock, spacing=2)
        row.insertSpacing(0, _CLOCK_WIDTH)
        return row

    def show_speech(self, title: str, speech: AnimatedSpeech) -> None:
        """Show `speech` on the timeline, under `title`."""
        self.speech = speech
        self.title.setText(title if len(title) <= _MAX_TITLE_LENGTH else f"{title[: _MAX_TITLE_LENGTH - 1]}…")
        ipa = speech.speech.pronunciation.ipa
        self._ipa.setText(f"/{ipa}/" if len(ipa) <= _MAX_IPA_LENGTH else "")
        self.timeline.show_speech(speech.sound, speech.speech.phones, speech.animation.peaks)

    def show_time(self, time: float) -> None:
        """Move the playhead and the head to `time`, in seconds."""
        if self.speech:
            self.timeline.set_time(time)
            self._clock.setText(f"{self.timeline.time:.2f} s")
            self.head.show_pose(self.speech.animation.at(self.timeline.time))
