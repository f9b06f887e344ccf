"""Speech audio together with the head animation that is synchronized to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from glasshead.audio import Sound
from glasshead.head import Animation, animate
from glasshead.phones import RhoticShape
from glasshead.voice import Speech

if TYPE_CHECKING:
    from glasshead.coils import Speaker, Trajectory


@dataclass(frozen=True, eq=False)
class AnimatedSpeech:
    """A `Speech` and an `Animation` that share one clock, in seconds from the first audio sample."""

    speech: Speech
    animation: Animation

    @classmethod
    def from_speech(
        cls,
        speech: Speech,
        speaker: Speaker | None = None,
        *,
        trajectory: Trajectory | None = None,
        rhotic: RhoticShape = RhoticShape.CURLED,
        beats: Sequence[int] = (),
    ) -> Self:
        """Animate the head for `speech`. Thread-safe, and too slow for the GUI thread.

        Parameters
        ----------
        speech
            Audio with timed phones.
        speaker
            The articulatory speaker model; None selects the built-in one.
        trajectory
            Coil positions on the audio's clock; None synthesizes them from the phones.
        rhotic
            The tongue shape of English r.
        beats
            The indices of the vowels on which brows and jaw show the stress.

        Returns
        -------
        AnimatedSpeech
            Its animation lasts at least as long as the audio.

        Raises
        ------
        GlassheadError
            If there are neither phones nor a `trajectory`, or the audio exceeds the animation limit.
        """
        animation = animate(
            speech.phones,
            trajectory,
            speaker=speaker,
            duration=speech.sound.duration,
            rhotic=rhotic,
            beats=beats,
            language=speech.pronunciation.language,
        )
        return cls(speech, animation)

    @property
    def sound(self) -> Sound:
        return self.speech.sound

    @property
    def duration(self) -> float:
        """Duration of the audio in seconds."""
        return self.speech.sound.duration
