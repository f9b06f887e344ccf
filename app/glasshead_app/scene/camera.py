"""A parallel projection that orbits the mouth."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

type Size = tuple[int, int]
"""Width and height in pixels."""

_MIN_ZOOM, _MAX_ZOOM = 0.35, 5.0


@dataclass(frozen=True)
class Camera:
    center: tuple[float, float, float]
    frame: tuple[float, float]
    """The width and height, in mm, that must fit the image."""
    azimuth: float = 0.0
    """Degrees: 0 faces the head, 90 sees its left side."""
    elevation: float = 0.0
    zoom: float = 1.0
    right_margin: int = 0
    """Pixels that `frame` must leave free for the insets."""

    @cached_property
    def axes(self) -> NDArray[np.float32]:
        """Rows: right, up, and towards the viewer."""
        azimuth, elevation = np.radians([self.azimuth, self.elevation])
        right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
        towards = np.r_[np.cos(elevation) * np.array([np.cos(azimuth), np.sin(azimuth)]), np.sin(elevation)]
        return np.array([right, np.cross(towards, right), towards], np.float32)

    @property
    def laterality(self) -> float:
        """1 when the camera faces the head's left side, -1 its right side, 0 in the midplane."""
        return float(self.axes[2, 1])

    def compute_scale(self, size: Size) -> float:
        """Return pixels per mm."""
        return self.zoom * min((size[0] - self.right_margin) / self.frame[0], size[1] / self.frame[1])

    def compute_focal_point(self, size: Size) -> NDArray[np.float32]:
        """Return the point at the image's center: `center`, shifted only as far as the margin requires."""
        half_width_mm = (size[0] / 2 - self.right_margin) * self.zoom / self.compute_scale(size)
        shift = max(self.frame[0] / 2 - half_width_mm, 0) / self.zoom
        return np.array(self.center, np.float32) + shift * self.axes[0]

    def project(self, points: np.ndarray, size: Size) -> np.ndarray:
        """Return `points` (..., 3) as pixels (..., 2) from the bottom left corner."""
        planar = np.einsum("...d,ad->...a", points - self.compute_focal_point(size), self.axes[:2])
        return planar * self.compute_scale(size) + np.divide(size, 2)

    def orbit_by(self, azimuth: float, elevation: float) -> Camera:
        """Return this camera rotated by the given angles, in degrees."""
        return replace(
            self, azimuth=self.azimuth + azimuth, elevation=min(max(self.elevation + elevation, -90), 90)
        )

    def zoom_by(self, factor: float) -> Camera:
        """Return this camera with its zoom multiplied by `factor`, within the zoom limits."""
        return replace(self, zoom=min(max(self.zoom * factor, _MIN_ZOOM), _MAX_ZOOM))
