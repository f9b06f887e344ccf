"""The wizard panel: one narrow column that fits beside the learner's window, and an optional full key map."""

from collections.abc import Callable
from functools import partial
from typing import override

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PyQt6.QtWidgets import QButtonGroup, QLineEdit, QSizePolicy, QWidget

from glasshead.errors import GlassheadError
from glasshead.text import pronounce
from glasshead.tutoring import Feedback, Mode, WizardKeys, create_typed_feedback, load_learner_keys
from glasshead_app.controllers.lesson_controller import MAX_TYPED_LENGTH, LessonController
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import (
    create_button,
    create_card,
    create_column,
    create_label,
    create_row,
    set_tooltip,
)
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons, bind_shortcut, is_typing
from glasshead_app.windows.wizard.action_labels import get_action_label, get_action_labels
from glasshead_app.windows.wizard.feedback_buttons import FeedbackButtons, create_button_grid
from glasshead_app.windows.wizard.history import History
from glasshead_app.windows.wizard.key_button import KeyButton, KeyDialog
from glasshead_app.windows.wizard.monitor import Monitor
from glasshead_app.windows.wizard.report import AgreementReport
from glasshead_app.windows.wizard.shortlist import Shortlist

COMPACT_WIDTH, EXPANDED_WIDTH = 380, 1260
_MARGIN = 8
_MODE_TITLES = {
    Mode.WIZARD: "I decide",
    Mode.BLIND: "Blind",
    Mode.CONFIRM: "I confirm",
    Mode.AUTOMATIC: "Automatic",
}
_VERDICT_NAMES = ("accept", "encourage", "repeat", "unsure", "move-on", "next")
_LEARNER_KEY_NAMES = ("record", "repeat", "slow", "listen", "difference", "previous-word", "next-word")
"""The learner's keys that also work while the panel has the focus."""


