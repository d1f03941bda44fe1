"""Charts music that is still being written, a stretch at a time."""

from collections.abc import Collection, Sequence

from livebeat.chart.bars import split_bars
from livebeat.chart.focus import Focus
from livebeat.chart.holds import finish
from livebeat.chart.lanes import Lanes, presses_of
from livebeat.chart.limits import LIMITS, NoteTimes
from livebeat.chart.notes import Difficulty, Note, check_lanes
from livebeat.chart.rows import rows_of
from livebeat.chart.thinning import thin
from livebeat.schedule.cue import Cue
from livebeat.schedule.level import Timeline


class LiveCharter:
    """Never revises a note that it gave, and remembers only the last few seconds.

    `difficulty` and `tracks` may be changed between calls.
    """

    def __init__(self, difficulty: Difficulty, lanes: int = 4, tracks: Collection[str] = ()) -> None:
        check_lanes(lanes)
        self.difficulty = difficulty
        self.tracks = tracks
        self._focus = Focus()
        self._times = NoteTimes(LIMITS[difficulty], lanes)
        self._lanes = Lanes(lanes)

    def extend(self, cues: Sequence[Cue], begin_sample: int, end_sample: int, timeline: Timeline) -> list[Note]:
        """The notes for the next stretch, whose `cues` are in time order. Whole bars give the best charts.

        A note's `cue` is an index in these `cues`. Holds end inside the stretch, so any music can follow.
        """
        span = begin_sample, end_sample
        limits = self._times.limits = LIMITS[self.difficulty]
        self._times.forget_before(begin_sample)
        bars = rows_of(split_bars(cues, self.tracks, span, timeline), cues, self._focus)
        presses = presses_of(bars, thin(bars, span, self.difficulty, self._times, {}), cues)
        self._lanes.assign(presses, limits.lane_gap)
        return finish(presses, limits, end_sample - limits.lane_gap)
