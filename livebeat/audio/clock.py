"""The audio process's count of frames, as a clock that another process can read.

Callbacks come late and never early, so the earliest `time - frames / rate` of the last seconds is the best estimate of
when frame 0 left the engine. That moment is the clock's *origin*.
"""

import math
import mmap
from bisect import bisect_left
from collections import deque

import numpy as np
from numpy.typing import NDArray

SCOPE_FRAMES = 2048
_RING_FRAMES = 16_384  # a multiple of every block size
_FIELDS = FRAMES, ORIGIN, RUN, RUN_FRAME, LATE_CUES, REPLACED_FROM = range(6)
SHARED_BYTES = 8 * len(_FIELDS) + 4 * 2 * _RING_FRAMES

_WINDOW_SECONDS = 4.0  # on a busy machine, a second can pass with no callback on time
_RECENT_SECONDS = 1.0
_SLIP_SECONDS = 0.001  # if all recent callbacks are later than this, the device has lost time
_GAP_SECONDS = 0.25  # callbacks this far apart mean that the device stood still
_JUMP_SECONDS = 0.02  # a larger error is not worth slewing away
_SLEW_SECONDS = 0.5


class Shared:
    """What the audio process publishes. RUN numbers the latest start that took effect, and RUN_FRAME is the count at
    which that song's sample 0 leaves the engine."""

    def __init__(self, memory: mmap.mmap) -> None:
        self.fields = memoryview(memory)[: 8 * len(_FIELDS)].cast("d")
        self.ring = np.frombuffer(memory, np.float32, offset=8 * len(_FIELDS)).reshape(2, _RING_FRAMES)

    def scope(self) -> NDArray[np.float32]:
        end = int(self.fields[FRAMES])
        return self.ring.take(np.arange(end - SCOPE_FRAMES, end), axis=1, mode="wrap").T


class Publisher:
    def __init__(self, shared: Shared, rate: int) -> None:
        self.frames = 0
        self._shared, self._rate = shared, rate
        self._origins: deque[tuple[float, float]] = deque()  # (time, origin), the origins rising

    def publish(self, block: NDArray[np.float32], now: float) -> None:
        """Call it with each block, and with the time at which the device asked for it."""
        origins, origin = self._origins, now - self.frames / self._rate
        if origins and now - origins[-1][0] > _GAP_SECONDS:
            origins.clear()
        while origins and origins[-1][1] >= origin:
            origins.pop()
        origins.append((now, origin))
        _, recent = origins[bisect_left(origins, (now - _RECENT_SECONDS,))]
        while origins[0][0] < now - _WINDOW_SECONDS or origins[0][1] < recent - _SLIP_SECONDS:
            origins.popleft()
        start = self.frames % _RING_FRAMES
        self._shared.ring[:, start : start + block.shape[1]] = block
        self.frames += block.shape[1]
        self._shared.fields[ORIGIN] = origins[0][1]
        self._shared.fields[FRAMES] = self.frames


class Follower:
    """Follows the published origin smoothly. The seconds that it gives for the present never fall."""

    def __init__(self, origin: float, now: float) -> None:
        self._from = self._to = origin
        self._since, self._least, self._most = now, -math.inf, math.inf

    def update(self, origin: float, produced: float, now: float) -> None:
        """`produced` is the seconds of sound made so far. The clock stands still when it is well ahead of that."""
        shown, current = self.seconds(now), self._origin(now)
        if abs(origin - current) > _JUMP_SECONDS:
            current = origin
        if now - current < shown:  # sound was lost, so wait for it
            self._least = shown
        self._most = shown if now - current > produced + _GAP_SECONDS else math.inf
        self._from, self._to, self._since = current, origin, now

    def seconds(self, wall_time: float) -> float:
        """Of sound that has left the engine by then."""
        return max(self._least, min(wall_time - self._origin(wall_time), self._most))

    def _origin(self, wall_time: float) -> float:
        return self._from + (self._to - self._from) * min(max((wall_time - self._since) / _SLEW_SECONDS, 0.0), 1.0)
