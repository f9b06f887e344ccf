"""Judgements built without running the model."""

from glasshead.assessment import JudgedPhone, Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.phones import PHONES


def create_judgement(item, heard=None, verdict=None, cause=None):
    """The first sound said as `heard`, or rightly."""
    phones = item.pronunciation.phones
    said = (PHONES[heard] if heard else phones[0], *phones[1:])
    judged = tuple(
        JudgedPhone(phone, n / 10, (n + 1) / 10, float(phone == got), got, {got: 1.0})
        for n, (phone, got) in enumerate(zip(phones, said, strict=True))
    )
    faults = (PhoneError(PhoneErrorKind.SUBSTITUTED, 0, phones[0], said[0]),) if said != phones else ()
    verdict = verdict or (Verdict.ERROR if faults else Verdict.CORRECT)
    reason = "Nothing was heard." if cause else ""
    return Judgement(verdict, item.pronunciation, item.competitor, None, judged, reason, cause, faults)
