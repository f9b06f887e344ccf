"""Workarounds for Qt, the garbage collector, the GIL and malloc. Each states when it can be removed."""

import ctypes
import gc
import os
import platform
import sys
from typing import NoReturn

from PyQt6 import sip
from PyQt6.QtCore import QObject, Qt, QTimer
from PyQt6.QtGui import QOpenGLContext, QSurfaceFormat
from PyQt6.QtWidgets import QApplication

_COLLECTION_INTERVAL_MS = 200
_SWITCH_INTERVAL_SECONDS = 0.001
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MALLOC_OPTIONS = {_M_ARENA_MAX: 1, _M_MMAP_THRESHOLD: 4_000_000, _M_TRIM_THRESHOLD: 16_000_000}
_retained_contexts: list[QOpenGLContext] = []


def limit_malloc_arenas() -> None:
    """Make glibc use one arena and return large buffers to the system.

    By default each worker thread's arena retains the buffers of the models that ran on it, 300 MB in total.
    Remove when resident memory after a lesson is the same without it.
    """
    if platform.libc_ver()[0] == "glibc":
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


def shorten_gil_switch_interval() -> None:
    """Make workers release the GIL after 1 ms instead of 5 ms, so that the GUI thread drops no frames.

    Remove when the application runs on a free-threaded Python build.
    """
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)


def collect_garbage_on_gui_thread(parent: QObject) -> None:
    """Replace automatic garbage collection with a timer, owned by `parent`, that collects between events.

    Qt crashes if a widget is collected on a worker thread, or while Qt iterates over widgets to restyle them.
    Remove when PyQt defers the destruction of collected widgets to the event loop in both cases.
    """
    gc.disable()
    timer = QTimer(parent)
    timer.timeout.connect(_collect_due_generations)
    timer.start(_COLLECTION_INTERVAL_MS)


def _collect_due_generations() -> None:
    counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
    if due := [generation for generation, (count, threshold) in enumerate(counts) if count > threshold]:
        gc.collect(max(due))


def freeze_startup_objects() -> None:
    """Exclude the objects created so far from later collections, which would stall the GUI thread.

    Remove when a full collection of a started application takes less than one frame (16 ms).
    """
    gc.freeze()


def request_opengl_core_profile() -> None:
    """Request VTK's OpenGL 3.2 core profile and shared contexts. Call it before creating QApplication.

    macOS cannot share between a core context and its default 2.1 context.
    Remove when Qt's default surface format is a core profile on macOS.
    """
    surface_format = QSurfaceFormat()
    surface_format.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    surface_format.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    surface_format.setVersion(3, 2)
    surface_format.setSwapBehavior(QSurfaceFormat.SwapBehavior.DoubleBuffer)
    QSurfaceFormat.setDefaultFormat(surface_format)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)


def retain_opengl_context(context: QOpenGLContext | None) -> None:
    """Keep the Python wrapper of `context` alive until Qt deletes the context.

    Collecting the wrapper clears the slot that pyvistaqt connects to `aboutToBeDestroyed`, and Qt then calls it.
    Remove when pyvistaqt keeps its own reference to the context.
    """
    _retained_contexts[:] = [retained for retained in _retained_contexts if not sip.isdeleted(retained)]
    if context is not None:
        _retained_contexts.append(context)


def exit_without_finalization(status: int) -> NoReturn:
    """Exit with `status`, skipping interpreter finalization, which crashes while a thread loads a model.

    Remove when onnxruntime can cancel the creation of a session.
    """
    os._exit(status)
