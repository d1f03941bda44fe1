"""Where the pieces of one text are in a later one, however it came about: by typing, undo or another editor."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, takewhile
from operator import eq, itemgetter

_TOKEN = re.compile(r"\w+|\W")
# Matching is quadratic at worst. A stretch with more changed pieces than this counts as written anew.
_MOST_LINES, _MOST_TOKENS = 2000, 160
_LEAST_LIKENESS = 0.6

_Block = tuple[int, int, int]  # its offset in the old text, its offset in the new, and its length


class Drift:
    def __init__(self, old: str, new: str) -> None:
        self._blocks: list[_Block] = []
        for block in _blocks(old, new):
            start, moved, length = self._blocks[-1] if self._blocks else (-1, -1, 0)
            if block[:2] == (start + length, moved + length):
                self._blocks[-1] = start, moved, length + block[2]
            elif block[2]:
                self._blocks.append(block)
        self._length = len(new)

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """None if any of it was changed."""
        first, moved, length = self._block_at(start)
        return (start + moved - first, end + moved - first) if end <= first + length else None

    def near(self, offset: int) -> int:
        """The same place, or else the start of the change that took it away."""
        first, moved, length = self._block_at(offset)
        return min(moved + min(offset - first, length), self._length)

    def _block_at(self, offset: int) -> _Block:
        index = bisect_right(self._blocks, offset, key=itemgetter(0))
        return self._blocks[index - 1] if index else (0, 0, 0)


drift = lru_cache(maxsize=32)(Drift)


def common_start(old: str, new: str) -> int:
    """How many characters both begin with."""
    return bisect_left(range(len(old)), True, key=lambda index: not new.startswith(old[: index + 1]))


def common_end(old: str, new: str) -> int:
    return bisect_left(range(len(old)), True, key=lambda index: not new.endswith(old[-index - 1 :]))


def _blocks(old: str, new: str) -> Iterator[_Block]:
    """Whole lines at both ends are set aside at once, as most edits leave nearly all of a song alone."""
    head = old.rfind("\n", 0, common_start(old, new)) + 1
    same_end = common_end(old[head:], new[head:])
    tail = len(old) - (old.find("\n", len(old) - same_end) + 1 or len(old))
    middles = _line_blocks(old[head : len(old) - tail], new[head : len(new) - tail])
    yield 0, 0, head
    yield from ((head + start, head + moved, length) for start, moved, length in middles)
    yield len(old) - tail, len(new) - tail, tail


def _line_blocks(old: str, new: str) -> Iterator[_Block]:
    for same, start, end, moved, moved_end in _stretches(old.splitlines(True), new.splitlines(True), _MOST_LINES):
        if same:
            yield start, moved, end - start
            continue
        before, after = old[start:end].splitlines(True), new[moved:moved_end].splitlines(True)
        pairs = zip(before, after, strict=True) if len(before) == len(after) else [("".join(before), "".join(after))]
        for was, now in pairs:
            yield from ((start + first, moved + to, length) for first, to, length in _token_blocks(was, now))
            start, moved = start + len(was), moved + len(now)


@lru_cache(maxsize=1024)
def _token_blocks(old: str, new: str) -> list[_Block]:
    tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    # A line that was put in may begin as its neighbour does, so there the longest match counts before the ends.
    ends_first = old.count("\n") == new.count("\n") or max(map(len, tokens)) > _MOST_TOKENS
    stretches = _stretches(*tokens, _MOST_TOKENS, ends_first)
    blocks = [(start, moved, end - start) for same, start, end, moved, _ in stretches if same]
    # Lines that have little in common match only by chance, their two ends aside.
    is_alike = sum(length for *_, length in blocks) >= _LEAST_LIKENESS * min(len(old), len(new))
    return blocks if is_alike else [blocks[0], blocks[-1]]


def _stretches(
    old: list[str], new: list[str], most: int, ends_first: bool = True
) -> Iterator[tuple[bool, int, int, int, int]]:
    """Both texts from end to end: whether a stretch is the same, and its offsets in each."""
    head = sum(takewhile(bool, map(eq, old, new, strict=False))) * ends_first
    tail = sum(takewhile(bool, map(eq, reversed(old[head:]), reversed(new[head:]), strict=False))) * ends_first
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    old_at, new_at = (list(accumulate(map(len, pieces), initial=0))[head:] for pieces in (old, new))
    yield True, 0, old_at[0], 0, new_at[0]
    if ends_first and len(before) == len(after) == 1:
        yield False, old_at[0], old_at[len(before)], new_at[0], new_at[len(after)]
    elif max(len(before), len(after)) <= most:
        for tag, first, last, to, to_last in SequenceMatcher(None, before, after).get_opcodes():
            yield tag == "equal", old_at[first], old_at[last], new_at[to], new_at[to_last]
    yield True, old_at[len(before)], old_at[-1], new_at[len(after)], new_at[-1]
