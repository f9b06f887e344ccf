"""Blind listening tests of a study's recordings.

A test is an ordinary design in `listening-tests/NAME/` in the study's results directory. Nothing in that
directory identifies a speaker, a group or a block; the key that does is `listening-tests/NAME.key.json`.
"""

import json
import random
import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glasshead.audio import read_sound, write_sound
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.experiments.design import VERSION, Task
from glasshead.experiments.design_file import parse_design, serialize_design
from glasshead.experiments.experiment import Experiment, get_results_directory
from glasshead.experiments.noise import find_audible_span, mix_with_noise
from glasshead.experiments.recording_files import resolve_recording
from glasshead.experiments.trial_log import Log, TrialRow
from glasshead.storage.file_io import write_text
from glasshead.storage.outputs import generate_directory
from glasshead.storage.permissions import create_private_directory
from glasshead.storage.versioned import FileFormat

DEFAULT_NAMES = {Task.RATE: "rating", Task.TRANSCRIBE: "transcription"}
_DIRECTORY_NAME = "listening-tests"
_KEY_SUFFIX = ".key.json"
_KEY_FORMAT = FileFormat("listening test key", 1)
_MARGIN_SECONDS = 0.2
_INSTRUCTIONS = {
    Task.RATE: "You will hear recordings of many speakers, in a random order. "
    "Rate how well each one is pronounced. Use the whole scale, and ignore the quality of the recording.",
    Task.TRANSCRIBE: "You will hear recordings of many speakers, in a random order. "
    "Type exactly what you hear, in ordinary spelling, even if it is not what the speaker meant to say.",
}


@dataclass(frozen=True)
class ListeningTest:
    """The listening test `name` of the study whose results are in `study_directory`."""

    study_directory: Path
    name: str

    @property
    def design_path(self) -> Path:
        return self.study_directory / _DIRECTORY_NAME / self.name / f"{self.name}.yaml"

    @property
    def results_directory(self) -> Path:
        return get_results_directory(self.design_path)

    @property
    def key_path(self) -> Path:
        return self.study_directory / _DIRECTORY_NAME / f"{self.name}{_KEY_SUFFIX}"

    def read_key(self) -> dict[str, str]:
        """Return the study's recording, as in `TrialRow.recording`, for each blind stimulus name."""
        with _KEY_FORMAT.open_json(self.key_path) as content:
            return {str(name): str(recording) for name, recording in content["recordings"].items()}


def list_listening_tests(study_directory: Path) -> list[ListeningTest]:
    """Return the listening tests in the results directory `study_directory`, sorted by name."""
    paths = sorted((study_directory / _DIRECTORY_NAME).glob(f"[!.]*{_KEY_SUFFIX}"))
    return [ListeningTest(study_directory, path.name.removesuffix(_KEY_SUFFIX)) for path in paths]


def select_recorded_trials(study: Experiment, logs: Iterable[Log]) -> list[TrialRow]:
    """Return the `record` trials in `logs` that listeners judge.

    Practice is omitted, and so are participants who are unfinished or whom the design of `study` lists as
    excluded, as after a withdrawal of consent.
    """
    listed_codes = {code.casefold() for code in study.design.exclusion_rules.participants}
    logs = (log for log in logs if log.is_finished and log.header.participant.casefold() not in listed_codes)
    return [row for log in logs for row in log.rows if row.recording and not row.practice]


