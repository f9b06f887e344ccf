"""The posed head: from phones and coils to poses, and from a pose to vertices. Safe on any thread."""

from glasshead.head.animation import Animation, animate, animate_difference, blend_animations
from glasshead.head.pose import Control, Pose, interpolate_poses
from glasshead.head.target_poses import get_phone_pose, get_rest_pose

__all__ = [
    "Animation",
    "Control",
    "Pose",
    "animate",
    "animate_difference",
    "blend_animations",
    "get_phone_pose",
    "get_rest_pose",
    "interpolate_poses",
]
