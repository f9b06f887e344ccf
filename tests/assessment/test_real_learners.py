"""Small samples of real speech. tools/assessment/benchmark.py gives the figures."""

from dataclasses import replace

import numpy as np

from glasshead.assessment import PhoneErrorKind, Verdict, WordStatus, judge
from glasshead.text import pronounce


def test_learners_sentences_pass_or_fail_as_the_experts_scored_them(read_corpus_rows):
    rows = [row for row in read_corpus_rows("learners") if row["split"] == "test"]
    lowest_scores = [min(map(float, row["scores"].split())) for row in rows]
    clean, faulty = (
        [judge(row["sound"](), row["text"].lower()) for row in group[:: len(group) // 15][:15]]
        for group in (
            [row for row, score in zip(rows, lowest_scores, strict=True) if score >= 1.6],
            [row for row, score in zip(rows, lowest_scores, strict=True) if score < 1],
        )
    )
    assert sum(judgement.verdict == Verdict.CORRECT for judgement in clean) >= 10
    assert sum(judgement.verdict == Verdict.CORRECT for judgement in faulty) <= 5
    assert np.mean([j.score for j in clean]) > np.mean([j.score for j in faulty if j.phones]) + 0.1
    assert any(judgement.accents for judgement in clean if judgement.verdict == Verdict.CORRECT)


def test_stress_marks_are_judged_and_unmarked_phones_are_not(synthesize):
    sound = synthesize("hotel")
    moved = judge(sound, "/HH OW1 T EH0 L/")
    assert (moved.blamed.kind, moved.blamed.index, moved.words[0].status) == (
        PhoneErrorKind.STRESS,
        1,
        WordStatus.STRESS,
    )
    assert (
        judge(sound, "/HH OW0 T EH1 L/").verdict == judge(sound, "/HH OW T EH L/").verdict == Verdict.CORRECT
    )


def test_a_french_r_in_english_is_named(read_corpus_rows):
    rows = [row for row in read_corpus_rows("rhyme_test") if (row["split"], row["sampa"]) == ("test", "R")][
        :8
    ]
    produced = []
    for row in (row for row in rows if row["language"] == "fr"):
        word = pronounce(row["text"], "fr-FR").words[0]
        vowels = pronounce("/ɹɑ/").phones
        text = replace(pronounce("/ɹɑ/"), words=(replace(word, phones=(*vowels, *word.phones[2:])),))
        judgement = judge(row["sound"](), text)
        produced += [
            error.heard.ipa
            for error in (*judgement.phone_errors, *judgement.accents)
            if error.heard and not error.index
        ]
    assert produced.count("ʁ") >= 3
