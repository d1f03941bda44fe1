"""Judging taps and holds in lanes."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter

from livebeat.chart.notes import Note
from livebeat.rules.base import Rules
from livebeat.rules.judging import WINDOWS, Input, Judgement, Verdict
from livebeat.schedule.cue import RATE

RELEASE_WINDOW_FACTOR = 1.5
REGRAB_MS = 250
_TAP_SAMPLES = RATE // 25  # how long autoplay keeps a key down; shorter than any gap within a lane
_REMEMBERED_SAMPLES = 10 * RATE
_sample = attrgetter("sample")


class NoteState(Enum):
    OPEN = auto()
    HOLDING = auto()
    SLIPPING = auto()  # a hold that was let go and can still be grabbed again
    HIT = auto()
    MISSED = auto()
    DROPPED = auto()


@dataclass
class _Hold:
    note: Note
    end_sample: int
    released_at: int | None = None


def presses_for(notes: Iterable[Note], begin_sample: int, end_sample: int) -> list[Input]:
    """The inputs in [begin, end) that play these notes flawlessly, in time order."""
    inputs = []
    for note in notes:
        inputs.append(Input(note.sample, note.lane, True))
        inputs.append(Input(note.end_sample or note.sample + _TAP_SAMPLES, note.lane, False))
    return sorted(each for each in inputs if begin_sample <= each.sample < end_sample)


class LaneRules(Rules):
    def __init__(self, notes: Iterable[Note] = (), speed: float = 1.0) -> None:
        super().__init__(WINDOWS, speed)
        self.notes: list[Note] = []
        self._reach = self._samples(self.windows.good_ms)
        self._longest_hold = 0
        self._states: dict[Note, NoteState] = {}
        self._holds: dict[int, _Hold] = {}
        self._first_open = 0  # no note before this index is open
        self._now = -(2**62)
        self.add(notes)

    def add(self, notes: Iterable[Note]) -> None:
        """Appends notes that lie after all others, and forgets those long past."""
        past = min(self._index(self._now - _REMEMBERED_SAMPLES - self._longest_hold), self._first_open)
        for note in self.notes[:past]:
            self._states.pop(note, None)
        del self.notes[:past]
        self._first_open -= past
        for note in sorted(notes, key=_sample):
            self.notes.append(note)
            self._longest_hold = max(self._longest_hold, (note.end_sample or note.sample) - note.sample)

    def state(self, note: Note) -> NoteState:
        return self._states.get(note, NoteState.OPEN)

    def between(self, begin_sample: float, end_sample: float) -> list[Note]:
        """The notes of which any part lies in [begin, end)."""
        near = self.notes[self._index(begin_sample - self._longest_hold) : self._index(end_sample)]
        return [note for note in near if (note.end_sample or note.sample) >= begin_sample]

    def advance(self, sample: int) -> None:
        self._now = sample
        due = [verdict for hold in self._holds.values() if (verdict := self._end_of(hold)).sample < sample]
        while self._first_open < len(self.notes):
            note = self.notes[self._first_open]
            if note not in self._states:
                if note.sample + self._reach >= sample:
                    break
                due.append(Verdict(note.sample + self._reach, note.lane, Judgement.MISS, note))
            self._first_open += 1
        for verdict in sorted(due, key=lambda verdict: verdict[:3]):
            self._close(verdict)

    def expects(self, sample: int, key: int) -> bool:
        return key in self._holds or self._nearest_open(sample, key) is not None

    def solution(self, begin_sample: int, end_sample: int) -> list[Input]:
        return presses_for(self.between(begin_sample - _TAP_SAMPLES, end_sample), begin_sample, end_sample)

    def _press(self, sample: int, key: int) -> None:
        note = self._nearest_open(sample, key)
        if hold := self._holds.get(key):
            if note is None or sample < hold.end_sample - self._reach:
                hold.released_at = None
                self._states[hold.note] = NoteState.HOLDING
                return
            self._close(self._end_of(hold)._replace(sample=sample))
        if note is None:
            # Trying the keys before the first note, or drumming on after the last, costs nothing.
            if self.verdict_count and self._first_open < len(self.notes):
                self._decide(Verdict(sample, key, Judgement.STRAY))
            return
        self._hit(sample, note)
        self._states[note] = NoteState.HIT if note.end_sample is None else NoteState.HOLDING
        if note.end_sample is not None:
            self._holds[key] = _Hold(note, max(note.end_sample, sample))

    def _release(self, sample: int, key: int) -> None:
        hold = self._holds.get(key)
        if hold is None or hold.released_at is not None:
            return
        early_ms = (hold.end_sample - sample) / self.samples_per_ms / RELEASE_WINDOW_FACTOR
        if early_ms <= self.windows.good_ms:
            self._close(Verdict(sample, key, Judgement.HELD, hold.note, quality=self.windows.quality(early_ms)))
        else:
            hold.released_at = sample
            self._states[hold.note] = NoteState.SLIPPING

    def _end_of(self, hold: _Hold) -> Verdict:
        """What becomes of a hold if no input comes."""
        if hold.released_at is None:
            return Verdict(hold.end_sample, hold.note.lane, Judgement.HELD, hold.note, quality=1.0)
        lost_at = min(hold.released_at + self._samples(REGRAB_MS), hold.end_sample)
        return Verdict(lost_at, hold.note.lane, Judgement.DROPPED, hold.note)

    def _close(self, verdict: Verdict) -> None:
        assert verdict.note is not None
        if verdict.judgement is Judgement.MISS:
            self._states[verdict.note] = NoteState.MISSED
        else:
            self._states[verdict.note] = NoteState.HIT if verdict.judgement is Judgement.HELD else NoteState.DROPPED
            del self._holds[verdict.key]
        self._decide(verdict)

    def _nearest_open(self, sample: int, lane: int) -> Note | None:
        near = self.notes[self._index(sample - self._reach) : self._index(sample + self._reach + 1)]
        candidates = (note for note in near if note.lane == lane and note not in self._states)
        return min(candidates, key=lambda note: abs(note.sample - sample), default=None)

    def _index(self, sample: float) -> int:
        return bisect_left(self.notes, sample, key=_sample)
