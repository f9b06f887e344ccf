"""Finds and opens sound devices. PortAudio is not thread-safe and can block, so one thread does all of it."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Literal

from PyQt6.QtCore import QCoreApplication

from glasshead.background import SerialExecutor
from glasshead.errors import GlassheadError

DeviceKind = Literal["input", "output"]
_NOUNS = {"input": "microphone", "output": "speaker"}
_LATENCY_SECONDS = 0.06
_thread = SerialExecutor("sound-devices")
_open_streams: dict[Any, Callable[[], None] | None] = {}
"""Each stream, with the callback that reopens it after PortAudio restarts."""
_input_streams: set[Any] = set()
_is_stale = False
_is_restarting = False


def run_on_device_thread(call: Callable[[], Any]) -> Future[Any]:
    """Queue `call` on the thread that owns PortAudio."""
    return _thread.submit(call)


def close_later(close: Callable[[], None]) -> None:
    """Queue `close` on the device thread, or call it directly during interpreter shutdown."""
    try:
        run_on_device_thread(close)
    except RuntimeError:  # The interpreter is shutting down, and the device thread with it.
        close()


def list_input_devices() -> list[str]:
    """Return the names of the input devices. The first call is slow, so use a worker thread."""
    return run_on_device_thread(lambda: _list_device_names("input")).result()


def list_output_devices() -> list[str]:
    """Return the names of the output devices. The first call is slow, so use a worker thread."""
    return run_on_device_thread(lambda: _list_device_names("output")).result()


def is_separate_speaker(name: str | None, other_name: str | None) -> bool:
    """Return whether speaker `name` is connected, and is not the device that `other_name` plays on.

    An `other_name` that is None or not connected plays on the system's default device.
    """

    def compare_devices() -> bool:
        with suppress(GlassheadError):
            devices = _get_devices_by_name("output")
            other = devices.get(other_name or "") or _get_default_device("output")
            return name in devices and (other is None or devices[name]["index"] != other["index"])
        return False

    return run_on_device_thread(compare_devices).result()


def rescan_devices() -> None:
    """Restart PortAudio to detect new devices. Recordings end, and players reopen their streams."""
    run_on_device_thread(_restart_portaudio).result()


def invalidate_devices() -> None:
    """List the devices again in the background: now, or when the recording in progress ends."""

    def mark_stale() -> None:
        global _is_stale
        _is_stale = True
        _restart_if_stale()

    run_on_device_thread(mark_stale)


def open_stream(
    kind: DeviceKind,
    name: str | None,
    callback: Callable[..., None],
    *,
    allow_fallback: bool = True,
    reopen: Callable[[], None] | None = None,
) -> Any:
    """Open and start a float32 stream at the device's own rate.

    Parameters
    ----------
    kind : "input" or "output"
    name : str or None
        From `list_input_devices` or `list_output_devices`. Empty or None selects the system's default.
    callback : callable
        sounddevice's stream callback.
    allow_fallback : bool
        Whether to use the default device when `name` is disconnected or cannot be opened.
    reopen : callable or None
        Called on the device thread after a restart of PortAudio has closed this stream.

    Raises
    ------
    GlassheadError
        If there is no such device, or it cannot be opened.
    """
    can_restart = not (_is_restarting or _input_streams)
    devices = _get_devices_by_name(kind)
    # A disconnected device is not looked for at every call, since a restart interrupts the open streams.
    is_known_absent = bool(name and name not in devices and _open_streams and allow_fallback)
    if can_restart:
        with suppress(GlassheadError):
            return _start_stream(kind, None if is_known_absent else name, callback, reopen)
        _restart_portaudio()
    if name and allow_fallback:
        with suppress(GlassheadError):
            return _start_stream(kind, name, callback, reopen)
        name = None
    return _start_stream(kind, name, callback, reopen)


def _start_stream(
    kind: DeviceKind, name: str | None, callback: Callable[..., None], reopen: Callable[[], None] | None
) -> Any:
    sounddevice, noun = _import_sounddevice(), _NOUNS[kind]
    device = _get_devices_by_name(kind).get(name) if name else _get_default_device(kind)
    if device is None and name:
        raise GlassheadError(f"The {noun} “{name}” is not connected.")
    if device is None:
        raise GlassheadError(
            QCoreApplication.translate("Devices", "No microphone was found.")
            if kind == "input"
            else QCoreApplication.translate("Devices", "No speaker was found.")
        )
    stream = None
    try:
        stream = (sounddevice.InputStream if kind == "input" else sounddevice.OutputStream)(
            device=device["index"],
            channels=min(device[f"max_{kind}_channels"], 2),
            dtype="float32",
            latency=_LATENCY_SECONDS,
            callback=callback,
        )
        stream.start()
    except (sounddevice.PortAudioError, ValueError) as error:
        if stream is not None:
            stream.close(ignore_errors=True)
        permission = (
            "Allow Glasshead to use it in the privacy settings, and close" if kind == "input" else "Close"
        )
        raise GlassheadError(
            f"The {noun} “{device['name']}” could not be opened. {permission} any program that has it "
            f"for itself. ({error})"
        ) from None
    _open_streams[stream] = reopen
    if kind == "input":
        _input_streams.add(stream)
    return stream


def close_stream(stream: Any) -> None:
    """Close `stream` if it is open. Call it on the device thread."""
    if stream in _open_streams:
        del _open_streams[stream]
        stream.close(ignore_errors=True)
    if stream in _input_streams:
        _input_streams.remove(stream)
        _restart_if_stale()


def is_running(stream: Any) -> bool:
    """Return whether `stream` is open and active."""
    with suppress(_import_sounddevice().PortAudioError):
        return stream in _open_streams and stream.active
    return False


def _import_sounddevice() -> Any:
    try:
        import sounddevice
    except OSError:
        raise GlassheadError(
            "Audio input and output need the PortAudio library (libportaudio2), which is missing."
        ) from None
    return sounddevice


def _restart_if_stale() -> None:
    if _is_stale and not _input_streams:
        with suppress(GlassheadError):  # PortAudio is missing, which opening a stream reports.
            _restart_portaudio()


def _restart_portaudio() -> None:
    global _is_stale, _is_restarting
    sounddevice = _import_sounddevice()
    streams = dict(_open_streams)
    _is_stale, _is_restarting = False, True
    try:
        for stream in streams:
            close_stream(stream)
        # PortAudio lists devices only when it starts, and sounddevice has no public way to restart it.
        sounddevice._terminate()
        sounddevice._initialize()
        for reopen in filter(None, streams.values()):
            reopen()
    finally:
        _is_restarting = False


def _get_default_device(kind: DeviceKind) -> dict[str, Any] | None:
    sounddevice = _import_sounddevice()
    try:
        return sounddevice.query_devices(None, kind)
    except sounddevice.PortAudioError, ValueError:
        return None


def _get_devices_by_name(kind: DeviceKind) -> dict[str, dict[str, Any]]:
    """The second device called "Headset" is listed as "Headset #2"."""
    counts: Counter[str] = Counter()
    devices = {}
    for device in _query_devices(kind):
        name = device["name"]
        counts[name] += 1
        devices[name if counts[name] == 1 else f"{name} #{counts[name]}"] = device
    return devices


def _query_devices(kind: DeviceKind) -> list[dict[str, Any]]:
    sounddevice = _import_sounddevice()
    usable = [device for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]
    # Windows lists each device once for each of its sound systems.
    return [device for device in usable if device["hostapi"] == sounddevice.default.hostapi] or usable


def _list_device_names(kind: DeviceKind) -> list[str]:
    try:
        return list(_get_devices_by_name(kind))
    except GlassheadError:
        return []
