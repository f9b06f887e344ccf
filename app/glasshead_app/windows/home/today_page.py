"""The home screen: today's plan, days practised, sounds mastered, and a first and latest recording."""

from functools import partial

from PyQt6.QtCore import QCoreApplication, Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QPushButton, QSizePolicy, QWidget

from glasshead.lessons import format_contrast, localize_course, localize_lesson
from glasshead.progress import Store
from glasshead.tutoring.daily_plan import Activity, ActivityKind, DailyPlan, build_daily_plan
from glasshead.tutoring.learner import Learner
from glasshead_app.core.icons import get_icon
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.theme import get_colours, theme
from glasshead_app.core.translation import get_interface_language
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.page_parts import create_page_layout
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.home.mastery_card import MasteryCard
from glasshead_app.windows.home.practice_calendar import PracticeCalendar
from glasshead_app.windows.home.recording_comparison import RecordingComparison

_ICONS = {
    ActivityKind.LISTENING_REVIEW: "headphones",
    ActivityKind.SPEAKING_REVIEW: "microphone",
    ActivityKind.NEW_LESSON: "book-open-outline",
}
_DATE_CHECK_INTERVAL_MS = 30_000
_PLAN_WIDTH = 460
_MAX_DETAIL_WIDTH = 330


def get_activity_title(kind: ActivityKind) -> str:
    """Return the translated name of `kind`."""
    return {
        ActivityKind.LISTENING_REVIEW: QCoreApplication.translate("Activity", "Listening review"),
        ActivityKind.SPEAKING_REVIEW: QCoreApplication.translate("Activity", "Speaking review"),
        ActivityKind.NEW_LESSON: QCoreApplication.translate("Activity", "New lesson"),
    }[kind]


def _describe_activity(activity: Activity) -> str:
    lesson = activity.lesson
    if activity.kind is ActivityKind.NEW_LESSON:
        return localize_lesson(lesson, get_interface_language()).title
    return "  ·  ".join(
        map(format_contrast, lesson.contrasts) if lesson.contrasts else (item.text for item in lesson.items)
    )


class _ActivityButton(QPushButton):
    """One row of the plan. It is enabled only while its activity remains to be done."""

    def __init__(self, kind: ActivityKind) -> None:
        super().__init__()
        self._kind = kind
        self._icon, self.detail = create_label(), create_label(role="muted")
        self.setAccessibleName(get_activity_title(kind))
        self.setFixedHeight(80)
        self.setEnabled(False)
        title = create_label(get_activity_title(kind), "heading")
        texts = create_column(None, create_row(title, None), create_row(self.detail, None), None, spacing=2)
        layout = create_row(self._icon, texts, spacing=16)
        layout.setContentsMargins(16, 4, 16, 4)
        layout.setStretch(1, 1)
        self._icon.setFixedSize(32, 32)
        self.setLayout(layout)

    def show_plan(self, plan: DailyPlan) -> None:
        activity = plan.find_activity(self._kind)
        icon_name, colour, detail = _ICONS[self._kind], get_colours().muted, self.tr("Nothing is due")
        if activity:
            colour, detail = get_colours().accent, _describe_activity(activity)
        elif self._kind in plan.completed_kinds:
            icon_name, colour, detail = "check-circle", get_colours().good, self.tr("Done")
        self._icon.setPixmap(get_icon(icon_name, colour).pixmap(32, 32))
        self.detail.setText(
            self.detail.fontMetrics().elidedText(detail, Qt.TextElideMode.ElideRight, _MAX_DETAIL_WIDTH)
        )
        self.setAccessibleDescription(detail)
        self.setEnabled(activity is not None)


