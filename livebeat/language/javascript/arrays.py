"""The methods of arrays."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

from livebeat.language.javascript.limits import check_array_length, spend, spend_on_array
from livebeat.language.javascript.operators import strictly_equal
from livebeat.language.javascript.values import invoke, join, natives, to_integer, to_number, to_string
from livebeat.pattern.errors import PatternError
from livebeat.pattern.values import is_true

Array = list[Any]


def bounds(length: int, start: Any, end: Any) -> tuple[int, int]:
    """The places that two indices name, negative ones counting from the end."""
    first, last, _ = slice(to_integer(start), to_integer(end, length)).indices(length)
    return first, max(first, last)


def at(items: Array | str, index: Any) -> Any:
    place = to_integer(index)
    return items[place] if -len(items) <= place < len(items) else None


def _copy(items: Array) -> Array:
    spend(len(items))
    return items.copy()


def _visit(items: Array, function: Any, step: int = 1) -> Iterator[tuple[int, Any, Any]]:
    """Each index, item, and the function's result for them. The function may shorten the array."""
    for index in range(len(items))[::step]:
        if index < len(items):
            spend(3)
            item = items[index]
            yield index, item, invoke(function, None, (item, index, items))


def _passing(items: Array, test: Any, step: int = 1) -> Iterator[tuple[int, Any]]:
    return ((index, item) for index, item, result in _visit(items, test, step) if is_true(result))


def _map(items: Array, function: Any) -> Array:
    return [result for _, _, result in _visit(items, function)]


def _for_each(items: Array, function: Any) -> None:
    _map(items, function)


def _reducer(step: int) -> Callable[..., Any]:
    def reduce(items: Array, function: Any, *initial: Any) -> Any:
        pending = list(enumerate(_copy(items)))[::step]
        if not initial and not pending:
            raise PatternError("reduce of an empty array needs a first value")
        total = initial[0] if initial else pending.pop(0)[1]
        for index, item in pending:
            total = invoke(function, None, (total, item, index, items))
        return total

    return reduce


def _flat(items: Array, depth: Any = None) -> Array:
    levels = to_integer(depth, 1)
    flat: Array = []
    spend(len(items) + 8)
    for item in items:
        part = _flat(item, levels - 1) if levels > 0 and type(item) is list else [item]
        check_array_length(len(flat) + len(part))
        spend(len(part))
        flat += part
    return flat


def _places(items: Array, wanted: Any, start: Any) -> list[int]:
    spend(2 * len(items))
    return [index for index in range(*bounds(len(items), start, None)) if strictly_equal(items[index], wanted)]


def _slice(items: Array, start: Any, end: Any) -> Array:
    first, last = bounds(len(items), start, end)
    spend(last - first)
    return items[first:last]


def _splice(items: Array, start: Any, *rest: Any) -> Array:
    first, _ = bounds(len(items), start, None)
    last = first + max(0, to_integer(rest[0])) if rest else len(items)
    removed = items[first:last]
    check_array_length(len(items) - len(removed) + len(rest[1:]))
    spend(len(removed) + (len(items) - first) // 32)
    items[first:last] = rest[1:]
    return removed


def _insert(items: Array, index: int, added: tuple[Any, ...]) -> int:
    _splice(items, index, 0, *added)
    return len(items)


def _spliced(items: Array, *arguments: Any) -> Array:
    _splice(copy := _copy(items), *arguments or (len(items),))
    return copy


def _fill(items: Array, value: Any, start: Any, end: Any) -> Array:
    first, last = bounds(len(items), start, end)
    spend_on_array(last - first)
    items[first:last] = [value] * (last - first)
    return items


def _sort(items: Array, order: Any) -> Array:
    def compare(left: Any, right: Any) -> int:
        spend(5)
        difference = to_number(invoke(order, None, (left, right)))
        return (difference > 0) - (difference < 0)

    def by_text(item: Any) -> str:
        text = to_string(item)
        spend(8 + len(text) // 8)
        return text

    spend(len(items))
    defined = [item for item in items if item is not None]
    defined = sorted(defined, key=by_text) if order is None else sorted(defined, key=functools.cmp_to_key(compare))
    items[:] = defined + [None] * (len(items) - len(defined))
    return items


def _reverse(items: Array) -> Array:
    spend(len(items))
    items.reverse()
    return items


def _numbered(items: Array) -> Array:
    spend(8 * len(items))
    return [[index, item] for index, item in enumerate(items)]


METHODS = natives(
    {
        "at": at,
        "concat": lambda items, *others: _flat([items, *others]),
        "entries": _numbered,
        "every": lambda items, test: all(is_true(result) for _, _, result in _visit(items, test)),
        "fill": _fill,
        "filter": lambda items, test: [item for _, item in _passing(items, test)],
        "find": lambda items, test: next(_passing(items, test), (-1, None))[1],
        "findIndex": lambda items, test: next(_passing(items, test), (-1, None))[0],
        "findLast": lambda items, test: next(_passing(items, test, -1), (-1, None))[1],
        "findLastIndex": lambda items, test: next(_passing(items, test, -1), (-1, None))[0],
        "flat": _flat,
        "flatMap": lambda items, function: _flat(_map(items, function)),
        "forEach": _for_each,
        "includes": lambda items, wanted, start: bool(_places(items, wanted, start)),
        "indexOf": lambda items, wanted, start: min(_places(items, wanted, start), default=-1),
        "join": lambda items, separator: join(items, "," if separator is None else to_string(separator)),
        "keys": lambda items: list(range(len(_copy(items)))),
        "lastIndexOf": lambda items, wanted: max(_places(items, wanted, 0), default=-1),
        "map": _map,
        "pop": lambda items: items.pop() if items else None,
        "push": lambda items, *added: _insert(items, len(items), added),
        "reduce": _reducer(1),
        "reduceRight": _reducer(-1),
        "reverse": _reverse,
        "shift": lambda items: at(_splice(items, 0, 1), 0),
        "slice": _slice,
        "some": lambda items, test: any(_passing(items, test)),
        "sort": _sort,
        "splice": _splice,
        "toReversed": lambda items: _reverse(_copy(items)),
        "toSorted": lambda items, order: _sort(_copy(items), order),
        "toSpliced": _spliced,
        "toString": to_string,
        "unshift": lambda items, *added: _insert(items, 0, added),
        "values": _copy,
        "with": lambda items, index, value: _spliced(items, index, 1, value),
    },
    this=(list,),
)
