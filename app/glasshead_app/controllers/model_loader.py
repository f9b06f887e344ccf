"""Downloads and loads the voices and the acoustic model of a lesson on a worker thread."""

from functools import partial

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead import model_download
from glasshead.assessment import run_acoustic_model
from glasshead.audio import Sound
from glasshead.errors import GlassheadError, Progress
from glasshead.lessons import Lesson
from glasshead.messages import load_catalog
from glasshead_app.core.jobs import LatestJob


class ModelLoader(QObject):
    progress_changed = pyqtSignal(float, str)
    """Emitted only while a model is being downloaded."""
    loaded = pyqtSignal()
    failed = pyqtSignal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_loaded = False
        self._languages: list[str] = []
        self._job = LatestJob(self)

    def load(self, lesson: Lesson) -> None:
        """Load the models for the language of `lesson`, and the voice of its feedback if there is one."""
        feedback_language = load_catalog(lesson.feedback_language).voice_language
        self._languages = list(dict.fromkeys([lesson.language, feedback_language or lesson.language]))
        self.retry()

    def retry(self) -> None:
        """Load whatever is still missing. A running download finishes first."""
        self.is_loaded = False
        if not self._job.is_running:
            languages = self._languages
            self._job.start(
                partial(_load_models, languages),
                lambda _: self._on_job_finished(languages, None),
                partial(self._on_job_finished, languages),
                self.progress_changed.emit,
            )

    def stop(self) -> None:
        """Cancel the download at its next progress report."""
        self._job.cancel()

    def _on_job_finished(self, languages: list[str], error: GlassheadError | None) -> None:
        if languages != self._languages:
            self.retry()
        elif error:
            self.failed.emit(str(error))
        else:
            self.is_loaded = True
            self.loaded.emit()


def _load_models(languages: list[str], progress: Progress) -> None:
    for language in languages:
        if model_download.are_models_available(language):
            model_download.download_models(language)
        else:
            model_download.download_models(language, progress)
    # The first inference creates the model's session, which the first attempt would otherwise wait for.
    run_acoustic_model(Sound.create_silence(0.5, 16000))
