"""Reads CSV, TSV and Excel tables in any common layout, and writes CSV that is safe in a spreadsheet."""

import csv
import io
import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import read_text, write_atomically
from glasshead.storage.workbooks import iterate_visible_rows

MAX_MEGABYTES = 50
MAX_ROWS = 200_000
_SEPARATORS = "\t,;|"
_LINES_BEFORE_HEADER = 30
_SEPARATOR_HINT = re.compile(r'\A"?sep=[\t,;|]"?(?=[\r\n])')
_END_SENTINEL = "\uffff"

type Cells = tuple[int, list[str]]
"""A row's line number and its cells."""
type Columns = Mapping[str, Sequence[str]]
"""Each column's name, and its alternative headings."""


class Row(dict[str, str]):
    """A row's cells by column name; a column that the table lacks is empty."""

    line: int


def read_table(path: Path | str, columns: Columns, required: Sequence[str] = ()) -> list[Row]:
    """Read the rows under the header of a CSV, TSV or Excel file. Rows above the header are skipped.

    Parameters
    ----------
    path
        The file, of up to `MAX_MEGABYTES` and `MAX_ROWS`.
    columns
        Alternative headings by column name. Letter case and punctuation are ignored.
    required
        Names of the columns that must be present.

    Returns
    -------
    list of Row
        The non-empty rows, each with its line number.

    Raises
    ------
    GlassheadError
        If the file is unreadable, lacks a required column, or has an ambiguous sheet, header or row.
    """
    path = Path(path)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        rows = read_rows(path, has_header=lambda rows: _has_header(rows, columns, required))
        return _parse_rows_under_header(rows, columns, required, str(path))
    return parse_table(_read_table_text(path), columns, required, source=str(path))


def parse_table(
    text: str, columns: Columns, required: Sequence[str] = (), *, source: str = "The table"
) -> list[Row]:
    """Parse delimited `text` as `read_table` does. `source` names it in error messages."""

    def count_headings(separator: str) -> tuple[int, int]:
        first_rows = _iterate_first_rows(text, separator, _LINES_BEFORE_HEADER)
        return max(
            ((len(_find_column_indices(cells, columns)), len(cells)) for _, cells in first_rows),
            default=(0, 0),
        )

    return _parse_rows_under_header(
        _split_rows(text, max(_SEPARATORS, key=count_headings), source), columns, required, source
    )


def read_rows(
    path: Path | str,
    *,
    has_header: Callable[[list[Cells]], bool] = bool,
    on_warning: Callable[[str], object] | None = None,
) -> list[Cells]:
    """Return the line number and cells of each non-empty row of a table that may have no header.

    Parameters
    ----------
    path
        A CSV, TSV or Excel file.
    has_header
        Selects the preferred sheets among a workbook's visible ones.
    on_warning
        If given, the first preferred sheet is read, and this receives a message naming the others.

    Raises
    ------
    GlassheadError
        If the file is unreadable, or several sheets are preferred and `on_warning` is None.
    """
    path = Path(path)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _select_sheet(path, has_header, on_warning)
    return parse_rows(_read_table_text(path), source=str(path))


def parse_rows(text: str, *, source: str = "The table") -> list[Cells]:
    """Split `text` into numbered, non-empty rows, at the separator that splits the most of them.

    Raises
    ------
    GlassheadError
        If a quotation mark is not closed, or there are more than `MAX_ROWS` rows. `source` names the text.
    """

    def count_split_rows(separator: str) -> int:
        return sum(len(cells) > 1 for _, cells in _iterate_first_rows(text, separator, 200))

    # A comma comes last, because decimal commas stand in tables with the other separators.
    return list(_split_rows(text, max("\t;|,", key=count_split_rows), source))


def parse_number(cell: str) -> float:
    """Parse `cell` as a number with a decimal point or comma.

    Raises
    ------
    ValueError
        If `cell` is infinite or not a number, so that the caller can name the line.
    """
    number = float(cell.replace(",", ".").replace("−", "-"))
    if math.isinf(number):
        raise ValueError(f"{cell} is not finite")
    return number


