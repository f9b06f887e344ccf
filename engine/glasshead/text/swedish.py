"""Corrects eSpeak's Swedish where the spelling is regular: sj- and tj-sounds, retroflexes and vowel length."""

import re

from glasshead.phones import scan_ipa
from glasshead.text.lexicon import transcribe_with_espeak
from glasshead.text.pronunciation import Form

SWEDISH = "sv-SE"
_RETROFLEXES = {"t": "ʈ", "d": "ɖ", "n": "ɳ", "l": "ɭ", "s": "ʂ"}
_LONG_VOWELS = {"a": "ɑː", "e": "eː", "i": "iː", "u": "ʉː", "y": "yː", "å": "oː", "ä": "ɛː", "ö": "øː"}
_VOWEL = "[aeiouyɑɛɪɔʊʉɵʏøœə]ː?"
# (pattern on the spelling, pattern on eSpeak's IPA, replacement)
_SUBSTITUTIONS = (
    ("^(sch|sj|skj|stj|ch(?!eck|ips|art|il[ei]))", "^(ʃ|sx|x|sj|skj|stj|ɕ)", "ɧ"),
    ("^(tj|kj|k[eiyäö])", "^(x|ʃ|tj|kj)", "ɕ"),
    ("s?ch$|s?ch[ae]|rs", "(?<=.)(?<!t)ʃ", "ʂ"),
    ("(?<!r)r[tdnls]", "(?<!r)r([ˈˌ]?)([tdnls])", lambda match: match[1] + _RETROFLEXES[match[2]]),
    # eSpeak writes a retroflex t before a vowel as a plain t, and drops the r.
    ("^[^t]*(t(?<!rt)[^t]*)?(?<!r)rt[aeiouyåäö][^t]*$", "t(?=[^tʈ]*$)(?<!ʈ.)", "ʈ"),
    ("^(kö|köa|köar|köer|kir|kisse|keps)$", "^ɕ", "k"),
    ("", "ɵː", "ʉː"),
    ("", "([ʈɖɳʂ])([tdns])", lambda match: match[1] + _RETROFLEXES[match[2]]),
)
_SJON_SUFFIX = re.compile(r"(?:(?<=ˈ)|ˌ)?(ʈ|t?)(?:sj|ɧ|(?:[sɡ]|(?<=[tʈ]))iːʲ?|iːʲ)[ˈˌ]?uːn")
_SHORTENED = {"ɑː": "a", "eː": "ɛ", "iː": "ɪ", "uː": "ʊ", "oː": "ɔ", "ʉː": "ɵ", "yː": "ʏ"}


def transcribe_swedish(text: str) -> Form:
    """Return the phones of one Swedish word."""
    spelling, ipa = text.lower(), transcribe_with_espeak(text, "sv")
    suffix = re.search(r"(?:[ts]|(?<=reli)g)ion(?=(en|er|erna|ens|s)?$)", spelling) and _SJON_SUFFIX.search(
        ipa
    )
    if suffix:
        # The suffix takes the stress, so the vowels before it are short.
        stem = re.sub("[ˈˌ]", "", ipa[: suffix.start()])
        stem = re.sub(_VOWEL, lambda vowel: _SHORTENED.get(vowel[0], vowel[0]), stem)
        ipa = f"{stem}{suffix[1] if suffix[1] == 'ʈ' else ''}ɧˈuːn{re.sub('[ˈˌ]', '', ipa[suffix.end() :])}"
    for spelling_pattern, ipa_pattern, replacement in _SUBSTITUTIONS:
        if re.search(spelling_pattern, spelling) and not (replacement == "ʈ" and "ʈ" in ipa):
            ipa = re.sub(ipa_pattern, replacement, ipa)
    # In a monosyllable, one final consonant letter follows a long vowel. The nasals, j and x are irregular.
    if syllable := re.fullmatch("[^aeiouyåäö]*([aeiuyåäö])[bdfgklprstv]", spelling):
        ipa = re.sub(f"(?<=ˈ){_VOWEL}(?!j)", _LONG_VOWELS[syllable[1]], ipa)
    return scan_ipa(ipa, SWEDISH, skip_unknown=True)
