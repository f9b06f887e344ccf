"""Time the head against plain pyvista, on the same mesh and window in the same run.

xvfb-run -a -s "-screen 0 1280x900x24" python tools/head/benchmark.py
"""

import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

import numpy as np
import pyvista
from PyQt6.QtCore import QEventLoop, QTimer
from PyQt6.QtWidgets import QApplication
from pyvistaqt import QtInteractor
from vtkmodules.vtkCommonCore import vtkCommand

from glasshead.head import Animation, Control, Pose, animate
from glasshead.head.rig import Rig, get_mesh_part
from glasshead.text import pronounce
from glasshead.voice import synthesize_silent_speech
from glasshead_app.core.application import get_application
from glasshead_app.scene import VIEWS, Cues, HeadView, Inset, OffscreenRenderer
from glasshead_app.scene.layers import Layer
from glasshead_app.scene.views import get_view

SIZE = (900, 700)
FRAME_COUNT = 30
_FIRST_FRAME_SCRIPT = """
import time
from PyQt6.QtWidgets import QApplication
app = QApplication([])
{}
window.resize(900, 700)
canvas.frameSwapped.connect(lambda: (print(time.process_time(), flush=True), __import__("os")._exit(0)))
window.show()
app.exec()
"""
_EMPTY_WINDOW_SETUP = "from pyvistaqt import QtInteractor\nwindow = canvas = QtInteractor()"
_HEAD_WINDOW_SETUP = "from glasshead_app.scene import HeadView\nwindow = HeadView()\ncanvas = window.canvas"


