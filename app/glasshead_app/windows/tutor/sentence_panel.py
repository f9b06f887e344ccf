"""Connects the sentence view to a lesson: word playback, word practice, other readings and prosody."""

from functools import partial

from glasshead.lessons import Item
from glasshead.tutoring import LessonSession
from glasshead.tutoring.exercise import Attempt
from glasshead.tutoring.sentence_results import (
    analyze_sentence_prosody,
    build_word_item,
    select_next_reading,
)
from glasshead_app.controllers.lesson_controller import LessonController
from glasshead_app.core.jobs import LatestJob
from glasshead_app.widgets.sentence_view import SentenceView


class SentencePanel(SentenceView):
    """The sentence view of the current exercise."""

    def __init__(self, controller: LessonController) -> None:
        super().__init__()
        self._controller = controller
        self._session: LessonSession | None = None
        self._stored_best_scores: dict[str, float] = {}
        self._prosody_key: tuple[Item, Attempt | None] | None = None
        self._prosody_job, self._best_score_job = LatestJob(self), LatestJob(self)
        self.word_selected.connect(self._compare_word)
        self.practice_requested.connect(self._practise_word)
        self.alternative_requested.connect(self._select_next_reading)

    def show_session(self, session: LessonSession) -> None:
        """Show the current exercise of `session`, with the last attempt's marks unless a teacher overruled them."""
        if session is not self._session:
            self._session, self._stored_best_scores = session, {}
            self._load_best_scores(session)
        item, attempt = session.current.item, session.last_attempt
        if attempt and (attempt.item is not item or attempt.confirmed_judgement is None):
            attempt = None
        judgement = attempt.judgement if attempt else None
        earlier = [other for other in session.get_judgements(session.current) if other is not judgement]
        scores = [self._stored_best_scores.get(item.text), *(other.score for other in earlier)]
        best_score = max((score for score in scores if score is not None), default=None)
        self.show_sentence(
            item.pronunciation, judgement, best_score=best_score, shows_ipa=self._controller.options.shows_ipa
        )
        if (item, attempt) == self._prosody_key:
            return
        self._prosody_job.cancel()
        self.show_prosody(
            self.plot.reference if self.plot.pronunciation is item.pronunciation else None, None
        )
        # Once the reference has been played, its audio is cached, so analysing it does not delay playback.
        is_ready = attempt is not None or (session.current.is_revealed and not session.steps)
        self._prosody_key = (item, attempt) if is_ready else None
        if is_ready:
            recording = (attempt.sound, judgement) if attempt and judgement else None
            self._prosody_job.start(
                partial(analyze_sentence_prosody, session.lesson, item, recording),
                lambda result: self.show_prosody(*result),
                lambda _: None,  # The lesson page reports a voice that cannot be loaded.
            )

    def _load_best_scores(self, session: LessonSession) -> None:
        store, profile = self._controller.store, self._controller.profile
        if profile:
            load = partial(store.get_best_scores, profile, session.lesson.language, before=store.clock())
            # The lesson page reports a store that cannot be read.
            self._best_score_job.start(load, self._on_best_scores_loaded, lambda _: None)

    def _on_best_scores_loaded(self, scores: dict[str, float]) -> None:
        self._stored_best_scores = scores
        self._controller.changed.emit()

    def _compare_word(self, index: int) -> None:
        self._controller.interrupt_and_run(lambda session: session.compare_word(index))

    def _practise_word(self, index: int) -> None:
        self._controller.interrupt_and_run(
            lambda session: session.practise_word(build_word_item(session.current.item, index))
        )

    def _select_next_reading(self, index: int) -> None:
        self._controller.interrupt_and_run(
            lambda session: session.override_item(select_next_reading(session.current.item, index))
        )
