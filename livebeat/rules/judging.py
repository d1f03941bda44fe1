"""What goes into a judge and what comes out of it."""

import math
from enum import StrEnum
from typing import NamedTuple

from livebeat.chart.notes import Note


class Input(NamedTuple):
    sample: int  # song time, with the player's offset already taken off
    key: int  # the lane, or what the mode has in its place
    down: bool


class Judgement(StrEnum):
    PERFECT = "perfect"
    GREAT = "great"
    GOOD = "good"
    MISS = "miss"
    STRAY = "stray"  # a press with no note near
    HELD = "held"  # a hold kept to its end
    DROPPED = "dropped"  # a hold let go too soon


HITS = (Judgement.PERFECT, Judgement.GREAT, Judgement.GOOD)
# Each note gets exactly one of these.
NOTE_JUDGEMENTS = (*HITS, Judgement.MISS)


class Verdict(NamedTuple):
    sample: int  # when it was decided
    key: int
    judgement: Judgement
    note: Note | None = None
    error_ms: float | None = None  # of a hit, in real time; negative is early
    quality: float = 0.0  # from 0 to 1
    fault: str = ""  # why it is a miss, in modes that have several ways to miss
    harm: float = 0.0  # the share of the life bar that it takes, besides what its judgement does


class Windows(NamedTuple):
    """The largest error that each judgement allows, early or late."""

    perfect_ms: float = 40
    great_ms: float = 75
    good_ms: float = 125

    def judgement(self, error_ms: float) -> Judgement:
        return next((hit for hit, limit in zip(HITS, self, strict=True) if abs(error_ms) <= limit), Judgement.MISS)

    def quality(self, error_ms: float) -> float:
        """A bell over the error, flat only at its very top, so that there is something to gain inside Perfect."""
        share = max(abs(error_ms) / self.good_ms - 0.04, 0)
        return math.exp(-((share / 0.72) ** 2))


WINDOWS = Windows()
