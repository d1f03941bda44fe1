"""What the rules of every mode have in common."""

from abc import ABC, abstractmethod
from collections import deque

from livebeat.chart.notes import Note
from livebeat.rules.judging import WINDOWS, Input, Judgement, Verdict, Windows
from livebeat.rules.score import Score
from livebeat.schedule.cue import RATE

RECENT_VERDICTS = 256


class Rules(ABC):
    """A mode's judge.

    Inputs and `advance` come in time order. The verdicts depend on the inputs alone, never on how often `advance`
    was called between them: that is what makes a replay judge to the same score at any frame rate.
    """

    def __init__(self, windows: Windows = WINDOWS, speed: float = 1.0) -> None:
        self.windows = windows
        self.samples_per_ms = RATE / 1000 * speed  # windows are in real time, also when the song is slowed
        self.score = Score()
        self.verdicts: deque[Verdict] = deque(maxlen=RECENT_VERDICTS)  # the latest, oldest first
        self.verdict_count = 0

    def feed(self, key_input: Input) -> None:
        self.advance(key_input.sample)
        if key_input.down:
            self._press(key_input.sample, key_input.key)
        else:
            self._release(key_input.sample, key_input.key)

    def verdicts_since(self, count: int) -> list[Verdict]:
        """The verdicts that came after `verdict_count` was `count`, as far as they are still kept."""
        new = self.verdict_count - count
        return list(self.verdicts)[-new:] if new > 0 else []

    @abstractmethod
    def advance(self, sample: int) -> None:
        """Decides all that no input at `sample` or later can change."""

    @abstractmethod
    def expects(self, sample: int, key: int) -> bool:
        """Whether a press now would be taken as meant."""

    @abstractmethod
    def solution(self, begin_sample: int, end_sample: int) -> list[Input]:
        """The inputs in [begin, end) of a flawless play, in time order."""

    @abstractmethod
    def _press(self, sample: int, key: int) -> None: ...

    @abstractmethod
    def _release(self, sample: int, key: int) -> None: ...

    def _decide(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)
        self.verdict_count += 1
        self.score.add(verdict)

    def _hit(self, sample: int, note: Note) -> None:
        error_ms = (sample - note.sample) / self.samples_per_ms
        judgement = self.windows.judgement(error_ms)
        assert judgement is not Judgement.MISS
        self._decide(Verdict(sample, note.lane, judgement, note, error_ms, self.windows.quality(error_ms)))

    def _samples(self, ms: float) -> int:
        return int(ms * self.samples_per_ms)
