"""The current item in large type, with the phone to work on highlighted."""

import html
from typing import override

from PyQt6.QtCore import QSize, Qt, pyqtSignal
from PyQt6.QtGui import QImage, QPixmap, QResizeEvent, QTextDocumentFragment
from PyQt6.QtWidgets import QLabel, QLineEdit, QScrollArea, QSizePolicy, QWidget

from glasshead.lessons import Item, Media
from glasshead.lessons.pronunciation_overrides import to_transcription
from glasshead.phones import DEFAULT_LANGUAGE
from glasshead.text import Pronunciation, format_stressed_spelling
from glasshead.tutoring import LessonSession
from glasshead.tutoring.presentation import Tone, format_verdict, get_tone, get_visible_feedback
from glasshead_app.core.jobs import LatestJob
from glasshead_app.core.theme import get_colours
from glasshead_app.widgets.basic import create_button, create_column, create_label, set_role
from glasshead_app.widgets.font_sizing import fit_font_size
from glasshead_app.widgets.highlighting import highlight_phones, highlight_text
from glasshead_app.widgets.sentence_view import show_alternative

_WORD_SIZES = (68, 56, 46, 38, 30, 25, 21, 18, 16)
_PHONE_SIZES = (21, 18, 16, 14, 13)
_IMAGE_SIZE = QSize(220, 120)
_VERDICT_HEIGHT, _LINE_HEIGHT, _EDIT_BUTTON_SIZE = 40, 22, 32


def _create_centred_label(role: str | None = None, *, is_rich_text: bool = False) -> QLabel:
    label = create_label("", role, wrap=True)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    if is_rich_text:
        label.setTextFormat(Qt.TextFormat.RichText)
    return label


def _get_plain_text(label: QLabel) -> str:
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText()


def _is_guessed(pronunciation: Pronunciation) -> bool:
    has_dictionary = pronunciation.language == DEFAULT_LANGUAGE
    return has_dictionary and any(word.source == "rules" for word in pronunciation.words)


def _create_scroll_area(*widgets: QWidget) -> QScrollArea:
    """It scrolls only if the text is too long for the smallest font."""
    content, area = QWidget(), QScrollArea()
    layout = create_column(None, *widgets, None, spacing=2)
    layout.setContentsMargins(0, _EDIT_BUTTON_SIZE - 8, 0, 0)
    content.setLayout(layout)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    return area