def create_listening_test(
    study: Experiment,
    task: Task = Task.RATE,
    *,
    name: str | None = None,
    list_count: int = 1,
    show_target: bool = True,
    progress: Progress = ignore_progress,
) -> ListeningTest:
    """Create a blind, counterbalanced test of the recordings that `select_recorded_trials` returns.

    An item is one speaker's recordings of one word in every block, so the same listeners judge all of them.

    Parameters
    ----------
    study
        The experiment whose participants were recorded.
    task
        `Task.RATE` or `Task.TRANSCRIBE`.
    name
        Letters, digits, - and _. By default "rating" or "transcription", numbered if that exists.
    list_count
        Each listener hears this fraction (1 / `list_count`) of every speaker's words.
    show_target
        Whether each trial shows the word that the speaker was asked to say.
    progress
        Reports the copying of recordings.

    Raises
    ------
    GlassheadError
        If there are no recordings, one is unreadable, `name` is invalid or in use, or `list_count` is out of range.
    """
    study_directory, design = study.directory, study.design
    test = ListeningTest(study_directory, _select_name(study_directory, task, name))
    rows = select_recorded_trials(study, study.read_logs())
    if not rows:
        raise GlassheadError(
            f"{study_directory} has no recordings: no participant has finished a design with “task: record”."
        )
    items = _build_items(rows, list_count)
    names = [f"r{number:08x}" for number in secrets.SystemRandom().sample(range(16**8), len(rows))]
    rows_by_name = dict(sorted(zip(names, rows, strict=True)))  # File times must not reveal the order.
    names_by_recording = {row.recording: name for name, row in rows_by_name.items()}
    block: dict[str, Any] = {
        "name": "test",
        "task": task.value,
        "order": "counterbalanced",
        "lists": list_count,
    }
    if task is Task.RATE:
        block["question"] = "How well was it pronounced?"
    block |= {"show_target": show_target, "replays": 2, "break_every": 100}
    block["items"] = [[names_by_recording[row.recording] for row in item] for item in items]
    text = serialize_design(
        {
            "version": VERSION,
            "title": f"Listening test: {test.name}",
            "language": design.language,
            "seed": design.seed,
            "instructions": _INSTRUCTIONS[task],
            "volume_check": True,
            "conditions": [{"name": "audio", "present": "audio", "margin": _MARGIN_SECONDS}],
            "blocks": [block],
            "stimuli": [
                {"name": name, "text": row.expected, "recording": f"recordings/{name}.wav"}
                for name, row in rows_by_name.items()
            ],
        }
    )
    parse_design(text, "The listening test")
    create_private_directory(test.key_path.parent)
    with generate_directory(test.design_path.parent, "listening test") as staging_directory:
        for index, (blind_name, row) in enumerate(rows_by_name.items()):
            progress(index / len(rows), "Copying recordings")
            sound = mix_with_noise(read_sound(resolve_recording(study_directory, row.recording)))
            start, end = find_audible_span(sound)
            sound = sound.crop(start - _MARGIN_SECONDS, end + _MARGIN_SECONDS)
            write_sound(staging_directory / "recordings" / f"{blind_name}.wav", sound)
        write_text(staging_directory / test.design_path.name, text)
        key = {blind_name: row.recording for blind_name, row in rows_by_name.items()}
        write_text(test.key_path, json.dumps({"version": _KEY_FORMAT.version, "recordings": key}, indent=1))
    return test


def _select_name(study_directory: Path, task: Task, name: str | None) -> str:
    def is_used(candidate: str) -> bool:
        test = ListeningTest(study_directory, candidate)
        return test.key_path.exists() or test.design_path.parent.exists()

    if task not in DEFAULT_NAMES:
        raise GlassheadError(f"task must be rate or transcribe, got {task}.")
    if name is None:
        stem = DEFAULT_NAMES[task]
        return next(c for c in (stem, *(f"{stem}-{number}" for number in range(2, 1000))) if not is_used(c))
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise GlassheadError(f"name must be 1 to 40 letters, digits, - or _, got “{name[:50]}”.")
    if is_used(name):
        raise GlassheadError(f"{study_directory} already has a listening test “{name}”; choose another name.")
    return name


def _build_items(rows: list[TrialRow], list_count: int) -> list[list[TrialRow]]:
    """Group `rows` by speaker, word and repetition, in an order that `lists` deals evenly.

    Within each speaker and list, each block comes first in an item equally often, from a random start.
    """
    rng = random.SystemRandom()
    speakers: dict[str, dict[tuple[str, int], list[TrialRow]]] = defaultdict(lambda: defaultdict(list))
    repetitions: Counter[tuple[str, str, str]] = Counter()
    for row in rows:
        repetitions[key := (row.participant, row.block, row.stimulus_1)] += 1
        speakers[row.participant][row.stimulus_1, repetitions[key]].append(row)
    word_count = min(map(len, speakers.values()))
    if not 1 <= list_count <= word_count:
        raise GlassheadError(
            f"lists must be from 1 to {word_count}, a speaker's word count, got {list_count}."
        )
    items: list[list[TrialRow]] = []
    for speaker_index, words in enumerate(rng.sample(list(speakers.values()), len(speakers))):
        keys = sorted(words)
        shift, first_rotation = (speaker_index + len(items) % list_count) % len(keys), rng.randrange(1000)
        for index, key in enumerate(keys[shift:] + keys[:shift]):
            rotation = (first_rotation + index // list_count) % len(words[key])
            items.append(words[key][rotation:] + words[key][:rotation])
    return items
