"""The participant's full-screen window. It shows nothing that the design does not specify."""

import time
from collections.abc import Callable
from typing import Any, override

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtGui import QCloseEvent, QKeyEvent
from PyQt6.QtWidgets import QProgressBar, QStackedLayout, QWidget

from glasshead.experiments import FinishedScreen, LessonScreen, MessageScreen, Question, RecordingScreen, Run
from glasshead.tutoring.study_lesson import StudyLesson, prepare_study_lesson
from glasshead_app.core.jobs import run_in_background
from glasshead_app.core.theme import apply_theme, theme
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.windows.experiment.answer_bar import get_event_time, get_key_name
from glasshead_app.windows.experiment.trial_page import TrialPage

type LessonWindowFactory = Callable[[StudyLesson], Any]
"""Returns a hidden top-level widget with the signals `lesson_finished` and `closed`."""

_STOP_CONFIRMATION_MS = 2500
_VOLUME_LOOP_GAP_SECONDS = 0.5
_ERROR_SUFFIX = "Please call the experimenter. Continue tries again."
_PREVIEW_STATUS = "Preview: nothing is saved. Page Down skips a block, and Esc ends it."


class RunnerWindow(QWidget):
    """Shows the screens of `run`, and closes it. `is_busy` is true while a response is being saved."""

    def __init__(self, run: Run, create_lesson_window: LessonWindowFactory) -> None:
        super().__init__()
        # The order of the answers must not depend on the interface language of the last learner.
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.run, self._create_lesson_window = run, create_lesson_window
        self._user_theme = theme.choice
        if theme.choice != run.design.theme:
            apply_theme(run.design.theme)  # The background is part of the stimulus.
        self.lesson_window: Any = None
        self.is_busy = False
        self._lesson_start_time = 0.0
        text = run.design.screen_text
        self.trial_page = TrialPage(run.stimuli, text.continue_label)
        self.presenter, self.answers = self.trial_page.presenter, self.trial_page.answers
        self.heading, self.message = (
            create_label(role="title", wrap=True),
            create_label(role="large", wrap=True),
        )
        self._status, self._progress_bar = create_label(role="muted"), QProgressBar()
        self._continue_button = create_button(
            f"{text.continue_label} ({text.space_bar})", self._continue_run, role="primary"
        )
        self._replay_button = create_button(
            "", self._replay_stimuli, icon="replay", role="quiet", tooltip=text.replay
        )
        self._message_page, self.pages = QWidget(), QStackedLayout()
        self._stop_timer = QTimer(self)
        self._stop_timer.setSingleShot(True)
        self._stop_timer.timeout.connect(self._update_status)
        self._build_layout()
        self.trial_page.responded.connect(
            lambda response: self._advance(lambda: run.submit_response(response))
        )
        self.trial_page.recorded.connect(lambda sound: self._advance(lambda: run.submit_recording(sound)))
        self.trial_page.error_occurred.connect(self._show_error)
        self.trial_page.replay_available_changed.connect(
            lambda is_available: self._replay_button.setEnabled(is_available and run.remaining_replays > 0)
        )
        self.answers.replay_requested.connect(self._replay_stimuli)
        self.presenter.finished.connect(self._play_looped_audio)
        self._has_error = False
        self.setWindowTitle("Glasshead")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if screen := self.screen():
            self.setGeometry(screen.geometry())
        self.setWindowState(Qt.WindowState.WindowFullScreen)
        self._show_screen()

    def _build_layout(self) -> None:
        for button in (self._continue_button, self._replay_button):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setFixedWidth(720)
        self._progress_bar.setFixedWidth(200)
        self._progress_bar.setRange(0, self.run.trial_count)
        rows = (
            self.heading,
            create_row(None, self.message, None),
            create_row(None, self._continue_button, None),
        )
        self._message_page.setLayout(create_column(None, *rows, None, spacing=28))
        self.pages.addWidget(self._message_page)
        self.pages.addWidget(self.trial_page)
        footer = QWidget()
        footer.setFixedHeight(36)
        footer.setLayout(create_row(self._progress_bar, self._status, None, self._replay_button, spacing=12))
        self.setLayout(create_column(self.pages, footer, spacing=0, margin=14))

    def _show_screen(self) -> None:
        self.is_busy = self._has_error = False
        self._update_status()
        self.setFocus()
        match screen := self.run.screen:
            case Question():
                self.pages.setCurrentWidget(self.trial_page)
                self.trial_page.show_question(screen, has_video=self.run.block_has_video)
                (self if screen.choices else self.answers.text_field).setFocus()
            case RecordingScreen():
                self.pages.setCurrentWidget(self.trial_page)
                self.trial_page.show_recording(screen, has_video=self.run.block_has_video)
            case MessageScreen():
                self._show_message(screen.text, screen.title)
                self._play_looped_audio()
            case LessonScreen():
                self._show_message(screen.text)
            case FinishedScreen():
                self._show_message("", screen.text)

    def _update_status(self) -> None:
        run, text = self.run, self.run.design.screen_text
        self._progress_bar.setValue(run.completed_count)
        labels = (text.practice * run.is_practice, _PREVIEW_STATUS * run.is_preview)
        self._status.setText("  ·  ".join(filter(None, labels)))
        self._replay_button.setText(
            f"{text.replay} ({text.space_bar}) · {run.remaining_replays}".replace("&", "&&")
        )
        self._replay_button.setVisible(isinstance(run.screen, Question) and run.screen.replays > 0)

    def _show_message(self, text: str, heading: str = "") -> None:
        self.trial_page.clear()
        for label, content in ((self.heading, heading), (self.message, text)):
            label.setText(content)
            label.setVisible(bool(content))
        is_short = len(text) < 70 and "\n" not in text
        self.message.setAlignment(Qt.AlignmentFlag.AlignHCenter if is_short else Qt.AlignmentFlag.AlignLeft)
        self.message.setMinimumHeight(0)
        self.message.setMinimumHeight(max(0, self.message.heightForWidth(self.message.width())))
        self.pages.setCurrentWidget(self._message_page)
        self.setFocus()

    def _show_error(self, error: object) -> None:
        self.is_busy, self._has_error = False, True
        self._show_message(f"{error}\n\n{_ERROR_SUFFIX}")

    def _play_looped_audio(self) -> None:
        if not self.is_busy and isinstance(screen := self.run.screen, MessageScreen) and screen.looped_audio:
            self.presenter.present([screen.looped_audio], _VOLUME_LOOP_GAP_SECONDS)

    def _replay_stimuli(self) -> None:
        if self._replay_button.isEnabled() and self.run.request_replay():
            self._update_status()
            self.trial_page.replay_stimuli()

    def _advance(self, transition: Callable[[], None]) -> None:
        """Run `transition` on a worker, since it may write to disk, and then show the next screen."""
        self.is_busy = True
        self.trial_page.clear()
        run_in_background(self, transition, lambda _: self._show_screen())

    def _continue_run(self) -> None:
        if self.is_busy:
            return
        match screen := self.run.screen:
            case FinishedScreen():
                self.close()
            case LessonScreen():
                self.presenter.release_output_device()
                self.is_busy = True
                run_in_background(
                    self, lambda: prepare_study_lesson(self.run, screen), self._show_lesson, self._show_error
                )
            case MessageScreen() if not self._has_error:
                self._advance(self.run.advance)
            case _:
                self._show_screen()

    def _show_lesson(self, lesson: StudyLesson) -> None:
        self.lesson_window = window = self._create_lesson_window(lesson)
        self._lesson_start_time = time.monotonic()
        window.lesson_finished.connect(lambda: self._end_lesson(is_completed=True))
        window.closed.connect(lambda: self._end_lesson(is_completed=False))
        window.showMaximized()
        self.hide()

    def _end_lesson(self, *, is_completed: bool) -> None:
        window, self.lesson_window = self.lesson_window, None
        if window:
            self.showFullScreen()  # First, or the application would quit with its last visible window.
            self.activateWindow()
            window.close()
            window.deleteLater()
            seconds = round(time.monotonic() - self._lesson_start_time, 1)
            self._advance(lambda: self.run.end_lesson(completed=is_completed, duration_seconds=seconds))

    def _request_stop(self) -> None:
        if self._stop_timer.isActive() or self.run.is_preview or isinstance(self.run.screen, FinishedScreen):
            self.close()
        else:
            self._status.setText("Press Esc again to stop. The test can be resumed later.")
            self._stop_timer.start(_STOP_CONFIRMATION_MS)

    @override
    def keyPressEvent(self, a0: QKeyEvent | None) -> None:
        if a0 is None or a0.isAutoRepeat():
            return
        if a0.key() == Qt.Key.Key_Escape:
            self._request_stop()
        elif a0.key() == Qt.Key.Key_PageDown and self.run.is_preview and not self.is_busy:
            self._advance(self.run.skip_block)
        elif self.pages.currentWidget() is self._message_page:
            if a0.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._continue_run()
        elif isinstance(question := self.trial_page.screen_state, Question):
            if a0.key() == Qt.Key.Key_Space:
                self._replay_stimuli()
            elif get_key_name(a0) in question.keys:
                self.trial_page.select_choice(question.keys.index(get_key_name(a0)), get_event_time(a0))

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.trial_page.clear()
        self.presenter.release_output_device()
        self.presenter.head.close()
        self.run.close()
        if theme.choice != self._user_theme:
            apply_theme(self._user_theme)
        super().closeEvent(a0)
