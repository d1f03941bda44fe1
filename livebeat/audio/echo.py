"""The echo that an orbit's notes share."""

import math

import numpy as np

from livebeat.audio.server import Samples
from livebeat.sounds.routing import MAX_DELAY_SECONDS, Delay

_SHORTEST_ECHO_FRAMES = 128


class Echo:
    """pyo's own delay would come back from the server a block late, and blurs a long time in single precision."""

    def __init__(self, rate: int, block: int) -> None:
        self._rate, self._block = rate, block
        # It holds whole blocks, then the first one again, so that no read or write has to wrap.
        self._size = (math.ceil(MAX_DELAY_SECONDS * rate / block) + 1) * block
        self._line = np.zeros((2, self._size + block), np.float32)
        self._head = 0
        self._frames, self._feedback = block, np.float32(0)

    def set(self, delay: Delay) -> None:
        self._frames = min(max(round(delay.seconds * self._rate), _SHORTEST_ECHO_FRAMES), self._size - self._block)
        self._feedback = np.float32(delay.feedback)

    def process(self, send: Samples, out: Samples) -> None:
        line, head, block = self._line, self._head, self._block
        for start in range(0, block, self._frames):
            end = min(block, start + self._frames)
            first = (head + start - self._frames) % self._size
            echoed = line[:, first : first + end - start]
            out[:, start:end] += echoed
            line[:, head + start : head + end] = send[:, start:end] + echoed * self._feedback
            if not head:
                line[:, self._size + start : self._size + end] = line[:, start:end]
        self._head = (head + block) % self._size