class WizardPanel(QWidget):
    """Supervises `controller`. `learner_actions` holds the callback of each of the learner's keys, by name."""

    devices_requested = pyqtSignal()

    def __init__(
        self, controller: LessonController, learner_actions: dict[str, Callable[[], object]]
    ) -> None:
        super().__init__()
        self.setWindowTitle("Glasshead wizard")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._controller = controller
        self.monitor, self.shortlist = Monitor(), Shortlist()
        self.feedback_buttons, self.history = FeedbackButtons(), History()
        self.learner_label, self.prefetch_label = create_label("", "heading"), create_label("", "caption")
        self.message_label = create_label("", "warning", wrap=True)
        self.sentence_field = QLineEdit()
        self.sentence_field.setMaxLength(MAX_TYPED_LENGTH)
        self.sentence_field.setPlaceholderText("Your own sentence")
        self.sentence_field.setAccessibleName("A sentence of your own; Enter speaks it")
        self.buttons = {
            name: KeyButton(get_action_label(name)) for name in (*_VERDICT_NAMES, "type", "cancel")
        }
        self.buttons |= self.feedback_buttons.buttons | self.monitor.buttons
        self.mode_buttons = {
            mode: create_button(title, partial(controller.set_mode, mode))
            for mode, title in _MODE_TITLES.items()
        }
        set_tooltip(
            self.mode_buttons[Mode.BLIND], "You decide, with the tutor's scores and suggestion hidden"
        )
        self.expand_button = create_button("All keys", icon="keyboard-outline", role="quiet")
        self.rebind_button = create_button("Change keys", self._toggle_rebinding, role="quiet")
        self.report_button = create_button(
            "", self._open_report, icon="scale-balance", role="quiet", tooltip="Agreement"
        )
        self._key_map = QWidget()
        self._build_layout()
        self.show_message("")
        self.keys = self._load_keys()
        self._shortcuts: dict[str, QShortcut] = {}
        self._bind_keys(learner_actions)
        self._connect_signals()
        self.resize(COMPACT_WIDTH, 690)
        self.setFocus()
        controller.is_supervised = True
        controller.refresh()

    def _build_layout(self) -> None:
        mode_group = QButtonGroup(self)
        for button in (*self.mode_buttons.values(), self.expand_button, self.rebind_button):
            button.setCheckable(True)
        for button in self.mode_buttons.values():
            mode_group.addButton(button)
            button.setStyleSheet("QPushButton { padding: 4px 2px; }")
        for name in _VERDICT_NAMES:
            self.buttons[name].setFixedHeight(32)
        for name in ("type", "cancel"):
            self.buttons[name].setFixedSize(84, 32)
        self.learner_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        headphones = create_button(
            "", self.devices_requested.emit, icon="headphones", role="quiet", tooltip="Headphones"
        )
        header = create_row(self.learner_label, headphones, self.report_button, self.expand_button, spacing=0)
        header.setStretch(0, 1)
        main_layout = create_column(
            header,
            create_row(*self.mode_buttons.values(), spacing=4),
            self.message_label,
            self.monitor,
            create_button_grid([self.buttons[name] for name in _VERDICT_NAMES], 3),
            self.shortlist,
            create_row(self.buttons["type"], self.sentence_field, self.buttons["cancel"], spacing=4),
            spacing=6,
        )
        main_layout.setStretchFactor(self.shortlist, 1)
        main_column = QWidget()
        main_column.setLayout(main_layout)
        main_column.setFixedWidth(COMPACT_WIDTH - 2 * _MARGIN)
        tongue_card = create_card(create_column(self.monitor.tongue_view, margin=8))
        tongue_card.setFixedWidth(340)
        key_layout = create_column(
            create_row(self.prefetch_label, None, self.rebind_button),
            self.feedback_buttons,
            create_row(tongue_card, self.history),
        )
        key_layout.setStretch(2, 1)
        self._key_map.setLayout(key_layout)
        self._key_map.hide()
        self.setLayout(create_row(main_column, self._key_map, spacing=14, margin=_MARGIN))

    def _bind_keys(self, learner_actions: dict[str, Callable[[], object]]) -> None:
        for name, button in self.buttons.items():
            button.clicked.connect(lambda _, name=name: self._on_button_clicked(name))
            self._shortcuts[name] = bind_shortcut(
                self, "", partial(self._on_key_pressed, name), is_global=True
            )
        self._update_key_labels()
        for name in _LEARNER_KEY_NAMES:
            bind_shortcut(self, load_learner_keys()[name], learner_actions[name])
        bind_shortcut(self, "Esc", self.setFocus)
        bind_enter_to_buttons(self)

    def _connect_signals(self) -> None:
        self.sentence_field.returnPressed.connect(self._send_typed_sentence)
        self.shortlist.feedback_clicked.connect(self._on_button_clicked)
        self.expand_button.toggled.connect(self._set_expanded)
        self.monitor.phone_selected.connect(self._refresh_widgets)
        self.monitor.player.error_occurred.connect(self.show_message)
        self._controller.changed.connect(self._refresh_widgets)
        self._controller.error_occurred.connect(self._show_controller_error)
        self._controller.step_cache.progress_changed.connect(self._show_prefetch_progress)

    def _set_expanded(self, is_expanded: bool) -> None:
        """Show or hide the key map. The window grows to the left if the screen ends at its right."""
        if not is_expanded and self.rebind_button.isChecked():
            self.rebind_button.click()
        if is_expanded:
            self._compact_position = self.pos()
        self._key_map.setVisible(is_expanded)
        if layout := self.layout():
            layout.activate()
        self.resize(EXPANDED_WIDTH if is_expanded else COMPACT_WIDTH, self.height())
        if not is_expanded:
            self.move(self._compact_position)
        elif screen := self.screen():
            area = screen.availableGeometry()
            self.move(max(area.left(), min(self.x(), area.right() - self.width())), self.y())

    def show_message(self, message: object) -> None:
        """Show `str(message)` as a warning; an empty one hides it."""
        self.message_label.setText(str(message))
        self.message_label.setVisible(bool(str(message)))

    def _show_controller_error(self, topic: str, message: str) -> None:
        self.show_message(message)

    def _show_prefetch_progress(self) -> None:
        pending_count = self._controller.step_cache.pending_count
        self.prefetch_label.setText(f"Preparing the voice: {pending_count} to go" if pending_count else "")

    def _refresh_widgets(self) -> None:
        session, profile = self._controller.session, self._controller.profile
        self.mode_buttons[self._controller.mode].setChecked(True)
        self.learner_label.setText(profile.name if profile else "")
        if session is None:
            return
        self.monitor.show_session(session)
        self.history.show_events(session.history)
        suggestion = session.pending.suggestion if session.pending and session.mode is Mode.CONFIRM else None
        suggested_name = suggestion.name if suggestion else None
        options, is_rebinding = self.monitor.get_feedback_options(session), self.rebind_button.isChecked()
        self.shortlist.show_options(options, self.keys.bindings, suggested_name)
        self.feedback_buttons.show_options(options, is_rebinding=is_rebinding)
        for name, button in self.buttons.items():
            button.set_highlighted(name in (suggested_name, "suggestion"))
        self.buttons["accept"].setEnabled(session.can_accept or is_rebinding)
        self.buttons["cancel"].setEnabled(session.can_cancel or is_rebinding)
        if is_rebinding:
            for button in self.monitor.buttons.values():
                button.setEnabled(True)

    # Sending

    def _on_key_pressed(self, name: str) -> None:
        if not is_typing():
            self.run_action(name)

    def _on_button_clicked(self, name: str) -> None:
        self._open_key_dialog(name) if self.rebind_button.isChecked() else self.run_action(name)

    def run_action(self, name: str) -> None:
        """Perform the action `name` of `WizardKeys.bindings`, if it applies in the session's state."""
        session = self._controller.session
        if session is None:
            return
        suggestion = session.pending.suggestion if session.pending else None
        if name == "cancel":
            session.cancel_feedback()
        elif name == "replay":
            self.monitor.replay_attempt()
        elif name == "type":
            self.activateWindow()
            self.sentence_field.setFocus()
        elif suggestion and self._is_confirmation(name, suggestion):
            session.give_feedback(suggestion, "wizard")
        elif feedback := self.monitor.get_feedback_options(session).build_feedback(name):
            session.give_feedback(feedback, "wizard")

    def _is_confirmation(self, name: str, suggestion: Feedback) -> bool:
        """The key of the highlighted button also sends `suggestion`, with the suggestion's own text."""
        mode = self._controller.mode
        if name == "suggestion":
            return mode in (Mode.CONFIRM, Mode.AUTOMATIC)
        return name == suggestion.name and mode is Mode.CONFIRM and self.monitor.selected_phone_index is None

    def _send_typed_sentence(self) -> None:
        session, feedback = self._controller.session, create_typed_feedback(self.sentence_field.text())
        if session is None:
            return

        def send_feedback(_: object) -> None:
            self.show_message("")
            self.sentence_field.clear()
            self.setFocus()
            session.give_feedback(feedback, "wizard")

        # Validated first, so that an error appears here and not in the learner's window.
        validate = partial(
            pronounce, feedback.text, session.messages.voice_language or session.lesson.language
        )
        run_in_background(self, validate, send_feedback, self.show_message)

    # Keys

    def _load_keys(self) -> WizardKeys:
        try:
            return WizardKeys.load()
        except GlassheadError as error:
            self.show_message(error)
            return WizardKeys()

    def _update_key_labels(self) -> None:
        for name, button in self.buttons.items():
            button.set_key(self.keys.bindings[name])
            self._shortcuts[name].setKey(QKeySequence(self.keys.bindings[name]))

    def _toggle_rebinding(self) -> None:
        self.show_message("Choose a button to give it another key." if self.rebind_button.isChecked() else "")
        self._refresh_widgets()

    def _open_key_dialog(self, name: str) -> None:
        def rebind_key(key: str) -> None:
            self.keys.bind(name, key, get_action_labels())
            self._update_key_labels()
            self._refresh_widgets()
            run_in_background(self, self.keys.save, lambda _: None, self.show_message)

        KeyDialog(get_action_label(name), rebind_key, self).open()

    def _open_report(self) -> None:
        AgreementReport(self._controller, self).show()

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        """Return to automatic mode, so that the learner is never left waiting."""
        self._controller.is_supervised = False
        self._controller.set_mode(Mode.AUTOMATIC)
        self.monitor.player.close()
        super().closeEvent(a0)
