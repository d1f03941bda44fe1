"""JavaScript's values as Python holds them, and the conversions among them.

None is `undefined`, and NULL is `null`. A number is an int while it is whole and exact as a double, else a float.
"""

import inspect
import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from quicktions import Fraction

from livebeat.language.javascript.limits import spend, spend_on_array, spend_on_string
from livebeat.pattern import values
from livebeat.pattern.errors import PatternError
from livebeat.pattern.values import NULL, SAFE_INTEGER, Number, int32, is_nullish

Invoke = Callable[[Any, Sequence[Any]], Any]  # takes `this` and the arguments
Kinds = tuple[type, ...]

_STEPS_PER_HOST_CALL = 10


class Function:
    """A function of a song or of the library. The song's own code uses `invoke`; the pattern layer calls it."""

    __slots__ = ("invoke", "length", "name", "statics")

    def __init__(self, invoke: Invoke, length: int = 0, name: str = "", statics: dict[str, Any] | None = None) -> None:
        self.invoke = invoke
        self.length = length
        self.name = name
        self.statics = statics  # shared among songs, so never written

    def __call__(self, *arguments: Any) -> Any:
        # Events share their values, so the song is given copies to change, and keeps no hold on its result.
        result = self.invoke(None, [detach(value) if type(value) in _NESTED else value for value in arguments])
        return detach(result) if type(result) in _NESTED else result


class HostObject:
    """An object whose properties are computed. Nothing but these methods is in a song's reach."""

    __slots__ = ()

    def get(self, key: str) -> Any:
        raise NotImplementedError

    def set(self, key: str, value: Any) -> None:
        raise PatternError(f"'{key}' cannot be changed here")

    def items(self) -> list[Any] | None:
        """What `for of` and `...` give, if they apply."""
        return None


class AccessorObject(HostObject):
    """An object that was written with a getter or a setter."""

    __slots__ = ("accessors", "fields")

    def __init__(self, fields: dict[str, Any], accessors: dict[tuple[str, str], Any]) -> None:
        self.fields = fields  # the keys of the accessors too, for their order
        self.accessors = accessors  # by "get" or "set", and the key

    def get(self, key: str) -> Any:
        getter = self.accessors.get(("get", key))
        return invoke(getter, self, ()) if getter else self.fields.get(key)

    def set(self, key: str, value: Any) -> None:
        if setter := self.accessors.get(("set", key)):
            invoke(setter, self, (value,))
        else:
            self.fields[key] = value

    def delete(self, key: str) -> None:
        self.fields.pop(key, None)
        self.accessors = {name: function for name, function in self.accessors.items() if name[1] != key}

    def snapshot(self) -> dict[str, Any]:
        return {key: self.get(key) for key in list(self.fields)}


_NESTED = frozenset((list, tuple, dict, AccessorObject))


