"""The echo and the reverb that an orbit's notes share."""

import math

import numpy as np

from livebeat.audio.server import Samples, Table, core
from livebeat.sounds.routing import MAX_DELAY_SECONDS, Delay, Room

_SHORTEST_ECHO_FRAMES = 128
_FIRST_REFLECTIONS_DB = -15.0
_INAUDIBLE = 1e-4  # an effect is switched off when its tail has fallen this far


class Echo:
    """pyo's own delay would come back from the server a block late, and blurs a long time in single precision."""

    def __init__(self, rate: int, block: int) -> None:
        self._rate, self._block = rate, block
        # It holds whole blocks, then the first one again, so that no read or write has to wrap.
        self._size = (math.ceil(MAX_DELAY_SECONDS * rate / block) + 1) * block
        self._line = np.zeros((2, self._size + block), np.float32)
        self._head = 0
        self._frames, self._feedback = block, np.float32(0)
        self.tail_seconds = 0.0

    def set(self, delay: Delay) -> None:
        self._frames = min(max(round(delay.seconds * self._rate), _SHORTEST_ECHO_FRAMES), self._size - self._block)
        self._feedback = np.float32(delay.feedback)
        self.tail_seconds = self._frames / self._rate * (1 + math.log(_INAUDIBLE) / math.log(delay.feedback))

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


class Reverb:
    """What is sent in one block comes back in the next, which adds to the room's first delay."""

    def __init__(self, block: int) -> None:
        self._send, self._returns = Table(block), (Table(block), Table(block))
        source = core.TableScan_base(self._send.table)
        rumble = core.Biquad_base(source, freq=40.0, q=0.7, type=1)  # pyo's room rings longest at 0 Hz
        self._tone = core.Biquad_base(rumble, q=0.9)
        treble = core.EQ_base(self._tone, freq=4500.0, q=0.7, boost=4.0, type=2)  # which pyo's room soon loses
        self._room = core.STReverb_base(treble, mix=1.0, firstRefGain=_FIRST_REFLECTIONS_DB)
        sides = [core.STRev_base(self._room, side) for side in (0, 1)]
        fills = [core.TableFill_base(side, table.table) for side, table in zip(sides, self._returns, strict=True)]
        self._objects = [source, rumble, self._tone, treble, self._room, *sides, *fills]
        for made in self._objects:
            made.play()  # until it is no longer held
        self._shape: tuple[float, ...] = ()
        self.tail_seconds = 0.0

    def set(self, room: Room) -> None:
        if room[1:] == self._shape:
            return
        self._shape = room[1:]
        self._room.setRevtime(room.seconds * 2 / 3)  # pyo's time is to fall by 40 dB
        self._room.setCutoff(24_000 * math.sqrt(room.dim_hz / 1000))
        self._tone.setFreq(room.bright_hz * 0.85)
        # Fitted to Strudel's room, which keeps its loudness however dark it is made.
        self._tone.setMul(0.78 * (room.seconds / 2) ** -0.12 * math.sqrt(15_000 / max(room.bright_hz, 500)))
        self.tail_seconds = 0.2 + room.seconds * math.log10(_INAUDIBLE) / -3

    def process(self, send: Samples, out: Samples) -> None:
        self._send.samples[:] = send
        out[0] += self._returns[0].samples
        out[1] += self._returns[1].samples
