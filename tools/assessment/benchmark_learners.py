"""The assessment on real learners, and on native speakers with their own microphones."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from competitors import pronounce_arpabet
from corpora import read_audio, read_index
from metrics import Row, correlate, format_rate, format_verdicts
from scorer_examples import LearnerSentence, read_learner_sentences

from glasshead.assessment import Judgement, Verdict, WordStatus, get_class_index, judge
from glasshead.assessment.pronunciation_graph import find_differences

MAX_CHILD_AGE = 12
UNUSABLE_SCORE = 0.5


def _judge_file(corpus: str, name: str, text: str, against: str | None = None) -> Judgement:
    return replace(judge(read_audio(corpus, name), text, against), acoustic_output=None)


def measure_accented_words() -> Iterator[Row]:
    understood, misheard, is_named = [], [], []
    lowest_scores = defaultdict(lambda: ([], []))
    for row in read_index("accented_words"):
        judgement = _judge_file("accented_words", row["file"], f"/{row['phones']}/")
        correct_fraction, error_fraction = (
            int(row[key]) / int(row["listener_count"]) for key in ("correct_count", "top_error_count")
        )
        understood += [judgement] * (correct_fraction >= 0.9)
        if error_fraction > 0.5 and row["top_error_phones"]:
            misheard.append(judgement)
            perceived = pronounce_arpabet(row["top_error_phones"].split()).phones
            differences = find_differences(judgement.text.phones, perceived)
            if len(differences) == 1 and None not in differences[0]:
                heard = judgement.phones[differences[0][0]].heard if judgement.phones else None
                is_named.append(
                    bool(heard) and get_class_index(heard) == get_class_index(perceived[differences[0][1]])
                )
        if not 0.5 <= correct_fraction < 0.8:
            lowest_scores[row["text"]][correct_fraction >= 0.8].append(
                min((p.score for p in judgement.phones), default=0)
            )
    ranks = [
        (high > low) + 0.5 * (high == low)
        for lows, highs in lowest_scores.values()
        for low in lows
        for high in highs
    ]
    yield "Accented words that ≥ 90% of listeners understood", format_verdicts(understood)
    yield "Accented words that most listeners heard as one other word", format_verdicts(misheard)
    yield "… where it differs by one phone, `heard` names it", format_rate(is_named)
    yield "AUC of the lowest phone score, within a word", f"{np.mean(ranks):.3f} ({len(ranks)} pairs)"


def _summarize_sentences(name: str, results: list[tuple[LearnerSentence, Judgement]]) -> Iterator[Row]:
    scores, flags, targets = [], [], []
    for sentence, judgement in results:
        indices = sentence.map_phones(judgement.text)
        targets += sentence.phone_scores[indices[indices >= 0]].tolist()
        for index in np.flatnonzero(indices >= 0):
            scores.append(judgement.phones[index].score if judgement.phones else UNUSABLE_SCORE)
            flags.append(bool(judgement.phones) and judgement.phones[index].is_error)
    is_flagged, expected = np.array(flags), np.array(targets)
    f1 = 2 * np.sum(is_flagged & (expected < 1)) / (is_flagged.sum() + np.sum(expected < 1))
    yield (
        f"{name}: sentences with no phone under 1.6",
        format_verdicts([j for s, j in results if s.phone_scores.min() >= 1.6]),
    )
    yield (
        f"{name}: sentences with a phone under 1.0",
        format_verdicts([j for s, j in results if s.phone_scores.min() < 1]),
    )
    yield f"{name}: `unsure`", format_rate([judgement.verdict == Verdict.UNSURE for _, judgement in results])
    yield f"{name}: flagged phones scored 1.8 or more", format_rate(expected[is_flagged] >= 1.8)
    yield f"{name}: F1 for phones under 1.0; Pearson's r", f"{f1:.3f}; {correlate(scores, targets):.3f}"


def measure_learner_sentences() -> Iterator[Row]:
    sentences = read_learner_sentences("test")
    results = [(s, _judge_file("learners", s.row["file"], s.row["text"].lower())) for s in sentences]
    yield from _summarize_sentences("Learners", results)
    for name, is_child in (("Children", True), ("Adults", False)):
        yield from _summarize_sentences(
            name, [r for r in results if (int(r[0].row["age"]) <= MAX_CHILD_AGE) == is_child]
        )
    typed = [(s, _judge_file("learners", s.row["file"], f"/{s.row['phones']}/")) for s in sentences]
    yield from _summarize_sentences("Learners, text typed as phones", typed)

    for index, name in enumerate(("score", "fluency", "prosody")):
        predicted = [getattr(j, name) if j.phones else UNUSABLE_SCORE for _, j in results]
        yield (
            f"Sentence {name}, Pearson's r",
            f"{correlate(predicted, [s.sentence_scores[index] for s in sentences]):.3f}",
        )
    words = [
        word
        for sentence, judgement in results
        if len(judgement.words) == len(sentence.word_scores)
        for word in zip(
            judgement.words,
            sentence.word_scores,
            sentence.is_stress_correct,
            judgement.text.words,
            strict=True,
        )
    ]
    yield (
        "Word accuracy, Pearson's r",
        f"{correlate([word[0].score for word in words], [word[1] for word in words]):.3f}",
    )
    polysyllables = [word for word in words if sum(phone.is_vowel for phone in word[3].phones) > 1]
    for name, is_correct in (("passed", True), ("marked", False)):
        is_flagged = [word[0].status == WordStatus.STRESS for word in polysyllables if word[2] == is_correct]
        yield f"Stress errors among learners' polysyllables that the experts {name}", format_rate(is_flagged)


def measure_rhyme_test() -> Iterator[Row]:
    spoken, swapped = [], []
    for row in read_index("rhyme_test", "pairs.tsv"):
        sound = read_audio("rhyme_test", row["file"])
        spoken.append(judge(sound, row["text"], row["against"]))
        swapped.append(judge(sound, row["against"], row["text"]))
    yield "Rhyme test: the spoken word is chosen", format_rate([j.closer_to == "text" for j in spoken])
    yield "Rhyme test: the spoken word", format_verdicts(spoken)
    yield "Rhyme test: its competitor", format_verdicts(swapped)
