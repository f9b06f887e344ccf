"""Import of a lesson from pasted text, a CSV file or an Excel workbook."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.lessons.column_detection import (
    find_header,
    get_column_aliases,
    infer_columns,
    is_numbering,
    is_title,
    is_translation,
    match_column,
    split_text_and_phones,
)
from glasshead.lessons.custom_feedback import CustomFeedback
from glasshead.lessons.editing import reverse_pair, validate_item
from glasshead.lessons.library import generate_lesson_id
from glasshead.lessons.manifest import MAX_ITEMS, MAX_TEXT
from glasshead.lessons.model import Item, Lesson
from glasshead.lessons.pronunciation_overrides import to_transcription
from glasshead.lessons.word_list_parser import (
    parse_competitor_fields,
    parse_word_list,
    split_annotation,
    split_typed_rows,
)
from glasshead.phones import DEFAULT_LANGUAGE, get_language, parse_phone
from glasshead.storage.file_io import read_text
from glasshead.storage.tables import Cells, read_rows, select_data_rows

MAX_PASTED_CHARACTERS = 1_000_000
_FORMULA_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!)", re.IGNORECASE)
type WarningCallback = Callable[[str], object]
type _Identity = tuple[str, str, str]


def _ignore_warning(message: str) -> None:
    """The default `on_warning`."""


@dataclass
class _ImportContext:
    source: str
    language: str
    on_warning: WarningCallback
    progress: Progress
    title: str = ""


def lesson_from_text(
    text: str,
    *,
    title: str = "",
    language: str = DEFAULT_LANGUAGE,
    on_warning: WarningCallback = _ignore_warning,
    progress: Progress = ignore_progress,
) -> Lesson:
    """Return a new lesson parsed from `text`.

    Parameters
    ----------
    text
        One word, pair or sentence a line, or cells copied from a spreadsheet.
    title
        By default the title line of `text`, if it has one.
    language
        The language of the items.
    on_warning
        Called with a message for each inference about the layout.
    progress
        Called with (fraction, description) while the items are pronounced.

    Raises
    ------
    GlassheadError
        If `text` is empty, too long or ambiguous, or a line is invalid. The message names the line.
    """
    if len(text) > MAX_PASTED_CHARACTERS:
        raise GlassheadError(f"The list is longer than the limit of {MAX_PASTED_CHARACTERS:,} characters.")
    rows = parse_word_list(text, language)
    context = _ImportContext("The list", get_language(language).code, on_warning, progress)
    return _create_lesson(_parse_items(rows, context), title or context.title or "My lesson", context)


def import_lesson_table(
    path: Path | str,
    *,
    title: str = "",
    language: str = DEFAULT_LANGUAGE,
    on_warning: WarningCallback = _ignore_warning,
    progress: Progress = ignore_progress,
) -> Lesson:
    """Like `lesson_from_text`, for the CSV, TSV, Excel or text file at `path`. `title` defaults to its stem."""
    path = Path(path)
    title = title or path.stem.replace("_", " ").strip()
    if path.suffix.lower() == ".txt":
        text = read_text(path)
        return lesson_from_text(
            text, title=title, language=language, on_warning=on_warning, progress=progress
        )
    context = _ImportContext(str(path), get_language(language).code, on_warning, progress)
    rows = read_rows(
        path, has_header=lambda rows: find_header(rows, language) is not None, on_warning=on_warning
    )
    return _create_lesson(_parse_items(rows, context), title or "My lesson", context)


def _create_lesson(items: list[Item], title: str, context: _ImportContext) -> Lesson:
    return Lesson(generate_lesson_id(title), title[:MAX_TEXT], tuple(items), context.language)


def _parse_items(rows: list[Cells], context: _ImportContext) -> list[Item]:
    if len(rows) > MAX_ITEMS + 50:
        raise GlassheadError(f"{context.source} has more than the limit of {MAX_ITEMS} words or sentences.")
    rows = [
        (line, [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells])
        for line, cells in rows
    ]
    header = find_header(rows, context.language)
    rows, column_indices = (
        _select_headerless_rows(rows, context)
        if header is None
        else _select_rows_below_header(rows, header, context)
    )
    table = [
        (line, {name: "".join(cells[index : index + 1]) for name, index in column_indices.items()})
        for line, cells in rows
    ]
    for line, row in table if header is None else ():
        if (
            row.get("rival")
            and not row.get("translation")
            and is_translation(row["text"], row["rival"], context.language)
        ):
            row["translation"], row["rival"] = row["rival"], ""
            context.on_warning(f"Line {line}: “{row['translation']}” is taken as a translation.")
    for name in ("text", "rival", "translation"):
        if "".join(row.get(name, "") for _, row in table).isupper():
            table = [(line, row | {name: row.get(name, "").lower()}) for line, row in table]
    items: dict[_Identity, Item] = {}
    first_lines: dict[_Identity, int] = {}
    for row_index, (line, row) in enumerate(table):
        context.progress(row_index / len(table), "Pronouncing the words")
        try:
            item = _parse_item(_move_annotations(row, line, context), context.language)
        except GlassheadError as error:
            raise GlassheadError(f"{context.source}, line {line}: {error}") from None
        identity = _get_identity(item)
        if first_lines.setdefault(identity, line) != line:
            item = _merge_items(items[identity], item)
            context.on_warning(
                f"Line {line} repeats “{item.text}” of line {first_lines[identity]}; they are merged."
            )
        items[identity] = item
        if item.competitor_text:
            other = reverse_pair(item)
            items.setdefault(_get_identity(other), other)
    if not 0 < len(items) <= MAX_ITEMS:
        raise GlassheadError(f"{context.source} has {len(items)} words; a lesson holds 1 to {MAX_ITEMS}.")
    return list(items.values())


def _get_identity(item: Item) -> _Identity:
    competitor = to_transcription(item.competitor) if item.competitor else ""
    return item.text.casefold(), to_transcription(item.pronunciation), competitor


def _merge_items(first: Item, second: Item) -> Item:
    translations = dict.fromkeys(filter(None, (*first.translation.split("; "), second.translation)))
    return validate_item(
        replace(
            first,
            translation="; ".join(translations),
            feedback=tuple(dict.fromkeys((*first.feedback, *second.feedback))),
            variants=tuple(dict.fromkeys((*(first.variants or ()), *(second.variants or ())))) or None,
            explicit_target=first.explicit_target or second.explicit_target,
        )
    )


def _move_annotations(row: dict[str, str], line: int, context: _ImportContext) -> dict[str, str]:
    """Return `row` with an annotation such as “(noun)” moved from the text to the translation."""
    row = dict(row)
    for name in ("text", "rival"):
        cell, annotation = split_annotation(row.get(name, ""), context.language)
        if annotation:
            row[name] = cell
            context.on_warning(f"Line {line}: “{annotation}” is not spoken.")
            if name == "text":
                row["translation"] = f"{row.get('translation', '')} {annotation}".strip()
    return row


def _select_rows_below_header(
    rows: list[Cells], header_index: int, context: _ImportContext
) -> tuple[list[Cells], dict[str, int]]:
    line, header = rows[header_index]
    columns = get_column_aliases(context.language)
    column_indices: dict[str, int] = {}
    data_rows = select_data_rows(rows, header_index, context.source)
    data = [cells for _, cells in data_rows]
    names = [match_column(cell, columns) for cell in header]
    has_words = any(name == "text" and not is_numbering(data, index) for index, name in enumerate(names))
    for column_index, (cell, name) in enumerate(zip(header, names, strict=True)):
        if has_words and name in ("text", "rival") and is_numbering(data, column_index):
            context.on_warning(f"The column “{cell}” holds row numbers, and is not used.")
            continue
        if name in column_indices:
            raise GlassheadError(
                f"{context.source}, line {line}: “{header[column_indices[name]]}” and “{cell}” "
                f"are duplicate headings of the {name} column."
            )
        if name:
            column_indices[name] = column_index
        elif cell:
            context.on_warning(f"The column “{cell}” is not used.")
        elif any(any(cells[column_index : column_index + 1]) for cells in data):
            context.on_warning(f"Column {column_index + 1} has no heading, and is not used.")
    if "text" not in column_indices:
        raise GlassheadError(f"{context.source}, line {line}, has no column headed “Word”.")
    if len(column_indices) == 1:
        context.on_warning(f"“{header[column_indices['text']]}” is taken as a heading.")
    if header_index:
        context.on_warning(f"What stands above the headings on line {line} is not taken as words.")
    context.title = next(filter(None, rows[0][1])) if header_index else ""
    return data_rows, column_indices


def _select_headerless_rows(rows: list[Cells], context: _ImportContext) -> tuple[list[Cells], dict[str, int]]:
    rows = split_typed_rows(rows, context.language)
    if not rows:
        raise GlassheadError(f"{context.source} has no words in it.")
    first, rest = [cell for cell in rows[0][1] if cell], [cells for _, cells in rows[1:]]
    differs_from_data = len(rest) > 1 and (
        all(len(list(filter(None, cells))) > 1 for cells in rest) or not any(map(is_title, rest))
    )
    if len(first) == 1 and is_title(first) and differs_from_data and _has_title_form(first[0]):
        context.title, rows = first[0].rstrip(":"), rows[1:]
        context.on_warning(f"“{context.title}” is taken as the title.")
    column_indices = infer_columns(rows, context.language, context.source)
    if any(any(cells[: column_indices["text"]]) for _, cells in rows):
        context.on_warning("The numbers before the words are not used.")
    meanings = {"rival": "rival words", "translation": "translations", "phones": "pronunciations"}
    for name, meaning in meanings.items():
        if name in column_indices:
            context.on_warning(f"Column {column_indices[name] + 1} is taken as {meaning}.")
    return rows, column_indices


def _has_title_form(text: str) -> bool:
    """Return whether `text` is capitalized or ends in a colon, unlike an item such as “ice cream”."""
    return text[0].isupper() or text.endswith(":")


def _parse_item(row: dict[str, str], language: str) -> Item:
    if error_value := next(filter(_FORMULA_ERROR.fullmatch, row.values()), None):
        raise GlassheadError(f"a cell holds the formula error {error_value.upper()}.")
    text, phones = split_text_and_phones(row["text"])
    if not text:
        raise GlassheadError("the word is missing.")
    competitor = parse_competitor_fields(row.get("rival", ""))
    variants = [variant.strip(" /[]") for variant in re.split(r"[,;]|/\s+/", row.get("variants", ""))]
    target = parse_phone(row["sound"], language) if row.get("sound") else None
    item = validate_item(
        Item(
            text,
            language,
            row.get("phones", "").strip(" /[]") or phones,
            tuple(filter(None, variants)) or None,
            competitor["competitor_text"],
            competitor["competitor_phones"],
            explicit_target=target,
            translation=row.get("translation", ""),
            feedback=(CustomFeedback(row["feedback"]),) if row.get("feedback") else (),
        )
    )
    if target and item.explicit_target is None:
        raise GlassheadError(f"“{text}” has no /{target.ipa}/ in it; it is said /{item.pronunciation.ipa}/.")
    return item
