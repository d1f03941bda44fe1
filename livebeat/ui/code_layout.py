"""A song's text broken into rows of a fixed number of columns."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

_HANGING_COLUMNS = 2


class Row(NamedTuple):
    start: int  # [start, end) in the text
    end: int
    indent: int  # columns before it, on a row that continues a line
    line: int  # from 1; 0 on a row that continues a line


def _break_before(text: str, start: int, end: int) -> int:
    """The best place to break text that cannot run past `end`: before a method, else after a space or a comma."""
    least = start + (end - start) // 2
    places = (text.rfind(").", least, end + 1) + 1, max(text.rfind(mark, least, end) for mark in " ,(") + 1)
    return next((place for place in places if place > start), end)


def wrap_rows(text: str, columns: int, whole: bool = False) -> Iterator[Row]:
    """Blanks at the end of a line or of the text get no room, unless the text is wanted `whole`."""
    trimmed = str if whole else str.rstrip
    start = 0
    for number, line in enumerate(trimmed(text).split("\n"), 1):
        end, indent = start + len(trimmed(line)), 0
        at = start
        while end - at > columns - indent:
            cut = _break_before(text, at, at + columns - indent)
            yield Row(at, cut, indent, number if at == start else 0)
            if at == start:
                indent = min(len(line) - len(line.lstrip()) + _HANGING_COLUMNS, columns // 3)
            at = cut
        yield Row(at, end, indent, number if at == start else 0)
        start += len(line) + 1


class CodeLayout:
    def __init__(self, text: str, columns: int, whole: bool = False) -> None:
        self.rows = list(wrap_rows(text, columns, whole))
        self._starts = [row.start for row in self.rows]

    def row_of(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def pieces(self, start: int, end: int, rows: range) -> Iterator[tuple[int, int, int, int]]:
        """The row, column, start and end of each part of a stretch of text that lies in these rows."""
        for index in range(max(self.row_of(start), rows.start), min(self.row_of(end - 1) + 1, rows.stop)):
            row = self.rows[index]
            first, last = max(start, row.start), min(end, row.end)
            if first < last:
                yield index, row.indent + first - row.start, first, last
