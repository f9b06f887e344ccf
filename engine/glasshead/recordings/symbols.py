"""Label alphabets (ARPAbet, IPA, SAMPA, MOCHA's and the Montreal Forced Aligner's), converted to the inventory."""

from collections import Counter
from collections.abc import Callable, Sequence

from glasshead.errors import GlassheadError
from glasshead.phones import PHONES, TimedPhone, from_arpabet, scan_ipa
from glasshead.phones.notation import StressedPhone
from glasshead.recordings.tiers import Interval

_PAUSES = {
    "",
    "sil",
    "sp",
    "spn",
    "pau",
    "h#",
    "#",
    "_",
    "epi",
    "breath",
    "silence",
    "pause",
    "noise",
    "?",
    "ʔ",
}


def _parse_pairs(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


_COMMON_SYMBOLS = _parse_pairs("r=ɹ") | {letter: letter for letter in "pbtdkgmnfvszhlwj"}
_MOCHA = _COMMON_SYMBOLS | _parse_pairs(
    "a=æ aa=ɑː ai=aɪ e=ɛ ei=eɪ eir=eə i=ɪ ii=iː iy=iː i@=ɪə o=ɒ oi=ɔɪ oo=ɔː ou=əʊ ow=aʊ u=ʊ uh=ʌ uu=uː u@=ʊə "
    "@=ə @@=ɜː ch=tʃ jh=dʒ th=θ dh=ð sh=ʃ zh=ʒ ng=ŋ y=j"
)
_SAMPA = _COMMON_SYMBOLS | _parse_pairs(
    "i:=iː i=iː I=ɪ e=ɛ E=ɛ {=æ a=a a:=ɑː A=ɑ A:=ɑː Q=ɒ O=ɔ O:=ɔː U=ʊ u=uː u:=uː V=ʌ @=ə 3=ɜː 3:=ɜː @:=ɜː @@=ɜː "
    "3`=ɝ @`=ɚ eI=eɪ aI=aɪ OI=ɔɪ aU=aʊ @U=əʊ oU=oʊ I@=ɪə e@=eə E@=eə U@=ʊə e:=eː E:=ɛː o=oː o:=oː y=yː y:=yː "
    "Y=ʏ 2=øː 2:=øː 9=œ }:=ʉː 8=ɵ T=θ D=ð S=ʃ Z=ʒ N=ŋ tS=tʃ dZ=dʒ r\\=ɹ R=ʁ X=χ x\\=ɧ s\\=ɕ s`=ʂ h\\=h 5=l "
    "lw=l l!=l m!=m n!=n o^=ɔ"
)
_MFA_ENGLISH = _parse_pairs(
    "aj=aɪ aw=aʊ ej=eɪ ow=oʊ əw=əʊ ɔj=ɔɪ ɐ=ʌ ʉ=uː ʉː=uː c=k ɟ=g ɲ=n ʎ=l ç=h ɱ=m m̩=m n̩=n ɫ̩=l ɾ̃=n"
)
_TIMIT = _parse_pairs("EL=L EM=M EN=N ENG=NG NX=N HV=HH AX-H=AX PCL=P TCL=T KCL=K BCL=B DCL=D GCL=G")

type Alphabet = Callable[[str, str], list[StressedPhone]]


def _convert_arpabet(label: str, language: str) -> list[StressedPhone]:
    phone = from_arpabet(_TIMIT.get(label.upper(), label))
    return [phone] if phone else []


def _convert_ipa(label: str, language: str) -> list[StressedPhone]:
    try:
        return scan_ipa(label, language) if len(label) <= 8 else []
    except GlassheadError:
        return []


def _convert_mfa(label: str, language: str) -> list[StressedPhone]:
    """The aligner's English models write glides for offglides, and allophones such as palatal stops."""
    if not language.startswith("en"):
        return []
    ipa = _MFA_ENGLISH.get(label.rstrip("ʰʲʷ"))
    return [(PHONES[ipa], 0)] if ipa else _convert_ipa(label, language)


def _convert_sampa(label: str, language: str) -> list[StressedPhone]:
    """English has one front open vowel, which mngu0 writes as `a`."""
    if language.startswith("en") and label.lstrip('"') == "a":
        label = label.replace("a", "{")
    return _create_table_converter(_SAMPA)(label, language)


def _create_table_converter(table: dict[str, str]) -> Alphabet:
    def convert_label(label: str, language: str) -> list[StressedPhone]:
        ipa = table.get(label.lstrip('"').replace("_", ""))
        return [(PHONES[ipa], int(label.startswith('"')))] if ipa else []

    return convert_label


ALPHABETS: dict[str, Alphabet] = {
    "ARPAbet": _convert_arpabet,
    "IPA": _convert_ipa,
    "SAMPA": _convert_sampa,
    "MOCHA": _create_table_converter(_MOCHA),
    "MFA": _convert_mfa,
}


def is_pause(label: str) -> bool:
    """Return whether `label` marks silence or a non-speech event."""
    return label.lower() in _PAUSES or (len(label) > 2 and label[0] + label[-1] in ("<>", "{}", "[]"))


def detect_alphabet(intervals: Sequence[Interval], language: str) -> tuple[str, float]:
    """Return the alphabet in which most labels of `intervals` are single phones, and the fraction that are."""
    counts = Counter(label for _, _, label in intervals if not is_pause(label))
    coverages = {
        name: sum(count for label, count in counts.items() if len(convert_label(label, language)) == 1)
        / max(counts.total(), 1)
        for name, convert_label in ALPHABETS.items()
    }
    return max(coverages.items(), key=lambda item: item[1])


def parse_timed_phones(
    intervals: Sequence[Interval], alphabet: str, language: str
) -> tuple[list[TimedPhone], list[str]]:
    """Return the phones of `intervals`, and the labels that are not in `alphabet`, which count as pauses."""
    phones_by_label = {
        label: ALPHABETS[alphabet](label, language)
        for label in dict.fromkeys(item.label for item in intervals)
    }
    phones: list[TimedPhone] = []
    unknown: dict[str, None] = {}
    previous_label = ""
    for start, end, label in intervals:
        if end <= start or is_pause(label):
            label = ""
        elif previous_label and phones and _is_release(previous_label, label, alphabet):
            phone = phones_by_label[label][0][0] if phones_by_label[label] else phones[-1].phone
            phones[-1] = TimedPhone(phone, phones[-1].start, end)
        elif 0 < len(phones_by_label[label]) <= 2:
            step = (end - start) / len(phones_by_label[label])
            for index, (phone, stress) in enumerate(phones_by_label[label], 1):
                is_last = index == len(phones_by_label[label])
                phones.append(
                    TimedPhone(phone, start + (index - 1) * step, end if is_last else start + step, stress)
                )
        else:
            unknown[label] = None
        previous_label = label
    return phones, list(unknown)


def _is_release(previous_label: str, label: str, alphabet: str) -> bool:
    """Return whether `label` continues a stop: TIMIT labels its burst separately, and Emu its aspiration."""
    if alphabet == "SAMPA":
        return label == "H" and previous_label in "ptkbdg"
    return previous_label.upper().endswith("CL") and label.upper() in (previous_label[0].upper(), "CH", "JH")
