"""The pattern itself, the simplest patterns, and changes to values."""

import math
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from livebeat.pattern.errors import FAULTS, context, located, spend
from livebeat.pattern.haps import Hap, Locations, Query
from livebeat.pattern.replay import Replay
from livebeat.pattern.time import CYCLE, Ratio, Time, divide
from livebeat.pattern.values import as_controls, expect_function

# A period is a whole number of cycles, or one of these.
NEVER = 0  # it does not repeat, but gives the same events however a span is cut into queries
FLUID = -1  # its answer depends on the span that is asked for, as a signal's does
_MAX_PERIOD = 1 << 20
_MAX_REPLAYED_PERIOD = 128

# A function of the value, or controls to set on it.
type Edit = Callable[[Any], Any] | dict[str, Any]
type Transform = Callable[[Pattern], Any]
type Detail = Callable[[Query], Query]  # changes a query, only when `context.details` asks for any
# A pattern, and the run of changes that `Pattern.edit` has gathered for it.
type _Edited = tuple[Pattern, tuple[tuple[Edit, int | None], ...], Locations, str | None, tuple[Detail, ...]]


class Part(NamedTuple):
    """A branch of a stack, or a section of an arrangement."""

    track: str | None  # of all its events, if they have the same
    pattern: Pattern
    cycles: int | None = None  # that a section plays


