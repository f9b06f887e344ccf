"""The optional overlays and insets."""

from dataclasses import dataclass
from enum import StrEnum


class Inset(StrEnum):
    """A small second view. Each value is also the name of its field in `Cues`."""

    LIPS = "lips"
    PALATOGRAM = "palatogram"
    CORONAL = "coronal"
    GLOTTIS = "glottis"


@dataclass(frozen=True)
class Cues:
    """Which overlays and insets are drawn. The field names are stored in settings and used by `--cues`."""

    voicing: bool = True
    """The motion of the vocal folds, and waves round the larynx."""
    airflow: bool = True
    """Oral and nasal airflow, and aspiration."""
    place: bool = True
    """The place of articulation, with its contact or its channel."""
    coils: bool = False
    """The coils and their trails."""
    labels: bool = False
    """The anatomical labels."""
    lips: bool = False
    palatogram: bool = False
    coronal: bool = False
    glottis: bool = False


DEFAULT_CUES = Cues()
NO_CUES = Cues(voicing=False, airflow=False, place=False)
