"""The song's tempo and preview in the terms that other programs share."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from livebeat.chart.notes import Note
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import Timeline

PREVIEW_SECONDS = 12


def tempo_map(timeline: Timeline, ticks_per_beat: int) -> list[tuple[int, float]]:
    """Each tempo as (first tick, beats per minute).

    A change between two ticks gives that one tick its average tempo, so that every later beat keeps its time.
    """
    beats_per_cycle = float(timeline.grid.beats_per_cycle)
    tempos: dict[int, float] = {}
    for cycle, _, cps in timeline.tempo.changes:
        exact = round(cycle * beats_per_cycle * ticks_per_beat, 6)
        tick = math.floor(exact)
        if tick != exact:
            begin, end = (timeline.sample_of_beat(each / ticks_per_beat) for each in (tick, tick + 1))
            tempos[tick] = 60 * RATE / ticks_per_beat / max(end - begin, 1)
        tempos[math.ceil(exact)] = cps * beats_per_cycle * 60
    return sorted(tempos.items())


def preview_seconds(notes: Sequence[Note]) -> float:
    """Where the busiest stretch begins."""
    samples = [note.sample for note in notes]
    busy = [bisect_left(samples, sample + PREVIEW_SECONDS * RATE) - index for index, sample in enumerate(samples)]
    return samples[busy.index(max(busy))] / RATE if samples else 0.0
