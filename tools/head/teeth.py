"""The dental arches and their gums."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from mesh_patch import MeshPatch, build_grid, join_patches, lerp, parse_color
from numpy.typing import ArrayLike

from glasshead.head.curves import (
    compute_arc_lengths,
    compute_left_normals,
    gaussian,
    interpolate_rows,
    sample_spline,
    smoothstep,
)
from glasshead.head.jaw import LOWER_INCISOR

ENAMEL, NECK, GUM, MUCOSA = (
    parse_color("#fdf8e8", 0.4),
    parse_color("#e9dcbd", 0.3),
    parse_color("#e79a96", 0.35),
    parse_color("#c4666a", 0.3),
)

# Rows: height from the biting edge as a fraction of the crown; then how far the outer and the inner face
# are from the arch, in mm; then the fraction of the tooth's width.
# fmt: off
INCISOR = np.array([(0, .2, -.5, .78), (.05, .55, -1, .94), (.2, .8, -1.9, 1.03), (.45, .75, -3.2, 1.02),
                    (.7, .2, -5.6, .95), (.95, -.8, -6.8, .8), (1.25, -2.2, -7.2, .66)])
CANINE = np.array([(0, .3, -.5, .2), (.07, .9, -1.1, .6), (.22, 1.6, -2.1, .98), (.45, 2, -3.6, 1.04),
                   (.7, 1.8, -5.3, .94), (.95, 1, -6, .78), (1.25, 0, -6, .66)])
PREMOLAR = np.array([(.04, 2.3, -2.5, .55), (.12, 3.1, -3.3, .82), (.3, 3.8, -4, 1.02), (.5, 4.2, -4.3, 1.03),
                     (.72, 4.2, -4.3, .93), (.95, 3.7, -3.9, .8), (1.25, 3, -3.4, .7)])
MOLAR = PREMOLAR * (1, 1.22, 1.22, 1) + np.outer([.2, .1, 0, 0, .04, .08, .1], (0, 0, 0, 1))
# fmt: on
_KINDS = (INCISOR, INCISOR, CANINE, PREMOLAR, PREMOLAR, MOLAR, MOLAR)


@dataclass(frozen=True)
class Arch:
    control_points: tuple[tuple[float, float], ...]
    """(x, y) from the midline to behind the last molar."""
    widths: tuple[float, ...]
    crown_heights: tuple[float, ...]
    edge_heights: tuple[float, ...]
    """The z of each tooth's biting edge."""
    root_direction: int
    depth_scale: float
    """The thickness of its front teeth relative to the upper incisors'."""

    @cached_property
    def _curve(self) -> np.ndarray:
        mirrored = [(x, -y) for x, y in self.control_points[:0:-1]]
        curve = sample_spline([*mirrored, *self.control_points], 401)
        return np.c_[curve, -compute_left_normals(curve)][200:]

    @property
    def centers(self) -> np.ndarray:
        return np.cumsum(self.widths) - np.divide(self.widths, 2)

    def to_cartesian(self, arc_position: ArrayLike, outward: ArrayLike, z: ArrayLike) -> np.ndarray:
        """Return (x, y, z) for distances in mm along the arch and outside it, and heights `z`."""
        arc_position, outward, z = np.broadcast_arrays(arc_position, outward, z)
        on_arch = interpolate_rows(self._curve, compute_arc_lengths(self._curve[:, :2]), arc_position)
        points = np.concatenate([on_arch[..., :2] + outward[..., None] * on_arch[..., 2:], z[..., None]], -1)
        points[arc_position <= 0, 1] = 0
        return points

    def to_arch_coordinates(self, points: np.ndarray) -> np.ndarray:
        """Return the inverse of `to_cartesian` for `points`, shape (n, 3)."""
        offsets = points[:, None, :2] - self._curve[:, :2]
        nearest = np.square(offsets).sum(axis=-1).argmin(axis=1)
        outward = (offsets[np.arange(len(points)), nearest] * self._curve[nearest, 2:]).sum(axis=-1)
        return np.c_[compute_arc_lengths(self._curve[:, :2])[nearest], outward, points[:, 2]]

    def get_profile(self, tooth: int) -> np.ndarray:
        """Return the profile rows of the tooth at index `tooth`, scaled to mm."""
        depth = self.depth_scale if tooth < 3 else 0.92 * self.depth_scale**0.3
        return _KINDS[tooth] * (self.crown_heights[tooth], depth, depth, self.widths[tooth] / 2)

    def sample_cervical_line(self, arc_positions: np.ndarray) -> np.ndarray:
        """Return (z, outer offset, inner offset) of the line where the teeth meet the gum."""
        rows = np.array([self.get_profile(tooth)[5, :3] for tooth in range(7)])
        rows[:, 0] = self.edge_heights + self.root_direction * rows[:, 0]
        return np.mean(
            [interpolate_rows(rows, self.centers, arc_positions + shift) for shift in (-3, -1, 1, 3)], axis=0
        )


