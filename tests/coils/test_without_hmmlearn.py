import sys

import pytest
from synthetic_speaker import create_timed_phones, write_corpus

from glasshead.coils import load_speaker, synthesize
from glasshead.errors import GlassheadError
from glasshead_app.main import main


@pytest.fixture
def corpus(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "hmmlearn", None)
    monkeypatch.setattr("glasshead.coils.context_model._MEMBERS", 1)
    return str(write_corpus(tmp_path / "corpus", 3))


def test_train_makes_the_other_methods_and_names_what_is_missing(corpus, tmp_path, capsys):
    assert main(["train", corpus, "-o", str(tmp_path / "speaker")]) == 0
    assert "hmmlearn is not installed" in capsys.readouterr().out
    speaker, phones = load_speaker(tmp_path / "speaker"), create_timed_phones("s ɑ")
    for method in ("best", "dominance"):
        heights = synthesize(phones, method=method, speaker=speaker)["T1"][:, 2]
        assert heights.max() - heights.min() > 3
    with pytest.raises(GlassheadError, match="hmmlearn"):
        synthesize(phones, method="hmm", speaker=speaker)
    assert len(synthesize(phones, method="hmm")) == 51  # The built-in speaker needs no hmmlearn.


def test_evaluate_omits_the_hmm_row(corpus, tmp_path, capsys):
    assert main(["evaluate", corpus, "-o", str(tmp_path / "plots")]) == 0
    output = capsys.readouterr().out
    assert "Dominance" in output and "HMM" not in output and "hmmlearn is not installed" in output
