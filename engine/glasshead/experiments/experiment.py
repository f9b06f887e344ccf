"""A design with its results directory: prepares stimuli, and starts, resumes or previews a run."""

import itertools
import re
import tempfile
from collections.abc import Generator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.experiments.design import Design
from glasshead.experiments.design_file import MAX_MEGABYTES, parse_design
from glasshead.experiments.run import Run
from glasshead.experiments.stimuli import Stimuli
from glasshead.experiments.trial_log import PROTOCOL, SUFFIX, Header, Log, create_log, get_timestamp, read_log
from glasshead.experiments.trial_order import count_trials, get_group_name
from glasshead.storage.file_io import read_text
from glasshead.storage.paths import ASSETS, get_data_directory
from glasshead.storage.permissions import restrict_to_owner

_BUILTIN_DIRECTORY = ASSETS / "experiments"
_ENROLMENT_TIMEOUT_SECONDS = 10


def list_builtin_designs() -> dict[str, Path]:
    """Return the built-in designs by name, Wang's first."""
    paths = _BUILTIN_DIRECTORY.glob("*.yaml")
    return {path.stem: path for path in sorted(paths, key=lambda p: (not p.stem.startswith("wang"), p.stem))}


def get_designs_directory() -> Path:
    """Return the directory of the user's designs and of the built-in designs' results."""
    return get_data_directory() / "experiments"


def list_user_designs() -> list[Path]:
    """Return the design files in `get_designs_directory`, sorted."""
    return sorted(get_designs_directory().glob("[!.]*.yaml"))


def resolve_design_path(name: Path | str) -> Path:
    """Return the file `name` if it exists, or else the built-in design with that name, or else `name`."""
    return Path(name) if Path(name).is_file() else list_builtin_designs().get(str(name).lower(), Path(name))


def get_results_directory(design_path: Path) -> Path:
    """Return `DESIGN-results` beside `design_path` or, for a built-in design, in `get_designs_directory`."""
    parent = get_designs_directory() if design_path.parent == _BUILTIN_DIRECTORY else design_path.parent
    return parent / f"{design_path.stem}-results"


def read_logs(directory: Path) -> list[Log]:
    """Read the participants' logs in the results `directory`, sorted by counterbalancing number.

    Raises
    ------
    GlassheadError
        If a log is corrupt or from a newer release.
    """
    logs = [read_log(path) for path in (directory / "participants").glob(f"[!.]*{SUFFIX}")]
    return sorted(logs, key=lambda log: (log.header.number, log.header.participant))


def parse_stored_design(log: Log) -> Design:
    """Return the design in the header of `log`, with the meaning that it had at enrolment."""
    return parse_design(log.header.design, f"The design stored in {log.path}", is_strict=False)


