"""Editing a song's text, with no screen. prompt_toolkit's Buffer holds the text, the selection and the history."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from livebeat.errors import UserError
from livebeat.language.source import MAX_CHARACTERS, source_from_text
from livebeat.ui.jam.drift import drift
from livebeat.ui.jam.sheet import Kinds, Sheet

INDENT = "  "
_COMMENT = re.compile(r"\s*(// ?)")
_BRACKET_REACH = 3000  # characters

Splice = tuple[int, int, str]  # what takes the place of [start, end)


def spliced(text: str, splices: Sequence[Splice]) -> str:
    """The splices are in order and do not overlap."""
    ends = [0, *(end for _, end, _ in splices)]
    return (
        "".join(text[end:start] + new for end, (start, _, new) in zip(ends, splices, strict=False)) + text[ends[-1] :]
    )


class Editor:
    def __init__(self, text: str = "", gaps: Callable[[str], tuple[int, ...]] = lambda text: ()) -> None:
        """`gaps` tells where a text needs room for sliders."""
        self.columns, self.page_rows = 80, 20  # of the view
        self.kinds = Kinds()
        self._gaps = gaps
        self._buffer = Buffer(document=Document(text, 0), multiline=True)
        self._sheet = Sheet("", 0)
        self._run: str | None = None  # changes of one kind in a row are undone together
        self._goal_column: int | None = None

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def cursor(self) -> int:
        return self._buffer.cursor_position

    @property
    def anchor(self) -> int:
        """The end of the selection that stays put."""
        state = self._buffer.selection_state
        return state.original_cursor_position if state else self.cursor

    @property
    def selection(self) -> tuple[int, int]:
        return self._buffer.document.selection_range()

    @property
    def sheet(self) -> Sheet:
        wanted = self.text, self.columns, self._gaps(self.text)
        if wanted != (self._sheet.text, self._sheet.columns, self._sheet.gaps):
            self._sheet = Sheet(*wanted)
        return self._sheet

    @property
    def brackets(self) -> tuple[int, ...]:
        """The bracket at the cursor and its partner, or nothing."""
        return _brackets(self.text, self.cursor)

    def select(self, anchor: int, cursor: int) -> None:
        self._place(anchor, cursor)
        self.end_step()

    def move_to(self, offset: int, extend: bool = False) -> None:
        self.select(self.anchor if extend else offset, offset)

    def step(self, way: int, extend: bool = False) -> None:
        """One character to the left (-1) or the right (1), or to that end of a selection."""
        start, end = self.selection
        self.move_to(self.cursor + way if extend or start == end else start if way < 0 else end, extend)

    def step_word(self, way: int, extend: bool = False) -> None:
        self.move_to(self._word_edge(way), extend)

    def step_rows(self, rows: int, extend: bool = False) -> None:
        row, column = self.sheet.place(self.cursor)
        column = column if self._goal_column is None else self._goal_column
        self.move_to(self.sheet.offset_at(row + rows, column), extend)
        self._goal_column = column

    def step_line(self, way: int, extend: bool = False) -> None:
        """To the end of the line, or to its first word and from there to its margin."""
        document = self._buffer.document
        home = document.get_start_of_line_position(after_whitespace=True) or document.get_start_of_line_position()
        self.move_to(self.cursor + (home if way < 0 else document.get_end_of_line_position()), extend)

    def word_at(self, offset: int) -> tuple[int, int]:
        start, end = Document(self.text, offset).find_boundaries_of_current_word()
        return offset + start, offset + end

    def line_at(self, offset: int) -> tuple[int, int]:
        """With its line break."""
        return self.text.rfind("\n", 0, offset) + 1, self.text.find("\n", offset) + 1 or len(self.text)

    def type(self, characters: str) -> None:
        """Each word, with the spaces after it, is one step of undo."""
        if self.text[self.cursor - 1 : self.cursor].isspace() and not characters.isspace():
            self.end_step()
        self.insert(characters, "typing")

    def insert(self, characters: str, run: str | None = None) -> None:
        """In place of the selection. Raises UserError if the song would be too long."""
        plain = source_from_text(f" {characters}").text[1:]  # with the space, an address is not taken for a link
        self.splice([(*self.selection, plain.replace("\0", ""))], run, collapse=True)

    def new_line(self) -> None:
        start = self.selection[0]
        before = self.text[self.line_at(start)[0] : start]
        margin = before[: len(before) - len(before.lstrip())]
        inner = INDENT if before.rstrip().endswith(("(", "[", "{")) else ""
        closes = inner and self.text.startswith((")", "]", "}"), self.selection[1])
        self.insert(f"\n{margin}{inner}" + (f"\n{margin}" if closes else ""))
        self.move_to(start + 1 + len(margin + inner))

    def delete(self, way: int, word: bool = False) -> None:
        """The selection, or else a character or a word to the left (-1) or the right (1)."""
        start, end = self.selection
        if start == end:
            start, end = sorted((start, self._word_edge(way) if word else max(0, min(start + way, len(self.text)))))
        self.splice([(start, end, "")], None if word else "deleting", collapse=True)

    def copied(self) -> str:
        """The selection, or else the cursor's line."""
        return self.text[slice(*self._taken())]

    def cut(self) -> None:
        self.splice([(*self._taken(), "")], collapse=True)

    def indent(self) -> None:
        if self.anchor == self.cursor:
            self.insert(INDENT, "typing")
        else:
            self.splice([(start, start, INDENT) for start, line in self._lines() if line])

    def dedent(self) -> None:
        margins = ((start, min(len(line) - len(line.lstrip()), len(INDENT))) for start, line in self._lines())
        self.splice([(start, start + margin, "") for start, margin in margins])

    def toggle_comment(self) -> None:
        lines = [(start, line) for start, line in self._lines() if line.strip()] or self._lines()[:1]
        marks = [(start, mark) for start, line in lines if (mark := _COMMENT.match(line))]
        if len(marks) == len(lines):
            self.splice([(start + mark.start(1), start + mark.end(1), "") for start, mark in marks])
        else:
            margin = min(len(line) - len(line.lstrip()) for _, line in lines)
            self.splice([(start + margin, start + margin, "// ") for start, _ in lines])

    def duplicate_lines(self) -> None:
        lines = self._lines()
        self.splice([(lines[0][0], lines[0][0], "".join(f"{line}\n" for _, line in lines))])

    def replace_all(self, text: str) -> None:
        """One step of undo. The cursor stays by the code that it was at."""
        cursor = drift(self.text, text).near(self.cursor)
        self.splice([(0, len(self.text), text)])
        self.move_to(cursor)

    def splice(self, splices: Sequence[Splice], run: str | None = None, collapse: bool = False) -> None:
        """Changes the text under the selection, or with `collapse` leaves the cursor after the last change."""
        text = spliced(self.text, splices)
        if len(text) > MAX_CHARACTERS:
            raise UserError(f"that would make the song longer than the limit of {MAX_CHARACTERS:,} characters")
        ends = [splices[-1][1]] * 2 if collapse else [self.anchor, self.cursor]
        anchor, cursor = (_moved(offset, splices) for offset in ends)
        if text != self.text:
            if run is None or run != self._run or (collapse and self.anchor != self.cursor):
                self._buffer.save_to_undo_stack()
            self._buffer.document = Document(text, cursor)
            self._run, self._goal_column = run, None
        self._place(anchor, cursor)

    def end_step(self) -> None:
        self._run = self._goal_column = None

    def undo(self) -> None:
        self._buffer.undo()
        self.end_step()

    def redo(self) -> None:
        self._buffer.redo()
        self.end_step()

    def _place(self, anchor: int, cursor: int) -> None:
        self._buffer.cursor_position = anchor
        self._buffer.start_selection()
        self._buffer.cursor_position = cursor

    def _word_edge(self, way: int) -> int:
        document = self._buffer.document
        if way < 0:
            return self.cursor + (document.find_previous_word_beginning() or -self.cursor)
        ahead = document.find_next_word_ending(include_current_position=True)
        return self.cursor + ahead if ahead else len(self.text)

    def _taken(self) -> tuple[int, int]:
        return self.line_at(self.cursor) if self.anchor == self.cursor else self.selection

    def _lines(self) -> list[tuple[int, str]]:
        """The offset and the text of each line that the selection touches."""
        start, end = self.selection
        start, end = self.line_at(start)[0], self.line_at(max(start, end - 1))[1]
        lines = []
        for line in self.text[start:end].removesuffix("\n").split("\n"):
            lines.append((start, line))
            start += len(line) + 1
        return lines


def _moved(offset: int, splices: Sequence[Splice]) -> int:
    before = ((start, end, new) for start, end, new in splices if start < offset or end == offset)
    return offset + sum(len(new) - (min(end, offset) - start) for start, end, new in before)


@lru_cache(maxsize=1)
def _brackets(text: str, cursor: int) -> tuple[int, ...]:
    for at in (cursor - 1, cursor):
        if 0 <= at < len(text) and text[at] in "()[]{}<>" and text[at - 1 : at + 1] != "=>":
            reach = at - _BRACKET_REACH, at + _BRACKET_REACH
            if distance := Document(text, at).find_matching_bracket_position(*reach):
                return at, at + distance
    return ()
