"""Runs the engine with no device, as fast as it goes."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Protocol

import numpy as np

from livebeat.audio.buffers import Buffers
from livebeat.audio.engine import LATENCY_BLOCKS, Engine
from livebeat.audio.files import format_of, open_for_writing
from livebeat.audio.notes import note_of
from livebeat.audio.server import Samples, manual_server
from livebeat.audio.timeline import Timeline
from livebeat.drafts import drafted
from livebeat.schedule.cue import RATE, Cue

BLOCK = 256
MAX_TAIL_SECONDS = 30
_STRETCH = 512 * BLOCK  # samples that are prepared, rendered and written at a time
_LAST_FADE = RATE // 2  # where a tail outlasts MAX_TAIL_SECONDS


class Bank(Protocol):
    def prepare(self, cues: list[Cue], /) -> list[Cue]: ...


def render(
    cues: Iterable[Cue], end_sample: int, path: Path, bank: Bank, progress: Callable[[float], None] | None = None
) -> None:
    """Writes the cues, which come in time order, to `end_sample` or the end of their tails.

    `progress` is told the fraction done.
    Raises ValueError for an unknown suffix and OSError if the file cannot be written, and then leaves `path` as it was.
    """
    file_format = format_of(path)
    with (
        drafted(path) as draft,
        open_for_writing(draft, RATE, file_format) as file,
        closing(_stretches(cues, end_sample, bank)) as stretches,
        ThreadPoolExecutor(1) as encoder,  # libsndfile works without the GIL, one stretch behind the engine
    ):
        writing = encoder.submit(lambda: None)
        for number, frames in enumerate(stretches, 1):
            writing.result()
            writing = encoder.submit(file.write, frames)
            if progress:
                progress(min(1.0, number * _STRETCH / max(end_sample, 1)))
        writing.result()


def render_frames(cues: Iterable[Cue], end_sample: int) -> Samples:
    """Frames by channels, for cues that already have their buffers."""
    return np.concatenate(list(_stretches(cues, end_sample, None)))


def _batches(cues: Iterable[Cue]) -> Iterator[list[Cue]]:
    """The cues of each stretch, up to the last that has any."""
    batch: list[Cue] = []
    end = _STRETCH
    for cue in cues:
        while cue.sample >= end:
            yield batch
            batch, end = [], end + _STRETCH
        batch.append(cue if cue.sample >= 0 else cue._replace(sample=0))
    yield batch


def _stretches(cues: Iterable[Cue], end_sample: int, bank: Bank | None) -> Generator[Samples]:
    batches, buffers, timeline = _batches(cues), Buffers(), Timeline(RATE, BLOCK, 0)
    limit = end_sample + MAX_TAIL_SECONDS * RATE
    with manual_server(RATE, BLOCK) as server:
        engine = Engine(RATE, BLOCK)
        engine.start(timeline)

        def queue_stretch() -> bool:
            batch = next(batches, None)
            if batch:
                timeline.add(note_of(cue, buffers, RATE, 1.0) for cue in (bank.prepare(batch) if bank else batch))
            server.setServer()  # the bank may have run a server of its own
            return batch is not None

        def next_block() -> Samples:
            block = engine.step()
            server.process()
            return block

        queue_stretch()
        for _ in range(LATENCY_BLOCKS):
            next_block()
        for number in count(1):
            first, has_more = (number - 1) * _STRETCH, queue_stretch()
            blocks, is_last = [], False
            for end in range(first + BLOCK, first + _STRETCH + 1, BLOCK):
                is_last = end >= limit or (not has_more and end >= end_sample and engine.is_finished)
                blocks.append(next_block())
                if is_last:
                    break
            frames = np.concatenate(blocks, axis=1).T
            if first + len(frames) > limit - _LAST_FADE:
                frames *= np.clip((limit - np.arange(first, first + len(frames))) / _LAST_FADE, 0, 1)[:, None]
            if is_last:
                sounding = np.flatnonzero(frames.any(axis=1))
                yield frames[: max(end_sample - first, sounding[-1] + 1 if len(sounding) else 0)]
                return
            yield frames