class Experiment:
    """A validated design and its results directory.

    Parameters
    ----------
    design
        A design file, or the name of a built-in design.
    directory
        The results directory. By default, `get_results_directory`.

    Raises
    ------
    GlassheadError
        If the design is missing or invalid.
    """

    def __init__(self, design: Path | str, directory: Path | None = None) -> None:
        self.path = resolve_design_path(design)
        self.directory = directory or get_results_directory(self.path)
        self.text = read_text(self.path, max_megabytes=MAX_MEGABYTES)
        self.design = parse_design(self.text, str(self.path), directory=self.path.parent)

    @property
    def trial_count(self) -> int:
        """The trials of the first participant. Others differ only if `lists` does not divide the items."""
        return self._count_trials(1)

    @property
    def is_builtin(self) -> bool:
        return self.path.parent == _BUILTIN_DIRECTORY

    def read_logs(self) -> list[Log]:
        """Read the participants' logs, sorted by counterbalancing number."""
        return read_logs(self.directory)

    def prepare(self, progress: Progress = ignore_progress) -> int:
        """Generate the clips that are not cached, and return the design's clip count."""
        with self._acquire_lock(
            "preparing", f"Another process is preparing the stimuli in {self.directory}."
        ):
            return self._create_stimuli(self.design).prepare(progress)

    def find_log(self, code: str) -> Log | None:
        """Return the log of the participant `code`, in any letter case, or None."""
        path = self._get_log_path(code)
        return read_log(path) if path.exists() else None

    def start(self, code: str, *, number: int | None = None, progress: Progress = ignore_progress) -> Run:
        """Enrol a participant, and return their run, which the caller must close.

        Parameters
        ----------
        code
            1 to 40 letters, digits, - or _.
        number
            The 1-based position in the counterbalancing. By default, the first unused one.
        progress
            Reports the preparation of stimuli.

        Raises
        ------
        GlassheadError
            If `code` is invalid or in use, `number` is below 1, or a stimulus cannot be generated.
        """
        path = self._get_log_path(code)
        self._check_code_unused(code)
        _check_number(number)
        self.prepare(progress)
        busy_message = f"Another process is enrolling a participant in {self.directory}."
        with self._acquire_lock("enrolling", busy_message, _ENROLMENT_TIMEOUT_SECONDS):
            self._check_code_unused(code)
            used_numbers = {log.header.number for log in self.read_logs()}
            number = number or next(n for n in itertools.count(1) if n not in used_numbers)
            create_log(path, self._create_header(code.strip(), number))
            if any(block.questions for block in self.design.blocks):
                restrict_to_owner(path)  # Questionnaire responses are personal data.
            return self._open_run(path, progress, is_resumed=False)

    def resume(self, code: str, *, progress: Progress = ignore_progress) -> Run:
        """Return the run of `code` from the first trial that is not on disk, with the design in their log.

        Raises
        ------
        GlassheadError
            If there is no such participant, or their run is open in another window.
        """
        if self.find_log(code) is None:
            raise GlassheadError(f"There is no participant “{code}” to resume in {self.directory}.")
        return self._open_run(self._get_log_path(code), progress, is_resumed=True)

    def preview(self, *, number: int = 1, progress: Progress = ignore_progress) -> Run:
        """Return the run that participant `number` would get. Its log and recordings are deleted on `close`.

        Raises
        ------
        GlassheadError
            If `number` is below 1, or a stimulus cannot be generated.
        """
        _check_number(number)
        self.prepare(progress)
        with ExitStack() as resources:
            directory = tempfile.TemporaryDirectory(prefix="glasshead-preview-", ignore_cleanup_errors=True)
            path = Path(resources.enter_context(directory), "participants", f"preview{SUFFIX}")
            create_log(path, self._create_header("preview", number))
            run = Run(self.design, read_log(path), self._create_stimuli(self.design), is_preview=True)
            run.resources.push(resources.pop_all())
        return run

    def _count_trials(self, number: int) -> int:
        return sum(count_trials(self.design, block, number) for block in self.design.blocks)

    def _create_header(self, code: str, number: int) -> Header:
        return Header(
            protocol=PROTOCOL,
            participant=code,
            number=number,
            group=get_group_name(self.design, number),
            title=self.design.title,
            started=get_timestamp(),
            trials=self._count_trials(number),
            design=self.text,
        )

    def _check_code_unused(self, code: str) -> None:
        if log := self.find_log(code):
            unfinished = f"has done {len(log.rows)} of {log.header.trial_count} trials; resume them, or"
            state = "has finished this experiment;" if log.is_finished else unfinished
            raise GlassheadError(f"The participant “{log.header.participant}” {state} use another code.")

    def _open_run(self, path: Path, progress: Progress, *, is_resumed: bool) -> Run:
        with ExitStack() as resources:
            resources.enter_context(
                self._acquire_lock(path.stem, f"{path.stem} is running in another window.")
            )
            log = read_log(path)
            design = parse_stored_design(log)
            stimuli = self._create_stimuli(design, log.header.protocol)
            stimuli.prepare(progress)
            run = Run(design, log, stimuli, is_resumed=is_resumed)
            run.resources.push(resources.pop_all())
        return run

    def _create_stimuli(self, design: Design, protocol: int = PROTOCOL) -> Stimuli:
        return Stimuli(design, self.path.parent, self.directory / "stimuli", protocol)

    def _get_log_path(self, code: str) -> Path:
        if not re.fullmatch(r"\w[\w-]{0,39}", code.strip()):
            raise GlassheadError(
                f"A participant code must be 1 to 40 letters, digits, - or _, such as P01, got “{code[:50]}”."
            )
        # Without the prefix, a code such as CON would name a device on Windows.
        return self.directory / "participants" / f"participant-{code.strip().casefold()}{SUFFIX}"

    @contextmanager
    def _acquire_lock(self, name: str, busy_message: str, timeout: float = 0) -> Generator[None]:
        """Hold a file lock, which the operating system releases if the process is killed."""
        lock = FileLock(self.directory / ".locks" / f"{name}.lock", thread_local=False)
        try:
            lock.acquire(timeout=timeout)
        except Timeout:
            raise GlassheadError(busy_message) from None
        except OSError as error:
            raise GlassheadError(f"{self.directory} cannot be written: {error.strerror}.") from None
        try:
            yield
        finally:
            lock.release()


def _check_number(number: int | None) -> None:
    if number is not None and number < 1:
        raise GlassheadError(f"number must be at least 1, got {number}.")
