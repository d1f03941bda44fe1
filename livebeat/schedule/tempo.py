"""The one mapping between cycles and samples."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple, SupportsFloat

from livebeat.schedule.cue import RATE


class TempoChange(NamedTuple):
    cycle: float
    sample: int
    cps: float


_cycle, _sample = attrgetter("cycle"), attrgetter("sample")


class Tempo:
    """Every position is worked out from the last change before it, never as a running sum, so nothing drifts."""

    def __init__(self, cps: float) -> None:
        self.changes = [TempoChange(0.0, 0, cps)]

    def change(self, cycle: SupportsFloat, cps: float) -> None:
        """Sets the tempo from `cycle` on, in place of any later change. That cycle keeps its sample."""
        at = float(cycle)
        change = TempoChange(at, self.sample_at(at), cps)
        del self.changes[bisect_left(self.changes, at, key=_cycle) :]
        if not self.changes or self.changes[-1].cps != cps:
            self.changes.append(change)

    def forget_before(self, sample: int) -> None:
        """Drops the changes that only matter before `sample`, so that endless play takes no more memory."""
        del self.changes[: self._index_at(sample)]

    def sample_at(self, cycle: SupportsFloat) -> int:
        at = float(cycle)
        start, sample, cps = self._in_force(at)
        return sample + round((at - start) / cps * RATE)

    def cycle_at(self, sample: float) -> float:
        change = self.changes[self._index_at(sample)]
        return change.cycle + (sample - change.sample) / RATE * change.cps

    def cps_at(self, cycle: SupportsFloat) -> float:
        return self._in_force(float(cycle)).cps

    def _index_at(self, sample: float) -> int:
        return max(bisect_right(self.changes, sample, key=_sample) - 1, 0)

    def _in_force(self, cycle: float) -> TempoChange:
        last = self.changes[-1]
        if cycle >= last.cycle:
            return last
        return self.changes[max(bisect_right(self.changes, cycle, key=_cycle) - 1, 0)]
