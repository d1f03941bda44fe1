"""The hard rules of each difficulty, and the bookkeeping that takes only notes that keep them."""

from bisect import bisect_left, bisect_right
from operator import sub
from typing import NamedTuple

from livebeat.chart.notes import Difficulty
from livebeat.schedule.cue import RATE

MS = RATE // 1000
WINDOW = 4 * RATE  # density is counted over this many samples, and no rest may be longer


class Limits(NamedTuple):
    """Lengths are in samples."""

    notes_in_window: int
    row_gap: int
    lane_gap: int  # counted from a hold's end
    keys: int  # down at once, holds included
    shortest_hold: int


LIMITS = {
    Difficulty.EASY: Limits(10, 240 * MS, 330 * MS, 1, 400 * MS),
    Difficulty.NORMAL: Limits(18, 120 * MS, 240 * MS, 2, 300 * MS),
    Difficulty.HARD: Limits(32, 80 * MS, 160 * MS, 3, 200 * MS),
    Difficulty.EXPERT: Limits(56, 50 * MS, 110 * MS, 3, 150 * MS),
}


class NoteTimes:
    """The times of a chart's notes, added in any order.

    No stretch shorter than the lane gap ever holds more notes than there are lanes. So whoever hands out
    lanes in time order always finds one free, whichever lanes it chose before.
    """

    def __init__(self, limits: Limits, lanes: int) -> None:
        self.limits = limits
        self.lanes = lanes
        self.samples: list[int] = []  # sorted; a chord's sample is there once for each note
        self._placed: list[list[int]] = [[] for _ in range(lanes)]

    def add(self, sample: int, lane: int | None = None) -> bool:
        """Adds a note if it keeps the rules. `lane` is given only when the author has fixed it."""
        samples = self.samples
        most, row_gap, lane_gap, keys, _ = self.limits
        index = bisect_left(samples, sample)
        after = bisect_right(samples, sample, index)
        if (
            after - index >= keys
            or (index and sample - samples[index - 1] < row_gap)
            or (after < len(samples) and samples[after] - sample < row_gap)
        ):
            return False
        samples.insert(index, sample)
        if (
            _is_crowded(samples, index, most, WINDOW + 1)
            or _is_crowded(samples, index, self.lanes, lane_gap)
            or (lane is not None and not claim(self._placed[lane], sample, lane_gap))
        ):
            del samples[index]
            return False
        return True

    def forget_before(self, sample: int) -> None:
        """Drops the notes that cannot bear on any note from `sample` on."""
        del self.samples[: bisect_left(self.samples, sample - WINDOW)]


def claim(lane_samples: list[int], sample: int, gap: int) -> bool:
    """Adds a note to a lane's sorted samples, unless another is nearer than `gap`."""
    index = bisect_right(lane_samples, sample - gap)
    if index < len(lane_samples) and lane_samples[index] < sample + gap:
        return False
    lane_samples.insert(index, sample)
    return True


def _is_crowded(samples: list[int], index: int, most: int, length: int) -> bool:
    """Whether over `most` notes, the one at `index` among them, span less than `length`."""
    first = bisect_right(samples, samples[index] - length, 0, index)
    last = bisect_left(samples, samples[index] + length, index)
    return (
        last - first > most
        and min(map(sub, samples[first + most : last], samples[first : last - most], strict=False)) < length
    )
