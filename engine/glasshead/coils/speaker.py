"""One speaker's trained models for the three synthesis methods."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glasshead.coils.context_model import ContextModel
from glasshead.coils.dominance import DominanceModel
from glasshead.coils.hmm import HmmModel
from glasshead.phones import Phone

MIN_TOKEN_COUNT = 3


@dataclass(frozen=True, eq=False)
class Speaker:
    name: str
    coils: tuple[str, ...]
    posture: NDArray[np.floating]
    """Coils × 3: the mean position in speech."""
    moving: NDArray[np.bool_]
    """Coils × 3: the channels that the methods model. Midsagittal data has no y."""
    token_counts: dict[str, int]
    """The token count of each trained phone, in the order of the models' rows."""
    targets: dict[str, NDArray[np.floating]]
    """For every phone of the inventory, 2 × coils × 3. The two differ for a diphthong."""
    fallback_phones: dict[str, str]
    """The fallback for each untrained phone, whose motion is offset by the difference of their targets."""
    context: ContextModel
    dominance: DominanceModel
    hmm: HmmModel
    palate: NDArray[np.floating] | None = None
    """Points × (x, z), from front to back."""
    reaches_targets: bool = False
    """Whether synthesis corrects the undershoot of long or stressed phones."""
    directory: Path | None = None

    @property
    def rest(self) -> dict[str, NDArray[np.floating]]:
        """Each coil's mean position in speech, which is the origin of its displacements."""
        return dict(zip(self.coils, self.posture, strict=True))

    def get_target(self, phone: Phone, *, end: bool = False) -> dict[str, NDArray[np.floating]]:
        """Return each coil's target position for `phone`; with `end`, the second target of a diphthong."""
        return dict(zip(self.coils, self.targets[self.resolve_phone(phone).ipa][int(end)], strict=True))

    def resolve_phone(self, phone: Phone) -> Phone:
        """Return `phone`, or its nearest recorded phone if this speaker has no target for it."""
        return phone if phone.ipa in self.targets else phone.nearest_recorded