class Pattern:
    """A function from a span of time to haps, with what is known about it in advance."""

    __slots__ = (
        "_edits",
        "_replay",
        "constant",
        "grain",
        "length",
        "name",
        "parts",
        "period",
        "query",
        "sample",
        "stem",
        "steps",
    )

    def __init__(self, query: Query, period: int = FLUID, steps: Ratio | None = None) -> None:
        self.query = query
        self.period = period
        self.steps = steps  # in a cycle, for the stepwise functions
        self.constant: tuple[Any, Locations] | None = None  # set if it is one value, once a cycle
        self.sample: Callable[[Time], Any] | None = None  # set if it is a signal: its value at a moment
        self.grain: Time = 0  # if set, the signal is read anew at each multiple of this time
        self.length: Ratio = 0  # in cycles, of the longest `arrange` that it plays
        self.name: str | None = None  # the variable that it comes from
        self.parts: tuple[Part, ...] = ()  # what its stack or arrangement is made of
        self.stem = False  # whether a stack has made a track of that variable
        self._edits: _Edited | None = None
        self._replay: Query | None = None

    def replayed(self, parent_period: int = NEVER) -> Query:
        """The query, answered from memory if the pattern repeats sooner than its parent does."""
        if self.period == parent_period or self.constant or not 0 < self.period <= _MAX_REPLAYED_PERIOD:
            return self.query
        if self._replay is None:
            self._replay = Replay(self.query, self.period).query
        return self._replay

    def with_steps(self, steps: Ratio | None) -> Pattern:
        if steps == self.steps:
            return self
        twin = self.copy()
        twin.steps = steps
        return twin

    def copy(self) -> Pattern:
        twin = Pattern(self.query, self.period, self.steps)
        twin.constant, twin.sample, twin._edits, twin._replay = self.constant, self.sample, self._edits, self._replay
        twin.grain, twin.length, twin.parts = self.grain, self.length, self.parts
        return twin

    def map(self, change: Callable[[Any], Any]) -> Pattern:
        """Changes each value. `change` must depend on nothing else, and must leave its argument as it is."""
        return self.edit(change)

    def edit(
        self, edit: Edit | None, locations: Locations = (), track: str | None = None, detail: Detail | None = None
    ) -> Pattern:
        """Changes each hap's value, adds to its locations or sets its track. A run of edits takes one pass."""
        source, edits, earlier_locations, earlier_track, details = self._edits or (self, (), (), None, ())
        if isinstance(edit, dict) and edits and isinstance(last := edits[-1][0], dict):
            edits = (*edits[:-1], (last | edit, None))
        elif edit is not None:
            edits = (*edits, (edit, context.site))
        locations = earlier_locations + locations
        track = track or earlier_track
        if detail and detail not in details:
            details = (*details, detail)
        spend(1 + (len(edits) + len(locations)) // 8)
        query, cost = source.query, len(edits) + len(locations) // 16 + 2

        def edited(begin: Time, end: Time) -> list[Hap]:
            asked = reduce(lambda inner, change: change(inner), details, query) if context.details else query
            haps = asked(begin, end)
            if not haps or not (edits or locations or track):
                return haps
            spend(len(haps) * cost // 3)
            values = _apply_edits(edits, [hap[4] for hap in haps])
            return [
                (start, stop, first, last, value, places + locations, track or own_track)
                for (start, stop, first, last, _, places, own_track), value in zip(haps, values)  # noqa: B905
            ]

        result = Pattern(edited, self.period, self.steps)
        result._edits, result.length = (source, edits, locations, track, details), self.length
        if (sample := self.sample) and not locations and not track and callable(edit):
            result.sample, result.grain = lambda time: edit(sample(time)), self.grain
        return result

    def flat_map(self, change: Callable[[Any], Iterable[Any]]) -> Pattern:
        """Replaces each hap by one for each value that `change` gives: none, one, or a chord."""
        return self.with_haps(
            lambda haps: [
                (start, stop, first, last, each, places, track)
                for start, stop, first, last, value, places, track in haps
                for each in change(value)
            ]
        )

    def filter(self, keep: Callable[[Any], object]) -> Pattern:
        return self.with_haps(lambda haps: [hap for hap in haps if keep(hap[4])])

    def with_haps(self, change: Callable[[list[Hap]], list[Hap]], period: int | None = None) -> Pattern:
        """Changes each answer. Give a `period` if the change depends on the haps' times."""
        period = self.period if period is None else common_period(self.period, period)
        query, site = self.replayed(period), context.site

        def changed(begin: Time, end: Time) -> list[Hap]:
            haps = query(begin, end)
            try:
                context.site = site
                haps = change(haps)
                spend(len(haps))
            except FAULTS as error:
                raise located(error, site) from None
            return haps

        return Pattern(changed, period, self.steps)

    def read_by_cycle(self) -> Pattern:
        """As Strudel asks for it, a cycle at a time. Only a fluid pattern's events, or the PIECES, can tell."""
        if self.period != FLUID:
            return self.edit(None, detail=by_cycle)
        result = Pattern(by_cycle(self.query), FLUID, self.steps)
        result.length = self.length
        return result

    def in_detail(self, details: int) -> Pattern:
        """The pattern, asked for PIECES or SCALES."""

        def query(begin: Time, end: Time) -> list[Hap]:
            before = context.details
            context.details |= details
            try:
                return self.query(begin, end)
            finally:
                context.details = before

        return Pattern(query, self.period, self.steps)


def _apply_edits(edits: tuple[tuple[Edit, int | None], ...], values: list[Any]) -> list[Any]:
    for edit, site in edits:
        if isinstance(edit, dict):
            values = [value | edit if type(value) is dict else as_controls(value) | edit for value in values]
            continue
        try:
            context.site = site
            values = list(map(edit, values))
        except FAULTS as error:
            raise located(error, site) from None
    return values


def common_period(*periods: int) -> int:
    if FLUID in periods:
        return FLUID
    period = math.lcm(*periods)
    return period if period <= _MAX_PERIOD else NEVER


def stretched_period(period: int, factor: Ratio) -> int:
    """The period of a pattern that is slowed by a positive factor."""
    return period if period <= 0 else common_period((period * factor).numerator)


def common_steps(patterns: Iterable[Pattern]) -> Ratio | None:
    """The least step count that all the known ones divide."""
    known = [pattern.steps for pattern in patterns if pattern.steps is not None]
    if not known:
        return None
    top = math.lcm(*[steps.numerator for steps in known])
    return divide(top, math.gcd(*[steps.denominator for steps in known]))


def pure(value: Any, locations: Locations = ()) -> Pattern:
    """One value, once a cycle."""

    def query(begin: Time, end: Time) -> list[Hap]:
        start = begin // CYCLE * CYCLE
        if end <= start + CYCLE:
            return [(start, start + CYCLE, begin, end, value, locations, None)]
        spend((end - start) // CYCLE)
        return [
            (at, at + CYCLE, max(at, begin), min(at + CYCLE, end), value, locations, None)
            for at in range(start, math.ceil(end), CYCLE)
        ]

    pattern = Pattern(query, 1, 1)
    pattern.constant = (value, locations)
    return pattern


def no_haps(begin: Time, end: Time) -> list[Hap]:
    return []


def gap(steps: Ratio | None) -> Pattern:
    return Pattern(no_haps, 1, steps)


SILENCE = gap(1)
NOTHING = gap(0)
PULSE = pure(True)


def signal(sample: Callable[[Time], Any]) -> Pattern:
    """A continuous pattern, read at the start of whatever span is asked for."""
    pattern = Pattern(lambda begin, end: [(None, None, begin, end, sample(begin), (), None)])
    pattern.sample = sample
    return pattern


def with_sample(pattern: Pattern, sample: Callable[[Time], Any], grain: Time) -> Pattern:
    """A pattern that is known to be the signal `sample`, cut at each multiple of `grain`."""
    twin = pattern.copy()
    twin.sample, twin.grain = sample, grain
    return twin


def reify(value: Any) -> Pattern:
    return value if type(value) is Pattern else pure(value)


def transformed(pattern: Pattern, transform: Any) -> Pattern:
    """Calls a song's function of a pattern."""
    site = context.site
    result = expect_function(transform)(pattern)
    context.site = site
    return reify(result)


def cycle_spans(begin: Time, end: Time) -> list[tuple[Time, Time]]:
    """A span, cut where cycles begin."""
    boundary = (begin // CYCLE + 1) * CYCLE
    if end <= boundary:
        return [(begin, end)]
    spend((end - begin) // CYCLE)
    cuts = [begin, *range(boundary, math.ceil(end), CYCLE), end]
    return list(pairwise(cuts))


def by_cycle(query: Query) -> Query:
    """A query that sees no more than one cycle at a time."""
    return lambda begin, end: [hap for first, last in cycle_spans(begin, end) for hap in query(first, last)]


def cut_at_cycles(query: Query) -> Query:
    """Cuts each hap where cycles begin, as pairing it with a constant does."""
    return lambda begin, end: [
        (hap[0], hap[1], first, last, *hap[4:]) for hap in query(begin, end) for first, last in cycle_spans(*hap[2:4])
    ]


def scaled_steps(pattern: Pattern, factor: Ratio) -> Ratio | None:
    return None if pattern.steps is None else pattern.steps * factor


def repeating_from_zero(query: Query, period: int, steps: Ratio | None = None) -> Pattern:
    """A pattern that repeats from cycle 0 on. What reaches into the time before that is not replayed."""

    def watched(begin: Time, end: Time) -> list[Hap]:
        context.effects += begin < 0
        return query(begin, end)

    return Pattern(watched, period, steps)