UPPER = Arch(
    ((-0.5, 0), (-1.3, 5.5), (-4.3, 12), (-9.6, 17), (-17, 19.9), (-31, 23.5), (-42, 25.4), (-58, 26.5)),
    widths=(8.4, 6.6, 7.5, 6.9, 6.6, 10, 9),
    crown_heights=(10, 8.6, 9.6, 8, 7.4, 7, 6.6),
    edge_heights=(0, 0.8, 0.1, 0.4, 0.5, 0.8, 1.3),
    root_direction=1,
    depth_scale=1,
)
LOWER = Arch(
    (
        (LOWER_INCISOR[0], 0),
        (-4, 5),
        (-7, 11.2),
        (-12, 15.6),
        (-19, 18.6),
        (-31, 21.8),
        (-43, 24),
        (-58, 25.5),
    ),
    widths=(5.3, 5.8, 6.7, 6.9, 7, 10.8, 10.2),
    crown_heights=(8.8, 9, 9.8, 8, 7.6, 7.2, 6.8),
    edge_heights=(LOWER_INCISOR[1], 1.5, 1.4, 0.6, 0.6, 0.9, 1.4),
    root_direction=-1,
    depth_scale=0.8,
)


def _build_tooth(arch: Arch, tooth_index: int) -> MeshPatch:
    profile = arch.get_profile(tooth_index)
    is_posterior = tooth_index >= 3
    # Two more rings close the biting surface: a ridge on front teeth, a hollow between cusps on the rest.
    middle = profile[0, 1:3].mean()
    center = np.array(
        [1.3 if is_posterior else -0.05, middle, middle, 0 if is_posterior else 0.8 * profile[0, 3]]
    )
    profile = np.vstack([center, (center + profile[0]) / 2, profile])
    height, outer, inner, half_width = profile.T[..., None]
    angle = np.linspace(0, 2 * np.pi, 17)[:-1]
    sideways, outwards = (
        np.sign(wave) * abs(wave) ** (0.5 if is_posterior else 0.7) for wave in (np.cos(angle), np.sin(angle))
    )
    cusps = {3: 0.9 * sideways**2, 4: 0.8 * sideways**2}.get(tooth_index, 0.35 * (1 + np.cos(4 * angle)))
    height = height + is_posterior * cusps * gaussian(np.arange(len(profile)) - 2.3, 1.3)[:, None]
    # The incisal corners are rounded, the distal one more than the mesial.
    corners = (0.35 + 0.65 * (sideways > 0)) * sideways**4 * (0.35, 0.7, 0.4, 0, 0, 0, 0)[tooth_index]
    height = height + corners * smoothstep(np.arange(len(profile)), 5, 2)[:, None]
    outward = (outer + inner) / 2 + (outer - inner) / 2 * outwards
    arc_position = np.maximum(arch.centers[tooth_index] + half_width * sideways, 0.03)
    points = arch.to_cartesian(
        arc_position, outward, arch.edge_heights[tooth_index] + arch.root_direction * height
    )
    colors = lerp(ENAMEL, NECK, smoothstep(height / arch.crown_heights[tooth_index], 0.35, 1.1))
    colors[..., :3] *= (1 - 0.05 * abs(sideways) ** 6)[:, None]
    colors[0, :, :3] *= 0.8 if is_posterior else 1
    open_seam = build_grid(
        np.concatenate([points, points[:, :1]], 1), np.concatenate([colors, colors[:, :1]], 1)
    )
    tooth = open_seam.select_triangles(open_seam.triangles - 16 * (open_seam.triangles % 17 == 16))
    return tooth.flip() if arch.root_direction > 0 else tooth


def build_teeth(arch: Arch) -> MeshPatch:
    """Return the seven left teeth of `arch`, each with the same number of triangles."""
    row = join_patches([_build_tooth(arch, tooth_index) for tooth_index in range(7)])
    return row.attach_to_jaw() if arch is LOWER else row


def build_gum(arch: Arch) -> MeshPatch:
    """Return the gum of `arch` as rows along it. The first is the midline, from the vestibule inwards."""
    ends = np.r_[0, np.cumsum(arch.widths)]
    arc_positions = np.r_[np.interp(np.arange(43) / 6, np.arange(8), ends), ends[-1] + np.array([1.5, 4, 8])]
    z, outer, inner = arch.sample_cervical_line(arc_positions).T
    between_teeth = np.r_[(1 - abs(np.sin(np.arange(43) * np.pi / 6))) ** 1.3, 1, 1, 1]
    margin = z - arch.root_direction * (0.2 + between_teeth * np.interp(arc_positions, (15, 35), (2.6, 1.6)))
    up = arch.root_direction
    columns = [
        (outer - 1.2, z + 9 * up),
        (outer + 0.1, z + 4.5 * up),
        (outer + 0.8, z + 1.6 * up),
        (outer + 0.75 - 0.3 * between_teeth, margin + 0.5 * up),
        (outer - 0.3, margin - 0.2 * up),
        (inner + 0.6, (margin + z) / 2 - 1.2 * up),
        (inner - 0.4, z - 0.9 * up),
    ]
    if arch is LOWER:
        columns += [(inner - 1.5, z - 2), (inner - 2.6, z - 6), (inner - 4, z - 10), (inner - 6, z - 12)]
    else:
        columns += [(inner - 0.6, z + 3)]
    # Behind the last molar the gum rounds off into a pad.
    taper = smoothstep(arc_positions, ends[-1] - 2, ends[-1] + 13) * 1.25 * (arch is UPPER)
    columns = [(outward + (inner - outward) * taper, height) for outward, height in columns]
    points = np.stack([arch.to_cartesian(arc_positions, *column) for column in columns], axis=1)
    if arch is LOWER:
        floor = points[:, -1:] * (1, 0, 1) - (5, 0, 0.5)
        points = np.concatenate([points, floor], axis=1)
    depth = abs(points[..., 2] - z[:, None])
    patch = build_grid(points, lerp(GUM, MUCOSA, smoothstep(depth, 2.5, 11)))
    return patch.flip().attach_to_jaw() if arch is LOWER else patch
