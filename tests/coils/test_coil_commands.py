import json
import re

import numpy as np
import pytest
from synthetic_speaker import REST, create_utterance, write_corpus

from glasshead.audio import write_sound
from glasshead.coils import load_speaker, synthesize
from glasshead.phones import PHONES
from glasshead.recordings import read_recording, write_coils
from glasshead.voice import speak
from glasshead_app.main import main


def run_command(*arguments):
    return main([str(argument) for argument in arguments])


def test_train_then_coils_follows_unseen_labels_in_the_speakers_coordinates(tmp_path, capsys):
    corpus = write_corpus(tmp_path / "corpus", 9)
    unseen = tmp_path / "unseen"
    unseen.mkdir()
    (corpus / "008.TextGrid").rename(unseen / "008.TextGrid")
    (corpus / "000.csv").write_text((corpus / "000.csv").read_text()[:-30])
    assert run_command("train", corpus, "-o", tmp_path / "speaker") == 0
    output = capsys.readouterr().out
    assert "000.csv is truncated" in output and "from 7 recordings" in output and "No data for ɪ" in output
    assert (
        run_command("coils", "--labels", unseen, "--speaker", tmp_path / "speaker", "-o", tmp_path / "out")
        == 0
    )
    made, real = read_recording(tmp_path / "out" / "008.csv").trajectory, create_utterance(8).trajectory
    assert made.times[-1] == pytest.approx(real.duration)
    assert (
        np.abs(made.sample_at(real.times) - real.positions).mean()
        < 0.2 * np.abs(real.positions - REST).mean()
    )


def test_coils_goes_on_past_a_bad_label_file_and_spares_the_measurements(tmp_path, capsys):
    corpus = write_corpus(tmp_path / "corpus", 2)
    measured = (corpus / "001.csv").read_bytes()
    assert run_command("coils", "--labels", corpus, "-o", corpus) == 1
    assert "overwritten" in capsys.readouterr().err and (corpus / "001.csv").read_bytes() == measured
    (corpus / "000.TextGrid").write_text("nonsense")
    assert run_command("coils", "--labels", corpus, "--method", "hmm", "-o", tmp_path / "out") == 1
    assert "000.TextGrid" in capsys.readouterr().err
    assert [path.name for path in (tmp_path / "out").glob("*.csv")] == ["001.csv"]


def test_coils_of_a_text_raises_the_back_of_the_tongue_for_k(tmp_path):
    assert run_command("coils", "/AA K AA/", "-o", tmp_path / "aka.csv") == 0
    made = read_recording(tmp_path / "aka.csv").trajectory
    assert len(made.coils) == 9 and np.ptp(made["T3"][:, 2]) > 6


def test_evaluate_prints_the_tables_and_saves_the_plots(tmp_path, capsys):
    assert run_command("evaluate", write_corpus(tmp_path / "corpus", 2), "-o", tmp_path / "plots") == 0
    printed = capsys.readouterr().out
    still, best = (
        float(re.search(rf"{re.escape(row)} +([\d.]+)", printed)[1])
        for row in ("Standing still", "Context (best)")
    )
    assert best < still and "Table 1" in printed and "Table 2" in printed and "T3_z" in printed
    assert {path.name for path in (tmp_path / "plots").glob("[!.]*")} == {
        "errors-by-coil.png",
        "trajectories.png",
    }


def test_train_aligns_sound_that_has_text_but_no_labels(tmp_path, capsys):
    speech = speak("She parks the car")
    write_sound(tmp_path / "a.wav", speech.sound)
    write_coils(tmp_path / "a.csv", synthesize(speech.phones, duration=speech.sound.duration))
    (tmp_path / "a.txt").write_text("She parks the car.")
    assert run_command("train", tmp_path, "-o", tmp_path / "speaker") == 0
    assert "model-labelled" in capsys.readouterr().out
    speaker = load_speaker(tmp_path / "speaker")
    assert speaker.token_counts["k"] == 2
    assert speaker.get_target(PHONES["k"])["T3"][2] > speaker.get_target(PHONES["ɑ"])["T3"][2] + 3


def test_train_names_what_a_folder_lacks(tmp_path, capsys):
    assert run_command("train", tmp_path, "-o", tmp_path / "speaker") == 1
    assert "no coil files" in capsys.readouterr().err
    (write_corpus(tmp_path, 1) / "000.TextGrid").unlink()
    assert run_command("train", tmp_path, "-o", tmp_path / "speaker") == 1
    assert "phone labels" in capsys.readouterr().err and not (tmp_path / "speaker").exists()


def test_inspect_says_what_it_assumes_of_a_headerless_pos(tmp_path, capsys):
    values = np.random.default_rng(0).uniform(9, 10, (100, 12, 7)).astype("<f4")
    values[40:80, 2] = np.nan
    values.tofile(tmp_path / "sweep.pos")
    assert run_command("inspect", tmp_path / "sweep.pos", "--json") == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["frames"], facts["rate"], facts["dropouts"]) == (100, 200, 1)
    assert facts["channels"][2]["gaps"] == [[0.2, 0.4]]
    assert run_command("inspect", tmp_path / "sweep.pos") == 0
    assert "AG500's 12 sensors at 200 Hz" in capsys.readouterr().out
