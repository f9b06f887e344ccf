"""The Explore page: any word or pair on a timeline, beside the phone chart."""

from collections.abc import Callable
from typing import override

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QCloseEvent, QHideEvent, QKeyEvent
from PyQt6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from glasshead.advice import describe_phone
from glasshead.animated_speech import AnimatedSpeech
from glasshead.errors import Progress
from glasshead.hub import DownloadError
from glasshead.lessons import Item
from glasshead.phones import DEFAULT_LANGUAGE, load_languages
from glasshead.text import pronounce
from glasshead.voice import Speech, speak, synthesize_silent_speech
from glasshead.voice.speech import SILENT
from glasshead_app.core.active_speaker import get_active_speaker
from glasshead_app.core.translation import get_interface_language, mark_interface_direction
from glasshead_app.widgets.basic import create_button, create_card, create_column, create_label, create_row
from glasshead_app.widgets.forms import create_combo_box, select_value
from glasshead_app.widgets.page_parts import create_page_layout, get_view_titles
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.explore.chart import PhoneChart
from glasshead_app.windows.explore.chart_phones import ChartPhone, synthesize_phone_example
from glasshead_app.windows.explore.pane import Pane
from glasshead_app.windows.explore.transport import Transport

_CHART_WIDTH = 420


def _create_text_field(placeholder: str) -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(placeholder)
    field.setAccessibleName(placeholder)
    field.setClearButtonEnabled(True)
    return field


def _synthesize_speech(text: str, language: str, progress: Progress) -> Speech:
    """Return `text` as speech, which is silent if the voice cannot be downloaded."""
    pronunciation = pronounce(text, language)
    try:
        return speak(pronunciation, language=language, progress=progress)
    except DownloadError:
        return synthesize_silent_speech(pronunciation)


