"""Points, combo, accuracy and life, as they follow from the verdicts."""

import math
import struct
from collections import Counter
from typing import NamedTuple

from livebeat.rules.judging import NOTE_JUDGEMENTS, Judgement, Verdict
from livebeat.rules.spool import Spool

COMBO_PER_MULTIPLIER = 10
MAX_MULTIPLIER = 4
_NOTE_ERROR = struct.Struct("<qf")  # a note's sample, and its error in ms: NaN for a miss


class _Effect(NamedTuple):
    points: int  # at full quality, before the multiplier
    weight: float  # in the accuracy
    combo: int | None  # what it adds; None breaks it
    life: float


_EFFECTS = {
    Judgement.PERFECT: _Effect(100, 1, 1, 0.015),
    Judgement.GREAT: _Effect(100, 1, 1, 0.01),
    Judgement.GOOD: _Effect(100, 1, 1, 0),
    Judgement.MISS: _Effect(0, 1, None, -0.07),
    Judgement.STRAY: _Effect(0, 0.25, None, -0.02),
    Judgement.HELD: _Effect(50, 0.5, 0, 0.01),
    Judgement.DROPPED: _Effect(0, 0.5, None, -0.04),
}


class Score:
    def __init__(self) -> None:
        self.points = 0
        self.combo = 0
        self.max_combo = 0
        self.life = 1.0
        self.emptied_at: int | None = None  # the sample at which the life bar first ran out
        self.counts: Counter[Judgement] = Counter()
        self.faults: Counter[str] = Counter()
        self._errors = Spool()
        self._earned = 0.0
        self._possible = 0.0

    @property
    def multiplier(self) -> int:
        return min(1 + self.combo // COMBO_PER_MULTIPLIER, MAX_MULTIPLIER)

    @property
    def accuracy(self) -> float:
        """From 0 to 1, over what has been judged so far."""
        return self._earned / self._possible if self._possible else 1.0

    def errors(self) -> tuple[tuple[int, float | None], ...]:
        """Each note's sample and error in ms; None for a miss."""
        packed = _NOTE_ERROR.iter_unpack(bytes(self._errors))
        return tuple((sample, None if math.isnan(error_ms) else error_ms) for sample, error_ms in packed)

    def add(self, verdict: Verdict) -> None:
        effect = _EFFECTS[verdict.judgement]
        self.counts[verdict.judgement] += 1
        if verdict.fault:
            self.faults[verdict.fault] += 1
        self.points += round(effect.points * verdict.quality) * self.multiplier
        self._earned += effect.weight * verdict.quality
        self._possible += effect.weight
        self.combo = 0 if effect.combo is None else self.combo + effect.combo
        self.max_combo = max(self.max_combo, self.combo)
        self.life = min(max(self.life + effect.life - verdict.harm, 0.0), 1.0)
        if self.life == 0 and self.emptied_at is None:
            self.emptied_at = verdict.sample
        if verdict.judgement in NOTE_JUDGEMENTS:
            error_ms = math.nan if verdict.error_ms is None else verdict.error_ms
            self._errors.append(_NOTE_ERROR.pack((verdict.note or verdict).sample, error_ms))
