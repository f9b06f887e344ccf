"""The result of a lesson: the number of mastered items, and the hard ones by name."""

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QWidget

from glasshead.tutoring import LessonSession
from glasshead.tutoring.presentation import summarize_lesson
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_button, create_column, create_label

_MAX_LIST_LENGTH = 120


class Summary(QWidget):
    retry_requested = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.badge, self.score = create_label(), create_label("", "word")
        self.sentence = create_label("", "large", wrap=True)
        self.heading, self.hard_words = create_label("", "muted"), create_label("", "heading", wrap=True)
        for label in (self.score, self.hard_words):
            label.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.retry_button = create_button("", self.retry_requested.emit, icon="replay")
        self.retry_button.setMinimumHeight(42)
        labels = self.badge, self.score, self.sentence, self.heading, self.hard_words
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(create_column(None, *labels[:3], None, *labels[3:], None, self.retry_button))

    def show_session(self, session: LessonSession) -> None:
        """Show the summary of the finished `session`."""
        summary, messages, colours = summarize_lesson(session), session.messages, get_colours()
        is_complete = summary.mastered_count == summary.judged_count > 0
        icon = (
            get_icon("check-decagram", colours.good)
            if is_complete
            else get_icon("flag-checkered", colours.accent)
        )
        self.badge.setPixmap(icon.pixmap(64, 64))
        if summary.judged_count:
            self.score.setText(f"\N{LEFT-TO-RIGHT MARK}{summary.mastered_count} / {summary.judged_count}")
            lines = [messages.format("labels.said-right")]
            if summary.unjudged_count:
                lines.append(messages.format("labels.unjudged", count=summary.unjudged_count))
            self.sentence.setText("\n".join(lines))
        else:
            self.score.setText(str(len(session.exercises)))
            self.sentence.setText(messages.format("labels.practised"))
        hard_words = ", ".join(summary.hard_texts)
        self.heading.setText(messages.format("labels.hard-words") if hard_words else "")
        self.hard_words.setText(
            hard_words if len(hard_words) <= _MAX_LIST_LENGTH else f"{hard_words[:_MAX_LIST_LENGTH]}…"
        )
        self.retry_button.setText(messages.format("labels.revisit" if hard_words else "labels.again"))
        self.retry_button.setAccessibleName(self.retry_button.text())
