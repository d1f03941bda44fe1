"""Strudel's small helpers for lists, numbers and functions."""

from functools import partial, reduce
from itertools import chain, pairwise, repeat
from typing import Any

from livebeat.language.javascript.values import Function, entries
from livebeat.language.vocabulary.objects import expect
from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern.errors import spend
from livebeat.pattern.euclid import spread
from livebeat.pattern.operators import OPERATIONS, numeral
from livebeat.pattern.values import count, expect_function, finite


def _list_range(low: Any, high: Any) -> list[Any]:
    length = max(count((finite(high) - finite(low)) // 1 + 1), 0)
    spend(length)
    return [finite(low) + index for index in range(length)]


def _flatten(items: Any) -> list[Any]:
    return [each for item in expect(items, list) for each in (item if type(item) is list else [item])]


def _rotate(items: Any, places: Any) -> Any:
    cut = int(finite(places))
    return expect(items, list)[cut:] + items[:cut]


def _in_order(*functions: Any) -> Any:
    def chained(value: Any = None, *_: Any) -> Any:
        spend(len(functions))
        return reduce(lambda result, function: expect_function(function)(result), functions, value)

    return chained


def _zip_with(function: Any, first: Any, second: Any) -> list[Any]:
    others = chain(expect(second, list), repeat(None))
    return list(map(function, expect(first, list), others, strict=False))


def _object_map(source: Any, function: Any) -> Any:
    change = expect_function(function)
    changed = {key: change(value, key, index) for index, (key, value) in enumerate(entries(source))}
    return list(changed.values()) if type(source) is list else changed


def _curry(function: Any, *given: Any) -> Any:
    spend(len(given))
    is_complete = type(function) is not Function or len(given) >= function.length
    return function(*given) if is_complete else partial(_curry, function, *given)


T = Topic("Lists and functions")
T.function(
    "listRange", "low, high", _list_range, "The numbers from low to high, as a list.", "note(seq(...listRange(60, 64)))"
)
T.function("flatten", "lists", _flatten, "Joins lists into one.", "note(seq(...flatten([[60, 62], [67]])))")
T.function(
    "rotate", "list, places", _rotate, "Moves a list's first items to its end.", "note(seq(...rotate([60, 64, 67], 1)))"
)
T.function(
    "zipWith",
    "function, list, other",
    _zip_with,
    "Combines two lists, item by item.",
    "note(seq(...zipWith((a, b) => a + b, [48, 60], [7, 3])))",
)
T.function(
    "splitAt",
    "index, list",
    lambda index, items: [expect(items, list)[: int(finite(index))], items[int(finite(index)) :]],
    "Cuts a list in two.",
    "note(seq(...splitAt(1, [60, 64, 67])))",
)
T.function(
    "pairs",
    "list",
    lambda items: [list(pair) for pair in pairwise(expect(items, list))],
    "Each item of a list with the next.",
    "note(seq(...pairs([60, 64, 67])))",
)
T.function(
    "objectMap",
    "object, change",
    _object_map,
    "Changes each value of an object by a function.",
    '"<a b>".pick(objectMap({ a: "bd*2", b: "cp" }, part => s(part)))',
)
T.function(
    "curry",
    "function",
    lambda function: partial(_curry, function),
    "A function that takes its arguments over several calls.",
    's("bd cp").every(2, curry((times, pat) => pat.ply(times))(3))',
)
T.function(
    "bjorklund",
    "pulses, steps",
    lambda pulses, steps: list(map(int, spread(pulses, steps))),
    "A Euclidean rhythm, as a list of 1 and 0.",
    's("rim").struct(bjorklund(5, 12))',
)
T.function(
    "_mod",
    "number, divisor",
    OPERATIONS["mod"],
    "The remainder of plain numbers. Unlike `%`, it has the sign of the divisor.",
    "note(60 + _mod(-1, 12))",
)
T.function("parseNumeral", "value", numeral, "A number, or a note's MIDI number.", "note(parseNumeral('g3') + 2)")
T.function(
    "compose",
    "...functions",
    _in_order,
    "One function that applies several, from the first to the last.",
    's("bd cp").every(2, compose(rev, ply(2)))',
)
T.function(
    "pipe",
    "...functions",
    lambda *functions: _in_order(*reversed(functions)),
    "One function that applies several, from the last to the first.",
    's("bd cp").every(2, pipe(rev, ply(2)))',
)
