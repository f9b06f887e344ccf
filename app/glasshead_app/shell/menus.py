"""The learner menu and the More menu."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from PyQt6.QtCore import QCoreApplication
from PyQt6.QtGui import QAction, QActionGroup
from PyQt6.QtWidgets import QMenu

from glasshead.tutoring import load_learner_keys
from glasshead_app.core.theme import apply_theme, theme
from glasshead_app.core.ui_state import queue_settings_update

type ThemeChoice = Literal["system", "light", "dark"]


@dataclass(frozen=True)
class Command:
    title: str
    run: Callable[[], object]
    key_name: str = ""
    """The name in `load_learner_keys` of the key to display. The window binds it."""
    is_checked: bool | None = None
    """For one of several exclusive options, whether it is the current one."""


@dataclass(frozen=True)
class Submenu:
    title: str
    entries: Sequence[MenuEntry]


type MenuEntry = Command | Submenu | None
"""None is a separator."""


def populate_menu(menu: QMenu, entries: Sequence[MenuEntry]) -> None:
    """Replace the contents of `menu` with `entries`."""
    menu.clear()
    options = QActionGroup(menu)
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            submenu = QMenu(entry.title, menu)
            populate_menu(submenu, entry.entries)
            menu.addMenu(submenu)
        else:
            key = f"\t{load_learner_keys()[entry.key_name]}" if entry.key_name else ""
            action = QAction(entry.title.replace("&", "&&") + key, menu)
            action.triggered.connect(lambda _, run=entry.run: run())
            if entry.is_checked is not None:
                action.setCheckable(True)
                action.setChecked(entry.is_checked)
                options.addAction(action)
            menu.addAction(action)


def create_options[T](titles: Mapping[T, str], current: T, select: Callable[[T], object]) -> list[MenuEntry]:
    """Return an exclusive command for each value of `titles`, which calls `select` with its key."""
    return [Command(title, partial(select, key), is_checked=key == current) for key, title in titles.items()]


def create_theme_submenu() -> Submenu:
    """Return the choice between the system's, the light and the dark theme."""
    titles: dict[ThemeChoice, str] = {
        "system": QCoreApplication.translate("Theme", "As the system"),
        "light": QCoreApplication.translate("Theme", "Light"),
        "dark": QCoreApplication.translate("Theme", "Dark"),
    }
    commands = [
        Command(title, partial(_select_theme, key), is_checked=key == theme.choice)
        for key, title in titles.items()
    ]
    return Submenu(QCoreApplication.translate("Theme", "Theme"), commands)


def _select_theme(choice: ThemeChoice) -> None:
    apply_theme(choice)
    queue_settings_update(lambda settings: setattr(settings, "theme", choice))
