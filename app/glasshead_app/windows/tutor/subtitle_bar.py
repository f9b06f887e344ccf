"""The subtitle of all that is spoken, and the one next action."""

import html
from collections import deque
from functools import partial
from typing import override

from PyQt6.QtCore import QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from glasshead.tutoring import Control, LessonSession, SessionState, load_learner_keys, load_unsupervised_keys
from glasshead.tutoring.presentation import (
    PrimaryAction,
    Subtitle,
    Tone,
    get_status_key,
    get_subtitle,
    get_tone,
)
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_role
from glasshead_app.widgets.font_sizing import fit_font_size
from glasshead_app.windows.tutor.key_button import ShortcutButton

_STATE_ICONS = {
    SessionState.READY: "headset",
    SessionState.PRESENTING: "volume-high",
    SessionState.IDENTIFYING: "ear-hearing",
    SessionState.AWAITING_ATTEMPT: "microphone",
    SessionState.RECORDING: "record-circle",
    SessionState.WAITING: "timer-sand",
    SessionState.FINISHED: "flag-checkered",
}
_ACTION_ICONS = {
    PrimaryAction.RECORD: "microphone",
    PrimaryAction.STOP: "stop",
    PrimaryAction.NEXT: "arrow-right",
    PrimaryAction.OPEN_FILE: "file-music-outline",
    PrimaryAction.REPEAT_STIMULUS: "replay",
}
_SUBTITLE_SIZES = (22, 20, 18, 16, 14, 13)
_SUBTITLE_HEIGHT, _HINT_HEIGHT, _HINT_SIZES = 62, 36, (15, 14, 13, 12)
_BUTTON_HEIGHT, _SPACING = 54, 10
_LEVEL_COUNT, _CLIPPING_LEVEL = 24, 0.97


class LevelMeter(QWidget):
    """The most recent input levels, as bars."""

    def __init__(self) -> None:
        super().__init__()
        self.levels = deque([0.0] * _LEVEL_COUNT, maxlen=_LEVEL_COUNT)
        self.setFixedSize(4 * _LEVEL_COUNT, 44)
        self.setAccessibleName(self.tr("Microphone level"))

    def add_level(self, level: float) -> None:
        """Append `level`, from 0 to 1, and drop the oldest."""
        self.levels.append(level)
        self.update()

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        self.levels.extend([0.0] * _LEVEL_COUNT)

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        colours = get_colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, level in enumerate(self.levels):
                height = max(4.0, level * self.height())
                painter.setBrush(QColor(colours.bad if level > _CLIPPING_LEVEL else colours.accent))
                painter.drawRoundedRect(QRectF(4 * index, (self.height() - height) / 2, 3, height), 1.5, 1.5)


