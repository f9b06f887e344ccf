"""Finds the letters that spell a phone, and builds a sentence that explains them."""

from glasshead.lessons import Item
from glasshead.messages import MessageCatalog
from glasshead.phones import get_language
from glasshead.text import Pronunciation, Word, align_graphemes
from glasshead.tutoring.feedback import Sentence


def find_grapheme_span(pronunciation: Pronunciation, phone_index: int) -> tuple[int, tuple[int, int]]:
    """Return (word_index, (start, end)) of the characters that spell the phone at `phone_index`.

    Raises
    ------
    IndexError
        If `phone_index` is out of range.
    """
    index = phone_index
    for word_index, word in enumerate(pronunciation.words):
        if index < len(word.phones):
            return word_index, align_graphemes(word)[index]
        index -= len(word.phones)
    raise IndexError(f"index must be below the phone count {len(pronunciation.phones)}, got {phone_index}.")


def _get_graphemes(pronunciation: Pronunciation, index: int) -> tuple[Word, str]:
    word_index, (start, end) = find_grapheme_span(pronunciation, index)
    word = pronunciation.words[word_index]
    return word, word.text[start:end].lower()


def build_spelling_hint(item: Item, index: int, messages: MessageCatalog) -> Sentence | None:
    """Return a hint on the spelling of the phone at `index` in `item`, or None if there is none.

    It contrasts the competitor's spelling if that differs, and otherwise cites a word with the same phone.
    """
    word, letters = _get_graphemes(item.pronunciation, index)
    if not letters or "/" in item.text or not get_language(item.language).is_english:
        return None
    example = item.pronunciation.phones[index].example
    competitor, other_letters = word, letters
    if (
        item.competitor
        and item.competitor_text
        and index == item.target_index
        and item.contrast
        and item.contrast.error
    ):
        competitor, other_letters = _get_graphemes(item.competitor, index)
    if other_letters and other_letters != letters:
        template = messages.get_table("feedback")["spelling-pair"]
    elif example.casefold() != word.text.casefold():
        template = messages.get_table("feedback")["spelling"]
    else:
        return None
    words = {"word": word.text, "rival": competitor.text, "example": example}
    return Sentence(
        template.format(letters=letters, other=other_letters, **words),
        tts_text=template.format(letters=_spell_out(letters), other=_spell_out(other_letters), **words),
    )


def _spell_out(letters: str) -> str:
    # A voice reads a lone A as the article.
    return " ".join("/eɪ/" if letter == "a" else letter.upper() for letter in letters)
