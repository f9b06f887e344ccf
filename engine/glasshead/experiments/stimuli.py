"""Generates stimuli once and caches them with the results, so that every participant gets the same ones."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from glasshead.audio import Sound, read_sound
from glasshead.coils import Speaker, load_speaker, synthesize
from glasshead.coils.storage import SPEAKER_FILE
from glasshead.errors import GlassheadError, Progress, ignore_progress
from glasshead.experiments.clips import Clip, read_clip, retime_phones, write_clip
from glasshead.experiments.design import NOISES, Condition, Design, Stimulus, Task, resolve_relative_path
from glasshead.experiments.noise import find_audible_span, load_noise, mix_with_noise
from glasshead.experiments.screens import VOLUME_SAMPLE, Presentation, build_questions, build_recording_screen
from glasshead.experiments.trial_log import PROTOCOL
from glasshead.experiments.trial_order import Trial
from glasshead.phones import TimedPhone
from glasshead.storage.filenames import to_safe_filename
from glasshead.text import Pronunciation, pronounce
from glasshead.voice import Speech, change_speed, speak, synthesize_silent_speech

MAX_SECONDS = 60


def get_single_stimuli(items: list[tuple[Stimulus, ...]]) -> tuple[Stimulus, ...]:
    """Return the stimuli of the one-word `items`."""
    return tuple(item[0] for item in items if len(item) == 1)


@dataclass
class _DurationGroup:
    members: tuple[Stimulus, ...]
    name: str
    duration_seconds: float = 0.0


class Stimuli:
    """The cache of a design's clips."""

    def __init__(
        self, design: Design, source_directory: Path, directory: Path, protocol: int = PROTOCOL
    ) -> None:
        """The design's files are resolved against `source_directory`, and clips are cached in `directory`."""
        self._design, self.source_directory, self._directory = design, source_directory, directory
        self.language = design.language
        self._protocol = protocol
        self._noise_groups: dict[tuple[str, str], _DurationGroup] = {}
        self._digests: dict[str, str] = {}
        self._duration_groups: dict[tuple[int, str | None], _DurationGroup] = {}

    def _iterate_presentations(self) -> Iterator[Presentation]:
        screen_text = self._design.screen_text
        if self._design.volume_check:
            yield VOLUME_SAMPLE
        for block in (block for block in self._design.blocks if block.presents_stimuli):
            items = self._design.get_items(block)
            single_stimuli = get_single_stimuli(items)
            for condition in self._design.get_conditions(block):
                for item in items:
                    for stimulus in item:
                        count = {"pairs": 2, "ax": 2, "abx": 3}.get(block.task, 1)
                        trial = Trial(block, condition, item, (stimulus,) * count)
                        if block.task is Task.RECORD:
                            yield from build_recording_screen(
                                trial, screen_text, single_stimuli
                            ).presentations
                        else:
                            yield from build_questions(trial, screen_text, single_stimuli)[0].presentations

    def prepare(self, progress: Progress = ignore_progress) -> int:
        """Generate the clips that are not cached, and return the design's clip count.

        Raises
        ------
        GlassheadError
            If a stimulus cannot be generated.
        """
        presentations = {
            self.get_clip_path(presentation): presentation for presentation in self._iterate_presentations()
        }
        missing = [(path, presentation) for path, presentation in presentations.items() if not path.exists()]
        for index, (path, presentation) in enumerate(missing):
            progress(index / len(missing), "Preparing stimuli")
            try:
                write_clip(path, self._create_clip(presentation, progress))
            except GlassheadError as error:
                raise GlassheadError(
                    f"The stimulus “{presentation.stimulus.name}” cannot be generated: {error}"
                ) from None
        return len(presentations)

    def load_clip(self, presentation: Presentation) -> Clip:
        """Read the prepared clip of `presentation`."""
        return read_clip(self.get_clip_path(presentation))

    def get_speaker(self, condition: Condition) -> Speaker:
        """Return the articulatory speaker that `condition` names, or the built-in one."""
        return load_speaker(
            resolve_relative_path(self.source_directory, condition.speaker) if condition.speaker else None
        )

    def get_clip_path(self, presentation: Presentation) -> Path:
        """Return a path that hashes every input of the clip, so that a changed input never hits the cache."""
        condition = presentation.condition
        cache_key: list[object] = [
            self._get_source_path(presentation.stimulus, condition).name,
            condition.speed,
            condition.margin,
        ]
        if presentation.modality != "video" and condition.snr is not None:
            noise = condition.noise if condition.noise in NOISES else self._hash_file(condition.noise)
            cache_key += [condition.snr, noise, self._design.seed]
            if group := self._get_noise_group(presentation):
                cache_key.append(group.name)
        if presentation.modality != "audio":
            cache_key += [
                presentation.stimulus.face,
                condition.method,
                self._get_speaker_key(condition),
                self._get_duration_group(presentation).name,
            ]
        return self._directory / _build_filename(
            f"{presentation.stimulus.name[:40]}-{presentation.modality}", cache_key
        )

    def _get_speaker_key(self, condition: Condition) -> str | None:
        name = condition.speaker
        if not name or self._protocol == 1:
            return name
        return self._hash_file(
            f"{name}/{SPEAKER_FILE}" if resolve_relative_path(self.source_directory, name).is_dir() else name
        )

    def _get_noise_group(self, presentation: Presentation) -> _DurationGroup | None:
        """Return the stimuli of the block of `presentation`, whose clips in noise share one duration."""
        condition = presentation.condition
        if condition.snr is None or self._protocol == 1 or not presentation.block_name:
            return None
        key = (presentation.block_name, condition.name)
        if key not in self._noise_groups:
            block = next(block for block in self._design.blocks if block.name == presentation.block_name)
            stimuli = {
                self._get_source_path(stimulus, condition).name: stimulus
                for item in self._design.get_items(block)
                for stimulus in item
            }
            self._noise_groups[key] = _DurationGroup(
                tuple(stimuli.values()), _build_filename("", sorted(stimuli))
            )
        return self._noise_groups[key]

    def _pad_to_noise_group(self, sound: Sound, presentation: Presentation, progress: Progress) -> Sound:
        """Append silence up to the group's longest clip, so that the noise's duration identifies no word."""
        if not (group := self._get_noise_group(presentation)):
            return sound
        condition = presentation.condition
        if not group.duration_seconds:
            sources = (
                change_speed(self._load_source(presentation, member, progress), condition.speed)
                for member in group.members
            )
            group.duration_seconds = max(
                end - start for start, end in (find_audible_span(source.sound) for source in sources)
            )
        duration = group.duration_seconds + 2 * condition.margin
        return sound.pad(0, duration).crop(0, duration)

    def _hash_file(self, name: str | None) -> str:
        if name and name not in self._digests:
            try:
                with resolve_relative_path(self.source_directory, name).open("rb") as file:
                    self._digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
            except OSError as error:
                raise GlassheadError(f"{error.filename} cannot be read: {error.strerror}.") from None
        return self._digests[name] if name else ""

    def _get_source_path(self, stimulus: Stimulus, condition: Condition) -> Path:
        source = self._hash_file(stimulus.recording) or stimulus.voice or condition.voice
        cache_key = [stimulus.spoken_text, self.language, source, self._hash_file(stimulus.labels)]
        return self._directory / "takes" / _build_filename(stimulus.spoken_text[:40], cache_key)

    def _load_source(self, presentation: Presentation, stimulus: Stimulus, progress: Progress) -> Speech:
        """Return the cached utterance that all conditions derive from, since synthesis is not deterministic."""
        path = self._get_source_path(stimulus, presentation.condition)
        needs_phones = presentation.modality != "audio"
        if not path.exists() or (needs_phones and not read_clip(path).phones):
            sound, phones = self._create_source(stimulus, presentation.condition, needs_phones, progress)
            normalized = Sound(sound.samples * (0.9 / max(np.abs(sound.samples).max(), 1e-9)), sound.rate)
            write_clip(path, Clip(sound.duration, find_audible_span(sound)[0], normalized, phones, None))
        source = read_clip(path)
        assert source.sound
        return Speech(source.sound, source.phones, Pronunciation(stimulus.spoken_text, (), self.language), "")

    def _create_source(
        self, stimulus: Stimulus, condition: Condition, needs_phones: bool, progress: Progress
    ) -> tuple[Sound, tuple[TimedPhone, ...]]:
        language = self.language
        if not stimulus.recording:
            voice = stimulus.voice or condition.voice
            speech = speak(stimulus.spoken_text, language=language, voice=voice, progress=progress)
            return speech.sound, speech.phones
        sound = read_sound(
            resolve_relative_path(self.source_directory, stimulus.recording), max_seconds=MAX_SECONDS
        )
        if not needs_phones:
            return sound, ()
        if stimulus.labels:
            from glasshead.recordings import read_labels

            if not (
                phones := read_labels(
                    resolve_relative_path(self.source_directory, stimulus.labels), language=language
                ).phones
            ):
                raise GlassheadError(f"{stimulus.labels} has no phone labels.")
            return sound, phones
        from glasshead.assessment import align, ensure_encoder

        ensure_encoder(progress)
        return sound, tuple(align(sound, pronounce(stimulus.spoken_text, language)))

    def _create_clip(self, presentation: Presentation, progress: Progress) -> Clip:
        condition, margin = presentation.condition, presentation.condition.margin
        speech = change_speed(
            self._load_source(presentation, presentation.stimulus, progress), condition.speed
        )
        sound, phones = speech.sound, speech.phones
        start, end = find_audible_span(sound)
        if presentation.modality == "video":
            duration_seconds = (
                self._get_mean_duration(presentation, progress) or phones[-1].end - phones[0].start
            )
            phones = retime_phones(phones, margin, margin + duration_seconds)
            return self._create_animated_clip(
                presentation, None, phones, duration_seconds + 2 * margin, margin
            )
        # Cropped by the audio alone, so that conditions with and without the face have identical audio.
        padded = sound.pad(margin, margin).crop(start, end + 2 * margin)
        padded = self._pad_to_noise_group(padded, presentation, progress)
        noise = None
        if condition.snr is not None:  # All stimuli get the same noise, so that it identifies none.
            noise = load_noise(condition.noise, self.source_directory, sound.rate, self._design.seed)
        mixed_audio = mix_with_noise(padded, noise, condition.snr or 0.0)
        if presentation.modality == "audio":
            return Clip(mixed_audio.duration, margin, mixed_audio, (), None)
        shift = margin - start
        phones = retime_phones(phones, phones[0].start + shift, phones[-1].end + shift)
        return self._create_animated_clip(presentation, mixed_audio, phones, mixed_audio.duration, margin)

    def _get_duration_group(self, presentation: Presentation) -> _DurationGroup:
        """Return the stimuli whose silent clips share one duration, cached because it may be a whole block."""
        key = (id(presentation.peer_stimuli), presentation.condition.voice)
        if key not in self._duration_groups:
            sources = [
                self._get_source_path(peer, presentation.condition).name for peer in presentation.peer_stimuli
            ]
            self._duration_groups[key] = _DurationGroup(
                presentation.peer_stimuli, _build_filename("", sources)
            )
        return self._duration_groups[key]

    def _get_mean_duration(self, presentation: Presentation, progress: Progress) -> float:
        group = self._get_duration_group(presentation)
        if group.members and not group.duration_seconds:
            sources = (self._load_source(presentation, peer, progress).phones for peer in group.members)
            group.duration_seconds = fmean(phones[-1].end - phones[0].start for phones in sources)
        return group.duration_seconds / presentation.condition.speed

    def _create_animated_clip(
        self,
        presentation: Presentation,
        sound: Sound | None,
        phones: tuple[TimedPhone, ...],
        duration: float,
        onset: float,
    ) -> Clip:
        if presentation.stimulus.face:
            phones = _retime_face_text(presentation.stimulus.face, self.language, phones)
        condition = presentation.condition
        coils = synthesize(
            phones, duration=duration, method=condition.method, speaker=self.get_speaker(condition)
        )
        return Clip(duration, onset, sound, phones, coils)


def _build_filename(stem: str, cache_key: object) -> str:
    return f"{to_safe_filename(stem)}-{hashlib.sha256(json.dumps(cache_key).encode()).hexdigest()[:10]}.npz"


def _retime_face_text(
    text: str, language: str, audio_phones: tuple[TimedPhone, ...]
) -> tuple[TimedPhone, ...]:
    """Return the phones of `text` on the times of `audio_phones`: one to one if their counts are equal."""
    face_phones = synthesize_silent_speech(pronounce(text, language)).phones
    if len(face_phones) != len(audio_phones):
        return retime_phones(face_phones, audio_phones[0].start, audio_phones[-1].end)
    return tuple(
        replace(
            face,
            start=audio.start,
            end=audio.end,
            release=audio.release if face.phone.manner == audio.phone.manner else None,
        )
        for face, audio in zip(face_phones, audio_phones, strict=True)
    )
