"""Chooses which rows a difficulty plays, and with how many keys."""

import heapq
import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from livebeat.chart.bars import TICKS, strength
from livebeat.chart.limits import MS, WINDOW, NoteTimes, claim
from livebeat.chart.notes import Difficulty
from livebeat.chart.rows import Row

Keys = dict[int, int]  # how many keys are pressed, by the sample of each row that is played


class Style(NamedTuple):
    """What a difficulty aims for. It stays inside the hard limits, so that they seldom cut into a bar."""

    most_per_second: float
    backing_per_second: float  # other parts are added until a bar is this busy
    spacing_samples: int
    least_weight: float  # a plain hat weighs 3.5 on a beat, 2.5 between beats and 1.5 between eighths
    least_accent: float  # for a chord's further key
    least_strength: float = 0.0  # of a row's place in the bar


STYLES = {
    Difficulty.EASY: Style(2.17, 0.0, 300 * MS, 2.6, math.inf, least_strength=1.25),
    Difficulty.NORMAL: Style(4.05, 2.0, 165 * MS, 2.6, 5.9),
    Difficulty.HARD: Style(7.1, 4.1, 95 * MS, 1.6, 3.9),
    Difficulty.EXPERT: Style(13.6, 8.6, 55 * MS, 1.0, 1.5),
}
_LEAST_SHARE = 0.41  # of the song's onsets or of the density limit; the rule is 40%


def thin(
    bars: Sequence[list[Row]], span: tuple[int, int], difficulty: Difficulty, times: NoteTimes, easier: Keys
) -> Keys:
    """Adds to the `easier` chart's notes. `span` is the stretch of samples that the bars are from."""
    choice = _Choice(times)
    rows = [row for bar in bars for row in bar]
    for row in rows:
        for _ in range(easier.get(row.sample, 0)):
            choice.add_key(row)
    for row in _edges_of_silences(rows, span, times.limits.row_gap):
        if row.sample not in choice.keys:
            choice.add_key(row)
    settled = dict(choice.keys)
    ranked = [sorted(bar, key=lambda row: (not row.in_focus, -row.weight)) for bar in bars]
    wishes = [wish for bar in ranked for wish in _wishes(bar, STYLES[difficulty], times, settled)]
    # Where two bars' wishes clash, the one that comes earlier in its own bar's ranking wins.
    for _, row in sorted(wishes, key=lambda wish: wish[0]):
        choice.add_key(row)
    most = times.limits.notes_in_window * (span[1] - span[0]) / WINDOW
    _fill_thin_bars(choice, ranked, math.ceil(_LEAST_SHARE * min(len(rows), most)))
    _fill_rests(choice, rows, span)
    return choice.keys


def keep_all(bars: Sequence[list[Row]], times: NoteTimes) -> Keys | None:
    """Every hit of every row, if the rules allow that."""
    choice = _Choice(times)
    return choice.keys if all(choice.add_key(row) for bar in bars for row in bar for _ in row.hits) else None


class _Choice:
    def __init__(self, times: NoteTimes) -> None:
        self.times = times
        self.keys: Keys = {}

    def add_key(self, row: Row) -> bool:
        keys = self.keys.get(row.sample, 0)
        if keys == len(row.hits) or not self.times.add(row.sample, row.placed[keys] if row.placed else None):
            return False
        self.keys[row.sample] = keys + 1
        return True


def _edges_of_silences(rows: Sequence[Row], span: tuple[int, int], row_gap: int) -> Iterator[Row]:
    """The outermost hits of rolls that border a long silence, which a note inside the roll would shut out."""
    onsets = [span[0], *(row.sample for row in rows), span[1]]
    for after, (begin, end) in enumerate(pairwise(onsets)):
        if end - begin > WINDOW - 2 * row_gap:
            if after >= 3 and begin - rows[after - 3].sample < row_gap:
                yield rows[after - 1]
            if after + 2 < len(rows) and rows[after + 2].sample - end < row_gap:
                yield rows[after]


