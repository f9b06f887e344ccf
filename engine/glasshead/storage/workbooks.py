"""Reads Excel workbooks with their cells formatted as Excel displays them."""

import datetime
import itertools
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from glasshead.errors import GlassheadError
from glasshead.storage.file_io import MEGABYTE, check_file

_MAX_COLUMNS = 500
_MAX_SHEET_ROWS = 1 << 20
_MAX_COMPRESSION_RATIO = 4
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


def iterate_visible_rows(path: Path, *, max_megabytes: float) -> Iterator[tuple[str, int, list[str]]]:
    """Yield the sheet title, row number and formatted cells of each row of the visible worksheets.

    Raises
    ------
    GlassheadError
        If the file is corrupt, larger than `max_megabytes`, or unpacks to four times that.
    """
    import openpyxl

    check_file(path, max_megabytes=max_megabytes)
    limit = _MAX_COMPRESSION_RATIO * max_megabytes
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit * MEGABYTE:
                raise GlassheadError(f"{path} unpacks to more than the limit of {limit} MB.")
        with path.open("rb") as file:
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # The stated size is often wrong.
                for line, row in enumerate(itertools.islice(sheet.rows, _MAX_SHEET_ROWS), 1):
                    cells = [format_cell(cell.value, cell.number_format or "") for cell in row[:_MAX_COLUMNS]]
                    yield sheet.title, line, cells
    except zipfile.BadZipFile, LookupError, ValueError, SyntaxError, OSError:
        raise GlassheadError(f"{path} is corrupt, or is not an Excel workbook.") from None


def format_cell(value: object, number_format: str) -> str:
    """Return a cell's text, with what Excel's `number_format` adds to its meaning.

    Times, dates, percentages, currency and leading zeros are kept. Other numbers keep their full precision.
    Months are named, because the order of a numeric date depends on the author's locale.
    """
    section = number_format.partition(";")[0]
    codes = re.sub(r'"[^"]*"|\[(?![hms]+\])[^]]*\]|[\\_*].', "", section).lower()
    match value:
        case None:
            return ""
        case bool():  # Excel converts the typed words "true" and "false".
            return str(value).lower()
        case datetime.date() | datetime.time():
            return _format_datetime(value, codes)
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
        case int() | float():
            decimals = codes.partition(".")[2].count("0")
            if "%" in codes:
                return f"{100 * value:.{decimals}f}%"
            if symbol := re.search(r"[$£€¥]|\bkr\b", section.replace("[$", "[")):
                amount = f"{value:.{decimals}f}"
                return f"{amount} kr" if symbol[0] == "kr" else symbol[0] + amount
            if re.fullmatch("00+", codes) and value.is_integer():
                return f"{int(value):0{len(codes)}}"
    return str(value)


def _format_datetime(value: datetime.date | datetime.time, codes: str) -> str:
    parts = []
    has_time = "h" in codes or "s" in codes
    if isinstance(value, datetime.date) and ("d" in codes or "y" in codes or not has_time):
        month = _MONTHS[value.month - 1]
        parts += [str(value.day) * ("d" in codes), month, str(value.year) * ("y" in codes)]
    if isinstance(value, datetime.datetime | datetime.time) and has_time:
        is_twelve_hour = "am/pm" in codes
        hour = (value.hour % 12 or 12) if is_twelve_hour else value.hour
        parts.append(f"{hour}:{value.minute:02}" + (f":{value.second:02}" if value.second else ""))
        parts.append(("am" if value.hour < 12 else "pm") * is_twelve_hour)
    return " ".join(filter(None, parts)) or str(value)
