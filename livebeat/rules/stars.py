"""Judging phrases that are played back from memory."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import StrEnum
from operator import attrgetter

from livebeat.chart.notes import Difficulty, Note
from livebeat.rules.base import Rules
from livebeat.rules.judging import Input, Judgement, Verdict, Windows
from livebeat.rules.lanes import presses_for

WINDOW_MS = {Difficulty.EASY: 250, Difficulty.NORMAL: 150, Difficulty.HARD: 100, Difficulty.EXPERT: 50}
_PATIENCE_MS = 300  # beyond the window, for which the right star is still taken as meant for its note


class Fault(StrEnum):
    MISSED = "missed"
    OUT_OF_BEAT = "out of beat"
    WRONG_STAR = "wrong star"


class StarRules(Rules):
    """Between responses the keys are free, so that a player can finger a phrase while it is shown."""

    def __init__(self, responses: Sequence[Sequence[Note]], difficulty: Difficulty, speed: float = 1.0) -> None:
        window_ms = WINDOW_MS[difficulty]
        super().__init__(Windows(window_ms / 2, window_ms * 0.75, window_ms), speed)
        self.score.faults.update(dict.fromkeys((fault.value for fault in Fault), 0))
        self.outcomes: dict[Note, Verdict] = {}
        self._notes = [note for response in responses for note in response]
        self._reach = self._samples(window_ms)
        self._patience = self._samples(window_ms + _PATIENCE_MS)
        self._response_of = {note: response for response in responses for note in response}
        self._first_open = 0

    def advance(self, sample: int) -> None:
        while self._first_open < len(self._notes):
            note = self._notes[self._first_open]
            if note not in self.outcomes:
                if (deadline := self._deadline(self._first_open)) >= sample:
                    return
                self._fail(deadline, note.lane, note, Fault.MISSED)
            self._first_open += 1

    def expects(self, sample: int, key: int) -> bool:
        return any(note.lane == key for note in self._in_window(sample))

    def solution(self, begin_sample: int, end_sample: int) -> list[Input]:
        return presses_for(self._between(begin_sample - self._patience, end_sample), begin_sample, end_sample)

    def _press(self, sample: int, key: int) -> None:
        if self._first_open == len(self._notes):
            return
        due, near = self._notes[self._first_open], self._in_window(sample)
        begins_at = self._response_of[due][0].sample
        if right := next((note for note in near if note.lane == key), None):
            self._hit(sample, right)
        elif due.lane == key and sample >= begins_at - self._patience:
            self._fail(sample, key, due, Fault.OUT_OF_BEAT)
        elif near:
            self._fail(sample, key, near[0], Fault.WRONG_STAR)
        elif sample >= begins_at:
            self._decide(Verdict(sample, key, Judgement.STRAY))  # it takes no note, so one slip spoils no others

    def _release(self, sample: int, key: int) -> None:
        """Stars are only tapped."""

    def _decide(self, verdict: Verdict) -> None:
        super()._decide(verdict)
        if verdict.note:
            self.outcomes[verdict.note] = verdict

    def _fail(self, sample: int, key: int, note: Note, fault: Fault) -> None:
        self._decide(Verdict(sample, key, Judgement.MISS, note, fault=fault.value))

    def _deadline(self, index: int) -> int:
        """A note waits past its window for a late press, but not past the next note."""
        note, *following = self._notes[index : index + 2]
        return max(note.sample + self._reach, min([note.sample + self._patience, *(each.sample for each in following)]))

    def _in_window(self, sample: int) -> list[Note]:
        """The open notes, nearest first."""
        near = self._between(sample - self._reach, sample + self._reach + 1)
        return sorted((note for note in near if note not in self.outcomes), key=lambda note: abs(note.sample - sample))

    def _between(self, begin_sample: int, end_sample: int) -> list[Note]:
        begin, end = (bisect_left(self._notes, at, key=attrgetter("sample")) for at in (begin_sample, end_sample))
        return self._notes[begin:end]
