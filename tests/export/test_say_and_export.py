"""Renders in processes of their own with no display, as the commands are used."""

import csv
import os
import subprocess
import sys

import av
import numpy as np
import pytest
from PIL import Image

from glasshead.audio import Sound, read_sound
from glasshead.errors import GlassheadError
from glasshead.storage.outputs import generate_directory
from glasshead.text import pronounce
from glasshead.voice import synthesize_silent_speech
from glasshead_app.export.encoding import write_mp4
from glasshead_app.export.film import Studio
from glasshead_app.export.look import Look
from glasshead_app.export.word_list import export_words, read_words
from glasshead_app.main import main
from glasshead_app.windows.export.window import ExportWindow

SMALL = ["--size", "160x120", "--fps", "10"]


def run_command(*arguments):
    headless = {
        name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, "-X", "importtime", "-m", "glasshead_app", *map(str, arguments)]
    process = subprocess.run(command, env=headless, capture_output=True, text=True, timeout=300)
    assert process.returncode == 0, process.stderr[-500:]
    return {line.split("|")[-1].strip() for line in process.stderr.splitlines()}


def decode_video(path):
    with av.open(path) as container:
        frames = [
            (frame.time, frame.to_ndarray(format="rgb24").astype(int)) for frame in container.decode(video=0)
        ]
    return np.array([time for time, _ in frames]), np.array([image for _, image in frames])


def test_say_makes_a_moving_video_with_sound_and_loads_no_window(tmp_path):
    imported = run_command("say", "she sells", "-o", tmp_path / "x.mp4", *SMALL)
    times, frames = decode_video(tmp_path / "x.mp4")
    sound = read_sound(tmp_path / "x.mp4")
    assert frames.shape[1:] == (120, 160, 3)
    assert times[-1] + 0.1 == pytest.approx(sound.duration, abs=0.11)
    assert sound.samples.std() > 0.02
    assert (frames[..., 0] > frames[..., 1] + 70).mean() > 0.03, "the tongue is drawn"
    assert (np.abs(frames - frames[0]) > 40).any(axis=-1).mean(axis=(1, 2)).max() > 0.01, "and it moves"
    assert not imported & {"PyQt6", "sounddevice", "matplotlib", "sklearn"}


@pytest.mark.parametrize("fps", [25, 30, 60])
def test_sound_and_picture_stay_together_through_the_encoder(tmp_path, fps):
    samples = np.zeros(44100, np.float32)
    samples[22050 : 22050 + 2205] = 0.5 * np.sin(np.arange(2205) / 2)
    colour = (200, 90, 100)
    images = (np.full((64, 64, 3), colour if index == fps else 0, np.uint8) for index in range(2 * fps))
    write_mp4(tmp_path / "x.mp4", images, (64, 64), fps, Sound(samples, 22050))
    times, frames = decode_video(tmp_path / "x.mp4")
    with av.open(tmp_path / "x.mp4") as container:
        loud = next(frame for frame in container.decode(audio=0) if np.abs(frame.to_ndarray()).max() > 0.2)
    click = loud.time + np.argmax(np.abs(loud.to_ndarray()[0]) > 0.2) / loud.sample_rate
    flash = frames.sum(axis=(1, 2, 3)).argmax()
    assert (times[flash], click) == pytest.approx((1, 1), abs=0.002)
    assert frames[flash, 32, 32] == pytest.approx(colour, abs=4)


def test_say_makes_a_loop_and_a_still_in_the_view_asked_for(tmp_path):
    run_command("say", "bat", "-o", tmp_path / "x.GIF", "--view", "front", *SMALL)
    run_command("say", "/θ/", "-o", tmp_path / "x.png", "--view", "transparent", *SMALL)
    with Image.open(tmp_path / "x.GIF") as loop, Image.open(tmp_path / "x.png") as still:
        assert (loop.format, loop.info["loop"], loop.info["duration"]) == ("GIF", 0, 100)
        assert loop.n_frames > 5
        front, side = (np.asarray(image.convert("L"), int) for image in (loop, still))
    assert np.abs(front - front[:, ::-1]).mean() < np.abs(side - side[:, ::-1]).mean() / 2


