from dataclasses import replace

import av
import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QColor, QImage
from qt_helpers import TIMEOUT_MS, show_window
from synthetic_speaker import create_utterance, write_corpus

from glasshead.audio import Sound, write_sound
from glasshead.coils import Origin
from glasshead.recordings import read_labels, read_mapping, read_recording, write_coils
from glasshead.recordings.kinematics import apply_low_pass, compute_speed
from glasshead_app.windows.lab import LabWindow
from glasshead_app.windows.lab.mapping_dialog import CHANNEL_COLOURS
from glasshead_app.windows.lab.overlays import OVERLAY_COLOURS
from glasshead_app.windows.lab.tracks import Signal

LEFT_BUTTON = Qt.MouseButton.LeftButton


@pytest.fixture
def window(qtbot):
    return show_window(qtbot, LabWindow())


def wait_until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=TIMEOUT_MS)


def get_lanes(view):
    return {lane.title: lane for lane in view.plots.lanes}


def open_recording(qtbot, window, path):
    window.open_recording(path)
    wait_until(qtbot, lambda: "T1 z" in get_lanes(window.recording_view))
    return window.recording_view


def export_file(qtbot, window, export, path):
    export(path)
    wait_until(qtbot, lambda: not window.status_bar.is_busy)
    assert window.status_bar.text() == f"Saved {path}"
    return path


def count_pixels(image, colour):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8).reshape(-1, 4)
    return int((np.abs(pixels[:, :3] - np.array(QColor(colour).getRgb()[:3])).max(axis=1) < 60).sum())


