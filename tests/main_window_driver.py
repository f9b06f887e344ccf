"""Operates the main window as a learner does, with a clock that tests can advance."""

import time

from PyQt6.QtCore import Qt
from qt_helpers import TIMEOUT_MS

from glasshead.advice.feedback_kinds import FeedbackKind
from glasshead.progress import Store
from glasshead.voice import speak, synthesize_silent_speech
from glasshead_app.core.jobs import finish_jobs
from glasshead_app.core.translation import set_interface_language
from glasshead_app.shell.main_window import MainWindow
from glasshead_app.windows.home import TodayPage
from glasshead_app.windows.tutor import LessonPage


def synthesize_silent_pairs(pair, *_):
    """A fast replacement for `synthesize_pairs`."""
    yield tuple(synthesize_silent_speech(word.pronunciation) for word in pair.words)


class MainWindowDriver:
    def __init__(self, qtbot):
        self.qtbot, self.window, self.day_offset = qtbot, None, 0
        self.store = Store(clock=lambda: time.time() + 86400 * self.day_offset)

    def open_window(self, **options):
        self.close_window()
        self.window = MainWindow(self.store, **options)
        self.window.show()
        self.window.activateWindow()
        self.wait_until(lambda: self.window.isActiveWindow() and self.page)

    def close_window(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            assert finish_jobs(TIMEOUT_MS / 1000)
            set_interface_language("en")
        self.window = None

    @property
    def page(self):
        return self.window.router.pages.currentWidget()

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=TIMEOUT_MS)

    def wait_for_page(self, page_type):
        self.wait_until(lambda: isinstance(self.page, page_type))
        return self.page

    def wait_for_today(self):
        page = self.wait_for_page(TodayPage)
        self.wait_until(lambda: page.plan)
        return page

    def wait_for_lesson(self, lesson_id):
        controller = self.wait_for_page(LessonPage).controller
        self.wait_until(lambda: controller.lesson and controller.lesson.id == lesson_id)
        return controller.session

    def press_keys(self, *keys):
        for key in keys:
            self.qtbot.keySequence(self.window.focusWidget() or self.window, key)

    def click_button(self, button):
        assert button.isVisible() and button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def navigate_to(self, page_type):
        self.click_button(self.window.navigation_bar.buttons[page_type])
        return self.wait_for_page(page_type)

    def answer_trials(self, is_correct):
        """Answer every trial of the current page by keyboard; `is_correct(trial)` decides how."""
        panel = self.page.identification
        while True:
            self.wait_until(lambda: panel.trial or panel.isHidden())
            if panel.isHidden():
                return
            index = panel.trial.target_index if is_correct(panel.trial) else 1 - panel.trial.target_index
            self.press_keys(str(index + 1), "Return")

    def say_text(self, text):
        """Submit `text`, in the tutor's voice, as an attempt in the lesson, and return the verdict."""
        controller = self.page.controller
        controller.submit_recording(speak(text).sound)
        attempt = controller.session.last_attempt
        self.wait_until(lambda: attempt.suggestion)
        return attempt.judgement.verdict

    def finish_lesson(self):
        """Skip the remaining items, and press the large button of the summary."""
        session = self.page.controller.session
        while not session.is_finished:
            if session.teaching or session.current.outcome.is_final:
                self.press_keys("PgDown")
            else:
                session.give_feedback(
                    session.feedback_options.build_generic_feedback(FeedbackKind.NEXT), "wizard"
                )
                session.advance()
        self.wait_until(lambda: not self.page.controller.attempts.has_just_stopped)
        self.press_keys("Space")
