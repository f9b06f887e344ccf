import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from glasshead.background import SerialExecutor
from glasshead.errors import GlassheadError
from glasshead.settings import load_settings, update_settings


def remember_key(key):
    update_settings(lambda settings: settings.remembered.update({key: "yes"}))


def test_an_invalid_value_affects_no_other_and_stays_in_the_file(data_directory):
    stored = {"theme": "sepia", "microphone": "USB", "delay_ms": {"": 180, "bad": "x"}, "future": [1]}
    path = data_directory / "settings.json"
    path.write_text(json.dumps(stored))
    settings = load_settings()
    assert (settings.theme, settings.microphone, settings.delay_ms) == ("system", "USB", {"": 180})
    remember_key("view")
    assert json.loads(path.read_text()).items() >= (stored | {"remembered": {"view": "yes"}}).items()


def test_settings_of_a_newer_version_are_not_rewritten(data_directory):
    (data_directory / "settings.json").write_text('{"version": 2}')
    with pytest.raises(GlassheadError, match="newer"):
        remember_key("view")
    assert (data_directory / "settings.json").read_text() == '{"version": 2}'


def test_corrupt_settings_are_kept_under_another_name(data_directory):
    (data_directory / "settings.json").write_text('{"theme": "dark",}')
    remember_key("view")
    assert (data_directory / "settings.corrupt.json").read_text() == '{"theme": "dark",}'
    assert load_settings().remembered == {"view": "yes"}


def test_concurrent_updates_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(remember_key, "abcdefghijkl"))
    assert sorted(load_settings().remembered) == list("abcdefghijkl")


def test_a_background_failure_is_logged_and_later_tasks_run(data_directory):
    with SerialExecutor("example") as executor:
        executor.submit(lambda: 1 / 0)
        assert executor.submit(lambda: 2).result() == 2
    log_text = (data_directory / "errors.log").read_text()
    assert "example thread" in log_text and "ZeroDivisionError" in log_text
