"""The learners of a directory of exports, and the verdicts that their teacher overruled."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from glasshead.classroom.exports import ATTEMPTS_FILE, Export, ExportedAttempt, read_export
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.progress import Profile
from glasshead.storage.file_io import write_text
from glasshead.storage.versioned import FileFormat

OVERRULES_FILE = "overruled-verdicts.json"
_FORMAT = FileFormat("overruled verdicts", 1, "restore it, or delete it to return to the exported verdicts")


@dataclass(frozen=True, eq=False)
class Learner:
    name: str
    """Unique in the roster."""
    export_names: tuple[str, ...]
    attempts: tuple[ExportedAttempt, ...]
    """Oldest first, each once."""
    completions: dict[tuple[str, str], date]
    """The first day of completion, by lesson title and skill."""


@dataclass(eq=False)
class Roster:
    """The content of a class directory. The exports themselves are never modified."""

    directory: Path
    learners: tuple[Learner, ...]
    overrules: dict[str, bool] = field(default_factory=dict)
    """The teacher's verdicts, by `ExportedAttempt.key`."""
    warnings: tuple[str, ...] = ()
    """One message for each file that was skipped."""

    def get_verdict(self, attempt: ExportedAttempt) -> bool | None:
        """Return whether `attempt` counts as correct, after overruling; None if it is not judged."""
        return self.overrules.get(attempt.key, attempt.is_correct)

    def overrule_verdict(self, attempt: ExportedAttempt, is_correct: bool | None) -> None:
        """Store the teacher's verdict on `attempt` in `OVERRULES_FILE`; None restores the exported one.

        Raises
        ------
        GlassheadError
            If the file is corrupt or cannot be written. The roster is then unchanged.
        """
        overrules = _read_overrules(self.directory)  # Another teacher may share the directory.
        overrules.pop(attempt.key, None)
        if is_correct is not None:
            overrules[attempt.key] = is_correct
        content = {"version": _FORMAT.version, "verdicts": overrules}
        write_text(self.directory / OVERRULES_FILE, json.dumps(content, ensure_ascii=False, indent=1))
        self.overrules = overrules


def load_roster(directory: Path | str, *, progress: Progress = ignore_progress) -> Roster:
    """Read every export in `directory` and its subdirectories, and merge those of the same learner.

    Parameters
    ----------
    directory
        Holds ZIP files written by `export_profile`, or the directories that they were extracted to.
    progress
        Called for each export.

    Returns
    -------
    Roster
        The learners, sorted by name. An unreadable export is skipped with a warning.

    Raises
    ------
    GlassheadError
        If `directory` does not exist or has no readable export, or `OVERRULES_FILE` is corrupt.
    """
    directory = Path(directory)
    if not directory.is_dir():
        raise GlassheadError(
            f"{directory} is not a directory." if directory.exists() else f"{directory} does not exist."
        )
    paths = _list_export_paths(directory)
    groups: list[list[Export]] = []
    warnings = []
    for index, path in enumerate(paths):
        progress(index / len(paths), f"Reading {path.name}")
        try:
            export = read_export(path)
        except GlassheadError as error:
            warnings.append(str(error))
            continue
        matches = [group for group in groups if any(_is_same_learner(export, other) for other in group)]
        groups = [group for group in groups if not any(group is match for match in matches)]
        groups.append([export, *(other for group in matches for other in group)])
    if not groups:
        raise GlassheadError(warnings[0] if warnings else f"{directory} contains no exports (.zip files).")
    groups = [sorted(group, key=lambda export: (export.export_time, export.path)) for group in groups]
    names = _assign_unique_names(groups, directory)
    learners = [_merge_exports(name, group, directory) for name, group in zip(names, groups, strict=True)]
    learners.sort(key=lambda learner: learner.name.casefold())
    return Roster(directory, tuple(learners), _read_overrules(directory), tuple(warnings))


def _list_export_paths(directory: Path) -> list[Path]:
    paths = []
    for parent, subdirectory_names, file_names in directory.walk():
        subdirectory_names[:] = [
            name for name in subdirectory_names if not name.startswith((".", "__MACOSX"))
        ]
        if {ATTEMPTS_FILE, "summary.csv"} <= set(file_names):
            paths.append(parent)
        paths += [parent / name for name in file_names if name.lower().endswith(".zip") and name[0] != "."]
    return sorted(paths)


def _read_overrules(directory: Path) -> dict[str, bool]:
    if not (directory / OVERRULES_FILE).exists():
        return {}
    with _FORMAT.open_json(directory / OVERRULES_FILE) as content:
        return {key: bool(is_correct) for key, is_correct in content["verdicts"].items()}


def _has_chosen_name(export: Export) -> bool:
    return bool(export.learner_name) and not Profile(0, export.learner_name, "").has_default_name


def _is_same_learner(first: Export, second: Export) -> bool:
    """Compare the learner ids or, for an export of release 0.1.0, the attempts that both contain."""
    both_have_ids = bool(first.learner_id and second.learner_id)
    if both_have_ids and first.learner_id != second.learner_id:
        return False
    names = {export.learner_name.casefold() for export in (first, second) if _has_chosen_name(export)}
    if len(names) > 1 and not both_have_ids:
        return False
    has_common_attempt = False
    for attempt_id, attempt in first.attempts.items():
        if other := second.attempts.get(attempt_id):
            # Copies of one data directory share a learner id, and differ in their later attempts.
            if (attempt.timestamp, attempt.text) != (other.timestamp, other.text):
                return False
            if not both_have_ids and (attempt.verdict, attempt.score) != (other.verdict, other.score):
                return False
            has_common_attempt = True
    return both_have_ids or has_common_attempt


def _format_export_name(export: Export, directory: Path) -> str:
    return export.path.relative_to(directory).as_posix() if export.path != directory else directory.name


def _assign_unique_names(groups: Sequence[Sequence[Export]], directory: Path) -> list[str]:
    """Name each group by its latest chosen name, else by its latest file; add the file to a shared name."""
    file_names = [_format_export_name(group[-1], directory) for group in groups]
    names = [
        next((export.learner_name for export in reversed(group) if _has_chosen_name(export)), None)
        or (file_name[:-4] if file_name.lower().endswith(".zip") else file_name)
        for group, file_name in zip(groups, file_names, strict=True)
    ]
    counts = Counter(name.casefold() for name in names)
    return [
        name if counts[name.casefold()] == 1 else f"{name} ({file_name})"
        for name, file_name in zip(names, file_names, strict=True)
    ]


def _merge_exports(name: str, exports: Sequence[Export], directory: Path) -> Learner:
    """`exports` is oldest first. The latest verdict counts, and a recording may come from any export."""
    attempts = dict(exports[0].attempts)
    for export in exports[1:]:
        for attempt_id, attempt in export.attempts.items():
            if not attempt.recording_name and (earlier := attempts.get(attempt_id)):
                attempt = attempt._replace(
                    recording_name=earlier.recording_name, export_path=earlier.export_path
                )
            attempts[attempt_id] = attempt
    completions: dict[tuple[str, str], date] = {}
    for export in exports:
        for key, day in export.completions.items():
            completions[key] = min(day, completions.get(key, day))
    return Learner(
        name,
        tuple(_format_export_name(export, directory) for export in exports),
        tuple(attempts[attempt_id] for attempt_id in sorted(attempts)),
        completions,
    )
