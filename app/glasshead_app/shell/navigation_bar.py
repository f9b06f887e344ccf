"""The top of the main window: a button for each page, the learner menu and the More menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QApplication, QMenu, QWidget

from glasshead_app.shell.menus import MenuEntry, populate_menu
from glasshead_app.widgets.basic import create_button, create_label, create_row
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons

_MAX_NAME_WIDTH = 110
_STYLE = """
QPushButton { padding: 7px 10px; }
QPushButton:focus { padding: 6px 9px; }
QPushButton:checked:!focus { border-color: transparent; }
QPushButton::menu-indicator { image: none; width: 0; }
"""


@dataclass(frozen=True)
class Destination:
    page_type: type[QWidget]
    title: str
    icon: str
    show: Callable[[], object]


class NavigationBar(QWidget):
    def __init__(self, destinations: Sequence[Destination], menu_entries: Sequence[MenuEntry]) -> None:
        super().__init__()
        self.buttons = {}
        for destination in destinations:
            button = create_button(destination.title, destination.show, icon=destination.icon, role="quiet")
            button.setCheckable(True)
            # A click must not take the focus, or the space bar would press this button and not the page's.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.buttons[destination.page_type] = button
        self.learner_menu, self.more_menu = QMenu(self), QMenu(self)
        populate_menu(self.more_menu, menu_entries)
        self.learner_button = create_button(self.tr("Learner"), icon="account-circle-outline", role="quiet")
        self.menu_button = create_button("", icon="menu", role="quiet", tooltip=self.tr("More"))
        for button, menu in ((self.learner_button, self.learner_menu), (self.menu_button, self.more_menu)):
            button.setMenu(menu)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        logo = create_label()
        logo.setPixmap(QApplication.windowIcon().pixmap(26, 26))
        layout = create_row(
            logo, *self.buttons.values(), None, self.learner_button, self.menu_button, spacing=2
        )
        layout.insertSpacing(1, 10)
        layout.setContentsMargins(16, 8, 14, 8)
        self.setLayout(layout)
        self.setStyleSheet(_STYLE)
        bind_enter_to_buttons(self)

    def select_page(self, page_type: type[QWidget]) -> None:
        """Check the button of `page_type`, if it has one, and uncheck the others."""
        for button_type, button in self.buttons.items():
            button.setChecked(button_type is page_type)

    def show_learner(self, name: str, menu_entries: Sequence[MenuEntry]) -> None:
        """Put `name` on the learner button, and `menu_entries` in its menu."""
        elided = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _MAX_NAME_WIDTH)
        self.learner_button.setText(elided.replace("&", "&&"))
        self.learner_button.setAccessibleName(self.tr("Learner: {name}").format(name=name))
        populate_menu(self.learner_menu, menu_entries)
