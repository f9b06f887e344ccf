"""UI state that persists between runs. A failure to save it is only logged."""

from collections.abc import Callable
from contextlib import suppress

from glasshead.background import SerialExecutor
from glasshead.errors import GlassheadError
from glasshead.lessons import Lesson, load_default_lesson, load_lesson
from glasshead.settings import Settings, load_settings, update_settings

_writer = SerialExecutor("settings")


def load_ui_state(name: str) -> str:
    """Return the value stored under `name`, or an empty string."""
    return load_settings().remembered.get(name, "")


def save_ui_state(name: str, value: str) -> None:
    """Store `value` under `name`, on the settings writer's thread."""
    queue_settings_update(lambda settings: settings.remembered.update({name: value}))


def queue_settings_update(change: Callable[[Settings], object]) -> None:
    """Run `update_settings(change)` on the settings writer's thread."""
    _writer.submit(update_settings, change)


def load_last_lesson() -> Lesson:
    """Return the lesson that was opened last, or the default lesson if that cannot be loaded."""
    with suppress(GlassheadError):
        if path := load_ui_state("lesson"):
            return load_lesson(path)
    return load_default_lesson()
