"""The `.lesson` archive: a ZIP of `lesson.toml` and its media."""

import zipfile
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.lessons.manifest import read_manifest, write_manifest
from glasshead.lessons.media import MAX_MEMBER_MEGABYTES, Media, measure_unpacked_size, read_member
from glasshead.lessons.model import Lesson
from glasshead.storage.file_io import MEGABYTE, check_file, read_text, write_atomically

SUFFIX = ".lesson"
MAX_MEGABYTES = 200
_MANIFEST = "lesson.toml"


def load_lesson(path: Path | str) -> Lesson:
    """Read a `.lesson` archive or a bare `.toml` manifest. Media are read lazily.

    Raises
    ------
    GlassheadError
        If the file at `path` is missing, corrupt, too large or of a newer version.
    """
    path = Path(path)
    if path.suffix.lower() == ".toml":
        return read_manifest(read_text(path), path, _reject_media)
    check_file(path, max_megabytes=MAX_MEGABYTES)
    # The manifest is compressed, so it does not count toward the limit that `write_archive` applies.
    if measure_unpacked_size(path) > (MAX_MEGABYTES + MAX_MEMBER_MEGABYTES) * MEGABYTE:
        raise GlassheadError(f"{path} unpacks to more than the limit of {MAX_MEGABYTES} MB.")
    text = read_member(path, _MANIFEST).decode("utf-8-sig", errors="replace")
    return read_manifest(text, path, lambda name: Media(name, path.resolve()))


def _reject_media(name: str) -> Media:
    raise GlassheadError(f"the part “{name}” requires a {SUFFIX} archive; a .toml lesson cannot have parts.")


def collect_media(lesson: Lesson) -> set[Media]:
    """Return every image, recording and detector that `lesson` references."""
    images = {item.image for item in lesson.items if item.image}
    recordings = {item.recording.audio for item in lesson.items if item.recording}
    recordings |= {sentence.recording.audio for sentence in lesson.sentences}
    return images | recordings | {example.audio for example in lesson.examples} | set(lesson.detectors)


def write_archive(lesson: Lesson, path: Path) -> None:
    """Write `lesson` to `path` atomically. Raises GlassheadError if its media exceed `MAX_MEGABYTES`."""
    manifest = write_manifest(lesson)
    with write_atomically(path) as temporary_path, zipfile.ZipFile(temporary_path, "w") as archive:
        archive.writestr(_MANIFEST, manifest, zipfile.ZIP_DEFLATED)
        remaining_bytes = MAX_MEGABYTES * MEGABYTE - MEGABYTE
        for media in sorted(collect_media(lesson), key=lambda media: media.name):
            data = media.read()
            remaining_bytes -= len(data)
            if remaining_bytes < 0:
                raise GlassheadError(
                    f"The lesson's pictures and recordings exceed the limit of {MAX_MEGABYTES} MB."
                )
            archive.writestr(media.name, data)
