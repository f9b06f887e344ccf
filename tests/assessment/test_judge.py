import numpy as np
import pytest

from glasshead.assessment import Cause, PhoneErrorKind, Verdict, align, encode, judge
from glasshead.audio import Sound
from glasshead.errors import GlassheadError
from glasshead.text import pronounce


def judge_text(sound, text, against=None):
    return judge(sound, pronounce(text), against and pronounce(against))


def create_noise(seconds, level, rate=16_000):
    return np.random.default_rng(0).normal(0, level, int(seconds * rate)).astype(np.float32)


@pytest.mark.parametrize(("word", "competitor", "index"), [("light", "right", 0), ("sheep", "ship", 1)])
def test_the_word_passes_and_its_competitor_is_an_error_in_one_phone(synthesize, word, competitor, index):
    right, wrong = (
        judge_text(synthesize(word), word, competitor),
        judge_text(synthesize(word), competitor, word),
    )
    assert (right.verdict, right.closer_to, right.phone_errors) == (Verdict.CORRECT, "text", ())
    assert (wrong.verdict, wrong.closer_to) == (Verdict.ERROR, "against")
    assert [k for k, phone in enumerate(wrong.phones) if phone.is_error] == [index]
    assert [k for k, phone in enumerate(wrong.phones) if phone.score < 0.5] == [index]
    assert wrong.blamed.heard == wrong.phones[index].heard == pronounce(word).phones[index]


@pytest.mark.parametrize(
    ("spoken", "text", "kind", "index"),
    [
        ("light", "right", PhoneErrorKind.SUBSTITUTED, 0),
        ("bug", "bugs", PhoneErrorKind.DROPPED, 3),
        ("asleep", "sleep", PhoneErrorKind.ADDED, 0),
        ("support", "sport", PhoneErrorKind.ADDED, 1),
    ],
)
def test_errors_are_found_without_a_competitor(synthesize, spoken, text, kind, index):
    judgement = judge_text(synthesize(spoken), text)
    assert judgement.closer_to is None
    assert [(error.kind, error.index) for error in judgement.phone_errors] == [(kind, index)]


def test_a_recording_that_is_neither_word_does_not_pass(synthesize):
    assert judge_text(synthesize("sheep"), "light", "right").blamed.kind == PhoneErrorKind.OTHER_WORD
    assert judge_text(synthesize("light"), "late", "rate").blamed.index == 1


def test_a_sentence_is_timed_in_order_on_the_files_clock(synthesize):
    sound, text = synthesize("she sells sea shells"), pronounce("she sells sea shells")
    phones, later = align(sound, text), align(sound.pad(2, 0), text)
    times = [time for phone in phones for time in (phone.start, phone.end)]
    assert times == sorted(times) and times[0] > 0.2 and times[-1] < sound.duration - 0.2
    assert [p.middle + 2 for p in phones] == pytest.approx([p.middle for p in later], abs=0.02)
    assert judge(sound, text).verdict == Verdict.CORRECT


@pytest.mark.parametrize("rate", [11_025, 44_100, 96_000])
def test_gain_offset_polarity_and_rate_change_nothing(synthesize, rate):
    changed = Sound(0.2 - synthesize("light").resample(rate).samples / 32, rate)
    assert judge_text(changed, "light", "right").verdict == Verdict.CORRECT
    assert judge_text(changed, "right", "light").verdict == Verdict.ERROR


@pytest.mark.parametrize(
    ("samples", "cause"),
    [
        (np.zeros(16_000), Cause.NO_SIGNAL),
        (np.zeros(0), Cause.NO_SIGNAL),
        (create_noise(1, 1e-4), Cause.SILENCE),
        (create_noise(2, 0.1), Cause.NOISE),
        (create_noise(1, 0.2) * np.hanning(16_000), Cause.NOISE),
        (0.3 * np.sin(np.arange(16_000) * 0.17), Cause.NOISE),
        (create_noise(0.01, 0.1), Cause.CUT_OFF),
        (create_noise(61, 0.1), Cause.TOO_LONG),
    ],
)
def test_recordings_without_speech_are_unusable(samples, cause):
    judgement = judge_text(Sound(samples.astype(np.float32), 16_000), "light", "right")
    assert (judgement.verdict, judgement.cause, judgement.closer_to) == (Verdict.UNUSABLE, cause, None)
    assert ("permission" in judgement.reason) == (cause == Cause.NO_SIGNAL)


