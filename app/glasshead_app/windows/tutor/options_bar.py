"""The switches of a lesson: hands-free mode, and a menu with the others."""

from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu, QWidget

from glasshead.tutoring import LessonSession, Mode
from glasshead_app.controllers.practice_options import PracticeOptions
from glasshead_app.widgets.basic import create_button, create_row, set_tooltip

_MENU_FIELDS = ("has_spoken_feedback", "shows_ipa", "is_r_bunched")


class OptionsBar(QWidget):
    option_toggled = pyqtSignal(str, bool)
    """The name of a field of `PracticeOptions`, and its new value."""
    parent_judging_toggled = pyqtSignal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.hands_free = create_button("", icon="microphone-outline")
        self.hands_free.setCheckable(True)
        self.hands_free.setFixedHeight(36)
        self.hands_free.clicked.connect(partial(self.option_toggled.emit, "is_hands_free"))
        menu = QMenu(self)
        self.option_actions = {field: QAction(menu) for field in _MENU_FIELDS}
        for field, action in self.option_actions.items():
            action.triggered.connect(partial(self.option_toggled.emit, field))
        self.parent_action = QAction(menu)
        self.parent_action.triggered.connect(self.parent_judging_toggled)
        for action in (*self.option_actions.values(), self.parent_action):
            action.setCheckable(True)
            menu.addAction(action)
        self.menu_button = create_button("", icon="tune-variant")
        self.menu_button.setStyleSheet("QPushButton::menu-indicator { image: none; width: 0; }")
        self.menu_button.setFixedSize(42, 36)
        self.menu_button.setMenu(menu)
        self.setLayout(create_row(self.menu_button, self.hands_free, spacing=6))

    def show_options(self, options: PracticeOptions, session: LessonSession) -> None:
        """Show the state of each switch, with captions in the feedback language of `session`."""
        labels = session.messages.get_table("labels")
        self.hands_free.setText(f" {labels['hands-free']}")
        self.hands_free.setAccessibleName(labels["hands-free"])
        self.hands_free.setChecked(options.is_hands_free)
        self.menu_button.setAccessibleName(labels["options"])
        set_tooltip(self.menu_button, labels["options"])
        captions = labels["spoken-feedback"], labels["show-ipa"], self.tr("Bunched r (tongue tip down)")
        for (field, action), caption in zip(self.option_actions.items(), captions, strict=True):
            action.setText(caption)
            action.setChecked(getattr(options, field))
        self.parent_action.setText(labels["parent-judges"])
        self.parent_action.setChecked(session.is_parent_judging)
        self.parent_action.setEnabled(session.mode is Mode.AUTOMATIC)