def test_overlays_playback_and_exports_always_state_the_origin(qtbot, window, tmp_path):
    write_sound(
        write_corpus(tmp_path, 1) / "000.wav", Sound(0.3 * np.sin(np.arange(20_000, dtype="f4")), 16000)
    )
    view = open_recording(qtbot, window, tmp_path / "000.csv")
    assert list(get_lanes(view)) == [
        "Sound",
        "Spectrum",
        "phones",
        "Lip aperture",
        "L2 z",
        "L3 z",
        "T1 z",
        "T3 z",
    ]
    assert count_pixels(view.plots.grab().toImage(), OVERLAY_COLOURS["dominance"]) == 0

    view.overlay_boxes["dominance"].setChecked(True)
    wait_until(qtbot, lambda: "mm, r" in view.overlay_boxes["dominance"].text())
    wait_until(qtbot, lambda: count_pixels(view.plots.grab().toImage(), OVERLAY_COLOURS["dominance"]) > 500)
    assert view.badge.text() == "Measured"
    figure_path = export_file(qtbot, window, window.export_figure, tmp_path / "a.png")
    assert count_pixels(QImage(str(figure_path)), OVERLAY_COLOURS["dominance"]) > 4500
    assert (
        export_file(qtbot, window, window.export_figure, tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    )
    assert "Lip aperture" in export_file(qtbot, window, window.export_figure, tmp_path / "a.svg").read_text(
        "utf-8"
    )

    qtbot.mouseClick(view.plots, LEFT_BUTTON, pos=QPoint(view.plots.width() * 3 // 4, 50))
    assert 0.6 < view.time / view.loaded_recording.duration < 0.8
    view.play_button.click()
    assert view.head.is_playing
    wait_until(qtbot, lambda: view.play_button.text() == "Play")
    assert view.time == view.loaded_recording.duration

    view.motion_box.setCurrentIndex(view.motion_box.findData("best"))
    wait_until(qtbot, lambda: view.badge.text() == "Synthesized")
    exported = read_recording(export_file(qtbot, window, window.export_coils, tmp_path / "b.csv")).trajectory
    assert exported.origin is Origin.SYNTHESIZED and len(exported.coils) == 9
    labels_path = export_file(qtbot, window, window.export_labels, tmp_path / "c.TextGrid")
    assert read_labels(labels_path).phones == view.loaded_recording.recording.phones


def test_tracks_filter_selection_video_and_adjacent_files(qtbot, window, tmp_path, monkeypatch):
    view = open_recording(qtbot, window, write_corpus(tmp_path, 2) / "000.csv")
    recording = view.loaded_recording.recording
    assert get_lanes(view)["T1 z"].format_value(0.5) == f"{recording.trajectory['T1'][50, 2]:.1f}"
    view.filter_box.setCurrentIndex(view.filter_box.findData(5))
    view.track_menu.signal_actions[Signal.SPEED].trigger()
    wait_until(qtbot, lambda: "T1 velocity" in get_lanes(view))
    expected_speed = compute_speed(apply_low_pass(recording.trajectory, 5), "T1")[50]
    assert get_lanes(view)["T1 velocity"].format_value(0.5) == f"{expected_speed:.1f}"

    qtbot.mouseDClick(view.plots, LEFT_BUTTON, pos=QPoint(view.plots.width() // 2, 100))
    start, end = view.plots.selection
    assert (start, end) in [(phone.start, phone.end) for phone in recording.phones]
    played_sounds = []
    monkeypatch.setattr(view.player, "play", played_sounds.append)
    qtbot.keyClick(window, Qt.Key.Key_Space)
    assert played_sounds[0].duration == pytest.approx(end - start, abs=0.001)

    view.plots.set_selection((0.3, 0.36))
    with av.open(export_file(qtbot, window, window.export_video, tmp_path / "a.mp4")) as container:
        frames = [frame.to_ndarray(format="gray").astype(int) for frame in container.decode(video=0)]
    assert len(frames) == 3 and np.abs(frames[0] - frames[-1]).max() > 50

    qtbot.keyClick(window, Qt.Key.Key_PageDown)
    wait_until(qtbot, lambda: window.heading.text() == "001.csv" and "T1 velocity" in get_lanes(view))
    assert view.plots.selection is None
    qtbot.keyClick(window, Qt.Key.Key_PageDown)
    wait_until(qtbot, lambda: "no next file" in window.status_bar.text())


def test_numbered_channels_open_the_dialog_which_writes_the_mapping(qtbot, window, tmp_path):
    positions = create_utterance(0).trajectory.positions
    np.pad(positions, ((0, 0), (0, 8), (0, 4))).astype("<f4").tofile(tmp_path / "a.pos")
    window.open_recording(tmp_path / "a.pos")
    wait_until(qtbot, lambda: window.dialog)
    dialog = window.dialog

    def select_role(channel, role):
        dialog.role_boxes[channel].setCurrentIndex(dialog.role_boxes[channel].findData(role))

    assert all(count_pixels(dialog.preview.grab().toImage(), colour) > 200 for colour in CHANNEL_COLOURS[:4])
    assert not dialog.open_button.isEnabled()
    select_role("Ch3", "T1")
    select_role("Ch4", "T1")
    assert not dialog.open_button.isEnabled() and "Two channels" in dialog.warning_label.text()
    select_role("Ch4", "T3")
    dialog.bite_plane_form.angle_box.setValue(30)
    dialog.open_button.click()
    wait_until(qtbot, lambda: window.loaded_recording)
    mapping = read_mapping(tmp_path / "mapping.toml")
    assert (mapping.channels, mapping.bite_angle) == ({"T1": "Ch3", "T3": "Ch4"}, 30)
    expected_heights = positions[:, 3, 2] * 3**0.5 / 2 - positions[:, 3, 0] / 2
    assert window.loaded_recording.recording.trajectory["T3"][:, 2] == pytest.approx(
        expected_heights, abs=1e-3
    )
    assert not window.recording_view.overlay_boxes["best"].isEnabled()


def test_a_long_sweep_with_a_dropout_scrolls_zooms_and_survives_a_bad_file(qtbot, window, tmp_path):
    trajectory = create_utterance(0).trajectory
    positions = np.tile(trajectory.positions, (40, 1, 1))
    positions[3000:3100, 2] = np.nan
    write_coils(tmp_path / "long.csv", replace(trajectory, positions=positions))
    view = open_recording(qtbot, window, tmp_path / "long.csv")
    assert "T1: 1 long dropout (30.00–31.00 s)" in window.warning_view.toPlainText()
    view.seek_to(30.5)
    assert view.plots.start < 30.5 < view.plots.start + view.plots.visible_seconds
    assert get_lanes(view)["T1 z"].format_value(30.5) == "–"
    view.plots.zoom_view(1e-6)
    assert view.plots.visible_seconds == view.loaded_recording.duration
    assert count_pixels(view.plots.grab().toImage(), "#1b2430") > 5000

    (tmp_path / "bad.pos").write_bytes(b"123")
    window.open_recording(tmp_path / "bad.pos")
    wait_until(qtbot, lambda: "truncated" in window.status_bar.text())
    assert view.loaded_recording.recording.path.name == "long.csv"


def test_training_shows_progress_and_the_speaker_is_then_used(qtbot, window, tmp_path):
    window.train_speaker(write_corpus(tmp_path / "ann", 2), tmp_path / "speaker")
    wait_until(qtbot, lambda: window.speaker.name == "ann")
    assert window.dialog.progress_bar.value() == 100 and "No data for" in window.dialog.log_view.toPlainText()
