"""The figures of an inversion evaluation."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from glasshead.inversion.comparison import CHANNELS, METHODS, Trial
from glasshead.inversion.engwall.jackknife import JackknifeResult
from glasshead.inversion.frames import compute_frame_times
from glasshead.storage.file_io import write_atomically

_COLOURS = ("#3d86e8", "#e08a00", "#0a9f7c", "#b565c9")
_MAX_PANELS, _MAX_POINTS, _MAX_FRAMES = 12, 1500, 250
_TRACKS = ("L3 z", "T1 z", "T2 x", "T3 z")


def _save_figure(figure: Figure, path: Path) -> None:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    with write_atomically(path) as temporary_path:
        figure.savefig(temporary_path, dpi=100)


def plot_contrasts(outcomes: Sequence[JackknifeResult], path: Path) -> None:
    """Save estimated against measured values for each of `outcomes` to `path`, as in Engwall's Fig. 2."""
    plotted_results = sorted(outcomes, key=lambda outcome: -outcome.tokens)[:_MAX_PANELS]
    columns = min(len(plotted_results), 3)
    rows = -(-len(plotted_results) // columns)
    figure = Figure(figsize=(3.4 * columns, 3 * rows), layout="constrained")
    for number, outcome in enumerate(plotted_results, start=1):
        axes, contrast = figure.add_subplot(rows, columns, number), outcome.contrast
        subsample = slice(None, None, 1 + len(outcome.measured) // _MAX_POINTS)
        for index, name in enumerate(contrast.name.replace(",", " –").split(" – ")):
            is_in_class = outcome.classes[subsample] == index
            points = outcome.measured[subsample][is_in_class], outcome.estimated[subsample][is_in_class]
            axes.scatter(*points, 16, _COLOURS[index], marker="o+xs"[index], alpha=0.7, label=name)
        mean = float(outcome.measured.mean())
        axes.axline((mean, mean), slope=1, color="0.8", zorder=0)
        axes.set(xlabel=f"Measured {contrast.measure} (mm)", ylabel="Estimated (mm)")
        axes.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=4,
            frameon=False,
            handletextpad=0,
            columnspacing=0.5,
        )
    _save_figure(figure, path)


def plot_trial(trial: Trial, path: Path) -> None:
    """Save the measured and estimated trajectories of the held-out `trial` to the image `path`."""
    measured_indices = [index for index, track in enumerate(trial.measured.T) if np.isfinite(track).any()]
    channels = (
        [index for index in measured_indices if CHANNELS[index] in _TRACKS] or measured_indices[:1] or [0]
    )
    times = compute_frame_times(min(len(trial.measured), _MAX_FRAMES))
    figure = Figure(figsize=(10, 1 + 1.5 * len(channels)), layout="constrained")
    panels = figure.subplots(len(channels), sharex=True, squeeze=False)[:, 0]
    for axes, channel in zip(panels, channels, strict=True):
        axes.plot(times, trial.measured[: len(times), channel], "k", linewidth=2, label="Measured")
        for method, colour in zip(METHODS, _COLOURS, strict=False):
            axes.plot(times, trial.estimated[method][: len(times), channel], color=colour, label=method)
        axes.set_ylabel(f"{CHANNELS[channel]} (mm)")
    panels[-1].set_xlabel(
        f"Seconds in {trial.sample.recording.path.stem}, held out of training", parse_math=False
    )
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    _save_figure(figure, path)
