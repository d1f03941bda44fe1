"""The raw waves of the `z_` sounds. Their aliasing is their character, so they are not band-limited."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from livebeat.audio.server import Samples
from livebeat.audio.tables import NOISE_FRAMES, Floats, noise
from livebeat.sounds.sources import Chip

# From turns of phase.
_SHAPES: dict[str, Callable[[Floats], Floats]] = {
    "sine": lambda turns: np.sin(2 * np.pi * turns),
    "triangle": lambda turns: 1 - 4 * np.abs(np.round(turns) - turns),
    "square": lambda turns: np.sign(1 - 4 * np.abs(np.round(turns) - turns)),
    "sawtooth": lambda turns: 1 - 2 * (turns % 1),
    "tan": lambda turns: np.clip(np.tan(2 * np.pi * turns), -1, 1),
    "noise": lambda turns: np.sin((2 * np.pi * (turns % 1)) ** 3),
}


def chunks(chip: Chip, hz: float, rate: int, size: int) -> Iterator[Samples]:
    turns = held = 0.0
    for first in count(0, size):
        frames = np.arange(first, first + size)
        seconds = frames / rate
        steps = (hz + 500 * chip.slide * seconds + 250 * chip.delta_slide * seconds**2) / rate
        if chip.jump_seconds:
            steps += (seconds > chip.jump_seconds) * chip.jump_hz / rate
        if chip.modulation:
            steps *= np.cos(2 * np.pi * chip.modulation * seconds)
        if chip.noise:
            steps *= 1 + chip.noise * noise("white")[frames % NOISE_FRAMES]
        ends = turns + np.cumsum(steps)
        wave, turns = _SHAPES[chip.shape](ends - steps), ends[-1]
        if chip.curve != 1:
            wave = np.sign(wave) * np.abs(wave) ** chip.curve
        if chip.hold > 1:
            sampled = frames // chip.hold * chip.hold - first
            wave = np.where(sampled < 0, held, wave.take(sampled, mode="clip"))
            held = wave[-1]
        yield wave.astype(np.float32)
