"""JavaScript's own globals: Math, Array, Object, Number, String, JSON, Set, Map and a few functions."""

import itertools
import json
import math
import re
import struct
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from livebeat.language.javascript import arrays
from livebeat.language.javascript.limits import check_array_length, spend, spend_on_array, spend_on_string
from livebeat.language.javascript.operators import strictly_equal
from livebeat.language.javascript.regexes import as_regex
from livebeat.language.javascript.strings import DIGITS, well_formed
from livebeat.language.javascript.values import (
    AccessorObject,
    Function,
    HostObject,
    detach,
    entries,
    fields_of,
    invoke,
    keys,
    native,
    natives,
    to_int32,
    to_integer,
    to_list,
    to_number,
    to_string,
)
from livebeat.pattern.errors import PatternError
from livebeat.pattern.values import NULL, SAFE_INTEGER, Number, is_nullish, is_true, logarithm, power, tidy

_LEADING_NUMBER = re.compile(r"[+-]?(?:Infinity|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)")


def _numeric(function: Callable[..., Number], count: int | None = 1) -> Function:
    """A function of `count` numbers, or of any number of them. Outside its domain it gives NaN."""

    def call(*arguments: Any) -> Number:
        numbers = [to_number(value) for value in (arguments if count is None else (*arguments, None, None)[:count])]
        try:
            return math.nan if any(map(math.isnan, numbers)) else tidy(function(*numbers))
        except ValueError:
            return math.nan
        except OverflowError:
            return math.copysign(math.inf, numbers[0])

    return native(call)


def _cube_root(number: float) -> float:
    root = math.cbrt(number)
    return round(root) if round(root) ** 3 == number else root


_MATH: dict[str, Any] = {
    **{name: _numeric(getattr(math, name)) for name in ("sin", "cos", "tan", "asin", "acos", "atan", "exp", "sqrt")},
    **{name: _numeric(getattr(math, name)) for name in ("sinh", "cosh", "tanh", "asinh", "acosh", "atanh")},
    **{name: _numeric(getattr(math, name)) for name in ("floor", "ceil", "trunc", "expm1", "log1p")},
    **{name: _numeric(partial(logarithm, log=getattr(math, name))) for name in ("log", "log2", "log10")},
    "abs": _numeric(abs),
    "atan2": _numeric(math.atan2, 2),
    "clz32": native(lambda number: 32 - (to_int32(number) % 2**32).bit_length()),
    "cbrt": _numeric(_cube_root),
    "fround": _numeric(lambda number: struct.unpack("<f", struct.pack("<f", number))[0]),
    "hypot": _numeric(math.hypot, None),
    "imul": native(lambda left, right: to_int32(to_int32(left) * to_int32(right))),
    "max": _numeric(lambda *numbers: max(numbers, default=-math.inf), None),
    "min": _numeric(lambda *numbers: min(numbers, default=math.inf), None),
    "pow": _numeric(power, 2),
    "round": _numeric(lambda number: math.floor(number) + (number % 1 >= 0.5)),
    "sign": _numeric(lambda number: (number > 0) - (number < 0)),
    "E": math.e,
    "LN2": math.log(2),
    "LN10": math.log(10),
    "LOG2E": math.log2(math.e),
    "LOG10E": math.log10(math.e),
    "PI": math.pi,
    "SQRT1_2": math.sqrt(0.5),
    "SQRT2": math.sqrt(2),
}


def _random_numbers() -> Function:
    """Lehmer's generator from a fixed seed, so that a song is the same level each time."""
    modulus = 2**31 - 1
    states = itertools.accumulate(itertools.repeat(48271), lambda state, by: state * by % modulus, initial=123456789)
    next(states)
    return native(lambda: next(states) / modulus)


def _array(*items: Any) -> list[Any]:
    if len(items) != 1 or type(items[0]) not in (int, float):
        return list(items)
    if not items[0] >= 0 or items[0] % 1 > 0:
        raise PatternError(f"an array's length is a whole number, not {to_string(items[0])}")
    spend_on_array(items[0])
    return [None] * int(items[0])


def _array_from(source: Any, function: Any) -> Any:
    items = _array(max(0, to_integer(source.get("length")))) if type(source) is dict else to_list(source)
    return items if function is None else arrays.METHODS["map"].invoke(items, (function,))


def _assign(target: Any, *sources: Any) -> Any:
    if not isinstance(target, dict | HostObject):
        raise PatternError("Object.assign needs an object to change")
    put = target.__setitem__ if isinstance(target, dict) else target.set
    for source in sources:
        for key, value in entries(source):
            put(key, value)
    return target


