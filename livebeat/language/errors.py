"""Mistakes and warnings, each with its place in a song's text."""

import difflib
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from livebeat.errors import UserError

if TYPE_CHECKING:
    from livebeat.language.source import Source

_MESSAGE_CHARACTERS = 400
_EXCERPT_CHARACTERS = 100


def printable(text: str) -> str:
    """The text with a mark in place of each character that a terminal would obey, such as an escape."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    return character if character.isprintable() else " " if character.isspace() else "\N{REPLACEMENT CHARACTER}"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known name, or nothing if none is near."""
    by_lower_case = {word.lower(): word for word in sorted(known)}
    nearest = difflib.get_close_matches(name[:60].lower(), by_lower_case, n=1, cutoff=0.65)
    return f"; did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""


class _RemarkError(Exception):
    """A message about one place in a song. Everything that it prints is safe in a terminal."""

    def __init__(self, message: str, source: Source, offset: int = 0) -> None:
        if len(message) > _MESSAGE_CHARACTERS:
            message = message[:_MESSAGE_CHARACTERS] + "…"
        super().__init__(message)
        self.message = printable(message)
        self.source = source
        self.file = printable(source.name)
        self.offset = max(0, min(offset, len(source.text)))
        self.line = source.text.count("\n", 0, self.offset) + 1
        self.column = self.offset - source.text.rfind("\n", 0, self.offset)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"

    def __reduce__(self) -> tuple[type[Self], tuple[str, Source, int]]:
        return type(self), (self.message, self.source, self.offset)

    def excerpt(self) -> str:
        """The line, or the part of a long one around the place, and a caret under it."""
        line = self.source.text[self.offset - self.column + 1 :].partition("\n")[0]
        first = max(0, min(self.column - _EXCERPT_CHARACTERS // 2, len(line) - _EXCERPT_CHARACTERS))
        shown = printable(line[first : first + _EXCERPT_CHARACTERS])
        return f"{shown}\n{' ' * sum(map(_cells, shown[: self.column - 1 - first]))}^"


def _cells(character: str) -> int:
    return 0 if unicodedata.combining(character) else 2 if unicodedata.east_asian_width(character) in "WF" else 1


class SongError(_RemarkError, UserError):
    """A song cannot be read, evaluated or queried."""


class SongWarning(_RemarkError):  # noqa: N818
    """A song plays, but probably not as its author meant. It is collected, never raised."""
