"""Model files from the Hugging Face hub: downloaded once, resumed if cut short, and verified by SHA-256."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from pathlib import Path

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.storage.paths import ASSETS, get_models_directory

_TIMEOUT_SECONDS = 60
_BLOCK_BYTES = 1 << 18


class DownloadError(GlassheadError):
    """A model file could not be downloaded."""


class NotOnHubError(DownloadError):
    """The hub answered, and does not offer the file."""


@dataclass(frozen=True)
class FileSpec:
    """The expected content of a download."""

    size: int
    sha256: str
    revision: str
    """A commit of the repository that has this content."""

    def matches(self, path: Path) -> bool:
        """Return whether `path` is a readable file with this size and checksum."""
        try:
            with path.open("rb") as file:
                return (
                    path.stat().st_size == self.size
                    and hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
                )
        except OSError:
            return False


@cache
def get_file_spec(repo: str, filename: str) -> FileSpec:
    """Return a file's entry in `assets/models/downloads.toml`, or raise KeyError if it has none."""
    table = tomllib.loads((ASSETS / "models" / "downloads.toml").read_text("utf-8"))[repo]
    size, sha256 = table["files"][Path(filename).name]
    return FileSpec(size, sha256, table["revision"])


def get_local_path(repo: str, filename: str) -> Path:
    """Return the path in the models directory of `filename` from the repository `repo`."""
    return get_models_directory() / repo.replace("/", "--") / Path(filename).name


def is_downloaded(repo: str, filename: str) -> bool:
    """Return whether the file is on disk with the expected checksum. This reads the whole file."""
    return get_file_spec(repo, filename).matches(get_local_path(repo, filename))


def download_file(repo: str, filename: str, *, progress: Progress = ignore_progress) -> Path:
    """Return the path of a verified file, after downloading it if it is missing, incomplete or corrupt.

    Raises
    ------
    DownloadError
        If the file cannot be downloaded or saved, or the response has another checksum.
    """
    from filelock import FileLock, Timeout

    path, spec = get_local_path(repo, filename), get_file_spec(repo, filename)
    partial_path = path.with_name(f"{path.name}.part")
    try:
        while not spec.matches(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with FileLock(path.with_name(f"{path.name}.lock"), timeout=0.5):
                    if not spec.matches(path):
                        _download_verified(repo, filename, partial_path, progress)
                        partial_path.replace(path)
                    break
            except Timeout:
                progress(min(_get_size(partial_path) / spec.size, 1), f"Downloading {path.name}")
    except OSError as error:
        raise DownloadError(
            f"Models cannot be saved in {get_models_directory()}: {error.strerror}."
        ) from None
    return path


def _get_size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _download_verified(repo: str, filename: str, partial_path: Path, progress: Progress) -> None:
    """Try the main branch, which mirrors also serve, then the pinned revision from its first byte."""
    spec = get_file_spec(repo, filename)
    for revision in ("main", spec.revision):
        if _get_size(partial_path) < spec.size:
            _download_revision(repo, filename, revision, partial_path, progress)
        if spec.matches(partial_path):
            return
        partial_path.unlink(missing_ok=True)
    raise DownloadError(
        f"The download of {Path(filename).name} has the wrong SHA-256 checksum, and was discarded. "
        "A web filter or a sign-in page may have replaced it; sign in or use another network, and try again."
    )


def _download_revision(
    repo: str, filename: str, revision: str, partial_path: Path, progress: Progress
) -> None:
    # The hub client's own download starts again from nothing in a new process.
    import httpx2
    from huggingface_hub import get_session, hf_hub_url

    name, size = Path(filename).name, get_file_spec(repo, filename).size
    start = _get_size(partial_path)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        session = get_session()
    except ValueError:
        raise DownloadError(
            f"{name} could not be downloaded: the proxy's address must start with http://, https:// or socks5://."
        ) from None
    url = hf_hub_url(repo, filename, revision=revision)
    try:
        with session.stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS
        ) as response:
            if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                return
            _check_status(response.status_code, name)
            with partial_path.open("ab") as file:
                file.truncate(start if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0)
                for block in response.iter_bytes(_BLOCK_BYTES):
                    file.write(block)
                    if file.tell() > size:
                        return
                    progress(file.tell() / size, f"Downloading {name}")
    except httpx2.ProxyError as error:
        raise DownloadError(f"{name} could not be downloaded: the proxy refused it ({error}).") from None
    except httpx2.HTTPError, ConnectionError:
        raise DownloadError(
            f"{name} could not be downloaded; connect to the internet once, and it will carry on where it stopped."
        ) from None


def _check_status(status: int, name: str) -> None:
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
        raise NotOnHubError(f"The model hub does not offer {name} to this machine.")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise DownloadError(
            f"{name} could not be downloaded: the model hub has had too many requests from this network "
            "(HTTP 429). Try again in five minutes."
        )
    if status >= HTTPStatus.BAD_REQUEST:
        raise DownloadError(
            f"{name} could not be downloaded: the server answered HTTP {status}. Try again later."
        )
