"""Reads and switches the current learner and the interface language, off the GUI thread."""

from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtCore import QObject, pyqtSignal

from glasshead.errors import GlassheadError
from glasshead.lessons.library import get_course
from glasshead.progress import Profile, Store
from glasshead.progress.records import DEFAULT_NAME
from glasshead.tutoring.learner import Learner, load_learner, save_interface_language
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.core.translation import (
    find_system_language,
    get_interface_language,
    set_interface_language,
)
from glasshead_app.core.ui_state import load_ui_state, save_ui_state

# A copy of the last learner's language, which is available before the database has been read.
_LANGUAGE_STATE = "interface-language"
_UNSAVED_PROFILE = Profile(0, DEFAULT_NAME, "")


class LearnerController(QObject):
    changed = pyqtSignal()
    """`learner` or `profiles` changed."""
    language_changed = pyqtSignal()
    """Every widget with translated text must be created again."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.learner = Learner(_UNSAVED_PROFILE, get_course(""), "")
        """Until the store has been read, or if it cannot be, a placeholder."""
        self.profiles: list[Profile] = []
        self._store, self._load_job = store, LatestJob(self)
        set_interface_language(load_ui_state(_LANGUAGE_STATE) or find_system_language())

    @property
    def stored_profile(self) -> Profile | None:
        """The learner's profile, or None while it is the placeholder."""
        return None if self.learner.profile is _UNSAVED_PROFILE else self.learner.profile

    def load_learner(
        self,
        profile: Profile | None,
        on_success: Callable[[], object],
        on_error: Callable[[GlassheadError], object] | None = None,
    ) -> None:
        """Switch to `profile`, or with None to the store's current one, and to that learner's language."""

        def read_learner() -> tuple[Learner, list[Profile]]:
            if profile:
                self._store.set_current_profile(profile)
            return load_learner(self._store, profile), self._store.list_profiles()

        def apply_learner(result: tuple[Learner, list[Profile]]) -> None:
            self.learner, self.profiles = result
            self.apply_language(self.learner.language or get_interface_language())
            self.changed.emit()
            on_success()

        self._load_job.start(read_learner, apply_learner, on_error)

    def cancel_loading(self) -> None:
        """Discard the result of a running `load_learner`."""
        self._load_job.cancel()

    def set_learner(self, learner: Learner) -> None:
        """Use `learner`, who has just been saved as the current one."""
        others = [profile for profile in self.profiles if profile.id != learner.profile.id]
        self.learner = learner
        self.profiles = sorted([*others, learner.profile], key=lambda profile: profile.name.casefold())
        self.changed.emit()

    def apply_language(self, code: str) -> None:
        """Switch the interface to `code`, without storing it as the learner's choice."""
        if code != get_interface_language():
            set_interface_language(code)
            save_ui_state(_LANGUAGE_STATE, code)
            self.language_changed.emit()

    def select_language(self, code: str) -> None:
        """Switch the interface to `code`, and store it as the learner's choice."""
        self.learner = replace(self.learner, language=code)
        if profile := self.stored_profile:
            run_in_background(
                self, lambda: save_interface_language(self._store, profile, code), lambda _: None
            )
        self.apply_language(code)