def _wishes(ranked: list[Row], style: Style, times: NoteTimes, settled: Keys) -> list[tuple[int, Row]]:
    """The keys that a bar would add, best first. It looks at nothing outside the bar, so a repeat comes out alike."""
    bar = ranked[0].bar
    limits = times.limits
    bar_ticks = bar.beats * TICKS
    gap = math.ceil(max(style.spacing_samples, limits.lane_gap / times.lanes) / bar.beat_samples * TICKS)
    keys = {row.sample: settled[row.sample] for row in ranked if row.sample in settled}
    ticks = sorted([bar.ticks[sample] for sample in keys])
    count = sum(keys.values())
    least_weight = min(style.least_weight, max([row.weight for row in ranked]))
    wishes: list[tuple[int, Row]] = []

    def add_rows(rows: list[Row], until: float) -> None:
        nonlocal count
        for row in rows:
            if count >= until or row.weight < least_weight:
                return
            # The bar may come round again, so its last row must leave room for its first.
            is_clear = not ticks or max(row.tick - ticks[0], ticks[-1] - row.tick) <= bar_ticks - gap
            if row.sample not in keys and is_clear and claim(ticks, row.tick, gap):
                keys[row.sample] = 1
                count += 1
                wishes.append((count, row))

    most = max(int(style.most_per_second * bar.seconds), 1)
    tune = [row for row in ranked if row.in_focus]
    add_rows([row for row in tune if strength(row.tick, bar.beats) >= style.least_strength] or tune, most)
    backing = style.backing_per_second if tune else max(style.backing_per_second, style.most_per_second / 2)
    add_rows(ranked[len(tune) :], min(max(round(backing * bar.seconds), 1), most))
    # One lane stays free, or the notes around a chord would have no choice of lane.
    for hit in range(1, min(limits.keys, max(times.lanes - 1, 2), times.lanes)):
        chords = [(row.accent(hit), row) for row in ranked if keys.get(row.sample) == hit and len(row.hits) > hit]
        for accent, row in sorted(chords, key=lambda chord: -chord[0]):
            if count >= most or accent < style.least_accent:
                break
            keys[row.sample] += 1
            count += 1
            wishes.append((count, row))
    return wishes


def _fill_thin_bars(choice: _Choice, ranked: Sequence[list[Row]], least_notes: int) -> None:
    """Adds notes until there are enough, always to the thinnest bar, and alike to bars that are equally thin."""
    missing = least_notes - sum(choice.keys.values())
    if missing <= 0:
        return

    def fill(bar: list[Row]) -> Iterator[bool]:
        yield from (True for row in bar if row.sample not in choice.keys and choice.add_key(row))
        for _ in range(choice.times.limits.keys - 1):
            yield from (True for row in bar if row.sample in choice.keys and choice.add_key(row))

    fillers = [fill(bar) for bar in ranked]
    counts = [sum(choice.keys.get(row.sample, 0) for row in bar) for bar in ranked]
    thinnest = [(counts[index] / bar[0].bar.seconds, index) for index, bar in enumerate(ranked)]
    heapq.heapify(thinnest)
    filled_to = 0.0
    while thinnest and (missing > 0 or thinnest[0][0] <= filled_to):
        filled_to, index = heapq.heappop(thinnest)
        if next(fillers[index], False):
            missing -= 1
            counts[index] += 1
            heapq.heappush(thinnest, (counts[index] / ranked[index][0].bar.seconds, index))


def _fill_rests(choice: _Choice, rows: Sequence[Row], span: tuple[int, int]) -> None:
    """Breaks every long rest in which the song goes on."""
    onsets = [row.sample for row in rows]
    rests = list(pairwise([span[0] - 1, *sorted(choice.keys), span[1]]))
    while rests:
        begin, end = rests.pop()
        inside = rows[bisect_right(onsets, begin) : bisect_left(onsets, end)] if end - begin > WINDOW else []
        for row in sorted(inside, key=lambda row: (-row.weight, abs(2 * row.sample - begin - end))):
            if choice.add_key(row):
                rests += [(begin, row.sample), (row.sample, end)]
                break
