"""Selection of one piece of advice for a judgement."""

from collections.abc import Sequence
from dataclasses import replace

from glasshead.advice.differences import compute_differences
from glasshead.advice.phone_advice import PhoneAdviceBuilder
from glasshead.advice.phone_position import PhonePosition
from glasshead.advice.result import Advice, AdviceKind
from glasshead.advice.summary import complete_summary, find_recognized_word, use_text_as_summary
from glasshead.advice.templates import AdviceTemplates, capitalize_first, load_advice_templates
from glasshead.advice.trends import (
    compute_trend,
    filter_comparable_attempts,
    find_corrected_phone_index,
    find_phone_error,
)
from glasshead.assessment import Cause, Judgement, PhoneError, PhoneErrorKind, Verdict
from glasshead.errors import GlassheadError
from glasshead.inversion import get_phone_posteriors
from glasshead.phones import Phone, RhoticShape
from glasshead.text import Pronunciation

_MAX_NAMED_WORDS = 3


def advise(
    judgement: Judgement,
    *,
    earlier: Sequence[Judgement] = (),
    language: str = "en",
    detail: int | None = None,
    rhotic: RhoticShape = RhoticShape.CURLED,
) -> Advice:
    """Return one instruction for the learner whose attempt was assessed as `judgement`.

    Parameters
    ----------
    judgement
        The result of `judge`.
    earlier
        Earlier judgements, oldest first. Those of the same text vary the wording and set `Advice.trend`.
    language
        The feedback language: one of `list_feedback_languages()`, with or without a region.
    detail
        `Advice.detail`, from 0 to 2. By default it cycles with the count of earlier errors on the phone.
    rhotic
        The tongue shape to describe for English r.

    Raises
    ------
    GlassheadError
        If `language` is not a feedback language.
    """
    templates = load_advice_templates(language, rhotic)
    if judgement.verdict == Verdict.UNUSABLE:
        return use_text_as_summary(Advice(_format_cause(judgement, templates), AdviceKind.UNUSABLE))
    earlier = filter_comparable_attempts(judgement, earlier)
    corrected_index = find_corrected_phone_index(judgement, earlier[-1]) if earlier else None
    if judgement.verdict == Verdict.CORRECT:
        accent = next(iter(judgement.accents), None)
        # Correcting an error is acknowledged before any accent on another phone.
        if accent and corrected_index in (None, accent.index):
            return _build_accent_advice(judgement, accent, templates, detail or 0)
        return use_text_as_summary(_build_praise(judgement, corrected_index, templates, len(earlier)))
    error = judgement.blamed
    if error and error.kind == PhoneErrorKind.OTHER_WORD:
        return _build_other_word_advice(judgement, templates, len(earlier))
    if error and error.kind == PhoneErrorKind.OMITTED_WORD:
        return _build_omission_advice(judgement, templates)
    index = error.index if error else _find_uncertain_index(judgement)
    repeat_count = sum(
        bool(find_phone_error(previous, index)) or previous.verdict == Verdict.UNSURE for previous in earlier
    )
    position = _get_position(judgement, index)
    builder = _create_builder(
        position, templates, repeat_count, repeat_count % 3 if detail is None else detail
    )
    if error is None and judgement.cause in (Cause.NARROW_BAND, Cause.NOT_VALIDATED):
        advice, cause = builder.build_description("describe"), _format_cause(judgement, templates)
        text = templates.join_sentences(cause, advice.text)
        return replace(advice, text=text, index=position.phone_index, summary=cause, spoken_summary=cause)
    if error:
        posteriors = get_phone_posteriors(judgement, position.phone_index)
        advice = _build_error_advice(error, position, builder, posteriors)
    else:
        advice = replace(builder.build_description("unsure"), index=position.phone_index)
    if earlier and advice.kind in (AdviceKind.CORRECTION, AdviceKind.DESCRIPTION):
        advice = _add_trend(advice, judgement, earlier[-1], position, builder)
    if corrected_index not in (None, advice.index):
        where = PhonePosition.from_phone_index(judgement.text, corrected_index).format_position(templates)
        text = templates.join_sentences(templates.format_phrase("fixed-earlier", where=where), advice.text)
        advice = replace(advice, text=text, trend="fixed")
    recognized_word = "" if advice.kind == AdviceKind.STRESS else find_recognized_word(judgement, position)
    return complete_summary(advice, templates, position, recognized_word)


