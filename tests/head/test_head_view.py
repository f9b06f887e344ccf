"""The widget: its clock, its camera, and when it draws."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PyQt6.QtCore import QEvent, QPoint, QPointF, Qt
from PyQt6.QtGui import QMouseEvent, QWheelEvent
from PyQt6.QtWidgets import QApplication, QWidget

from glasshead.head import Control, animate_difference, get_phone_pose
from glasshead.phones import PHONES
from glasshead_app.core.theme import DARK, apply_theme
from glasshead_app.scene import Cues, HeadView, Inset

LEFT, NO_BUTTON, NO_MODIFIER = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.NoButton,
    Qt.KeyboardModifier.NoModifier,
)
ANIMATION = animate_difference(get_phone_pose(PHONES["iː"]), get_phone_pose(PHONES["ɑ"]))


@pytest.fixture
def head(qtbot):
    head = HeadView(view="section")
    qtbot.addWidget(head)
    head.resize(320, 280)
    with qtbot.waitExposed(head):
        head.show()
    return head


def drag_mouse(head, pixels):
    for kind, x in ((QEvent.Type.MouseButtonPress, 100), (QEvent.Type.MouseMove, 100 + pixels)):
        QApplication.sendEvent(
            head.canvas, QMouseEvent(kind, QPointF(x, 100), QPointF(x, 100), LEFT, LEFT, NO_MODIFIER)
        )


def scroll_wheel(head):
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, 240), NO_BUTTON, NO_MODIFIER, phase, False)
    QApplication.sendEvent(head.canvas, event)


def test_cutaway_shows_tissue_and_tongue(head):
    head.set_view("cutaway")
    image = head.grab_image().astype(int)
    for color in ((240, 205, 185), (230, 125, 130)):
        assert np.mean(abs(image - color).max(axis=-1) < 28) > 0.05


def test_pose_follows_a_discontinuous_clock(head, qtbot):
    now = [0.0]
    head.play(ANIMATION, lambda: now[0])
    for now[0] in (0.3, 1.2, 0.7):
        qtbot.waitUntil(lambda: head.pose[Control.TIME] == pytest.approx(now[0], abs=1e-3))
    with qtbot.waitSignal(head.finished):
        now[0] = 9
    assert not head.is_playing
    assert head.pose[Control.TIME] == pytest.approx(ANIMATION.duration)


def test_stop_does_not_emit_finished(head, qtbot):
    head.play(ANIMATION, lambda: 9)
    head.stop()
    with qtbot.assertNotEmitted(head.finished, wait=60):
        assert not head.is_playing


def test_idle_view_renders_one_multisampled_frame(head, qtbot):
    head.show_pose(get_phone_pose(PHONES["k"]))
    frame_count = head.frame_count
    qtbot.waitUntil(
        lambda: head.frame_count > frame_count and head.canvas.render_window.GetMultiSamples() > 1
    )
    qtbot.wait(250)
    frame_count = head.frame_count
    head.show_pose(get_phone_pose(PHONES["k"]))
    qtbot.wait(250)
    assert head.frame_count == frame_count


def test_the_mouse_orbits_zooms_and_resets_unless_locked(head, qtbot):
    head.set_view("front")
    default_camera, before = head.scene.camera, head.grab_image()
    drag_mouse(head, 80)
    scroll_wheel(head)
    assert head.scene.camera.azimuth < default_camera.azimuth and head.scene.camera.zoom > 1
    assert np.mean(head.grab_image() != before) > 0.2
    qtbot.mouseDClick(head.canvas, LEFT)
    assert head.scene.camera == default_camera
    head.set_locked(True)
    drag_mouse(head, 80)
    scroll_wheel(head)
    assert head.scene.camera == default_camera


def test_insets_play_in_step_and_a_focus_inset_closes(head, qtbot):
    baseline = head.grab_image()
    head.set_focus_inset(Inset.LIPS)
    assert np.mean(head.grab_image() != baseline) > 0.05
    head.clear_difference()
    assert np.mean(abs(head.grab_image() - baseline.astype(int)) > 60) < 0.01
    head.set_cues(Cues(lips=True))
    now, panels = [0.0], []
    head.play(ANIMATION, lambda: now[0])
    for now[0] in (0.0, ANIMATION.duration - 0.01):
        panels.append(head.grab_image()[100:170, -85:-10].astype(int))
    assert np.mean(abs(panels[0] - panels[1]) > 30) > 0.05


def test_outline_stays_while_the_pose_changes(head):
    head.show_pose(get_phone_pose(PHONES["ɑ"]))
    baseline = head.grab_image().astype(int)
    head.show_outline(get_phone_pose(PHONES["iː"]))
    for ipa in ("uː", "ɑ"):
        head.show_pose(get_phone_pose(PHONES[ipa]))
    assert np.count_nonzero(abs(head.grab_image() - baseline).max(axis=-1) > 60) > 100
    assert head.scene.insets == []
    head.show_outline(None)
    assert head.scene.attempt is None


def test_vtk_key_bindings_are_disabled(head, qtbot):
    qtbot.keyClicks(head.canvas, "wq3")
    assert head.canvas.focusPolicy() == Qt.FocusPolicy.NoFocus
    assert head.scene.viewport.batches[0].actor.GetProperty().GetRepresentationAsString() == "Surface"
    assert head.isVisible()


def test_the_background_follows_the_theme(head):
    apply_theme("dark")
    corner = head.grab_image()[-1, 0]
    apply_theme("system")
    assert bytes(corner).hex() == DARK.scene[1:]


def test_a_closed_head_is_freed(qapp):
    head = HeadView(view="section")
    head.grab_image()
    scene_reference = weakref.ref(head.scene)
    head.close()
    del head
    gc.collect()
    assert scene_reference() is None


def test_a_closed_window_may_be_collected_on_a_worker_thread(qtbot):
    window = QWidget()
    window.head, window.cycle = HeadView(window, view="section"), window
    with qtbot.waitExposed(window):
        window.show()
    window.head.grab_image()
    window.head.close()
    window.close()
    window_reference = weakref.ref(window)
    del window
    with ThreadPoolExecutor() as worker:
        worker.submit(gc.collect).result()
    qtbot.wait(50)
    assert window_reference() is None