class TodayPage(QWidget):
    activities_requested = pyqtSignal(object)
    """A sequence of `Activity` to run in order."""
    lesson_requested = pyqtSignal(object)
    placement_requested = pyqtSignal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.plan: DailyPlan | None = None
        """None while the plan is being read."""
        self._store, self._load_job = store, LatestJob(self)
        self._learner: Learner | None = None
        self.status_bar = StatusBar()
        self.day_count, self.calendar = create_label(role="word"), PracticeCalendar()
        self.mastery_card, self.comparison = MasteryCard(), RecordingComparison()
        self.mastery_card.lesson_requested.connect(self.lesson_requested)
        self.comparison.player.error_occurred.connect(self.status_bar.show_error)
        days_title = create_label(self.tr("Days practised"), "heading")
        days = create_row(self.day_count, days_title, None, self.calendar, spacing=16)
        days.setContentsMargins(20, 10, 16, 10)
        history = create_column(create_card(days), self.mastery_card, self.comparison, spacing=12)
        history.setStretchFactor(self.mastery_card, 1)
        columns = create_row(self._create_plan_card(), history, spacing=12)
        self.setLayout(create_page_layout(self.status_bar, columns))
        bind_enter_to_buttons(self)
        theme.changed.connect(self._repaint_plan)
        date_timer = QTimer(self)
        date_timer.timeout.connect(self._reload_if_date_changed)
        date_timer.start(_DATE_CHECK_INTERVAL_MS)

    def _create_plan_card(self) -> QWidget:
        self.greeting, self._course_title = (
            create_label(role="title", wrap=True),
            create_label(role="muted", wrap=True),
        )
        self.greeting.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.activity_buttons = {kind: _ActivityButton(kind) for kind in ActivityKind}
        for kind, button in self.activity_buttons.items():
            button.clicked.connect(lambda _, kind=kind: self._start_activity(kind))
        self.summary = create_label(role="large", wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.start_button = create_button(
            self.tr("Start today's practice"), self._start_practice, role="primary"
        )
        self.start_button.setFixedHeight(64)
        self.start_button.setStyleSheet("font-size: 19px;")
        self.placement_button = create_button(
            self.tr("Find the sounds that I need most"),
            self.placement_requested.emit,
            icon="compass-outline",
            role="quiet",
        )
        self.placement_button.hide()
        card = create_card(
            create_column(
                create_column(self.greeting, self._course_title, spacing=2),
                None,
                *self.activity_buttons.values(),
                None,
                *(self.summary, self.start_button, self.placement_button),
                spacing=10,
                margin=24,
            )
        )
        card.setFixedWidth(_PLAN_WIDTH)
        return card

    def set_learner(self, learner: Learner) -> None:
        """Build the plan of `learner` in the background, and show it."""
        self.plan, self._learner = None, learner
        self.greeting.setText(self.tr("Hello, {name}").format(name=learner.profile.name))
        self._course_title.setText(localize_course(learner.course, get_interface_language()).title)
        self.status_bar.clear()
        self.start_button.setFocus()
        self._load_job.start(
            partial(build_daily_plan, self._store, learner), self._show_plan, self.status_bar.show_error
        )

    def _reload_if_date_changed(self) -> None:
        if self._learner and self.isVisible() and self.plan and self.plan.today != self._store.get_today():
            self.set_learner(self._learner)

    def _repaint_plan(self) -> None:
        if self.plan:
            self._show_plan(self.plan)

    def _show_plan(self, plan: DailyPlan) -> None:
        self.plan = plan
        for button in self.activity_buttons.values():
            button.show_plan(plan)
        if plan.activities:
            self.summary.setText(self.tr("About {count} minutes").format(count=plan.estimated_minutes))
            self.start_button.setText(self.tr("Start today's practice"))
        else:
            self.summary.setText(self.tr("You are done for today. See you tomorrow!"))
            self.start_button.setText(self.tr("One more lesson"))
        self.start_button.setAccessibleName(self.start_button.text())
        self.placement_button.setVisible(plan.is_placement_pending)
        self.day_count.setText(str(len(plan.practice_days)))
        self.calendar.show_days(plan.practice_days, plan.today)
        self.mastery_card.show_mastery(
            plan.mastery, is_sequence=not (self._learner and self._learner.course.first_language)
        )
        self.comparison.show_attempts(plan.comparison)

    def _start_practice(self) -> None:
        if self.plan:
            extra_lesson = Activity(ActivityKind.NEW_LESSON, self.plan.next_lesson)
            self.activities_requested.emit(self.plan.activities or (extra_lesson,))

    def _start_activity(self, kind: ActivityKind) -> None:
        if self.plan and (activity := self.plan.find_activity(kind)):
            self.activities_requested.emit((activity,))
