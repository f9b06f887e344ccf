"""The Explore page: a timeline, two words side by side, and the phone chart."""

from glasshead_app.windows.explore.explore_page import ExplorePage
from glasshead_app.windows.explore.timeline import Timeline

__all__ = ["ExplorePage", "Timeline"]
