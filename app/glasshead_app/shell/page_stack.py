"""The pages of the main window, each created when it is first needed."""

from collections.abc import Callable, Collection, Mapping

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtOpenGLWidgets import QOpenGLWidget
from PyQt6.QtWidgets import QSizePolicy, QStackedWidget, QWidget


class PageStack(QStackedWidget):
    page_shown = pyqtSignal(object)
    """The class of the page that is now current."""

    def __init__(self, factories: Mapping[type[QWidget], Callable[[], QWidget]]) -> None:
        super().__init__()
        self._factories = factories
        self._pages: dict[type[QWidget], QWidget] = {}
        # Qt recreates a visible native window when it gets its first OpenGL widget, and loses the focus.
        QOpenGLWidget(self).hide()

    def find_page[P: QWidget](self, page_type: type[P]) -> P | None:
        """Return the page of `page_type` if it has been created."""
        page = self._pages.get(page_type)
        return page if isinstance(page, page_type) else None

    def get_page[P: QWidget](self, page_type: type[P]) -> P:
        """Return the page of `page_type`, creating it if necessary."""
        if page_type not in self._pages:
            page = self._pages[page_type] = self._factories[page_type]()
            page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self.addWidget(page)
        page = self._pages[page_type]
        assert isinstance(page, page_type)
        return page

    def show_page[P: QWidget](self, page_type: type[P]) -> P:
        """Make the page of `page_type` current, and return it. Only it determines the minimum size."""
        page = self.get_page(page_type)
        for other in self._pages.values():
            policy = QSizePolicy.Policy.Preferred if other is page else QSizePolicy.Policy.Ignored
            other.setSizePolicy(policy, policy)
        self.setCurrentWidget(page)
        self.page_shown.emit(page_type)
        return page

    def close_pages(self, keep: Collection[type[QWidget]] = ()) -> None:
        """Close and delete every page whose class is not in `keep`, releasing its devices and its scene."""
        for page_type in [page_type for page_type in self._pages if page_type not in keep]:
            page = self._pages.pop(page_type)
            page.close()
            self.removeWidget(page)
            page.deleteLater()
