import ctypes.util

import av
import numpy as np
import pytest
from PyQt6.QtGui import QOpenGLContext, QSurfaceFormat

from glasshead.audio import Sound
from glasshead.voice import espeak
from glasshead_app.export.encoding import write_mp4


@pytest.mark.parametrize("relative_path", ["eSpeak NG/libespeak-ng.dll", "lib/libespeak-ng.dylib"])
def test_espeak_is_found_in_its_installation_directory(monkeypatch, tmp_path, relative_path):
    monkeypatch.setattr(ctypes.util, "find_library", lambda name: None)
    monkeypatch.setattr(espeak, "_MACOS_PREFIXES", (tmp_path,))
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert espeak.find_library_path() is None
    path = tmp_path / relative_path
    path.parent.mkdir()
    path.touch()
    assert espeak.find_library_path() == str(path)


def test_shared_opengl_context_has_the_core_profile():
    surface_format = QOpenGLContext.globalShareContext().format()
    assert surface_format.profile() == QSurfaceFormat.OpenGLContextProfile.CoreProfile
    assert surface_format.version() >= (3, 2)


@pytest.mark.parametrize(("ignore_editlist", "expected_lag"), [("0", 0), ("1", 1024 / 48_000)])
def test_mp4_sound_never_leads_the_picture(tmp_path, ignore_editlist, expected_lag):
    """A flash and a click coincide. Without the edit list, only AAC's priming frame remains."""
    frames = [np.full((48, 64, 3), 255 * (index == 10), np.uint8) for index in range(25)]
    samples = np.zeros(48_000, np.float32)
    samples[19_200] = 1
    path = tmp_path / "flash.mp4"
    write_mp4(path, frames, (64, 48), 25, Sound(samples, 48_000))
    options = {"ignore_editlist": ignore_editlist}
    with av.open(path, options=options) as container:
        flash_time = max(container.decode(video=0), key=lambda frame: frame.to_ndarray().mean()).time
    with av.open(path, options=options) as container:
        block = max(container.decode(audio=0), key=lambda frame: frame.to_ndarray().max())
    click_time = block.time + block.to_ndarray().argmax() / 48_000
    assert click_time - flash_time == pytest.approx(expected_lag, abs=0.002)
