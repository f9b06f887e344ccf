"""Validation of `lesson.toml`, and its conversion to and from `Lesson`."""

import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from glasshead.errors import GlassheadError
from glasshead.lessons.contrast import Contrast, parse_phone_symbol, to_phone_symbol
from glasshead.lessons.custom_feedback import CustomFeedback, CustomFeedbackKind
from glasshead.lessons.media import Media
from glasshead.lessons.model import (
    Item,
    LabeledRecording,
    Lesson,
    Prompt,
    RecordedSentence,
    ReferenceRecording,
)
from glasshead.messages import normalize_feedback_language
from glasshead.phones import DEFAULT_LANGUAGE, Phone, TimedPhone, get_language
from glasshead.storage.versioned import FileFormat

VERSION = 2
"""Version 2 adds `sentences`. A lesson without them is written as version 1."""
MAX_ITEMS = 2000
MAX_TEXT = 300

_Text = Annotated[str, Field(max_length=MAX_TEXT)]
_Phones = Annotated[str, Field(max_length=4 * MAX_TEXT)]
_Paragraph = Annotated[str, Field(max_length=1000)]
_Name = Annotated[str, Field(pattern=r"^\w[\w-]{0,79}\.\w{1,8}$")]
_Seconds = Annotated[float, Field(ge=0, le=600)]
_Timings = list[tuple[str, _Seconds, _Seconds, Annotated[int, Field(ge=0, le=2)]]]


