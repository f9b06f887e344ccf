"""Reads, cleans, measures and writes articulography and its labels."""

from glasshead.recordings.corpus import read_corpus, read_recording
from glasshead.recordings.csv_writer import write_coils
from glasshead.recordings.formats import read_sweep
from glasshead.recordings.labels import Labels, read_labels, write_textgrid
from glasshead.recordings.mapping import Mapping, MappingNeededError, read_mapping, write_mapping
from glasshead.recordings.measurement import MeasurementSettings, measure_phones, write_measurements
from glasshead.recordings.recording import Recording

__all__ = [
    "Labels",
    "Mapping",
    "MappingNeededError",
    "MeasurementSettings",
    "Recording",
    "measure_phones",
    "read_corpus",
    "read_labels",
    "read_mapping",
    "read_recording",
    "read_sweep",
    "write_coils",
    "write_mapping",
    "write_measurements",
    "write_textgrid",
]
