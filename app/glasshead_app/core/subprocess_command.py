"""The command line that starts Glasshead in a subprocess."""

import sys


def get_subprocess_command(*arguments: str) -> list[str]:
    """Return the argument list that runs Glasshead with `arguments`, from a bundle or from Python."""
    module = [] if getattr(sys, "frozen", False) else ["-m", "glasshead_app"]
    return [sys.executable, *module, *arguments]