class _Table(BaseModel):
    """The base of the schema. Field names are the stored keys."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class _CustomFeedback(_Table):
    text: _Paragraph = Field(min_length=1)
    kind: CustomFeedbackKind = "correction"
    target: str | None = None
    heard: str | None = None


class _Item(_Table):
    text: _Text = Field(min_length=1)
    phones: _Phones = ""
    variants: list[_Phones] | None = Field(None, max_length=50)
    rival: _Text = ""
    rival_phones: _Phones = ""
    contrast: tuple[str, str] | None = None
    target: str | None = None
    translation: _Text = ""
    picture: _Name | None = None
    recording: _Name | None = None
    timings: _Timings = []
    feedback: list[_CustomFeedback] = []


class _Example(_Table):
    text: _Text
    phones: _Phones
    target: str
    said: str
    recording: _Name


class _Sentence(_Table):
    text: _Paragraph = Field(min_length=1)
    recording: _Name
    timings: _Timings = []


class _Manifest(_Table):
    version: int
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,79}$")
    title: _Text = Field(min_length=1)
    language: str = DEFAULT_LANGUAGE
    feedback_language: str = DEFAULT_LANGUAGE
    prompt: Prompt = "repeat"
    description: _Paragraph = ""
    introduction: _Paragraph = ""
    contrast: tuple[str, str] | None = None
    pairs: list[tuple[_Text, _Text]] = []
    """Shorthand: each pair expands to two items with the lesson's `contrast`, each the other's competitor."""
    detectors: list[_Name] = Field([], max_length=100)
    items: list[_Item] = []
    feedback: list[_CustomFeedback] = Field([], max_length=MAX_ITEMS)
    examples: list[_Example] = Field([], max_length=MAX_ITEMS)
    sentences: list[_Sentence] = Field([], max_length=MAX_ITEMS)


def _validate_manifest(tables: dict[str, Any]) -> _Manifest:
    FileFormat("lesson", VERSION).check_version(tables.get("version", VERSION), "it")
    try:
        manifest = _Manifest.model_validate(tables)
    except ValidationError as validation_error:
        error = validation_error.errors()[0]
        key_path = " ".join(str(part + 1) if isinstance(part, int) else part for part in error["loc"])
        raise GlassheadError(f"at “{key_path}”, {error['msg'][0].lower()}{error['msg'][1:]}.") from None
    item_count = 2 * len(manifest.pairs) + len(manifest.items)
    if not 0 < item_count <= MAX_ITEMS:
        raise GlassheadError(f"a lesson holds 1 to {MAX_ITEMS} words or sentences, got {item_count}.")
    return manifest


def _parse_phone(ipa: str) -> Phone:
    phone = parse_phone_symbol(ipa)
    if phone is None:
        raise GlassheadError(f"“{ipa}” is allowed only in `contrast`; every other key needs a phone.")
    return phone


def _read_feedback(tables: list[_CustomFeedback]) -> tuple[CustomFeedback, ...]:
    return tuple(
        CustomFeedback(
            entry.text,
            entry.kind,
            _parse_phone(entry.target) if entry.target else None,
            _parse_phone(entry.heard) if entry.heard else None,
        )
        for entry in tables
    )


def _expand_pairs(manifest: _Manifest) -> Iterator[_Item]:
    for first, second in manifest.pairs:
        yield _Item.model_construct(text=first, rival=second, contrast=manifest.contrast)
        reverse = manifest.contrast[::-1] if manifest.contrast else None
        yield _Item.model_construct(text=second, rival=first, contrast=reverse)
    yield from manifest.items


def _read_recording(table: _Item | _Sentence, audio: Media) -> ReferenceRecording:
    phones = tuple(
        TimedPhone(_parse_phone(ipa), start, end, stress) for ipa, start, end, stress in table.timings
    )
    times = [time for phone in phones for time in (phone.start, phone.end)]
    if times != sorted(times) or (not times and isinstance(table, _Item)):
        raise GlassheadError(f"the timings of the recording of “{table.text}” are missing or out of order.")
    return ReferenceRecording(audio, phones)


def _to_recording_table(recording: ReferenceRecording) -> dict[str, Any]:
    timings = [(timed.phone.ipa, timed.start, timed.end, timed.stress) for timed in recording.phones]
    return {"recording": recording.audio.name, "timings": timings}


def _read_item(table: _Item, language: str, load_media: Callable[[str], Media]) -> Item:
    return Item(
        text=table.text,
        language=language,
        phones=table.phones,
        variants=None if table.variants is None else tuple(table.variants),
        competitor_text=table.rival,
        competitor_phones=table.rival_phones,
        explicit_contrast=Contrast(*map(parse_phone_symbol, table.contrast)) if table.contrast else None,
        explicit_target=_parse_phone(table.target) if table.target else None,
        translation=table.translation,
        image=load_media(table.picture) if table.picture else None,
        recording=_read_recording(table, load_media(table.recording)) if table.recording else None,
        feedback=_read_feedback(table.feedback),
    )


def read_manifest(text: str, path: Path, load_media: Callable[[str], Media]) -> Lesson:
    """Parse a manifest.

    Parameters
    ----------
    text
        The TOML source.
    path
        The file that `text` came from, for `Lesson.path` and error messages.
    load_media
        Returns the image, recording or detector with a given member name.

    Raises
    ------
    GlassheadError
        If `text` is not a valid manifest of a supported version.
    """
    try:
        manifest = _validate_manifest(tomllib.loads(text))
        language = get_language(manifest.language).code
        return Lesson(
            id=manifest.id,
            title=manifest.title,
            items=tuple(_read_item(table, language, load_media) for table in _expand_pairs(manifest)),
            language=language,
            feedback_language=normalize_feedback_language(manifest.feedback_language),
            prompt=manifest.prompt,
            description=manifest.description,
            introduction=manifest.introduction,
            feedback=_read_feedback(manifest.feedback),
            examples=tuple(
                LabeledRecording(
                    entry.text,
                    entry.phones,
                    _parse_phone(entry.target),
                    _parse_phone(entry.said),
                    load_media(entry.recording),
                )
                for entry in manifest.examples
            ),
            detectors=tuple(map(load_media, manifest.detectors)),
            sentences=tuple(
                RecordedSentence(entry.text, _read_recording(entry, load_media(entry.recording)))
                for entry in manifest.sentences
            ),
            path=path,
        )
    except (tomllib.TOMLDecodeError, RecursionError, GlassheadError) as error:
        raise GlassheadError(f"{path} cannot be opened: {str(error).rstrip('.')}.") from None


def _to_feedback_tables(feedback: tuple[CustomFeedback, ...]) -> list[dict[str, Any]]:
    return [
        {
            "text": entry.text,
            "kind": entry.kind,
            "target": entry.target and entry.target.ipa,
            "heard": entry.heard and entry.heard.ipa,
        }
        for entry in feedback
    ]


def _to_item_table(item: Item) -> dict[str, Any]:
    contrast, recording = item.explicit_contrast, item.recording
    return {
        "text": item.text,
        "phones": item.phones,
        "variants": item.variants,
        "rival": item.competitor_text,
        "rival_phones": item.competitor_phones,
        "contrast": contrast and (to_phone_symbol(contrast.target), to_phone_symbol(contrast.error)),
        "target": item.explicit_target and item.explicit_target.ipa,
        "translation": item.translation,
        "picture": item.image and item.image.name,
        **(_to_recording_table(recording) if recording else {}),
        "feedback": _to_feedback_tables(item.feedback),
    }


def write_manifest(lesson: Lesson) -> str:
    """Return the TOML of `lesson`. Raises GlassheadError if `read_manifest` would reject it."""
    import tomli_w

    tables = {
        "version": VERSION if lesson.sentences else 1,
        "id": lesson.id,
        "title": lesson.title,
        "language": lesson.language,
        "feedback_language": lesson.feedback_language,
        "prompt": lesson.prompt,
        "description": lesson.description,
        "introduction": lesson.introduction,
        "sentences": [
            {"text": sentence.text, **_to_recording_table(sentence.recording)}
            for sentence in lesson.sentences
        ],
        "items": [_to_item_table(item) for item in lesson.items],
        "feedback": _to_feedback_tables(lesson.feedback),
        "detectors": [detector.name for detector in lesson.detectors],
        "examples": [
            {
                "text": example.text,
                "phones": example.phones,
                "target": example.target.ipa,
                "said": example.produced_phone.ipa,
                "recording": example.audio.name,
            }
            for example in lesson.examples
        ],
    }
    try:
        return tomli_w.dumps(_validate_manifest(tables).model_dump(exclude_defaults=True))
    except GlassheadError as error:
        raise GlassheadError(f"The lesson cannot be saved: {error}") from None
