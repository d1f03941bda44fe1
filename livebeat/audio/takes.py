"""Synthesizes each tone once, while it is first heard, and keeps its samples for the notes that repeat it.

A take always starts on a block's first sample, and a note reads it at an offset. So a repeated note has exactly the
samples that synthesizing it again would give, and what is in the cache changes the cost and never the sound.
"""

from collections import OrderedDict
from collections.abc import Iterator
from functools import cache
from itertools import repeat

import numpy as np

from livebeat.audio.circuit import Circuit, CircuitPool, Patch
from livebeat.audio.server import Samples
from livebeat.audio.stages import Stages, ring_seconds
from livebeat.audio.synths import Synthesizer
from livebeat.audio.tables import Tables
from livebeat.audio.tone import Tone

_CACHE_BYTES = 64 << 20
_MAX_KEPT_SECONDS = 12  # a longer take holds only its latest two blocks


@cache
def _block_slices(rate: int, block: int) -> list[slice]:
    return [slice(first, first + block) for first in range(0, _MAX_KEPT_SECONDS * rate + 2 * block, block)]


class Take:
    def __init__(self, tone: Tone, patch: Patch, circuit: Circuit, length: int) -> None:
        self.tone, self.length, self.channels = tone, length, len(circuit.outputs)
        self.circuit: Circuit | None = circuit
        self.readers = 0
        self.is_kept = length <= _MAX_KEPT_SECONDS * patch.rate
        self._block = block = patch.block
        self.blocks_left = -(-length // block) + 1  # a note at an offset reads into one block more
        # A block of silence comes first, for the offset.
        self.samples = np.zeros((self.channels, (1 + self.blocks_left if self.is_kept else 2) * block), np.float32)
        self._feeds = list(zip(circuit.feeds, patch.feeds, strict=True))
        # A memoryview is sliced and copied several times faster than an array.
        self._views, self._slices = [channel.data for channel in self.samples], _block_slices(patch.rate, block)
        self._outputs = list(zip(self._views, (output.data for output in circuit.outputs), strict=True))
        self._end = block
        self.feed()

    def feed(self) -> None:
        for table, blocks in self._feeds:
            table[:] = next(blocks)

    def capture(self) -> bool:
        """Keeps the block that the server has just made. False once the take is complete."""
        block, start = self._block, self._end
        if self.is_kept:
            self._end += block
        else:
            self.samples[:, :block] = self.samples[:, block:]
        for channel, output in self._outputs:
            channel[start : start + block] = output
        self.blocks_left -= 1
        if not self.blocks_left:
            self._feeds, self._outputs = [], []
            return False
        if self._feeds:
            self.feed()
        return True

    def read(self, channel: int, offset: int) -> Iterator[memoryview]:
        """The blocks of a note that starts `offset` samples into the first of them."""
        samples = self._views[channel][self._block - offset :]
        return map(samples.__getitem__, self._slices) if self.is_kept else repeat(samples[: self._block])


class Takes:
    def __init__(self, rate: int, block: int) -> None:
        self.tables = Tables()
        self._rate, self._block = rate, block
        self._pool = CircuitPool()
        self._running: dict[Take, None] = {}
        self._kept: OrderedDict[Tone, Take] = OrderedDict()
        self._bytes = 0

    def open(self, tone: Tone, frames: Samples | None) -> Take:
        """A take whose first block is ready after the next `capture`. Each `open` needs a `close`."""
        take = self._kept.get(tone)
        if take is None:
            take = self._start(tone, frames)
        else:
            self._kept.move_to_end(tone)
        take.readers += 1
        return take

    def close(self, take: Take) -> None:
        take.readers -= 1
        # A note that was heard to its end leaves at most a block to do. One that was cut short may leave minutes.
        if not take.readers and take.circuit is not None and take.blocks_left > 2:
            self._finish(take)
            if self._kept.get(take.tone) is take:
                self._bytes -= self._kept.pop(take.tone).samples.nbytes

    def capture(self) -> None:
        self._pool.collect()
        for take in [take for take in self._running if not take.capture()]:
            self._finish(take)

    def _finish(self, take: Take) -> None:
        assert take.circuit is not None
        self._pool.release(take.circuit)
        take.circuit = None
        del self._running[take]

    def _start(self, tone: Tone, frames: Samples | None) -> Take:
        patch = Patch(self._rate, self._block)
        channels, seconds = Synthesizer(patch, self.tables, tone).source(frames)
        stages = Stages(patch, self.tables, tone.gate)
        for effect in tone.effects:
            channels = stages.apply(effect, channels)
        if tone.effects:
            ring = max(0.001, *map(ring_seconds, tone.effects))
            fade = patch.line([(0.0, 1.0), (seconds, 1.0), (seconds + ring, 0.0)])
            channels, seconds = [patch.scale(channel, fade) for channel in channels], seconds + ring
        for channel in channels:
            patch.output(channel)
        take = Take(tone, patch, self._pool.play(patch), round(seconds * self._rate) + 4)
        self._running[take] = None
        if take.is_kept:
            self._kept[tone] = take
            self._bytes += take.samples.nbytes
            while self._bytes > _CACHE_BYTES:
                self._bytes -= self._kept.popitem(last=False)[1].samples.nbytes
        return take