def _decode_image(media: Media, pixel_ratio: float) -> QImage:
    image = QImage.fromData(media.read()).scaled(
        _IMAGE_SIZE * pixel_ratio,
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    image.setDevicePixelRatio(pixel_ratio)
    return image


class WordCard(QWidget):
    pronunciation_submitted = pyqtSignal(str)
    """The typed IPA or ARPAbet."""
    alternative_requested = pyqtSignal(int)
    """The index of the word whose next reading was selected."""

    def __init__(self, sentence_view: QWidget) -> None:
        """`sentence_view` replaces the text and its phones when `show_session` gets `is_sentence`."""
        super().__init__()
        self._sentence_view = sentence_view
        self.is_editable = True
        self._item: Item | None = None
        self._font_key: object = None
        self._image_job = LatestJob(self)
        self.image = _create_centred_label()
        self.image.setAccessibleName(self.tr("The word's picture"))
        self.word, self.phones = (
            _create_centred_label(is_rich_text=True),
            _create_centred_label(is_rich_text=True),
        )
        self.syllables = _create_centred_label("muted")
        self.alternative = create_button(
            "", lambda: self.alternative_requested.emit(0), icon="swap-horizontal", role="quiet"
        )
        self.alternative.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.translation = _create_centred_label("muted")
        self.guess, self.hint = _create_centred_label("caption"), _create_centred_label("caption")
        self.field = QLineEdit()
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setAccessibleName(self.tr("Pronunciation, in IPA or ARPAbet"))
        self.field.returnPressed.connect(lambda: self.pronunciation_submitted.emit(self.field.text()))
        for widget in (self.word, self.phones, self.field):
            widget.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.verdict = _create_centred_label("good")
        self.verdict.setFixedHeight(_VERDICT_HEIGHT)
        self.verdict.setStyleSheet("font-size: 17px; padding: 0 8px;")
        self._area = _create_scroll_area(
            self.image, self.word, self.syllables, self.phones, self.alternative, self.guess, self.translation
        )
        layout = create_column(self._area, sentence_view, self.field, self.hint, self.verdict, spacing=4)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        tooltip = self.tr("Change the pronunciation")
        self.edit = create_button(
            "", self.start_editing, icon="pencil-outline", role="quiet", tooltip=tooltip
        )
        self.edit.setParent(self)
        self.edit.setFixedSize(_EDIT_BUTTON_SIZE, _EDIT_BUTTON_SIZE)
        for widget in (
            sentence_view,
            self.syllables,
            self.alternative,
            self.image,
            self.verdict,
            self.field,
            self.hint,
            self.guess,
            self.edit,
        ):
            widget.hide()

    def start_editing(self) -> None:
        """Show the pronunciation in a text field, if the item is editable."""
        if self._item and self.edit.isVisible():
            self.field.setText(f"/{to_transcription(self._item.pronunciation)}/")
            self.show_validation_error(
                self.tr("IPA, or ARPAbet such as /TH IH NG/. Empty restores the usual sounds.")
            )
            self.field.setFocus()
            self.field.selectAll()

    def show_validation_error(self, message: str) -> None:
        """Show `message` under the text field. An empty one ends editing."""
        self.hint.setText(message)
        self.hint.setVisible(bool(message))
        self.field.setVisible(bool(message))
        self.verdict.setFixedHeight(0 if message else _VERDICT_HEIGHT)
        self._fit_fonts()

    def show_session(self, session: LessonSession, *, shows_ipa: bool, is_sentence: bool) -> None:
        """Show the current exercise of `session` and its verdict."""
        self._area.setVisible(not is_sentence)
        self._sentence_view.setVisible(is_sentence)
        exercise, colours, tone = session.current, get_colours(), get_tone(session)
        item, pronunciation = exercise.item, exercise.item.pronunciation
        if item is not self._item:
            self._item = item
            self.show_validation_error("")
            self._load_image(item.image)
        feedback = get_visible_feedback(session)
        index = feedback.highlight.index if feedback and feedback.highlight else None
        mark_colour = colours.bad if tone is Tone.ERROR else colours.warning
        text = highlight_text(pronunciation, index, mark_colour)
        if exercise.is_hidden:
            text = html.escape(item.translation) if exercise.prompt == "translation" else ""
        self.word.setText(
            f'<span style="color:{colours.good if tone is Tone.SUCCESS else colours.text}">{text}</span>'
        )
        self.word.setAccessibleName(_get_plain_text(self.word))
        self.word.setVisible(bool(text))
        phones = highlight_phones(pronunciation, index, mark_colour)
        self.phones.setText(f'<span style="color:{colours.muted}">{phones}</span>')
        self.phones.setAccessibleName(self.tr("Pronounced {ipa}").format(ipa=pronunciation.ipa))
        is_pronunciation_known = exercise.prompt == "repeat" or exercise.is_revealed
        self.phones.setVisible(shows_ipa and is_pronunciation_known)
        self._show_word_details(item, is_visible=is_pronunciation_known and self.is_editable)
        self.guess.setText(session.messages.format("labels.guessed"))
        self.guess.setVisible(is_pronunciation_known and _is_guessed(pronunciation))
        self.edit.setVisible(self.is_editable and not exercise.is_hidden)
        self.translation.setText(item.translation)
        self.translation.setVisible(bool(item.translation) and not exercise.is_hidden)
        self.verdict.setText(format_verdict(session, shows_ipa=shows_ipa))
        self.verdict.setVisible(bool(self.verdict.text()) and not is_sentence)
        policy = self.verdict.sizePolicy()
        policy.setRetainSizeWhenHidden(not is_sentence)
        self.verdict.setSizePolicy(policy)
        if tone and self.verdict.property("role") != tone.value:
            set_role(self.verdict, tone.value)
        self._fit_fonts()

    def _show_word_details(self, item: Item, *, is_visible: bool) -> None:
        """Show a single word's stressed syllable, and its other reading unless it belongs to a minimal pair."""
        word, *others = item.pronunciation.words
        is_visible = is_visible and not others
        self.syllables.setText(format_stressed_spelling(word))
        self.syllables.setVisible(is_visible and "·" in self.syllables.text())
        self.alternative.setVisible(is_visible and bool(word.alternatives) and item.competitor is None)
        if word.alternatives:
            show_alternative(self.alternative, word)

    @override
    def resizeEvent(self, a0: QResizeEvent | None) -> None:
        self.edit.move(self.width() - _EDIT_BUTTON_SIZE, 0)
        self._fit_fonts()

    def _fit_fonts(self) -> None:
        """The text and its phones share the height that the other widgets leave."""
        heights = {
            self.image: _IMAGE_SIZE.height(),
            self.field: 2 * _LINE_HEIGHT,
            self.alternative: 2 * _LINE_HEIGHT,
        }
        heights |= dict.fromkeys((self.translation, self.guess, self.syllables), _LINE_HEIGHT)
        used_height = sum(height for widget, height in heights.items() if not widget.isHidden())
        height = self.height() - used_height - _VERDICT_HEIGHT - _EDIT_BUTTON_SIZE
        text, phones, width = _get_plain_text(self.word), _get_plain_text(self.phones), self.width() - 16
        if (text, phones, width, height) != self._font_key:
            self._font_key = text, phones, width, height
            size = fit_font_size(text, _WORD_SIZES, QSize(width, int(0.64 * height)), bold=True)
            self.word.setStyleSheet(f"font-size: {size}px; font-weight: 600;")
            phone_sizes = [
                candidate for candidate in _PHONE_SIZES if candidate < 0.75 * size
            ] or _PHONE_SIZES[-1:]
            self.phones.setStyleSheet(
                f"font-size: {fit_font_size(phones, phone_sizes, QSize(width, height // 3))}px;"
            )

    def _load_image(self, media: Media | None) -> None:
        self._image_job.cancel()
        self.image.clear()
        self.image.setVisible(media is not None)
        if media:
            pixel_ratio = self.devicePixelRatioF()
            self._image_job.start(
                lambda: _decode_image(media, pixel_ratio),
                lambda image: self.image.setPixmap(QPixmap.fromImage(image)),
                lambda error: self.image.setText(str(error)),
            )
