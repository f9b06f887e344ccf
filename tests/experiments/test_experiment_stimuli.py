import numpy as np
import pytest
from scipy import signal

from glasshead.audio import Sound, write_sound
from glasshead.errors import GlassheadError
from glasshead.experiments import Experiment, Question, Response
from glasshead.experiments.clips import Clip, read_clip, write_clip
from glasshead.experiments.noise import find_audible_span, generate_noise, mix_with_noise
from glasshead.phones import PHONES, TimedPhone, to_ipa
from glasshead.recordings import write_textgrid
from glasshead.voice import speak

TONE = Sound((0.3 * np.sin(np.arange(8000) / 5)).astype(np.float32), 16000).pad(0.7, 0.2)


def collect_clips(directory, text, code="P1"):
    """Return every clip of a run, by stimulus, condition and modality."""
    (directory / "design.yaml").write_text(f"title: t\n{text}", "utf-8")
    run = Experiment(directory / "design.yaml").start(code)
    clips_by_key = {}
    while isinstance(run.screen, Question):
        for presentation in run.screen.presentations:
            clips_by_key[presentation.stimulus.name, presentation.condition.name, presentation.modality] = (
                run.stimuli.load_clip(presentation)
            )
        run.submit_response(Response(0, 1))
    run.close()
    return clips_by_key


def format_ipa(clip):
    return to_ipa([timed.phone for timed in clip.phones])


@pytest.mark.parametrize("kind", ["speech", "pink", "white"])
@pytest.mark.parametrize("snr", [-30, -6, 10])
def test_noise_is_mixed_at_the_set_ratio_and_never_clips(kind, snr):
    mixed_audio = mix_with_noise(TONE, generate_noise(kind, TONE.rate, 1), snr)
    speech, mixture = (sound.crop(0.7, 1.2).samples for sound in (TONE, mixed_audio))
    noise = generate_noise(kind, TONE.rate, 1).crop(0.7, 1.2).samples
    gains = np.linalg.lstsq(np.column_stack([speech, noise]), mixture)[0]
    assert 20 * np.log10(gains[0] * speech.std() / (gains[1] * noise.std())) == pytest.approx(snr, abs=0.1)
    assert np.abs(mixed_audio.samples).max() < 1


@pytest.mark.parametrize(("kind", "slope"), [("white", 0), ("pink", -3), ("speech", -9)])
def test_each_noise_has_its_spectral_slope(kind, slope):
    frequencies, power = signal.welch(generate_noise(kind, 16000, 1).samples, 16000)
    band = (frequencies > 1000) & (frequencies < 6000)
    assert np.polyfit(np.log2(frequencies[band]), 10 * np.log10(power[band]), 1)[0] == pytest.approx(
        slope, abs=0.3
    )


def test_silent_clips_can_be_made_equally_long(tmp_path):
    clips_by_key = collect_clips(
        tmp_path,
        "conditions: [{name: equal, equal durations: yes}, {name: own}]\n"
        "blocks: [{name: b, task: pairs, items: [[bit, strange]]}]",
    )
    assert (
        clips_by_key["bit", "equal", "video"].duration == clips_by_key["strange", "equal", "video"].duration
    )
    assert clips_by_key["bit", "own", "video"].duration < clips_by_key["strange", "own", "video"].duration
    assert clips_by_key["bit", "equal", "video"].sound is None
    assert clips_by_key["bit", "equal", "audio"].trajectory is None


def test_all_participants_and_conditions_share_one_utterance(tmp_path):
    design = (
        "conditions: [{name: ear, present: audio, snr: 0}, {name: hmm, method: hmm, snr: 0}, {name: best, snr: 0}]\n"
        "blocks: [{name: b, task: rate, items: [see me]}]"
    )
    first, second = collect_clips(tmp_path, design), collect_clips(tmp_path, design, "P2")
    sounds = [clip.sound.samples for clip in (*first.values(), *second.values())]
    assert all(np.array_equal(sound, sounds[0]) for sound in sounds)
    hmm, best = (first["see me", name, "both"].trajectory.positions for name in ("hmm", "best"))
    assert np.array_equal(best, second["see me", "best", "both"].trajectory.positions)
    assert np.abs(hmm - best).max() > 1


def test_a_mismatched_face_keeps_the_sounds_timing(tmp_path):
    clips_by_key = collect_clips(
        tmp_path,
        "stimuli: [{name: odd, text: bee, face: key}]\nblocks: [{name: b, task: rate, items: [bee, odd]}]",
    )
    matched, mismatched = (clips_by_key[name, "standard", "both"] for name in ("bee", "odd"))
    assert (format_ipa(matched), format_ipa(mismatched)) == ("biː", "kiː")
    assert np.array_equal(matched.sound.samples, mismatched.sound.samples)
    assert [p.start for p in matched.phones] == [p.start for p in mismatched.phones]


def test_a_labelled_recording_moves_the_face_on_its_own_clock(tmp_path):
    write_sound(tmp_path / "mine.wav", TONE)
    write_textgrid(
        tmp_path / "mine.TextGrid", [TimedPhone(PHONES["m"], 0.7, 0.8), TimedPhone(PHONES["uː"], 0.8, 1.2)]
    )
    design = "stimuli: [{name: moo, recording: mine.wav, labels: mine.TextGrid}]\n"
    design += "blocks: [{name: b, task: rate, items: [moo]}]"
    (clip,) = collect_clips(tmp_path, design).values()
    assert find_audible_span(clip.sound)[0] == pytest.approx(clip.onset, abs=0.002)
    assert [timed.start - clip.onset for timed in clip.phones] == pytest.approx([0, 0.1], abs=0.002)
    write_sound(tmp_path / "mine.wav", TONE.crop(0, 1.0))
    assert collect_clips(tmp_path, design, "P2")["moo", "standard", "both"].duration < clip.duration - 0.1


def test_a_clip_keeps_the_release_of_a_stop(tmp_path):
    phones = (TimedPhone(PHONES["t"], 0.1, 0.2, release=0.6), TimedPhone(PHONES["uː"], 0.2, 0.4, 1))
    write_clip(tmp_path / "clip.npz", Clip(0.5, 0.1, None, phones, None))
    assert read_clip(tmp_path / "clip.npz").phones == phones


def test_an_unlabelled_recording_is_aligned(tmp_path):
    speech = speak("fish")
    write_sound(tmp_path / "fish.wav", speech.sound.pad(1, 0))
    design = "stimuli: [{name: fish, recording: fish.wav}]\nblocks: [{name: b, task: rate, items: [fish]}]"
    (clip,) = collect_clips(tmp_path, design).values()
    vowel = speech.phones[1].middle - find_audible_span(speech.sound)[0]
    assert format_ipa(clip) == "fɪʃ"
    assert clip.phones[1].middle - clip.onset == pytest.approx(vowel, abs=0.06)


def test_a_silent_recording_is_rejected_by_name(tmp_path):
    write_sound(tmp_path / "none.wav", Sound.create_silence(1, 16000))
    design = (
        "stimuli: [{name: silence, recording: none.wav}]\nconditions: [{name: c, present: audio}]\n"
        "blocks: [{name: b, task: rate, items: [silence]}]"
    )
    with pytest.raises(GlassheadError, match=r"“silence” cannot be generated.*silent"):
        collect_clips(tmp_path, design)
