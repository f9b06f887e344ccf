"""The Mirror page, on which the head follows a held vowel or sibilant."""

from glasshead_app.windows.mirror.mirror_page import MirrorPage

__all__ = ["MirrorPage"]
