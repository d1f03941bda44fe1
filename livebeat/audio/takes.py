"""Synthesizes each tone once, while it is first heard, and keeps its samples for the notes that repeat it.

A take always starts on a block's first sample, and a note reads it at an offset. So a repeated note has exactly the
samples that synthesizing it again would give, and what is in the cache changes the cost and never the sound.
"""

import math
from collections import OrderedDict
from collections.abc import Generator, Iterator
from functools import cache
from itertools import count, cycle, repeat

import numpy as np

from livebeat.audio.circuit import Circuit, CircuitPool, Patch
from livebeat.audio.server import Samples
from livebeat.audio.stages import Stages, ring_seconds
from livebeat.audio.synths import Synthesizer
from livebeat.audio.tables import Tables
from livebeat.audio.timeline import LOOKAHEAD_SECONDS
from livebeat.audio.tone import Tone

_CACHE_BYTES = 32 << 20
_CACHE_SECONDS = 30  # a take that is unused for this long goes, so that memory follows what is playing now
_MAX_KEPT_SECONDS = 12  # a longer take holds only its latest two blocks


@cache
def _block_slices(rate: int, block: int) -> list[slice]:
    return [slice(first, first + block) for first in range(0, _MAX_KEPT_SECONDS * rate + 2 * block, block)]


class Take:
    def __init__(self, tone: Tone, patch: Patch, circuit: Circuit, length: int, fade: int, turn: int) -> None:
        """The last `fade` of its `length` frames fall to silence.

        Takes with different `turn`s make their next chunks in different blocks, or a chord would overload one.
        """
        self.tone, self.length, self.channels = tone, length, len(circuit.outputs)
        self.circuit: Circuit | None = circuit
        self.readers = self.last_used = 0
        self.is_kept = length <= _MAX_KEPT_SECONDS * patch.rate
        self._block = block = patch.block
        self.blocks_left = -(-length // block) + 1  # a note at an offset reads into one block more
        self.samples = np.empty((self.channels, (1 + self.blocks_left if self.is_kept else 2) * block), np.float32)
        self.samples[:, : 2 * block] = 0  # silence comes first, for the offset; the rest is written before it is read
        # A memoryview is sliced and copied several times faster than an array.
        self._views, self._slices = [channel.data for channel in self.samples], _block_slices(patch.rate, block)
        self._outputs = list(zip(self._views, (output.data for output in circuit.outputs), strict=True))
        self._made, self._fade = 0, fade  # frames
        self._plain = length - fade - block if fade else math.inf  # a block that starts later is faded
        self._feeding = _feeding(circuit.feeds, patch, turn)
        self._feed_at = next(self._feeding, None)

    def capture(self) -> bool:
        """Keeps the block that the server has just made. False once the take is complete."""
        block, made = self._block, self._made
        self._made = start = made + block
        if not self.is_kept:
            start, self.samples[:, :block] = block, self.samples[:, block:]
        for channel, output in self._outputs:
            channel[start : start + block] = output
        if made > self._plain:
            left = np.arange(self.length - made, self.length - made - block, -1, dtype=np.float32)
            self.samples[:, start : start + block] *= np.minimum(np.maximum(left, 0) / self._fade, 1)
        self.blocks_left -= 1
        if not self.blocks_left:
            return False
        if self._made == self._feed_at:
            self._feed_at = next(self._feeding)
        return True

    def let_go(self) -> Circuit:
        """Gives up its circuit, and the buffer that fed it."""
        assert self.circuit is not None
        circuit, self.circuit, self._outputs = self.circuit, None, []
        self._feeding.close()
        return circuit

    def read(self, channel: int, offset: int) -> Iterator[memoryview]:
        """The blocks of a note that starts `offset` samples into the first of them."""
        samples = self._views[channel][self._block - offset :]
        return map(samples.__getitem__, self._slices) if self.is_kept else repeat(samples[: self._block])


def _feeding(tables: list[Samples], patch: Patch, turn: int) -> Generator[int]:
    """Fills one half of each feed's table while the other is read. It yields the frame at which it has more to do."""
    early = turn * patch.block % patch.chunk
    halves = [cycle((table.data[: patch.chunk], table.data[patch.chunk :])) for table in tables]
    feeds = list(zip(halves, patch.feeds, strict=True))
    for due in count(patch.chunk - early, patch.chunk) if feeds else ():
        for half, chunks in feeds:
            next(half)[:] = next(chunks).data
        yield due


class Takes:
    def __init__(self, rate: int, block: int) -> None:
        self.tables = Tables()
        self._rate, self._block = rate, block
        self._pool = CircuitPool()
        self._running: dict[Take, None] = {}
        self._ready: OrderedDict[Tone, Take] = OrderedDict()  # built, and not yet running
        self._turns = count()
        self._kept: OrderedDict[Tone, Take] = OrderedDict()
        self._bytes = self._frame = 0

    def prepare(self, tone: Tone, frames: Samples | None) -> None:
        """Does now the costly part of an `open` that is expected within LOOKAHEAD_SECONDS."""
        if tone not in self._kept and tone not in self._ready:
            take = self._ready[tone] = self._build(tone, frames)
            take.last_used = self._frame

    def open(self, tone: Tone, frames: Samples | None) -> Take:
        """A take whose first block is ready after the next `capture`. Each `open` needs a `close`."""
        take = self._kept.get(tone)
        if take is None:
            take = self._ready.pop(tone, None) or self._build(tone, frames)
            self._start(take)
        else:
            self._kept.move_to_end(tone)
        take.readers, take.last_used = take.readers + 1, self._frame
        return take

    def close(self, take: Take) -> None:
        take.readers -= 1
        # A note that was heard to its end leaves at most a block to do. One that was cut short may leave minutes.
        if not take.readers and take.circuit is not None and take.blocks_left > 2:
            self._finish(take)
            if self._kept.get(take.tone) is take:
                self._forget(take)

    def capture(self) -> None:
        self._pool.collect()
        for take in [take for take in self._running if not take.capture()]:
            self._finish(take)
        self._frame += self._block
        while self._ready:  # an edit may have dropped the note
            oldest = next(iter(self._ready.values()))
            if self._frame - oldest.last_used < 2 * LOOKAHEAD_SECONDS * self._rate:
                break
            self._pool.release(self._ready.pop(oldest.tone).let_go())
        while self._kept:
            oldest = next(iter(self._kept.values()))
            if self._bytes <= _CACHE_BYTES and self._frame - oldest.last_used < _CACHE_SECONDS * self._rate:
                break
            self._forget(oldest)

    def _forget(self, take: Take) -> None:
        self._bytes -= self._kept.pop(take.tone).samples.nbytes

    def _finish(self, take: Take) -> None:
        self._pool.release(take.let_go())
        del self._running[take]

    def _start(self, take: Take) -> None:
        assert take.circuit is not None
        take.circuit.play()
        self._running[take] = None
        if take.is_kept:
            self._kept[take.tone] = take
            self._bytes += take.samples.nbytes

    def _build(self, tone: Tone, frames: Samples | None) -> Take:
        patch = Patch(self._rate, self._block)
        channels, seconds = Synthesizer(patch, self.tables, tone).source(frames)
        stages = Stages(patch, self.tables, tone.gate)
        for effect in tone.effects:
            channels = stages.apply(effect, channels)
        for channel in channels:
            patch.output(channel)
        ring = round(max(map(ring_seconds, tone.effects), default=0) * self._rate)
        length = round(seconds * self._rate) + 4 + ring
        return Take(tone, patch, self._pool.tuned(patch), length, ring, next(self._turns))
