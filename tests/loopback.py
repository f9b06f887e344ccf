"""A private PulseAudio server: what `say` plays is heard by its microphone, and its speaker can be listened to."""

import os
import subprocess
import time

import numpy as np

from glasshead.audio import Sound
from glasshead_app.audio_devices.portaudio import rescan_devices

RATE = 16000
RAW = ["--raw", "--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=40"]


class Loopback:
    def __init__(self, socket):
        self.socket = socket
        self.environment = os.environ | {"PULSE_SERVER": f"unix:{socket}"}
        self.processes = []

    def __enter__(self):
        self.connect_devices()
        rescan_devices()
        return self

    def __exit__(self, *_):
        self.disconnect_devices()
        rescan_devices()

    def connect_devices(self):
        script = self.socket.with_suffix(".pa")
        script.write_text(
            f"load-module module-native-protocol-unix socket={self.socket} auth-anonymous=1\n"
            # Without norewinds the recording is nearly empty.
            f"load-module module-null-sink sink_name=speaker norewinds=1 rate={RATE} channels=1\n"
            f"load-module module-null-sink sink_name=mouth norewinds=1 rate={RATE} channels=1\n"
            "set-default-sink speaker\nset-default-source mouth.monitor\n"
        )
        home = str(self.socket.parent)
        self.environment |= {"HOME": home, "XDG_RUNTIME_DIR": home, "XDG_CONFIG_HOME": home}
        self._start(
            ["pulseaudio", "-n", "-F", script, "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no"]
        )
        for _ in range(200):
            answer = subprocess.run(
                ["pactl", "get-default-source"], env=self.environment, capture_output=True
            )
            if b"mouth" in answer.stdout:
                return
            time.sleep(0.05)
        self.disconnect_devices()
        raise RuntimeError("PulseAudio did not start")

    def disconnect_devices(self):
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.wait()
        self.socket.unlink(missing_ok=True)

    def play_into_microphone(self, sound):
        """Start speaking into the microphone, and return at once."""
        path = self.socket.with_name(f"said-{len(self.processes)}.raw")
        sound.resample(RATE).pad(0.2, 0.2).samples.astype("<f4").tofile(path)
        self._start(["pacat", "--playback", "--device=mouth", *RAW, path])

    def record_output(self):
        """Start recording the speaker. The function returned gives what it has played since."""
        path = self.socket.with_name(f"heard-{len(self.processes)}.raw")
        path.touch()
        self._start(["pacat", "--record", "--device=speaker.monitor", *RAW, path])
        for _ in range(200):
            if path.stat().st_size:
                break
            time.sleep(0.05)
        return lambda: Sound(np.fromfile(path, "<f4"), RATE)

    def _start(self, command):
        self.processes.append(subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL))
