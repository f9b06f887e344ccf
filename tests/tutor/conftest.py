import pytest
from qt_helpers import TIMEOUT_MS

from glasshead import model_download
from glasshead.lessons import Item, Lesson
from glasshead.progress import Store
from glasshead.tutoring import Mode, SessionState
from glasshead.voice import speak
from glasshead_app.core.jobs import finish_jobs
from glasshead_app.windows.tutor import LessonPage
from glasshead_app.windows.wizard.panel import WizardPanel

ITEMS = (
    Item("she", competitor_text="sea", translation="elle"),
    Item("wine", competitor_text="vine", translation="vin"),
)


class TutorDriver:
    """Drives a `LessonPage` that is shown as a window, and its wizard panel."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.controller, self.panel = qtbot, window, window.controller, None

    @property
    def session(self):
        return self.controller.session

    def open_wizard(self):
        self.panel = WizardPanel(self.controller, self.window.get_key_actions())
        self.panel.show()
        self.window.closed.connect(self.panel.close)

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=TIMEOUT_MS)

    def wait_for_state(self, state):
        self.wait_until(lambda: self.controller.state is state)

    def press_key(self, key, window=None):
        window = window or self.window
        if not window.isActiveWindow():
            window.activateWindow()
            self.wait_until(window.isActiveWindow)
        self.qtbot.keySequence(window.focusWidget() or window, key)

    def collect_started_entries(self):
        """Return a list that receives the cache entry of each step as it starts."""
        entries = []
        self.controller.step_player.step_started.connect(lambda _, entry: entries.append(entry))
        return entries

    def play_all_steps(self):
        """Complete each step as soon as its audio has started."""
        player = self.controller.step_player.player
        while step := self.session.step:
            self.wait_until(lambda step=step: self.session.step is not step or player.is_playing)
            self.session.complete_step(step)

    def submit_recording(self, text):
        """Submit synthesized `text`, and return the attempt once the real assessment has finished."""
        self.controller.submit_recording(speak(text).sound)
        attempt = self.session.last_attempt
        self.wait_until(lambda: attempt.suggestion)
        return attempt

    def load_stored_attempts(self):
        writer = self.controller.progress_writer
        writer.flush().result()
        return self.controller.store.list_attempts(writer.session) if writer.session else []


@pytest.fixture(scope="session")
def downloaded():
    model_download.download_models("en-US")


@pytest.fixture
def create_driver(qtbot):
    pages = []

    def create(lesson=None, *, wait=True, store=None, mode=Mode.AUTOMATIC, **options):
        page = LessonPage(store or Store(), mode=mode, **options)
        pages.append(page)
        page.resize(1280, 664)
        page.open_lesson(lesson or Lesson("two", "Two words", ITEMS))
        page.show()
        qtbot.waitExposed(page)
        driver = TutorDriver(qtbot, page)
        if mode is not Mode.AUTOMATIC:
            driver.open_wizard()
        if wait:
            driver.wait_for_state(SessionState.READY)
        return driver

    yield create
    for page in pages:
        page.close()
        page.deleteLater()
    assert finish_jobs(TIMEOUT_MS / 1000)
