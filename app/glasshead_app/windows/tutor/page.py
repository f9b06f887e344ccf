"""The lesson page: the item list, the head, the current item and the subtitle bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import override

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFocusEvent, QHideEvent, QShowEvent
from PyQt6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from glasshead.audio.files import SOUND_SUFFIXES
from glasshead.lessons import Lesson, load_lesson
from glasshead.progress import Profile, Store
from glasshead.tutoring import (
    Control,
    LessonCondition,
    LessonSession,
    Mode,
    load_learner_keys,
    load_unsupervised_keys,
)
from glasshead.tutoring.presentation import PrimaryAction, get_primary_action
from glasshead.tutoring.sentence_results import has_sentence_view
from glasshead_app.controllers.lesson_controller import LessonController
from glasshead_app.core.jobs import run_in_background
from glasshead_app.core.theme import theme
from glasshead_app.widgets.basic import create_card, create_column, create_row
from glasshead_app.widgets.file_drop import get_dropped_path
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons, bind_shortcut
from glasshead_app.windows.tutor.controls import Controls
from glasshead_app.windows.tutor.head_panel import HeadPanel
from glasshead_app.windows.tutor.notification_controller import NotificationController
from glasshead_app.windows.tutor.notifications import NotificationArea
from glasshead_app.windows.tutor.options_bar import OptionsBar
from glasshead_app.windows.tutor.sentence_panel import SentencePanel
from glasshead_app.windows.tutor.subtitle_bar import SubtitleBar
from glasshead_app.windows.tutor.summary import Summary
from glasshead_app.windows.tutor.teaching_card import TeachingCard
from glasshead_app.windows.tutor.word_card import WordCard
from glasshead_app.windows.tutor.word_list import WordList

_WORD_PANEL_WIDTH, _SENTENCE_PANEL_WIDTH = 320, 560
_ANSWER_INDEX_BY_CONTROL = {Control.REPEAT: 0, Control.SLOW: 1}


class LessonPage(QWidget):
    """Runs lessons. While it is hidden, it neither plays nor records, and its keys are inactive."""

    lesson_finished = pyqtSignal()
    """All of the lesson is on disk. A focused page emits it only when the learner leaves the summary."""
    continue_requested = pyqtSignal()
    """The large button was pressed on the summary."""
    devices_requested = pyqtSignal()
    closed = pyqtSignal()

    def __init__(
        self,
        store: Store,
        profile: Profile | None = None,
        *,
        mode: Mode = Mode.AUTOMATIC,
        focused: bool = False,
        condition: LessonCondition | None = None,
    ) -> None:
        """Create the page without a lesson.

        Parameters
        ----------
        store, profile
            Where attempts are saved, and for whom; None selects the store's current profile.
        mode
            Who selects the feedback.
        focused
            Whether it is a study's lesson, which offers no skipping, typing or options.
        condition
            The study's manipulation. It implies `focused`.
        """
        super().__init__()
        self.setAcceptDrops(True)
        condition = condition or (LessonCondition() if focused else None)
        self.focused = condition is not None
        self._continue_label = ""
        self._was_finished = False
        self.head_panel, self.notifications, self.words = HeadPanel(condition), NotificationArea(), WordList()
        self.controls, self.bar = Controls(), SubtitleBar()
        self.teaching_card, self.summary, self.options_bar = TeachingCard(), Summary(), OptionsBar()
        self.controller = LessonController(
            self.head_panel.speech_player, store, profile, mode, condition, self
        )
        self.sentence_panel = SentencePanel(self.controller)
        self.card = WordCard(self.sentence_panel)
        self._notification_controller = NotificationController(self.controller, self.notifications)
        self._create_layout()
        self._connect_signals()
        actions = self.get_key_actions()
        for name, key in load_learner_keys().items():
            if name in actions:
                bind_shortcut(self, key, actions[name])
        self._unsupervised_shortcuts = [
            bind_shortcut(self, key, actions[name]) for name, key in load_unsupervised_keys().items()
        ]
        bind_enter_to_buttons(self)
        self._apply_head_appearance()

    def open_lesson(
        self,
        lesson: Lesson | Callable[[], Lesson],
        *,
        auto_start: bool = False,
        is_review: bool = False,
        first_index: int | None = None,
    ) -> None:
        """Open `lesson`, or the one that it returns on a worker thread. See `LessonController.open`."""
        load = (lambda: lesson) if isinstance(lesson, Lesson) else lesson
        self.controller.open(load, auto_start=auto_start, is_review=is_review, first_index=first_index)

    def set_continue_label(self, text: str) -> None:
        """Set the caption of the large button on the summary; an empty `text` restores the default."""
        self._continue_label = text
        self._refresh()

    def explain_controls(self) -> None:
        """Play the introduction to the controls, then the current item."""
        self.controller.start(include_instructions=True)

    def reload_devices(self) -> None:
        """Apply the audio devices that are now in the settings."""
        self.controller.step_player.player.set_device()
        self.controller.check_devices()

    def select_audio_file(self) -> None:
        """Ask for a sound file, and assess it as an attempt at the current item."""
        self.controller.interrupt_and_run(LessonSession.stop_playback)
        patterns = " ".join(f"*{suffix}" for suffix in SOUND_SUFFIXES)
        name_filter = f"{self.tr('Sound files')} ({patterns});;{self.tr('All files')} (*)"
        dialog = QFileDialog(self, self.tr("Judge a recording of this word"), "", name_filter)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: self.controller.assess_file(Path(name)))
        dialog.open()

    def get_key_actions(self) -> dict[str, Callable[[], object]]:
        """Return the page's actions by their names in `assets/tutoring/keys.toml`."""
        actions: dict[str, Callable[[], object]] = {
            "record": self.run_primary_action,
            **{control.value: partial(self._on_control_key, control) for control in Control},
            "parent-right": partial(self._give_parent_verdict, True),
            "parent-again": partial(self._give_parent_verdict, False),
            "previous-word": partial(self._skip_exercise, -1),
            "next-word": partial(self._skip_exercise, 1),
            "stop": self._stop_playback_and_editing,
            "view": self.head_panel.cycle_view,
            "judge-file": self.select_audio_file,
        }
        if not self.focused:
            actions |= {"type": self._start_typing, "pronunciation": self._start_editing}
        return actions

    def run_primary_action(self) -> None:
        """Do what the large button offers."""
        controller, session = self.controller, self.controller.session
        if session is None:
            return
        match get_primary_action(session, has_microphone=controller.has_microphone):
            case PrimaryAction.START:
                controller.start()
            case PrimaryAction.RECORD | PrimaryAction.STOP:
                controller.attempts.toggle_recording()
            case PrimaryAction.NEXT:
                controller.advance()
            case PrimaryAction.OPEN_FILE:
                self.select_audio_file()
            case PrimaryAction.REPEAT_STIMULUS | PrimaryAction.CONTINUE_TEACHING:
                session.continue_teaching()
            case PrimaryAction.LEAVE if not controller.attempts.has_just_stopped:
                self._emit_when_saved(
                    self.lesson_finished.emit if self.focused else self.continue_requested.emit
                )

    def _create_layout(self) -> None:
        self._practice_card, self._cards = QWidget(), QStackedWidget()
        self._practice_card.setLayout(create_column(self.card, self.controls, spacing=10))
        for card in (self._practice_card, self.teaching_card, self.summary):
            self._cards.addWidget(card)
        self._side_panel = create_card(create_column(self._cards, margin=14))
        self._side_panel.setFixedWidth(_WORD_PANEL_WIDTH)
        self.head_panel.add_tool(self.options_bar)
        upper_row = create_row(self.head_panel, self._side_panel, spacing=12)
        lesson_column = create_column(self.notifications, upper_row, self.bar, spacing=12)
        lesson_column.setStretch(1, 1)
        root_layout = create_row(self.words, lesson_column, spacing=12)
        root_layout.setContentsMargins(14, 0, 14, 14)
        self.setLayout(root_layout)
        if self.focused:
            self.words.setEnabled(False)
            self.card.is_editable = self.bar.can_skip = False
            for widget in (self.words.field, self.summary.retry_button, self.options_bar):
                widget.hide()

    def _connect_signals(self) -> None:
        controller = self.controller
        controller.changed.connect(self._refresh)
        controller.opened.connect(lambda: self.words.show_validation_error(""))
        controller.recorder.level_changed.connect(self.bar.meter.add_level)
        controller.step_player.estimate_caption_changed.connect(self._show_estimate_caption)
        theme.changed.connect(self._refresh)
        self._notification_controller.devices_requested.connect(self.devices_requested)
        self._notification_controller.audio_file_requested.connect(self.select_audio_file)
        self._notification_controller.voice_caption_changed.connect(self.head_panel.voice_caption.setText)
        self.head_panel.appearance_changed.connect(self._apply_head_appearance)
        self.options_bar.option_toggled.connect(
            lambda field, value: controller.set_options(replace(controller.options, **{field: value}))
        )
        self.options_bar.parent_judging_toggled.connect(
            lambda is_on: controller.session and controller.session.set_parent_judging(is_on)
        )
        self.words.exercise_selected.connect(
            lambda index: controller.interrupt_and_run(lambda s: s.select_exercise(s.exercises[index]))
        )
        self.words.text_submitted.connect(
            lambda text: controller.practise_text(text, self._on_text_validated)
        )
        self.card.pronunciation_submitted.connect(
            lambda phones: controller.override_pronunciation(phones, self._on_pronunciation_validated)
        )
        self.card.alternative_requested.connect(self.sentence_panel.alternative_requested)
        self.controls.activated.connect(controller.activate_control)
        self.teaching_card.answered.connect(self._submit_identification)
        self.teaching_card.skip_requested.connect(partial(self._skip_exercise, 1))
        self.bar.action_triggered.connect(self.run_primary_action)
        self.bar.explanation_requested.connect(partial(controller.activate_control, Control.EXPLAIN))
        self.bar.parent_verdict_given.connect(self._give_parent_verdict)
        self.bar.skip_requested.connect(partial(self._skip_exercise, 1))
        self.summary.retry_requested.connect(
            lambda: controller.interrupt_and_run(LessonSession.retry_hard_exercises)
        )

    def _on_control_key(self, control: Control) -> None:
        if (
            self.controller.session
            and self.controller.session.teaching
            and control in _ANSWER_INDEX_BY_CONTROL
        ):
            self._submit_identification(_ANSWER_INDEX_BY_CONTROL[control])
        else:
            self.controller.activate_control(control)

    def _submit_identification(self, word_index: int) -> None:
        self.controller.interrupt_and_run(lambda session: session.submit_identification(word_index))

    def _give_parent_verdict(self, is_correct: bool) -> None:
        if self.controller.session and self.controller.session.is_parent_judging:
            self.controller.interrupt_and_run(
                lambda session: session.give_parent_verdict(is_correct=is_correct)
            )

    def _skip_exercise(self, offset: int) -> None:
        if not self.focused:
            self.controller.interrupt_and_run(lambda session: session.skip(offset))

    def _stop_playback_and_editing(self) -> None:
        self.card.show_validation_error("")
        self.words.show_validation_error("")
        self.bar.action.setFocus()
        self.controller.interrupt_and_run(LessonSession.stop_playback)

    def _start_typing(self) -> None:
        self.controller.interrupt_and_run(LessonSession.stop_playback)
        self.words.field.setFocus()
        self.words.field.selectAll()

    def _start_editing(self) -> None:
        self.controller.interrupt_and_run(LessonSession.stop_playback)
        self.card.start_editing()

    def _on_text_validated(self, error_message: str) -> None:
        self.words.show_validation_error(error_message)
        if not error_message:
            self.words.field.clear()
            self.bar.action.setFocus()

    def _on_pronunciation_validated(self, error_message: str) -> None:
        if not error_message:
            self.bar.action.setFocus()
        self.card.show_validation_error(error_message)

    def _show_estimate_caption(self, key: str) -> None:
        session = self.controller.session
        self.head_panel.show_estimate_caption(
            session.messages.format(f"labels.{key}") if session and key else ""
        )

    def _apply_head_appearance(self) -> None:
        self.controller.step_player.selected_view = self.head_panel.selected_view
        self.controller.step_player.selected_cues = self.head_panel.selected_cues
        self.controller.refresh()

    def _refresh(self) -> None:
        controller, session = self.controller, self.controller.session
        if session is None:
            return
        had_focus = self.focusWidget()
        enabled_controls = {control for control in Control if controller.is_control_enabled(control)}
        for shortcut in self._unsupervised_shortcuts:
            shortcut.setEnabled(not controller.is_supervised)
        self.words.show_session(session)
        self.options_bar.show_options(controller.options, session)
        action = get_primary_action(session, has_microphone=controller.has_microphone)
        default_label = session.messages.format("labels.continue") if self.focused else ""
        self.bar.continue_label = self._continue_label or default_label
        self.bar.show_session(session, action, can_explain=Control.EXPLAIN in enabled_controls)
        if session.is_finished:
            self.summary.show_session(session)
            self._cards.setCurrentWidget(self.summary)
        elif session.teaching:
            self.teaching_card.show_session(session, shows_ipa=controller.options.shows_ipa)
            self._cards.setCurrentWidget(self.teaching_card)
        else:
            is_sentence = not self.focused and has_sentence_view(session.current)
            self._side_panel.setFixedWidth(_SENTENCE_PANEL_WIDTH if is_sentence else _WORD_PANEL_WIDTH)
            self.controls.set_compact(is_sentence)
            if is_sentence:
                self.sentence_panel.show_session(session)
            self.card.show_session(session, shows_ipa=controller.options.shows_ipa, is_sentence=is_sentence)
            self.controls.show_session(session, enabled_controls, is_supervised=controller.is_supervised)
            self._cards.setCurrentWidget(self._practice_card)
        # Qt would move the focus of a disabled or hidden button to the text field, which captures the space bar.
        if had_focus and self.isVisible() and not (had_focus.isEnabled() and had_focus.isVisible()):
            self.bar.action.setFocus()
        if session.is_finished and not self._was_finished and not self.focused:
            self._emit_when_saved(self.lesson_finished.emit)
        self._was_finished = session.is_finished

    def _emit_when_saved(self, emit_signal: Callable[[], None]) -> None:
        if writer := self.controller.progress_writer:
            run_in_background(self, writer.flush().result, lambda _: emit_signal())

    @override
    def showEvent(self, a0: QShowEvent | None) -> None:
        if a0 and not a0.spontaneous():
            self.bar.action.setFocus()
            self.controller.set_active(True)

    @override
    def focusInEvent(self, a0: QFocusEvent | None) -> None:
        self.bar.action.setFocus()  # A focus proxy would instead trap the Tab key.

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        if a0 and not a0.spontaneous():
            self.controller.set_active(False)

    @override
    def dragEnterEvent(self, a0: QDragEnterEvent | None) -> None:
        if a0 and get_dropped_path(a0):
            a0.acceptProposedAction()

    @override
    def dropEvent(self, a0: QDropEvent | None) -> None:
        path = get_dropped_path(a0) if a0 else None
        if path and path.suffix.lower() == ".lesson" and not self.focused:
            self.open_lesson(partial(load_lesson, path))
        elif path:
            self.controller.assess_file(path)

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.controller.close()
        self.head_panel.speech_player.close()
        self.closed.emit()
        super().closeEvent(a0)