def test_heavy_clipping_is_unusable_and_light_clipping_is_not(synthesize):
    sound = synthesize("light")
    loud = sound.samples / np.abs(sound.samples).max()
    assert judge_text(Sound(np.clip(loud * 20, -1, 1), sound.rate), "light").cause == Cause.CLIPPED
    assert judge_text(Sound(np.clip(loud * 1.5, -1, 1), sound.rate), "light").verdict == Verdict.CORRECT


def test_a_word_cut_in_its_vowel_is_unusable_but_a_tight_crop_is_not(synthesize):
    sound = synthesize("light")
    first, vowel, last = judge_text(sound, "light").phones
    assert judge_text(sound.crop(0, vowel.timed.middle), "light").cause == Cause.CUT_OFF
    assert judge_text(sound.crop(vowel.timed.middle, 9), "light").cause == Cause.CUT_OFF
    assert judge_text(sound.crop(first.start, last.end), "light").verdict == Verdict.CORRECT


@pytest.mark.parametrize("saved_at", [8000, 48_000])
def test_a_telephone_recording_is_unsure_only_about_sibilants(synthesize, saved_at):
    sheep, light = (synthesize(word).resample(8000).resample(saved_at) for word in ("sheep", "light"))
    for judgement in (
        judge_text(sheep, "sheep", "seep"),
        judge_text(sheep, "seep", "sheep"),
        judge_text(sheep, "sheep"),
    ):
        assert (judgement.verdict, judgement.cause, judgement.uncertain_phone_index) == (
            Verdict.UNSURE,
            Cause.NARROW_BAND,
            0,
        )
    assert judge_text(sheep, "ship", "sheep").verdict == Verdict.ERROR
    assert judge_text(light, "light", "right").verdict == Verdict.CORRECT


def test_a_language_without_validated_contrasts_is_timed_but_not_judged(synthesize):
    judgement = judge(synthesize("sheep"), pronounce("chic", "fr-FR"))
    assert (judgement.verdict, judgement.cause) == (Verdict.UNSURE, Cause.NOT_VALIDATED)
    assert len(judgement.phones) == 3 and not any(phone.is_error for phone in judgement.phones)


def test_a_text_past_the_limit_is_rejected(synthesize):
    with pytest.raises(GlassheadError, match="limit is 1,000"):
        judge_text(synthesize("light"), "light " * 400)


def test_a_long_recording_is_encoded_in_chunks_that_keep_its_clock(synthesize):
    word = np.resize(synthesize("light").resample(16_000).samples, 16_000) + create_noise(1, 1e-3)
    features = encode(np.tile(word, 7))
    centred = features - features.mean(axis=0)
    likeness = [np.sum(centred[50:100] * centred[250 + shift : 300 + shift]) for shift in range(-3, 4)]
    assert len(features) == 350 and np.argmax(likeness) == 3


def test_real_minimal_pairs_are_distinguished(read_corpus_rows):
    rows = read_corpus_rows("words", "pairs.tsv")[::6]
    chosen = [judge_text(row["sound"](), row["text"], row["against"]).closer_to == "text" for row in rows]
    assert np.mean(chosen) >= 0.95


def test_real_vowels_are_timed_within_ten_milliseconds(read_corpus_rows):
    errors = []
    for row in [row for row in read_corpus_rows("vowels") if row["split"] == "test"][::5]:
        vowel = align(row["sound"](), pronounce(f"/{row['phones']}/"))[1]
        errors += [
            1000 * vowel.start - float(row["vowel_start_ms"]),
            1000 * vowel.end - float(row["vowel_end_ms"]),
        ]
    assert np.abs(errors).mean() <= 10
