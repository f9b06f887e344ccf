"""Non-blocking notifications above the lesson, at most one for each topic."""

from collections.abc import Callable, Mapping

from PyQt6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from glasshead_app.core.theme import get_colours, theme
from glasshead_app.widgets.basic import create_button, create_column, create_label, create_row

type NotificationActions = Mapping[str, Callable[[], object]]


class _Notification(QFrame):
    def __init__(self, actions: NotificationActions, on_dismiss: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("notification")
        self.text = create_label(wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.bar = QProgressBar()
        self.bar.setFixedWidth(260)
        self.bar.setAccessibleName(self.tr("Download"))
        buttons = [create_button(title, action) for title, action in actions.items()]
        buttons.append(create_button("", on_dismiss, icon="close", role="quiet", tooltip=self.tr("Dismiss")))
        for button in buttons:
            button.setAutoDefault(True)
        layout = create_row(self.text, self.bar, *buttons)
        layout.setContentsMargins(14, 4, 4, 4)
        self.setLayout(layout)
        self.is_informational = False
        theme.changed.connect(self.update_style)

    def update_style(self) -> None:
        fill = get_colours().accent_soft if self.is_informational else get_colours().warning_soft
        style_sheet = f"#notification {{ background: {fill}; border-radius: 10px; }}"
        self.setStyleSheet(f"{style_sheet} QProgressBar {{ background: {get_colours().surface}; }}")


class NotificationArea(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._notifications: dict[str, _Notification] = {}
        self._dismissed_topics: set[str] = set()
        self._column = create_column(spacing=6)
        self.setLayout(self._column)
        self.hide()

    def get_text(self, topic: str) -> str:
        """Return the text displayed for `topic`, or an empty string."""
        return self._notifications[topic].text.text() if topic in self._notifications else ""

    def was_shown(self, topic: str) -> bool:
        """Return whether `topic` is displayed or has been dismissed."""
        return topic in self._notifications or topic in self._dismissed_topics

    def show_message(
        self,
        topic: str,
        text: str,
        actions: NotificationActions | None = None,
        *,
        fraction_complete: float | None = None,
        is_informational: bool = False,
    ) -> None:
        """Show `text`, replacing the notification of the same `topic`.

        Parameters
        ----------
        actions
            Button captions and their callbacks.
        fraction_complete
            From 0 to 1; adds a progress bar. Such an update is ignored once `topic` was dismissed.
        is_informational
            Whether to use the neutral colour instead of the warning colour.
        """
        if fraction_complete is not None and topic in self._dismissed_topics:
            return
        if topic not in self._notifications:
            self._notifications[topic] = _Notification(actions or {}, lambda: self._dismiss_topic(topic))
            self._notifications[topic].is_informational = is_informational
            self._notifications[topic].update_style()
            self._column.addWidget(self._notifications[topic])
        notification = self._notifications[topic]
        notification.text.setText(text)
        notification.bar.setVisible(fraction_complete is not None)
        notification.bar.setValue(round(100 * (fraction_complete or 0)))
        self.show()

    def _dismiss_topic(self, topic: str) -> None:
        self._dismissed_topics.add(topic)
        self.clear(topic)

    def clear(self, *topics: str) -> None:
        """Remove the notifications of `topics`."""
        for topic in topics:
            if notification := self._notifications.pop(topic, None):
                notification.hide()
                notification.deleteLater()
        self.setVisible(bool(self._notifications))
