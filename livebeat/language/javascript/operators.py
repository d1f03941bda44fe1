"""JavaScript's operators, with its coercions, and with NaN or an infinity where Python would raise."""

import operator
from collections.abc import Callable
from typing import Any

from quicktions import Fraction

from livebeat.language.javascript.limits import spend_on_string
from livebeat.language.javascript.values import to_int32, to_number, to_string, type_of
from livebeat.pattern.values import Null, Number, is_nullish, is_true, power, quotient, remainder, tidy

Binary = Callable[[Any, Any], Any]

_NUMERIC = frozenset((int, float, bool, type(None), Null, Fraction))
_PRIMITIVE = frozenset((int, float, bool, str))


def add(left: Any, right: Any) -> Any:
    if type(left) in _NUMERIC and type(right) in _NUMERIC:
        return tidy(to_number(left) + to_number(right))
    left, right = to_string(left), to_string(right)
    spend_on_string(len(left) + len(right))
    return left + right


def _arithmetic(operation: Callable[[Number, Number], Number]) -> Binary:
    return lambda left, right: tidy(operation(to_number(left), to_number(right)))


def _bitwise(operation: Callable[[int, int], int]) -> Binary:
    return lambda left, right: to_int32(operation(to_int32(left), to_int32(right)))


def _to_primitive(value: Any) -> Any:
    return value if type(value) in _NUMERIC else to_string(value)


def _ordering(operation: Binary) -> Binary:
    def compare(left: Any, right: Any) -> Any:
        left, right = _to_primitive(left), _to_primitive(right)
        if type(left) is str and type(right) is str:
            spend_on_string(min(len(left), len(right)) // 32)
            return operation(left, right)
        return operation(to_number(left), to_number(right))

    return compare


def strictly_equal(left: Any, right: Any) -> bool:
    if type(left) is str:
        spend_on_string(len(left) // 32)
    if type(left) in _PRIMITIVE and type(right) in _PRIMITIVE:
        return bool(left == right) and (type(left) is bool) == (type(right) is bool)
    return left is right


def loosely_equal(left: Any, right: Any) -> bool:
    if is_nullish(left) or is_nullish(right):
        return is_nullish(left) and is_nullish(right)
    if type(left) not in _PRIMITIVE and type(right) not in _PRIMITIVE:
        return left is right
    return bool(_equal_once_coerced(left, right))


_equal_once_coerced = _ordering(operator.eq)

BINARY: dict[str, Binary] = {
    "+": add,
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(quotient),
    "%": _arithmetic(remainder),
    "**": _arithmetic(power),
    "&": _bitwise(operator.and_),
    "|": _bitwise(operator.or_),
    "^": _bitwise(operator.xor),
    "<<": _bitwise(lambda left, right: left << (right & 31)),
    ">>": _bitwise(lambda left, right: left >> (right & 31)),
    ">>>": lambda left, right: to_int32(left) % 2**32 >> (to_int32(right) & 31),
    "<": _ordering(operator.lt),
    ">": _ordering(operator.gt),
    "<=": _ordering(operator.le),
    ">=": _ordering(operator.ge),
    "==": loosely_equal,
    "!=": lambda left, right: not loosely_equal(left, right),
    "===": strictly_equal,
    "!==": lambda left, right: not strictly_equal(left, right),
}

# Whether the left side is the answer, so that the right side is not evaluated.
SHORT_CIRCUITS: dict[str, Callable[[Any], bool]] = {
    "&&": lambda left: not is_true(left),
    "||": is_true,
    "??": lambda left: not is_nullish(left),
}

PREFIX: dict[str, Callable[[Any], Any]] = {
    "-": lambda value: -to_number(value),
    "+": to_number,
    "!": lambda value: not is_true(value),
    "~": lambda value: ~to_int32(value),
    "typeof": type_of,
    "delete": is_true,
    "void": lambda value: None,
    "await": lambda value: value,
}

_LOOSEST_FIRST = ("?? ||", "&&", "|", "^", "&", "== != === !==", "< > <= >= in instanceof", "<< >> >>>", "+ -", "* / %")
PRECEDENCE = {sign: level for level, signs in enumerate((*_LOOSEST_FIRST, "**")) for sign in signs.split()}
