"""Plots that can be drawn in either theme, at any resolution."""

import io
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARKERS = "os^DvP<X>p"
# Matplotlib's settings are global, so two threads must not draw at once.
_RENDER_LOCK = threading.Lock()


@dataclass(frozen=True)
class PlotPalette:
    """The colours of a plot in one theme."""

    text: str
    muted: str
    grid: str
    background: str
    series: tuple[str, ...]
    """Okabe and Ito's colours, which colour-blind readers can tell apart; markers differ too."""

    def get_series_style(self, index: int) -> dict[str, Any]:
        """Return Matplotlib's `color` and `marker` arguments for the series at `index`."""
        return {"color": self.series[index % len(self.series)], "marker": MARKERS[index % len(MARKERS)]}


_LIGHT = PlotPalette(
    "#1d2530", "#8592a2", "#e2e6eb", "#ffffff",
    ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a6a53"),
)  # fmt: skip
_DARK = PlotPalette(
    "#e6eaf0", "#8592a2", "#353d49", "#20262f",
    ("#56b4e9", "#f0883e", "#2fc79b", "#e59ac4", "#f0e442", "#8f9cff", "#c4b59c"),
)  # fmt: skip


@dataclass(frozen=True)
class Plot:
    """A deferred figure: its alternative text, its width and height in inches, and the function that draws it."""

    description: str
    inches: tuple[float, float]
    draw: Callable[[Figure, PlotPalette], None]

    def render_image(self, image_format: str = "png", *, dark: bool = False, dpi: float = 96) -> bytes:
        """Return the plot as a "png" or "svg" file with a transparent background, in the light or `dark` theme."""
        import matplotlib
        from matplotlib.figure import Figure

        palette = _DARK if dark else _LIGHT
        settings: Any = {
            "text.parse_math": False,
            "font.size": 10,
            "axes.titlesize": 11,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": palette.muted,
            "axes.axisbelow": True,
            "grid.color": palette.grid,
            "legend.frameon": False,
            "svg.hashsalt": "glasshead",
        } | dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), palette.text)
        buffer = io.BytesIO()
        with _RENDER_LOCK, matplotlib.rc_context(settings), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = Figure(self.inches, layout="constrained")
            self.draw(figure, palette)
            figure.savefig(buffer, format=image_format, dpi=dpi, transparent=True)
        return buffer.getvalue()


def get_tick_label_style(is_crowded: bool) -> dict[str, Any]:
    """Return Matplotlib's arguments for x tick labels, which are rotated if `is_crowded`."""
    return {"rotation": 35, "ha": "right"} if is_crowded else {}


def truncate_label(label: str, length: int = 26) -> str:
    """Return `label` shortened with an ellipsis to at most `length` characters."""
    return label if len(label) <= length else f"{label[: length - 1]}…"
