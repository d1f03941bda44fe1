"""Works with a pattern's steps, in place of its cycles."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.concat import alternate, as_pattern, in_turn, sequence, stack
from livebeat.pattern.core import FLUID, NOTHING, SILENCE, Pattern, common_steps, gap, reify, scaled_steps
from livebeat.pattern.errors import PatternError, check_count, context, spend
from livebeat.pattern.haps import Hap
from livebeat.pattern.time import CYCLE, Ratio, Time, divide, ratio
from livebeat.pattern.timing import fast, repeat, slow, zoom
from livebeat.pattern.values import count, describe


def stepcat(*items: Any) -> Pattern:
    """One cycle, shared by steps. An item is a pattern, or [steps, pattern]."""
    pairs = [item if isinstance(item, list) else [reify(item).steps, item] for item in items]
    if any(len(pair) < 2 for pair in pairs):
        raise PatternError("stepcat() expects patterns, or pairs such as [3, pattern]")
    slots = [(reify(pair[1]), 1 if pair[0] is None else ratio(pair[0]), 1) for pair in pairs]
    return slots[0][0].with_steps(slots[0][1]) if len(slots) == 1 else in_turn(slots, 1)


def step_bind(pattern: Pattern, choose: Callable[[Any], Any]) -> Pattern:
    """Plays the patterns that a cycle's values choose one after another, each for as many steps as it has."""
    site = context.site

    def cycle_pattern(cycle: int) -> Pattern:
        start = cycle * CYCLE
        haps = pattern.replayed()(start, start + CYCLE)
        spend(len(haps) * (len(haps) + 10))
        context.site = site
        chosen = [(hap[2], hap[3], reify(choose(hap[4])).edit(None, hap[5])) for hap in haps]
        cuts = sorted({start, start + CYCLE, *(time for hap in haps for time in hap[2:4])})
        slices = [
            (high - low, stack(*[inner for first, last, inner in chosen if first < high and last > low]))
            for low, high in pairwise(cuts)
        ]
        counted = [(width, inner.steps) for width, inner in slices if inner.steps is not None]
        if not counted:
            return sequence(*[inner for _, inner in slices])
        steps_per_tick = divide(sum(steps for _, steps in counted), sum(width for width, _ in counted))
        return stepcat(*[[width * steps_per_tick, inner] if inner.steps is None else inner for width, inner in slices])

    first = cycle_pattern(0)
    if pattern.period == 1:
        return first

    def query(begin: Time, end: Time) -> list[Hap]:
        return cycle_pattern(begin // CYCLE).query(begin, end)

    return Pattern(query, FLUID, first.steps)


def pace(pattern: Pattern, steps: Any) -> Pattern:
    if pattern.steps is None:
        return pattern
    return fast(pattern, divide(ratio(steps), pattern.steps)).with_steps(ratio(steps)) if pattern.steps else NOTHING


def polymeter(*items: Any) -> Pattern:
    if items and isinstance(items[0], list):
        layers = [as_pattern(item).with_steps(len(item) if isinstance(item, list) else 1) for item in items]
        return stack(*[pace(layer, len(items[0])) for layer in layers])
    patterns = [item for item in items if type(item) is Pattern and item.steps is not None]
    steps = common_steps(patterns)
    if not steps:
        return SILENCE if steps is None else NOTHING
    return stack(*[pace(pattern, steps) for pattern in patterns]).with_steps(steps)


def stepalt(*groups: Any) -> Pattern:
    lists = [[reify(item) for item in (group if isinstance(group, list) else [group])] for group in groups]
    rounds = math.lcm(*map(len, lists))
    check_count(rounds * len(lists), "the number of turns")
    return stepcat(*[each for turn in range(rounds) for group in lists if (each := group[turn % len(group)]).steps])


def take(pattern: Pattern, steps: Any) -> Pattern:
    steps = ratio(steps)
    if not pattern.steps or pattern.steps < 0 or not steps:
        return NOTHING
    share = divide(abs(steps), pattern.steps)
    if share >= 1:
        return pattern
    return zoom(pattern, 0, share) if steps > 0 else zoom(pattern, 1 - share, 1)


def drop(pattern: Pattern, steps: Any) -> Pattern:
    steps = ratio(steps)
    if pattern.steps is None:
        return NOTHING
    return take(pattern, pattern.steps + steps if steps < 0 else steps - pattern.steps)


def expand(pattern: Pattern, factor: Any) -> Pattern:
    return pattern.with_steps(scaled_steps(pattern, ratio(factor)))


def contract(pattern: Pattern, factor: Any) -> Pattern:
    return expand(pattern, divide(1, ratio(factor)))


def extend(pattern: Pattern, factor: Any) -> Pattern:
    return expand(fast(pattern, factor), factor)


def replicate(pattern: Pattern, factor: Any) -> Pattern:
    return expand(repeat(pattern, factor), factor)


def shrink_list(pattern: Pattern, amount: Any, direction: int = 1) -> list[Pattern]:
    """The pattern again and again, `amount` steps shorter each time. `amount` may be [steps, times]."""
    amount, times = amount[:2] if isinstance(amount, list) else (amount, pattern.steps)
    if not pattern.steps or not ratio(amount) or not times:
        return [pattern]
    share = divide(ratio(amount) * direction, pattern.steps)
    cuts = [share * turn for turn in range(min(count(times), math.floor(divide(1, abs(share))) + 1))]
    return [zoom(pattern, max(cut, 0), min(1 + cut, 1)) for cut in cuts]


def shrink(pattern: Pattern, amount: Any) -> Pattern:
    return NOTHING if pattern.steps is None else stepcat(*shrink_list(pattern, amount))


def grow(pattern: Pattern, amount: Any) -> Pattern:
    return NOTHING if pattern.steps is None else stepcat(*reversed(shrink_list(pattern, amount, -1)))


def tour(pattern: Any, *others: Any) -> Pattern:
    spend(len(others) ** 2)
    return stepcat(*[each for at in range(len(others), -1, -1) for each in (*others[:at], pattern, *others[at:])])


def interleave(*items: Any) -> Pattern:
    patterns = [item for item in items if type(item) is Pattern and item.steps is not None]
    steps = common_steps(patterns)
    return fast(alternate(*[slow(pattern, pattern.steps) for pattern in patterns]), steps).with_steps(steps)


def stack_aligned(share_before: Ratio, *items: Any) -> Pattern:
    """Stacks patterns at one pace. A shorter one is padded with rests, this share of them before it."""
    patterns = [as_pattern(item) for item in items]
    longest = max([pattern.steps or 1 for pattern in patterns], default=1)

    def padded(pattern: Pattern) -> Pattern:
        spare = longest - (pattern.steps or 1)
        return stepcat(gap(spare * share_before), pattern, gap(spare * (1 - share_before)))

    return stack(*map(padded, patterns)).with_steps(longest)


def stack_by(alignment: Any, *items: Any) -> Pattern:
    longest = max([reify(item).steps or 1 for item in items], default=1)
    shares = {"left": 0, "centre": divide(1, 2), "right": 1}

    def aligned(name: Any) -> Pattern:
        if name == "expand":
            return stack(*items)
        if name == "repeat":
            return stack(*[pace(reify(item), longest) for item in items])
        if not isinstance(name, str) or name not in shares:
            raise PatternError(f"expected left, centre, right, expand or repeat, not {describe(name)}")
        return stack_aligned(shares[name], *items)

    return joins.bind(reify(alignment), aligned).with_steps(longest)
