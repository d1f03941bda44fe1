"""Gives patterns a new rhythm, or a new order within the cycle."""

from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.combine import combine_left, combine_right
from livebeat.pattern.concat import alternate, compress, sequence
from livebeat.pattern.core import PULSE, SILENCE, Pattern, reify, scaled_steps
from livebeat.pattern.operators import operate
from livebeat.pattern.time import divide, ratio
from livebeat.pattern.timing import early, fast, late, slow, zoom
from livebeat.pattern.values import count, finite


def _own(value: Any, _: Any) -> Any:
    return value


def with_pulses(pattern: Pattern, pulses: Pattern) -> Pattern:
    return combine_right(pattern, pulses, _own)


def segment(pattern: Pattern, rate: Any) -> Pattern:
    return with_pulses(pattern, fast(PULSE, rate)).with_steps(ratio(rate))


def ply(pattern: Pattern, times: Any) -> Pattern:
    plied = joins.combine_joined(pattern, fast(PULSE, times), joins.squeeze, _own)
    return plied.with_steps(scaled_steps(pattern, ratio(times)))


def press_by(pattern: Pattern, share: Any) -> Pattern:
    return joins.combine_joined(pattern, compress(PULSE, share, 1), joins.squeeze, _own)


def beat(pattern: Pattern, position: Any, steps: Any) -> Pattern:
    position, steps = ratio(position), ratio(steps)
    start = position - int(divide(position, steps)) * steps
    pulse = compress(PULSE, divide(start, steps), divide(start + 1, steps))
    return joins.combine_joined(pattern, pulse, joins.inner, _own)


def fast_gap(pattern: Pattern, factor: Any) -> Pattern:
    factor = ratio(factor)
    if factor <= 0:
        return SILENCE
    return compress(pattern, 0, divide(1, factor)) if factor >= 1 else zoom(pattern, 0, factor).with_steps(None)


def swing_by(pattern: Pattern, amount: Any, slices: Any) -> Pattern:
    delays = sequence(0, ratio(amount) * divide(1, 2))
    return fast(joins.patterned(late, slow(pattern, slices), [delays]), slices).with_steps(pattern.steps)


def ribbon(pattern: Pattern, offset: Any, cycles: Any) -> Pattern:
    return operate("keepif", "restart", early(pattern, offset), slow(PULSE, cycles))


def rotate_each_cycle(pattern: Pattern, parts: Any, direction: int = 1) -> Pattern:
    if not ratio(parts):
        return SILENCE
    share = divide(direction, ratio(parts))
    return alternate(*[early(pattern, index * share) for index in range(count(finite(parts) // 1))])


def bite(pattern: Pattern, slices: Any, indices: Any) -> Pattern:
    def piece(choice: tuple[Any, Any]) -> Pattern:
        index, total = map(ratio, choice)
        start = divide(index, total)
        start -= int(start)
        return zoom(pattern, start, start + divide(1, total))

    return joins.bind(combine_left(reify(indices), reify(slices), lambda *choice: choice), piece, joins.squeeze)
