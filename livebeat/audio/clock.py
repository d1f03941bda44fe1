"""The audio process's count of frames, as a clock that another process can read.

Callbacks come late and never early, so the earliest `time - frames / rate` of the last seconds is the best estimate of
when frame 0 left the engine. That moment is the clock's *origin*.
"""

import math
import mmap
from collections import deque

import numpy as np
from numpy.typing import NDArray

SCOPE_FRAMES = 2048
_RING_FRAMES = 16_384  # a multiple of every block size
_FIELDS = FRAMES, ORIGIN, RUN, RUN_FRAME, LATE_CUES, REPLACED_FROM = range(6)
SHARED_BYTES = 8 * len(_FIELDS) + 4 * 2 * _RING_FRAMES

_MARK_SECONDS = 0.25
_MARKS, _RECENT_MARKS = 18, 5  # on a busy machine, a second can pass with no callback on time
_BURST_SECONDS = 0.003  # the most of our own work that is taken off a callback's time
_BURSTY, _BURST_MEMORY = 0.4, 200  # if fewer callbacks than this share follow on, they were only catching up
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
        end = int(self.fields[FRAMES]) % _RING_FRAMES  # numpy wraps an index by subtracting, once for each turn
        return self.ring.take(np.arange(end - SCOPE_FRAMES, end), axis=1, mode="wrap").T


class _Origin:
    def __init__(self) -> None:
        self._marks: deque[float] = deque(maxlen=_MARKS)  # the earliest origin in each stretch of time
        self._marked_at = self._called_at = self._woke_at = -math.inf
        self._burst_share = 0.0

    def estimate(self, now: float, produced: float, block_seconds: float) -> float:
        marks, pause = self._marks, now - self._called_at
        if pause > _GAP_SECONDS:
            marks.clear()
        # A device that asks for several blocks at once asked for all of them when the first callback began.
        follows_on = pause < block_seconds / 2
        self._burst_share += (follows_on - self._burst_share) / _BURST_MEMORY
        if not (follows_on and self._burst_share > _BURSTY and now - self._woke_at < _BURST_SECONDS):
            self._woke_at = now
        self._called_at, origin = now, self._woke_at - produced
        if not marks or now - self._marked_at > _MARK_SECONDS:
            self._marked_at = now
            marks.append(origin)
        marks[-1] = min(marks[-1], origin)
        if min(recent := list(marks)[-_RECENT_MARKS:]) > self._earliest() + _SLIP_SECONDS:
            self._marks = deque(recent, _MARKS)
        return self._earliest()

    def _earliest(self) -> float:
        """But for one, since a burst that catches up may take in a block that was asked for meanwhile."""
        return sorted(self._marks)[len(self._marks) >= _RECENT_MARKS]


class Publisher:
    def __init__(self, shared: Shared, rate: int) -> None:
        self.frames = 0
        self._shared, self._rate, self._origin = shared, rate, _Origin()

    def publish(self, block: NDArray[np.float32], now: float) -> None:
        """Call it with each block, and with the time at which its callback began."""
        origin = self._origin.estimate(now, self.frames / self._rate, block.shape[1] / self._rate)
        start = self.frames % _RING_FRAMES
        self._shared.ring[:, start : start + block.shape[1]] = block
        self.frames += block.shape[1]
        self._shared.fields[ORIGIN] = origin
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
