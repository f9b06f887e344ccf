import pytest
from main_window_driver import MainWindowDriver, synthesize_silent_pairs


@pytest.fixture
def driver(qtbot, monkeypatch):
    monkeypatch.setattr("glasshead.tutoring.drill.synthesize_pairs", synthesize_silent_pairs)
    monkeypatch.setattr("glasshead_app.shell.learner_controller.find_system_language", lambda: "en")
    # Speech synthesis takes seconds for each word, and the lesson's own tests cover it.
    monkeypatch.setattr("glasshead_app.controllers.step_cache.StepCache.prefetch", lambda *_: None)
    driver = MainWindowDriver(qtbot)
    yield driver
    driver.close_window()
