import subprocess

import pytest

from glasshead import GlassheadError
from glasshead.hub import NotOnHubError
from glasshead_app.main import main
from glasshead_app.shell import diagnostics

DATA_CHECK = "Data directory"


def test_doctor_runs_a_check_in_a_subprocess_and_prints_the_fix(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(diagnostics, "CHECKS", {DATA_CHECK: diagnostics.CHECKS[DATA_CHECK]})
    assert main(["doctor"]) == 0
    assert capsys.readouterr().out.startswith(f"ok   {DATA_CHECK}")
    (tmp_path / "file").touch()
    monkeypatch.setenv("GLASSHEAD_DATA", str(tmp_path / "file" / "data"))
    assert main(["doctor"]) == 1
    output = capsys.readouterr().out
    assert "cannot be written" in output and "Set GLASSHEAD_DATA" in output


def test_a_crash_or_a_timeout_fails_only_its_own_check(monkeypatch, capsys):
    def run_fake_subprocess(command, timeout, **_):
        if command[-1] == "Microphone":
            raise subprocess.TimeoutExpired(command, timeout)
        return subprocess.CompletedProcess(
            command, *((-11, b"") if command[-1] == "OpenGL" else (0, b"fine"))
        )

    monkeypatch.setattr(diagnostics.subprocess, "run", run_fake_subprocess)
    assert main(["doctor"]) == 1
    output = capsys.readouterr().out
    assert "FIX  OpenGL: The check crashed." in output and "FIX  Microphone: The check exceeded" in output
    assert output.count("ok   ") == len(diagnostics.CHECKS) - 2


def test_the_models_check_downloads_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("GLASSHEAD_MODELS", str(tmp_path))
    with pytest.raises(GlassheadError, match="is missing from"):
        diagnostics.CHECKS["Models"].run()
    assert not any(tmp_path.rglob("*.*"))


@pytest.mark.parametrize(("unavailable_language", "expected_status"), [("sv-SE", 0), ("en-GB", 1)])
def test_models_uses_the_output_directory_and_requires_only_the_english_voices(
    monkeypatch, tmp_path, capsys, unavailable_language, expected_status
):
    from glasshead.storage.paths import get_models_directory

    def ensure_fake_voice(language, voice, progress):
        if language == unavailable_language:
            raise NotOnHubError(f"{voice} is not offered.")
        return voice

    directories = []
    monkeypatch.setenv("GLASSHEAD_MODELS", str(tmp_path / "default"))
    monkeypatch.setattr(
        "glasshead.assessment.ensure_encoder", lambda _: directories.append(get_models_directory())
    )
    monkeypatch.setattr("glasshead.voice.ensure_voice", ensure_fake_voice)
    assert main(["models", "-o", str(tmp_path / "shared")]) == expected_status
    assert directories == [(tmp_path / "shared").resolve()]
    assert "is not offered" in "".join(capsys.readouterr())
