"""How hard a chart is, on a scale close to osu!mania's stars."""

import math
from collections.abc import Sequence

from livebeat.chart.notes import Note
from livebeat.schedule.cue import RATE

_FADE_SAMPLES = 0.8 * RATE  # strain falls to 1/e in this time
_SECTION_SAMPLES = RATE // 2
_NEXT_SECTION_SHARE = 0.9
_UNDER_HOLD_STRAIN = 1.25
_STARS_AT_REST, _STARS_PER_STRAIN = 0.35, 0.246  # fitted to osu!'s stars for charts of four lanes


def rate(notes: Sequence[Note]) -> float:
    """Each note adds strain, which fades. The hardest sections count most, so length alone adds little."""
    peaks: dict[int, float] = {}
    strain = 0.0
    last = notes[0].sample if notes else 0
    held_from = held_until = last
    for sample, end_sample, *_ in notes:
        strain *= math.exp((last - sample) / _FADE_SAMPLES)
        strain += _UNDER_HOLD_STRAIN if held_from < sample < held_until else 1.0
        last = sample
        if end_sample and end_sample > held_until:
            held_from, held_until = sample, end_sample
        section = sample // _SECTION_SAMPLES
        if strain > peaks.get(section, 0.0):
            peaks[section] = strain
    stars = [_STARS_AT_REST + _STARS_PER_STRAIN * peak for peak in sorted(peaks.values(), reverse=True)]
    return round(
        (1 - _NEXT_SECTION_SHARE) * sum(each * _NEXT_SECTION_SHARE**rank for rank, each in enumerate(stars)), 2
    )
