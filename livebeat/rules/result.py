"""How a play went."""

import statistics
from dataclasses import dataclass
from typing import Self

from livebeat.rules.judging import NOTE_JUDGEMENTS, Judgement
from livebeat.rules.score import Score

# Each grade with the least accuracy that earns it.
GRADES = (("SS", 0.99), ("S", 0.95), ("A", 0.90), ("B", 0.80), ("C", 0.65), ("D", 0.0))
FAILED_GRADE = "F"


@dataclass(frozen=True)
class Result:
    points: int
    accuracy: float  # from 0 to 1
    max_combo: int
    counts: dict[Judgement, int]
    faults: dict[str, int]
    errors: tuple[tuple[int, float | None], ...]  # each note's sample and error in ms; None for a miss
    failed: bool = False

    @classmethod
    def of(cls, score: Score, failed: bool = False) -> Self:
        errors = score.errors()
        return cls(
            points=score.points,
            accuracy=score.accuracy if errors else 0.0,  # a running score starts from 100%, which is not yet earned
            max_combo=score.max_combo,
            counts={judgement: score.counts[judgement] for judgement in Judgement},
            faults=dict(score.faults),
            errors=errors,
            failed=failed,
        )

    @property
    def notes(self) -> int:
        return len(self.errors)

    @property
    def grade(self) -> str:
        return FAILED_GRADE if self.failed else next(grade for grade, least in GRADES if self.accuracy >= least)

    @property
    def full_combo(self) -> bool:
        return self.max_combo == self.notes > 0 and not self.counts[Judgement.DROPPED]

    @property
    def hit_errors_ms(self) -> list[float]:
        return [error for _, error in self.errors if error is not None]

    @property
    def mean_error_ms(self) -> float:
        return statistics.fmean(self.hit_errors_ms or [0.0])

    def report(self) -> dict[str, object]:
        """The judged part of `livebeat play --report`."""
        return {
            "notes": self.notes,
            "judgements": {judgement.value: self.counts[judgement] for judgement in NOTE_JUDGEMENTS},
            "accuracy": self.accuracy,
            "max_combo": self.max_combo,
            "mean_error_ms": self.mean_error_ms,
            "score": self.points,
            "grade": self.grade,
            "strays": self.counts[Judgement.STRAY],
            "dropped_holds": self.counts[Judgement.DROPPED],
            "faults": self.faults,
        }
