"""2D triangles drawn over the head. Positions are in pixels, and widths and radii in the head's mm."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from glasshead.head.curves import (
    build_grid_triangles,
    compute_arc_lengths,
    compute_left_normals,
    compute_norms,
    interpolate_rows,
    normalize,
)
from glasshead_app.scene.camera import Camera, Size

type Color = tuple[int, int, int]
OUTLINE: Color = (28, 32, 48)
WHITE: Color = (255, 255, 255)
_DASH_PERIOD_MM, _DASH_MM = 3.4, 2.3


@cache
def _build_strip_triangles(strip_count: int, point_count: int) -> np.ndarray:
    starts = 2 * point_count * np.arange(strip_count)
    return (build_grid_triangles(point_count, 2) + starts[:, None, None]).reshape(-1, 3)


class Overlay:
    """Collects (pixels, RGBA, triangles) in `meshes`. Later meshes cover earlier ones."""

    def __init__(self, camera: Camera, size: Size) -> None:
        self.camera, self.size, self.scale = camera, size, camera.compute_scale(size)
        self._projection, self._origin = camera.axes[:2] * self.scale, camera.project(np.zeros(3), size)
        self.meshes: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []

    def project(self, points: ArrayLike) -> np.ndarray:
        """Return `points` (..., 3), in mm, as pixels (..., 2)."""
        return np.einsum("...d,ad->...a", np.asarray(points), self._projection) + self._origin

    def add_overlay(self, other: Overlay, origin: ArrayLike) -> None:
        """Add the meshes of `other`, clamped to its size, with its bottom left corner at the pixel `origin`."""
        self.meshes += [
            (np.minimum(np.maximum(pixels, 0), other.size) + origin, colors, triangles)
            for pixels, colors, triangles in other.meshes
        ]

    def add_mesh(
        self, pixels: np.ndarray, triangles: np.ndarray, color: ArrayLike, opacity: ArrayLike = 1.0
    ) -> None:
        """Add `triangles` over the flattened `pixels` (..., 2). `color` and `opacity` broadcast against them."""
        colors = np.empty((*pixels.shape[:-1], 4), np.uint8)
        colors[..., :3], colors[..., 3] = color, 255 * np.asarray(opacity)
        self.meshes.append((pixels.reshape(-1, 2), colors.reshape(-1, 4), triangles))

    def add_strips(
        self, first: np.ndarray, second: np.ndarray, color: ArrayLike, opacity: ArrayLike = 1.0
    ) -> None:
        """Fill between two polylines, or batches of them, which broadcast to (..., point_count, 2)."""
        edges = np.stack(np.broadcast_arrays(first, second), axis=-2)
        point_count = edges.shape[-3]
        triangles = _build_strip_triangles(edges.size // (4 * point_count), point_count)
        self.add_mesh(edges, triangles, color, np.asarray(opacity)[..., None])

    def add_rectangle(self, low: ArrayLike, high: ArrayLike, color: Color) -> None:
        """Fill the rectangle between the pixels `low` and `high`."""
        (left, bottom), (right, top) = np.array([low, high])
        self.add_strips(
            np.array([(left, bottom), (left, top)]), np.array([(right, bottom), (right, top)]), color
        )

    def add_lines(self, pixels: np.ndarray, width: ArrayLike, color: Color, opacity: ArrayLike = 1.0) -> None:
        """Stroke polylines (..., point_count, 2). `width` and `opacity` may vary along them."""
        offset = compute_left_normals(pixels) * (np.asarray(width)[..., None] * self.scale / 2)
        self.add_strips(pixels - offset, pixels + offset, color, opacity)

    def add_outlined_lines(
        self, pixels: np.ndarray, width: ArrayLike, color: Color, opacity: ArrayLike = 1.0
    ) -> None:
        """Stroke polylines with a dark outline, for contrast against any background."""
        self.add_lines(pixels, np.asarray(width) + 0.55, OUTLINE, 0.7 * np.asarray(opacity))
        self.add_lines(pixels, width, color, opacity)

    def add_dashed_line(self, pixels: np.ndarray, width: float = 0.7) -> None:
        """Stroke one polyline (point_count, 2) in the white dashes that mark the learner's attempt."""
        positions = compute_arc_lengths(pixels) / self.scale
        dashes = np.arange(0, positions[-1] - 1, _DASH_PERIOD_MM)[:, None] + np.linspace(0, _DASH_MM, 3)
        self.add_outlined_lines(interpolate_rows(pixels, positions, dashes), width, WHITE)

    def compute_arcs(self, center: np.ndarray, radius: ArrayLike, degrees: ArrayLike) -> np.ndarray:
        """Return pixels at `radius` from the pixel `center`. `radius` and `degrees` broadcast."""
        angles = np.radians(np.asarray(degrees, float))
        directions = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        return center + directions * (np.asarray(radius)[..., None] * self.scale)

    def add_discs(
        self, centers: np.ndarray, radius: float, color: ArrayLike, opacity: ArrayLike = 1.0
    ) -> None:
        """Fill discs at `centers` (..., 2). `opacity` may be a pair: at the center and at the rim."""
        point_count = 25 if radius > 3 else 11
        degrees = np.linspace(0, 360, point_count)[:, None]
        rings = self.compute_arcs(centers[..., None, None, :], np.array([0, radius]), degrees)
        self.add_mesh(rings, _build_strip_triangles(centers.size // 2, point_count)[::2], color, opacity)

    def add_arrow(self, tail: np.ndarray, tip: np.ndarray, color: Color) -> None:
        """Add an outlined arrow between two pixels."""
        direction, length = normalize(tip - tail), compute_norms(tip - tail) / self.scale
        for layer_color, border in ((OUTLINE, 0.45), (color, 0.0)):
            positions = np.array([-border, length - 4 - border, length - 3.99 - border, length + 2 * border])
            widths = np.array([1.7 + 2 * border, 1.7 + 2 * border, 5 + 4 * border, 0])
            self.add_lines(tail + np.outer(positions * self.scale, direction), widths, layer_color)
