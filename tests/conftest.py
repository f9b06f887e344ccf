import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from loopback import Loopback
from threadpoolctl import threadpool_limits

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Tests get a screen and a sound server of their own, and never touch the user's."""
    private = Path(tempfile.mkdtemp(prefix="glasshead-"))
    config.add_cleanup(lambda: shutil.rmtree(private, ignore_errors=True))
    os.environ["GLASSHEAD_DATA"] = str(private / "data")
    os.environ["PULSE_SERVER"] = f"unix:{private / 'sound'}"
    if sys.platform == "linux" and shutil.which("Xvfb"):
        # -terminate ends it with its last client, after Qt has shut down.
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-terminate"]
        xvfb = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        os.environ |= {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        os.environ.pop("WAYLAND_DISPLAY", None)
    from glasshead_app.core.application import get_application

    get_application()
    threadpool_limits(1, "blas")  # As in the program, where NumPy loads after the app has said so.


@pytest.fixture(autouse=True)
def data_directory(tmp_path_factory, monkeypatch):
    directory = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("GLASSHEAD_DATA", str(directory))
    return directory


@pytest.fixture(scope="session")
def corpora():
    """The directory of real recordings, which is not part of the repository."""
    directory = os.environ.get("GLASSHEAD_CORPORA")
    if not directory or not Path(directory).is_dir():
        pytest.skip("GLASSHEAD_CORPORA does not name the directory of real recordings")
    return Path(directory)


@pytest.fixture
def loopback():
    """A real microphone and speaker, as the default devices. Without it, tests have neither."""
    if not shutil.which("pulseaudio"):
        pytest.skip("the loopback needs PulseAudio")
    with Loopback(Path(os.environ["PULSE_SERVER"].removeprefix("unix:"))) as devices:
        yield devices
