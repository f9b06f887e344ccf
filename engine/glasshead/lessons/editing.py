"""Validated edits of items and lessons."""

from dataclasses import replace
from typing import Any

from glasshead.advice import advise_substitution
from glasshead.errors import GlassheadError
from glasshead.lessons.contrast import Contrast
from glasshead.lessons.custom_feedback import CustomFeedback
from glasshead.lessons.manifest import MAX_ITEMS, MAX_TEXT
from glasshead.lessons.model import Item, Lesson
from glasshead.phones import to_ipa


def update_item(item: Item, **changes: Any) -> Item:
    """Return `item` with the fields in `changes`, without overrides or a recording that no longer match."""
    if changes.get("text", item.text) != item.text:
        changes = {"phones": "", "variants": None} | changes
    if changes.get("competitor_text", item.competitor_text) != item.competitor_text:
        changes = {"competitor_phones": "", "explicit_contrast": None} | changes
    updated = replace(item, **changes)
    if (
        item.recording
        and "recording" not in changes
        and updated.pronunciation.phones != item.pronunciation.phones
    ):
        updated = replace(updated, recording=None)
    return validate_item(updated)


def validate_item(item: Item) -> Item:
    """Return `item` pronounced, with an explicit contrast and without a stale target or recording.

    Raises
    ------
    GlassheadError
        If a text exceeds `MAX_TEXT` characters, cannot be pronounced, or is a homophone of the competitor.
    """
    for text in (item.text, item.competitor_text, item.translation):
        if len(text) > MAX_TEXT:
            raise GlassheadError(f"“{text[:30]}…” is longer than the limit of {MAX_TEXT} characters.")
    phones = item.pronunciation.phones
    contrast = item.explicit_contrast
    if item.competitor:
        if item.competitor.phones == phones:
            raise GlassheadError(
                f"“{item.text}” and “{item.competitor.text}” sound the same: /{to_ipa(phones)}/."
            )
        contrast = Contrast.from_minimal_pair(phones, item.competitor.phones) or contrast
    if contrast and contrast.target and contrast.target not in phones:
        contrast = None
    # A default pronunciation can change between releases; `load_recorded_speech` then remaps the timings.
    is_recording_valid = item.recording and (
        not item.phones or tuple(timed.phone for timed in item.recording.phones) == phones
    )
    result = replace(
        item,
        explicit_contrast=contrast,
        explicit_target=item.explicit_target if item.explicit_target in phones else None,
        recording=item.recording if is_recording_valid else None,
    )
    # `replace` drops cached properties. Copying them avoids pronouncing again on the GUI thread.
    vars(result).update(pronunciation=item.pronunciation, competitor=item.competitor)
    return result


def reverse_pair(item: Item) -> Item:
    """Return the item whose text is the competitor of `item`, and whose competitor is its text."""
    return validate_item(
        Item(
            item.competitor_text,
            item.language,
            item.competitor_phones,
            competitor_text=item.text,
            competitor_phones=item.phones,
        )
    )


def replace_item(lesson: Lesson, old: Item, new: Item) -> Lesson:
    """Return `lesson` with `new` in place of `old`, and with the competitor of its paired item updated."""

    def update_partner(item: Item) -> Item:
        if item is old:
            return new
        is_partner = (item.text, item.competitor_text) == (new.competitor_text, old.text)
        if is_partner and (old.text, old.phones) != (new.text, new.phones):
            return update_item(item, competitor_text=new.text, competitor_phones=new.phones)
        return item

    return replace(lesson, items=tuple(map(update_partner, lesson.items)))


def change_language(lesson: Lesson, language: str) -> Lesson:
    """Return `lesson` with its items pronounced in `language`."""
    items = tuple(validate_item(replace(item, language=language, variants=None)) for item in lesson.items)
    return replace(lesson, language=language, items=items)


def append_items(lesson: Lesson, imported: Lesson) -> Lesson:
    """Return `lesson` with the new items of `imported`, and with its title if `lesson` has none.

    Raises
    ------
    GlassheadError
        If the result would have more than `MAX_ITEMS` items.
    """
    items = tuple(dict.fromkeys((*lesson.items, *imported.items)))
    if len(items) > MAX_ITEMS:
        raise GlassheadError(f"A lesson holds up to {MAX_ITEMS} words or sentences, not {len(items)}.")
    return replace(lesson, items=items, title=lesson.title or imported.title)


def build_default_corrections(lesson: Lesson) -> list[CustomFeedback]:
    """Return the built-in correction of each contrast in `lesson` that has no custom one."""
    covered = {(entry.target, entry.heard) for entry in lesson.feedback if entry.kind == "correction"}
    return [
        CustomFeedback(
            advise_substitution(contrast.target, contrast.error, language=lesson.feedback_language).summary,
            "correction",
            contrast.target,
            contrast.error,
        )
        for contrast in dict.fromkeys(item.contrast for item in lesson.items)
        if contrast
        and contrast.target
        and contrast.error
        and (contrast.target, contrast.error) not in covered
    ]
