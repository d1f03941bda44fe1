"""Mixes the notes of one orbit, with its echo and its reverb, and ducks the sum."""

import heapq
import math
from collections.abc import Iterator
from itertools import repeat

import numpy as np

from livebeat.audio.echo import Echo
from livebeat.audio.notes import BUSES, DRY, ECHO, ROOM
from livebeat.audio.reverb import Reverb
from livebeat.audio.server import Samples
from livebeat.sounds.routing import Duck, Routing

_TOO_LOUD = 1e4  # a sample beyond this comes from a filter that has run away
_FASTEST_DUCK_SECONDS = 0.002  # any faster would click


class Orbit:
    """Each channel of each sounding note has a slot. One product of matrices mixes all slots into all buses."""

    def __init__(self, rate: int, block: int) -> None:
        self._rate, self._block = rate, block
        self._silence = repeat(np.zeros(block, np.float32).data)
        self._slots: list[Iterator[memoryview]] = []
        self._free: list[int] = []  # a heap
        self._gains = np.zeros((16, BUSES), np.float32)
        self._echo: Echo | None = None
        self._reverb: Reverb | None = None
        self._echo_fed = self._reverb_fed = -math.inf  # the frames at which their last notes end
        self._echo_tail = self._reverb_tail = 0.0  # frames
        self._duck_frames: list[float] = []
        self._duck_logs: list[float] = []  # of the gain at those frames

    @property
    def is_idle(self) -> bool:
        return not (self._slots or self._echo or self._reverb or self._duck_frames)

    def connect(self, blocks: Iterator[memoryview], gains: Samples) -> int:
        if self._free:
            slot = heapq.heappop(self._free)
            self._slots[slot] = blocks
        else:
            slot = len(self._slots)
            self._slots.append(blocks)
            if slot == len(self._gains):
                self._gains = np.concatenate((self._gains, self._gains))
        self._gains[slot] = gains
        return slot

    def disconnect(self, slot: int) -> None:
        self._slots[slot] = self._silence
        heapq.heappush(self._free, slot)
        if len(self._free) == len(self._slots):
            self._slots, self._free = [], []

    def send(self, routing: Routing, end_frame: int) -> None:
        """The latest note's settings hold for the whole orbit."""
        if routing.delay:
            self._echo = self._echo or Echo(self._rate, self._block)
            self._echo.set(routing.delay)
            self._echo_fed = max(self._echo_fed, end_frame)
            self._echo_tail = routing.delay.tail_seconds * self._rate
        if routing.room:
            self._reverb = self._reverb or Reverb(self._rate, self._block, routing.room)
            self._reverb.room = routing.room
            self._reverb_fed = max(self._reverb_fed, end_frame)
            self._reverb_tail = routing.room.tail_seconds * self._rate

    def duck(self, duck: Duck, frame: int) -> None:
        frames, logs = self._duck_frames, self._duck_logs
        now = float(np.interp(frame, frames, logs)) if frames else 0.0
        # Of the curve so far, only the part in this block is still needed.
        kept = [point for point in zip(frames, logs, strict=True) if point[0] < frame][-4:]
        bottom = frame + max(duck.onset, _FASTEST_DUCK_SECONDS) * self._rate
        points = [*kept, (frame, now), (bottom, math.log(duck.floor)), (bottom + duck.recovery * self._rate, 0.0)]
        self._duck_frames, self._duck_logs = [point[0] for point in points], [point[1] for point in points]

    def mix(self, frame: int, fades: list[tuple[int, Samples | float]]) -> Samples:
        """The stereo block that starts at `frame`. `fades` gives some slots a further gain."""
        if self._slots:
            rows: Samples = np.ndarray(
                (len(self._slots), self._block), np.float32, bytearray().join(map(next, self._slots))
            )
            for slot, gain in fades:
                rows[slot] *= gain
            gains = self._gains[: len(rows)].T
            buses = np.dot(gains, rows)
            if not np.vdot(buses, buses) < _TOO_LOUD**2:
                buses = np.clip(gains @ np.where(np.abs(rows) < _TOO_LOUD, rows, 0), -_TOO_LOUD, _TOO_LOUD)
        else:
            buses = np.zeros((BUSES, self._block), np.float32)
        out: Samples = buses[DRY]
        if echo := self._echo:
            echo.process(buses[ECHO], out)
            if frame > self._echo_fed + self._echo_tail:
                self._echo = None
        if reverb := self._reverb:
            reverb.process(buses[ROOM], out)
            if frame > self._reverb_fed + self._reverb_tail:
                self._reverb = None
        if self._duck_frames:
            out *= np.exp(np.interp(np.arange(frame, frame + self._block), self._duck_frames, self._duck_logs))
            if frame >= self._duck_frames[-1]:
                self._duck_frames, self._duck_logs = [], []
        return out
