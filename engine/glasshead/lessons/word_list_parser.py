"""Parsing of typed word lists, which may or may not be tables."""

import io
import itertools
import re

from glasshead.lessons.column_detection import find_header, is_minimal_pair, is_phones, split_text_and_phones
from glasshead.lessons.pronunciation_overrides import to_transcription
from glasshead.storage.tables import Cells, parse_rows
from glasshead.text import look_up_word, pronounce

_BULLET = re.compile(r"^(?:(?:\d{1,4}[.)]|[a-z]\)|\(\w{1,2}\)|[-–•*·])\s+|(?:\d{1,4}[.)]|•)(?=[^\W\d]))")
_PAIR = re.compile(r"(?<=\w)/(?=\w)| (?:/|-|–|—|=|~|->|→|vs\.?) ")
_COLON_GLOSS = re.compile(r"[^:]+: [^:]*[^:.?!]")
_SENTENCE_ENDINGS = (".", "?", "!")
_PARTS_OF_SPEECH = {key: name for name in ("noun", "verb", "adjective") for key in (name, name[0], name[:3])}


def parse_word_list(text: str, language: str) -> list[Cells]:
    """Return the rows of `text`, deciding whether its commas separate columns, items or clauses."""
    rows = parse_rows(text, source="The list")
    if (
        not rows
        or "\t" in text
        or (len(rows) > 1 and (re.search("[;|]", text) or find_header(rows, language) is not None))
    ):
        return rows
    lines = list(io.StringIO(text, newline=None))
    rows = [
        (line_number, [lines[line_number - 1].strip()] if _is_sentence(cells) else cells)
        for line_number, cells in rows
    ]
    if all(len(cells) == 1 and _is_spaced_pair(cells[0], language) for _, cells in rows):
        return [(line_number, cells[0].split()) for line_number, cells in rows]
    if _is_run_of_words([cells for _, cells in rows], language):
        return [(line_number, [cell]) for line_number, cells in rows for cell in cells if cell]
    return rows


def _is_sentence(cells: list[str]) -> bool:
    return (
        len(cells) > 1 and cells[-1].endswith(_SENTENCE_ENDINGS) and not cells[0].endswith(_SENTENCE_ENDINGS)
    )


def _is_spaced_pair(cell: str, language: str) -> bool:
    words = cell.split()
    return len(words) == 2 and all(map(str.isalpha, words)) and is_minimal_pair(words[0], words[1], language)


def _is_run_of_words(rows: list[list[str]], language: str) -> bool:
    """Return whether the cells are separate items, as in “ship, sheep, chip”, rather than columns."""
    if len(rows) == 1:
        return not (
            len(rows[0]) == 2 and (is_phones(rows[0][1]) or is_minimal_pair(rows[0][0], rows[0][1], language))
        )
    if any(len(row) == 2 for row in rows) and all(
        _is_minimal_set(row, language) for row in rows if len(row) > 1
    ):
        return False
    cells = [cell for row in rows for cell in row if cell]
    return max(map(len, rows)) > 2 and all(look_up_word(word) for cell in cells for word in cell.split())


def _is_minimal_set(cells: list[str], language: str) -> bool:
    return all(cells) and all(is_minimal_pair(*pair, language) for pair in itertools.pairwise(cells))


def split_typed_rows(rows: list[Cells], language: str) -> list[Cells]:
    """Split each line of a list without a header into cells.

    A minimal set, “bat / bet / bit”, becomes a row for each adjacent pair. Among pairs, the translation in
    “mouth = la bouche” gets a column of its own.
    """
    if len(rows) > 1 and all(len(cells) == 1 and _COLON_GLOSS.fullmatch(cells[0]) for _, cells in rows):
        rows = [(line, [cells[0].replace(": ", " = ")]) for line, cells in rows]
    split_rows: list[Cells] = []
    for line, cells in rows:
        cells = split_typed_cells(cells)
        is_one_cell = not any(cells[1:])
        members = _split_members(cells[0]) if is_one_cell else [cell for cell in cells if cell]
        if len(members) > 2 and not any(map(is_phones, members)) and _is_minimal_set(members, language):
            split_rows += [(line, list(pair)) for pair in itertools.pairwise(members)]
        elif len(members) > 2 and is_one_cell and all(look_up_word(member.lower()) for member in members):
            split_rows += [(line, [member]) for member in members]
        else:
            split_rows.append((line, cells))
    gloss_lines = {line for line, cells in rows if " = " in cells[0] and not any(cells[1:])}
    pairs = [(line, cells) for line, cells in split_rows if len(cells) == 2]
    if any(
        line not in gloss_lines and is_minimal_pair(cells[0], cells[1], language) for line, cells in pairs
    ):
        for line, cells in pairs:
            if line in gloss_lines:
                cells.insert(1, "")
    return split_rows


def split_annotation(cell: str, language: str) -> tuple[str, str]:
    """Split “record (verb)” into the text and “(verb)”. A part of speech adds the /phones/ that it selects."""
    text, phones = split_text_and_phones(cell)
    parts = re.fullmatch(r"([^()]*[^()\s]) ?(\([^()]+\))", text)
    if not parts:
        return cell, ""
    text, annotation = parts.groups()
    part_of_speech = _PARTS_OF_SPEECH.get(annotation.strip("(). ").lower())
    if part_of_speech and not phones and text.isalpha():
        selected = pronounce(text, language, part_of_speech=part_of_speech)
        # Explicit phones stop the other reading from being accepted.
        phones = to_transcription(selected) if selected.words[0].alternatives else ""
    return f"{text} /{phones}/" if phones else text, annotation


def split_typed_cells(cells: list[str]) -> list[str]:
    """Return `cells` without a leading bullet or number, and with a pair such as “ship / sheep” split."""
    cells = [_BULLET.sub("", cells[0]), *cells[1:]]
    members = _split_members(cells[0])
    return members if len(members) == 2 and not any(cells[1:]) else cells


def _split_members(cell: str) -> list[str]:
    """Split a pair or set at its separators. The slash in “He/she is here.” is not one."""
    members = [member.strip() for member in _PAIR.split(cell)]
    is_whole = split_text_and_phones(cell)[1] or (_is_sentence(members) and " = " not in cell)
    return [cell] if is_whole else members


def parse_competitor_fields(cell: str) -> dict[str, str]:
    """Return the `Item` fields for a competitor typed as a word, as /phones/, or as both."""
    text, phones = ("", cell[1:-1]) if is_phones(cell) else split_text_and_phones(cell)
    return {"competitor_text": text, "competitor_phones": phones}