def test_half_speed_is_twice_as_long(tmp_path):
    for name, speed in (("normal", "1"), ("slow", "0,5")):
        assert main(["say", "bat", "-o", str(tmp_path / f"{name}.wav"), "--speed", speed]) == 0
    normal, slow = (read_sound(tmp_path / f"{name}.wav").duration for name in ("normal", "slow"))
    assert slow == pytest.approx(2 * normal, rel=0.02)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bat", "-o", "x.avi"], "must end in"),
        (["", "-o", "x.mp4"], ""),
        (["bat", "-o", "x.mp4", "--speed", "0"], "speed must be"),
        (["bat", "-o", "x.png", "--speed", "nan"], "speed must be"),
        (["bat", "-o", "x.mp4", "--size", "641x480"], "even width"),
        (["bat", "-o", "x.mp4", "--size", "big"], "such as 640x480"),
        (["bat", "-o", "x.gif", "--fps", "0"], "frame rate"),
        (["bat", "-o", "file/x.mp4"], "cannot be written"),
        (["bat", "-o", "x.wav", "--noise", "pink"], "needs --snr"),
        (["bat", "-o", "x.wav", "--snr", "nan"], "snr must be"),
        (["bat", "-o", "x.wav", "--duration", "30"], "cannot last 30.00 s"),
    ],
)
def test_say_rejects_invalid_options_and_writes_no_file(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(["say", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert os.listdir() == ["file"]  # noqa: PTH208


def test_a_word_list_is_exported_as_frames_under_safe_and_distinct_names(tmp_path):
    (tmp_path / "words.txt").write_text("bat\n\nBat\nbat\n/θɪn/\n", "utf-8")
    with generate_directory(tmp_path / "out", "stimuli-png") as earlier_export:
        (earlier_export / "bat").mkdir()
        for number in range(1, 40):
            (earlier_export / "bat" / f"{number:04}.png").touch()
    options = ["--format", "png", "--size", "81x64", "--fps", "5", "--view", "section"]
    run_command("export", tmp_path / "words.txt", "-o", tmp_path / "out", *options)
    with (tmp_path / "out" / "stimuli.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [(row["file"], row["ipa"]) for row in rows] == [("bat", "bæt"), ("Bat-2", "bæt"), ("θɪn", "θɪn")]
    for row in rows:
        directory = tmp_path / "out" / row["file"]
        assert len(list(directory.glob("*.png"))) / 5 == pytest.approx(
            read_sound(directory / "sound.wav").duration, abs=0.2
        )
        with Image.open(directory / "0001.png") as frame:
            assert frame.size == (81, 64)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "bat\r\n\r\n well, yes \r\n"),
        ("a.csv", 'bat\n"well, yes"\n'),
        ("a.csv", "My list;\nNo;WORD\n1;bat\n;\n2;well, yes\n"),
        ("a.tsv", "words\nbat\nwell, yes\n"),
    ],
)
def test_word_lists_as_people_save_them_are_the_same(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert [word for _, word in read_words(tmp_path / name)] == ["bat", "well, yes"]


def test_an_interrupted_export_leaves_the_earlier_one_unchanged(tmp_path):
    def interrupt_at_second_word(fraction_complete, description):
        if fraction_complete >= 0.5:
            raise KeyboardInterrupt

    words, directory = [pronounce("bat"), pronounce("bet")], tmp_path / "out"
    export_words(words[:1], directory, "wav", Look())
    expected = {path.name: path.read_bytes() for path in directory.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        export_words(words, directory, "wav", Look(), speed=0.5, progress=interrupt_at_second_word)
    assert {path.name: path.read_bytes() for path in directory.iterdir()} == expected


def test_a_sheet_with_several_columns_must_name_the_words(tmp_path):
    (tmp_path / "a.csv").write_text("1,bat\n2,bet\n")
    with pytest.raises(GlassheadError, match="no column headed “word”"):
        read_words(tmp_path / "a.csv")


def test_the_export_window_shows_progress_and_names_a_bad_line(qtbot, tmp_path):
    window = ExportWindow("bat\n/§/")
    qtbot.addWidget(window)
    for name, typed in (("size", "96x64"), ("fps", "10")):
        window.form.editors[name].setText(typed)
    window.form.editors["silent"].setChecked(True)
    window.export_to_directory(tmp_path)
    qtbot.waitUntil(lambda: bool(window.outcome.text()), timeout=120_000)
    assert window.outcome.text().startswith("The list, line 2: ")
    window.words.setPlainText("bat")
    window.export_to_directory(tmp_path)
    qtbot.waitUntil(lambda: bool(window.outcome.text()), timeout=120_000)
    assert window.bar.value() > 50
    with av.open(tmp_path / "bat.mp4") as container:
        assert [(stream.type, stream.codec_context.width) for stream in container.streams] == [("video", 96)]


def test_noise_and_equal_durations_give_files_of_one_length(tmp_path):
    (tmp_path / "words.txt").write_text("bit\nstrange\n")
    rows = {}
    for name, options in (("noise", ["--snr", "-6", "--noise", "Pink"]), ("equal", ["--equal-durations"])):
        assert (
            main(
                [
                    "export",
                    str(tmp_path / "words.txt"),
                    "-o",
                    str(tmp_path / name),
                    "--format",
                    "wav",
                    *options,
                ]
            )
            == 0
        )
        with (tmp_path / name / "stimuli.csv").open(encoding="utf-8-sig") as file:
            rows[name] = list(csv.DictReader(file))
        assert len({len(read_sound(tmp_path / name / row["file"]).samples) for row in rows[name]}) == 1
    short, long = (float(row["offset"]) for row in rows["noise"])
    assert long - short > 2 * abs(np.subtract(*(float(row["offset"]) for row in rows["equal"])))
    assert read_sound(tmp_path / "noise" / "bit.wav").crop(0.05, 0.3).samples.std() == pytest.approx(
        0.1, rel=0.25
    )
    assert main(["say", "bit", "-o", str(tmp_path / "bit.wav"), "--duration", "0,7"]) == 0
    assert read_sound(tmp_path / "bit.wav").duration == pytest.approx(1.5, abs=0.001)


def test_the_method_and_the_speaker_reach_the_animation(tmp_path):
    speech = synthesize_silent_speech(pronounce("key"))
    tongues = [
        Studio(Look(method=method, coils_only=True))
        ._animate_speech(speech)
        .at(speech.phones[1].middle)
        .tongue
        for method in ("best", "dominance")
    ]
    assert np.abs(tongues[0] - tongues[1]).max() > 0.2
    with pytest.raises(GlassheadError, match="speaker"):
        Studio(Look(speaker=tmp_path)).write(speech, tmp_path / "key.png")
