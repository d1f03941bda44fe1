"""Lets each hap of an outer pattern choose an inner pattern, and plays that for the length of the hap."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from livebeat.pattern.combine import DROP, Combine, combine_left, shared_whole
from livebeat.pattern.core import FLUID, Pattern, common_period, pure, reify
from livebeat.pattern.errors import FAULTS, context, located, spend, trial
from livebeat.pattern.haps import MAX_ADDED_LOCATIONS, Hap, Locations, Query, overlap, scaled, shifted
from livebeat.pattern.time import CYCLE, Time, divide
from livebeat.pattern.values import expect_function, paid_for

# Given an outer hap and the inner pattern's query, the haps that result.
Join = Callable[[Hap, Query], list[Hap]]
Flatten = Callable[[Pattern, Callable[[Any], Any]], Pattern]

_SURVEY_STEPS = 20_000
_LEVEL_CYCLES = 64  # a longer period may never be heard to its end, so it is worth less work
_MAX_SURVEYED_VALUES = 64
_MAX_REMEMBERED = 512


def inner(outer: Hap, query: Query) -> list[Hap]:
    """The inner pattern gives the structure."""
    haps = query(outer[2], outer[3])
    more, outer_track = outer[5][:MAX_ADDED_LOCATIONS], outer[6]
    if not more and not outer_track:
        return haps
    return [
        (start, stop, first, last, value, places + more, track or outer_track)
        for start, stop, first, last, value, places, track in haps
    ]


def outer(outer: Hap, query: Query) -> list[Hap]:
    """The outer pattern gives the structure."""
    start, stop, begin, end = outer[:4]
    more, outer_track = outer[5][:MAX_ADDED_LOCATIONS], outer[6]
    return [
        (start, stop, first, last, value, places + more, track or outer_track)
        for _, _, first, last, value, places, track in query(begin, end)
    ]


def mix(outer: Hap, query: Query) -> list[Hap]:
    """Both give the structure."""
    return _confined(outer, query(outer[2], outer[3]))


def squeeze(outer: Hap, query: Query) -> list[Hap]:
    """One cycle of the inner pattern fills the outer event."""
    start, stop, first, last = outer[:4]
    if start is None or start == stop:
        return []
    width, cycle = stop - start, start // CYCLE * CYCLE
    haps = query(cycle + divide((first - start) * CYCLE, width), cycle + divide((last - start) * CYCLE, width))
    return _confined(outer, scaled(haps, width, CYCLE, start * CYCLE - cycle * width))


def reset(outer: Hap, query: Query) -> list[Hap]:
    """The inner pattern's current cycle starts again with the outer event."""
    return [] if outer[0] is None else _delayed(outer, query, outer[0] % CYCLE)


def restart(outer: Hap, query: Query) -> list[Hap]:
    """The inner pattern starts from its very beginning with the outer event."""
    return [] if outer[0] is None else _delayed(outer, query, outer[0])


def _delayed(outer: Hap, query: Query, delay: Time) -> list[Hap]:
    return _confined(outer, shifted(query(outer[2] - delay, outer[3] - delay), delay))


def _confined(outer: Hap, haps: list[Hap]) -> list[Hap]:
    low, high, more, outer_track = outer[0], outer[1], outer[5][:MAX_ADDED_LOCATIONS], outer[6]
    return [
        (start, stop, first, last, value, places + more, track or outer_track)
        if low is not None and start is not None and low <= start and stop <= high
        else (*shared_whole(start, stop, low, high), first, last, value, places + more, track or outer_track)
        for start, stop, first, last, value, places, track in haps
        # `zoom` can leave a piece outside its own whole, and so an event outside the outer one.
        if start == first or start is None or low is None or overlap(start, stop, low, high)
    ]


def bind(
    pattern: Pattern, choose: Callable[[Any], Any], join: Join = inner, periods: Iterable[int] | None = None
) -> Pattern:
    """Joins the patterns that `choose` makes of the values. Give their `periods` if those are known."""
    site, choose = context.site, expect_function(choose)
    remembered: dict[Hashable, tuple[Pattern, Any]] = {}

    def chosen(value: Any) -> Pattern:
        key = _key(value)
        if known := remembered.get(key):
            return known[0]
        spend(10)
        context.site, effects = site, context.effects
        result = reify(choose(value))
        if effects == context.effects and len(remembered) < _MAX_REMEMBERED and not context.memory.get("keeps_state"):
            remembered[key] = (result, value)  # holding the value keeps its id its own
        return result

    inner_period = common_period(*(_chosen_periods(pattern, chosen) if periods is None else periods))
    return _joined(pattern, inner_period, join, lambda hap: join(hap, chosen(hap[4]).replayed()))


