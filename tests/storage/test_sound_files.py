import av
import numpy as np
import pytest
import soundfile

from glasshead.audio import Sound, read_sound, write_sound
from glasshead.errors import GlassheadError


def create_tone(rate):
    return (0.5 * np.sin(2 * np.pi * 300 * np.arange(rate) / rate)).astype("f4")


def assert_is_the_tone(sound):
    assert sound.duration == pytest.approx(1, abs=0.06)
    assert sound.samples.std() == pytest.approx(0.354, abs=0.03)
    assert np.abs(np.fft.rfft(sound.samples)).argmax() / sound.duration == pytest.approx(300, abs=2)


@pytest.mark.parametrize(
    ("name", "rate", "subtype"),
    [
        ("a.wav", 8000, "PCM_U8"),
        ("a.wav", 96000, "PCM_24"),
        ("a.wav", 44100, "DOUBLE"),
        ("ä 音:%d.flac", 22050, "PCM_16"),
        ("a.ogg", 32000, "VORBIS"),
        ("a.ogg", 48000, "OPUS"),
        ("a.mp3", 44100, "MPEG_LAYER_III"),
    ],
)
def test_common_formats(tmp_path, name, rate, subtype):
    soundfile.write(tmp_path / name, create_tone(rate), rate, subtype)
    assert_is_the_tone(read_sound(tmp_path / name))


def test_m4a(tmp_path):
    with av.open(str(tmp_path / "a.m4a"), "w") as container:
        stream = container.add_stream("aac", rate=44100, layout="mono")
        frame = av.AudioFrame.from_ndarray(create_tone(44100)[None], format="flt", layout="mono")
        frame.sample_rate = 44100
        container.mux([*stream.encode(frame), *stream.encode(None)])
    assert_is_the_tone(read_sound(tmp_path / "a.m4a"))


@pytest.mark.parametrize("left", [0, -1])
def test_a_dead_or_inverted_channel_cancels_nothing(tmp_path, left):
    soundfile.write(tmp_path / "a.wav", np.stack([left * create_tone(16000), create_tone(16000)], 1), 16000)
    assert_is_the_tone(read_sound(tmp_path / "a.wav"))


def test_bad_files_name_the_cause(tmp_path):
    write_sound(tmp_path / "long.wav", Sound.create_silence(3, 8000))
    (tmp_path / "text.wav").write_text("#EXTM3U\n#EXTINF:3,\nlong.wav\n")
    for name, cause in [
        ("long.wav", "limit of 2 seconds"),
        ("text.wav", "not a WAV"),
        ("no.wav", "does not exist"),
    ]:
        with pytest.raises(GlassheadError, match=cause):
            read_sound(tmp_path / name, max_seconds=2)
