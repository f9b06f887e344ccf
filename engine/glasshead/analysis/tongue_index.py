"""The tongue tip index and the dorsum index of Engwall (2012), Fig. 4.

A contour is points × (forward, up), from the root to the tip, in any unit.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glasshead.errors import GlassheadError

POINT_COUNT = 100
# The front third is the blade and tip, whose rise is not the dorsum's.
_DORSUM = slice(0, 2 * POINT_COUNT // 3)


def resample_contour(contour: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return `contour` as `POINT_COUNT` equidistant points, so that contours compare point by point."""
    arc_lengths = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(contour, axis=0), axis=1))])
    steps = np.linspace(0, arc_lengths[-1], POINT_COUNT)
    return np.column_stack([np.interp(steps, arc_lengths, axis) for axis in contour.T])


@dataclass(frozen=True, eq=False)
class OralGeometry:
    """One learner's neutral tongue, and their palate from its back end to the alveolar ridge."""

    neutral: NDArray[np.float64]
    palate: NDArray[np.float64]

    @classmethod
    def from_contours(
        cls, contours: Iterable[NDArray[np.float64]], palate: NDArray[np.float64]
    ) -> OralGeometry:
        """Create the geometry whose neutral tongue is the mean of `contours`.

        Raises
        ------
        GlassheadError
            If `palate` has no length, or its front end is not above the neutral tip.
        """
        geometry = cls(np.mean([resample_contour(contour) for contour in contours], axis=0), palate)
        if geometry.ridge[1] <= geometry.neutral[-1, 1]:
            raise GlassheadError("the front end of the palate is not above the neutral tongue tip.")
        if geometry.ridge[0] <= palate[:, 0].min():
            raise GlassheadError("the palate has no length from front to back.")
        return geometry

    @property
    def ridge(self) -> NDArray[np.float64]:
        return self.palate[-1]

    def compute_tip_index(self, contour: NDArray[np.float64]) -> float:
        """Return δy_TT / Δy_nTT of `contour`: 0 at the neutral tip's height, and 1 at the alveolar ridge."""
        neutral_height = self.neutral[-1, 1]
        return float((contour[-1, 1] - neutral_height) / (self.ridge[1] - neutral_height))

    def find_dorsum_point(self, contour: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return the point of the dorsum of `contour` that is highest above the neutral tongue."""
        points = resample_contour(contour)[_DORSUM]
        return points[np.argmax(points[:, 1] - self.neutral[_DORSUM, 1])]

    def compute_dorsum_index(self, contour: NDArray[np.float64]) -> float:
        """Return x_TD / lx_palate of `contour`: 0 at the alveolar ridge, and 1 at the back of the palate."""
        return float(
            (self.ridge[0] - self.find_dorsum_point(contour)[0]) / (self.ridge[0] - self.palate[:, 0].min())
        )