class SubtitleBar(QWidget):
    """Blue on the learner's turn, and green only after a pass."""

    action_triggered = pyqtSignal()
    explanation_requested = pyqtSignal()
    parent_verdict_given = pyqtSignal(bool)
    """Whether the attempt was correct."""
    skip_requested = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.can_skip = True
        self.continue_label = ""
        """The large button's caption after the lesson; empty for the default."""
        self.is_learners_turn = self.is_success = False
        self.content = Subtitle("")
        self._style_key: object = None
        self.icon, self.status, self.key_hint = create_label(), create_label(), create_label("", "muted")
        self.subtitle = create_label(wrap=True)
        self.subtitle.setTextFormat(Qt.TextFormat.RichText)
        self.subtitle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.subtitle.setFixedHeight(_SUBTITLE_HEIGHT)
        self.meter, keys = LevelMeter(), load_unsupervised_keys()
        self.explain = ShortcutButton(keys[Control.EXPLAIN], self.explanation_requested.emit)
        self.parent_buttons = {
            name: ShortcutButton(keys[name], partial(self.parent_verdict_given.emit, is_correct), icon)
            for name, is_correct, icon in (("parent-again", False, "replay"), ("parent-right", True, "check"))
        }
        self.action = create_button("", self.action_triggered.emit, role="primary")
        self.action.setToolTip(load_learner_keys()["record"])
        self.next = create_button(
            "",
            self.skip_requested.emit,
            icon="skip-next",
            role="quiet",
            tooltip=self.tr("Next word (Page Down)"),
        )
        self.next.setFixedSize(46, _BUTTON_HEIGHT)
        self.explain.setFixedSize(120, _BUTTON_HEIGHT)
        self.action.setMinimumSize(170, _BUTTON_HEIGHT)
        for button in self.parent_buttons.values():
            button.setFixedSize(150, _BUTTON_HEIGHT)
        self._side_widgets = (self.meter, self.explain, *self.parent_buttons.values(), self.action, self.next)
        for widget in (self.meter, self.explain, *self.parent_buttons.values()):
            widget.hide()
        status_row = create_row(self.icon, self.status, self.key_hint, None, spacing=6)
        layout = create_row(
            create_column(status_row, self.subtitle, spacing=2), *self._side_widgets, spacing=_SPACING
        )
        layout.setStretch(0, 1)
        layout.setContentsMargins(16, 10, 16, 8)
        self.setLayout(layout)

    def show_session(self, session: LessonSession, action: PrimaryAction, *, can_explain: bool) -> None:
        """Show the status and the subtitle of `session`, and offer `action` on the large button."""
        state, labels = session.state, session.messages.get_table("labels")
        self.content = get_subtitle(session)
        self.status.setText(session.messages.format(get_status_key(session)))
        key_hint = (
            labels["space"]
            if state is SessionState.AWAITING_ATTEMPT and action is PrimaryAction.RECORD
            else ""
        )
        key_hint = labels["speak-now"] if state is SessionState.RECORDING else key_hint
        self.key_hint.setText(f"·  {key_hint}" if key_hint else "")
        self.setAccessibleName(f"{self.status.text()}. {self.content.text} {self.content.hint}")
        self.meter.setVisible(state is SessionState.RECORDING)
        self.explain.set_caption(labels["explain"])
        self.explain.setVisible(can_explain)
        for name, button in self.parent_buttons.items():
            button.set_caption(labels[name])
            button.setVisible(session.is_parent_judging and session.pending is not None)
        self.next.setVisible(self.can_skip and not session.is_finished)
        caption = (action is PrimaryAction.LEAVE and self.continue_label) or labels[action]
        self.action.setText(f" {caption.replace('&', '&&')}")
        self.action.setAccessibleName(caption)
        self._update_subtitle()
        is_success = get_tone(session) is Tone.SUCCESS and state is not SessionState.RECORDING
        style_key = state, action, is_success, get_colours()
        if style_key != self._style_key:
            self._style_key, self.is_success = style_key, is_success
            self._update_style(state, action)

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        """Paints the background, because changing a style sheet would restyle every child at each turn."""
        colours = get_colours()
        border, fill = colours.border, colours.surface
        if self.is_success:
            border, fill = colours.good, colours.good_soft
        elif self.is_learners_turn:
            border, fill = colours.accent, colours.accent_soft
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(border), 1))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 12, 12)

    @override
    def resizeEvent(self, a0: QResizeEvent | None) -> None:
        self._update_subtitle()

    def _update_subtitle(self) -> None:
        """Fit the font to a fixed height, so that the head above is not resized."""
        content = self.content
        visible_widgets = [widget for widget in self._side_widgets if not widget.isHidden()]
        width = (
            self.width()
            - 44
            - sum(
                _SPACING + min(max(widget.minimumWidth(), widget.sizeHint().width()), widget.maximumWidth())
                for widget in visible_widgets
            )
        )
        height = _SUBTITLE_HEIGHT - (_HINT_HEIGHT if content.hint else 0)
        size = fit_font_size(content.text, _SUBTITLE_SIZES, QSize(width, height))
        before, emphasis, after = (
            content.text.partition(content.emphasis) if content.emphasis else (content.text, "", "")
        )
        line = f"{html.escape(before)}<b>{html.escape(emphasis)}</b>{html.escape(after)}"
        direction = "rtl" if self.isRightToLeft() else "ltr"
        markup = f'<div dir="{direction}" style="font-size:{size}px">{line}</div>'
        if content.hint:
            size = fit_font_size(content.hint, _HINT_SIZES, QSize(width, _HINT_HEIGHT))
            style = f"font-size:{size}px; color:{get_colours().muted}"
            markup += f'<div dir="{direction}" style="{style}">{html.escape(content.hint)}</div>'
        self.subtitle.setText(markup)

    def _update_style(self, state: SessionState, action: PrimaryAction) -> None:
        colours = get_colours()
        self.is_learners_turn = state in (
            SessionState.AWAITING_ATTEMPT,
            SessionState.RECORDING,
            SessionState.IDENTIFYING,
        )
        colour = (
            colours.good if self.is_success else colours.accent if self.is_learners_turn else colours.muted
        )
        self.update()
        self.icon.setPixmap(get_icon(_STATE_ICONS[state], colour).pixmap(18, 18))
        self.status.setStyleSheet(f"color: {colour}; font-weight: 600;")
        is_next_action = state not in (
            SessionState.PRESENTING,
            SessionState.WAITING,
            SessionState.IDENTIFYING,
        )
        set_role(
            self.action, "danger" if action is PrimaryAction.STOP else "primary" if is_next_action else None
        )
        # Disabling the button would move the focus, so while waiting it only looks disabled.
        idle = (
            f"color: {colours.muted}; border-color: {colours.raised};"
            if state is SessionState.WAITING
            else ""
        )
        self.action.setStyleSheet(f"QPushButton {{ font-size: 17px; border-radius: 12px; {idle} }}")
        self.action.set_icon(_ACTION_ICONS.get(action, "play"))
