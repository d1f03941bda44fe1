"""The values that events carry, read as JavaScript reads them. A value is shared, so none is ever changed in place."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from quicktions import Fraction

from livebeat.pattern.errors import PatternError, check_count, spend, warn

Number = int | float

_DECIMAL = re.compile(r"[-+]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?|Infinity)")
_PREFIXED = re.compile(r"0(?:[xX][0-9a-fA-F]{1,13}|[bB][01]{1,53}|[oO][0-7]{1,17})")
SAFE_INTEGER = 2**53


class Null:
    """JavaScript's `null`. None is its `undefined`."""

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "null"


NULL = Null()


def is_nullish(value: Any) -> bool:
    return value is None or value is NULL


def tidy(number: float) -> Number:
    """A whole number as an int, so that it prints and indexes as one."""
    return int(number) if number % 1 == 0 and abs(number) < SAFE_INTEGER else float(number)


@lru_cache(maxsize=4096)
def parse_number(text: str) -> Number | None:
    if _DECIMAL.fullmatch(text):
        return tidy(float(text))
    return int(text, 0) if _PREFIXED.fullmatch(text) else None


def to_number(value: Any) -> Number:
    """NaN for what is no number."""
    if type(value) is int or type(value) is float:
        return value
    if isinstance(value, str):
        number = parse_number(value.strip() or "0")
        return math.nan if number is None else number
    if isinstance(value, bool | Fraction):
        return tidy(float(value))
    if isinstance(value, list) and len(value) < 2:
        return to_number(value[0]) if value else 0
    return 0 if value is NULL else math.nan


def finite(value: Any) -> Number:
    number = to_number(value)
    if not math.isfinite(number):
        raise PatternError(f"expected a number, not {describe(value)}")
    return number


def count(value: Any, what: str = "this count") -> int:
    """How many times to do something: rounded up, and within the limit."""
    number = finite(value)
    check_count(number, what)
    return math.ceil(number)


def round_half_up(number: float) -> Number:
    return math.floor(number + 0.5) if math.isfinite(number) else number


def int32(number: Number) -> int:
    return (int(number) + 2**31) % 2**32 - 2**31 if math.isfinite(number) else 0


def quotient(left: Number, right: Number) -> Number:
    return left / right if right else left * math.copysign(math.inf, right)


def remainder(left: Number, right: Number) -> Number:
    """It has the sign of `left`."""
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan


def power(base: Number, exponent: Number) -> Number:
    if abs(base) == 1 and not math.isfinite(exponent):
        return math.nan
    try:
        return tidy(math.pow(base, exponent))
    except OverflowError:
        return -math.inf if base < 0 and exponent % 2 == 1 else math.inf
    except ValueError:
        return math.inf if base == 0 else math.nan


def logarithm(number: Number, log: Callable[[float], float] = math.log) -> float:
    return log(number) if number > 0 else -math.inf if number == 0 else math.nan


def is_true(value: Any) -> bool:
    return bool(value) and value == value if not isinstance(value, list | dict) else True


def describe(value: Any) -> str:
    """A value as an error message names it."""
    if isinstance(value, str):
        return repr(value[:40])
    if isinstance(value, dict):
        return f"a control ({', '.join(map(str, list(value)[:4]))})"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, bool | Null):
        return str(value).lower()
    if isinstance(value, int | float | Fraction):
        return f"{float(value):g}".replace("nan", "NaN").replace("inf", "Infinity")
    return "nothing" if value is None else "a function" if callable(value) else "a pattern"


def paid_for(value: Any) -> Any:
    """A value that is about to be put inside another. Paying by size stops values that hold themselves twice over."""
    if type(value) in (dict, list, tuple):
        spend(1 + len(value) // 4)
        for item in value.values() if type(value) is dict else value:
            paid_for(item)
    return value


def as_controls(value: Any) -> dict[str, Any]:
    return value if type(value) is dict else {"value": value}


def merge(left: Any, right: Any, operate: Callable[[Any, Any], Any], site: int | None) -> Any:
    """Combines two plain values, or the controls that two values share."""
    if type(left) is not dict and type(right) is not dict:
        return operate(left, right)
    left, right = as_controls(left), as_controls(right)
    if len(right) == 1 and right.get("value") is not None:
        name = next(iter(left), "note")
        warn(f"a plain value does not change a control: wrap it, as in {name}(...)", site)
        return left
    merged = left | right
    for key in right:
        if key in left:
            merged[key] = operate(left[key], right[key])
    return merged


def expect_function(value: Any) -> Callable[..., Any]:
    if not callable(value):
        raise PatternError(f"expected a function, such as rev or x => x.fast(2), not {describe(value)}")
    return value  # type: ignore[no-any-return]
