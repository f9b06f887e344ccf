import os
import shutil
import subprocess
import sys

import pytest

from glasshead import model_download
from glasshead.storage.paths import get_models_directory

LIBRARY_SCRIPT = """
import glasshead as gh
gh.write_sound("sink.wav", gh.speak("sink").sound)
print(gh.judge(gh.read_sound("sink.wav"), gh.pronounce("sink")).verdict)
"""
COMMAND_SCRIPT = """
from glasshead_app.main import main
main(["say", "sink", "-o", "sink.wav"])
main(["judge", "sink.wav", "--text", "sink"])
"""


@pytest.mark.skipif(
    not shutil.which("strace"), reason="strace records the sockets that native libraries open"
)
@pytest.mark.parametrize("script", [LIBRARY_SCRIPT, COMMAND_SCRIPT], ids=["library", "commands"])
def test_speaking_and_judging_open_no_network_socket_and_write_no_tracking_file(script, tmp_path):
    model_download.download_models()
    home_directory, trace_path = tmp_path / "home", tmp_path / "sockets.trace"
    home_directory.mkdir()
    # The variable CI is omitted because onnxruntime disables its telemetry when it is set.
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(home_directory), "GLASSHEAD_MODELS": str(get_models_directory())}
    trace_command = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=socket", "--output", trace_path]

    process = subprocess.run(
        [*trace_command, sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )

    assert "correct" in process.stdout, process.stderr
    assert "AF_INET" not in trace_path.read_text()
    assert [path for path in home_directory.rglob("*") if path.is_file()] == []
