import json

import numpy as np
import pytest
import soundfile

from glasshead.audio import write_sound
from glasshead_app.main import main


@pytest.fixture
def recording_path(tmp_path, synthesize):
    write_sound(tmp_path / "light.wav", synthesize("light"))
    return tmp_path / "light.wav"


def run_judge(capsys, *arguments):
    assert main(["judge", *map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_one_recording_prints_one_object(capsys, recording_path):
    (result,) = run_judge(capsys, recording_path, "--text", "right", "--against", "/L AY1 T/")
    assert (result["file"], result["verdict"], result["closer_to"]) == (
        str(recording_path),
        "error",
        "against",
    )
    assert [(phone["ipa"], phone["heard"]) for phone in result["phones"]] == [
        ("ɹ", "l"),
        ("aɪ", "aɪ"),
        ("t", "t"),
    ]
    assert all(0 <= phone["score"] <= 1 and phone["start"] < phone["end"] for phone in result["phones"])
    assert "tongue" in result["advice"]


def test_plain_output_marks_the_wrong_phone(capsys, recording_path):
    main(["judge", str(recording_path), "--text", "right"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].endswith("error") and ["heard l" in line for line in lines[1:4]] == [True, False, False]


def test_a_list_goes_on_past_bad_rows_in_order(capsys, recording_path):
    (recording_path.parent / "junk.wav").write_text("not a sound")
    rows = [
        "missing.wav\tlight",
        "junk.wav\tlight",
        "light.wav\t",
        "\tlight",
        "light.wav\tlight\tright",
        "light.wav\tlight",
    ]
    listing = recording_path.parent / "takes.tsv"
    listing.write_text("\n".join(["File\tText\tAgainst", *rows]))
    results = run_judge(capsys, "--list", listing)
    assert [result["verdict"] for result in results] == ["unusable"] * 4 + ["correct"] * 2
    for result, cause in zip(results, ["not exist", "corrupt", "nothing to say", "no file"], strict=False):
        assert cause in result["advice"]
    assert results[4]["closer_to"] == "text" and "closer_to" not in results[5]


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
@pytest.mark.parametrize("other_channel", [0, -1])
def test_a_dead_or_inverted_channel_does_not_cancel_the_recording(
    capsys, tmp_path, synthesize, suffix, other_channel
):
    samples = synthesize("light").resample(44_100).samples
    soundfile.write(
        tmp_path / f"recording.{suffix}", np.column_stack([other_channel * samples, samples]), 44_100
    )
    assert run_judge(capsys, tmp_path / f"recording.{suffix}", "--text", "light")[0]["verdict"] == "correct"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.wav", "--text", "light"], "does not exist"),
        (["gone.wav"], "--text"),
        (["--list", "gone.tsv"], "gone.tsv"),
    ],
)
def test_an_error_is_one_sentence_and_a_failing_exit(capsys, arguments, cause):
    assert main(["judge", *arguments]) == 1
    out, err = capsys.readouterr()
    assert not out and cause in err and len(err.splitlines()) == 1


def test_words_and_sentence_scores_are_printed(capsys, tmp_path, synthesize):
    write_sound(tmp_path / "half.wav", synthesize("she sells"))
    (result,) = run_judge(capsys, tmp_path / "half.wav", "--text", "she sells green apples")
    assert [(word["text"], word["status"]) for word in result["words"]][2:] == [
        ("green", "omitted"),
        ("apples", "omitted"),
    ]
    assert result["verdict"] == "error" and "green" in result["advice"]
    assert result["score"] < 0.5 and all(0 <= result[name] <= 1 for name in ("fluency", "prosody"))
    assert [phone["heard"] for phone in result["phones"]][-2:] == [None, None]
