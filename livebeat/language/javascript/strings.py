"""The methods of strings and numbers, and the reading of string literals."""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import islice
from typing import Any

from livebeat.language.javascript.arrays import at, bounds
from livebeat.language.javascript.limits import spend, spend_on_array, spend_on_string
from livebeat.language.javascript.regexes import RegExp, as_regex, groups_of
from livebeat.language.javascript.values import invoke, join, natives, to_integer, to_string
from livebeat.pattern.errors import PatternError
from livebeat.pattern.values import NULL, Null, Number

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{((?:10|0)?[0-9a-fA-F]{1,4}|[0-9a-fA-F]{5})\}|(.))", re.S
)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_REFERENCE = re.compile(r"(\$[$&1-9])")
_ROUNDING = Context(prec=500, rounding=ROUND_HALF_UP)


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    return well_formed(_ESCAPE.sub(_escaped, text))


def _escaped(escape: re.Match[str]) -> str:
    return _ESCAPED.get(escape[4], escape[4]) if escape[4] else chr(int(escape[1] or escape[2] or escape[3], 16))


def well_formed(text: str) -> str:
    """Surrogate pairs joined and lone halves replaced, so that the text can be printed and stored."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _read(text: str) -> str:
    """For a method that takes time by the text's length."""
    spend_on_string(len(text))
    return text


def _place(index: Any, text: str, default: int = 0) -> int:
    return max(0, min(len(text), to_integer(index, default)))


def _character(text: str, index: Any) -> str:
    place = to_integer(index)
    return text[place] if 0 <= place < len(text) else ""


def _code(text: str, index: Any) -> Number:
    character = _character(text, index)
    return ord(character) if character else math.nan


def _substring(text: str, start: Any, end: Any) -> str:
    return _read(text[slice(*sorted((_place(start, text), _place(end, text, len(text)))))])


def _substr(text: str, start: Any, length: Any) -> str:
    first, _ = bounds(len(text), start, None)
    return _read(text[first : first + _place(length, text, len(text))])


def _last_index(text: str, wanted: Any) -> int:
    # Python searches backwards in quadratic time at worst, and forwards in linear time.
    part = _read(to_string(wanted))
    found = _read(text)[::-1].find(part[::-1])
    return found if found < 0 else len(text) - found - len(part)


def _split(text: str, separator: Any, most: Any) -> list[str]:
    if type(separator) is RegExp:
        parts = _split_at_matches(text, separator)
    else:
        parts = [text] if separator is None else list(text) if separator == "" else text.split(to_string(separator))
    spend_on_array(len(parts))
    spend_on_string(len(text))
    return parts[: to_integer(most, len(parts))]


def _split_at_matches(text: str, separator: RegExp) -> list[Any]:
    parts, start = [], 0
    for match in separator.matches(text):
        if match.end() > start and match.start() < len(text):
            parts += [text[start : match.start()], *match.groups()]
            start = match.end()
    return [*parts, text[start:]]


def _match(text: str, wanted: Any) -> list[Any] | Null:
    regex = as_regex(wanted)
    return [match[0] for match in regex.matches(text)] or NULL if regex.is_global else regex.first(text)


def _replace_matches(text: str, regex: RegExp, new: Any) -> str:
    pieces, start = [], 0
    for match in islice(regex.matches(text), None if regex.is_global else 1):
        groups = groups_of(match)
        written = invoke(new, None, [*groups, match.start(), text]) if callable(new) else _filled(new, groups)
        pieces += [text[start : match.start()], to_string(written)]
        start = match.end()
    return join([*pieces, text[start:]], "")


def _filled(template: Any, groups: list[Any]) -> str:
    """A replacement, with the match for $& and its groups for $1 to $9."""
    known = {"$$": "$", "$&": groups[0]} | {f"${number}": group for number, group in enumerate(groups[1:10], 1)}
    return join([known.get(piece, piece) for piece in _REFERENCE.split(to_string(template))], "")


