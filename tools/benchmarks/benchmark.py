"""Times every feature through the library, the command line and its window, at two sizes.

    GLASSHEAD_CORPORA=... xvfb-run -a python tools/benchmarks/benchmark.py [FEATURE ...]

Each cell is a process of its own, with an empty data directory. The models must have been downloaded.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import inputs

from glasshead_app.core.subprocess_command import get_subprocess_command

BENCHMARK_DIRECTORY = Path(__file__).parent
# The peak of a child that Linux reports includes its parent's, so a small process stands between.
_MEASUREMENT_SCRIPT = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


@dataclass(frozen=True)
class Feature:
    job: str
    """`run_{job}` is its function in `library_benchmark` and `gui_benchmark`."""
    title: str
    sizes: tuple[float, ...]
    write_input: Callable[[Path, float], Path]
    command: Callable[[Path], list[object]]
    max_gui_size: float = float("inf")


def _build_say_command(text: Path) -> list[object]:
    return ["say", text.read_text("utf-8"), "-o", text.with_suffix(".wav")]


FEATURES = {
    "start": Feature(
        "start", "Start-up", (1,), lambda temporary_directory, _: temporary_directory, lambda _: ["--help"]
    ),
    "word": Feature("say", "Say words: {}", (1, 10), inputs.write_prose, _build_say_command),
    "paragraph": Feature(
        "say", "Say a paragraph of {} words", (50, 500), inputs.write_prose, _build_say_command, 50
    ),
    "verdict": Feature(
        "verdict",
        "Judge a take of {} s",
        (1.5, 15),
        inputs.write_recording,
        lambda recording: ["judge", recording, "--text", recording.with_suffix(".txt").read_text("utf-8")],
    ),
    "list": Feature(
        "recording_list",
        "Judge {:,} takes",
        (100, 1000),
        inputs.write_recording_list,
        lambda path: ["judge", "--list", path],
        0,
    ),
    "sweep": Feature(
        "sweep",
        "Open a sweep of {} minutes",
        (5, 50),
        inputs.write_long_sweep,
        lambda path: ["inspect", path],
    ),
    "training": Feature(
        "training",
        "Train on {} sentences",
        (24, 240),
        inputs.write_corpus,
        lambda corpus: ["train", corpus, "-o", corpus.with_name("speaker")],
    ),
    "export": Feature(
        "export",
        "Export {} words as video",
        (5, 50),
        inputs.write_word_list,
        lambda words: ["export", words, "--view", "cutaway", "-o", words.parent],
    ),
    "progress": Feature(
        "progress",
        "Show years of progress: {}",
        (1, 10),
        inputs.write_progress_history,
        lambda _: ["progress", "show"],
    ),
}


def measure_command(command: list[str], directory: Path) -> list[str]:
    """Run `command`, and return the words of its output followed by its seconds and its peak megabytes."""
    environment = os.environ | {"GLASSHEAD_DATA": str(directory / "data")}
    process = subprocess.run(
        [sys.executable, "-c", _MEASUREMENT_SCRIPT, *command], env=environment, capture_output=True
    )
    if process.returncode:
        sys.exit(process.stderr.decode())
    return process.stdout.decode().split()


def measure_feature(feature: Feature, size: float, directory: Path) -> list[str]:
    input_path = feature.write_input(directory, size)
    runs = [
        measure_command(
            [sys.executable, str(BENCHMARK_DIRECTORY / "library_benchmark.py"), feature.job, str(input_path)],
            directory,
        ),
        measure_command(get_subprocess_command(*map(str, feature.command(input_path))), directory),
    ]
    cells = [f"{float(run[-2]):.2f}" for run in runs]
    if size <= feature.max_gui_size:
        runs.append(
            measure_command(
                [sys.executable, str(BENCHMARK_DIRECTORY / "gui_benchmark.py"), feature.job, str(input_path)],
                directory,
            )
        )
        cells += [f"{float(runs[-1][-4]):.2f}", f"{float(runs[-1][-3]):.0f}"]
    else:
        cells += ["–", "–"]
    return [feature.title.format(size), *cells, f"{max(float(run[-1]) for run in runs):.0f}"]


def main() -> None:
    start_time = time.perf_counter()
    print("| Job | Library, s | Command, s | Window, s | Longest stall, ms | Peak memory, MB |")
    print("|---" * 6 + "|")
    for name in sys.argv[1:] or FEATURES:
        for size in FEATURES[name].sizes:
            with tempfile.TemporaryDirectory() as temporary_directory:
                print(
                    "|",
                    " | ".join(measure_feature(FEATURES[name], size, Path(temporary_directory))),
                    "|",
                    flush=True,
                )
    print(f"\nThis took {(time.perf_counter() - start_time) / 60:.0f} minutes.")


if __name__ == "__main__":
    main()
