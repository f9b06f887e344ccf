"""The wizard's view of the learner: the item, the attempt and the tutor's suggestion."""

from dataclasses import replace

from PyQt6.QtCore import QSize, Qt, pyqtSignal
from PyQt6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from glasshead.lessons import Item
from glasshead.settings import load_settings
from glasshead.tutoring import (
    Attempt,
    Exercise,
    FeedbackOptions,
    LessonSession,
    Mode,
    SessionState,
    SpeakSentence,
)
from glasshead_app.audio_devices import Player, get_device_watcher, is_separate_speaker
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import (
    create_card,
    create_column,
    create_label,
    create_row,
    set_role,
    set_tooltip,
)
from glasshead_app.widgets.font_sizing import fit_font_size
from glasshead_app.windows.wizard.action_labels import get_action_label
from glasshead_app.windows.wizard.attempt_view import AttemptView
from glasshead_app.windows.wizard.key_button import KeyButton
from glasshead_app.windows.wizard.tongue_view import TongueView

_STATE_TEXTS = {
    SessionState.IDENTIFYING: "Ear training",
    SessionState.READY: "The learner has not started",
    SessionState.PRESENTING: "The head is speaking",
    SessionState.AWAITING_ATTEMPT: "The learner's turn",
    SessionState.RECORDING: "The learner is speaking",
    SessionState.WAITING: "The learner is waiting for you",
    SessionState.FINISHED: "The lesson is finished",
}
_VERDICTS = {"correct": "right", "error": "wrong", "unsure": "not sure", "unusable": "unusable recording"}
_NOT_VALIDATED = "The verdict is yours. The scores are not validated for this sound."
_NO_MODEL = "The verdict is yours until the models have been downloaded."
_MAX_TEXT_LENGTH = 60