def combine_joined(pattern: Pattern, other: Pattern, join: Join, combine: Combine) -> Pattern:
    """Joins the same inner pattern to every hap, and combines the two values."""
    query = other.replayed()

    def expand(hap: Hap) -> list[Hap]:
        own, own_track = hap[4], hap[6]
        return [
            (start, stop, first, last, both, places, own_track or track)
            for start, stop, first, last, value, places, track in join(hap, query)
            if (both := combine(own, value)) is not DROP
        ]

    return _joined(pattern, other.period, join, expand)


def _joined(pattern: Pattern, inner_period: int, join: Join, expand: Callable[[Hap], list[Hap]]) -> Pattern:
    restarts = join is restart and inner_period != FLUID
    period = pattern.period if restarts else common_period(pattern.period, inner_period)
    query_outer, site = pattern.replayed(period), context.site
    # Strudel asks a pattern that it starts again for the query's whole span, and only a fluid one can tell.
    asks_widely = inner_period == FLUID and join in (reset, restart)

    def query(begin: Time, end: Time) -> list[Hap]:
        found: list[Hap] = []
        try:
            for hap in query_outer(begin, end):
                haps = _within(expand((*hap[:2], begin, end, *hap[4:])), hap) if asks_widely else expand(hap)
                spend(3 + len(haps))
                found += haps
        except FAULTS as error:
            raise located(error, site) from None
        return found

    return Pattern(query, period, pattern.steps if join is outer else None)


def _within(haps: list[Hap], outer: Hap) -> list[Hap]:
    return [(*hap[:2], *part, *hap[4:]) for hap in haps if (part := overlap(hap[2], hap[3], outer[2], outer[3]))]


def _key(value: Any) -> Any:
    kind = type(value)
    if kind is str or kind is int:
        return value
    if kind is list or kind is tuple:
        return (list, *map(_key, value))
    if kind is dict:
        return (dict, *value, *map(_key, value.values()))
    return (kind, value if kind is float else id(value))


def _chosen_periods(pattern: Pattern, chosen: Callable[[Any], Pattern]) -> list[int]:
    """The periods of all that a repeating pattern will ever choose."""

    def periods(haps: list[Hap]) -> list[int]:
        values = {_key(hap[4]): hap[4] for hap in haps}
        return [chosen(value).period for value in values.values()] if len(values) <= _MAX_SURVEYED_VALUES else [FLUID]

    found = survey(pattern, periods)
    return [FLUID] if found is None else found


def survey[Result](pattern: Pattern, study: Callable[[list[Hap]], Result]) -> Result | None:
    """What `study` makes of one period. None if the pattern does not repeat, or that is too much work."""
    if pattern.period <= 0:
        return None
    most_steps = _SURVEY_STEPS if pattern.period <= _LEVEL_CYCLES else _SURVEY_STEPS // 10
    return trial(lambda: study(pattern.replayed()(0, pattern.period * CYCLE)), most_steps)


def patterned(
    build: Callable[..., Any], pattern: Pattern, arguments: Sequence[Any], flatten: Flatten | None = None
) -> Pattern:
    """Calls `build(pattern, *values)` for the values that the arguments, which may be patterns, have at each moment."""
    values = []
    locations: Locations = ()
    for argument in arguments:
        if type(argument) is not Pattern:
            values.append(argument)
        elif argument.constant:
            values.append(argument.constant[0])
            locations += argument.constant[1]
        else:
            break
    else:
        result = reify(build(pattern, *values))
        if not locations:
            return result
        # Strudel joins a constant in double quotes like any other pattern, and a plain join forgets the steps.
        return result.edit(None, locations).with_steps(result.steps if flatten else None)
    flatten = flatten or bind
    if len(arguments) == 1:
        return flatten(arguments[0], lambda value: build(pattern, value))
    return flatten(together(arguments), lambda values: build(pattern, *values))


def together(items: Sequence[Any], pair: Callable[[Pattern, Pattern, Combine], Pattern] = combine_left) -> Pattern:
    """The items' values at each moment, as a tuple."""
    if not any(type(item) is Pattern for item in items):
        return pure(paid_for(tuple(items)))
    result = reify(items[0]).map(lambda value: (value,))
    for item in items[1:]:
        result = pair(result, reify(item), lambda values, value: paid_for((*values, value)))
    return result