def run_event_loop(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(int(1000 * seconds), loop.quit)
    loop.exec()


def measure_frame_cost(show_frame: Callable[[int], object]) -> float:
    """Return the median CPU time in ms, over all threads, from a new pose to its pixels in the window."""
    costs = []
    for frame in range(FRAME_COUNT):
        start = time.process_time()
        show_frame(frame)
        QApplication.processEvents()
        costs.append(time.process_time() - start)
    return 1000 * median(costs)


def _get_opacity(layer: Layer, side: int, view: str, reduce: Callable = np.max) -> float:
    """Return the maximum, or another reduction, of a layer's opacity from the view's default camera."""
    if layer.glass is None:
        return 1
    direction = get_view(view).camera.axes[2] * (1, side, 1)
    return reduce(layer.glass(get_mesh_part(layer.part).vertices[:, :3], direction)[0])


def build_pyvista_meshes(view: str, rig: Rig) -> list[pyvista.PolyData]:
    """Return every layer that the view displays, without culling: the opaque mesh, then any glass."""
    layers, meshes = get_view(view).layers, []
    for is_glass in (False, True):
        halves = [
            (layer, side)
            for layer in layers
            for side in layer.sides
            if _get_opacity(layer, side, view) > 0
            and (_get_opacity(layer, side, view, np.min) < 1) == is_glass
        ]
        if halves:
            points = [rig.get_points(layer.part) * np.float32([1, side, 1]) for layer, side in halves]
            starts = np.cumsum([0, *map(len, points)])
            faces = [
                layer.select_triangles()[:, ::side] + start
                for (layer, side), start in zip(halves, starts, strict=False)
            ]
            meshes.append(pyvista.PolyData.from_regular_faces(np.concatenate(points), np.concatenate(faces)))
            meshes[-1]["colors"] = np.concatenate(
                [get_mesh_part(layer.part).colors[:, :3] for layer, _ in halves]
            )
    return meshes


def measure_pyvista_cost(view: str, poses: list[Pose]) -> tuple[float, int]:
    """Return ms per frame and the triangle count, with default settings. Posing the mesh is not timed."""
    shapes = [[np.array(mesh.points) for mesh in build_pyvista_meshes(view, Rig(pose))] for pose in poses]
    meshes = build_pyvista_meshes(view, Rig(poses[0]))
    window = QtInteractor(auto_update=False)
    for mesh, opacity in zip(meshes, (1, 0.4), strict=False):
        mesh.point_data.active_normals = mesh.point_normals
        window.add_mesh(mesh, scalars="colors", rgb=True, opacity=opacity)
    camera = get_view(view).camera
    window.camera_position = [camera.center + 400 * camera.axes[2], camera.center, camera.axes[1]]
    window.enable_parallel_projection()
    window.camera.parallel_scale = SIZE[1] / 2 / camera.compute_scale(SIZE)
    window.resize(*SIZE)
    window.show()
    run_event_loop(0.3)

    def show_frame(frame: int) -> None:
        for mesh, points in zip(meshes, shapes[frame], strict=True):
            mesh.points = points
            mesh.compute_normals(cell_normals=False, inplace=True)
        window.render()

    cost = measure_frame_cost(show_frame)
    window.close()
    return cost, sum(mesh.n_cells for mesh in meshes)


def create_head_view() -> HeadView:
    head = HeadView()
    head.resize(*SIZE)
    head.show()
    return head


def measure_head_cost(head: HeadView, view: str, animation: Animation) -> float:
    head.set_view(view)
    run_event_loop(0.3)
    initial_frame_count = head.frame_count
    cost = measure_frame_cost(lambda frame: head.show_pose(animation.at(0.2 + frame / 30)))
    assert head.frame_count - initial_frame_count >= FRAME_COUNT, "some frames were not drawn"
    return cost


def measure_first_frame(window: str) -> float:
    command = [sys.executable, "-c", _FIRST_FRAME_SCRIPT.format(window)]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def measure_clock_lag(head: HeadView, animation: Animation) -> float:
    """Return the median lag in ms of a frame's pose behind the clock, while the event loop stalls."""
    start, lags = time.perf_counter(), []

    def on_render_start(*_: object) -> None:
        if head.is_playing:
            lags.append(time.perf_counter() - start - head.pose[Control.TIME])

    window = head.canvas.render_window
    assert window is not None
    observer_id = window.AddObserver(vtkCommand.StartEvent, on_render_start)
    stall = QTimer()
    stall.setInterval(100)
    stall.timeout.connect(lambda: time.sleep(0.08))
    stall.start()
    head.play(animation, lambda: time.perf_counter() - start)
    run_event_loop(animation.duration + 0.3)
    stall.stop()
    window.RemoveObserver(observer_id)
    return 1000 * median(lags)


def main() -> None:
    app = get_application()
    animation = animate(synthesize_silent_speech(pronounce("she sells nine sea shells")).phones)
    poses = [animation.at(0.2 + frame / 30) for frame in range(FRAME_COUNT)]
    print(f"{'view':12} {'triangles':>9} {'pyvista ms':>10} {'head ms':>8} {'ratio':>6}")
    for view in VIEWS:
        pyvista_cost, triangles = measure_pyvista_cost(view, poses)
        head = create_head_view()
        cost = measure_head_cost(head, view, animation)
        print(
            f"{view:12} {triangles:9} {pyvista_cost:10.1f} {cost:8.1f} {cost / pyvista_cost:6.2f}", flush=True
        )
        head.close()

    head = create_head_view()
    for inset in Inset:
        head.set_cues(Cues(**{inset: True}))
        print(f"cutaway with the {inset} inset: {measure_head_cost(head, 'cutaway', animation):.1f} ms")
    head.close()

    empty = QtInteractor(auto_update=False, multi_samples=0)
    empty.resize(*SIZE)
    empty.show()
    run_event_loop(0.3)
    print(f"an empty window with no smoothing: {measure_frame_cost(lambda _: empty.render()):.1f} ms")
    empty.close()

    head = create_head_view()
    run_event_loop(0.6)
    initial_frame_count = head.frame_count
    run_event_loop(1.5)
    print(f"frames drawn in 1.5 s at rest: {head.frame_count - initial_frame_count}")
    print(
        f"behind the clock: {measure_clock_lag(head, animation):.1f} ms, with {head.dropped_frames} frames dropped"
    )
    head.close()
    app.processEvents()

    empty_seconds, head_seconds = np.median(
        [
            (measure_first_frame(_EMPTY_WINDOW_SETUP), measure_first_frame(_HEAD_WINDOW_SETUP))
            for _ in range(5)
        ],
        axis=0,
    )
    print(
        f"first frame: {head_seconds:.2f} s of CPU against {empty_seconds:.2f} s for an empty window, "
        f"ratio {head_seconds / empty_seconds:.2f}"
    )
    for view in VIEWS:
        with OffscreenRenderer((640, 480), view) as renderer:
            print(
                f"640×480 image, {view}: {measure_frame_cost(lambda frame: renderer.render(poses[frame])):.1f} ms"
            )


if __name__ == "__main__":
    main()
