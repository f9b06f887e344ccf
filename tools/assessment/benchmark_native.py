"""The assessment on native speakers: minimal pairs, boundaries, recording conditions, stress and CPU time."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

import augment
import numpy as np
from corpora import read_audio, read_index
from metrics import Row, format_rate, format_verdicts

from glasshead.advice import advise
from glasshead.assessment import Judgement, PhoneErrorKind, Verdict, judge
from glasshead.assessment.spectrum import RATE
from glasshead.audio import Sound
from glasshead.text import Pronunciation, pronounce

CORPORA = ("words", "vowels")


def _judge_both_ways(sound: Sound, row: dict[str, str], *, alone: bool = False) -> list[Judgement]:
    """Judge the recording as the spoken word, then as its competitor."""
    pairs = (row["text"], row["against"]), (row["against"], row["text"])
    return [
        replace(judge(sound, text, None if alone else other), acoustic_output=None) for text, other in pairs
    ]


def measure_pairs() -> Iterator[Row]:
    for corpus in CORPORA:
        named, alone = [], []
        for row in read_index(corpus, "pairs.tsv"):
            sound = read_audio(corpus, row["file"])
            named.append(_judge_both_ways(sound, row))
            alone.append(_judge_both_ways(sound, row, alone=True))
        yield (
            f"Native {corpus}: the spoken word is chosen",
            format_rate([j.closer_to == "text" for j, _ in named]),
        )
        for mode, trials in (("beside its competitor", named), ("alone", alone)):
            yield (
                f"Native {corpus}: the spoken word, {mode}",
                format_verdicts([spoken for spoken, _ in trials]),
            )
            yield f"Native {corpus}: the other word, {mode}", format_verdicts([other for _, other in trials])


def measure_boundaries() -> Iterator[Row]:
    errors = []
    for row in (row for row in read_index("vowels") if row["split"] == "test"):
        if phones := judge(read_audio("vowels", row["file"]), f"/{row['phones']}/").phones:
            errors += [
                1000 * phones[1].start - float(row["vowel_start_ms"]),
                1000 * phones[1].end - float(row["vowel_end_ms"]),
            ]
    yield "Vowel boundaries, mean error", f"{np.abs(errors).mean():.1f} ms ({len(errors) // 2} words)"


def measure_robustness() -> Iterator[Row]:
    """Use every second recording, each with one of its competitors."""
    rng = np.random.default_rng(0)
    conditions: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
        "30 dB quieter, in 16 bits": lambda x, _: np.rint(x * 10**-1.5 * 32768) / 32768,
        "in a 0.4 s echo, 6 dB below the voice": lambda x, rate: augment.add_reverberation(
            x, 0.4, 6, rng, rate
        ),
        "in an echo as strong as the voice": lambda x, rate: augment.add_reverberation(x, 0.4, 0, rng, rate),
        "in white noise at 20 dB SNR": lambda x, rate: augment.mix_at_snr(
            x, augment.create_noise(len(x), 0, rng), 20, rate
        ),
        "as MP3": lambda x, rate: augment.apply_mp3_codec(x, rate, 0.7),
    }
    for corpus in CORPORA:
        is_same = defaultdict(list)
        for row in list(
            {row["file"]: row for row in rng.permutation(read_index(corpus, "pairs.tsv"))}.values()
        )[::2]:
            sound = read_audio(corpus, row["file"])
            clean = _judge_both_ways(sound, row)
            for name, degrade in conditions.items():
                degraded = _judge_both_ways(
                    Sound(degrade(sound.samples, sound.rate).astype(np.float32), sound.rate), row
                )
                is_same[name] += [a.verdict == b.verdict for a, b in zip(clean, degraded, strict=True)]
        yield from (
            (f"Native {corpus}: same verdict {name}", format_rate(values)) for name, values in is_same.items()
        )


def move_stress(text: Pronunciation) -> Pronunciation | None:
    """Return the word with its primary stress on its first other full vowel, or None if it has none."""
    word = text.words[0]
    others = [
        i
        for i, phone in enumerate(word.phones)
        if phone.is_vowel and word.stress[i] != 1 and phone.ipa not in "əɚ"
    ]
    if len(text.words) > 1 or word.stress.count(1) != 1 or word.alternative_stress_indices or not others:
        return None
    return replace(
        text, words=(replace(word, stress=tuple(int(i == others[0]) for i in range(len(word.phones)))),)
    )


def measure_stress() -> Iterator[Row]:
    """Use the polysyllables of `words`, whose speaker is in no training set."""
    spoken, moved = [], []
    for name in sorted({row["file"] for row in read_index("words", "pairs.tsv")}):
        text = pronounce(name.removesuffix(".ogg"))
        if sum(phone.is_vowel for phone in text.phones) > 1:
            sound = read_audio("words", name)
            spoken.append(judge(sound, text))
            moved += [judge(sound, other)] if (other := move_stress(text)) else []
    for name, judgements in (("Native polysyllables", spoken), ("… with the text's stress moved", moved)):
        is_flagged = [bool(j.blamed) and j.blamed.kind == PhoneErrorKind.STRESS for j in judgements]
        yield f"{name}: stress errors", format_rate(is_flagged)
    yield "Native polysyllables: any error", format_rate([j.verdict == Verdict.ERROR for j in spoken])


def measure_speed() -> Iterator[Row]:
    import torch
    from transformers import Wav2Vec2ForCTC, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    baseline = Wav2Vec2ForCTC.from_pretrained("facebook/wav2vec2-base-960h").eval()
    # Speech from end to end, so that there is no silence to trim.
    first, second = read_index("rhymes")[:2]
    recording = read_audio("rhymes", first["file"]).resample(RATE)
    phones = judge(recording, first["text"]).phones
    samples = np.resize(recording.crop(phones[0].start, phones[-1].end).samples, int(1.4 * RATE))
    sound = Sound(samples, RATE).pad(0.05, 0.05)

    def measure_cpu(job: Callable[[], object]) -> float:
        start = time.process_time()
        job()
        return 1000 * (time.process_time() - start)

    jobs = (
        lambda: advise(judge(sound, second["text"], first["text"])),
        torch.inference_mode()(lambda: baseline(torch.from_numpy(sound.samples)[None])),
    )
    assessment, reference = np.median([[measure_cpu(job) for job in jobs] for _ in range(15)], axis=0)
    yield (
        "CPU from a 1.5 s recording to advice, against one pass of wav2vec2 in transformers",
        (f"{assessment / reference:.0%} ({assessment:.0f} of {reference:.0f} ms)"),
    )
