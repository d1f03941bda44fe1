"""The ground and the ants on it, which follow from a seed.

The path runs straight up the middle. There is always a way along it, even for a player who knows only the next beat:

- Two neighbouring rows never have an ant on the path at once, so when one comes at you, the row ahead is free.
- Ants go at most in pairs and the march never dithers, so the row ahead is free within four beats.
- An obstacle has grass on both sides, from which its move clears it.
"""

from enum import Enum
from functools import cache, lru_cache
from itertools import accumulate, product
from typing import NamedTuple

from livebeat.chart.notes import Difficulty
from livebeat.compose.dice import Dice
from livebeat.rules.judging import Windows

FIELD_ROWS = 14
RING_CELLS = 12  # a row's ants walk round a ring
_MARCH_BEATS = 8
_SEEN_ROWS = 3  # a lesson begins this far before its field


class Ground(Enum):
    GRASS = "."
    ANTS = "a"
    CONTRARY_ANTS = "c"  # they go against the march
    SAND = "s"
    BROOK = "w"
    GUARDS = "g"


class Hardness(NamedTuple):
    windows: Windows
    harm: float  # the share of the life bar that a bite takes, on top of a miss's
    patience: int  # the beats that the flood allows for gaining a row
    back_steps: int  # in every eight beats
    ants: int  # in a ring, at first
    rows_of_ants: int  # between two strips of grass, at first
    fields_per_lesson: int
    top_speed: float


HARDNESS = {
    Difficulty.EASY: Hardness(Windows(40, 75, 125), 0.1, 14, 1, 3, 1, 2, 1.15),
    Difficulty.NORMAL: Hardness(Windows(40, 75, 110), 0.15, 10, 2, 4, 2, 2, 1.25),
    Difficulty.HARD: Hardness(Windows(35, 65, 95), 0.2, 7, 3, 5, 3, 1, 1.3),
    Difficulty.EXPERT: Hardness(Windows(30, 55, 80), 0.27, 6, 3, 6, 5, 1, 1.4),
}
# What each lesson brings, in the order of teaching.
LESSONS = (Ground.ANTS, Ground.SAND, Ground.BROOK, Ground.GUARDS, Ground.CONTRARY_ANTS)
_OBSTACLES = {Ground.SAND: ".ss.", Ground.BROOK: ".w.", Ground.GUARDS: ".gg."}


class Row(NamedTuple):
    ground: Ground
    ants: frozenset[int] = frozenset()  # the places of the march at which one is on the path

    @property
    def heading(self) -> int:
        """1 if forward is to the right."""
        return -1 if self.ground is Ground.CONTRARY_ANTS else 1

    def has_ant(self, place: int, column: int = 0) -> bool:
        """Columns count from the path to the right."""
        return (place - self.heading * column) % RING_CELLS in self.ants


class Field:
    """Any row and any beat is worked out from its number alone, so a run can go on for ever."""

    def __init__(self, seed: int, difficulty: Difficulty) -> None:
        self.seed = seed
        self.hardness = HARDNESS[difficulty]
        self._rows = lru_cache(maxsize=4)(self._lay)
        self._places = lru_cache(maxsize=8)(self._march)

    def row(self, number: int) -> Row:
        return self._rows(number // FIELD_ROWS)[number % FIELD_ROWS] if number >= 0 else Row(Ground.GRASS)

    def place(self, beat: int) -> int:
        """How far forward the ants have come, once they have stepped on this beat."""
        return self._places(beat // _MARCH_BEATS)[beat % _MARCH_BEATS] if beat >= 0 else beat + 1

    def march(self, beat: int) -> int:
        """1 if the ants step forward on this beat, -1 if back."""
        return self.place(beat) - self.place(beat - 1)

    def lessons_begun(self, row: int) -> tuple[Ground, ...]:
        return LESSONS[: (row + _SEEN_ROWS) // FIELD_ROWS // self.hardness.fields_per_lesson + 1]

    def lesson(self, row: int) -> Ground | None:
        """What is being taught to a player who has come so far."""
        return self._taught_in((row + _SEEN_ROWS) // FIELD_ROWS)

    def patience(self, row: int) -> int:
        """There is time to read during a lesson."""
        return self.hardness.patience + (8 if self.lesson(row) else 0)

    def _taught_in(self, field: int) -> Ground | None:
        lesson, practice = divmod(field, self.hardness.fields_per_lesson)
        return LESSONS[lesson] if lesson < len(LESSONS) and not practice else None

    def _march(self, stretch: int) -> tuple[int, ...]:
        backs = self.hardness.back_steps
        steps = Dice("march", self.seed, stretch).pick(_marches(backs))
        return tuple(accumulate(steps, initial=stretch * (_MARCH_BEATS - 2 * backs)))[1:]

    def _lay(self, field: int) -> tuple[Row, ...]:
        dice = Dice("field", self.seed, field)
        rows, ants = [Row(Ground.GRASS)], min(self.hardness.ants + field // 6, RING_CELLS // 2)
        for ground in map(Ground, self._plan(field, dice)[1:FIELD_ROWS]):
            marching = ground in (Ground.ANTS, Ground.CONTRARY_ANTS)
            rows.append(Row(ground, _ring(dice, ants, rows[-1].ants)) if marching else Row(ground))
        return tuple(rows)

    def _plan(self, field: int, dice: Dice) -> str:
        """A letter for each row. The first is grass."""
        known, taught = self.lessons_begun(field * FIELD_ROWS), self._taught_in(field)
        obstacles = [_OBSTACLES[ground] for ground in known if ground in _OBSTACLES]
        if taught in _OBSTACLES:
            plan = _OBSTACLES[taught] * 2
        else:
            plan = dice.pick(obstacles) if obstacles and not taught else "." if field else "..."
        kinds = "c" if taught is Ground.CONTRARY_ANTS else "aac" if Ground.CONTRARY_ANTS in known else "a"
        depth = min(self.hardness.rows_of_ants + field // 3, FIELD_ROWS)
        while len(plan) < FIELD_ROWS:
            plan += "".join(dice.pick(kinds) for _ in range(depth + dice.pick((0, 1)))) + "."
        return plan


@cache
def _marches(back_steps: int) -> list[tuple[int, ...]]:
    """None has a single step forward between two steps back, even where it meets the next."""
    marches = ((*steps, 1, 1) for steps in product((1, -1), repeat=_MARCH_BEATS - 2) if steps.count(-1) == back_steps)
    return [steps for steps in marches if (-1, 1, -1) not in zip(steps, steps[1:], steps[2:], strict=False)]


def _ring(dice: Dice, count: int, taken: frozenset[int]) -> frozenset[int]:
    """Up to `count` places that are not taken, and never three side by side."""
    ants: set[int] = set()
    free = [place for place in range(RING_CELLS) if place not in taken]
    while free and len(ants) < count:
        place = dice.pick(free)
        free.remove(place)
        beside = "".join("a" if (place + step) % RING_CELLS in ants or not step else " " for step in range(-2, 3))
        if "aaa" not in beside:
            ants.add(place)
    return frozenset(ants)
