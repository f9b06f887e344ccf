"""What a lesson page displays, as pure functions of the session."""

from dataclasses import dataclass
from enum import StrEnum

from glasshead.advice.feedback_kinds import Effect, FeedbackKind
from glasshead.assessment import Judgement
from glasshead.tutoring.exercise import Outcome
from glasshead.tutoring.feedback import Feedback, Movement
from glasshead.tutoring.plan import AUTOMATIC_VIEW
from glasshead.tutoring.session import LessonSession, SessionState
from glasshead.tutoring.steps import PlayReference, ReplayAttempt, ShowMovement, SpeakSentence


class Tone(StrEnum):
    """The colour of a verdict. Each value is a style role and a theme colour."""

    SUCCESS = "good"
    ERROR = "bad"
    UNSURE = "warning"


class PrimaryAction(StrEnum):
    """What the large button and the space bar do. Each value is the key of a label."""

    START = "start"
    RECORD = "record"
    STOP = "stop"
    NEXT = "next"
    OPEN_FILE = "open-file"
    REPEAT_STIMULUS = "repeat"
    CONTINUE_TEACHING = "continue"
    LEAVE = "another"


@dataclass(frozen=True)
class Subtitle:
    text: str
    emphasis: str = ""
    """The substring of `text` to set in bold."""
    hint: str = ""


@dataclass(frozen=True)
class LessonSummary:
    mastered_count: int
    judged_count: int
    unjudged_count: int
    hard_texts: list[str]
    """The items that had errors, those with the most first."""


def get_visible_feedback(session: LessonSession) -> Feedback | None:
    """Return the last feedback, unless a newer attempt is pending."""
    return None if session.pending else session.feedback


def get_visible_judgement(session: LessonSession) -> Judgement | None:
    """Return the judgement that the visible feedback is based on, if the learner may see it."""
    attempt = session.feedback_attempt
    if attempt is None or attempt.item is not session.current.item or not session.plan.condition.has_feedback:
        return None
    return attempt.confirmed_judgement if get_visible_feedback(session) is attempt.response else None


def get_tone(session: LessonSession) -> Tone | None:
    """Return the tone of the visible verdict, or None if there is none."""
    if teaching := session.teaching:
        if teaching.selected_index is None:
            return None
        return Tone.SUCCESS if teaching.results[-1] else Tone.ERROR
    feedback = get_visible_feedback(session)
    if feedback is None:
        return None
    if feedback.effect.is_correct is not None:
        return Tone.SUCCESS if feedback.effect.is_correct else Tone.ERROR
    return Tone.UNSURE if feedback.name is FeedbackKind.UNSURE else None


def format_verdict(session: LessonSession, *, shows_ipa: bool) -> str:
    """Return the few words under the item that state the visible verdict, or an empty string."""
    feedback, tone, messages = get_visible_feedback(session), get_tone(session), session.messages
    if feedback is None or tone is None:
        return ""
    if tone is Tone.SUCCESS:
        return f"✓  {messages.format('labels.understood' if feedback.highlight else 'labels.right')}"
    if tone is Tone.UNSURE:
        return f"?  {messages.format('labels.not-sure')}"
    if feedback.effect is Effect.SKIP:
        return messages.format("labels.to-revisit")
    if (judgement := get_visible_judgement(session)) and judgement.recognized_word:
        return messages.format("labels.heard-word", word=judgement.recognized_word)
    if not (shows_ipa and feedback.highlight):
        return messages.format("labels.try-again")
    target, heard = (
        session.current.item.pronunciation.phones[feedback.highlight.index],
        feedback.highlight.heard,
    )
    if heard and heard != target:
        return messages.format("labels.heard", heard=heard.ipa, target=target.ipa)
    return messages.format("labels.work-on", target=target.ipa)


def get_status_key(session: LessonSession) -> str:
    """Return the message key of the status line above the subtitle."""
    if session.teaching:
        return (
            "labels.status-teaching" if session.teaching.target_index is None else "labels.status-listening"
        )
    if session.state is SessionState.WAITING and session.is_parent_judging:
        return "labels.parent-judges"
    return f"labels.status-{session.state}"


