"""The one-line form of a correction."""

import re
from dataclasses import replace

from glasshead.advice.phone_position import PhonePosition
from glasshead.advice.result import Advice, AdviceKind
from glasshead.advice.templates import AdviceTemplates, capitalize_first
from glasshead.assessment import Judgement
from glasshead.phones import to_ipa
from glasshead.text.pronunciation import Word

# Frequent results of a near miss on an ordinary word. They are never displayed or spoken.
_OFFENSIVE_WORD = re.compile(
    "(ass|bitch|cock|crap|cum|cunt|damn|dick|fag|fuck|nigger|penis|piss|porn|rape|shit|slut|tit|whore)(e?s)?",
    re.IGNORECASE,
)


def _has_spelling(word: Word) -> bool:
    """Return False for a word that was typed only as phones."""
    return word.source != "typed" or re.sub(r"[/ˈˌ. ]", "", word.text) != to_ipa(word.phones)


def _find_produced_competitor(judgement: Judgement, position: PhonePosition) -> str:
    competitor = judgement.against
    if competitor is None or len(competitor.words) != len(judgement.text.words):
        return ""
    word = competitor.words[position.word_index]
    produced = tuple(judged.heard for judged in judgement.phones[position.phone_slice] if judged.heard)
    return word.text if produced == word.phones and _has_spelling(word) else ""


def find_recognized_word(judgement: Judgement, position: PhonePosition) -> str:
    """Return the spelling of the word that was produced in place of the one at `position`, or "".

    Without `judgement.recognized_word`, it is the competitor's word if the produced phones are exactly its own.
    """
    if judgement.blamed is None:
        return ""
    word = judgement.recognized_word or _find_produced_competitor(judgement, position)
    is_omitted = word.casefold() == position.word.text.casefold() or _OFFENSIVE_WORD.fullmatch(word)
    return "" if is_omitted else word


def complete_summary(
    advice: Advice, templates: AdviceTemplates, position: PhonePosition, recognized_word: str = ""
) -> Advice:
    """Return `advice` with its bare cue in `summary` expanded to a line.

    The line starts with the trend or the accent prefix if there is one, otherwise with `recognized_word`.
    In a text of several words, a line without `recognized_word` names the word at `position`.
    """
    catalog = templates.catalog
    if not catalog.has_message("summary.cue"):
        return use_text_as_summary(advice)
    prefix_name = "accent" if advice.kind == AdviceKind.ACCENT else advice.trend
    prefix = catalog.format(f"summary.{prefix_name}") if prefix_name else ""

    def format_line(name: str, word: str = "") -> str:
        cue = advice.summary
        line = catalog.format(f"summary.{name}", word=word, cue=cue, Cue=capitalize_first(cue))
        return templates.join_sentences(prefix, line)

    if recognized_word and not prefix:
        emphasis, summary = recognized_word, format_line("heard", recognized_word)
    elif len(position.text.words) > 1 and _has_spelling(position.word):
        emphasis, summary = position.word.text, format_line("in-word", position.word.text)
    else:
        emphasis, summary = "", format_line("cue")
    spoken_summary = summary if position.can_speak_word(catalog) else format_line("cue")
    return replace(advice, summary=summary, emphasis=emphasis, spoken_summary=spoken_summary)


def use_text_as_summary(advice: Advice) -> Advice:
    """Return `advice` with `text` as its summary, for advice that has no shorter form."""
    return replace(advice, summary=advice.text, spoken_summary=advice.text)
