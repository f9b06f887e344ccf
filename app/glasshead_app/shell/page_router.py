"""Creates the learner's pages, connects their signals, and runs the activities of the daily plan in order."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import QObject

from glasshead.coils import Speaker, load_speaker
from glasshead.errors import Progress, ignore_progress
from glasshead.lessons import Lesson, localize_lesson
from glasshead.model_download import are_models_available, download_models
from glasshead.phones import DEFAULT_LANGUAGE
from glasshead.progress import Store
from glasshead.tutoring import Mode
from glasshead.tutoring.daily_plan import Activity, ActivityKind, build_daily_plan, build_due_reviews
from glasshead.tutoring.learner import is_parent_judged, personalize_lesson
from glasshead.tutoring.placement import select_placement_lessons
from glasshead_app.core.active_speaker import get_active_speaker, set_active_speaker
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.core.translation import get_interface_language
from glasshead_app.core.ui_state import save_ui_state
from glasshead_app.shell.learner_controller import LearnerController
from glasshead_app.shell.page_stack import PageStack
from glasshead_app.shell.tool_windows import ToolWindows
from glasshead_app.windows.drills import DrillPage, PlacementPage
from glasshead_app.windows.explore import ExplorePage
from glasshead_app.windows.home import (
    FirstStartPage,
    LessonsPage,
    ProfileDraft,
    TodayPage,
    get_activity_title,
)
from glasshead_app.windows.mirror import MirrorPage
from glasshead_app.windows.progress import ProgressPage
from glasshead_app.windows.scripts import ScriptsPage
from glasshead_app.windows.tutor import LessonPage


def _download_missing_models(progress: Progress) -> None:
    if not are_models_available(DEFAULT_LANGUAGE):
        download_models(DEFAULT_LANGUAGE, progress)


class PageRouter(QObject):
    def __init__(
        self, store: Store, learners: LearnerController, tools: ToolWindows, mode: Mode, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._store, self._learners, self._tools, self._mode = store, learners, tools, mode
        self._remaining_activities: deque[Activity] = deque()
        self._lesson_to_speak: Lesson | None = None
        self._source_lesson: Lesson | None = None
        self._profile_id = 0
        self._is_lesson_loading = False
        self._plan_job, self._download_job = LatestJob(self), LatestJob(self)
        self.pages = PageStack(
            {
                FirstStartPage: self._create_first_start_page,
                TodayPage: self._create_today_page,
                LessonsPage: self._create_lessons_page,
                LessonPage: self._create_lesson_page,
                DrillPage: self._create_drill_page,
                PlacementPage: self._create_placement_page,
                ProgressPage: self._create_progress_page,
                ScriptsPage: self._create_scripts_page,
                MirrorPage: MirrorPage,
                ExplorePage: ExplorePage,
            }
        )
        self.pages.page_shown.connect(self._plan_job.cancel)
        learners.changed.connect(self._on_learner_changed)
        learners.language_changed.connect(self.close_pages)
        tools.lesson_saved.connect(self._on_lesson_saved)
        tools.speaker_selected.connect(self.load_speaker)

    def _create_first_start_page(self) -> FirstStartPage:
        page = FirstStartPage(self._store)
        page.language_selected.connect(self._show_draft_in_language)
        page.saved.connect(self._learners.set_learner)
        page.finished.connect(self._on_first_start_finished)
        page.cancelled.connect(lambda: self._learners.load_learner(None, self.show_home))
        page.devices_requested.connect(self._tools.open_device_dialog)
        return page

    def _create_today_page(self) -> TodayPage:
        page = TodayPage(self._store)
        page.activities_requested.connect(self.start_activities)
        page.lesson_requested.connect(self.open_lesson)
        page.placement_requested.connect(self.show_placement)
        return page

    def _create_lessons_page(self) -> LessonsPage:
        page = LessonsPage(self._store)
        page.lesson_requested.connect(self.open_lesson)
        page.drill_requested.connect(self.open_drill)
        page.editor_requested.connect(self._tools.open_editor)
        return page

    def _create_lesson_page(self) -> LessonPage:
        page = LessonPage(self._store, self._learners.stored_profile, mode=self._mode)
        page.controller.set_speaker(get_active_speaker())
        page.continue_requested.connect(self._on_lesson_finished)
        page.controller.opened.connect(self._on_lesson_opened)
        page.devices_requested.connect(self._tools.open_device_dialog)
        self._tools.devices_changed.connect(page.reload_devices)
        return page

    def _create_drill_page(self) -> DrillPage:
        page = DrillPage(self._store)
        page.continue_requested.connect(self._on_drill_finished)
        return page

    def _create_placement_page(self) -> PlacementPage:
        page = PlacementPage(self._store)
        page.finished.connect(self.show_today)
        page.lesson_requested.connect(self.open_lesson)
        return page

    def _create_scripts_page(self) -> ScriptsPage:
        page = ScriptsPage(self._store)
        page.lesson_requested.connect(self.open_lesson)
        return page

    def _create_progress_page(self) -> ProgressPage:
        page = ProgressPage(self._store)
        page.lesson_requested.connect(self.open_lesson)
        page.drill_requested.connect(self.open_drill)
        page.review_requested.connect(self._start_due_reviews)
        page.profile_deleted.connect(lambda: self._learners.load_learner(None, self.show_home))
        return page

    def close_pages(self) -> None:
        """Close every page and the wizard panel, saving any recording in progress."""
        self._plan_job.cancel()
        self._remaining_activities.clear()
        self._source_lesson = None
        self._tools.close_wizard()
        self.pages.close_pages()

    def _on_learner_changed(self) -> None:
        """Discard what belongs to the previous learner. An open lesson restarts for the new one."""
        profile = self._learners.learner.profile
        if profile.id != self._profile_id:
            self._profile_id = profile.id
            self._remaining_activities.clear()
            self.pages.close_pages(keep=(FirstStartPage, LessonPage))
        if page := self.pages.find_page(LessonPage):
            page.controller.set_profile(profile)

    def show_home(self) -> None:
        """Show Today; for a new learner, show the first start and begin to download the models."""
        if self._learners.learner.is_new:
            # The page that needs a model reports a failure, and tries again.
            self._download_job.start(
                _download_missing_models, lambda _: None, lambda _: None, ignore_progress
            )
            self.edit_learner()
        else:
            self.show_today()

    def show_today(self) -> None:
        """Show Today, with a plan built from the current results."""
        self.pages.show_page(TodayPage).set_learner(self._learners.learner)

    def edit_learner(self) -> None:
        """Show the form with the current learner's name, first language and goal."""
        self.pages.show_page(FirstStartPage).show_draft(ProfileDraft.from_learner(self._learners.learner))

    def add_learner(self) -> None:
        """Show the first start for an additional learner."""
        self.pages.show_page(FirstStartPage).show_draft(ProfileDraft())

    def _show_draft_in_language(self, code: str, draft: ProfileDraft) -> None:
        self._learners.apply_language(code)
        self.pages.show_page(FirstStartPage).show_draft(draft)

    def _on_first_start_finished(self, is_first_start: bool) -> None:
        if is_first_start and select_placement_lessons(self._learners.learner.course):
            self.show_placement()
        else:
            self.show_today()

    def show_placement(self) -> None:
        """Offer the placement check."""
        self.pages.show_page(PlacementPage).start(self._learners.learner)

    def show_lessons(self) -> None:
        """Show the list of lessons."""
        self.pages.show_page(LessonsPage).set_learner(self._learners.learner)

    def _on_lesson_saved(self, lesson: Lesson) -> None:
        page = self.pages.currentWidget()
        if isinstance(page, LessonsPage):
            page.reload_lessons(lesson)
        elif self.pages.isVisible():  # The editor can outlive the main window.
            self.open_lesson(lesson)

    def show_progress(self) -> None:
        """Show the learner's charts and recordings."""
        self.pages.show_page(ProgressPage).set_profile(self._learners.learner.profile)

    def show_scripts(self) -> None:
        """Show the learner's own texts."""
        self.pages.show_page(ScriptsPage).set_profile(self._learners.learner.profile)

    def show_mirror(self) -> None:
        """Show Mirror, with the contrasts of the learner's course first."""
        self.pages.show_page(MirrorPage).set_course(self._learners.learner.course)

    def show_explore(self, words: tuple[str, str, str] | None = None) -> None:
        """Show Explore with `words`, a text, competitor and language; from the lesson, with its current word."""
        lesson_page, page = self.pages.currentWidget(), self.pages.show_page(ExplorePage)
        if words:
            page.show_words(*words)
        elif isinstance(lesson_page, LessonPage) and (session := lesson_page.controller.session):
            page.show_item(session.current.item)
        elif not page.text_field.text():
            page.show_words()

    @property
    def current_lesson(self) -> Lesson | None:
        """The lesson that was opened last, as it was before its adaptation to the learner."""
        return self._source_lesson

    def _use_current_lesson(self, use_lesson: Callable[[Lesson], object]) -> None:
        """Call `use_lesson` with the current lesson, or else with the next lesson of the course."""
        if self._source_lesson:
            use_lesson(self._source_lesson)
        else:
            learner = self._learners.learner
            self._plan_job.start(
                lambda: build_daily_plan(self._store, learner).next_lesson,
                use_lesson,
                lambda _: use_lesson(learner.course.lessons[0]),  # The page reports the store's error.
            )

    def show_practice(self) -> LessonPage:
        """Show the lesson page where it was left, or with the next lesson of the course."""
        page = self.pages.show_page(LessonPage)
        page.setFocus()
        if self._source_lesson is None:
            self._use_current_lesson(self.open_lesson)
        return page

    def show_listening(self) -> None:
        """Return to an unfinished drill, or start one on the current lesson."""
        page = self.pages.show_page(DrillPage)
        if page.is_running:
            page.identification.setFocus()
        else:
            self._use_current_lesson(self.open_drill)

    def open_lesson(self, lesson: Lesson, first_index: int | None = None) -> None:
        """Open `lesson`, at the item `first_index` if it is given, abandoning the remaining activities."""
        self._remaining_activities.clear()
        self._show_lesson(lesson, auto_start=False, is_review=False, first_index=first_index)

    def _show_lesson(
        self, lesson: Lesson, *, auto_start: bool, is_review: bool, first_index: int | None = None
    ) -> None:
        if lesson.path:
            save_ui_state("lesson", str(lesson.path))
        self._source_lesson, self._is_lesson_loading = lesson, True
        language, profile = get_interface_language(), self._learners.learner.profile
        page = self.pages.show_page(LessonPage)
        page.set_continue_label(self._get_continue_label())
        page.open_lesson(
            lambda: personalize_lesson(self._store, profile, lesson, language),
            auto_start=auto_start,
            is_review=is_review,
            first_index=first_index,
        )
        page.setFocus()

    def _on_lesson_opened(self) -> None:
        self._is_lesson_loading = False
        session = self.pages.get_page(LessonPage).controller.session
        if (
            session
            and self._mode is Mode.AUTOMATIC
            and is_parent_judged(self._learners.learner, session.lesson)
        ):
            session.set_parent_judging(True)

    def _on_lesson_finished(self) -> None:
        # The previous summary stays until the next lesson has loaded, and a second press must not skip that.
        if not self._is_lesson_loading:
            self._start_next_activity()

    def open_drill(self, lesson: Lesson) -> None:
        """Start a listening drill on `lesson`, which ends by offering to speak it."""
        self._remaining_activities.clear()
        self._lesson_to_speak = lesson
        self._show_drill(lesson, self.tr("Now say them"))

    def _show_drill(self, lesson: Lesson, continue_label: str) -> None:
        localized = localize_lesson(lesson, get_interface_language())
        self.pages.show_page(DrillPage).start(self._learners.learner.profile, localized, continue_label)

    def _on_drill_finished(self) -> None:
        if self._lesson_to_speak:
            self.open_lesson(self._lesson_to_speak)
        else:
            self._start_next_activity()

    def start_activities(self, activities: Sequence[Activity]) -> None:
        """Run `activities` in order, and return to Today after the last."""
        self._remaining_activities = deque(activities)
        self._start_next_activity()

    def _start_due_reviews(self) -> None:
        learner = self._learners.learner
        self._plan_job.start(lambda: build_due_reviews(self._store, learner), self.start_activities)

    def _start_next_activity(self) -> None:
        if not self._remaining_activities:
            self.show_today()
            return
        activity = self._remaining_activities.popleft()
        is_review = activity.kind is not ActivityKind.NEW_LESSON
        lesson = (
            replace(activity.lesson, title=get_activity_title(activity.kind))
            if is_review
            else activity.lesson
        )
        if activity.kind is ActivityKind.LISTENING_REVIEW:
            self._lesson_to_speak = None
            self._show_drill(lesson, self._get_continue_label())
        else:
            self._show_lesson(lesson, auto_start=True, is_review=is_review)

    def _get_continue_label(self) -> str:
        if self._remaining_activities:
            return self.tr("Next: {activity}").format(
                activity=get_activity_title(self._remaining_activities[0].kind)
            )
        return self.tr("Go to Today")

    def open_wizard(self) -> None:
        """Show the lesson page, and open the wizard panel for it."""
        page = self.show_practice()
        self._tools.open_wizard(page.controller, page.get_key_actions())

    def load_speaker(self, directory: Path | None) -> None:
        """Animate every head with the trained speaker in `directory`, or for None with the built-in one."""

        def apply_speaker(speaker: Speaker | None) -> None:
            set_active_speaker(speaker)
            page = self.pages.get_page(LessonPage)
            page.controller.set_speaker(speaker)
            page.notifications.clear("trained")
            if directory:
                message = self.tr("The head moves as the speaker in “{name}”.").format(name=directory.name)
                actions = {self.tr("Use the built-in speaker"): lambda: self.load_speaker(None)}
                page.notifications.show_message("trained", message, actions, is_informational=True)

        run_in_background(self, lambda: load_speaker(directory) if directory else None, apply_speaker)
