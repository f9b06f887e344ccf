"""Selects a font size for the available space."""

from collections.abc import Sequence

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QFont, QFontMetrics


def fit_font_size(text: str, sizes: Sequence[int], available_size: QSize, *, bold: bool = False) -> int:
    """Return the first of `sizes`, in pixels, at which the wrapped `text` fits `available_size`, else the last."""
    font = QFont()
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    for size in sizes:
        font.setPixelSize(size)
        box = QFontMetrics(font).boundingRect(0, 0, available_size.width(), 0, Qt.TextFlag.TextWordWrap, text)
        if box.width() <= available_size.width() and box.height() <= available_size.height():
            return size
    return sizes[-1]
