"""Text normalization and grapheme-to-phoneme conversion."""

from glasshead.text.g2p import MAX_CHARACTERS, pronounce
from glasshead.text.grapheme_alignment import align_graphemes
from glasshead.text.lexicon import look_up_word, transcribe_with_espeak
from glasshead.text.pronunciation import Pronunciation, Word, select_alternative
from glasshead.text.sentences import split_sentences
from glasshead.text.syllables import find_syllable_starts, format_stressed_spelling, format_transcription
from glasshead.text.weak_forms import is_function_word

__all__ = [
    "MAX_CHARACTERS",
    "Pronunciation",
    "Word",
    "align_graphemes",
    "find_syllable_starts",
    "format_stressed_spelling",
    "format_transcription",
    "is_function_word",
    "look_up_word",
    "pronounce",
    "select_alternative",
    "split_sentences",
    "transcribe_with_espeak",
]
