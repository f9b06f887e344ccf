"""The scene that both the widget and the off-screen renderer draw."""

from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from vtkmodules.vtkRenderingCore import vtkRenderer

from glasshead.head import Control, Pose, get_rest_pose
from glasshead.head.landmarks import get_coil_positions
from glasshead.head.rig import Rig
from glasshead_app.scene import constriction, cue_geometry
from glasshead_app.scene.attempt_overlay import AttemptOverlay
from glasshead_app.scene.camera import Size
from glasshead_app.scene.cues import Cues, Inset
from glasshead_app.scene.inset_selection import select_inset, select_inset_for_poses
from glasshead_app.scene.insets import InsetColumn, draw_section_marker, lay_out_panels
from glasshead_app.scene.labels import TextActors, draw_labels
from glasshead_app.scene.layers import BOTH, compute_profile_weight
from glasshead_app.scene.overlay_geometry import Overlay
from glasshead_app.scene.viewport import Viewport
from glasshead_app.scene.views import get_view

if TYPE_CHECKING:
    from glasshead.advice import Change

_TRAIL_SECONDS = 0.35
_MIN_CONTACT_ELEVATION = 25
_REDUNDANT_INSETS = {"front": Inset.LIPS, "palate": Inset.PALATOGRAM}
"""The inset that a correction does not open in each view, as the view shows the same."""


class SceneGraph:
    """Set `pose`, `cues`, `camera` or `focus_inset`, then call `prepare_frame` before each render."""

    def __init__(self, renderer: vtkRenderer, view: str, cues: Cues) -> None:
        self.pose: Pose = get_rest_pose()
        self.cues = cues
        self.attempt: AttemptOverlay | None = None
        self.focus_inset: Inset | None = None
        """An inset that is shown, and highlighted, in addition to those of `cues`."""
        self.set_view(view)
        self.viewport = Viewport(renderer)
        self._rig, self._rig_key = Rig(self.pose), (self.pose, True)
        self._trail: deque[tuple[float, np.ndarray]] = deque(maxlen=64)
        self._labels, self._inset_column = TextActors(renderer), InsetColumn(renderer)

    @property
    def insets(self) -> list[Inset]:
        """The visible insets, from top to bottom."""
        focus = None if self.focus_inset is _REDUNDANT_INSETS.get(self.view_name) else self.focus_inset
        return [inset for inset in Inset if getattr(self.cues, inset) or inset is focus]

    def set_view(self, name: str) -> None:
        """Switch to the view called `name`, and reset the camera."""
        self.view, self.view_name = get_view(name), name
        self.camera = self.view.camera

    def set_background(self, color: str) -> None:
        """Set the background to `color`, given as #rrggbb."""
        self.viewport.renderer.SetBackground(*(channel / 255 for channel in bytes.fromhex(color[1:])))

    def show_difference(self, attempt: Pose, target: Pose, change: Change | None = None) -> None:
        """Outline `attempt`, with arrows to `target`, and open the inset for `change` or else for the poses."""
        self.attempt = AttemptOverlay(attempt, target)
        self.focus_inset = select_inset(change) if change else select_inset_for_poses(attempt, target)

    def clear_difference(self) -> None:
        """Remove the attempt's outline and close the focus inset."""
        self.attempt = self.focus_inset = None

    def prepare_frame(self, size: Size) -> None:
        """Update the VTK actors for a window of `size`."""
        insets = self.insets
        self._update_rig(shows_folds=self.cues.voicing or Inset.GLOTTIS in insets)
        panels = lay_out_panels(insets, size)
        camera = replace(self.camera, right_margin=size[0] - panels[0].left) if panels else self.camera
        self.viewport.update_meshes(self.view, camera, size, self._rig)
        overlay = Overlay(camera, size)
        self._labels.hide_all()
        if self.view.is_palatal:
            self._draw_palatal_cues(overlay)
        else:
            self._draw_constriction(overlay)
            self._draw_cues(overlay, has_section_marker=Inset.CORONAL in insets)
        if self.cues.coils:
            cue_geometry.draw_coils(overlay, self._update_coil_trail())
        self._inset_column.draw(overlay, panels, self._rig, self.attempt, self.focus_inset)
        self.viewport.set_overlay(overlay)

    def _update_rig(self, *, shows_folds: bool) -> None:
        """Without a voicing cue the folds are still, so that an experiment's plain head reveals no voicing."""
        if self._rig_key != (self.pose, shows_folds):
            self._rig_key = (self.pose, shows_folds)
            self._rig.set_pose(self.pose if shows_folds else self.pose.replace(voice=0, glottis=0))

    def _update_coil_trail(self) -> list[np.ndarray]:
        now = self.pose[Control.TIME]
        while self._trail and not (now - _TRAIL_SECONDS < self._trail[0][0] and self._trail[-1][0] <= now):
            self._trail.popleft()
        if self._trail and self._trail[-1][0] == now:
            self._trail.pop()
        self._trail.append((now, np.array(list(get_coil_positions(self._rig).values()))))
        return [positions for _, positions in self._trail]

    def _draw_palatal_cues(self, overlay: Overlay) -> None:
        # From a shallow angle the contact would be drawn over the teeth that hide it.
        if abs(self.camera.elevation) > _MIN_CONTACT_ELEVATION:
            constriction.draw_contact_area(overlay, self._rig)
        if self.cues.place:
            constriction.draw_place_brackets(overlay, self._rig)
        if self.cues.labels:
            draw_labels(overlay, self._labels, self._rig, is_palatal=True)

    def _draw_constriction(self, overlay: Overlay) -> None:
        """The overlay has no depth test, so it is drawn only from angles at which the tongue is unobstructed."""
        rig, profile = self._rig, compute_profile_weight(self.camera.laterality)
        is_glass = self.view.open_sides == BOTH
        if not (is_glass or (profile > 0 and self.view.is_airway_visible(self.camera))):
            return
        if self.view.can_orbit:
            constriction.draw_tongue_midline(overlay, rig, 0.5 + 0.5 * profile if is_glass else profile)
        if is_glass and profile < 1:
            constriction.draw_palate_midline(overlay, rig, (1 - profile) * abs(self.camera.laterality))
        if self.cues.place:
            if is_glass and profile < 1:
                constriction.draw_contact_area(overlay, rig, 0.75 * (1 - profile))
            if profile > 0:
                constriction.draw_midline_constriction(overlay, rig)

    def _draw_cues(self, overlay: Overlay, *, has_section_marker: bool) -> None:
        rig, cues, is_sagittal = self._rig, self.cues, self.view.is_airway_visible(self.camera)
        if cues.airflow:
            cue_geometry.draw_airflow(
                overlay, rig, is_sagittal=is_sagittal, includes_sonorants=self.attempt is None
            )
        if cues.voicing:
            cue_geometry.draw_voicing(overlay, rig, is_sagittal=is_sagittal)
        if cues.place and is_sagittal and not self.attempt:
            constriction.draw_place_brackets(overlay, rig)
        if has_section_marker and is_sagittal:
            draw_section_marker(overlay, rig)
        if self.attempt:
            self.attempt.draw(overlay, is_sagittal=is_sagittal)
        if cues.labels and is_sagittal:
            draw_labels(overlay, self._labels, rig, is_palatal=False)
