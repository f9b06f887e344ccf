"""Gaps and overlaps in mm, measured on the triangles that are displayed."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from glasshead.head.curves import compute_arc_lengths, compute_norms
from glasshead.head.landmarks import get_lip_profiles, get_velum_outline
from glasshead.head.pose import Pose
from glasshead.head.rig import Rig, get_mesh_part
from glasshead.head.surface import Surface, compute_segment_offsets
from glasshead.head.tongue import SLICE_POINT_COUNT

_TIP_MM, _DORSUM_MM = (0, 15), (26, 72)
"""Ranges of arc length along the midline, from the tip."""
MEASUREMENT_NAMES = ("lip_gap", "lip_teeth_gap", "tip_gap", "dorsum_gap", "velum_port", "penetration")


@cache
def _select_mouth_triangles(name: str) -> NDArray[np.int32]:
    mesh_part = get_mesh_part(name)
    x, y, z = mesh_part.vertices[:, :3].T
    return mesh_part.triangles[((x > -14) & (y < 26) & (abs(z) < 13))[mesh_part.triangles].all(axis=1)]


@cache
def _get_upper_teeth_surface() -> Surface:
    return Surface(get_mesh_part("upper_teeth").vertices[:, :3], get_mesh_part("upper_teeth").triangles)


class Measurements:
    """Measurements of one pose in mm, each computed on first access.

    The tongue's gaps are along its midline, to the nearest of upper teeth, ridge, palate and velum.
    """

    def __init__(self, pose: Pose) -> None:
        self.rig = Rig(pose)

    @cached_property
    def midline(self) -> NDArray[np.floating]:
        """The tongue's displayed midline, from root to tip."""
        return self.rig.get_points("tongue")[::SLICE_POINT_COUNT]

    @cached_property
    def lip_gap(self) -> float:
        upper, lower = get_lip_profiles(self.rig)
        return max(float(upper[:, 2].min() - lower[:, 2].max()), 0.0)

    @cached_property
    def lip_teeth_gap(self) -> float:
        """The distance from the lower lip to the upper teeth."""
        return _get_upper_teeth_surface().measure_gap(get_lip_profiles(self.rig)[1])

    @cached_property
    def tip_gap(self) -> float:
        return self._measure_roof_gap(*_TIP_MM)

    @cached_property
    def dorsum_gap(self) -> float:
        return self._measure_roof_gap(*_DORSUM_MM)

    @cached_property
    def velum_port(self) -> float:
        airway, velum = self.rig.get_points("airway"), get_velum_outline(self.rig)
        x, y, z = airway.T
        wall = airway[(y == 0) & (x < -70) & (z > -20) & (z < 34)]
        wall = wall[wall[:, 2].argsort()]
        if (velum[:, 0] <= np.interp(velum[:, 2], wall[:, 2], wall[:, 0])).any():
            return 0.0
        return float(compute_norms(compute_segment_offsets(velum[:, None], wall[:-1], wall[1:])).min())

    @cached_property
    def penetration(self) -> float:
        """The maximum penetration of the tongue into the palate, teeth or lips, or of the lips into the teeth."""
        tongue, skin, lining = (self.rig.get_points(name) for name in ("tongue", "skin", "lining"))
        lips = Surface(
            np.r_[skin, lining],
            np.r_[_select_mouth_triangles("skin"), _select_mouth_triangles("lining") + len(skin)],
        )
        soft = np.r_[
            tongue, skin[get_mesh_part("skin").soft_indices], lining[get_mesh_part("lining").soft_indices]
        ]
        return max(
            _get_upper_teeth_surface().measure_depth(soft),
            self._build_surface("lower_teeth").measure_depth(soft),
            self._palate.measure_depth(tongue),
            lips.measure_depth(tongue[tongue[:, 0] > -6]),
        )

    @cached_property
    def _palate(self) -> Surface:
        return self._build_surface("palate_below")

    def _build_surface(self, name: str) -> Surface:
        return Surface(self.rig.get_points(name), get_mesh_part(name).triangles)

    def _measure_roof_gap(self, min_distance: float, max_distance: float) -> float:
        from_tip = compute_arc_lengths(self.midline[::-1])[::-1]
        points = self.midline[(from_tip >= min_distance) & (from_tip < max_distance)]
        return min(_get_upper_teeth_surface().measure_gap(points), self._palate.measure_gap(points))
