"""The two words of the teaching phase, which are also the answer buttons of its identification trials."""

from functools import partial

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QWidget

from glasshead.tutoring import Control, LessonSession, PlayReference, load_learner_keys
from glasshead.tutoring.teaching import REQUIRED_CORRECT_COUNT
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_button, create_column, create_label
from glasshead_app.widgets.font_sizing import fit_font_size
from glasshead_app.widgets.highlighting import highlight_phones, highlight_text
from glasshead_app.windows.tutor.key_button import ShortcutButton

_WORD_SIZES = (44, 36, 28, 22, 16)


class TeachingCard(QWidget):
    answered = pyqtSignal(int)
    """The index of the selected word."""
    skip_requested = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.progress = create_label(role="heading", wrap=True), create_label()
        self.buttons = [
            ShortcutButton(load_learner_keys()[control], partial(self.answered.emit, index))
            for index, control in enumerate((Control.REPEAT, Control.SLOW))
        ]
        self._word_labels = [create_label() for _ in self.buttons]
        for button, label in zip(self.buttons, self._word_labels, strict=True):
            button.setFixedHeight(132)
            button.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            label.setTextFormat(Qt.TextFormat.RichText)
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            label.setParent(button)
            label.setGeometry(24, 0, 242, 132)
        for label in (self.heading, self.progress, *self._word_labels):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.progress.setStyleSheet("font-size: 20px; letter-spacing: 6px;")
        self.skip_button = create_button("", self.skip_requested.emit, role="quiet")
        self.setLayout(
            create_column(
                None, self.heading, *self.buttons, self.progress, None, self.skip_button, spacing=12
            )
        )

    def show_session(self, session: LessonSession, *, shows_ipa: bool) -> None:
        """Show the current pair. The word being said is outlined, and an answer is coloured."""
        teaching, step, colours = session.teaching, session.step, get_colours()
        assert teaching is not None
        is_trial = teaching.target_index is not None
        self.heading.setText(
            session.messages.format("labels.status-listening" if is_trial else "labels.status-teaching")
        )
        correct_count = sum(teaching.results)
        self.progress.setText(
            "●" * correct_count + "○" * (REQUIRED_CORRECT_COUNT - correct_count) if is_trial else " "
        )
        self.skip_button.setText(session.messages.format("labels.skip-teaching"))
        self.skip_button.setAccessibleName(self.skip_button.text())
        for index, (item, button, label) in enumerate(
            zip(teaching.words, self.buttons, self._word_labels, strict=True)
        ):
            size = fit_font_size(item.text, _WORD_SIZES, label.size(), bold=True)
            word = highlight_text(item.pronunciation, item.target_index, colours.accent)
            phones = (
                highlight_phones(item.pronunciation, item.target_index, colours.accent) if shows_ipa else ""
            )
            label.setText(
                f'<div style="font-size:{size}px; font-weight:600">{word}</div>'
                f'<div style="font-size:17px; color:{colours.muted}">{phones}</div>'
            )
            button.setAccessibleName(item.text)
            button.key_label.setVisible(is_trial)
            fill = colours.surface
            if teaching.selected_index is not None and index in (
                teaching.target_index,
                teaching.selected_index,
            ):
                fill = colours.good_soft if index == teaching.target_index else colours.bad_soft
            is_speaking = isinstance(step, PlayReference) and step.item is item and not step.is_audio_only
            border = f"border: 3px solid {colours.accent};" if is_speaking else ""
            button.setStyleSheet(f"QPushButton {{ background: {fill}; border-radius: 12px; {border} }}")
