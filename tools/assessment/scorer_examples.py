"""Labelled attempts from the training speakers, for the scorer and for the calibration of the decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from competitors import get_arpabet, pronounce_arpabet, substitute_random_phone
from corpora import WORK_DIRECTORY, is_held_out, read_audio, read_index
from output_cache import load_acoustic_output

from glasshead.assessment import CLASSES, get_class_index
from glasshead.assessment.evidence import Evidence, compute_evidence
from glasshead.assessment.pronunciation_graph import align_phones, build_slots
from glasshead.audio import Sound
from glasshead.text import Pronunciation, pronounce

_WRONG_WORD_SCORE = 0.3


@dataclass
class Example:
    kind: str
    """`sentence`, `typed sentence`, `learner word` or `native word`."""
    is_held_out: bool
    evidence: Evidence
    phone_scores: np.ndarray
    word_scores: np.ndarray
    """For each phone, from 0 to 1; NaN where unknown."""
    has_stress_labels: np.ndarray
    """For each phone, whether its word is known to be stressed as the text says."""
    sentence_scores: np.ndarray = field(default_factory=lambda: np.full(3, np.nan))


@dataclass(frozen=True)
class LearnerSentence:
    """A row of the learners corpus. The arrays have one value for each of the corpus's phones."""

    row: dict[str, str]
    phone_scores: np.ndarray
    """The experts' mean, from 0 to 2."""
    phone_words: np.ndarray
    word_scores: np.ndarray
    """One for each word, from 0 to 1."""
    is_stress_correct: np.ndarray
    sentence_scores: np.ndarray
    """Total, fluency and prosody, from 0 to 1."""

    @property
    def is_held_out(self) -> bool:
        return is_held_out("learners", self.row["speaker"])

    def map_phones(self, text: Pronunciation) -> np.ndarray:
        """Return the corpus's index of each phone of `text`, or -1 for one that the corpus does not have."""
        indices = np.full(len(text.phones), -1)
        for i, j in align_phones(text.phones, pronounce_arpabet(self.row["phones"].split()).phones):
            if i is not None and j is not None:
                indices[i] = j
        return indices


def read_learner_sentences(split: str) -> list[LearnerSentence]:
    ratings, sentences = {row["file"]: row for row in read_index("learners", "scores.tsv")}, []
    for row in (row for row in read_index("learners") if row["split"] == split):
        rating = ratings[row["file"]]
        counts, accuracies, stresses = (
            np.array(rating[name].split(), float)
            for name in ("word_phone_counts", "word_accuracy", "word_stress")
        )
        words = np.repeat(np.arange(len(counts)), counts.astype(int))
        totals = np.array([rating[name] for name in ("total", "fluency", "prosody")], float) / 10
        sentences.append(
            LearnerSentence(
                row, np.array(row["scores"].split(), float), words, accuracies / 10, stresses == 10, totals
            )
        )
    return sentences


def _label_learner_text(
    kind: str, sentence: LearnerSentence, evidence: Evidence, indices: np.ndarray
) -> Example:
    words, is_known = sentence.phone_words[indices], indices >= 0
    return Example(
        kind,
        sentence.is_held_out,
        evidence,
        np.where(is_known, sentence.phone_scores[indices] / 2, np.nan),
        np.where(is_known & (kind != "typed sentence"), sentence.word_scores[words], np.nan),
        sentence.is_stress_correct[words] & (sentence.word_scores[words] >= 0.7) & is_known,
        np.full(3, np.nan) if kind == "learner word" else sentence.sentence_scores,
    )


