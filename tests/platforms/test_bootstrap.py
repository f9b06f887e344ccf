import runpy
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def bootstrap():
    return runpy.run_path(str(ROOT / "packaging" / "bootstrap.py"))["main"].__globals__


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        (("darwin", "x86_64", "15.1"), "Intel Mac"),
        (("darwin", "arm64", "13.6.9"), "macOS 14.0"),
        (("linux", "x86_64", "2.31"), "glibc 2.34"),
        (("linux", "armv7l", "2.40"), "armv7l"),
        (("win32", "x86", ""), "64-bit"),
        (("darwin", "arm64", "14"), None),
        (("darwin", "arm64", "26.0"), None),
        (("linux", "x86_64", "2.34"), None),
        (("win32", "AMD64", ""), None),
        (("win32", "ARM64", ""), None),
    ],
)
def test_unsupported_platform_is_named(bootstrap, platform, expected):
    error_message = bootstrap["find_platform_error"](*platform)
    assert expected in error_message if expected else error_message is None


@pytest.mark.parametrize(
    ("arguments", "expected_extras"),
    [([], [None]), (["say", "train"], [None]), (["train", "corpus"], [None, "train"])],
)
def test_only_training_installs_the_extra_and_runs_even_if_that_fails(bootstrap, arguments, expected_extras):
    extras, commands = [], []
    bootstrap["install_package"] = lambda extra: extras.append(extra) or extra is None
    bootstrap["exec_command"] = commands.append
    bootstrap["main"](arguments)
    assert (extras, commands) == (expected_extras, [["glasshead", *arguments]])


def test_hmmlearn_is_only_in_the_train_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert "hmmlearn" not in " ".join(project["dependencies"])
    assert "hmmlearn" in " ".join(project["optional-dependencies"]["train"])


def test_packages_are_installed_again_only_after_a_failure_or_a_change(bootstrap, tmp_path):
    requirements, results = [], iter([False, True, True])
    bootstrap["VENV_DIRECTORY"], bootstrap["CONSTRAINTS"] = tmp_path, tmp_path / "constraints.txt"
    bootstrap["create_environment"] = lambda: None
    bootstrap["run_pip_install"] = lambda *arguments: requirements.append(arguments[-1]) or next(results)
    bootstrap["CONSTRAINTS"].write_text("numpy==1")
    assert [bootstrap["install_package"]("test") for _ in range(3)] == [False, True, True]
    assert requirements == [".[test]"] * 2
    bootstrap["CONSTRAINTS"].write_text("numpy==2")
    assert bootstrap["install_package"]("test") and len(requirements) == 3
