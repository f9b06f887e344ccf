"""Lessons: the data model, the built-in courses, and import, editing and sharing."""

from glasshead.lessons.adaptation import adapt_lesson, format_contrast, localize_course, localize_lesson
from glasshead.lessons.archive import SUFFIX, load_lesson
from glasshead.lessons.assessment import (
    create_labeled_recording,
    judge_item,
    load_lesson_detectors,
    remove_example,
    replace_detector,
    train_lesson_detector,
)
from glasshead.lessons.column_detection import is_title, match_column
from glasshead.lessons.contrast import Contrast, find_phone_difference
from glasshead.lessons.custom_feedback import CustomFeedback, CustomFeedbackKind
from glasshead.lessons.editing import (
    append_items,
    build_default_corrections,
    change_language,
    replace_item,
    reverse_pair,
    update_item,
    validate_item,
)
from glasshead.lessons.images import load_image
from glasshead.lessons.library import (
    Course,
    add_lesson,
    create_editable_copy,
    delete_lesson,
    find_conflicting_lesson,
    find_lesson,
    generate_lesson_id,
    get_course,
    get_user_lesson_path,
    is_builtin,
    load_builtin_lessons,
    load_courses,
    load_default_lesson,
    load_user_lessons,
    save_lesson,
)
from glasshead.lessons.manifest import MAX_ITEMS, MAX_TEXT
from glasshead.lessons.media import Media
from glasshead.lessons.model import (
    Item,
    LabeledRecording,
    Lesson,
    Prompt,
    RecordedSentence,
    ReferenceRecording,
)
from glasshead.lessons.pronunciation_overrides import list_variants, to_transcription
from glasshead.lessons.recording_slots import (
    RecordingSlot,
    find_next_empty_slot,
    list_recording_slots,
    record_slot,
    replace_slot_recording,
)
from glasshead.lessons.reference_audio import (
    MAX_SECONDS,
    TEACHER_VOICE,
    attach_recording,
    decode_audio,
    load_recorded_speech,
    model_speech,
)
from glasshead.lessons.sentence_audio import (
    list_feedback_sentences,
    load_recorded_sentence,
    record_sentence,
    replace_sentence,
)
from glasshead.lessons.table_import import import_lesson_table, lesson_from_text
from glasshead.lessons.word_list_parser import parse_competitor_fields

__all__ = [
    "MAX_ITEMS",
    "MAX_SECONDS",
    "MAX_TEXT",
    "SUFFIX",
    "TEACHER_VOICE",
    "Contrast",
    "Course",
    "CustomFeedback",
    "CustomFeedbackKind",
    "Item",
    "LabeledRecording",
    "Lesson",
    "Media",
    "Prompt",
    "RecordedSentence",
    "RecordingSlot",
    "ReferenceRecording",
    "adapt_lesson",
    "add_lesson",
    "append_items",
    "attach_recording",
    "build_default_corrections",
    "change_language",
    "create_editable_copy",
    "create_labeled_recording",
    "decode_audio",
    "delete_lesson",
    "find_conflicting_lesson",
    "find_lesson",
    "find_next_empty_slot",
    "find_phone_difference",
    "format_contrast",
    "generate_lesson_id",
    "get_course",
    "get_user_lesson_path",
    "import_lesson_table",
    "is_builtin",
    "is_title",
    "judge_item",
    "lesson_from_text",
    "list_feedback_sentences",
    "list_recording_slots",
    "list_variants",
    "load_builtin_lessons",
    "load_courses",
    "load_default_lesson",
    "load_image",
    "load_lesson",
    "load_lesson_detectors",
    "load_recorded_sentence",
    "load_recorded_speech",
    "load_user_lessons",
    "localize_course",
    "localize_lesson",
    "match_column",
    "model_speech",
    "parse_competitor_fields",
    "record_sentence",
    "record_slot",
    "remove_example",
    "replace_detector",
    "replace_item",
    "replace_sentence",
    "replace_slot_recording",
    "reverse_pair",
    "save_lesson",
    "to_transcription",
    "train_lesson_detector",
    "update_item",
    "validate_item",
]
