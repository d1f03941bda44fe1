"""Rows for a song whose author placed the lanes by hand, with `@lanes`."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from livebeat.chart.bars import strength
from livebeat.chart.limits import MS
from livebeat.chart.rows import Row

_TOLERANCE = 30 * MS  # a sound nudged this far ahead of a placed lane is still the one meant


def place(bars: Sequence[list[Row]], marks: Sequence[tuple[int, int, int]], lanes: int) -> list[list[Row]]:
    """Each mark (sample, end sample, lane) takes the sound at its start, else the first in its span, else none."""
    onsets = [row.sample for bar in bars for row in bar]
    fitted = _fit(sorted({lane for _, _, lane in marks}), lanes)
    placed: dict[int, dict[int, None]] = {}
    for sample, end_sample, lane in marks:
        after = bisect_left(onsets, sample)
        near = [onset for onset in onsets[max(after - 1, 0) : after + 1] if sample - _TOLERANCE <= onset < end_sample]
        if near:
            placed.setdefault(min(near, key=lambda onset: abs(onset - sample)), {})[fitted[lane]] = None
    marked = [[_marked(row, tuple(placed[row.sample])) for row in bar if row.sample in placed] for bar in bars]
    return [bar for bar in marked if bar]


def _fit(used: list[int], lanes: int) -> dict[int, int]:
    """Lanes that the player does not have are squeezed in, in their order."""
    if not used or used[-1] < lanes:
        return {lane: lane for lane in used}
    return {lane: round(rank * (lanes - 1) / max(len(used) - 1, 1)) for rank, lane in enumerate(used)}


def _marked(row: Row, lanes: tuple[int, ...]) -> Row:
    hits = [row.hits[index % len(row.hits)]._replace(emphasis=4.0) for index in range(len(lanes))]
    return replace(row, weight=strength(row.tick, row.bar.beats), in_focus=True, hits=hits, placed=lanes)
