"""Works out one period of a repeating pattern, and answers later queries from it."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from operator import itemgetter

from livebeat.pattern.errors import context, spend, trial
from livebeat.pattern.haps import Hap, Query
from livebeat.pattern.time import CYCLE, Time

_LEAST_DEMAND = CYCLE // 2  # even the shortest query has to descend through the whole pattern


class Replay:
    __slots__ = ("_demand_left", "_firsts", "_haps", "_length", "_reaches", "_source", "_tried")

    def __init__(self, source: Query, period: int) -> None:
        self._source = source
        self._length = period * CYCLE
        self._demand_left: Time = self._length // 2 + _LEAST_DEMAND  # a pattern that is hardly used is not recorded
        self._tried = False
        self._haps: list[Hap] | None = None
        self._firsts: list[Time] = []
        self._reaches: list[Time] = []  # the latest end among the haps up to each one

    def _record(self) -> list[Hap] | None:
        self._tried = True
        haps = trial(lambda: sorted(self._source(0, self._length), key=itemgetter(2)))
        if haps is not None and all(hap[0] is not None and hap[2] < hap[3] for hap in haps):
            self._haps = haps
            self._firsts = [hap[2] for hap in haps]
            self._reaches = list(accumulate([hap[3] for hap in haps], max))
        return self._haps

    def query(self, begin: Time, end: Time) -> list[Hap]:
        if context.details:
            return self._source(begin, end)
        haps = self._haps
        if haps is None:
            self._demand_left -= max(end - begin, _LEAST_DEMAND)
            if self._demand_left >= 0 or self._tried or (haps := self._record()) is None:
                return self._source(begin, end)
        if not 0 <= begin < end:  # a few patterns differ before cycle 0
            return self._source(begin, end)
        length = self._length
        at = begin // length * length
        if end - at > length:
            if not haps:
                return haps
            spend((end - begin) * len(haps) // length)
        found: list[Hap] = []
        while at < end:
            low, high = begin - at, end - at
            if low <= 0 and high >= length:
                found += [
                    (start + at, stop + at, first + at, last + at, value, places, track)
                    for start, stop, first, last, value, places, track in haps
                ]
            else:
                nearby = haps[bisect_right(self._reaches, low) : bisect_left(self._firsts, high)]
                for start, stop, first, last, value, places, track in nearby:
                    if last > low:
                        first = first + at if first > low else begin
                        last = last + at if last < high else end
                        found.append((start + at, stop + at, first, last, value, places, track))
            at += length
        return found
