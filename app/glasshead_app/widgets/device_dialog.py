"""The dialog that selects and tests the input and output devices."""

from typing import override

import numpy as np
from PyQt6.QtCore import QCoreApplication
from PyQt6.QtWidgets import QComboBox, QDialog, QFormLayout, QProgressBar, QSpinBox, QWidget

from glasshead.audio import Sound
from glasshead.audio.endpointing import compute_frame_levels, measure_trailing_silence
from glasshead.errors import GlassheadError
from glasshead.settings import Settings, load_settings, update_settings
from glasshead_app.audio_devices.player import Player
from glasshead_app.audio_devices.portaudio import list_input_devices, list_output_devices, rescan_devices
from glasshead_app.audio_devices.recorder import Recorder
from glasshead_app.audio_devices.watcher import get_device_watcher
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role

_MAX_DELAY_MS = 600


def _synthesize_chime(rate: int = 24000) -> Sound:
    time = np.arange(round(0.35 * rate)) / rate
    notes = [
        np.sin(2 * np.pi * pitch * time) * np.exp(-12 * time) * np.minimum(time * 200, 1)
        for pitch in (660, 880)
    ]
    return Sound(0.3 * np.concatenate(notes).astype(np.float32), rate)


def _list_devices() -> tuple[list[str], list[str]]:
    rescan_devices()
    return list_input_devices(), list_output_devices()


def find_microphone_problem(recording: Sound) -> str:
    """Return a translated message if the test `recording` has no signal or no speech, or else an empty string."""
    if not recording.samples.any():
        return QCoreApplication.translate(
            "Devices",
            "The microphone gives only silence. Check that it is unmuted and that Glasshead may use it.",
        )
    if measure_trailing_silence(compute_frame_levels(recording)) is None:
        return QCoreApplication.translate(
            "Devices", "No speech was heard. Move closer, or choose another microphone."
        )
    return ""


