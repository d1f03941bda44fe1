"""What a song says about itself in comments, such as `// @title Night Bus`. Reading it evaluates nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction  # not that of quicktions 1.24, which corrupts memory when it reads one digit
from typing import TYPE_CHECKING, Any

from livebeat.language.errors import SongError, printable
from livebeat.language.source import Source
from livebeat.language.syntax import comment_spans

if TYPE_CHECKING:
    from livebeat.pattern.core import Pattern

MAX_CYCLES = 10_000
MAX_BEATS = 256
_CREDIT_CHARACTERS = 200

_LINE = re.compile(r"[ \t*/]*+(.*)")
_TAG = re.compile(r"(?<!\S)@([A-Za-z]+)\b:?[ \t]*")
_QUOTED_TITLE = re.compile(r'"([^"]+)"(?:\s*(?:@|$)|\s+[\w(-])')  # and not a pattern that is commented out
_REMARK = re.compile(r"  [A-Za-z]")
_NUMBER = re.compile(r"[0-9]{1,9}(?:[./][0-9]{1,9})?")
_CREDITS = ("title", "by", "license")


@dataclass(frozen=True)
class Tags:
    title: str | None = None
    by: str | None = None
    license: str | None = None
    cycles: int | None = None
    beats: Fraction | None = None  # in a cycle
    play: tuple[str, ...] = ()
    lanes: Pattern | None = None
    offsets: dict[str, int] = field(default_factory=dict, compare=False)  # of each tag's value


def read_tags(source: Source) -> Tags:
    """Of a repeated tag the first counts, except that every `@by` and `@play` does."""
    values: dict[str, Any] = {}
    offsets: dict[str, int] = {}
    lists: dict[str, list[str]] = {"by": [], "play": []}
    for name, text, offset in _written_tags(source.text):
        if name in lists:
            lists[name] += [text] if name == "by" else text.replace(",", " ").split()
        elif name in offsets:
            continue
        elif name in _CREDITS:
            values[name] = _credit(text)
        elif name in _READERS:
            values[name] = _READERS[name](text, source, offset)
        offsets.setdefault(name, offset)
    by = _credit(", ".join(dict.fromkeys(filter(None, lists["by"]))))
    return Tags(**values, by=by, play=tuple(map(printable, dict.fromkeys(lists["play"]))), offsets=offsets)


def _written_tags(text: str) -> Iterator[tuple[str, str, int]]:
    """Each tag's name, value and the value's offset. In the middle of a sentence, only a credit is a tag."""
    first = True
    for comment in comment_spans(text):
        for line in _LINE.finditer(text, *comment):
            start, end = line.span(1)
            title = _QUOTED_TITLE.match(text, start, end) if first else None
            first = first and start == end
            if title:
                yield "title", title[1], title.start(1)
            tags = list(_TAG.finditer(line[1]))
            for tag, following in zip(tags, [*tags[1:], None], strict=False):
                if title or tags[0].start() == 0 or tag[1].lower() in _CREDITS:
                    value = line[1][tag.end() : following.start() if following else None]
                    yield tag[1].lower(), value.rstrip(), start + tag.end()


def _credit(text: str) -> str | None:
    return printable(text[:_CREDIT_CHARACTERS]) or None


def _number(text: str) -> Fraction:
    """The first word as a number, or 0 if it is none."""
    word = "".join(text.split()[:1])
    return Fraction(word) if _NUMBER.fullmatch(word) and not re.search("/0+$", word) else Fraction(0)


def _cycles(text: str, source: Source, offset: int) -> int:
    cycles = _number(text)
    if cycles.denominator != 1 or not 1 <= cycles <= MAX_CYCLES:
        raise SongError(f"@cycles takes a whole number from 1 to {MAX_CYCLES:,}, as in '@cycles 64'", source, offset)
    return int(cycles)


def _beats(text: str, source: Source, offset: int) -> Fraction:
    beats = _number(text)
    if not Fraction(1, MAX_BEATS) <= beats <= MAX_BEATS:
        message = f"@beats takes a number from 1/{MAX_BEATS} to {MAX_BEATS}, as in '@beats 4' or '@beats 14/3'"
        raise SongError(message, source, offset)
    return beats


def _lanes(text: str, source: Source, offset: int) -> Pattern:
    from livebeat.language.faults import reporting  # the pattern layer loads only for a song that needs it
    from livebeat.language.mini import parse_mini

    notation = _REMARK.split(text)[0]
    if not notation:
        raise SongError("@lanes takes lanes counted from 1, as in '@lanes 1 2 [3 4] 1'", source, offset)
    with reporting(source, offset):
        return parse_mini(notation, offset)


_READERS = {"cycles": _cycles, "beats": _beats, "lanes": _lanes}
