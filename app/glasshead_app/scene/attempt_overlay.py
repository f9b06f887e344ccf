"""The learner's tongue and lips as a dashed outline, with arrows to the target."""

import numpy as np

from glasshead.head import Control, Pose
from glasshead.head.curves import build_grid_triangles, compute_norms, gaussian, normalize
from glasshead.head.landmarks import get_coil_positions, get_lip_border, get_lip_profiles, get_velum_outline
from glasshead.head.rig import Rig
from glasshead.head.tongue import SLICE_POINT_COUNT
from glasshead_app.scene.cue_geometry import PLACE
from glasshead_app.scene.overlay_geometry import Color, Overlay

_ATTEMPT_FILL: Color = (205, 225, 255)
_TONGUE_CENTER = np.array([-38, 0, -18])
_MIN_CHANGE_MM = 2.5
_MIN_ARROW_MM = 9.0


def _find_tongue_change(
    attempt: np.ndarray, target: np.ndarray, target_pose: Pose
) -> tuple[np.ndarray, np.ndarray]:
    """Return the attempt's and the target's position of the midline point whose change is most salient."""
    travel = compute_norms(target - attempt) * np.clip(np.linspace(-1, 3, len(target)), 0, 1)
    # For k after t the tip moves furthest, but the dorsum is the critical articulator.
    near_place = gaussian(
        compute_norms(target[:, ::2] - (target_pose[Control.FOCUS_X], target_pose[Control.FOCUS_Z])), 12
    )
    index = np.argmax(travel * (1 + 2 * target_pose[Control.FOCUS] * near_place))
    return attempt[index], target[index]


class AttemptOverlay:
    """The outline of `attempt`. Without a `target` it has no arrows, and always includes the lips."""

    def __init__(self, attempt: Pose, target: Pose | None) -> None:
        is_outline_only, target = target is None, target or attempt
        attempt_rig, target_rig = Rig(attempt), Rig(target)
        self.rig = attempt_rig
        tongue = attempt_rig.get_points("tongue").reshape(-1, SLICE_POINT_COUNT, 3)
        self._slices = tongue[:, (0, -1)]
        self._tongue = np.concatenate([tongue[:, 0], tongue[:-26:-1, -1]])
        self._lips, self._border = get_lip_profiles(attempt_rig), get_lip_border(attempt_rig)
        self._velum = get_velum_outline(attempt_rig)
        before, after = get_coil_positions(attempt_rig), get_coil_positions(target_rig)
        tongue_change = _find_tongue_change(
            tongue[:, 0], target_rig.get_points("tongue")[::SLICE_POINT_COUNT], target
        )
        changes = {"tongue": tongue_change} | {coil: (before[coil], after[coil]) for coil in before}
        self._changes = {
            name: pair for name, pair in changes.items() if compute_norms(pair[1] - pair[0]) > _MIN_CHANGE_MM
        }
        self._has_lip_change = is_outline_only or bool(self._changes.keys() & {"L1", "L2", "L3"})
        self._has_rounding_change = abs(attempt[Control.LIP_WIDTH] - target[Control.LIP_WIDTH]) > 0.3

    def draw(self, overlay: Overlay, *, is_sagittal: bool) -> None:
        """Add the midsagittal outline if `is_sagittal`, otherwise the vermilion border."""
        if is_sagittal:
            overlay.add_mesh(
                overlay.project(self._slices),
                build_grid_triangles(len(self._slices), 2),
                _ATTEMPT_FILL,
                (0.4, 0),
            )
            lines = [
                self._tongue,
                *self._lips * self._has_lip_change,
                *[self._velum] * ("V1" in self._changes),
            ]
        else:
            lines = [self._border, self._border * (1, -1, 1)]
        for line in lines:
            overlay.add_dashed_line(overlay.project(line))
        for name in (
            ("tongue", "L3", "V1", *["L2"] * self._has_rounding_change) if is_sagittal else ("L1", "L4", "L3")
        ):
            if name in self._changes:
                self._draw_arrow(overlay, name, is_sagittal)

    def _draw_arrow(self, overlay: Overlay, name: str, is_sagittal: bool) -> None:
        start, end = self._changes[name]
        # Arrows are offset from the articulator, so as not to cover it.
        offsets = {
            "L1": (0, -6, 0),
            "L4": (0, 6, 0),
            "L2": (10, 0, 2),
            "L3": (11, 0, 0) if is_sagittal else (0, 0, -9),
        }
        inward = 11 * normalize(_TONGUE_CENTER - (start + end) / 2) * (name == "tongue")
        tail, tip = overlay.project(np.array([start, end]) + offsets.get(name, inward))
        travel = compute_norms(tip - tail) / overlay.scale
        if travel > _MIN_CHANGE_MM:
            extra = normalize(tip - tail) * max(_MIN_ARROW_MM - travel, 0) * overlay.scale
            overlay.add_arrow(tail - extra / 2, tip + extra / 2, PLACE)
