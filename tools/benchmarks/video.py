"""How long a 640×480 video takes to render and encode, against how long it plays.

python tools/benchmarks/video.py
"""

import tempfile
import time
from pathlib import Path

from glasshead.voice import speak
from glasshead_app.export.film import Studio
from glasshead_app.export.look import VIEW_NAMES, Look

TEXT = "She sells sea shells by the sea shore"


def main() -> None:
    warm_up, speech = speak("a"), speak(TEXT)
    print(
        f"{speech.sound.duration:.1f} s of video at {Look.fps} frames a second. Seconds for each second of it:"
    )
    print(f"{'':12}{'wall':>6}{'CPU':>6}")
    with tempfile.TemporaryDirectory() as directory:
        for view in VIEW_NAMES:
            with Studio(Look(view, cues=("voicing", "airflow", "place"))) as studio:
                studio.write(warm_up, Path(directory) / "first.png")  # Compiles the shaders.
                wall, cpu = time.perf_counter(), time.process_time()
                studio.write(speech, Path(directory) / "video.mp4")
                durations = (time.perf_counter() - wall, time.process_time() - cpu)
            print(f"{view:12}", *(f"{seconds / speech.sound.duration:6.2f}" for seconds in durations), sep="")


if __name__ == "__main__":
    main()
