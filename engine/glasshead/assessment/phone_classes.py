"""The classes of the acoustic model's two CTC outputs, and the class of each phone of the inventory."""

from glasshead.phones import PHONES, Phone

_ENGLISH_SYMBOLS = "iː ɪ eɪ ɛ æ ɑ ɔ oʊ ʊ uː ʌ ɝ aɪ aʊ ɔɪ p b t d k g m n ŋ f v θ ð s z ʃ ʒ h tʃ dʒ l ɹ w j"
_IPA_SYMBOLS = (
    "iː i ɪ eː e ɛː ɛ æ a ɑː ɔ o oː ʊ u uː ʌ ə ɝ ɨ yː ʏ øː œ ʉː ɵ eɪ oʊ aɪ aʊ ɔɪ "
    "p t k p˭ t˭ k˭ b d g m n ŋ f v θ ð s z ʃ ʒ ɕ ç x χ ɧ h tʃ dʒ l ɹ r ʁ w j"
)
# ə and ɚ differ from ʌ and ɝ only in stress. ɜː is the British form of ɝ.
_MERGED = {"ə": "ʌ", "ɚ": "ɝ", "ɜː": "ɝ"}

CLASSES: tuple[Phone, ...] = tuple(PHONES[symbol] for symbol in _ENGLISH_SYMBOLS.split())
"""The columns of the English outputs, vowels first. One more column follows, for silence or the CTC blank."""
SILENCE = len(CLASSES)
VOWEL_COUNT = sum(phone.is_vowel for phone in CLASSES)
IPA_CLASSES: tuple[str, ...] = tuple(_IPA_SYMBOLS.split())
"""The columns of the multilingual output, vowels first, followed by the blank. ˭ marks an unaspirated stop."""
IPA_VOWEL_COUNT = IPA_CLASSES.index("p")
_COLUMNS = {phone.ipa: column for column, phone in enumerate(CLASSES)}


def get_class_index(phone: Phone) -> int:
    """Return the column of `CLASSES` that is nearest to `phone`."""
    symbol = phone.ipa if phone.ipa in _MERGED else phone.nearest_recorded.ipa
    return _COLUMNS[_MERGED.get(symbol, symbol)]


def parse_classes(symbols: str) -> set[int]:
    """Return the columns of `CLASSES` for space-separated IPA symbols."""
    return {get_class_index(PHONES[symbol]) for symbol in symbols.split()}


def parse_ipa_classes(symbols: str) -> set[int]:
    """Return the columns of `IPA_CLASSES` for space-separated IPA symbols."""
    return {IPA_CLASSES.index(symbol) for symbol in symbols.split()}
