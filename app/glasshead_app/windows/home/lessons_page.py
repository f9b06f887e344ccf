"""The list of courses and lessons."""

from collections.abc import Sequence
from pathlib import Path

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QLineEdit, QListWidget, QTreeWidgetItem, QWidget

from glasshead.lessons import (
    Lesson,
    load_builtin_lessons,
    load_courses,
    load_lesson,
    load_user_lessons,
    localize_course,
    localize_lesson,
    save_lesson,
)
from glasshead.lessons.archive import SUFFIX
from glasshead.lessons.library import add_lesson, delete_lesson, find_conflicting_lesson, is_builtin
from glasshead.progress import ReviewState, Store, compute_review_states
from glasshead.storage.filenames import to_safe_filename
from glasshead.tutoring.daily_plan import compute_accuracy
from glasshead.tutoring.drill_stimuli import get_minimal_pairs
from glasshead.tutoring.learner import Learner
from glasshead_app.core.jobs import LatestJob, run_in_background
from glasshead_app.core.translation import get_interface_language, mark_left_to_right
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import (
    Table,
    request_confirmation,
    select_file_to_open,
    select_file_to_save,
)
from glasshead_app.widgets.page_parts import create_page_layout, get_skill_names
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons, bind_shortcut
from glasshead_app.widgets.status_bar import StatusBar

_PREVIEW_WORD_COUNT = 8


def _is_match(lesson: Lesson, query: str) -> bool:
    """Return whether the case-folded `query` is in the title, or is one of the phones or words."""
    phones = {phone for contrast in lesson.contrasts for phone in contrast.split("–")}
    titles = (lesson.title, localize_lesson(lesson, get_interface_language()).title)
    words = (item.text.casefold() for item in lesson.items)
    return any(query in title.casefold() for title in titles) or query.strip("/") in phones or query in words


