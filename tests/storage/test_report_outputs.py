from unittest.mock import Mock

from glasshead_app.main import main
from glasshead_app.widgets.forms import QFileDialog, select_file_to_save


def test_a_report_does_not_replace_any_of_its_inputs(tmp_path, capsys):
    files = {
        "sheet.csv": "learner,word,file,palate\nA,rik,tongue.csv,palate.csv\n",
        "tongue.csv": "x,y\n20,41\n30,47\n40,50\n50,47\n60,41\n",
        "palate.csv": "x,y\n24,60\n44,67\n64,59\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for name, text in files.items():
        assert main(["study", "ultrasound", str(tmp_path / "sheet.csv"), "--csv", str(tmp_path / name)]) == 1
        assert "is an input" in capsys.readouterr().err
        assert (tmp_path / name).read_text() == text


def test_an_added_suffix_does_not_select_an_existing_file_unconfirmed(tmp_path, monkeypatch):
    (tmp_path / "week.lesson").write_text("earlier")
    answers = iter([str(tmp_path / "week"), ""])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (next(answers), ""))
    assert select_file_to_save(None, "Share", "week.lesson") is None


def test_results_do_not_replace_their_design(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("glasshead.analysis.read_results", Mock())
    design = tmp_path / "design.yaml"
    design.write_text("title: Pilot")
    assert main(["results", str(design), "--csv", str(design)]) == 1
    assert "is an input" in capsys.readouterr().err
