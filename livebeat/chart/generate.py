"""A level's four charts."""

from collections.abc import Collection, Mapping

from livebeat.chart.balance import balance
from livebeat.chart.holds import finish
from livebeat.chart.lanes import Lanes, presses_of
from livebeat.chart.limits import LIMITS, NoteTimes
from livebeat.chart.notes import Chart, Difficulty, check_lanes, identity_of
from livebeat.chart.placed import place
from livebeat.chart.rating import rate
from livebeat.chart.rows import level_rows
from livebeat.chart.thinning import Keys, keep_all, thin
from livebeat.pattern.events import collector_paused
from livebeat.schedule.level import Schedule

GROOVES = {Difficulty.EASY: 2, Difficulty.NORMAL: 3, Difficulty.HARD: 4, Difficulty.EXPERT: 6}


def make_charts(schedule: Schedule, lanes: int = 4, tracks: Collection[str] = ()) -> dict[Difficulty, Chart]:
    """Each chart holds the note times of the easier ones. A player's `tracks` override `@play` and `@lanes`."""
    check_lanes(lanes)
    return _charts(schedule, dict.fromkeys(Difficulty, lanes), tracks)


def deck_charts(schedule: Schedule, _lanes: int, tracks: Collection[str] = ()) -> dict[Difficulty, Chart]:
    return _charts(schedule, GROOVES, tracks)


@collector_paused()
def _charts(schedule: Schedule, widths: Mapping[Difficulty, int], tracks: Collection[str]) -> dict[Difficulty, Chart]:
    cues, span = schedule.cues, (0, schedule.end_sample)
    bars = level_rows(schedule, tracks)
    charts = {}
    keys: Keys = {}
    for difficulty, limits in LIMITS.items():
        lanes = widths[difficulty]
        placed = place(bars, schedule.placed_lanes, lanes) if schedule.placed_lanes and not tracks else []
        whole = keep_all(placed, NoteTimes(limits, lanes))
        keys = whole or thin(placed or bars, span, difficulty, NoteTimes(limits, lanes), keys)
        presses = presses_of(placed or bars, keys, cues)
        if not placed:
            Lanes(lanes).assign(presses, limits.lane_gap)
            balance(presses, lanes, limits.lane_gap)
        notes = tuple(finish(presses, limits, schedule.end_sample))
        charts[difficulty] = Chart(notes, lanes, difficulty, rate(notes), identity_of(notes, lanes))
    return charts
