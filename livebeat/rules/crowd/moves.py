"""What each move does on the field. Time is in whole beats here; the judge and the solver both go by this."""

from enum import StrEnum
from typing import NamedTuple

from livebeat.rules.crowd.field import Field, Ground

_JUMP_ROWS = 2
_STOMP_ROWS = 3  # cleared ahead of the take-off


class Move(StrEnum):
    REST = "rest"
    STEP = "step"  # a tap on the beat
    DASH = "dash"  # a step, and a second tap before the next beat
    JUMP = "jump"  # the last beat's step, held through this beat
    STOMP = "stomp"  # a jump whose step came straight after a dash


class Chick(NamedTuple):
    row: int = 0
    furthest: int = 0
    idle: int = 0  # beats since it last got further
    cleared: range = range(0)  # the rows that the latest stomp emptied
    figure: tuple[Move, ...] = (Move.REST,) * 3  # the latest beats' moves; the last is this one's

    @property
    def move(self) -> Move:
        return self.figure[-1]

    @property
    def leap(self) -> Move | None:
        """What holding through this beat would be."""
        if self.figure[1:] != (Move.STEP, Move.REST):
            return None
        return Move.STOMP if self.figure[0] is Move.DASH else Move.JUMP


def begin_beat(field: Field, chick: Chick) -> Chick:
    row = chick.row - (field.row(chick.row).ground is Ground.SAND)
    return Chick(row, chick.furthest, chick.idle + 1, chick.cleared, (*chick.figure[1:], Move.REST))


def make(field: Field, chick: Chick, move: Move) -> Chick:
    """A dash is made after its step. A move that meets the brook or the guards stops short, unharmed."""
    row, cleared = chick.row, chick.cleared
    reach = 1
    if move in (Move.JUMP, Move.STOMP):
        reach = 0 if field.row(row).ground is Ground.SAND else _JUMP_ROWS
    if move is Move.STOMP:
        cleared = range(row - 1, row + _STOMP_ROWS + 1)
    row = next((ahead for ahead in range(row + reach, row, -1) if _has_room(field, ahead, cleared)), row)
    idle = 0 if row > chick.furthest else chick.idle
    return Chick(row, max(row, chick.furthest), idle, cleared, (*chick.figure[:2], move))


def meets_ant(field: Field, chick: Chick, beat: int) -> bool:
    return chick.row not in chick.cleared and field.row(chick.row).has_ant(field.place(beat))


def is_flooded(field: Field, chick: Chick) -> bool:
    return chick.idle > field.patience(chick.furthest)


def _has_room(field: Field, row: int, cleared: range) -> bool:
    ground = field.row(row).ground
    return ground is not Ground.BROOK and (ground is not Ground.GUARDS or row in cleared)
