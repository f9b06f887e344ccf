"""The head, with its captions and the menu of views and cues."""

from dataclasses import fields, replace
from functools import partial
from typing import override

from PyQt6.QtCore import QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QAction, QActionGroup, QColor, QPainter, QPainterPath, QPaintEvent
from PyQt6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from glasshead.tutoring import LessonCondition
from glasshead.tutoring.plan import AUTOMATIC_VIEW
from glasshead_app.core.icons import get_icon
from glasshead_app.core.theme import get_colours
from glasshead_app.core.ui_state import load_ui_state, save_ui_state
from glasshead_app.scene import DEFAULT_CUES, VIEWS, Cues
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row
from glasshead_app.widgets.page_parts import get_view_titles
from glasshead_app.widgets.speech_player import SpeechPlayer

_CORNER_RADIUS = 12


class _CornerMask(QWidget):
    """Covers the corners of the head's rectangle, which a style sheet cannot round on an OpenGL widget."""

    @override
    def paintEvent(self, a0: QPaintEvent | None) -> None:
        corners = QPainterPath()
        corners.addRect(QRectF(self.rect()).adjusted(-1, -1, 1, 1))
        corners.addRoundedRect(QRectF(self.rect()), _CORNER_RADIUS, _CORNER_RADIUS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(corners, QColor(get_colours().window))


def _create_cues(names: list[str] | tuple[str, ...]) -> Cues:
    return Cues(**{field.name: field.name in names for field in fields(Cues)})


class HeadPanel(QWidget):
    appearance_changed = pyqtSignal()
    """`selected_view` or `selected_cues` has changed."""

    def __init__(self, condition: LessonCondition | None = None) -> None:
        """A `condition` with a fixed view locks the view, the cues and the camera."""
        super().__init__()
        self._is_locked = condition is not None and condition.view != AUTOMATIC_VIEW
        self.selected_view = load_ui_state("view") if load_ui_state("view") in VIEWS else None
        """None leaves the view to the lesson."""
        stored_cues = load_ui_state("cues").split()
        # Coils are a researcher's display, so the learner's menu lacks them.
        self.selected_cues = replace(_create_cues(stored_cues), coils=False) if stored_cues else DEFAULT_CUES
        initial_view = "transparent"
        if condition and self._is_locked:
            self.selected_cues, initial_view = _create_cues(condition.cues), condition.view or "front"
        self.speech_player = SpeechPlayer(view=initial_view, cues=self.selected_cues)
        self.head = self.speech_player.view
        self.head.setAccessibleName(self.tr("The talking head"))
        self.head.set_locked(self._is_locked)
        self.speech_player.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.speech_player.setMinimumSize(280, 240)
        self.voice_caption = create_label("", "caption")
        self.estimate = create_label("", "note")
        """States that the head shows an estimate of the learner's articulation."""
        self.estimate.hide()
        self.views = create_button("", icon="eye-outline", tooltip=self.tr("View and cues"))
        self.views.setStyleSheet("QPushButton::menu-indicator { image: none; width: 0; }")
        self.views.setFixedSize(42, 36)
        self._view_actions = QActionGroup(self)
        self.views.setMenu(self._create_menu())
        self._tool_row = create_row(self.views, None, spacing=6)
        self._create_layout(is_audio_only=condition is not None and condition.view is None)
        self.views.setHidden(self._is_locked)
        self._check_view_action()

    def add_tool(self, widget: QWidget) -> None:
        """Add `widget` to the row of buttons over the head."""
        self._tool_row.insertWidget(self._tool_row.count() - 1, widget)
        widget.raise_()

    def show_estimate_caption(self, caption: str) -> None:
        """Show `caption` over the head; an empty one hides it."""
        self.estimate.setText(caption)
        self.estimate.setVisible(bool(caption) and not self.head.isHidden())

    def select_view(self, view: str | None) -> None:
        """Fix and store `view`; None leaves it to the lesson."""
        self.selected_view = view
        save_ui_state("view", view or "")
        self._check_view_action()
        self.appearance_changed.emit()

    def cycle_view(self) -> None:
        """Select the next view, unless a study has locked it."""
        if not self._is_locked:
            views = [None, *VIEWS]
            self.select_view(views[(views.index(self.selected_view) + 1) % len(views)])

    def _create_layout(self, *, is_audio_only: bool) -> None:
        layers = QGridLayout(self)
        layers.setContentsMargins(0, 0, 0, 0)
        layers.addWidget(self.speech_player, 0, 0)
        if is_audio_only:
            self.head.hide()
            placeholder = create_label()
            placeholder.setPixmap(get_icon("volume-high", get_colours().muted).pixmap(96, 96))
            layers.addWidget(placeholder, 0, 0, Qt.AlignmentFlag.AlignCenter)
        mask = _CornerMask()
        mask.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layers.addWidget(mask, 0, 0)
        captions = create_column(create_row(self.voice_caption, None), create_row(self.estimate, None))
        layers.addLayout(create_column(self._tool_row, None, captions, margin=10), 0, 0)
        for widget in (self.views, self.voice_caption, self.estimate):
            widget.raise_()

    def _get_cue_titles(self) -> dict[str, str]:
        return {
            "voicing": self.tr("Voicing"),
            "airflow": self.tr("Air"),
            "place": self.tr("Place of the sound"),
            "labels": self.tr("Names of the parts"),
            "lips": self.tr("Lips"),
            "palatogram": self.tr("Palate contact"),
            "coronal": self.tr("Cross-section"),
            "glottis": self.tr("Vocal folds"),
        }

    def _create_menu(self) -> QMenu:
        menu = QMenu(self)
        for view in (None, *VIEWS):
            action = QAction(
                get_view_titles()[view] if view else self.tr("Automatic view"), self._view_actions
            )
            action.setCheckable(True)
            action.setData(view)
            action.triggered.connect(lambda _, view=view: self.select_view(view))
            menu.addAction(action)
        menu.addSeparator()
        for cue, title in self._get_cue_titles().items():
            action = QAction(title, menu)
            action.setCheckable(True)
            action.setChecked(getattr(self.selected_cues, cue))
            action.toggled.connect(partial(self._set_cue, cue))
            menu.addAction(action)
        menu.addSeparator()
        menu.addAction(self.tr("Straighten the head"), self.head.reset_camera)
        return menu

    def _check_view_action(self) -> None:
        for action in self._view_actions.actions():
            action.setChecked(action.data() == self.selected_view)

    def _set_cue(self, cue: str, is_enabled: bool) -> None:
        self.selected_cues = replace(self.selected_cues, **{cue: is_enabled})
        enabled_cues = [name for name in self._get_cue_titles() if getattr(self.selected_cues, name)]
        save_ui_state("cues", " ".join(enabled_cues) or "none")
        self.appearance_changed.emit()
