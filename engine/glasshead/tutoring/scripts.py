"""A learner's own texts, stored with their profile and practised sentence by sentence."""

import json
import time
import uuid
from dataclasses import dataclass

from glasshead.errors import GlassheadError
from glasshead.lessons import Item, Lesson
from glasshead.phones import DEFAULT_LANGUAGE, get_language
from glasshead.progress import Profile, Store
from glasshead.storage.versioned import FileFormat
from glasshead.text import MAX_CHARACTERS, pronounce, split_sentences

MAX_SCRIPT_COUNT, MAX_SENTENCE_COUNT, MAX_TITLE_LENGTH = 200, 1000, 80
_FORMAT = FileFormat("script", 1, "paste its text again")
_KEY_PREFIX = "script:"
_DEFAULT_TITLE_WORD_COUNT = 6


@dataclass(frozen=True)
class Script:
    """A pasted text and its sentences."""

    id: str
    title: str
    language: str
    text: str
    sentences: tuple[str, ...]
    """Stored, so that scores stay attached to them if the splitting rules change."""
    saved_time: float

    def to_lesson(self) -> Lesson:
        """Return a lesson with one item for each sentence."""
        items = tuple(Item(sentence, self.language) for sentence in self.sentences)
        return Lesson(f"script-{self.id}", self.title, items, self.language)


@dataclass(frozen=True)
class ScriptProgress:
    """A script with the learner's results on it."""

    script: Script
    best_scores: tuple[float | None, ...]
    """For each sentence, from 0 to 1; None if it has no scored attempt."""
    weak_words: tuple[str, ...]

    @property
    def next_index(self) -> int:
        """The index of the first sentence without a score, or else of the one with the lowest."""
        scores = [-1 if score is None else score for score in self.best_scores]
        return scores.index(min(scores))


def save_script(
    store: Store,
    profile: Profile,
    text: str,
    *,
    title: str = "",
    language: str = DEFAULT_LANGUAGE,
    script_id: str | None = None,
) -> Script:
    """Split `text` into sentences and store it for `profile`.

    Parameters
    ----------
    store, profile
        The progress store and the script's owner. Deleting the profile deletes its scripts.
    text
        Up to 20,000 characters.
    title
        Empty selects the first words of `text`.
    language
        Language code of `text`.
    script_id
        The script to replace, or None to add one.

    Raises
    ------
    GlassheadError
        If a limit is exceeded or a sentence cannot be pronounced. Nothing is stored then.
    """
    if len(text) > MAX_CHARACTERS:
        raise GlassheadError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    if script_id is None and len(load_scripts(store, profile)) >= MAX_SCRIPT_COUNT:
        raise GlassheadError(f"The limit of {MAX_SCRIPT_COUNT} scripts is reached; delete one first.")
    language = get_language(language).code
    sentences = split_sentences(text, language)
    if not 1 <= len(sentences) <= MAX_SENTENCE_COUNT:
        raise GlassheadError(
            f"A script must have 1 to {MAX_SENTENCE_COUNT:,} sentences, got {len(sentences):,}."
        )
    for number, sentence in enumerate(sentences, 1):
        try:
            pronounce(sentence, language)
        except GlassheadError as error:
            raise GlassheadError(f"Sentence {number}: {error}") from None
    title = " ".join(title.split() or sentences[0].split()[:_DEFAULT_TITLE_WORD_COUNT])[:MAX_TITLE_LENGTH]
    script = Script(script_id or uuid.uuid4().hex, title, language, text, tuple(sentences), time.time())
    content = {
        "version": 1,
        "title": title,
        "language": language,
        "text": text,
        "sentences": sentences,
        "saved": script.saved_time,
    }
    store.update_preferences(profile, {_KEY_PREFIX + script.id: json.dumps(content)})
    return script


def delete_script(store: Store, profile: Profile, script_id: str) -> None:
    """Overwrite the stored text of the script `script_id`. Its attempts are kept."""
    store.update_preferences(profile, {_KEY_PREFIX + script_id: ""})


def load_scripts(store: Store, profile: Profile) -> list[Script]:
    """Return the scripts of `profile`, most recently saved first."""
    scripts = []
    for key, value in store.get_preferences(profile).items():
        if key.startswith(_KEY_PREFIX) and value:
            content = json.loads(value)
            _FORMAT.check_version(content["version"], store.path)
            script_id, sentences = key.removeprefix(_KEY_PREFIX), tuple(content["sentences"])
            scripts.append(
                Script(
                    script_id,
                    content["title"],
                    content["language"],
                    content["text"],
                    sentences,
                    content["saved"],
                )
            )
    return sorted(scripts, key=lambda script: -script.saved_time)


def load_script_progress(store: Store, profile: Profile) -> list[ScriptProgress]:
    """Return each of `load_scripts` with its best scores and its weak words."""
    scripts, weak_words = load_scripts(store, profile), store.list_weak_words(profile)
    best_scores = {
        language: store.get_best_scores(profile, language)
        for language in {script.language for script in scripts}
    }
    return [
        ScriptProgress(
            script,
            tuple(map(best_scores[script.language].get, script.sentences)),
            tuple(weak.text for weak in weak_words if weak.details["sentence"] in script.sentences),
        )
        for script in scripts
    ]
