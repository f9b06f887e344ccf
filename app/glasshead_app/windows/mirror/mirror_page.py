"""The Mirror page: the head follows a held vowel or sibilant, against the outline of the target."""

from functools import partial
from typing import override

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtGui import QCloseEvent, QHideEvent
from PyQt6.QtWidgets import QButtonGroup, QProgressBar, QWidget

from glasshead.advice import describe_production
from glasshead.assessment import ensure_encoder, run_acoustic_model
from glasshead.audio import Sound
from glasshead.errors import Progress
from glasshead.head import get_phone_pose, get_rest_pose, interpolate_poses
from glasshead.lessons import Course
from glasshead.tutoring.mirror import (
    SIBILANTS,
    VOWELS,
    WINDOW_SECONDS,
    MirrorEstimate,
    MirrorPair,
    list_mirror_pairs,
)
from glasshead_app.core.translation import get_interface_language, mark_left_to_right
from glasshead_app.scene import Cues, HeadView
from glasshead_app.widgets.basic import (
    create_button,
    create_card,
    create_column,
    create_label,
    create_row,
    set_role,
)
from glasshead_app.widgets.forms import create_caption, create_combo_box
from glasshead_app.widgets.page_parts import create_page_layout
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons, bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.mirror.gauge import TARGET_ZONE_WIDTH, Gauge
from glasshead_app.windows.mirror.voice_tracker import VoiceTracker

_FRAME_INTERVAL_MS = 25
_SMOOTHING_WEIGHT = 0.6
"""The fraction of the remaining distance to the latest estimate that the head moves in each frame."""
_PANEL_WIDTH = 440


def _load_acoustic_model(progress: Progress) -> None:
    ensure_encoder(progress)
    run_acoustic_model(Sound.create_silence(WINDOW_SECONDS, 16000))


class MirrorPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.estimate: MirrorEstimate | None = None
        self._course: Course | None = None
        self.head, self.gauge, self.status_bar = (
            HeadView(view="section", cues=Cues(airflow=False, place=False)),
            Gauge(),
            StatusBar(),
        )
        self.head.show_pose(get_rest_pose())
        self.tracker = VoiceTracker(self)
        self.tracker.estimated.connect(self._show_estimate)
        self.tracker.error_occurred.connect(self._on_tracking_failed)
        self._frame_timer = QTimer(self)
        self._frame_timer.timeout.connect(self._advance_frame)
        self.legend = create_label(
            self.tr(
                "The solid tongue is an estimate from your voice, not a measurement. The dashed line is the target."
            ),
            "muted",
            wrap=True,
        )
        self.legend.setAlignment(Qt.AlignmentFlag.AlignCenter)
        head_column = create_column(self.head, self.legend)
        head_column.setStretch(0, 1)
        body = create_row(head_column, self._create_panel(), spacing=12)
        self.setLayout(create_page_layout(self.status_bar, body))
        bind_shortcut(self, "Space", self.toggle_tracking)
        for index, button in enumerate(self.target_buttons):
            bind_shortcut(self, str(index + 1), button.click)
        bind_enter_to_buttons(self)

    def _create_panel(self) -> QWidget:
        self.pair_box = create_combo_box("")
        self.pair_box.activated.connect(lambda: self._select_target(0))
        self.target_buttons = [create_button("", partial(self._select_target, index)) for index in range(2)]
        group = QButtonGroup(self)
        for button in self.target_buttons:
            button.setCheckable(True)
            button.setFixedHeight(64)
            button.setStyleSheet("font-size: 22px;")
            group.addButton(button)
        contrast = QWidget()  # The gauge's ends must stay under their buttons in a right-to-left layout.
        contrast.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        contrast.setLayout(create_column(create_row(*self.target_buttons), self.gauge))
        self.description, self.message = create_label(wrap=True), create_label(role="note", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMinimumHeight(64)
        self.toggle_button = create_button(
            self.tr("Start  (Space)"), self.toggle_tracking, icon="microphone", role="primary"
        )
        self.toggle_button.setFixedHeight(52)
        meter = QProgressBar()
        meter.setAccessibleName(self.tr("Microphone level"))
        self.tracker.recorder.level_changed.connect(lambda level: meter.setValue(round(100 * level)))
        panel = create_card(
            create_column(
                create_label(self.tr("Mirror"), "title"),
                create_column(create_caption(self.tr("Sounds"), self.pair_box), self.pair_box, spacing=4),
                create_column(create_label(self.tr("Your target"), "muted"), contrast, spacing=4),
                *(self.message, self.description, None),
                create_column(self.toggle_button, meter, spacing=4),
                spacing=14,
                margin=20,
            )
        )
        panel.setFixedWidth(_PANEL_WIDTH)
        return panel

    @property
    def pair(self) -> MirrorPair:
        return self.pair_box.currentData()

    def set_course(self, course: Course) -> None:
        """List the contrasts that can be held, those of `course` first."""
        if course != self._course:
            self._course = course
            self.pair_box.clear()
            for pair in list_mirror_pairs(course):
                self.pair_box.addItem(" / ".join(word.text for word in pair.words), pair)
            self._select_target(0)
        self.toggle_button.setFocus()

    def _select_target(self, target_index: int) -> None:
        for button, word, phone in zip(self.target_buttons, self.pair.words, self.pair.phones, strict=True):
            button.setText(mark_left_to_right(f"{word.text}  /{phone.ipa}/"))
            button.setAccessibleName(word.text)
        target = self.pair.phones[target_index]
        self.target_buttons[target_index].setChecked(True)
        self.gauge.target_index = target_index
        self.tracker.family = VOWELS if target.is_vowel else SIBILANTS
        self.description.setText(
            describe_production(self.pair.words[target_index].text, target, get_interface_language())
        )
        self.head.show_outline(get_phone_pose(target))
        self._show_estimate(None)

    def toggle_tracking(self) -> None:
        """Start following the microphone, once the acoustic model is loaded, or stop."""
        if self.tracker.is_running or self.status_bar.is_busy:
            self._stop_tracking()
        else:
            self.status_bar.run_job(_load_acoustic_model, lambda _: self._start_tracking())

    def _start_tracking(self) -> None:
        self.tracker.start()
        self._frame_timer.start(_FRAME_INTERVAL_MS)
        self._update_toggle_button()

    def _stop_tracking(self) -> None:
        self.status_bar.cancel()
        self.tracker.stop()
        self._frame_timer.stop()
        self.head.show_pose(get_rest_pose())
        self._update_toggle_button()

    def _on_tracking_failed(self, message: str) -> None:
        self._stop_tracking()
        self.status_bar.show_error(message)

    def _update_toggle_button(self) -> None:
        is_running = self.tracker.is_running
        self.toggle_button.setText(self.tr("Stop  (Space)") if is_running else self.tr("Start  (Space)"))
        self.toggle_button.setAccessibleName(self.toggle_button.text())
        set_role(self.toggle_button, "danger" if is_running else "primary")
        self.toggle_button.set_icon("stop" if is_running else "microphone")
        self._show_estimate(None)

    def _show_estimate(self, estimate: MirrorEstimate | None) -> None:
        if self._course is None:
            return
        self.estimate, target_index = estimate, self.gauge.target_index
        balance = estimate.compute_balance(self.pair) if estimate else None
        self.gauge.set_position(balance)
        role, word = "note", self.pair.words[target_index].text
        if not self.tracker.is_running:
            template = self.tr("Press Start, then hold the sound /{phone}/ of “{word}”.")
        elif estimate is None:
            template = self.tr("Hold the sound /{phone}/ of “{word}”.")
        elif balance is None:
            template, role = self.tr("That sounds like neither. Try /{phone}/ as in “{word}”."), "warning"
        elif abs(balance - target_index) <= TARGET_ZONE_WIDTH:
            template, role = self.tr("That sounds like “{word}”. Hold it!"), "good"
        elif self.pair.is_voicing_contrast and self.pair.phones[target_index].voiced:
            template, role = self.tr("Add your voice, so that your throat buzzes."), "warning"
        elif self.pair.is_voicing_contrast:
            template, role = self.tr("Switch your voice off, and only hiss."), "warning"
        elif abs(balance - target_index) < 1 - TARGET_ZONE_WIDTH:
            template, role = self.tr("That is between the two. Move towards the dashed line."), "warning"
        else:
            template, role = self.tr("That sounds like “{other}”. Move towards the dashed line."), "warning"
        other = self.pair.words[1 - target_index].text
        self.message.setText(
            template.format(phone=self.pair.phones[target_index].ipa, word=word, other=other)
        )
        if self.message.property("role") != role:
            set_role(self.message, role)

    def _advance_frame(self) -> None:
        current, latest = self.head.pose, self.estimate.pose if self.estimate else get_rest_pose()
        is_close = abs(latest.values - current.values).max() < 0.05
        self.head.show_pose(latest if is_close else interpolate_poses(current, latest, _SMOOTHING_WEIGHT))

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        if self.tracker.is_running or self.status_bar.is_busy:
            self._stop_tracking()
        super().hideEvent(a0)

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.tracker.stop()
        self._frame_timer.stop()
        self.head.close()
        super().closeEvent(a0)
