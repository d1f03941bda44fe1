"""Arithmetic, comparison and logic between patterns, and the ways to line two patterns up."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.combine import DROP, Combine, combine_both, combine_left, combine_right
from livebeat.pattern.concat import sequence
from livebeat.pattern.core import Pattern, cut_at_cycles
from livebeat.pattern.errors import PatternError, context
from livebeat.pattern.time import divide
from livebeat.pattern.timing import fast
from livebeat.pattern.tonal.notes import note_to_midi
from livebeat.pattern.tracks import as_form
from livebeat.pattern.values import (
    Number,
    describe,
    int32,
    is_true,
    logarithm,
    merge,
    power,
    quotient,
    remainder,
    round_half_up,
    tidy,
    to_number,
)

Align = Callable[[Pattern, Pattern, Combine], Pattern]


def numeral(value: Any) -> Number:
    """A number, or a note's name as its MIDI number."""
    number: Number | None = to_number(value)
    if number != number:
        number = note_to_midi(value) if isinstance(value, str) else None
    if number is None:
        raise PatternError(f"expected a number or a note, not {describe(value)}")
    return number


def _numeric(operate: Callable[[Any, Any], Any]) -> Combine:
    plain = (int, float)
    return lambda left, right: operate(
        left if type(left) in plain else numeral(left), right if type(right) in plain else numeral(right)
    )


def _multiply(left: Number, right: Number) -> Number:
    product = left * right
    return product if -1e15 < product < 1e15 else float(left) * right


def _modulo(left: Number, right: Number) -> Number:
    return tidy(remainder(remainder(left, right) + right, right))


def _bitwise(operate: Callable[[int, int], int]) -> Combine:
    return _numeric(lambda left, right: int32(operate(int32(left), int32(right))))


def _comparing(operate: Callable[[Any, Any], bool]) -> Combine:
    return lambda left, right: (
        operate(left, right) if type(left) is type(right) is str else operate(to_number(left), to_number(right))
    )


def _identical(left: Any, right: Any) -> bool:
    return (type(left) is bool) == (type(right) is bool) and bool(left == right)


OPERATIONS: dict[str, Combine] = {
    "set": lambda _, right: right,
    "keep": lambda left, _: left,
    "keepif": lambda left, right: left if is_true(right) else DROP,
    "add": _numeric(operator.add),
    "sub": _numeric(operator.sub),
    "mul": _numeric(_multiply),
    "div": _numeric(quotient),
    "mod": _numeric(_modulo),
    "pow": _numeric(power),
    "log2": _numeric(lambda left, _: logarithm(left, math.log2)),
    "band": _bitwise(operator.and_),
    "bor": _bitwise(operator.or_),
    "bxor": _bitwise(operator.xor),
    "blshift": _bitwise(lambda left, right: left << (right & 31)),
    "brshift": _bitwise(lambda left, right: left >> (right & 31)),
    "lt": _comparing(operator.lt),
    "gt": _comparing(operator.gt),
    "lte": _comparing(operator.le),
    "gte": _comparing(operator.ge),
    "eq": _comparing(operator.eq),
    "ne": _comparing(operator.ne),
    "eqt": _identical,
    "net": lambda left, right: not _identical(left, right),
    "and": lambda left, right: right if is_true(left) else left,
    "or": lambda left, right: left if is_true(left) else right,
    "func": lambda left, right: right(left),
}


def _from_right(join: joins.Join) -> Align:
    return lambda left, right, combine: joins.combine_joined(right, left, join, lambda b, a: combine(a, b))


def _poly(left: Pattern, right: Pattern, combine: Combine) -> Pattern:
    if not left.steps or not right.steps:
        raise PatternError("poly needs two patterns that have steps")
    paced = fast(right, divide(left.steps, right.steps))
    return joins.combine_joined(left, paced, joins.outer, lambda own, other: combine(other, own))  # as in Strudel


ALIGNMENTS: dict[str, Align] = {
    "in": combine_left,
    "out": combine_right,
    "mix": combine_both,
    "squeeze": lambda left, right, combine: joins.combine_joined(left, right, joins.squeeze, combine),
    "squeezeout": _from_right(joins.squeeze),
    "reset": _from_right(joins.reset),
    "restart": _from_right(joins.restart),
    "poly": _poly,
}
ALIGNMENTS["squeezein"] = ALIGNMENTS["squeeze"]


def operate(name: str, alignment: str, pattern: Pattern, *others: Any) -> Pattern:
    """As `pattern.add.squeeze(others)` is written in a song."""
    other, operation, site = sequence(*others), OPERATIONS[name], context.site
    if name == "keepif":
        return ALIGNMENTS[alignment](pattern, as_form(other) if alignment == "in" else other, operation)
    if alignment == "in" and other.constant:
        value, locations = other.constant
        return pattern.edit(lambda own: merge(own, value, operation, site), locations, detail=cut_at_cycles)
    return ALIGNMENTS[alignment](pattern, other, lambda left, right: merge(left, right, operation, site))


def rounded(pattern: Pattern, how: Callable[[float], Number] = round_half_up) -> Pattern:
    return pattern.map(lambda value: how(number) if math.isfinite(number := numeral(value)) else number)


def to_bipolar(pattern: Pattern) -> Pattern:
    return pattern.map(lambda value: to_number(value) * 2 - 1)


def from_bipolar(pattern: Pattern) -> Pattern:
    return pattern.map(lambda value: (to_number(value) + 1) / 2)


def in_range(pattern: Pattern, low: Any, high: Any) -> Pattern:
    low, site = numeral(low), context.site
    width = numeral(high) - low

    def stretch(value: Any) -> Any:
        if type(value) is float:
            return value * width + low
        return merge(value, width, lambda own, _: _multiply(numeral(own), width) + low, site)

    return pattern.edit(stretch, detail=cut_at_cycles)


def in_exponential_range(pattern: Pattern, low: Any, high: Any) -> Pattern:
    low, high = logarithm(numeral(low)), logarithm(numeral(high))
    return pattern.map(lambda value: power(math.e, to_number(value) * (high - low) + low))


def as_ratio(pattern: Pattern) -> Pattern:
    return pattern.map(lambda value: reduce(quotient, map(to_number, value)) if type(value) is list else value)
