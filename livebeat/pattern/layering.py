"""Plays changed copies of a pattern over it."""

from collections.abc import Callable
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.concat import alternate, stack
from livebeat.pattern.conditions import repeatedly
from livebeat.pattern.controls import control, namer, set_control
from livebeat.pattern.core import Pattern, Transform, pure, reify, scaled_steps, transformed
from livebeat.pattern.operators import OPERATIONS, operate
from livebeat.pattern.time import ratio
from livebeat.pattern.timing import fast, late
from livebeat.pattern.values import count, finite, to_number

_GAIN = namer(("gain",))


def layer(pattern: Pattern, *transforms: Transform) -> Pattern:
    return stack(*[transformed(pattern, transform) for transform in transforms])


def superimpose(pattern: Pattern, *transforms: Transform) -> Pattern:
    return stack(pattern, layer(pattern, *transforms))


def off(pattern: Pattern, cycles: Any, transform: Transform) -> Pattern:
    return stack(pattern, transformed(late(pattern, cycles), transform))


def jux_by(pattern: Pattern, width: Any, transform: Transform) -> Pattern:
    def panned(shift: float) -> Pattern:
        def pan(value: Any) -> dict[str, Any]:
            controls = value if type(value) is dict else {}
            return controls | {"pan": to_number(controls.get("pan", 0.5)) + shift}

        return pattern.map(pan)

    half = finite(width) / 2
    return stack(panned(-half), transformed(panned(half), transform))


def echo_with(pattern: Pattern, times: Any, cycles: Any, change: Callable[[Pattern, int], Any]) -> Pattern:
    copies = range(count(finite(times) // 1))
    return stack(*[_numbered(late(pattern, ratio(cycles) * index), change, index) for index in copies])


def _numbered(pattern: Pattern, change: Any, index: int) -> Pattern:
    return transformed(pattern, (lambda own: change(own, index)) if callable(change) else change)


def echo(pattern: Pattern, times: Any, cycles: Any, feedback: Any) -> Pattern:
    return echo_with(
        pattern, times, cycles, lambda copy, index: set_control(copy, OPERATIONS["pow"](feedback, index), _GAIN)
    )


def _ply_each(pattern: Pattern, times: Any, repeat: Callable[[Pattern, int], Pattern]) -> Pattern:
    def repeats(value: Any) -> Pattern:
        return fast(alternate(*[repeat(pure(value), index) for index in range(count(times))]), times)

    return joins.bind(pattern, repeats, joins.squeeze).with_steps(scaled_steps(pattern, ratio(times)))


def ply_with(pattern: Pattern, times: Any, transform: Transform) -> Pattern:
    return _ply_each(pattern, times, lambda own, index: repeatedly(own, index, transform))


def ply_for_each(pattern: Pattern, times: Any, change: Callable[[Pattern, int], Any]) -> Pattern:
    return _ply_each(pattern, times, lambda own, index: _numbered(own, change, index) if index else own)


def crossfade(first: Any, position: Any, second: Any) -> Pattern:
    def faded(pattern: Any, distance: Callable[[float], float]) -> Pattern:
        levels = reify(position).map(lambda at: min(1, (1 - distance(to_number(at))) * 2))
        return operate("mul", "in", reify(pattern), control(levels, _GAIN))

    return stack(faded(first, lambda at: at), faded(second, lambda at: 1 - at))