def _pairs(source: Any) -> list[tuple[Any, Any]]:
    return [(arrays.at(pair, 0), arrays.at(pair, 1)) for pair in map(to_list, to_list(source))]


def _parse_float(value: Any) -> Number:
    text = to_string(value)
    spend_on_string(len(text))
    number = _LEADING_NUMBER.match(text.lstrip())
    return to_number(number[0]) if number else math.nan


def _parse_int(value: Any, radix: Any) -> Number:
    text = to_string(value)[:100].strip().lower()
    digits = text.lstrip("+-")
    base = to_integer(radix) or (16 if digits.startswith("0x") else 10)
    digits = digits.removeprefix("0x") if base == 16 else digits
    digits = digits[: len(digits) - len(digits.lstrip(DIGITS[:base]))]
    if not digits or not 2 <= base <= len(DIGITS):
        return math.nan
    return tidy(int(digits, base) * (-1 if text[0] == "-" else 1))


def _stringify(value: Any, _replacer: Any, space: Any) -> str:
    indent = (space if type(space) is str else " " * min(to_integer(space), 10))[:10] or None
    encoder = json.JSONEncoder(
        indent=indent,
        separators=(",", ": " if indent else ":"),
        ensure_ascii=False,
        default=lambda item: None if item is NULL else to_string(item),
    )
    pieces = []
    for piece in encoder.iterencode(detach(value)):
        spend(10 + len(piece) // 8)
        pieces.append(piece)
    spend_on_string(sum(map(len, pieces)))
    return "".join(pieces)


def _parse_json(value: Any) -> Any:
    text = to_string(value)
    spend(len(text))
    try:
        return _with_nulls(json.loads(text, parse_int=to_number, parse_float=to_number))
    except ValueError as error:
        raise PatternError(f"this text is not JSON: {error}") from None


def _with_nulls(value: Any) -> Any:
    if type(value) is dict:
        return {key: _with_nulls(item) for key, item in value.items()}
    return list(map(_with_nulls, value)) if type(value) is list else NULL if value is None else value


class _Collection(HostObject):
    """A Map, or a Set: a map from each item to itself."""

    def __init__(self, is_set: bool, source: Any) -> None:
        self.is_set = is_set
        self.pairs: dict[Any, tuple[Any, Any]] = {}
        items = [] if is_nullish(source) else to_list(source)
        for key, value in [(item, item) for item in items] if is_set else _pairs(items):
            self.put(key, value)

    def put(self, key: Any, value: Any) -> _Collection:
        spend(5)
        check_array_length(len(self.pairs))
        self.pairs[_identity(key)] = key, value
        return self

    def column(self, index: int | slice) -> list[Any]:
        spend(5 * len(self.pairs))
        return [list(pair)[index] for pair in self.pairs.values()]

    def get(self, key: str) -> Any:
        return len(self.pairs) if key == "size" else _COLLECTION_METHODS.get(key)

    def items(self) -> list[Any]:
        return self.column(0 if self.is_set else slice(2))


def _identity(value: Any) -> Any:
    return value if type(value) in (int, float, str) else (id(value),)


def _for_each_pair(collection: _Collection, function: Any) -> None:
    for key, value in collection.column(slice(2)):
        invoke(function, None, (value, key))


_COLLECTION_METHODS = natives(
    {
        "add": lambda this, item: this.put(item, item),
        "clear": lambda this: this.pairs.clear(),
        "delete": lambda this, key: this.pairs.pop(_identity(key), None) is not None,
        "entries": lambda this: this.column(slice(2)),
        "forEach": _for_each_pair,
        "get": lambda this, key: this.pairs.get(_identity(key), (None, None))[1],
        "has": lambda this, key: _identity(key) in this.pairs,
        "keys": lambda this: this.column(0),
        "set": lambda this, key, value: this.put(key, value),
        "values": lambda this: this.column(1),
    },
    this=(_Collection,),
)


def _is_finite_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def _always(value: Any) -> Function:
    return native(lambda: value)


def _error(name: str) -> Function:
    function = native(lambda message: {"name": name, "message": message or ""})
    function.name = name
    return function


def _date(*given: Any) -> dict[str, Any]:
    if given:
        raise PatternError("only new Date() is supported, with no argument")
    return dict(_DATE_METHODS)


_PARSERS = natives({"parseFloat": _parse_float, "parseInt": _parse_int})
_ARRAY = natives({"from": _array_from, "isArray": lambda value: type(value) is list, "of": lambda *items: list(items)})
_OBJECT = natives(
    {
        "assign": _assign,
        "create": lambda prototype: dict(entries(prototype)),
        "entries": lambda source: [list(entry) for entry in entries(source)],
        "freeze": lambda source: source,
        "fromEntries": lambda source: {to_string(key): value for key, value in _pairs(source)},
        "hasOwn": lambda source, key: to_string(key) in keys(source),
        "is": lambda left, right: strictly_equal(left, right) or (left != left and right != right),
        "keys": keys,
        "seal": lambda source: source,
        "values": lambda source: [value for _, value in entries(source)],
    }
)
_NUMBER = {
    **_PARSERS,
    "isFinite": native(_is_finite_number),
    "isInteger": native(lambda value: _is_finite_number(value) and value % 1 == 0),
    "isNaN": native(lambda value: type(value) is float and math.isnan(value)),
    "EPSILON": 2.0**-52,
    "MAX_VALUE": sys.float_info.max,
    "MIN_VALUE": math.ulp(0),
    "NaN": math.nan,
    "MAX_SAFE_INTEGER": SAFE_INTEGER - 1,
    "MIN_SAFE_INTEGER": 1 - SAFE_INTEGER,
    "NEGATIVE_INFINITY": -math.inf,
    "POSITIVE_INFINITY": math.inf,
}
_STRING = natives(
    {
        "fromCharCode": lambda *codes: well_formed("".join(chr(to_int32(code) % 2**16) for code in codes)),
        "fromCodePoint": lambda *codes: well_formed("".join(chr(to_integer(code)) for code in codes)),
    }
)
_JSON = natives({"parse": _parse_json, "stringify": _stringify})
_CLOCK = {"now": _always(0)}  # time stands still, so that a song is the same level each time
_EPOCH = {"getFullYear": 1970, "getDate": 1, "getDay": 4, "getMonth": 0, "getTime": 0, "valueOf": 0}
_EPOCH |= dict.fromkeys(("getHours", "getMinutes", "getSeconds", "getMilliseconds"), 0)
_EPOCH_TEXTS = {"toISOString": "1970-01-01T00:00:00.000Z", "toLocaleString": "1/1/1970, 12:00:00 AM"}
_EPOCH_TEXTS |= {"toLocaleDateString": "1/1/1970", "toLocaleTimeString": "12:00:00 AM"}
_DATE_METHODS = {name: _always(value) for name, value in (_EPOCH | _EPOCH_TEXTS).items()}

# Nothing in a song waits, so a promise is its own result, and what should follow it runs at once.
_PROMISE = natives({"all": to_list, "resolve": lambda value: value})
PROMISE_METHODS = natives(
    {"then": lambda result, follow: invoke(follow, None, (result,)), "catch": lambda result: result}, this=(object,)
)
ERRORS = {name: _error(name) for name in ("Error", "TypeError", "RangeError", "SyntaxError")}

SHARED: dict[str, Any] = {
    **_PARSERS,
    "undefined": None,
    "NaN": math.nan,
    "Infinity": math.inf,
    "Array": native(_array, statics=_ARRAY),
    "Boolean": native(is_true),
    "Date": native(_date, statics=_CLOCK),
    **ERRORS,
    "Map": native(lambda source: _Collection(False, source)),
    "Number": native(lambda value=0: to_number(value), statics=_NUMBER),
    "Object": native(lambda value: {} if is_nullish(value) else value, statics=_OBJECT),
    "RegExp": native(as_regex),
    "Set": native(lambda source: _Collection(True, source)),
    "String": native(lambda value="": to_string(value), statics=_STRING),
    "WeakMap": native(lambda source: _Collection(False, source)),
    "isFinite": native(lambda value: math.isfinite(to_number(value))),
    "isNaN": native(lambda value: math.isnan(to_number(value))),
    "structuredClone": native(detach),
}


def _apply(function: Any, this: Any, given: Any) -> Any:
    return invoke(function, this, [] if is_nullish(given) else to_list(given))


def _bind(function: Any, this: Any, *first: Any) -> Function:
    return native(lambda *rest: invoke(function, this, first + rest))


OBJECT_METHODS = natives(
    {"hasOwnProperty": lambda this, key: to_string(key) in fields_of(this), "toString": to_string},
    this=(dict, AccessorObject),
)
FUNCTION_METHODS = natives(
    {
        "apply": _apply,
        "bind": _bind,
        "call": lambda function, this, *given: invoke(function, this, given),
    },
    this=(object,),
)


# A song could change these objects, so it is made its own when it first names one.
CHANGEABLE: dict[str, Callable[[], dict[str, Any]]] = {
    "Math": lambda: _MATH | {"random": _random_numbers()},
    "JSON": _JSON.copy,
    "Promise": _PROMISE.copy,
    "performance": _CLOCK.copy,
}
