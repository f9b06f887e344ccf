"""The form that edits one item."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPixmap
from PyQt6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from glasshead.errors import GlassheadError
from glasshead.lessons import (
    MAX_TEXT,
    CustomFeedback,
    Item,
    list_variants,
    load_image,
    parse_competitor_fields,
    to_transcription,
    update_item,
)
from glasshead.text import pronounce
from glasshead_app.core.jobs import run_in_background
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.forms import create_combo_box, create_form, select_file_to_open
from glasshead_app.widgets.status_bar import StatusBar
from glasshead_app.windows.authoring.document import LessonDocument
from glasshead_app.windows.authoring.fields import TextField, get_selected_phone, populate_phone_list

_THUMBNAIL_HEIGHT = 56


class ItemForm(QWidget):
    def __init__(self, document: LessonDocument, status_bar: StatusBar) -> None:
        super().__init__()
        self._document, self._status_bar = document, status_bar
        self.item: Item | None = None
        self.text = TextField(lambda text: self._update_item(text=text), max_length=MAX_TEXT)
        self.phones = TextField(
            lambda text: self._update_item(phones=text.strip("/[] ")), "IPA, or ARPAbet: TH IH1 NG K"
        )
        self._reset_button = create_button(
            "",
            lambda: self._update_item(phones="", variants=None),
            icon="restore",
            tooltip="Use the dictionary's pronunciation",
        )
        self.variants = QListWidget()
        self.variants.setFixedHeight(70)
        self.variants.itemChanged.connect(self._on_variant_toggled, Qt.ConnectionType.QueuedConnection)
        self.new_variant = TextField(self._add_variant, "Another pronunciation to accept")
        self.new_variant.setAccessibleName("Another pronunciation to accept")
        self.competitor = TextField(
            lambda text: self._update_item(**parse_competitor_fields(text)),
            "A word, or /phones/, that it is mistaken for",
        )
        self.target = create_combo_box("Sound to practise")
        self.target.activated.connect(
            lambda: self._update_item(explicit_target=get_selected_phone(self.target), explicit_contrast=None)
        )
        self.translation = TextField(lambda text: self._update_item(translation=text), max_length=MAX_TEXT)
        self.correction = TextField(self._set_correction, "Left empty, the tutor words it")
        self._thumbnail = create_label()
        self._thumbnail.setAccessibleName("The picture")
        select_button = create_button("Choose a picture…", self._select_image, icon="image-outline")
        self._remove_image_button = create_button(
            "Remove", lambda: self._update_item(image=None), role="quiet"
        )
        form = create_form(
            {
                "Word or sentence": self.text,
                "Pronunciation": (self.phones, create_row(self.phones, self._reset_button)),
                "Also accept": (self.variants, create_column(self.variants, self.new_variant, spacing=4)),
                "Rival": self.competitor,
                "Sound to practise": self.target,
                "Translation": self.translation,
                "Your correction": self.correction,
                "Picture": (
                    select_button,
                    create_row(select_button, self._thumbnail, self._remove_image_button, None),
                ),
            }
        )
        self.setLayout(create_column(form))

    def show_item(self, item: Item) -> None:
        self.item, pronunciation = item, item.pronunciation
        self.text.show_text(item.text)
        self.phones.show_text(to_transcription(pronunciation))
        self._reset_button.setEnabled(bool(item.phones) or item.variants is not None)
        self._show_variants(item)
        competitor_phones = item.competitor_phones and f"/{item.competitor_phones}/"
        self.competitor.show_text(" ".join(filter(None, (item.competitor_text, competitor_phones))))
        populate_phone_list(self.target, pronunciation.phones, item.target, "The whole word")
        self.target.setEnabled(not (item.competitor and item.contrast))
        self.translation.show_text(item.translation)
        self.correction.show_text(item.feedback[0].text if item.feedback else "")
        image = QPixmap()
        if item.image and image.loadFromData(item.image.read()):
            mode = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(
                2 * _THUMBNAIL_HEIGHT, _THUMBNAIL_HEIGHT, Qt.AspectRatioMode.KeepAspectRatio, mode
            )
        self._thumbnail.setPixmap(image)
        self._remove_image_button.setVisible(item.image is not None)

    def _show_variants(self, item: Item) -> None:
        accepted = list_variants(item.pronunciation)
        defaults = list_variants(pronounce(item.text, item.language, phones=item.phones or None))
        index = self.variants.currentRow()
        self.variants.clear()
        for variant in dict.fromkeys([*defaults, *accepted]):
            row = QListWidgetItem(f"/{variant}/")
            row.setCheckState(Qt.CheckState.Checked if variant in accepted else Qt.CheckState.Unchecked)
            self.variants.addItem(row)
        self.variants.setCurrentRow(index)
        self.variants.setVisible(self.variants.count() > 0)

    def _get_checked_variants(self) -> tuple[str, ...]:
        rows = (self.variants.item(index) for index in range(self.variants.count()))
        return tuple(
            row.text().strip("/") for row in rows if row and row.checkState() == Qt.CheckState.Checked
        )

    def _on_variant_toggled(self) -> None:
        self._update_item(variants=self._get_checked_variants())

    def _add_variant(self, text: str) -> None:
        if text and self._update_item(variants=(*self._get_checked_variants(), text.strip("/[] "))):
            self.new_variant.clear()

    def _set_correction(self, text: str) -> None:
        if self.item:
            first = replace(self.item.feedback[0], text=text) if self.item.feedback else CustomFeedback(text)
            self._update_item(feedback=((first,) if text else ()) + self.item.feedback[1:])

    def _update_item(self, **fields: Any) -> bool:
        """Apply `fields` and return True. A rejected value stays in its field for correction."""
        old = self.item
        if old is None:
            return False
        try:
            new = update_item(old, **fields)
            self._document.replace_item(old, new)
        except GlassheadError as error:
            self._status_bar.show_error(error)
            return False
        is_recording_removed = old.recording and not new.recording
        self._status_bar.show_message(
            "The sounds changed, so your recording was removed. Undo brings it back."
            if is_recording_removed
            else "",
            "warning",
        )
        return True

    def _select_image(self) -> None:
        if path := select_file_to_open(
            self, "Choose a picture", "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        ):
            self.set_image(path)

    def set_image(self, path: Path) -> None:
        if item := self.item:
            run_in_background(
                self,
                lambda: load_image(path),
                lambda image: self._document.update_item_fields(item, image=image),
                self._status_bar.show_error,
            )
