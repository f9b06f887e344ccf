"""A report as data, and its plain-text and HTML forms."""

import base64
import textwrap
from dataclasses import dataclass
from pathlib import Path

from glasshead.reports.plotting import Plot
from glasshead.reports.table import Table, format_table, replace_control_characters
from glasshead.storage.file_io import write_text
from glasshead.storage.paths import ASSETS


@dataclass(frozen=True)
class Section:
    """A titled part of a report. `note` states the method."""

    title: str
    note: str = ""
    tables: tuple[Table, ...] = ()
    plots: tuple[Plot, ...] = ()


@dataclass(frozen=True)
class Report:
    """A title, summary sentences and sections."""

    title: str
    summary: tuple[str, ...]
    sections: tuple[Section, ...]


def format_report(report: Report) -> str:
    """Return `report` as plain text, without its plots."""
    paragraphs = ["\n".join(map(replace_control_characters, (report.title, *report.summary)))]
    for section in report.sections:
        heading = replace_control_characters(section.title)
        note = textwrap.fill(replace_control_characters(section.note), 100)
        paragraphs.append(f"{heading}\n{'-' * len(heading)}\n{note}".rstrip())
        paragraphs += map(format_table, section.tables)
    return "\n\n".join(paragraphs)


def write_html(report: Report, path: Path) -> None:
    """Write `report` to `path` as one HTML file without scripts, with its plots embedded in both themes.

    Raises
    ------
    GlassheadError
        If `path` cannot be written.
    """
    import jinja2

    def encode_plot(plot: Plot, dark: bool) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(plot.render_image("svg", dark=dark)).decode()

    source = (ASSETS / "experiments" / "report.html").read_text("utf-8")
    template = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(source)
    write_text(path, template.render(report=report, encode_plot=encode_plot))
