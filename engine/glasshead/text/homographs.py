"""Selects the reading of an English homograph from its part of speech and the words of its sentence."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from glasshead.phones import PHONES
from glasshead.text.lexicon import parse_english_forms, read_english_table
from glasshead.text.pronunciation import Form
from glasshead.text.tagger import get_tag_frequency, predict_tags

CERTAINTY_THRESHOLD = 0.93
"""The probability from which the other readings are not accepted."""
PARTS_OF_SPEECH = {"noun": "NN", "verb": "VB", "adjective": "JJ"}

_TAGS = {"N": "NN", "V": "VB", "P": "VBD", "J": "JJ"}
_S_FORM_TAGS = {"N": "NNS", "V": "VBZ"}
_CUE_WEIGHT = 12
_CUE_WINDOW = 8
_LATER_READING_WEIGHT = 0.25
"""The prior of a reading relative to an earlier one with the same tag."""
_SIBILANTS = ("s", "z", "ʃ", "ʒ", "tʃ", "dʒ")
_AUXILIARY = re.compile(
    r"(do|does|did|can|could|will|would|shall|should|may|might|must|let|help|make|made)(n't|'t|not|'s)?|won't|to"
)
_PERFECT_OR_PASSIVE = re.compile(
    r"(have|has|had|is|are|was|were)(n't)?|been|being|be|having|\w+'ve|(s?he|it)'s"
)


@dataclass(frozen=True)
class Reading:
    """One reading of a homograph: a row of `homographs.tsv`."""

    tags: tuple[str, ...]
    american: str
    british: str
    cues: frozenset[str]
    """Words that make this reading likelier."""
    is_name: bool
    has_s_suffix: bool = False

    def get_forms(self, language: str) -> list[Form]:
        """Return the accepted forms in the accent `language`, commonest first."""
        forms = parse_english_forms(self.american, self.british, language)
        return [_append_s(form) for form in forms] if self.has_s_suffix else forms


def _append_s(form: Form) -> Form:
    last = form[-1][0]
    suffix = "ɪz" if last.ipa in _SIBILANTS else "z" if last.voiced else "s"
    return [*form, *((PHONES[ipa], 0) for ipa in suffix)]


@cache
def _load_readings() -> dict[str, list[Reading]]:
    listed: dict[str, list[Reading]] = defaultdict(list)
    s_forms: dict[str, list[Reading]] = defaultdict(list)
    for row in read_english_table("homographs"):
        word, s_tags = row["word"].lower(), tuple(_S_FORM_TAGS[code] for code in row["tags"] if code in "NV")
        is_s_form = re.search("[^s]s$", word)
        tags = s_tags if is_s_form else tuple(_TAGS[code] for code in row["tags"])
        reading = Reading(
            tags, row["en-US"], row["en-GB"], frozenset(row["cues"].split()), row["word"].istitle()
        )
        listed[word].append(reading)
        if s_tags and not (is_s_form or reading.is_name):
            s_form = re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|x|sh|ch)$", r"\1e", word)) + "s"
            s_forms[s_form].append(replace(reading, tags=s_tags, has_s_suffix=True))
    return {**s_forms, **listed}


def get_readings(word: str) -> list[Reading]:
    """Return the readings of `word`, with the default for the isolated word first; empty if it has no entry."""
    return _load_readings().get(word.lower(), [])


def rank_readings(
    words: Sequence[str], index: int, part_of_speech: str | None = None
) -> list[tuple[Reading, float]]:
    """Estimate the probability of each reading of a homograph.

    Parameters
    ----------
    words
        The words of one sentence, with each punctuation mark as an element.
    index
        Index of a word that has readings.
    part_of_speech
        A key of `PARTS_OF_SPEECH`, which replaces the tagger's estimate.

    Returns
    -------
    list
        (reading, probability), likeliest first.
    """
    word, readings = words[index], get_readings(words[index])
    tags = {tag for reading in readings for tag in reading.tags}
    is_isolated = sum(other[0].isalpha() for other in words[:3]) == 1
    if selected := {tag for tag in tags if tag[:2] == PARTS_OF_SPEECH.get(part_of_speech or "")}:
        probabilities = {tag: float(tag in selected and (tag != "VBD" or len(selected) == 1)) for tag in tags}
    elif is_isolated:
        ordered = sorted(readings, key=lambda reading: reading.is_name != word.istitle())
        return [(reading, 1 / len(readings)) for reading in ordered]
    else:
        probabilities = _apply_grammar(predict_tags(words, index, tags), words, index)
    # A cue within two words counts twice.
    windows = [
        {other.lower() for other in words[max(index - size, 0) : index + size + 1]}
        for size in (2, _CUE_WINDOW)
    ]
    scores, seen_tags = [], set()
    for reading in readings:
        score = sum(
            probabilities[tag] * (_LATER_READING_WEIGHT if tag in seen_tags else 1) for tag in reading.tags
        )
        if reading.is_name and not word.isupper():
            score = 1e3 if word.istitle() and index else score * word.istitle()
        scores.append(score * _CUE_WEIGHT ** min(sum(len(reading.cues & window) for window in windows), 2))
        seen_tags.update(reading.tags)
    total = sum(scores) or 1
    return sorted(
        ((reading, score / total) for reading, score in zip(readings, scores, strict=True)),
        key=lambda pair: -pair[1],
    )


def _apply_grammar(probabilities: dict[str, float], words: Sequence[str], index: int) -> dict[str, float]:
    """Decide between a verb's base and past forms by agreement, since the tagger's tense is only a prior."""
    if not {"VB", "VBD"} <= probabilities.keys():
        return probabilities
    preceding = [
        word.lower()
        for word in words[max(index - 5, 0) : index]
        if get_tag_frequency(word, "RB") < 0.6 or "'" in word
    ]
    has_past_adverbial = any(
        word.lower() in ("yesterday", "ago", "last") for word in words[max(index - 12, 0) : index + 12]
    )
    past_fraction = 0.9 if has_past_adverbial else 0.45
    for distance, word in enumerate(reversed(preceding)):
        if (_AUXILIARY.fullmatch(word) and (word != "to" or not distance)) or word.endswith("'ll"):
            past_fraction = 0
        elif _PERFECT_OR_PASSIVE.fullmatch(word):
            past_fraction = 1 if distance == 0 or word[0] == "h" else 0.8
        elif get_tag_frequency(word, "PRP", "DT", "NN", "NNS", "NNP", "PRP$", "JJ") > 0.6:
            if not distance and (word in ("he", "she", "it") or get_tag_frequency(word, "NN", "NNP") > 0.7):
                past_fraction = 0.995
            continue
        break
    if not preceding or preceding[-1] == "please":
        past_fraction = 0
    verb = probabilities["VB"] + probabilities["VBD"]
    return probabilities | {"VB": verb * (1 - past_fraction), "VBD": verb * past_fraction}
