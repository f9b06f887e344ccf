"""Detection of each column's role in a word table, with or without a header."""

import re
from collections.abc import Sequence

from glasshead.errors import GlassheadError
from glasshead.lessons.contrast import find_phone_difference
from glasshead.lessons.pronunciation_overrides import pronounce_with_overrides
from glasshead.phones import get_language
from glasshead.storage.tables import Cells, Columns
from glasshead.text.lexicon import look_up_word

_LANGUAGES = {
    "en": ["english", "anglais", "engelska", "inglés"],
    "sv": ["swedish", "suédois", "svenska"],
    "fr": ["french", "français", "francais", "franska"],
    "": ["spanish", "español", "mandarin", "chinese", "japanese", "arabic", "german", "deutsch", "l1"],
}
_SAMPLED_ROW_COUNT = 40


def get_column_aliases(language: str) -> Columns:
    """Return the accepted headings by column. The name of `language` heads the text column."""
    lesson_code = get_language(language).code[:2]
    others = [name for code, names in _LANGUAGES.items() if code != lesson_code for name in names]
    return {
        "text": [
            *("word", "words", "word 1", "word a", "target word", "sentence", "sentences", "phrase", "item"),
            *("mot", "mots", "ord", "palabra", "wort", *_LANGUAGES.get(lesson_code, []), "target"),
        ],
        "rival": ["rivals", "against", "word 2", "word b", "pair", "minimal pair", "contrast word", "paire"],
        "translation": [
            "translations",
            "meaning",
            "gloss",
            "traduction",
            "översättning",
            "traducción",
            *others,
        ],
        "phones": [
            "pronunciation",
            "ipa",
            "phonetic",
            "phonetics",
            "transcription",
            "prononciation",
            "uttal",
        ],
        "variants": ["variant", "accepted variants", "also accept"],
        "sound": ["target sound", "focus", "phoneme"],
        "feedback": ["tip", "advice", "hint", "correction", "conseil"],
    }


def match_column(cell: str, columns: Columns) -> str | None:
    """Return the name in `columns` that the heading `cell` matches, ignoring case and punctuation, or None."""
    letters = re.sub(r"[\W_]+", "", cell.casefold())
    return next(
        (
            name
            for name, others in columns.items()
            if letters in (name, *(alias.replace(" ", "") for alias in others))
        ),
        None,
    )


def find_header(rows: Sequence[Cells], language: str) -> int | None:
    """Return the index of the header in `rows`, or None. In “word, ward”, *word* is data."""
    columns = get_column_aliases(language)
    for index, (_, cells) in enumerate(rows[:_SAMPLED_ROW_COUNT]):
        matches = {match_column(cell, columns) for cell in cells} - {None}
        filled = [cell for cell in cells if cell]
        if any(_is_word_row(above, len(filled)) for _, above in rows[:index]):
            continue
        is_below_titles = all(is_title(above) for _, above in rows[:index])
        has_words = "text" in matches
        can_be_header = (
            (is_below_titles or has_words) if len(matches) > 1 else (is_below_titles and has_words)
        )
        if can_be_header and not (len(filled) > 1 and is_minimal_pair(filled[0], filled[1], language)):
            return index
    return None


def _is_word_row(cells: list[str], heading_count: int) -> bool:
    """Return whether `cells` has at least `heading_count` values and starts with a lower-case word."""
    filled = [cell for cell in cells if cell]
    return len(filled) >= heading_count and filled[0].islower() and not re.search(r"[\d:]", filled[0])


def is_title(cells: list[str]) -> bool:
    """Return whether the first filled cell is a label such as “Class:”, or several words that are not a sentence."""
    first = next(cell for cell in cells if cell)
    return first.endswith(":") or (len(first.split()) > 1 and first[-1] not in ".?!/")


def is_phones(cell: str) -> bool:
    """Return whether `cell` is a transcription in slashes or square brackets."""
    return bool(re.fullmatch(r"/[^/]+/|\[[^][]+\]", cell))


def split_text_and_phones(cell: str) -> tuple[str, str]:
    """Split “read /ɹɛd/” into the text and the phones, which are empty if `cell` has none."""
    match = re.fullmatch(r"([^/\[]+) (/[^/]+/|\[[^][]+\])", cell)
    return (match[1].strip(), match[2][1:-1]) if match else (cell, "")


def is_minimal_pair(first: str, second: str, language: str) -> bool:
    """Return whether two texts differ in one phone, or in one against two as house and horse do."""
    try:
        _, first_part, second_part = find_phone_difference(
            *(
                pronounce_with_overrides(text, language, phones).phones
                for text, phones in map(split_text_and_phones, (first, second))
            )
        )
    except GlassheadError:
        return False
    return 0 < len(first_part) + len(second_part) <= 3 and max(len(first_part), len(second_part)) <= 2


def is_translation(text: str, cell: str, language: str) -> bool:
    """Return whether `cell`, in the competitor column, is a gloss of `text`, as “la bouche” is of “mouth”."""
    words, phones = split_text_and_phones(cell)
    if phones or is_phones(cell) or "(" in text + cell or is_minimal_pair(text, cell, language):
        return False
    if len(words.split()) != len(split_text_and_phones(text)[0].split()):
        return True
    return get_language(language).is_english and not all(
        map(look_up_word, re.findall(r"[\w']+", words.lower()))
    )


def is_numbering(rows: Sequence[list[str]], index: int) -> bool:
    """Return whether the column at `index` contains only integers."""
    filled = [cells[index] for cells in rows if any(cells[index : index + 1])]
    return bool(filled) and all(cell.rstrip(".)").isdigit() for cell in filled)


def infer_columns(rows: Sequence[Cells], language: str, source: str) -> dict[str, int]:
    """Return the column index of each role in `rows` that have no header.

    The first column that is not a numbering is the text. The others are classified by content.

    Raises
    ------
    GlassheadError
        If two columns have the same role. The message names `source`.
    """
    filled_indices = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell})
    matches: dict[str, int] = {}
    for index in filled_indices:
        sample = [row for row in rows if any(row[1][index : index + 1])][:_SAMPLED_ROW_COUNT]
        filled = [cells for _, cells in sample]
        if not matches:
            if len(filled_indices) == 1 or not is_numbering(filled, index):
                matches["text"] = index
            continue
        if filled and all(is_phones(cells[index]) for cells in filled):
            name = "phones"
        elif 2 * sum(
            is_minimal_pair(cells[matches["text"]], cells[index], language) for cells in filled
        ) > len(filled):
            name = "rival"
        else:
            name = "translation"
        if name in matches:
            raise GlassheadError(
                f"{source} has no headings, and it is not clear what column {index + 1} holds "
                f"(“{filled[0][index]}” on line {sample[0][0]}); "
                "put one word on each line, or add headings such as Word, Rival and Translation."
            )
        matches[name] = index
    return matches or {"text": filled_indices[0]}