def _repeat(text: str, count: Any) -> str:
    times = to_integer(count)
    if times < 0:
        raise PatternError("repeat takes a count of 0 or more")
    spend_on_string(len(text) * times)
    return text * times


def _padding(text: str, length: Any, filler: Any) -> str:
    missing = max(0, to_integer(length) - len(text))
    spend_on_string(len(text) + missing)
    unit = " " if filler is None else to_string(filler)
    return unit and (unit * (missing // len(unit) + 1))[:missing]


def _replacer(most: int) -> Callable[..., str]:
    def replace(text: str, old: Any, new: Any) -> str:
        if type(old) is RegExp:
            return _replace_matches(text, old, new)
        old = to_string(old)
        parts = text.split(old, most) if old else ["", text] if most == 1 else ["", *text, ""]
        spend(4 * len(parts) + len(text) // 8)
        pieces = parts[:1]
        for part in parts[1:]:
            pieces += [to_string(invoke(new, None, (old,)) if callable(new) else new), part]
        return join(pieces, "")

    return replace


STRING_METHODS = natives(
    {
        "at": at,
        "charAt": _character,
        "charCodeAt": _code,
        "codePointAt": _code,
        "concat": lambda text, *others: join([text, *others], ""),
        "endsWith": lambda text, end: text.endswith(_read(to_string(end))),
        "includes": lambda text, part: to_string(part) in _read(text),
        "indexOf": lambda text, part, start: _read(text).find(to_string(part), _place(start, text)),
        "lastIndexOf": _last_index,
        "localeCompare": lambda text, other: (_read(text) > to_string(other)) - (text < to_string(other)),
        "match": _match,
        "matchAll": lambda text, wanted: [groups_of(match) for match in as_regex(wanted).matches(text)],
        "padEnd": lambda text, length, filler: text + _padding(text, length, filler),
        "padStart": lambda text, length, filler: _padding(text, length, filler) + text,
        "repeat": _repeat,
        "replace": _replacer(1),
        "replaceAll": _replacer(-1),
        "search": lambda text, wanted: next((match.start() for match in as_regex(wanted).matches(text)), -1),
        "slice": lambda text, start, end: _read(text[slice(*bounds(len(text), start, end))]),
        "split": _split,
        "startsWith": lambda text, part, start: text.startswith(_read(to_string(part)), _place(start, text)),
        "substr": _substr,
        "substring": _substring,
        "toLowerCase": lambda text: _read(text.lower()),
        "toString": to_string,
        "toUpperCase": lambda text: _read(text.upper()),
        "trim": lambda text: _read(text).strip(),
        "trimEnd": lambda text: _read(text).rstrip(),
        "trimStart": lambda text: _read(text).lstrip(),
        "valueOf": to_string,
    },
    this=(str,),
)


def _to_fixed(number: Number, digits: Any) -> str:
    places = to_integer(digits)
    if not 0 <= places <= 100:
        raise PatternError("toFixed takes 0 to 100 digits")
    if not abs(number) < 1e21:
        return to_string(number)
    spend(10)
    return format(Decimal(number).quantize(Decimal(1).scaleb(-places), context=_ROUNDING), "f")


def _in_base(number: Number, radix: Any) -> str:
    base = to_integer(radix, 10)
    if base == 10 or not math.isfinite(number):
        return to_string(number)
    if not 2 <= base <= len(DIGITS) or number % 1:
        raise PatternError("toString writes a whole number in a base from 2 to 36")
    rest, digits = abs(int(number)), ""
    while rest or not digits:
        spend(2)
        rest, digit = divmod(rest, base)
        digits = DIGITS[digit] + digits
    return "-" * (number < 0) + digits


NUMBER_METHODS = natives({"toFixed": _to_fixed, "toString": _in_base, "valueOf": lambda number: number}, (int, float))