class Monitor(QWidget):
    phone_selected = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.selected_phone_index: int | None = None
        """The phone that the wizard selected for the next feedback."""
        self.player = Player(parent=self)
        self._attempt: Attempt | None = None
        self._item: Item | None = None
        self.buttons = {name: KeyButton(get_action_label(name)) for name in ("replay", "suggestion")}
        for button in self.buttons.values():
            button.setFixedWidth(84)
        self.word, self.position_label = create_label("", "heading", wrap=True), create_label("", "caption")
        self.state_label = create_label("", "note", wrap=True)
        self.attempt_view, self.tongue_view = AttemptView(), TongueView()
        self.attempt_view.phone_selected.connect(self._select_phone)
        self.automatic_replay = QCheckBox("Replay every attempt")
        self.shared_output_warning = create_label("Without headphones, the learner hears it.", "caption")
        self.verdict, self.suggestion = create_label("", "caption"), create_label(wrap=True)
        self.suggestion.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.suggestion.setFixedHeight(34)
        self.word.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        listening = create_row(
            self.buttons["replay"], self.automatic_replay, self.shared_output_warning, None
        )
        title_row = create_row(self.word, self.position_label)
        title_row.setStretch(0, 1)
        attempt = create_column(title_row, self.attempt_view, listening, spacing=4, margin=8)
        suggested = create_column(
            create_row(self.verdict, None, self.buttons["suggestion"]), self.suggestion, spacing=0, margin=8
        )
        self._suggestion_card = create_card(suggested)
        self.setLayout(
            create_column(self.state_label, create_card(attempt), self._suggestion_card, spacing=6)
        )
        self._headphones: str | None = None
        self.automatic_replay.hide()
        get_device_watcher().changed.connect(self.update_output_device)
        self.update_output_device()

    def update_output_device(self) -> None:
        """Enable automatic replay only if the wizard has an output device that the learner cannot hear."""
        settings = load_settings()
        name = settings.wizard_speaker
        run_in_background(
            self, lambda: name if is_separate_speaker(name, settings.speaker) else None, self._set_headphones
        )

    def _set_headphones(self, name: str | None) -> None:
        """With `name=None`, replay is manual and uses the learner's speaker."""
        is_private = name is not None
        if name != self._headphones:
            self._headphones = name
            self.player.stop()
            self.automatic_replay.setChecked(is_private)
        self.player.set_device(name, allow_fallback=not is_private)
        self.automatic_replay.setVisible(is_private)
        self.shared_output_warning.setVisible(not is_private)

    def replay_attempt(self) -> None:
        """Play the displayed attempt, if there is one."""
        if self._attempt:
            self.player.play(self._attempt.get_playback_audio())

    def _select_phone(self, index: int) -> None:
        self.selected_phone_index = index
        self.phone_selected.emit()

    def show_session(self, session: LessonSession) -> None:
        """Display the current item and the latest attempt of `session`."""
        attempt, item = session.last_attempt, session.current.item
        attempt = attempt if attempt and attempt.item is item else None
        if attempt is not self._attempt or item is not self._item:
            self._attempt, self._item, self.selected_phone_index = attempt, item, None
            if attempt is session.pending and self.automatic_replay.isChecked():
                self.replay_attempt()
        heading = f"{item.text}  /{item.pronunciation.ipa}/"
        self.word.setText(heading if len(heading) <= 20 else item.text[:_MAX_TEXT_LENGTH])
        self.word.setStyleSheet("" if len(item.text) <= 24 else "font-size: 13px;")
        self.position_label.setText(_format_position(session, session.current))
        self._show_state(session)
        highlight = self.get_feedback_options(session).highlight
        is_blind = session.mode is Mode.BLIND
        self.attempt_view.show_attempt(attempt, highlight.index if highlight else None, is_blind=is_blind)
        self.tongue_view.show_attempt(None if is_blind else attempt, highlight.index if highlight else None)
        self._suggestion_card.setVisible(not is_blind)
        self._show_suggestion(session, None if is_blind else attempt)
        self.buttons["replay"].setEnabled(attempt is not None)

    def get_feedback_options(self, session: LessonSession) -> FeedbackOptions:
        """Return the options of `session` for the selected phone. In blind mode they ignore the assessment."""
        options = replace(session.feedback_options, phone_index=self.selected_phone_index)
        return replace(options, attempt=None) if session.mode is Mode.BLIND else options

    def _show_state(self, session: LessonSession) -> None:
        is_assessing = session.mode is Mode.AUTOMATIC and not (session.pending and session.pending.suggestion)
        needs_wizard = session.state is SessionState.WAITING and not is_assessing
        text = (
            "Assessing the attempt"
            if session.state is SessionState.WAITING and not needs_wizard
            else _STATE_TEXTS[session.state]
        )
        if session.queued_feedback:
            text = f"“{get_action_label(session.queued_feedback[0].name)}” goes when the learner stops"
        elif isinstance(session.step, SpeakSentence) and session.feedback:
            text = f"Sent: {get_action_label(session.feedback.name)}"
        self.state_label.setText(text)
        role = "warning" if needs_wizard else "good" if session.state is SessionState.RECORDING else "note"
        if role != self.state_label.property("role"):
            set_role(self.state_label, role)

    def _show_suggestion(self, session: LessonSession, attempt: Attempt | None) -> None:
        suggestion, judgement = (attempt.suggestion, attempt.judgement) if attempt else (None, None)
        heading, text = "The tutor's suggestion", ""
        if suggestion and suggestion.name == "compare":
            heading, text = "Tutor: cannot judge", _NOT_VALIDATED if judgement else _NO_MODEL
        elif suggestion and judgement:
            heading, text = f"Tutor: {_VERDICTS[judgement.verdict]}", suggestion.text
            heading += (
                f" · {get_action_label(suggestion.name)}" if suggestion.effect.is_correct is not None else ""
            )
        self.verdict.setText(heading)
        if text != self.suggestion.text():
            size = fit_font_size(
                text, (14, 13, 12, 11, 10), QSize(self.width() - 28, self.suggestion.height())
            )
            self.suggestion.setStyleSheet(f"font-size: {size}px;")
            self.suggestion.setText(text)
            set_tooltip(self.suggestion, text)
        send_button = self.buttons["suggestion"]
        send_button.setVisible(session.mode is not Mode.WIZARD)
        send_button.setEnabled(suggestion is not None and attempt is session.pending)


def _format_position(session: LessonSession, exercise: Exercise) -> str:
    exercises = session.exercises
    position_text = (
        f"Word {exercises.index(exercise) + 1} of {len(exercises)}"
        if exercise in exercises
        else "Typed by the learner"
    )
    return f"{position_text} · attempt {exercise.attempts}" if exercise.attempts else position_text
