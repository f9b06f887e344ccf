"""The pages of the listening drill and the placement check."""

from glasshead_app.windows.drills.drill_page import DrillPage
from glasshead_app.windows.drills.placement_page import PlacementPage

__all__ = ["DrillPage", "PlacementPage"]
