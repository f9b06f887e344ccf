"""The posterior distribution over the phones that an assessed phone may have been."""

from glasshead.assessment import CLASSES, Judgement, get_class_index
from glasshead.phones import Phone

_MIN_POSTERIOR = 0.02


def get_phone_posteriors(judgement: Judgement, index: int) -> dict[Phone, float]:
    """Return the normalized posteriors of the phone at `index` of `judgement`, for the head and the advice."""
    judged = judgement.phones[index]
    target, recognized = judged.phone, judged.heard or judged.phone
    # Two phones that share one class of the acoustic model cannot be distinguished by their posteriors.
    is_gradable = judgement.text.language.startswith("en") and (
        recognized == target or get_class_index(recognized) != get_class_index(target)
    )
    phones_by_class = {CLASSES[get_class_index(phone)]: phone for phone in (recognized, target)}
    posteriors = {
        phones_by_class.get(phone, phone): posterior
        for phone, posterior in judged.posteriors.items()
        if posterior > _MIN_POSTERIOR
    }
    if not is_gradable or not posteriors:
        return {recognized: 1.0}
    total = sum(posteriors.values())
    return {phone: posterior / total for phone, posterior in posteriors.items()}
