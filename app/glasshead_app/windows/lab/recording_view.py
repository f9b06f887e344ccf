"""One open recording: the head, the linked plots and their controls."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PyQt6.QtCore import QSignalBlocker, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QShortcut
from PyQt6.QtWidgets import QCheckBox, QScrollBar, QSizePolicy, QWidget

from glasshead.audio import Sound
from glasshead.coils import Origin, Speaker, Trajectory
from glasshead.errors import GlassheadError
from glasshead.head import Animation, animate
from glasshead.recordings import Recording
from glasshead_app.audio_devices import Player
from glasshead_app.core.icons import get_icon
from glasshead_app.core.jobs import LatestJob
from glasshead_app.scene import NO_CUES, VIEW_TITLES, HeadView
from glasshead_app.widgets.basic import (
    create_button,
    create_card,
    create_column,
    create_label,
    create_row,
    set_role,
    set_tooltip,
)
from glasshead_app.widgets.forms import create_combo_box, select_value
from glasshead_app.windows.lab.lanes import LabelLane, Lane, Spectrogram, Waveform
from glasshead_app.windows.lab.overlays import (
    ESTIMATE,
    MOTION_NAMES,
    OVERLAY_COLOURS,
    OVERLAYS,
    RECORDED,
    Motion,
    create_motion,
    get_provenance,
)
from glasshead_app.windows.lab.sagittal import SagittalPlot
from glasshead_app.windows.lab.time_plots import TimePlots
from glasshead_app.windows.lab.tracks import ColouredTrajectory, TrackMenu, build_tracks

_MAX_TIER_COUNT = 3
_CURSOR_INTERVAL_MS = 33
_LEAD_IN_SECONDS = 0.4
_SILENCE_RATE = 4000
_FILTER_OPTIONS = (
    ("No filter", 0),
    *((f"Low-pass {cutoff} Hz", cutoff) for cutoff in (40, 30, 20, 15, 10, 5)),
)
_BADGE_ROLES = {Origin.MEASURED: "good", Origin.SYNTHESIZED: "warning", Origin.ESTIMATED: "warning"}


@dataclass(frozen=True, eq=False)
class LoadedRecording:
    """A recording with the derived data that is too slow to compute on the GUI thread."""

    recording: Recording
    sound: Sound | None
    lanes: list[Lane]
    animation: Animation

    @classmethod
    def from_recording(cls, recording: Recording) -> LoadedRecording:
        """Read the sound of `recording`, and build its audio and label lanes and its animation."""
        sound = recording.sound
        lanes: list[Lane] = [Waveform(sound), Spectrogram(sound)] if sound else []
        tiers = [tier for tier in recording.labels.tiers if any(item.label for item in tier.intervals)]
        tiers.sort(key=lambda tier: (not tier.points, len(tier.intervals)))
        lanes += map(LabelLane, tiers[-_MAX_TIER_COUNT:])
        return cls(recording, sound, lanes, _animate_trajectory(recording.trajectory, None))

    @property
    def duration(self) -> float:
        return max(self.animation.duration, self.sound.duration if self.sound else 0)


def _animate_trajectory(trajectory: Trajectory, speaker: Speaker | None) -> Animation:
    """Without `speaker`, displacements are measured from the trajectory's own mean, whatever its origin."""
    return animate(
        (), trajectory if speaker else replace(trajectory, origin=Origin.MEASURED), speaker=speaker
    )