def detach(value: Any) -> Any:
    """A deep copy, paid for by its size: a structure that holds itself, or one part many times, goes no further.

    Undefined properties are left out, as they are no controls.
    """
    if type(value) is AccessorObject:
        value = value.snapshot()
    if type(value) is dict:
        spend(len(value) + 4)
        return {key: detach(item) if type(item) in _NESTED else item for key, item in value.items() if item is not None}
    if type(value) in _NESTED:
        spend(len(value) + 4 + sum([len(item) for item in value if type(item) is str]) // 32)
        return [detach(item) if type(item) in _NESTED else item for item in value]
    return value


def for_host(arguments: Sequence[Any]) -> list[Any]:
    """Arguments as they leave the song's code for the pattern layer."""
    spend(_STEPS_PER_HOST_CALL + len(arguments))
    return [detach(value) if type(value) in _NESTED else value for value in arguments]


def invoke(function: Any, this: Any, arguments: Sequence[Any]) -> Any:
    if type(function) is Function:
        return function.invoke(this, arguments)
    if not callable(function):
        raise PatternError(f"expected a function, but found {describe(function)}")
    return detach(function(*for_host(arguments)))


def native(function: Callable[..., Any], this: Kinds = (), statics: dict[str, Any] | None = None) -> Function:
    """A Python function for songs: missing arguments are None or its defaults, and extra ones are dropped.

    With `this`, it is a method of those kinds of value, and takes one first.
    """
    code = function.__code__
    count = code.co_argcount - inspect.ismethod(function)
    most = None if code.co_flags & inspect.CO_VARARGS else count
    least = count - len(function.__defaults__ or ())

    def call(owner: Any, arguments: Sequence[Any]) -> Any:
        spend(3 + len(arguments))
        if this and not isinstance(owner, this):
            raise PatternError(f"this method cannot be used on {describe(owner)}")
        given = (owner, *arguments) if this else arguments
        return function(*given[:most], *[None] * (least - len(given)))

    return Function(call, least - bool(this), statics=statics)


def natives(table: dict[str, Callable[..., Any]], this: Kinds = ()) -> dict[str, Function]:
    return {name: native(function, this) for name, function in table.items()}


def to_number(value: Any) -> Number:
    kind = type(value)
    if kind is str or kind is list:
        value = to_string(value)
        spend_on_string(len(value))
    return values.to_number(value)


def to_integer(value: Any, default: int = 0) -> int:
    """Truncated, with the infinities as very large numbers."""
    number = default if value is None else to_number(value)
    return int(max(-SAFE_INTEGER, min(SAFE_INTEGER, number))) if number == number else 0


def to_int32(value: Any) -> int:
    return int32(to_number(value))


def number_to_string(number: Number) -> str:
    if not math.isfinite(number):
        return "NaN" if number != number else "Infinity" if number > 0 else "-Infinity"
    if number == 0:
        return "0"
    spend(8)
    shortest = Decimal(repr(number)).normalize()
    return format(shortest, "f" if 1e-6 <= abs(number) < 1e21 else "e")


def to_string(value: Any) -> str:
    kind = type(value)
    if kind is str or kind is int or value is NULL:
        return str(value)
    if kind is float or kind is Fraction:
        return number_to_string(float(value))
    if kind is bool:
        return "true" if value else "false"
    if kind is list:
        return join(value, ",")
    return "undefined" if value is None else "function" if callable(value) else "[object Object]"


def join(items: list[Any], separator: str) -> str:
    spend(2 * len(items) + 8)
    parts = ["" if is_nullish(item) else to_string(item) for item in items]
    spend_on_string(sum(map(len, parts)) + len(separator) * max(0, len(parts) - 1))
    return separator.join(parts)


def to_list(value: Any) -> list[Any]:
    """A new list of what `...value` gives."""
    items = value if type(value) in (list, str) else value.items() if isinstance(value, HostObject) else None
    if items is None:
        raise PatternError(f"expected an array, but found {describe(value)}")
    spend_on_array(len(items))
    return list(items)


def as_index(key: Any) -> int | None:
    """The place in an array that a key names, if any."""
    if type(key) is not int:
        text = to_string(key)
        key = int(text) if len(text) < 10 and text.isascii() and text.isdigit() and str(int(text)) == text else -1
    return key if key >= 0 else None


def entries(value: Any) -> Iterable[tuple[str, Any]]:
    """An object's own properties, in JavaScript's order: those named by whole numbers come first, rising."""
    if isinstance(value, AccessorObject):
        value = value.snapshot()
    if type(value) not in (dict, list, str):
        return ()
    spend(3 * len(value))
    if type(value) is not dict:
        return [(str(index), item) for index, item in enumerate(value)]
    numbered = [key for key in value if key.isdigit() and as_index(key) is not None]
    ordered = dict.fromkeys(sorted(numbered, key=int)) | value
    return ordered.items()


def fields_of(value: Any) -> Any:
    """An object's own keys as a dict, with no getter run. Any other value is itself."""
    return value.fields if isinstance(value, AccessorObject) else value


def keys(value: Any) -> list[str]:
    return [key for key, _ in entries(fields_of(value))]


def type_of(value: Any) -> str:
    return _TYPE_NAMES.get(type(value)) or ("function" if callable(value) else "object")


_TYPE_NAMES = {int: "number", float: "number", str: "string", bool: "boolean", type(None): "undefined"}


def describe(value: Any) -> str:
    """A value as a message names it."""
    kind = type(value)
    if kind is str:
        return f"the plain text '{value[:30]}'"
    if kind in (int, float, Fraction):
        return f"the number {to_string(value)}"
    if is_nullish(value) or kind is bool:
        return to_string(value)
    if callable(value):
        return "a function"
    return "an array" if kind is list else "an object" if kind is dict or isinstance(value, HostObject) else "a pattern"