def advise_substitution(
    target: Phone,
    heard: Phone,
    *,
    language: str = "en",
    detail: int = 0,
    variant: int = 0,
    rhotic: RhoticShape = RhoticShape.CURLED,
) -> Advice:
    """Return the advice for `heard` produced in place of a word-initial `target`.

    Parameters
    ----------
    language, detail, rhotic
        As for `advise`.
    variant
        Index into each template's variants.

    Raises
    ------
    GlassheadError
        If `heard` equals `target`, or `language` is not a feedback language.
    """
    if target == heard:
        raise GlassheadError(f"heard must differ from target, got /{target.ipa}/ for both.")
    templates = load_advice_templates(language, rhotic)
    where = templates.format_phrase("only-vowel" if target.is_vowel else "only-sound")
    builder = PhoneAdviceBuilder(templates, target, where, where, variant=variant, detail=detail)
    advice = builder.build_correction(compute_differences(target, heard)[0], heard, "substitution")
    summary = templates.catalog.format("summary.cue", Cue=capitalize_first(advice.summary))
    return replace(advice, summary=summary, spoken_summary=summary)


def describe_phone(phone: Phone, language: str = "en", *, rhotic: RhoticShape = RhoticShape.CURLED) -> str:
    """Return a sentence in the feedback language `language` on how `phone` is produced."""
    templates = load_advice_templates(language, rhotic)
    return templates.format_phrase(
        "describe",
        where=templates.get_phone_description(phone, "name"),
        how=templates.get_phone_description(phone, "how"),
    )


def describe_production(word: str, phone: Phone, language: str = "en") -> str:
    """Return `describe_phone`'s sentence for `phone`, with `word` as its example."""
    templates = load_advice_templates(language)
    where = templates.format_phrase("quoted", word=word)
    return templates.format_phrase("describe", where=where, how=templates.get_phone_description(phone, "how"))


def list_summaries(
    text: Pronunciation, phone_index: int, heard: Phone | None, language: str = "en"
) -> list[str]:
    """Return the fixed sentences of the one-line correction of `heard` at `phone_index` of `text`.

    They are the cue, then the trend prefixes. `heard` is None for a deletion.
    """
    templates = load_advice_templates(language)
    position = PhonePosition.from_phone_index(text, phone_index)
    kind = PhoneErrorKind.SUBSTITUTED if heard else PhoneErrorKind.DROPPED
    error = PhoneError(kind, phone_index, position.phone, heard)
    cue = _build_error_advice(error, position, _create_builder(position, templates, 0, 0), {}).summary
    names = ("cue", "closer", "overshot", "fixed", "accent")
    return [templates.catalog.format(f"summary.{name}", Cue=capitalize_first(cue)) for name in names]


def get_tactile_cue(phone: Phone, language: str = "en", *, rhotic: RhoticShape = RhoticShape.CURLED) -> str:
    """Return a sentence in the feedback language `language` on how to verify `phone` by touch or sight."""
    return load_advice_templates(language, rhotic).get_phone_description(phone, "feel")


def _get_position(judgement: Judgement, index: int) -> PhonePosition:
    """Return the position of `index`, or of the last phone for an insertion at the end."""
    return PhonePosition.from_phone_index(judgement.text, min(index, len(judgement.phones) - 1))


def _create_builder(
    position: PhonePosition, templates: AdviceTemplates, variant: int, detail: int
) -> PhoneAdviceBuilder:
    return PhoneAdviceBuilder(
        templates,
        position.phone,
        position.format_position(templates),
        position.format_name(templates),
        position.context,
        position.location,
        variant,
        detail,
    )


def _format_cause(judgement: Judgement, templates: AdviceTemplates) -> str:
    if judgement.cause is None:
        return judgement.reason
    return templates.format_phrase(judgement.cause.replace(" ", "-"))


def _find_uncertain_index(judgement: Judgement) -> int:
    """Return the uncertain phone's index, else the first that differs in the competitor, else the worst."""
    if judgement.uncertain_phone_index is not None:
        return judgement.uncertain_phone_index
    competitor_phones = judgement.against.phones if judgement.against else ()
    for index, (phone, other) in enumerate(zip(judgement.text.phones, competitor_phones, strict=False)):
        if phone != other:
            return index
    return min(range(len(judgement.phones)), key=lambda index: judgement.phones[index].score)


def _build_praise(
    judgement: Judgement, corrected_index: int | None, templates: AdviceTemplates, variant: int
) -> Advice:
    if corrected_index is None:
        return Advice(templates.format_phrase("correct", variant), AdviceKind.CORRECT)
    position = PhonePosition.from_phone_index(judgement.text, corrected_index)
    text = templates.format_phrase("fixed", variant - 1, where=position.format_position(templates))
    return Advice(text, AdviceKind.CORRECT, target=position.phone, index=corrected_index, trend="fixed")