class ExplorePage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.panes = (Pane(), Pane())
        self.chart, self.status_bar = PhoneChart(), StatusBar()
        self.transport = Transport(self.panes, self)
        self.text_field = _create_text_field(self.tr("Word or sentence"))
        self.competitor_field = _create_text_field(self.tr("Compare with"))
        names = {
            "en-US": self.tr("American English"),
            "en-GB": self.tr("British English"),
            "fr-FR": self.tr("French"),
            "sv-SE": self.tr("Swedish"),
        }
        languages = ((names.get(code, language.name), code) for code, language in load_languages().items())
        self.language_box = create_combo_box(self.tr("Language"), languages)
        self.view_box = create_combo_box(
            self.tr("View"), ((title, name) for name, title in get_view_titles().items())
        )
        select_value(self.view_box, self.panes[0].head.view)
        speeds = (
            (self.tr("Normal speed"), 1.0),
            (self.tr("Half speed"), 0.5),
            (self.tr("Quarter speed"), 0.25),
        )
        self.speed_box = create_combo_box(self.tr("Speed"), speeds)
        self.loop_button = create_button(self.tr("Loop"), icon="repeat")
        self.loop_button.setCheckable(True)
        self.description = create_label(role="note", wrap=True)
        self.description.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(self._create_layout())
        for field in (self.text_field, self.competitor_field):
            field.returnPressed.connect(self._show_typed_words)
        self.language_box.activated.connect(self._show_typed_words)
        self.view_box.currentIndexChanged.connect(self._apply_view)
        self.speed_box.currentIndexChanged.connect(self._apply_playback_options)
        self.loop_button.toggled.connect(self._apply_playback_options)
        self.chart.phone_selected.connect(self.show_phone)
        self.transport.position_changed.connect(self._describe_current_phones)
        self.transport.player.error_occurred.connect(
            lambda message: self.status_bar.show_message(message, "warning")
        )
        self._describe_current_phones()

    def _create_layout(self) -> QBoxLayout:
        show_button = create_button(self.tr("Show"), self._show_typed_words, role="primary")
        options = (self.language_box, self.view_box, self.speed_box, self.loop_button)
        toolbar = create_row(self.text_field, self.competitor_field, show_button, *options)
        chart_column = create_column(self.chart, self.description, spacing=8, margin=10)
        chart_column.setStretch(1, 1)
        chart_card = create_card(chart_column)
        chart_card.setFixedWidth(_CHART_WIDTH)
        body = create_row(*self.panes, chart_card, spacing=10)
        for index in range(len(self.panes)):
            body.setStretch(index, 1)
        layout = create_page_layout(toolbar, self.status_bar, body)
        layout.setStretch(2, 1)
        return layout

    def show_item(self, item: Item) -> None:
        """Show `item` beside its competitor, with any pronunciations that its lesson overrides."""
        text = f"/{item.pronunciation.ipa}/" if item.phones else item.text
        competitor = (
            f"/{item.competitor.ipa}/" if item.competitor and item.competitor_phones else item.competitor_text
        )
        self.show_words(text, competitor, item.language)

    def show_words(
        self, text: str = "thing", competitor: str = "sing", language: str = DEFAULT_LANGUAGE
    ) -> None:
        """Show and play `text`. With a `competitor`, both heads come to rest where the words differ."""
        self.text_field.setText(text)
        self.competitor_field.setText(competitor)
        self.text_field.home(False)
        select_value(self.language_box, language)
        self.chart.set_accent(language)
        self.chart.clear_selection()
        words = [word.strip() for word in (text, competitor) if word.strip()] or [""]
        self._load_speeches(
            words, lambda progress: [_synthesize_speech(word, language, progress) for word in words], None
        )

    def show_phone(self, phone: ChartPhone) -> None:
        """Show and play `phone` in isolation, and then in its example word."""
        accent = self.chart.accent
        self.text_field.setText(phone.word)
        self.competitor_field.clear()
        self._load_speeches(
            [self.tr("{phone} as in {word}").format(phone=phone.ipa, word=phone.word)],
            lambda progress: [
                synthesize_phone_example(phone, _synthesize_speech(phone.word, accent, progress))
            ],
            0,
        )

    def _show_typed_words(self) -> None:
        self.show_words(self.text_field.text(), self.competitor_field.text(), self.language_box.currentData())

    def _load_speeches(
        self, titles: list[str], synthesize: Callable[[Progress], list[Speech]], rest_phone_index: int | None
    ) -> None:
        def animate_speeches(progress: Progress) -> list[AnimatedSpeech]:
            return [
                AnimatedSpeech.from_speech(speech, get_active_speaker()) for speech in synthesize(progress)
            ]

        def show_speeches(speeches: list[AnimatedSpeech]) -> None:
            self.transport.load_speeches(titles, speeches, rest_phone_index=rest_phone_index)
            if self.isVisible():
                self.transport.play(self.panes[0])
                self.panes[0].timeline.setFocus()
            if speeches[0].speech.voice == SILENT:
                message = self.tr("The voice could not be downloaded, so the head only mouths the words.")
                self.status_bar.show_message(message, "warning")

        self.transport.pause()
        self.status_bar.run_job(animate_speeches, show_speeches)

    def _apply_view(self) -> None:
        for pane in self.panes:
            pane.head.set_view(self.view_box.currentData())

    def _apply_playback_options(self) -> None:
        self.transport.speed, self.transport.is_looping = (
            self.speed_box.currentData(),
            self.loop_button.isChecked(),
        )
        if self.transport.is_playing or self.transport.is_looping:
            self.transport.play(self.transport.active_pane)

    def _describe_current_phones(self) -> None:
        phones = [
            pane.speech.speech.phones[index].phone
            for pane in self.panes
            if pane.speech and (index := pane.timeline.current_phone_index) is not None
        ]
        language = get_interface_language()
        lines = [
            mark_interface_direction(f"/{phone.ipa}/  {describe_phone(phone, language)}")
            for phone in dict.fromkeys(phones)
        ]
        hint = self.tr("Click a sound to hear it alone and in its word. Drag a waveform to move through it.")
        self.description.setText("\n".join(lines) or hint)

    @override
    def keyPressEvent(self, a0: QKeyEvent | None) -> None:
        if a0 and a0.key() == Qt.Key.Key_Space:
            self.transport.toggle(next((pane for pane in self.panes if pane.timeline.hasFocus()), None))
        else:
            super().keyPressEvent(a0)

    @override
    def hideEvent(self, a0: QHideEvent | None) -> None:
        self.transport.pause()
        self.transport.player.close()
        super().hideEvent(a0)

    @override
    def closeEvent(self, a0: QCloseEvent | None) -> None:
        self.status_bar.cancel()
        for pane in self.panes:
            pane.head.close()
        super().closeEvent(a0)
