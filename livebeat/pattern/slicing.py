"""Cuts samples into pieces, and fits their speed to the cycle."""

from collections.abc import Callable
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.concat import alternate, sequence
from livebeat.pattern.controls import namer
from livebeat.pattern.core import Pattern, reify, scaled_steps
from livebeat.pattern.errors import context
from livebeat.pattern.haps import Hap
from livebeat.pattern.operators import operate
from livebeat.pattern.time import CYCLE, divide, ratio
from livebeat.pattern.timing import fast, slow
from livebeat.pattern.values import as_controls, count, finite, to_number

_BEGIN = namer(("begin",))


def _pieces(total: Any) -> list[dict[str, float]]:
    share = finite(total)
    return [{"begin": index / share, "end": (index + 1) / share} for index in range(count(share // 1))]


def _narrowed(value: Any, piece: dict[str, float]) -> dict[str, Any]:
    controls = as_controls(value)
    if "begin" not in controls or "end" not in controls:
        return controls | piece
    begin = to_number(controls["begin"])
    length = to_number(controls["end"]) - begin
    return controls | {"begin": begin + piece["begin"] * length, "end": begin + piece["end"] * length}


def chop(pattern: Pattern, pieces: Any) -> Pattern:
    chopped = joins.combine_joined(pattern, sequence(*_pieces(pieces)), joins.squeeze, _narrowed)
    return chopped.with_steps(scaled_steps(pattern, ratio(pieces)))


def striate(pattern: Pattern, pieces: Any) -> Pattern:
    passes = fast(operate("set", "in", pattern, alternate(*_pieces(pieces))), pieces)
    return passes.with_steps(scaled_steps(pattern, ratio(pieces)))


def slice_up(pattern: Pattern, slices: Any, indices: Any) -> Pattern:
    """`slices` is how many equal ones there are, or a list of the places to cut at."""
    order = reify(indices)

    def played(_: Pattern, cuts: Any) -> Pattern:
        def piece(index: Any, value: Any) -> dict[str, Any]:
            at = finite(index)
            if isinstance(cuts, list):
                edges = {key: cuts[int(i)] for key, i in (("begin", at), ("end", at + 1)) if i in range(len(cuts))}
            else:
                edges = {"begin": at / finite(cuts), "end": (at + 1) / finite(cuts)}
            return edges | {"_slices": cuts} | (value if type(value) is dict else {"s": value})

        return joins.combine_joined(order, pattern, joins.outer, piece)

    return joins.patterned(played, pattern, [slices]).with_steps(order.steps)


def _retuned(pattern: Pattern, change: Callable[[dict[str, Any], float], dict[str, Any]]) -> Pattern:
    """`change` is given an event's controls, and how many such events there would be in a second."""

    def retuned(hap: Hap) -> Hap:
        rate = context.cps / float((hap[1] - hap[0]) / CYCLE)
        return (*hap[:4], change(as_controls(hap[4]), rate), *hap[5:])

    return pattern.with_haps(lambda haps: list(map(retuned, haps)))


def splice(pattern: Pattern, slices: Any, indices: Any) -> Pattern:
    def stretched(value: dict[str, Any], rate: float) -> dict[str, Any]:
        return {"speed": rate / to_number(value["_slices"]), "unit": "c"} | value

    return _retuned(slice_up(pattern, slices, indices), stretched)


def fit(pattern: Pattern) -> Pattern:
    def fitted(value: dict[str, Any], rate: float) -> dict[str, Any]:
        return value | {
            "speed": rate * (to_number(value.get("end", 1)) - to_number(value.get("begin", 0))),
            "unit": "c",
        }

    return _retuned(pattern, fitted)


def loop_at(pattern: Pattern, cycles: Any, cps: Any = None) -> Pattern:
    share = 1 / finite(cycles)

    def stretched(value: Any) -> dict[str, Any]:
        return as_controls(value) | {"speed": share * (context.cps if cps is None else finite(cps)), "unit": "c"}

    looped = slow(pattern.map(stretched), cycles)
    return looped.with_steps(scaled_steps(pattern, divide(1, ratio(cycles)))) if cps is None else looped


def hurry(pattern: Pattern, factor: Any) -> Pattern:
    return operate("mul", "in", fast(pattern, factor), {"speed": factor})


def scrub(pattern: Pattern, positions: Any) -> Pattern:
    def scrubbed(position: Any, value: Any) -> dict[str, Any]:
        begin, speed = [*position, 1][:2] if isinstance(position, list) else (position, 1)
        controls = as_controls(value)
        controls = controls | _BEGIN(begin)
        return controls | {"speed": to_number(controls.get("speed", 1)) * to_number(speed), "clip": 1}

    return joins.combine_joined(reify(positions), pattern, joins.outer, scrubbed)