def _build_accent_advice(
    judgement: Judgement, accent: PhoneError, templates: AdviceTemplates, detail: int
) -> Advice:
    position = _get_position(judgement, accent.index)
    advice = _build_error_advice(accent, position, _create_builder(position, templates, 0, detail), {})
    text = templates.join_sentences(templates.catalog.format("summary.accent"), advice.text)
    return complete_summary(replace(advice, text=text, kind=AdviceKind.ACCENT), templates, position)


def _build_other_word_advice(judgement: Judgement, templates: AdviceTemplates, variant: int) -> Advice:
    advice = Advice(templates.format_phrase("other-word", variant), AdviceKind.OTHER_WORD)
    position = _get_position(judgement, 0)
    recognized_word = find_recognized_word(judgement, position) if judgement.recognized_word else ""
    if not recognized_word:
        return use_text_as_summary(advice)
    advice = replace(advice, summary=templates.catalog.format("summary.other-word"))
    return complete_summary(advice, templates, position, recognized_word)


def _build_omission_advice(judgement: Judgement, templates: AdviceTemplates) -> Advice:
    positions = [
        _get_position(judgement, error.index)
        for error in judgement.phone_errors
        if error.kind == PhoneErrorKind.OMITTED_WORD
    ]
    first = positions[0]
    words = [position.word.text for position in sorted(positions, key=lambda other: other.phone_index)]
    unnamed = templates.format_phrase("omitted-unnamed")
    if len(words) > _MAX_NAMED_WORDS:
        text = templates.format_phrase("omitted-many", word=words[0])
    else:
        quoted_words = (templates.format_phrase("quoted", word=word) for word in words)
        text = templates.format_phrase("omitted", words=templates.format_phrase("comma").join(quoted_words))
    return Advice(
        text,
        AdviceKind.OMITTED,
        index=first.phone_index,
        summary=text,
        emphasis=words[0],
        spoken_summary=text if first.can_speak_word(templates.catalog) else unnamed,
    )


def _build_error_advice(
    error: PhoneError, position: PhonePosition, builder: PhoneAdviceBuilder, posteriors: dict[Phone, float]
) -> Advice:
    match error.kind:
        case PhoneErrorKind.ADDED:
            advice = _build_insertion_advice(error, position, builder.templates)
        case PhoneErrorKind.STRESS:
            advice = _build_stress_advice(position, builder.templates)
        case PhoneErrorKind.DROPPED:
            advice = builder.build_description("dropped", AdviceKind.DROPPED)
        case PhoneErrorKind.UNASPIRATED:
            advice = builder.build_unaspirated()
        case PhoneErrorKind.SUBSTITUTED:
            advice = builder.build_substitution(error.heard, posteriors)
        case _:
            advice = builder.build_description("unclear")
    return replace(advice, index=position.phone_index)


def _build_insertion_advice(error: PhoneError, position: PhonePosition, templates: AdviceTemplates) -> Advice:
    side = "before" if error.index == 0 else "after" if error.index > position.phone_index else "between"
    consonant = error.heard if error.heard and not error.heard.is_vowel else None
    name = f"{'sound' if consonant else 'vowel'}-{side}"
    location = "at end" if side == "after" else "at start" if side == "before" else "in middle"
    heard_name = templates.get_phone_description(consonant, "name", location) if consonant else ""
    text = templates.format_phrase(name, where=position.format_position(templates), heard=heard_name)
    cue = templates.catalog.format(f"summary.{name}")
    return Advice(text, AdviceKind.ADDED, heard=error.heard, summary=cue)


def _build_stress_advice(position: PhonePosition, templates: AdviceTemplates) -> Advice:
    syllable = position.format_syllable(templates)
    text = templates.format_phrase("stress", where=position.format_in_word(syllable, templates))
    return Advice(
        text,
        AdviceKind.STRESS,
        summary=templates.catalog.format("summary.stress", where=syllable),
        self_check=templates.format_phrase("stress-check"),
    )


def _add_trend(
    advice: Advice,
    judgement: Judgement,
    previous: Judgement,
    position: PhonePosition,
    builder: PhoneAdviceBuilder,
) -> Advice:
    trend = compute_trend(judgement, previous, position.phone_index, position.context, advice.change)
    if trend is None:
        return advice
    if judgement.blamed is None:
        advice = replace(builder.build_description("describe"), index=advice.index)
    prefix = builder.templates.format_phrase(trend, builder.variant - 1)
    return replace(advice, text=builder.templates.join_sentences(prefix, advice.text), trend=trend)