class LessonsPage(QWidget):
    lesson_requested = pyqtSignal(object)
    """A `Lesson` to speak."""
    drill_requested = pyqtSignal(object)
    """A `Lesson` to listen to."""
    editor_requested = pyqtSignal(object)
    """A `Lesson` to edit, or None for a new one."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.lessons: list[Lesson] = []
        self._store, self._load_job = store, LatestJob(self)
        self._learner: Learner | None = None
        self._user_lessons: list[Lesson] = []
        self._review_states: list[ReviewState] = []
        self._courses = [
            localize_course(course, get_interface_language()) for course in load_courses().values()
        ]
        self.status_bar, self.search_field, self.course_list = StatusBar(), QLineEdit(), QListWidget()
        self.search_field.setAccessibleName(self.tr("Search"))
        self.search_field.setPlaceholderText(self.tr("Find a word, a sound or a title"))
        self.search_field.setMinimumWidth(300)
        self.search_field.textChanged.connect(lambda: self._list_lessons())
        self.course_list.setAccessibleName(self.tr("Courses"))
        self.course_list.setFixedWidth(310)
        self.course_list.setWordWrap(True)
        self.course_list.addItems([*(course.title for course in self._courses), self.tr("My lessons")])
        self.course_list.currentRowChanged.connect(self._on_course_selected)
        new_button = create_button(
            self.tr("New lesson"), lambda: self.editor_requested.emit(None), icon="plus"
        )
        add_button = create_button(
            self.tr("Add a file…"), self._select_lesson_file, icon="folder-open-outline"
        )
        header = create_row(
            create_label(self.tr("Lessons"), "title"), None, self.search_field, new_button, add_button
        )
        body = create_row(self.course_list, self._create_lesson_panel(), spacing=16)
        self.setLayout(create_page_layout(header, self.status_bar, body))
        bind_shortcut(self, "Ctrl+F", self.search_field.setFocus)
        bind_shortcut(self, "Ctrl+N", new_button.click)
        self.search_field.returnPressed.connect(self.table.setFocus)
        bind_enter_to_buttons(self)

    def _create_lesson_panel(self) -> QWidget:
        self._course_description = create_label(role="muted", wrap=True)
        self.table = Table(
            self.tr("Lessons"),
            [self.tr("Lesson"), self.tr("Words"), *get_skill_names().values()],
            stretch_column=1,
        )
        self.table.currentItemChanged.connect(self._show_selected_lesson)
        self.table.itemActivated.connect(lambda: self.lesson_requested.emit(self.lesson))
        self._description = create_label(wrap=True)
        self._description.setMinimumHeight(46)
        self._edit_button = create_button(
            self.tr("Edit"), lambda: self.editor_requested.emit(self.lesson), icon="pencil"
        )
        self._delete_button = create_button(self.tr("Delete…"), self._confirm_deletion, icon="delete-outline")
        self._drill_button = create_button(
            self.tr("Listening drill"), lambda: self.drill_requested.emit(self.lesson), icon="ear-hearing"
        )
        share_button = create_button(self.tr("Share…"), self._share_lesson, icon="export-variant")
        start_button = create_button(
            self.tr("Start"), lambda: self.lesson_requested.emit(self.lesson), icon="play", role="primary"
        )
        buttons = create_row(
            self._edit_button, share_button, self._delete_button, None, self._drill_button, start_button
        )
        self._details, panel = QWidget(), QWidget()
        self._details.setLayout(create_column(self._description, buttons))
        panel.setLayout(create_column(self._course_description, self.table, self._details))
        return panel

    @property
    def lesson(self) -> Lesson:
        """The selected lesson."""
        return self.lessons[self.table.selected_row]

    def set_learner(self, learner: Learner) -> None:
        """Show the results of `learner`. For another learner or course, also select their course."""
        if learner != self._learner:
            self._learner, self._review_states = learner, []
            self.course_list.setCurrentRow([course.id for course in self._courses].index(learner.course.id))
        self.table.setFocus()
        self.reload_lessons()

    def reload_lessons(self, user_lesson: Lesson | None = None) -> None:
        """Read the user's lessons and results in the background, and select `user_lesson` if it is given."""
        learner, errors = self._learner, []

        def read_library() -> tuple[list[Lesson], list[ReviewState]]:
            daily_counts = self._store.list_daily_counts(learner.profile) if learner else []
            return load_user_lessons(errors.append), compute_review_states(daily_counts)

        def show_library(library: tuple[list[Lesson], list[ReviewState]]) -> None:
            self._user_lessons, self._review_states = library
            self.status_bar.show_error(" ".join(errors[:2]))
            if user_lesson:
                self.course_list.setCurrentRow(len(self._courses))
            self._list_lessons(user_lesson or (self.lesson if self.lessons else None))

        self._load_job.start(read_library, show_library, self.status_bar.show_error)

    def _on_course_selected(self) -> None:
        self.search_field.clear()
        self._list_lessons()

    def _filter_lessons(self) -> tuple[Sequence[Lesson], str]:
        """Return the lessons of the search or the selected course, and a description of them."""
        if query := self.search_field.text().strip().casefold():
            matches = [
                lesson
                for lesson in (*self._user_lessons, *load_builtin_lessons())
                if _is_match(lesson, query)
            ]
            return matches, self.tr("Found in all courses.") if matches else self.tr(
                "No lesson has that word, sound or title."
            )
        if self.course_list.currentRow() == len(self._courses):
            return self._user_lessons, self.tr("Lessons that you have made, or been sent and added.")
        course = self._courses[self.course_list.currentRow()]
        return course.lessons, course.description

    def _list_lessons(self, selected: Lesson | None = None) -> None:
        lessons, description = self._filter_lessons()
        self._course_description.setText(description)
        self.lessons = []
        self.table.clear()
        for lesson in lessons:
            words = ", ".join(item.text for item in lesson.items[:_PREVIEW_WORD_COUNT])
            accuracies = [compute_accuracy(lesson, self._review_states, skill) for skill in get_skill_names()]
            cells = ["" if accuracy is None else f"{accuracy:.0%}" for accuracy in accuracies]
            title = localize_lesson(lesson, get_interface_language()).title
            self.table.addTopLevelItem(QTreeWidgetItem([title, mark_left_to_right(words), *cells]))
        self.lessons = list(lessons)
        ids = [lesson.id for lesson in lessons]
        self.table.select_row(ids.index(selected.id) if selected and selected.id in ids else 0)
        self._details.setVisible(bool(lessons))

    def _show_selected_lesson(self) -> None:
        if self.lessons:
            lesson = localize_lesson(self.lesson, get_interface_language())
            self._description.setText(lesson.description or lesson.title)
            self._edit_button.setText(self.tr("Edit a copy") if is_builtin(self.lesson) else self.tr("Edit"))
            self._delete_button.setVisible(not is_builtin(self.lesson))
            self._drill_button.setEnabled(bool(get_minimal_pairs(lesson)))

    def _select_lesson_file(self) -> None:
        if path := select_file_to_open(self, self.tr("Add a lesson"), f"Glasshead (*{SUFFIX})"):
            self.add_file(path)

    def add_file(self, path: Path) -> None:
        """Copy the lesson file `path` to the user's lessons, asking before it replaces one."""

        def load_file() -> tuple[Lesson, Lesson | None]:
            lesson = load_lesson(path)
            return lesson, find_conflicting_lesson(lesson)

        run_in_background(
            self, load_file, lambda result: self._confirm_addition(*result), self.status_bar.show_error
        )

    def _confirm_addition(self, lesson: Lesson, existing: Lesson | None) -> None:
        def copy_lesson() -> None:
            run_in_background(
                self, lambda: add_lesson(lesson), self.reload_lessons, self.status_bar.show_error
            )

        if existing:
            question = self.tr("Replace your “{title}” with this version?").format(title=existing.title)
            request_confirmation(self, question, {self.tr("Replace"): copy_lesson})
        else:
            copy_lesson()

    def _share_lesson(self) -> None:
        lesson = self.lesson
        if path := select_file_to_save(
            self, self.tr("Share the lesson"), to_safe_filename(lesson.title) + SUFFIX
        ):
            run_in_background(
                self,
                lambda: save_lesson(lesson, path),
                lambda _: self.status_bar.show_message(self.tr("Saved as {path}.").format(path=path), "good"),
                self.status_bar.show_error,
            )

    def _confirm_deletion(self) -> None:
        lesson = self.lesson

        def delete_file() -> None:
            run_in_background(
                self,
                lambda: delete_lesson(lesson),
                lambda _: self.reload_lessons(),
                self.status_bar.show_error,
            )

        question = self.tr("Delete “{title}”, with its recordings? This cannot be undone.")
        request_confirmation(self, question.format(title=lesson.title), {self.tr("Delete"): delete_file})
