"""Searches the moves for a way across. It knows nothing of how the field was laid."""

import heapq
from collections.abc import Collection, Iterator
from itertools import count

from livebeat.rules.crowd.field import Field
from livebeat.rules.crowd.moves import Chick, Move, begin_beat, is_flooded, make, meets_ant


def find_way(
    field: Field, chick: Chick, beat: int, goal_row: int, moves: Collection[Move] = tuple(Move)
) -> list[Move] | None:
    """A move for each beat from `beat` on that brings the chick to a row unharmed, or None if no such moves exist.

    `chick` is as it was before that beat began. The flood ends every way that stalls, so the search always ends.
    """
    order = count()
    ways: list[tuple[int, int, Chick, tuple[Move, ...]]] = [(0, next(order), chick, ())]
    seen = set()
    while ways:
        _, _, chick, way = heapq.heappop(ways)
        if chick.row >= goal_row:
            return list(way)
        for after in _unharmed(field, chick, beat + len(way)):
            if after.move in moves and (after, len(way)) not in seen:
                seen.add((after, len(way)))
                heapq.heappush(ways, (len(way) - 2 * after.row, next(order), after, (*way, after.move)))
    return None


def play_beat(field: Field, chick: Chick, move: Move) -> Chick:
    """Where a whole beat with this move leads, harmed or not."""
    chick = begin_beat(field, chick)
    if move is Move.DASH:
        chick = make(field, chick, Move.STEP)
    return chick if move is Move.REST else make(field, chick, move)


def _unharmed(field: Field, chick: Chick, beat: int) -> Iterator[Chick]:
    chick = begin_beat(field, chick)
    if is_flooded(field, chick):
        return
    stepped = make(field, chick, Move.STEP)
    outcomes = [chick, stepped]
    if not meets_ant(field, stepped, beat):
        outcomes.append(make(field, stepped, Move.DASH))
    if leap := chick.leap:
        outcomes.append(make(field, chick, leap))
    yield from (after for after in outcomes if not meets_ant(field, after, beat))
