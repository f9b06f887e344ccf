"""The messages for unexpected exceptions, and `errors.log`."""

import logging
import sys

import pytest

from glasshead.errors import GlassheadError
from glasshead_app.core.error_reporting import to_user_error


def raise_and_catch(error):
    try:
        raise error
    except Exception as caught:
        return caught


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (GlassheadError("As written."), "As written."),
        (MemoryError(), "out of memory"),
        (FileNotFoundError(2, "No such file", "a.wav"), "a.wav cannot be used: No such file"),
    ],
)
def test_an_expected_error_is_explained_and_not_logged(data_directory, error, expected):
    assert expected in str(to_user_error(error))
    assert not (data_directory / "errors.log").exists()


def test_an_unexpected_error_is_logged_privately_with_its_traceback(data_directory):
    log_path = data_directory / "errors.log"
    message = str(to_user_error(raise_and_catch(KeyError("é\udcff"))))
    assert "KeyError" in message and str(log_path) in message
    assert "raise_and_catch" in log_path.read_text("utf-8")
    assert sys.platform == "win32" or log_path.stat().st_mode & 0o077 == 0


def test_a_large_log_is_rotated_and_only_warnings_are_appended(data_directory):
    log_path = data_directory / "errors.log"
    log_path.write_text("x" * 1_000_001)
    logging.getLogger("glasshead.example").info("Not appended.")
    logging.getLogger("glasshead.example").warning("Appended.")
    assert log_path.read_text().strip().endswith("glasshead.example: Appended.")
    assert len(log_path.read_text().strip().splitlines()) == 1
    assert (data_directory / "errors.old.log").stat().st_size == 1_000_001


def test_an_unwritable_log_is_named_in_the_message(data_directory):
    (data_directory / "errors.log").mkdir()
    logging.getLogger("glasshead_app.example").warning("This must not raise.")
    assert "could not be written" in str(to_user_error(raise_and_catch(KeyError())))