def _excerpt_word(evidence: Evidence, word_index: int, duration: float) -> Evidence:
    """Return the evidence for one word of a sentence, as if the others had not been said."""
    output, spans = evidence.output, evidence.spans[evidence.phone_words == word_index]
    frames = np.arange(len(output.levels))
    output = output.mask_frames((frames < spans[0, 0] // 2 - 1) | (frames > spans[-1, 1] // 2))
    word = evidence.text.words[word_index]
    return compute_evidence(output, replace(evidence.text, text=word.text, words=(word,)), None, duration)


def generate_learner_examples(
    sentences: Sequence[LearnerSentence], rng: np.random.Generator
) -> Iterator[Example]:
    """Yield each sentence as spelled text and as typed phones, and some of its slower words alone."""
    for sentence in sentences:
        sound = read_audio("learners", sentence.row["file"])
        output = load_acoustic_output(sound)
        typed = compute_evidence(
            output, pronounce_arpabet(sentence.row["phones"].split()), None, sound.duration
        )
        yield _label_learner_text("typed sentence", sentence, typed, np.arange(len(typed.spans)))
        text = pronounce(sentence.row["text"].lower())
        evidence = compute_evidence(output, text, None, sound.duration)
        if len(evidence.word_indices) < len(text.words):
            continue
        indices = sentence.map_phones(text)
        example = _label_learner_text("sentence", sentence, evidence, indices)
        yield example
        durations = np.bincount(evidence.phone_words, np.diff(evidence.spans)[:, 0])
        slow_words = [i for i, word in enumerate(text.words) if durations[i] >= 30 and len(word.phones) >= 3]
        for word_index in rng.permutation(slow_words)[: 4 if example.is_held_out else 1].tolist():
            excerpt = _excerpt_word(evidence, word_index, sound.duration)
            yield _label_learner_text(
                "learner word", sentence, excerpt, indices[evidence.phone_words == word_index]
            )


def _corrupt_text(text: Pronunciation, rng: np.random.Generator) -> tuple[Pronunciation, np.ndarray] | None:
    """Return the text with one wrong or extra phone, and which of its phones were produced."""
    produced = get_arpabet([get_class_index(phone) for phone in text.phones])
    expected, choice = list(produced), rng.random()
    if choice < 0.65:
        expected = substitute_random_phone(produced, rng)
    elif choice < 0.9:
        index = rng.integers(len(produced))
        expected[index] = rng.choice(
            [c.arpabet for c in CLASSES if c.is_vowel == text.phones[index].is_vowel]
        )
    else:
        expected.append(rng.choice([phone for phone in ("Z", "S", "T", "D") if phone != produced[-1]]))
    corrupt = pronounce_arpabet(expected)
    slots = [slot for slot in build_slots(corrupt) if slot.index is not None]
    is_produced = np.array([[phone] == produced[i : i + 1] for i, phone in enumerate(expected)])
    is_variant = any(
        get_class_index(p) in s.accepted
        for p, s, same in zip(text.phones, slots, is_produced, strict=False)
        if not same
    )
    return None if is_produced.all() or is_variant else (corrupt, is_produced)


def read_native_words(*, held_out: bool) -> Iterator[tuple[Sound, Pronunciation, Pronunciation | None]]:
    """Yield (recording, text, competitor) for words that the English head was not trained on."""
    for corpus, stride in (("rhyme_test", 1), ("dictionary_words", 6), ("vowels", 1), ("commands", 1)):
        for row in read_index(corpus)[::stride]:
            is_reserved = is_held_out(corpus, row.get("speaker", row["file"]))
            is_usable = row.get("split", "train") == "train" and row.get("language", "en") == "en"
            is_usable &= float(row.get("listeners_right", 100)) >= 70
            if (
                is_usable
                and is_reserved == held_out
                and (held_out or corpus in ("rhyme_test", "dictionary_words"))
            ):
                text = pronounce(row.get("text") or f"/{row['phones']}/")
                if len(text.words) == 1 and text.words[0].source != "rules":
                    competitor = pronounce(row["against"]) if "against" in row else None
                    yield read_audio(corpus, row["file"]), text, competitor


def generate_native_examples(rng: np.random.Generator, *, held_out: bool) -> Iterator[Example]:
    """Yield each native word under its own text, and under texts with one phone that it does not have."""
    for sound, text, _ in read_native_words(held_out=held_out):
        output = load_acoustic_output(sound)
        corrupt_texts = filter(None, (_corrupt_text(text, rng) for _ in range(3 if held_out else 1)))
        for expected, is_produced in [(text, np.ones(len(text.phones), bool)), *corrupt_texts]:
            word_scores = np.full(len(is_produced), 1 if is_produced.all() else _WRONG_WORD_SCORE, float)
            evidence = compute_evidence(output, expected, None, sound.duration)
            yield Example(
                "native word", held_out, evidence, is_produced.astype(float), word_scores, word_scores == 1
            )


def generate_moved_stress_examples() -> Iterator[Example]:
    """Yield synthesized words whose stress the dictionary does not predict. They have no scores."""
    directory = WORK_DIRECTORY.absolute() / "synthesized"
    for row in [row for row in read_index(directory) if row["language"] == "en"][1::4]:
        sound, text = read_audio(directory, row["file"]), pronounce(f"the word is /{row['phones']}/")
        evidence = compute_evidence(load_acoustic_output(sound), text, None, sound.duration)
        unknown = np.full(len(evidence.spans), np.nan)
        yield Example("synthesized", False, evidence, unknown, unknown, np.ones(len(unknown), bool))
