"""The first start: name, first language, goal and microphone test. Also edits an existing learner."""

from dataclasses import dataclass, replace
from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QButtonGroup, QGridLayout, QLineEdit, QStackedWidget, QWidget

from glasshead.lessons import Course, load_courses, localize_course
from glasshead.lessons.library import get_course
from glasshead.progress import MAX_NAME_LENGTH, Profile, Store
from glasshead.tutoring.learner import Learner, save_learner
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.translation import INTERFACE_LANGUAGES, get_interface_language
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role
from glasshead_app.widgets.forms import create_caption, create_combo_box, select_value
from glasshead_app.widgets.page_parts import create_centred_card
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.home.microphone_test import MicrophoneTest

_LANGUAGE_COLUMN_COUNT = 3


@dataclass(frozen=True)
class ProfileDraft:
    """The contents of the form, which outlive the page when the interface language changes."""

    profile: Profile | None = None
    """The profile to update, or None to add one."""
    name: str = ""
    first_language: str = ""
    """The id of the first language's course, or empty to follow the interface language."""
    course_id: str = ""
    """The goal, or empty for the first language's course."""
    is_first_start: bool = True
    """Whether the microphone test follows the form."""

    @classmethod
    def from_learner(cls, learner: Learner) -> ProfileDraft:
        """Return the form of `learner`, which is empty if the learner is new."""
        profile = learner.profile
        if learner.is_new:
            return cls(profile, "" if profile.has_default_name else profile.name)
        first_language = get_course(profile.first_language).id
        return cls(profile, profile.name, first_language, learner.course.id, is_first_start=False)


class FirstStartPage(QWidget):
    language_selected = pyqtSignal(str, object)
    """The code of another interface language, and the `ProfileDraft` to show in it."""
    saved = pyqtSignal(object)
    """The `Learner` was stored."""
    finished = pyqtSignal(bool)
    """The page is complete; the argument is whether it was a first start."""
    cancelled = pyqtSignal()
    devices_requested = pyqtSignal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._draft = store, ProfileDraft()
        self._save_job = LatestJob(self)
        self._panels = QStackedWidget()
        self._panels.addWidget(self._create_form())
        self._panels.addWidget(self._create_microphone_panel())
        self.setLayout(create_column(self._panels, margin=8))

    def _create_form(self) -> QWidget:
        self._title = create_label(role="title", wrap=True)
        self.language_buttons = {}
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(8)
        for index, course in enumerate(course for course in load_courses().values() if course.first_language):
            is_translated = course.language in INTERFACE_LANGUAGES and course.language != "en"
            caption = INTERFACE_LANGUAGES[course.language] if is_translated else "English / Other"
            button = self.language_buttons[course.id] = create_button(
                caption, partial(self._select_language, course)
            )
            button.setCheckable(True)
            button.setFixedHeight(46)
            group.addButton(button)
            grid.addWidget(button, *divmod(index, _LANGUAGE_COLUMN_COUNT))
        self.name_field = QLineEdit()
        self.name_field.setMaxLength(MAX_NAME_LENGTH)
        self.name_field.returnPressed.connect(self._save_profile)
        self.goal_box = create_combo_box("")
        self.status_bar = StatusBar()
        self.save_button = create_button(self.tr("Continue"), self._save_profile, role="primary")
        self.save_button.setMinimumSize(160, 42)
        self.cancel_button = create_button(self.tr("Cancel"), self.cancelled.emit, role="quiet")
        note = self.tr(
            "Your recordings stay on this computer. The translations are model-written, and may have mistakes."
        )
        return create_centred_card(
            self._title,
            create_column(create_label(self.tr("Your first language"), "muted"), grid, spacing=6),
            create_column(create_caption(self.tr("Your name"), self.name_field), self.name_field, spacing=6),
            create_column(create_caption(self.tr("Your goal"), self.goal_box), self.goal_box, spacing=6),
            self.status_bar,
            create_label(note, "caption", wrap=True),
            create_row(self.cancel_button, None, self.save_button),
        )

    def _create_microphone_panel(self) -> QWidget:
        self.microphone_test = MicrophoneTest()
        self.microphone_test.passed.connect(lambda: self._update_next_button(has_passed=True))
        self.next_button = create_button("", lambda: self.finished.emit(True))
        self.next_button.setMinimumSize(160, 42)
        devices_button = create_button(
            self.tr("Microphone and speaker…"), self.devices_requested.emit, icon="headset", role="quiet"
        )
        return create_centred_card(
            create_label(self.tr("Test your microphone"), "title", wrap=True),
            create_label(
                self.tr("Put on a headset if you have one. Press Record, and say this word."),
                "large",
                wrap=True,
            ),
            self.microphone_test,
            create_row(devices_button, None, self.next_button),
        )

    def show_draft(self, draft: ProfileDraft) -> None:
        """Show the form with the contents of `draft`."""
        courses = [course for course in load_courses().values() if course.first_language]
        matching_ids = [course.id for course in courses if course.language == get_interface_language()]
        first_language = draft.first_language or next(iter(matching_ids), "english")
        self._draft = replace(draft, first_language=first_language)
        self._title.setText(self.tr("Welcome to Glasshead") if draft.is_first_start else self.tr("About you"))
        self.language_buttons[first_language].setChecked(True)
        self.name_field.setText(draft.name)
        self.goal_box.clear()
        self.goal_box.addItem(self.tr("Be understood in English"), "")
        for course in load_courses().values():
            if not course.first_language:
                self.goal_box.addItem(localize_course(course, get_interface_language()).title, course.id)
        select_value(self.goal_box, draft.course_id)
        self.cancel_button.setVisible(draft.profile is None or not draft.is_first_start)
        self.status_bar.clear()
        self._panels.setCurrentIndex(0)
        self.name_field.setFocus()

    def _select_language(self, course: Course) -> None:
        self._draft = replace(
            self._draft,
            name=self.name_field.text(),
            first_language=course.id,
            course_id=self.goal_box.currentData(),
        )
        language = course.language if course.language in INTERFACE_LANGUAGES else "en"
        if language != get_interface_language():
            self.language_selected.emit(language, self._draft)

    def _save_profile(self) -> None:
        if not self.name_field.text().strip():
            self.status_bar.show_message(self.tr("Type your name, or a nickname."), "warning")
            self.name_field.setFocus()
        elif not self._save_job.is_running:
            work = partial(
                save_learner,
                *(self._store, self._draft.profile),
                name=self.name_field.text(),
                first_language=self._draft.first_language,
                course_id=self.goal_box.currentData() or self._draft.first_language,
                language=get_interface_language(),
            )
            self._save_job.start(work, self._on_profile_saved, self.status_bar.show_error)

    def _on_profile_saved(self, learner: Learner) -> None:
        self.saved.emit(learner)
        if self._draft.is_first_start:
            self._update_next_button(has_passed=False)
            self._panels.setCurrentIndex(1)
            self.microphone_test.setFocus()
        else:
            self.finished.emit(False)

    def _update_next_button(self, *, has_passed: bool) -> None:
        self.next_button.setText(self.tr("Continue") if has_passed else self.tr("Skip the test"))
        self.next_button.setAccessibleName(self.next_button.text())
        set_role(self.next_button, "primary" if has_passed else None)
        if has_passed:
            self.next_button.setFocus()
