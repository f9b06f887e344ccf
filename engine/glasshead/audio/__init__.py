"""Mono audio with its sampling rate, and audio files."""

from glasshead.audio.files import read_sound, write_sound
from glasshead.audio.samples import Sound

__all__ = ["Sound", "read_sound", "write_sound"]
