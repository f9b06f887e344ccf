"""A report in a window: a tab for each section, and buttons that save it."""

import textwrap
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from PyQt6.QtCore import Qt, QUrl
from PyQt6.QtGui import QAction, QImage, QTextDocument
from PyQt6.QtWidgets import QFileDialog, QMenu, QTabWidget, QTextBrowser, QWidget

from glasshead.reports import Report, Section, Table, write_html
from glasshead.storage.filenames import to_safe_filename
from glasshead.storage.outputs import check_output_files
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.core.theme import get_colours, theme
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row

MAX_ROWS = 300
_MAX_SUMMARY_LENGTH = 900
_DPI = 92


def _format_table_html(table: Table) -> str:
    def format_row(cells: tuple[str, ...], tag: str) -> str:
        aligns = ("left" if index in table.text_columns else "right" for index in range(len(cells)))
        return "".join(
            f"<{tag} align={alignment}>{escape(cell)}</{tag}>"
            for alignment, cell in zip(aligns, cells, strict=True)
        )

    lines = [format_row(table.header, "th"), *(format_row(cells, "td") for cells in table.rows[:MAX_ROWS])]
    caption = f'<p style="margin-bottom: 2px"><b>{escape(table.caption)}</b></p>' if table.caption else ""
    truncation_note = "<p>The saved report has the other rows.</p>" if len(table.rows) > MAX_ROWS else ""
    body = "</tr><tr>".join(lines)
    style = "border-collapse: collapse; margin-bottom: 10px"
    return f'{caption}<table style="{style}"><tr>{body}</tr></table>{truncation_note}'


class _SectionPage(QTextBrowser):
    """A section, populated when first shown. Its plots are rendered on a worker."""

    def __init__(self, section: Section) -> None:
        super().__init__()
        self.section = section
        self.is_drawn = False
        self._job, self._is_populated = LatestJob(self), False
        self.setOpenLinks(False)
        self.setAccessibleName(section.title)
        self.setStyleSheet("border: none; border-radius: 0")

    def populate(self) -> None:
        """Show the text, and start rendering the plots, unless that was done."""
        if self._is_populated:
            return
        self._is_populated = True
        plots, dark, ratio = self.section.plots, get_colours().is_dark, self.devicePixelRatioF()
        self._set_content([])
        self._job.start(
            lambda: [QImage.fromData(plot.render_image(dark=dark, dpi=_DPI * ratio)) for plot in plots],
            self._on_plots_rendered,
        )

    def clear_content(self) -> None:
        """Mark the page for rendering again."""
        self._job.cancel()
        self._is_populated = self.is_drawn = False

    def _on_plots_rendered(self, images: list[QImage]) -> None:
        self._set_content(images)
        self.is_drawn = True

    def _set_content(self, images: list[QImage]) -> None:
        def format_note(text: str) -> str:
            return f'<p style="color: {get_colours().muted}; font-size: 12px; margin: 2px 2px 10px">{escape(text)}</p>'

        parts = [format_note(self.section.note)] if self.section.note else []
        if document := self.document():
            document.setDefaultStyleSheet(
                f"td, th {{ padding: 4px 11px; white-space: pre }}"
                f"th {{ color: {get_colours().muted}; font-weight: normal; "
                f"border-bottom: 1px solid {get_colours().border} }}"
            )
        for index, (plot, image) in enumerate(zip(self.section.plots, images, strict=False)):
            if document:
                document.addResource(
                    QTextDocument.ResourceType.ImageResource.value, QUrl(f"plot:{index}"), image
                )
            parts.append(
                f'<p><img src="plot:{index}" width="{plot.inches[0] * _DPI:.0f}"></p>{format_note(plot.description)}'
            )
        self.setHtml("".join([*parts, *map(_format_table_html, self.section.tables)]))
        if scroll := self.verticalScrollBar():
            scroll.setValue(0)


class ReportView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.report: Report | None = None
        self._writers: dict[str, Callable[[Path], None] | None] = {}
        self.summary = create_label(wrap=True)
        self.tabs = QTabWidget()
        self.tabs.currentChanged.connect(self._populate_current_page)
        self._save_button, menu = create_button("Save", icon="content-save-outline"), QMenu(self)
        self._save_button.setMenu(menu)
        self._save_actions = {}
        for output, label in (
            ("html", "Report…"),
            ("csv", "Data as CSV…"),
            ("listeners.csv", "Listeners' responses as CSV…"),
        ):
            self._save_actions[output] = action = QAction(label, self)
            action.triggered.connect(lambda _, output=output: self._browse_output(output))
            menu.addAction(action)
        top = create_row(self.summary, self._save_button, spacing=16)
        top.setStretch(0, 1)
        self.note = create_label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = create_column(top, self.tabs, self.note, spacing=4)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        theme.changed.connect(self._on_theme_changed)
        self.show_note("")

    @property
    def pages(self) -> list[_SectionPage]:
        return [
            page
            for index in range(self.tabs.count())
            if isinstance(page := self.tabs.widget(index), _SectionPage)
        ]

    def show_note(self, note: str) -> None:
        """Replace the report with the text `note`."""
        self.report, self._writers = None, {}
        self.note.setText(note)
        pages = self.pages
        self.tabs.blockSignals(True)
        self.tabs.clear()
        self.tabs.blockSignals(False)
        for page in pages:
            page.deleteLater()
        self._update_visibility()

    def show_report(
        self,
        report: Report,
        write_csv: Callable[[Path], None],
        write_listener_csv: Callable[[Path], None] | None = None,
    ) -> None:
        """Show `report`, with a menu entry for each writer. The writers are called on a worker."""
        self.show_note("")
        self.summary.setText(
            textwrap.shorten(" ".join(report.summary), _MAX_SUMMARY_LENGTH, placeholder=" …")
        )
        self.report = report
        self._writers = {
            "csv": write_csv,
            "listeners.csv": write_listener_csv,
            "html": partial(write_html, report),
        }
        for section in report.sections:
            self.tabs.addTab(_SectionPage(section), section.title.replace("&", "&&"))
        self._update_visibility()

    def _update_visibility(self) -> None:
        self.note.setHidden(self.report is not None)
        for widget in (self.summary, self.tabs, self._save_button):
            widget.setHidden(self.report is None)
        for output, action in self._save_actions.items():
            action.setVisible(self._writers.get(output) is not None)

    def _populate_current_page(self) -> None:
        if isinstance(page := self.tabs.currentWidget(), _SectionPage):
            page.populate()

    def _on_theme_changed(self) -> None:
        for page in self.pages:
            page.clear_content()
        self._populate_current_page()

    def _browse_output(self, output: str) -> None:
        if self.report:
            suffix, suggestion = output.rpartition(".")[2], f"{to_safe_filename(self.report.title)}.{output}"
            filename, _ = QFileDialog.getSaveFileName(
                self, "Save", suggestion, f"{suffix.upper()} (*.{suffix})"
            )
            if filename:
                self.save_output(Path(filename), output)

    def save_output(self, path: Path, output: str) -> None:
        """Write the `output` "csv", "listeners.csv" or "html" to `path`, on a worker."""
        if write := self._writers.get(output):

            def write_output() -> None:
                check_output_files(path)
                write(path)

            run_in_background(self, write_output, lambda _: None)


class ReportWindow(QWidget):
    def __init__(self, report: Report, write_csv: Callable[[Path], None]) -> None:
        super().__init__()
        self.view = ReportView()
        self.view.show_report(report, write_csv)
        self.setWindowTitle("Results")
        self.setLayout(create_column(create_label(report.title, "title", wrap=True), self.view, margin=18))
        self.resize(1020, 680)
