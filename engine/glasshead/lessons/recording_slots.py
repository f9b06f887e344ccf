"""Everything in a lesson that a teacher can record, as one list."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from glasshead.audio import Sound
from glasshead.lessons.editing import validate_item
from glasshead.lessons.model import Item, Lesson, RecordedSentence, ReferenceRecording
from glasshead.lessons.reference_audio import attach_recording
from glasshead.lessons.sentence_audio import list_feedback_sentences, record_sentence, replace_sentence
from glasshead.messages import load_catalog


@dataclass(frozen=True)
class RecordingSlot:
    """An item or a feedback sentence. Equality ignores `recording`."""

    item: Item
    """The text and its pronunciation, without a recording."""
    is_feedback: bool
    recording: ReferenceRecording | None = field(default=None, compare=False)


def list_recording_slots(lesson: Lesson) -> list[RecordingSlot]:
    """Return a slot for each distinct text and pronunciation of `lesson.items`, then for each feedback sentence."""
    slots: dict[tuple[str, str], RecordingSlot] = {}
    for item in lesson.items:
        key = item.text, item.phones
        if key not in slots or not slots[key].recording:
            slots[key] = RecordingSlot(replace(item, recording=None), False, item.recording)
    language = load_catalog(lesson.feedback_language).voice_language or lesson.language
    recordings = {sentence.text: sentence.recording for sentence in lesson.sentences}
    # A recording whose sentence was reworded stays listed, so that it can be removed.
    texts = dict.fromkeys((*list_feedback_sentences(lesson), *recordings))
    return [
        *slots.values(),
        *(RecordingSlot(Item(text, language), True, recordings.get(text)) for text in texts),
    ]


def find_next_empty_slot(
    slots: Sequence[RecordingSlot], index: int, excluded: Sequence[RecordingSlot] = ()
) -> int:
    """Return the index of the first slot after `index`, cyclically, that has no recording; otherwise `index`."""
    candidates = (*range(index + 1, len(slots)), *range(index))
    return next(
        (other for other in candidates if not slots[other].recording and slots[other] not in excluded), index
    )


def record_slot(
    slot: RecordingSlot, sound: Sound, feedback_language: str
) -> tuple[ReferenceRecording | None, str]:
    """Return `sound` as the recording of `slot`, and a warning or an empty string.

    Raises
    ------
    GlassheadError
        If `sound` is too long or unusable.
    """
    if slot.is_feedback:
        return record_sentence(slot.item.text, sound, feedback_language).recording, ""
    item, warning = attach_recording(slot.item, sound)
    return item.recording, warning


def replace_slot_recording(lesson: Lesson, slot: RecordingSlot) -> Lesson:
    """Return `lesson` with `slot.recording` on the sentence, or on every item, that has the slot's text."""
    text = slot.item.text
    if slot.is_feedback:
        return replace_sentence(
            lesson, text, RecordedSentence(text, slot.recording) if slot.recording else None
        )
    items = tuple(
        validate_item(replace(item, recording=slot.recording))
        if (item.text, item.phones, item.language) == (text, slot.item.phones, slot.item.language)
        else item
        for item in lesson.items
    )
    return replace(lesson, items=items)