class DeviceDialog(QDialog):
    """Saves the settings when accepted; the caller then calls `set_device()` on its players."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Microphone and speaker"))
        self.setMinimumWidth(580)
        self._settings = load_settings()
        self._player = Player(parent=self)
        self._recorder = Recorder(parent=self)
        self.microphone, self.output_device, self.wizard_output_device = QComboBox(), QComboBox(), QComboBox()
        self.delay = QSpinBox()
        self.delay.setRange(0, _MAX_DELAY_MS)
        self.delay.setSingleStep(20)
        self.delay.setSuffix(" ms")
        self.meter = QProgressBar()
        self.status = create_label("", "note", wrap=True)
        self._create_layout()
        self._recorder.level_changed.connect(lambda level: self.meter.setValue(round(100 * level)))
        self._recorder.finished.connect(self._check_recording)
        for source in (self._recorder, self._player):
            source.error_occurred.connect(lambda message: self._show_status(message, "bad"))
        self.output_device.currentIndexChanged.connect(self._show_delay)
        self.delay.valueChanged.connect(self._store_delay)
        get_device_watcher().changed.connect(self._refresh_if_visible)
        self._populate_boxes(([], []))
        self.refresh()

    def _create_layout(self) -> None:
        form = QFormLayout()
        form.setSpacing(10)
        tests = (
            self.test_microphone,
            lambda: self._play_test_sound(self.output_device),
            lambda: self._play_test_sound(self.wizard_output_device),
        )
        boxes = {
            self.tr("Microphone"): self.microphone,
            self.tr("Speaker"): self.output_device,
            self.tr("Teacher’s headphones"): self.wizard_output_device,
        }
        for (name, box), test in zip(boxes.items(), tests, strict=True):
            box.setAccessibleName(name)
            test_button = create_button(
                self.tr("Test"), test, icon="microphone" if box is self.microphone else "volume-high"
            )
            test_button.setAccessibleName(self.tr("Test: {device}").format(device=name))
            line = create_row(box, test_button)
            line.setStretch(0, 1)
            form.addRow(name, line)
        self.meter.setAccessibleName(self.tr("Microphone level"))
        form.insertRow(1, "", self.meter)
        self.delay.setAccessibleName(self.tr("Speaker delay"))
        hint = create_label(
            self.tr("Raise it if the lips move before you hear them; Bluetooth needs about 200."),
            "caption",
            wrap=True,
        )
        delay = create_row(self.delay, hint)
        delay.setStretch(1, 1)
        form.insertRow(3, self.tr("Speaker delay"), delay)
        buttons = create_row(
            create_button(self.tr("Look again"), self.refresh, icon="refresh"),
            None,
            create_button(self.tr("Cancel"), self.reject),
            create_button(self.tr("Save"), self.accept, role="primary"),
        )
        self.setLayout(
            create_column(
                create_label(self.windowTitle(), "title"),
                form,
                self.status,
                None,
                buttons,
                spacing=16,
                margin=20,
            )
        )

    def refresh(self) -> None:
        """List the devices again, in the background."""
        self._recorder.cancel()
        self._show_status(self.tr("Looking for sound devices…"))
        run_in_background(
            self, _list_devices, self._show_devices, lambda error: self._show_status(str(error), "bad")
        )

    def _refresh_if_visible(self) -> None:
        # Opening a Bluetooth microphone can itself change the device list.
        if self.isVisible() and not self._recorder.is_recording:
            self.refresh()

    def test_microphone(self) -> None:
        """Record from the selected microphone, and play the recording back."""
        self._player.stop()
        self._recorder.device = self.microphone.currentData() or ""
        self._show_status(self.tr("Say a word. You will hear it back."))
        self._recorder.start()

    @override
    def accept(self) -> None:
        def apply_devices(settings: Settings) -> None:
            settings.microphone = self.microphone.currentData()
            settings.speaker = self.output_device.currentData()
            settings.wizard_speaker = self.wizard_output_device.currentData()
            settings.delay_ms = self._settings.delay_ms

        try:
            update_settings(apply_devices)
        except GlassheadError as error:
            self._show_status(str(error), "bad")
        else:
            super().accept()

    @override
    def done(self, a0: int) -> None:
        self._recorder.cancel()
        self._player.close()
        super().done(a0)

    def _show_devices(self, device_names: tuple[list[str], list[str]]) -> None:
        self._populate_boxes(device_names)
        if not any(device_names):
            self._show_status(
                self.tr("No microphone or speaker was found. Plug one in, then choose Look again."), "warning"
            )
        elif not device_names[0]:
            self._show_status(
                self.tr("No microphone was found. Plug one in, then choose Look again."), "warning"
            )
        elif not device_names[1]:
            self._show_status(
                self.tr("No speaker was found. Plug one in, then choose Look again."), "warning"
            )
        else:
            self._show_status(self.tr("Test each device before a lesson."))

    def _populate_boxes(self, device_names: tuple[list[str], list[str]]) -> None:
        for box, names, saved in (
            (self.microphone, device_names[0], self._settings.microphone),
            (self.output_device, device_names[1], self._settings.speaker),
            (self.wizard_output_device, device_names[1], self._settings.wizard_speaker),
        ):
            selected = box.currentData() if box.count() else saved
            box.clear()
            box.addItem(
                self.tr("Same as the speaker")
                if box is self.wizard_output_device
                else self.tr("System default"),
                None,
            )
            for name in names:
                box.addItem(name, name)
            if selected and selected not in names:
                box.addItem(self.tr("{device} (not connected)").format(device=selected), selected)
            box.setCurrentIndex(max(box.findData(selected), 0))

    def _show_delay(self) -> None:
        self.delay.setValue(self._settings.delay_ms.get(self.output_device.currentData() or "", 0))

    def _store_delay(self, milliseconds: int) -> None:
        self._settings.delay_ms[self.output_device.currentData() or ""] = milliseconds

    def _play_test_sound(self, box: QComboBox, sound: Sound | None = None) -> None:
        self._player.set_device(
            box.currentData() or self.output_device.currentData() or "",
            allow_fallback=box is not self.wizard_output_device,
        )
        self._player.play(sound or _synthesize_chime())

    def _check_recording(self, recording: Sound) -> None:
        if problem := find_microphone_problem(recording):
            self._show_status(problem, "warning")
        else:
            self._show_status(self.tr("The microphone works. This is what it heard."), "good")
            self._play_test_sound(self.output_device, recording)

    def _show_status(self, message: str, role: str = "note") -> None:
        self.status.setText(message)
        set_role(self.status, role)
