"""Animates the learner's attempt from the articulation estimated from its audio."""

from dataclasses import replace

from glasshead.coils import Speaker
from glasshead.head import Animation, animate, blend_animations
from glasshead.head.animation import RATE
from glasshead.inversion import can_interpolate, compute_interpolation, estimate
from glasshead.phones import RhoticShape
from glasshead.tutoring.exercise import Attempt


def animate_attempt(
    attempt: Attempt,
    speaker: Speaker | None = None,
    word_index: int | None = None,
    rhotic: RhoticShape = RhoticShape.CURLED,
) -> Animation | None:
    """Return the head's animation of `attempt`.

    With a confirmed judgement, it blends the teaching poses of the expected and the produced phones, so that it
    is comparable with the reference. Otherwise it is the acoustic inversion, which has no `phones` or contacts.

    Parameters
    ----------
    attempt
        The attempt to animate.
    speaker
        The articulatory speaker model; None selects the built-in one.
    word_index
        The one word to animate; None selects all of the speech.
    rhotic
        The tongue shape of English r.

    Returns
    -------
    Animation or None
        On the clock of `attempt.get_playback_audio(word_index)`. None if the attempt is unanswered or unusable.
    """
    if attempt.response is None or attempt.judgement is None or not attempt.judgement.phones:
        return None
    judgement, duration = attempt.confirmed_judgement, attempt.sound.duration
    if judgement and can_interpolate(judgement):
        interpolation, language = compute_interpolation(judgement), judgement.text.language
        animation = animate(
            interpolation.expected, speaker=speaker, duration=duration, language=language, rhotic=rhotic
        )
        if any(interpolation.phone_weights) and interpolation.produced:
            produced = animate(
                interpolation.produced, speaker=speaker, duration=duration, language=language, rhotic=rhotic
            )
            animation = blend_animations(animation, produced, interpolation.compute_weights)
    else:
        animation = animate(trajectory=estimate(attempt.sound, speaker=speaker), speaker=speaker)
    start, end = attempt.find_speech_span(word_index)
    frames = animation.frames[round(start * RATE) :]
    return replace(animation, frames=frames, duration=min(end, animation.duration) - start)