class RecordingView(QWidget):
    """Displays the recording that `show_recording` was last given."""

    error_occurred = pyqtSignal(object)

    def __init__(self) -> None:
        super().__init__()
        self.time = 0.0
        self._playback_range = (0.0, 0.0)
        self._motion_job, self._track_job = LatestJob(self), LatestJob(self)
        self.head, self.sagittal, self.plots = HeadView(cues=NO_CUES), SagittalPlot(), TimePlots()
        self.player, self._cursor_timer = Player(parent=self), QTimer(self)
        self.badge, self.source_label = create_label(), create_label(role="muted")
        self.time_label = create_label(role="muted")
        self.motion_box = create_combo_box("Motion shown on the head")
        self.filter_box = create_combo_box("Filter of the plotted tracks", _FILTER_OPTIONS)
        self.view_box = create_combo_box("View", ((title, name) for name, title in VIEW_TITLES.items()))
        select_value(self.view_box, self.head.view)
        for box in (self.motion_box, self.filter_box, self.view_box):
            set_tooltip(box, box.accessibleName())
        self.track_menu = TrackMenu(self)
        self.overlay_boxes = {kind: QCheckBox(MOTION_NAMES[kind]) for kind in OVERLAYS}
        self.play_button = create_button(
            "Play", self.toggle_playback, icon="play", role="primary", tooltip="Space"
        )
        self._scroll_bar = QScrollBar(Qt.Orientation.Horizontal)
        self._build_layout()
        self._connect_signals()

    def _build_layout(self) -> None:
        for label in (self.source_label, self.time_label):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        origin_row = create_row(self.badge, self.source_label)
        origin_row.setStretch(1, 1)
        sagittal_card = create_card(create_column(self.sagittal, margin=6))
        left_column = create_column(
            origin_row, self.head, create_row(self.motion_box, self.view_box), sagittal_card
        )
        left_column.setStretch(1, 3)
        left_column.setStretch(3, 2)
        zoom_buttons = [
            create_button(
                "",
                partial(self.plots.zoom_view, factor),
                icon=f"magnify-{sign}-outline",
                tooltip=f"Zoom {direction} (Ctrl and the wheel)",
            )
            for factor, sign, direction in ((0.5, "minus", "out"), (2, "plus", "in"))
        ]
        tracks_button = create_button("Tracks", icon="chart-bell-curve")
        tracks_button.setMenu(self.track_menu)
        transport = create_row(
            self.play_button, self.time_label, tracks_button, self.filter_box, *zoom_buttons
        )
        transport.setStretch(1, 1)
        right_column = create_column(
            transport,
            create_card(create_column(self.plots, self._scroll_bar, spacing=0, margin=6)),
            create_row(*self.overlay_boxes.values(), None, spacing=14),
        )
        right_column.setStretch(1, 1)
        root_layout = create_row(left_column, right_column, spacing=12)
        root_layout.setStretch(0, 3)
        root_layout.setStretch(1, 7)
        self.setLayout(root_layout)

    def _connect_signals(self) -> None:
        self._cursor_timer.timeout.connect(lambda: self._move_cursor(self._get_playback_time()))
        self.player.finished.connect(lambda: self.seek_to(self._playback_range[1]))
        self.player.error_occurred.connect(partial(set_tooltip, self.play_button))
        self.plots.seek_requested.connect(self.seek_to)
        self.plots.view_changed.connect(self._update_scroll_bar)
        self._scroll_bar.valueChanged.connect(
            lambda milliseconds: self.plots.set_view(milliseconds / 1000, self.plots.visible_seconds)
        )
        self.view_box.activated.connect(lambda: self.head.set_view(self.view_box.currentData()))
        self.track_menu.selection_changed.connect(self._rebuild_tracks)
        self.filter_box.currentIndexChanged.connect(self._rebuild_tracks)
        self.motion_box.currentIndexChanged.connect(self._refresh_motions)
        for kind, box in self.overlay_boxes.items():
            box.setIcon(get_icon("minus-thick", OVERLAY_COLOURS[kind]))
            box.toggled.connect(self._refresh_motions)
        QShortcut("Space", self, self.toggle_playback)
        QShortcut("Left", self, partial(self._step_frames, -1))
        QShortcut("Right", self, partial(self._step_frames, 1))

    def show_recording(self, loaded_recording: LoadedRecording, speaker: Speaker) -> None:
        """Display `loaded_recording`, with overlays synthesized for `speaker`."""
        self.stop_playback()
        self.loaded_recording, recording = loaded_recording, loaded_recording.recording
        start = recording.phones[0].start - _LEAD_IN_SECONDS if recording.phones else 0
        self.plots.set_lanes(loaded_recording.lanes)
        self.plots.reset_view(loaded_recording.duration, start)
        self.sagittal.show_recording(recording.trajectory, recording.palate)
        self.track_menu.set_recording(recording)
        self.time = self.plots.start
        self.set_speaker(speaker)

    def set_speaker(self, speaker: Speaker) -> None:
        """Discard every generated motion, and generate the checked overlays again for `speaker`."""
        self._speaker, recording = speaker, self.loaded_recording.recording
        self._motion_job.cancel()
        self.motions = {RECORDED: Motion(recording.trajectory, recording.trajectory)}
        self._animations, self._displayed_kind = {RECORDED: self.loaded_recording.animation}, RECORDED
        available_kinds = [
            kind
            for kind in OVERLAYS
            if (self.loaded_recording.sound if kind == ESTIMATE else recording.phones)
        ]
        with QSignalBlocker(self.motion_box):
            self.motion_box.clear()
            for kind in (RECORDED, *available_kinds):
                self.motion_box.addItem(MOTION_NAMES[kind], kind)
        for kind, box in self.overlay_boxes.items():
            box.setEnabled(kind in available_kinds)
            requirement = "sound" if kind == ESTIMATE else "phone labels"
            description = (
                "Overlaid with each coil's mean matched; then the RMS error and correlation, without pauses"
            )
            set_tooltip(
                box, description if kind in available_kinds else f"This recording has no {requirement}"
            )
        self._refresh_motions()

    @property
    def displayed_motion(self) -> Motion:
        return self.motions[self._displayed_kind]

    def get_checked_overlays(self) -> list[str]:
        """Return the kinds of overlay that are checked and available for this recording."""
        return [kind for kind, box in self.overlay_boxes.items() if box.isChecked() and box.isEnabled()]

    def _refresh_motions(self) -> None:
        requested_kind, loaded = self.motion_box.currentData(), self.loaded_recording
        missing_kinds = [
            kind for kind in (requested_kind, *self.get_checked_overlays()) if kind not in self.motions
        ]
        for kind, box in self.overlay_boxes.items():
            fit_text = self.motions[kind].fit_text if kind in self.motions else "…" * (kind in missing_kinds)
            box.setText(f"{MOTION_NAMES[kind]}\n{fit_text}".strip())
        # One job at a time, because each needs much memory for a long sweep.
        if missing_kinds and not self._motion_job.is_running:
            work = partial(create_motion, missing_kinds[0], loaded.recording, loaded.sound, self._speaker)
            self._start_motion_job(missing_kinds[0], work, self.motions)
        elif requested_kind not in self._animations and not self._motion_job.is_running:
            speaker = None if requested_kind == ESTIMATE else self._speaker
            work = partial(_animate_trajectory, self.motions[requested_kind].trajectory, speaker)
            self._start_motion_job(requested_kind, work, self._animations)
        # The badge changes only together with the head, so that the two never disagree.
        if requested_kind in self._animations and requested_kind != self._displayed_kind:
            self.stop_playback()
            self._displayed_kind = requested_kind
        origin, source_text = get_provenance(self._displayed_kind, loaded.recording, self._speaker)
        self.badge.setText(origin.value.capitalize())
        set_role(self.badge, _BADGE_ROLES[origin])
        self.source_label.setText(source_text)
        self._rebuild_tracks()
        if not self.player.is_playing:
            self.seek_to(self.time)

    def _start_motion_job[T](self, kind: str, work: Callable[[], T], cache: dict[str, T]) -> None:
        def store_result(result: T) -> None:
            cache[kind] = result
            self._refresh_motions()

        def revert_controls(error: GlassheadError) -> None:
            with QSignalBlocker(self.overlay_boxes[kind]), QSignalBlocker(self.motion_box):
                self.overlay_boxes[kind].setChecked(False)
                select_value(self.motion_box, self._displayed_kind)
            self._refresh_motions()
            self.error_occurred.emit(error)

        self._motion_job.start(work, store_result, revert_controls)

    def _rebuild_tracks(self) -> None:
        loaded = self.loaded_recording
        trajectories: list[ColouredTrajectory] = [(loaded.recording.trajectory, None)]
        trajectories += [
            (self.motions[kind].aligned_trajectory, OVERLAY_COLOURS[kind])
            for kind in self.get_checked_overlays()
            if kind in self.motions
        ]
        self.sagittal.set_trajectories(trajectories)
        selection = self.track_menu.get_selection(self.filter_box.currentData())
        self._track_job.start(
            partial(build_tracks, trajectories, loaded.recording.palate, selection),
            lambda tracks: self.plots.set_lanes([*loaded.lanes, *tracks]),
            self.error_occurred.emit,
        )

    def _update_scroll_bar(self) -> None:
        plots = self.plots
        with QSignalBlocker(self._scroll_bar):
            self._scroll_bar.setRange(0, round(1000 * (plots.duration - plots.visible_seconds)))
            self._scroll_bar.setPageStep(round(1000 * plots.visible_seconds))
            self._scroll_bar.setSingleStep(round(100 * plots.visible_seconds))
            self._scroll_bar.setValue(round(1000 * plots.start))

    def seek_to(self, time: float) -> None:
        """Stop playback, and move the cursor and the head to `time`, in seconds."""
        self.stop_playback()
        self._move_cursor(min(max(time, 0), self.loaded_recording.duration))
        self.head.show_pose(self._animations[self._displayed_kind].at(self.time))

    def _step_frames(self, frame_count: int) -> None:
        self.seek_to(self.time + frame_count / self.loaded_recording.recording.trajectory.rate)

    def _move_cursor(self, time: float) -> None:
        self.time = time
        self.plots.set_time(time)
        self.sagittal.set_time(time)
        if selection := self.plots.selection:
            start, end = selection
            self.time_label.setText(f"{time:.3f} s, in {start:.3f}–{end:.3f} ({1000 * (end - start):.0f} ms)")
        else:
            self.time_label.setText(f"{time:.3f} of {self.loaded_recording.duration:.2f} s")

    def toggle_playback(self) -> None:
        """Pause, or play the selection; without a selection, play from the cursor."""
        if self.player.is_playing:
            self.stop_playback()
            return
        sound, duration = self.loaded_recording.sound, self.loaded_recording.duration
        self._playback_range = self.plots.selection or (
            self.time if self.time < duration - 0.05 else 0.0,
            duration,
        )
        start, end = self._playback_range
        excerpt = sound.crop(start, end) if sound else Sound.create_silence(0, _SILENCE_RATE)
        self.player.play(excerpt.pad(0, max(end - start - excerpt.duration, 0)))
        self.head.play(self._animations[self._displayed_kind], self._get_playback_time)
        self._cursor_timer.start(_CURSOR_INTERVAL_MS)
        self._update_play_button(is_playing=True)

    def stop_playback(self) -> None:
        """Stop the audio and the head, and leave the cursor where it is."""
        if self._cursor_timer.isActive():
            self._cursor_timer.stop()
            self.player.stop()
            self.head.stop()
            self._update_play_button(is_playing=False)

    def _update_play_button(self, *, is_playing: bool) -> None:
        self.play_button.setText("Pause" if is_playing else "Play")
        self.play_button.set_icon("pause" if is_playing else "play")

    def _get_playback_time(self) -> float:
        start, end = self._playback_range
        return min(start + self.player.get_position(), end)
