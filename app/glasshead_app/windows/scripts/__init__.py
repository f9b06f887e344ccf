"""The page where a learner keeps texts of their own and practises them sentence by sentence."""

from glasshead_app.windows.scripts.page import ScriptsPage

__all__ = ["ScriptsPage"]
