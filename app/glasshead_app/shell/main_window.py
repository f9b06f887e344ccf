"""The learner's one window: a navigation bar above the current page."""

from collections.abc import Callable
from functools import partial
from typing import override

from PyQt6.QtGui import QCloseEvent
from PyQt6.QtWidgets import QWidget

from glasshead.progress import Profile, Store
from glasshead.tutoring import Mode
from glasshead_app.core.translation import INTERFACE_LANGUAGES, get_interface_language
from glasshead_app.shell.learner_controller import LearnerController
from glasshead_app.shell.menus import Command, MenuEntry, Submenu, create_options, create_theme_submenu
from glasshead_app.shell.navigation_bar import Destination, NavigationBar
from glasshead_app.shell.page_router import PageRouter
from glasshead_app.shell.tool_windows import ToolWindows
from glasshead_app.shell.window_setup import bind_window_keys, fit_to_screen
from glasshead_app.widgets.basic import create_column
from glasshead_app.windows.drills import DrillPage
from glasshead_app.windows.explore import ExplorePage
from glasshead_app.windows.home import FirstStartPage, LessonsPage, TodayPage
from glasshead_app.windows.mirror import MirrorPage
from glasshead_app.windows.progress import ProgressPage
from glasshead_app.windows.scripts import ScriptsPage
from glasshead_app.windows.tutor import LessonPage

_MAX_MENU_NAME_LENGTH = 30


class MainWindow(QWidget):
    """Reads the store's current learner in the background, and then shows the first page.

    Parameters
    ----------
    store
        By default, the one in the user's data directory.
    show_first_page
        Shows the first page. By default it is the first start for a new learner, and otherwise Today.
    mode
        Who chooses the feedback. Other than automatic, it also opens the wizard panel.
    """

    def __init__(
        self,
        store: Store | None = None,
        *,
        show_first_page: Callable[[PageRouter], object] | None = None,
        mode: Mode = Mode.AUTOMATIC,
    ) -> None:
        super().__init__()
        self.setWindowTitle("Glasshead")
        store = store or Store()
        self.learners, self.tools = LearnerController(store, self), ToolWindows(self)
        self.router = PageRouter(store, self.learners, self.tools, mode, self)
        self.navigation_bar = self._create_navigation_bar()
        self.navigation_bar.hide()
        self._layout = create_column(self.navigation_bar, self.router.pages, spacing=0)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        fit_to_screen(self)
        self.router.pages.page_shown.connect(self._on_page_shown)
        self.learners.changed.connect(self._show_learner)
        self.learners.language_changed.connect(self._replace_navigation_bar)
        keys: dict[str, Callable[[], object]] = {
            "lessons": self.router.show_lessons,
            "progress": self.router.show_progress,
            "devices": self.tools.open_device_dialog,
            "wizard": self.router.open_wizard,
            "menu": lambda: self.navigation_bar.menu_button.showMenu(),
        }
        bind_window_keys(self, keys)

        def start_navigation(default: Callable[[PageRouter], object]) -> None:
            (show_first_page or default)(self.router)
            if mode is not Mode.AUTOMATIC:
                self.router.open_wizard()

        # If the store cannot be read, the lesson page names the cause and still allows practice.
        self.learners.load_learner(
            None,
            partial(start_navigation, PageRouter.show_home),
            lambda _: start_navigation(PageRouter.show_practice),
        )

    def _create_navigation_bar(self) -> NavigationBar:
        router = self.router
        destinations = (
            Destination(TodayPage, self.tr("Today"), "white-balance-sunny", router.show_today),
            Destination(LessonsPage, self.tr("Lessons"), "book-open-outline", router.show_lessons),
            Destination(LessonPage, self.tr("Speaking"), "microphone-outline", router.show_practice),
            Destination(DrillPage, self.tr("Listening"), "headphones", router.show_listening),
            Destination(ScriptsPage, self.tr("Scripts"), "script-text-outline", router.show_scripts),
            Destination(MirrorPage, self.tr("Mirror"), "mirror", router.show_mirror),
            Destination(ExplorePage, self.tr("Explore"), "magnify", router.show_explore),
            Destination(ProgressPage, self.tr("Progress"), "chart-line", router.show_progress),
        )
        return NavigationBar(destinations, self._create_menu_entries())

    def _create_menu_entries(self) -> list[MenuEntry]:
        router, tools = self.router, self.tools
        languages = create_options(INTERFACE_LANGUAGES, get_interface_language(), self._select_language)
        # The English word stays, so that the menu can be found in a language that the user cannot read.
        language_title = " / ".join(dict.fromkeys((self.tr("Language"), "Language")))
        teacher_entries = [
            Command(self.tr("Wizard panel"), router.open_wizard, "wizard"),
            Command(self.tr("Class…"), tools.open_class),
            Command(self.tr("Write a lesson…"), tools.open_editor),
            Command(self.tr("Edit this lesson…"), lambda: tools.open_editor(router.current_lesson)),
        ]
        researcher_entries = [
            Command(self.tr("Experiments…"), tools.open_experiments),
            Command(self.tr("Learner study…"), tools.open_learner_study),
            Command(self.tr("Export stimuli…"), tools.open_export),
            Command(self.tr("Articulography lab…"), tools.open_lab),
            Command(self.tr("Move as a trained speaker…"), tools.select_speaker),
        ]
        return [
            Command(self.tr("Explain the controls"), lambda: router.show_practice().explain_controls()),
            Command(
                self.tr("Judge a sound file…"),
                lambda: router.show_practice().select_audio_file(),
                "judge-file",
            ),
            Command(self.tr("Placement check"), router.show_placement),
            None,
            Command(self.tr("Microphone and speaker…"), tools.open_device_dialog, "devices"),
            Submenu(language_title, languages),
            create_theme_submenu(),
            None,
            Submenu(self.tr("For teachers"), teacher_entries),
            Submenu(self.tr("For researchers"), researcher_entries),
            None,
            Command(self.tr("Quit"), self.close, "quit"),
        ]

    def _replace_navigation_bar(self) -> None:
        previous, self.navigation_bar = self.navigation_bar, self._create_navigation_bar()
        self._layout.replaceWidget(previous, self.navigation_bar)
        previous.hide()
        previous.deleteLater()
        self._show_learner()

    def _on_page_shown(self, page_type: type[QWidget]) -> None:
        is_first_learner = (
            page_type is FirstStartPage and len(self.learners.profiles) <= 1 and self.learners.learner.is_new
        )
        self.navigation_bar.setVisible(not is_first_learner)
        self.navigation_bar.select_page(page_type)

    def _show_learner(self) -> None:
        current = self.learners.learner.profile
        names = {profile: profile.name[:_MAX_MENU_NAME_LENGTH] for profile in self.learners.profiles}
        entries = [
            *create_options(names, current, self._select_learner),
            None,
            Command(self.tr("My name, language and goal…"), self.router.edit_learner),
            Command(self.tr("New learner…"), self.router.add_learner),
        ]
        self.navigation_bar.show_learner(current.name, entries)

    def _select_learner(self, profile: Profile) -> None:
        """Switch to `profile`. A teacher who is running a lesson stays on the lesson page."""

        def show_page() -> None:
            if not isinstance(self.router.pages.currentWidget(), LessonPage) or not was_in_lesson:
                self.router.show_home()

        was_in_lesson = isinstance(self.router.pages.currentWidget(), LessonPage)
        self.learners.load_learner(profile, show_page)

    def _select_language(self, code: str) -> None:
        self.learners.select_language(code)
        self.router.show_home()

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.learners.cancel_loading()
        self.router.close_pages()
        super().closeEvent(a0)