def get_subtitle(session: LessonSession) -> Subtitle:
    """Return the subtitle. Advice stays on display while the reference plays and the learner tries again."""
    step, messages, exercise = session.step, session.messages, session.current
    feedback = get_visible_feedback(session)
    if isinstance(step, SpeakSentence | ShowMovement) and not (
        feedback and step.sentence in feedback.sentences
    ):
        return Subtitle(step.sentence.text, step.sentence.emphasis)
    if isinstance(step, ReplayAttempt):
        return Subtitle(messages.format("labels.your-attempt"))
    if (teaching := session.teaching) and teaching.target_index is not None:
        if teaching.selected_index is None:
            return Subtitle(messages.format("feedback.ear-intro"))
        word = teaching.words[teaching.target_index].text
        key = "feedback.ear-right" if teaching.results[-1] else "feedback.ear-wrong"
        return Subtitle(messages.format(key, word=word), word)
    if (
        feedback
        and feedback.sentences
        and (step or session.can_advance or not feedback.effect.should_advance)
    ):
        text = " ".join(sentence.text for sentence in feedback.sentences)
        return Subtitle(text, feedback.sentences[-1].emphasis, feedback.hint)
    if isinstance(step, PlayReference):
        return Subtitle(_isolate_text(step.item.text, session))
    if session.teaching:
        return Subtitle(" / ".join(word.text for word in session.teaching.words))
    if session.is_finished:
        return Subtitle(messages.format("feedback.finished"))
    if session.state is SessionState.WAITING and session.is_parent_judging:
        return Subtitle(messages.format("labels.parent-question"))
    if session.state in (SessionState.READY, SessionState.WAITING):
        return Subtitle(messages.format(f"labels.{session.state}"))
    prompt, item = "repeat" if exercise.is_revealed else exercise.prompt, exercise.item
    return Subtitle(
        messages.format(
            f"turn.{prompt}", text=_isolate_text(item.text, session), translation=item.translation
        )
    )


def _isolate_text(text: str, session: LessonSession) -> str:
    """In a right-to-left subtitle, keep the final punctuation of the practised `text` on its right."""
    if session.messages.is_right_to_left:
        return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def get_primary_action(session: LessonSession, *, has_microphone: bool) -> PrimaryAction:
    """Return the one next action that the page offers."""
    if session.is_finished:
        return PrimaryAction.LEAVE
    if session.teaching:
        is_asking = session.teaching.is_awaiting_answer
        return PrimaryAction.REPEAT_STIMULUS if is_asking else PrimaryAction.CONTINUE_TEACHING
    if session.state is SessionState.READY:
        return PrimaryAction.START
    if session.state is SessionState.RECORDING:
        return PrimaryAction.STOP
    if session.can_advance:
        return PrimaryAction.NEXT
    return PrimaryAction.RECORD if has_microphone else PrimaryAction.OPEN_FILE


def get_movement(session: LessonSession) -> Movement | None:
    """Return what the head demonstrates: the current sentence's movement, or when idle the feedback's."""
    if not session.plan.condition.shows_tongue:
        return None
    if step := session.step:
        return step.sentence.movement if isinstance(step, SpeakSentence | ShowMovement) else None
    feedback = get_visible_feedback(session)
    return feedback.movement if feedback else None


def select_view(session: LessonSession, preferred_view: str | None) -> str:
    """Return the head's view: the study's, else `preferred_view`, else the face until an attempt fails."""
    if (fixed_view := session.plan.condition.view) != AUTOMATIC_VIEW:
        return fixed_view or "front"
    has_failed = any(not feedback.effect.should_advance for feedback in session.current.feedback_history)
    if preferred_view:
        view = preferred_view
    elif session.state is SessionState.READY:
        view = "transparent"
    else:
        view = "cutaway" if has_failed and not session.is_finished else "front"
    needs_tongue = get_movement(session) or session.teaching or isinstance(session.step, ReplayAttempt)
    return "cutaway" if needs_tongue and view == "front" else view


def summarize_lesson(session: LessonSession) -> LessonSummary:
    """Return the counts and the hard items of the session so far."""
    outcomes = [exercise.outcome for exercise in session.exercises]
    unjudged_count = outcomes.count(Outcome.PRACTISED) + outcomes.count(Outcome.OPEN)
    hard_texts = [exercise.item.text for exercise in session.queue.list_hard_exercises()]
    return LessonSummary(
        outcomes.count(Outcome.CORRECT), len(outcomes) - unjudged_count, unjudged_count, hard_texts
    )
