"""The editor's text as it lies on the screen: in rows, with gaps left for sliders, and in its colours."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from livebeat.language.syntax import classify
from livebeat.ui.code_layout import CodeLayout
from livebeat.ui.jam.drift import common_end, common_start

GAP_COLUMNS = 9
_GAP = "\0" * GAP_COLUMNS  # drawn as spaces, but no place to break a row
_BREAK_IN_CODE = "punctuation"  # the kind of a line break that is in no string or comment


class Kinds:
    """Classifies only as far as is asked, and after an edit only the lines whose kinds it can have changed."""

    def __init__(self) -> None:
        self._text = ""
        self._kinds: list[str] = []  # of its first lines

    def until(self, text: str, end: int) -> list[str]:
        """The kind of each character, at least up to `end`."""
        if text != self._text:
            self._follow(text)
        if end > len(self._kinds):
            start = self._fresh_start(len(self._kinds))
            self._kinds[start:] = classify(text[start : _line_end(text, end)])
        return self._kinds

    def context_start(self, text: str, offset: int) -> int:
        """The last start of a line up to `offset` that is in no string or comment."""
        self.until(text, offset)
        return self._fresh_start(offset)

    def _follow(self, text: str) -> None:
        """What comes after the changed lines is kept if they end in plain code, as they did before."""
        old, kinds = self._text, self._kinds
        start = self._fresh_start(min(common_start(old, text), len(kinds)))
        end = _line_end(old, len(old) - common_end(old[start:], text[start:]))
        is_bounded = end < len(kinds) and kinds[end - 1] == _BREAK_IN_CODE
        changed = classify(text[start : end + len(text) - len(old)]) if is_bounded else []
        kinds[start : end if changed[-1:] == [_BREAK_IN_CODE] else None] = changed
        self._text = text

    def _fresh_start(self, offset: int) -> int:
        while (offset := self._text.rfind("\n", 0, offset)) >= 0 and self._kinds[offset] != _BREAK_IN_CODE:
            pass
        return offset + 1


def _line_end(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)


class Sheet:
    """Offsets are those of the text. A gap stands just before the character at its offset."""

    def __init__(self, text: str, columns: int, gaps: tuple[int, ...] = ()) -> None:
        self.text, self.columns, self.gaps = text, columns, gaps
        self._shown = _GAP.join(text[start:end] for start, end in zip((0, *gaps), (*gaps, len(text)), strict=True))
        self._shown_gaps = [offset + index * GAP_COLUMNS for index, offset in enumerate(gaps)]
        self._layout = CodeLayout(self._shown, columns, whole=True)
        self.rows = self._layout.rows

    def place(self, offset: int) -> tuple[int, int]:
        """The row and the column."""
        shown = self._shown_at(offset)
        index = self._layout.row_of(shown)
        return index, self.rows[index].indent + shown - self.rows[index].start

    def offset_at(self, index: int, column: int) -> int:
        """The nearest to a row and a column."""
        if not 0 <= index < len(self.rows):
            return 0 if index < 0 else len(self.text)
        row = self.rows[index]
        goes_on = index + 1 < len(self.rows) and not self.rows[index + 1].line  # its end is the next row's start
        return self._offset_of(max(row.start, min(row.start + column - row.indent, row.end - goes_on)))

    def span(self, rows: range) -> tuple[int, int]:
        return self._offset_of(self.rows[rows[0]].start), self._offset_of(self.rows[rows[-1]].end)

    def pieces(self, start: int, end: int, rows: range) -> Iterator[tuple[int, int, str]]:
        """The row, column and characters of each part of a stretch of text that lies in these rows."""
        shown_end = end + GAP_COLUMNS * bisect_left(self.gaps, end)
        for index, column, first, last in self._layout.pieces(self._shown_at(start), shown_end, rows):
            yield index, column, self._shown[first:last]

    def characters(self, index: int, kinds: list[str]) -> tuple[str, tuple[str, ...]]:
        """A row's characters, and the kind of each."""
        start, end = self.rows[index][:2]
        code = self._shown[start:end]
        if "\0" in code:
            return code, tuple(kinds[self._offset_of(shown)] for shown in range(start, end))
        first = self._offset_of(start)
        return code, tuple(kinds[first : first + len(code)])

    def _shown_at(self, offset: int) -> int:
        return offset + GAP_COLUMNS * bisect_right(self.gaps, offset)

    def _offset_of(self, shown: int) -> int:
        passed = bisect_right(self._shown_gaps, shown)
        return max(shown - passed * GAP_COLUMNS, self.gaps[passed - 1]) if passed else shown
