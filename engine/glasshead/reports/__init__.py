"""Tables, plots and reports, as plain text or HTML. Importing this package loads no plotting library."""

from glasshead.reports.document import Report, Section, format_report, write_html
from glasshead.reports.plotting import Plot, PlotPalette, get_tick_label_style, truncate_label
from glasshead.reports.table import (
    MISSING_VALUE,
    Table,
    format_count,
    format_interval,
    format_number,
    format_p_value,
    format_table,
)

__all__ = [
    "MISSING_VALUE",
    "Plot",
    "PlotPalette",
    "Report",
    "Section",
    "Table",
    "format_count",
    "format_interval",
    "format_number",
    "format_p_value",
    "format_report",
    "format_table",
    "get_tick_label_style",
    "truncate_label",
    "write_html",
]