def write_table(path: Path | str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write `header` and `rows` to `path` atomically, as UTF-8 CSV with a byte-order mark for Excel.

    None becomes an empty cell. Text that a spreadsheet would run as a formula is prefixed with an apostrophe.

    Raises
    ------
    GlassheadError
        If `path` cannot be written.
    """
    with (
        write_atomically(Path(path)) as temporary_path,
        temporary_path.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        csv.writer(file).writerows(
            [_escape_formula(cell) for cell in row] for row in itertools.chain([header], rows)
        )


def _escape_formula(cell: object) -> object:
    is_formula = isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell)
    return f"'{cell}" if is_formula and not re.fullmatch(r"-\d+(\.\d+)?", str(cell)) else cell


def _read_table_text(path: Path) -> str:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise GlassheadError(
            f"{path} has the unsupported format {path.suffix}; save it as .xlsx or as CSV UTF-8."
        )
    return read_text(path, max_megabytes=MAX_MEGABYTES)


def _iterate_first_rows(text: str, separator: str, count: int) -> Iterable[Cells]:
    """Yield up to `count` rows, ignoring the quoting errors that a wrong `separator` causes."""
    with suppress(GlassheadError):
        yield from itertools.islice(_split_rows(text, separator, ""), count)


def _split_rows(text: str, separator: str, source: str) -> Iterable[Cells]:
    text = _SEPARATOR_HINT.sub("", text, count=1)
    if separator == "\t":
        # A quotation mark that opens a typed cell must not continue into the rows below it.
        rows = (_split_tab_line(line) for line in io.StringIO(text, newline=None))
        yield from _filter_empty_rows(enumerate(rows, 1), source)
        return
    # The sentinel is returned as its own row unless a quotation mark is left open.
    lines = itertools.chain(io.StringIO(text, newline=None), [_END_SENTINEL])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from _filter_empty_rows(_number_rows(reader, source), source)
    except csv.Error as error:
        raise GlassheadError(
            f"{source}, line {reader.line_num}, cannot be read as a table: {error}."
        ) from None


def _number_rows(reader: Any, source: str) -> Iterable[Cells]:
    line = 1
    for cells in reader:
        if cells == [_END_SENTINEL]:
            return
        if cells and cells[-1].endswith(_END_SENTINEL):
            raise GlassheadError(f"{source}, line {line}, opens a quotation mark that is never closed.")
        yield line, cells
        line = reader.line_num + 1


def _split_tab_line(line: str) -> list[str]:
    cells = [cell.strip() for cell in line.split("\t")]
    return [cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell for cell in cells]


def _filter_empty_rows(rows: Iterable[Cells], source: str) -> Iterable[Cells]:
    filled = ((line, [cell.strip() for cell in cells]) for line, cells in rows if "".join(cells).strip())
    for count, row in enumerate(filled):
        if count > MAX_ROWS:
            raise GlassheadError(f"{source} has more than the limit of {MAX_ROWS:,} rows.")
        yield row


def _read_sheets(path: Path) -> dict[str, list[Cells]]:
    """Return the rows of the visible, non-empty worksheets, by title."""
    groups = itertools.groupby(iterate_visible_rows(path, max_megabytes=MAX_MEGABYTES), lambda row: row[0])
    sheets = {title: list(_filter_empty_rows((row[1:] for row in rows), str(path))) for title, rows in groups}
    return {title: rows for title, rows in sheets.items() if rows}


def _select_sheet(
    path: Path, has_header: Callable[[list[Cells]], bool], on_warning: Callable[[str], object] | None
) -> list[Cells]:
    sheets = _read_sheets(path)
    if len(sheets) <= 1:
        return next(iter(sheets.values()), [])
    titles = [title for title, rows in sheets.items() if has_header(rows)] or list(sheets)
    if on_warning:
        skipped_titles = "”, “".join(title for title in sheets if title != titles[0])
        on_warning(f"Only the sheet “{titles[0]}” is read, not “{skipped_titles}”.")
    elif len(titles) > 1:
        raise GlassheadError(
            f"{path} has several sheets that could be meant: “{'”, “'.join(titles)}”; "
            "hide the others, or save the one to read as CSV."
        )
    return sheets[titles[0]]


def _has_header(rows: list[Cells], columns: Columns, required: Sequence[str]) -> bool:
    candidates = (_find_column_indices(cells, columns) for _, cells in rows[:_LINES_BEFORE_HEADER])
    return any(positions and positions.keys() >= set(required) for positions in candidates)


def select_data_rows(rows: Sequence[Cells], header_index: int, source: str) -> list[Cells]:
    """Return the rows under `rows[header_index]`, without repetitions of a header of several columns.

    Raises
    ------
    GlassheadError
        If a row has more cells than the header, as when a comma in a sentence is not quoted.
    """
    header = rows[header_index][1]
    heading_count = sum(map(bool, header))
    for line, cells in rows[header_index + 1 :]:
        if any(cells[len(header) :]):
            raise GlassheadError(
                f"{source}, line {line}, has more cells than the {heading_count} headings; "
                "put text with a comma in quotation marks, or add a heading."
            )
    return [row for row in rows[header_index + 1 :] if heading_count == 1 or row[1] != header]


def _normalize_heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.casefold())


def _find_column_indices(cells: list[str], columns: Columns) -> dict[str, list[int]]:
    """Return each column's indices in the candidate header `cells`. A name takes precedence over its aliases."""
    headings = [_normalize_heading(cell) for cell in cells]
    column_indices = {}
    for name, aliases in columns.items():
        for candidate in map(_normalize_heading, (name, *aliases)):
            if candidate in headings:
                column_indices[name] = [
                    index for index, heading in enumerate(headings) if heading == candidate
                ]
                break
    return column_indices


def _parse_rows_under_header(
    rows: Iterable[Cells], columns: Columns, required: Sequence[str], source: str
) -> list[Row]:
    table = list(rows)
    candidates = [_find_column_indices(cells, columns) for _, cells in table[:_LINES_BEFORE_HEADER]]
    header_index = max(range(len(candidates)), key=lambda index: len(candidates[index]), default=0)
    positions = candidates[header_index] if candidates else {}
    missing = [name for name in required if name not in positions]
    if missing or not positions:
        raise GlassheadError(f"{source} has no column headed “{'” or “'.join(missing or columns)}”.")
    if duplicates := [name for name, indices in positions.items() if len(indices) > 1]:
        raise GlassheadError(
            f"{source}, line {table[header_index][0]}, has two columns headed “{duplicates[0]}”."
        )
    return [
        _create_row(line, cells, positions, columns)
        for line, cells in select_data_rows(table, header_index, source)
    ]


def _create_row(line: int, cells: list[str], positions: dict[str, list[int]], columns: Columns) -> Row:
    empty = dict.fromkeys(columns, "")
    row = Row(empty | {name: cells[index] for name, (index,) in positions.items() if index < len(cells)})
    row.line = line
    return row
