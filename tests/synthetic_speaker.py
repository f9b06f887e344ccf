"""A synthetic speaker whose coils move linearly between known targets, for tests of training and the lab."""

import numpy as np

from glasshead.coils import Origin, Trajectory, Utterance
from glasshead.phones import PHONES, TimedPhone
from glasshead.recordings import write_coils, write_textgrid

COILS = ("L2", "L3", "T1", "T3")
REST = np.array([[110.0, 0, 5], [108, 0, -15], [90, 0, -5], [60, 0, 0]])
SHIFTS = {
    "iː": [[0, 0, 0], [0, 0, 0], [4, 0, 2], [5, 0, 6]],
    "ɑ": [[0, 0, 1], [-2, 0, -8], [-5, 0, -6], [-5, 0, -5]],
    "s": [[-1, 0, 0], [1, 0, 3], [5, 0, 4], [0, 0, -2]],
    "m": [[1, 0, -2], [2, 0, 7], [0, 0, -2], [0, 0, 0]],
}


def create_timed_phones(symbols, seconds=0.15, start=0.2):
    return tuple(
        TimedPhone(PHONES[ipa], start + index * seconds, start + (index + 1) * seconds)
        for index, ipa in enumerate(symbols.split())
    )


def create_utterance(seed, rate=100):
    rng = np.random.default_rng(seed)
    symbols = [str(rng.choice(group)) for _ in range(3) for group in (["s", "m"], ["iː", "ɑ"])]
    phones = create_timed_phones(" ".join(symbols), seconds=rng.integers(12, 20) / 100)
    times = np.arange(round((phones[-1].end + 0.3) * rate)) / rate
    knots = [phones[0].start - 0.05, *(item.middle for item in phones), phones[-1].end + 0.05]
    shifts = np.array([0 * REST, *(SHIFTS[ipa] for ipa in symbols), 0 * REST]).reshape(len(knots), -1)
    displacements = np.column_stack([np.interp(times, knots, channel) for channel in shifts.T]).reshape(
        -1, *REST.shape
    )
    displacements[..., ::2] += rng.normal(0, 0.05, displacements[..., ::2].shape)
    return Utterance(f"{seed:03}", Trajectory(COILS, REST + displacements, rate, Origin.MEASURED), phones)


def write_corpus(directory, count):
    for item in map(create_utterance, range(count)):
        write_coils(directory / f"{item.name}.csv", item.trajectory)
        write_textgrid(directory / f"{item.name}.TextGrid", item.phones, duration=item.trajectory.duration)
    return directory
