"""Lays music out as Strudel code, in lines that fit beside the highway."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from livebeat.compose.melody import BAR_STEPS, Note

COLUMNS = 64
_BETWEEN_CALLS = re.compile(r"(?<=\))(?=\.)|(?=\.pick)")


def bar_of(notes: Sequence[Note]) -> str:
    """In mini-notation, with the smallest weights that give the rhythm."""
    parts: list[tuple[object, int]] = []
    end = 0
    for step, length, degree in notes:
        parts += [("~", step - end), (degree, length)]
        end = step + length
    parts.append(("~", BAR_STEPS - end))
    unit = math.gcd(*(length for _, length in parts))
    return " ".join(f"{word}@{length // unit}" if length > unit else str(word) for word, length in parts if length)


def grouped(bar: str) -> str:
    return f"[{bar}]" if re.search("[ ,*]", bar) else bar


def one_a_cycle(bars: Iterable[object]) -> list[str]:
    """The words of a pattern that plays these bars in turn."""
    runs = [(grouped(str(bar)), len(list(same))) for bar, same in groupby(bars)]
    words = [f"{bar}!{count}" if count > 1 else bar for bar, count in runs]
    words[0] = f"<{words[0]}"
    words[-1] += ">"
    return words


def constant(name: str, words: Sequence[str]) -> str:
    """A named pattern. A line may break between its words, and then it needs backticks."""
    line = f'const {name} = "{" ".join(words)}"'
    if len(line) <= COLUMNS:
        return line
    return _filled([f"const {name} = `{words[0]}", *(f" {word}" for word in words[1:-1]), f" {words[-1]}`"])


def statement(code: str) -> str:
    return _filled(_BETWEEN_CALLS.split(code))


def ordered(sections: Sequence[Sequence[str]], bars: int) -> str:
    """Code that plays each section's patterns, which share its `bars` equally."""
    choices = sorted({code: None for section in sections for code in section}, key=lambda code: code != '"~"')
    if len(choices) == 1:
        return choices[0]
    row = " ".join(grouped(" ".join(str(choices.index(code)) for code in section)) for section in sections)
    return f'"<{row}>/{bars}".pick([{", ".join(choices)}])'


def _filled(pieces: Sequence[str]) -> str:
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if len(lines[-1]) + len(piece) <= COLUMNS:
            lines[-1] += piece
        else:
            lines.append(f"  {piece.lstrip()}")
    return "\n".join(lines)
