"""The song's tempo and preview in the terms that other programs share."""

import math
from bisect import bisect_left
from collections.abc import Iterable

from livebeat.chart.notes import Chart
from livebeat.errors import UserError
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import Schedule

PREVIEW_SECONDS = 12
# StepMania's beats are 32-bit floats, which miss its ticks from 2**17 on, and a wait in MIDI is under 2**28 ticks.
_MOST_BEATS = 100_000


def tempo_map(schedule: Schedule, ticks_per_beat: int) -> list[tuple[int, float]]:
    """Each tempo as (first tick, beats per minute).

    A change between two ticks gives that one tick its average tempo, so that every later beat keeps its time.
    """
    beats_per_cycle = float(schedule.grid.beats_per_cycle)
    if schedule.cycles * beats_per_cycle > _MOST_BEATS:
        raise UserError(f"this format holds at most {_MOST_BEATS:,} beats: export fewer --cycles, or lower @beats")
    tempos: dict[int, float] = {}
    for cycle, _, cps in schedule.tempo.changes:
        exact = round(cycle * beats_per_cycle * ticks_per_beat, 6)
        tick = math.floor(exact)
        if tick != exact:
            begin, end = (schedule.sample_of_beat(each / ticks_per_beat) for each in (tick, tick + 1))
            tempos[tick] = 60 * RATE / ticks_per_beat / max(end - begin, 1)
        tempos[math.ceil(exact)] = cps * beats_per_cycle * 60
    return sorted(tempos.items())


def preview_seconds(charts: Iterable[Chart]) -> float:
    """Where the busiest stretch of the fullest chart begins."""
    samples = [note.sample for note in max((chart.notes for chart in charts), key=len)]
    busy = [bisect_left(samples, sample + PREVIEW_SECONDS * RATE) - index for index, sample in enumerate(samples)]
    return samples[busy.index(max(busy))] / RATE if samples else 0.0
