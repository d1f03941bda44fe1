"""Gains that move without a click, and the limiter that keeps the sum below full scale."""

import math

import numpy as np

from livebeat.audio.server import Samples

CEILING = 0.99
_RECOVERY_DB_A_SECOND = 20.0
_DEEP_RECOVERY_SECONDS = 0.3  # besides, it recovers in proportion, so that one blast does not mute what follows
_HOLD_SECONDS = 0.03  # longer than a bass note's period, which it would otherwise distort


class Ramp:
    """A gain that moves to its target in a straight line, over about `seconds`."""

    def __init__(self, rate: int, block: int, seconds: float = 0.02) -> None:
        self.gain = self.target = 1.0
        self._blocks = max(1, round(seconds * rate / block))
        self._left = 0
        self._rise = np.arange(1, block + 1, dtype=np.float32) / block

    def set(self, target: float) -> None:
        self.target, self._left = target, self._blocks

    def next(self) -> Samples | float:
        if not self._left:
            return self.gain
        first = self.gain
        self.gain = self.target if self._left == 1 else first + (self.target - first) / self._left
        self._left -= 1
        return np.asarray(first + (self.gain - first) * self._rise, np.float32)


class Limiter:
    """Looks one block ahead, and changes nothing while the sound stays below the ceiling."""

    def __init__(self, rate: int, block: int) -> None:
        self._rise = np.arange(1, block + 1, dtype=np.float32) / block
        self._recovery = 10 ** (_RECOVERY_DB_A_SECOND * block / rate / 20)
        self._remaining = math.exp(-block / rate / _DEEP_RECOVERY_SECONDS)
        self._hold_blocks = math.ceil(_HOLD_SECONDS * rate / block)
        self._waiting = np.zeros((2, block), np.float32)
        self._allowed = self._gain = 1.0  # the most gain that the waiting block can take, and the gain at its start
        self._holding = 0

    def process(self, block: Samples) -> Samples:
        """Takes a block and gives the one before it."""
        peak = float(np.abs(block).max())
        allowed = CEILING / peak if peak > CEILING else 1.0
        out, first = self._waiting, self._gain
        recovered = min(1.0, first**self._remaining * self._recovery)
        self._holding = self._hold_blocks if allowed < recovered else self._holding - 1
        last = min(allowed, self._allowed, first if self._holding > 0 else recovered)
        if first < 1 or last < 1:
            if not out.any():  # a change of gain in silence cannot be heard
                last = allowed
            out = np.clip(out * (first + (last - first) * self._rise), -CEILING, CEILING)  # against rounding
        self._waiting, self._allowed, self._gain = block, allowed, last
        return out
