"""Sorts cues into bars and phrases, and says how strong each place in a bar is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from livebeat.chart.parts import Part, heard, parts_of
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import Timeline

TICKS = 48  # in a beat: divides into halves, thirds and sixteenths

DOWNBEAT, HALF_BAR, BEAT, HALF_BEAT = 5.0, 4.0, 3.0, 2.0
# Two thirds is where a swung eighth falls.
_INSIDE_BEAT = {24: HALF_BEAT, 32: 1.8, 16: 1.3, 36: 1.05, 12: 1.0, 40: 0.8, 8: 0.6}
_OFF_GRID = 0.4
_PHRASE_BARS = ((1.3, 8), (3.1, 4), (6.1, 2))  # by the longest bar, in seconds; a longer bar is a phrase by itself


@dataclass(slots=True)
class Bar:
    number: int
    phrase: int  # the number of its phrase's first bar
    beats: int
    beat_samples: float
    seconds: float  # of the stretch being charted, which may hold only a piece of the bar
    ticks: dict[int, int] = field(default_factory=dict)  # by sample, for every onset
    lines: dict[Part, dict[int, list[int]]] = field(default_factory=dict)  # each part's cues, by sample


def split_bars(cues: Sequence[Cue], tracks: Collection[str], span: tuple[int, int], timeline: Timeline) -> list[Bar]:
    """The bars in which the `tracks` are heard. `span` is the stretch of samples being charted."""
    parts = parts_of(cues)
    bar_ticks = timeline.grid.beats_per_bar * TICKS
    bars: list[Bar] = []
    sample = -1
    for index in heard(cues, tracks, span):
        if cues[index].sample != sample:
            sample = cues[index].sample
            # A sound pushed a hair ahead of its bar still belongs to it.
            number, tick = divmod(round(timeline.beat_at(sample) * TICKS) + 1, bar_ticks)
            if not bars or bars[-1].number != number:
                bars.append(_new_bar(number, sample, span, timeline))
            bars[-1].ticks[sample] = tick - 1
        bars[-1].lines.setdefault(parts[index], {}).setdefault(sample, []).append(index)
    return bars


@lru_cache(maxsize=4096)
def strength(tick: int, beats_per_bar: int) -> float:
    """How strongly a place in the bar is felt, from 5 for the downbeat to under 1 between sixteenths."""
    beat, inside = divmod(tick + 1, TICKS)
    if inside > 2:
        return max(_INSIDE_BEAT.get(inside - offset, _OFF_GRID) for offset in range(3))
    if beat == 0:
        return DOWNBEAT
    if beat * 2 == beats_per_bar:
        return HALF_BAR
    return BEAT + 0.2 * (beat % 2 == 0)


def _new_bar(number: int, sample: int, span: tuple[int, int], timeline: Timeline) -> Bar:
    beat_at, beats = timeline.beat_at, timeline.grid.beats_per_bar
    beat_samples = RATE / timeline.tempo.cps_at(timeline.tempo.cycle_at(sample)) / float(timeline.grid.beats_per_cycle)
    covered = min((number + 1) * beats, beat_at(span[1])) - max(number * beats, beat_at(span[0]))
    bar_seconds = beats * beat_samples / RATE
    phrase_bars = next((count for longest, count in _PHRASE_BARS if bar_seconds < longest), 1)
    seconds = max(round(covered * TICKS), 1) / TICKS * beat_samples / RATE
    return Bar(number, number - number % phrase_bars, beats, beat_samples, seconds)
