"""The checks of `glasshead doctor`. Each runs in a subprocess, because a faulty driver crashes its process."""

import importlib
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from glasshead.errors import GlassheadError
from glasshead.storage.paths import get_data_directory, get_models_directory
from glasshead_app.core.error_reporting import to_user_error
from glasshead_app.core.subprocess_command import get_subprocess_command

_CHECK_TIMEOUT_SECONDS = 120


def _check_window() -> str:
    from PyQt6.QtGui import QOffscreenSurface, QOpenGLContext

    from glasshead_app.core.application import get_application

    importlib.import_module(
        "glasshead_app.windows.tutor.window"
    )  # It fails here if one of its libraries does.
    app = get_application()
    context, surface = QOpenGLContext(), QOffscreenSurface()
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        raise GlassheadError("The display offers no OpenGL.")
    return f"{app.platformName()}, OpenGL {context.format().majorVersion()}.{context.format().minorVersion()}"


def _check_rendering() -> str:
    from glasshead.head import get_phone_pose
    from glasshead.phones import PHONES
    from glasshead_app.scene import OffscreenRenderer

    if (
        OffscreenRenderer((160, 120), "cutaway").render(get_phone_pose(PHONES["ɑ"])).std(axis=(0, 1)).min()
        < 5
    ):
        raise GlassheadError("The rendered image is blank.")
    return "the head is drawn"


def _check_microphone() -> str:
    from glasshead.settings import load_settings
    from glasshead_app.audio_devices.portaudio import close_stream, open_stream

    has_signal: list[bool] = []
    stream = open_stream(
        "input", load_settings().microphone, lambda block, *_: has_signal.append(bool(block.any()))
    )
    time.sleep(1)
    description = _describe_stream(stream)
    close_stream(stream)
    if not any(has_signal):
        raise GlassheadError(f"{description} gives only digital silence.")
    return description


def _check_output_device() -> str:
    from glasshead.settings import load_settings
    from glasshead_app.audio_devices.portaudio import close_stream, open_stream

    stream = open_stream("output", load_settings().speaker, lambda block, *_: block.fill(0))
    description = _describe_stream(stream)
    close_stream(stream)
    return description


def _describe_stream(stream: Any) -> str:
    import sounddevice

    return f"“{sounddevice.query_devices(stream.device)['name']}” at {stream.samplerate:.0f} Hz"


def _check_models() -> str:
    from glasshead import judge, model_download, speak

    if not model_download.are_models_available():
        raise GlassheadError(f"The voice or the encoder is missing from {get_models_directory()}.")
    speech = speak("she")
    if judge(speech.sound, speech.pronunciation).verdict != "correct":
        raise GlassheadError(
            f"The models in {get_models_directory()} rejected a synthesized word; one of them is corrupt."
        )
    return f"a synthesized word is assessed as correct ({get_models_directory()})"


def _check_data_directory() -> str:
    try:
        get_data_directory().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=get_data_directory()).close()
    except OSError as error:
        raise GlassheadError(f"{get_data_directory()} cannot be written: {error.strerror}.") from None
    return str(get_data_directory())


@dataclass(frozen=True)
class Check:
    run: Callable[[], str]
    fix_hint: str


_DRIVERS = "Update the graphics driver. On Debian or Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri."
CHECKS = {
    "Window": Check(
        _check_window,
        f"Run it on a desktop; on Linux, Qt needs libxcb-cursor0 and libxkbcommon-x11-0. {_DRIVERS}",
    ),
    "OpenGL": Check(_check_rendering, _DRIVERS),
    "Microphone": Check(
        _check_microphone, "Plug one in, unmute it, and allow Glasshead to use it in the privacy settings."
    ),
    "Speaker": Check(
        _check_output_device,
        "Plug one in. On Debian or Ubuntu, install libportaudio2 and libasound2-plugins.",
    ),
    "Models": Check(
        _check_models, "Run “glasshead models” while online, or set GLASSHEAD_MODELS to a prepared directory."
    ),
    "Data directory": Check(
        _check_data_directory, "Set GLASSHEAD_DATA to a directory that you may write to."
    ),
}


def print_check_result(name: str) -> int:
    """Run the check `name` in this process, print its result, and return the exit status."""
    try:
        print(CHECKS[name].run())
    except Exception as error:
        print(str(error) if isinstance(error, ImportError) else to_user_error(error))
        return 1
    return 0


def run_check(name: str) -> tuple[bool, str]:
    """Run the check `name` in a subprocess, and return whether it passed and its output."""
    try:
        process = subprocess.run(
            get_subprocess_command("doctor", "--only", name),
            capture_output=True,
            timeout=_CHECK_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return False, f"The check exceeded its timeout of {_CHECK_TIMEOUT_SECONDS} s."
    return process.returncode == 0, process.stdout.decode(errors="replace").strip() or "The check crashed."
