"""File names made from users' text."""

import pathvalidate

_MAX_BYTES = 120


def to_safe_filename(text: str) -> str:
    """Return `text` as one path component that is valid on every system. Different texts may collide."""
    name = pathvalidate.sanitize_filename(
        text, replacement_text="_", platform="universal", max_len=_MAX_BYTES
    )
    return name.strip(". -") or "_"
