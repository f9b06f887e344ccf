from PyQt6.QtCore import QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QDropEvent

from glasshead_app.widgets.file_drop import get_dropped_path


def drop_urls(*urls):
    data = QMimeData()
    data.setUrls(urls)
    buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    return get_dropped_path(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))


def test_the_first_local_file_is_returned(tmp_path):
    link, path = QUrl("https://example.org/a.wav"), tmp_path / "a.wav"
    assert drop_urls(link, QUrl.fromLocalFile(str(path))) == path
    assert drop_urls(link) is None
