"""A sentence with its word marks, total score, melody and rhythm, and the details of one word."""

from PyQt6.QtCore import QCoreApplication, Qt, pyqtSignal
from PyQt6.QtWidgets import QPushButton, QWidget

from glasshead.assessment import Judgement, WordStatus
from glasshead.assessment.prosody import FinalMovement, Prosody
from glasshead.text import Pronunciation, Word, format_stressed_spelling, format_transcription
from glasshead.tutoring.sentence_results import find_weak_graphemes
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row, set_tooltip
from glasshead_app.widgets.pitch_plot import PitchPlot
from glasshead_app.widgets.word_flow import WordFlow

_FOOTER_HEIGHT = 40


def show_alternative(button: QPushButton, word: Word) -> None:
    """Label `button` with the next reading of `word`: its stressed spelling, or its IPA if that is the same."""
    words = word.alternatives[0]
    label = " ".join(map(format_stressed_spelling, words))
    if label == format_stressed_spelling(word):
        label = f"/{format_transcription(words[0])}/"
    button.setText(button.fontMetrics().elidedText(label, Qt.TextElideMode.ElideRight, 150))
    button.setAccessibleName(
        QCoreApplication.translate("SentenceView", "Read it as {reading}").format(reading=label)
    )
    set_tooltip(button, button.accessibleName())


class SentenceView(QWidget):
    """Displays what it is given; its owner plays the audio and computes the prosody."""

    word_selected = pyqtSignal(int)
    practice_requested = pyqtSignal(int)
    """The index of the word to practise alone."""
    alternative_requested = pyqtSignal(int)
    """The index of the word whose next reading was selected."""

    def __init__(self) -> None:
        super().__init__()
        self._pronunciation: Pronunciation | None = None
        self._judgement: Judgement | None = None
        self._shows_ipa = False
        self._selected_index: int | None = None
        self._rhythm_text = ""
        self.score, self.best_score = create_label(), create_label(role="muted")
        self.best_score.setFixedHeight(26)
        self.score.setStyleSheet("font-size: 17px; font-weight: 600;")
        self.words, self.plot = WordFlow(), PitchPlot()
        self.words.word_clicked.connect(self._on_word_clicked)
        self.details = create_label(role="muted", wrap=True)
        self.details.setFixedHeight(_FOOTER_HEIGHT)
        self.practice_button = create_button(
            self.tr("Practise it"), lambda: self.practice_requested.emit(self._selected_index)
        )
        self.alternative_button = create_button(
            "", lambda: self.alternative_requested.emit(self._selected_index), icon="swap-horizontal"
        )
        for button in (self.practice_button, self.alternative_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        footer = create_row(self.details, self.alternative_button, self.practice_button)
        footer.setStretch(0, 1)
        layout = create_column(
            create_row(self.score, self.best_score, None), self.words, self.plot, footer, spacing=4
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_sentence(
        self,
        pronunciation: Pronunciation,
        judgement: Judgement | None,
        *,
        best_score: float | None,
        shows_ipa: bool,
    ) -> None:
        """Show a sentence.

        Parameters
        ----------
        pronunciation
            The sentence.
        judgement
            The assessment of the last attempt at it, or None.
        best_score
            The best total of the earlier attempts, from 0 to 1, or None.
        shows_ipa
            Whether each word has its IPA under it.
        """
        if pronunciation is not self._pronunciation or judgement is not self._judgement:
            self._selected_index = None
        if pronunciation is not self._pronunciation or shows_ipa != self._shows_ipa:
            self.words.set_words(pronunciation, shows_ipa=shows_ipa)
        self._pronunciation, self._judgement, self._shows_ipa = pronunciation, judgement, shows_ipa
        score = judgement.score if judgement else None
        self.score.setText(
            "" if score is None else self.tr("Score: {score}").format(score=round(100 * score))
        )
        self.score.setVisible(score is not None)
        best_template = self.tr("Your best: {score}") if score is None else self.tr("Previous best: {score}")
        self.best_score.setText(
            " " if best_score is None else best_template.format(score=round(100 * best_score))
        )
        self._show_words()

    def show_prosody(self, reference: Prosody | None, learner: Prosody | None) -> None:
        """Show the melody and rhythm of the reference and of the last attempt; either may be None."""
        if self._pronunciation:
            self.plot.set_contours(self._pronunciation, reference, learner)
        self._rhythm_text = self._describe_rhythm(reference, learner) if learner else ""
        self._show_words()

    def _on_word_clicked(self, index: int) -> None:
        # A second click replays the word and returns to the rhythm summary.
        self._selected_index = None if index == self._selected_index else index
        self._show_words()
        self.word_selected.emit(index)

    def _show_words(self) -> None:
        judged_words, index = self._judgement.words if self._judgement else (), self._selected_index
        self.words.set_marks([word.status for word in judged_words], index)
        for word_index, button in enumerate(self.words.buttons):
            button.setAccessibleDescription(self._describe_word(word_index))
        self.practice_button.setVisible(index is not None)
        alternatives = self.words.buttons[index].word.alternatives if index is not None else ()
        self.alternative_button.setVisible(bool(alternatives))
        if index is None:
            self.details.setText(
                self._rhythm_text
                or self.tr("Click a word to hear it. Say slanted words lightly. An arc joins two words.")
            )
            return
        self.details.setText(self._describe_word(index))
        if alternatives:
            show_alternative(self.alternative_button, self.words.buttons[index].word)

    def _describe_word(self, index: int) -> str:
        word, judgement = self.words.buttons[index].word, self._judgement
        if not (judgement and judgement.words):
            template = self.tr("{word} /{ipa}/: say it lightly.") if word.is_weak_form else "{word} /{ipa}/"
            return template.format(word=word.text, ipa=format_transcription(word))
        graphemes = ", ".join(
            f"“{letters}” /{phone.ipa}/" for letters, phone in find_weak_graphemes(judgement, index)
        )
        template = {
            WordStatus.CORRECT: self.tr("{word}: good ({score})."),
            WordStatus.ACCENTED: self.tr("{word}: understood, with an accent ({score})."),
            WordStatus.ERROR: self.tr("{word}: needs practice ({score})."),
            WordStatus.STRESS: self.tr("{word}: stress it as {stress} ({score})."),
            WordStatus.OMITTED: self.tr("{word}: I did not hear it."),
        }[judgement.words[index].status]
        text = template.format(
            word=word.text,
            score=round(100 * judgement.words[index].score),
            stress=format_stressed_spelling(word),
        )
        return f"{text} {self.tr('Weak sounds: {sounds}').format(sounds=graphemes)}" if graphemes else text

    def _describe_rhythm(self, reference: Prosody | None, learner: Prosody) -> str:
        endings = {
            FinalMovement.RISE: self.tr("rises ↗"),
            FinalMovement.FALL: self.tr("falls ↘"),
            FinalMovement.LEVEL: self.tr("stays level →"),
            None: self.tr("unclear"),
        }
        return "\n".join(
            template.format(
                rate=f"{prosody.syllable_rate:.1f}",
                pauses=len(prosody.pauses),
                ending=endings[prosody.final_movement],
            )
            for template, prosody in (
                (self.tr("You: {rate} syllables a second · pauses: {pauses} · the end: {ending}"), learner),
                (
                    self.tr("Tutor: {rate} syllables a second · pauses: {pauses} · the end: {ending}"),
                    reference,
                ),
            )
            if prosody
        )
