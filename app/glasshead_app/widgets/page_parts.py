"""Small parts that several of the learner's pages use."""

from datetime import date

from PyQt6.QtCore import QCoreApplication, QDate
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QBoxLayout, QWidget

from glasshead.progress import Skill
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.core.translation import get_interface_locale
from glasshead_app.widgets.basic import LayoutItem, create_card, create_column, create_row
from glasshead_app.widgets.shortcuts import bind_enter_to_buttons

_CENTRED_CARD_WIDTH = 640


def create_page_layout(*items: LayoutItem) -> QBoxLayout:
    """Return a column of `items` with the margins of a page below the navigation bar."""
    layout = create_column(*items, spacing=12)
    layout.setContentsMargins(14, 0, 14, 14)
    return layout


def create_centred_card(*items: LayoutItem) -> QWidget:
    """Return a widget with `items` in a column, on a card in its centre. Enter presses the focused button."""
    card = create_card(create_column(*items, spacing=16, margin=32))
    card.setFixedWidth(_CENTRED_CARD_WIDTH)
    container = QWidget()
    container.setLayout(create_column(None, create_row(None, card, None), None))
    bind_enter_to_buttons(container)
    return container


def get_result_icon(is_passed: bool | None) -> QIcon:
    """Return the icon of a passed, a failed or (for None) an unknown result."""
    if is_passed is None:
        return get_icon("help-circle-outline", get_colours().muted)
    return (
        get_icon("check-circle", get_colours().good)
        if is_passed
        else get_icon("alert-circle-outline", get_colours().bad)
    )


def get_skill_names() -> dict[Skill, str]:
    """Return the translated name of each skill, in display order."""
    return {
        "say": QCoreApplication.translate("Skill", "Saying"),
        "hear": QCoreApplication.translate("Skill", "Hearing"),
    }


def format_short_date(day: date) -> str:
    """Return the day and the month of `day` in the interface language."""
    pattern = QCoreApplication.translate("Date", "d MMM", "A QDate format: day and month")
    return get_interface_locale().toString(QDate(day.year, day.month, day.day), pattern)


def get_view_titles() -> dict[str, str]:
    """Return the translated title of each view of the head, by its name."""
    return {
        "front": QCoreApplication.translate("View", "Face"),
        "transparent": QCoreApplication.translate("View", "Transparent"),
        "cutaway": QCoreApplication.translate("View", "Cut-away"),
        "section": QCoreApplication.translate("View", "Section"),
        "palate": QCoreApplication.translate("View", "Palate"),
    }
