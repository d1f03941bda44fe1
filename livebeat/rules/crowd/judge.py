"""Reads the button's rhythm as moves, and judges their timing and what comes of them."""

import math
from collections import deque
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from livebeat.chart.notes import Note
from livebeat.rules.base import Rules
from livebeat.rules.crowd.field import Field
from livebeat.rules.crowd.moves import Chick, Move, begin_beat, is_flooded, make, meets_ant
from livebeat.rules.crowd.pace import Pace
from livebeat.rules.crowd.solver import find_way, play_beat
from livebeat.rules.judging import Input, Judgement, Verdict
from livebeat.schedule.level import Timeline
from livebeat.schedule.ticks import TICK_TRACK

_DASH_BEATS = (0.25, 0.5)  # after its step: a quick double tap and an even one are both in time
_GRACE_BEATS = 1  # after a bite, so that a pair of ants is one mistake
_SOAKING_BEATS = 5  # from one to the next
_SOAKING_BITES = 2  # its harm, which is more than tapping on the spot can heal
_PLANNED_ROWS = 5
# When autoplay's key goes down or up, in beats. A step's key comes up unless a leap follows.
_TAP_BEATS = 0.2
_KEYS = {
    Move.REST: (),
    Move.STEP: ((0, True), (_TAP_BEATS, False)),
    Move.DASH: ((0, True), (_TAP_BEATS, False), (0.5, True), (0.5 + _TAP_BEATS, False)),
    Move.JUMP: ((_TAP_BEATS, False),),
    Move.STOMP: ((_TAP_BEATS, False),),
}


class Fault(StrEnum):
    STUMBLED = "stumbled"
    BITTEN = "bitten"
    SOAKED = "soaked"


class Stride(NamedTuple):
    sample: int
    move: Move  # a rest is a slide down the sand
    rows: int


class CrowdRules(Rules):
    def __init__(self, field: Field, timeline: Timeline, beats: float = math.inf) -> None:
        """The run has so many beats. It changes the timeline's tempo as it goes, a phrase ahead."""
        super().__init__(field.hardness.windows)
        self.field = field
        self.timeline = timeline
        self.beats = beats
        self.pace = Pace(timeline, field.hardness.top_speed)
        self.chick = Chick()
        self.beat = -1  # the latest whose window has opened
        self.holding = False  # whether the key has stayed down since a step
        self.strides: deque[Stride] = deque(maxlen=8)  # the latest, for the view
        self._reach = self._samples(self.windows.good_ms)
        self._beat_sample = 0
        self._safe_until = -1  # a beat
        self._before_beat = self.chick
        self._planned: dict[int, Move] = {}
        self._is_over = False
        self._moments = self._go_through_beats()
        self._due = next(self._moments)

    def advance(self, sample: int) -> None:
        while self._due < sample:
            self._due = next(self._moments)

    def expects(self, sample: int, key: int) -> bool:
        return self.chick.move is Move.REST and abs(sample - self._beat_sample) <= self._reach

    def solution(self, begin_sample: int, end_sample: int) -> list[Input]:
        """It goes on from where the chick is, so it is to be asked a little ahead of the judge, as autoplay does."""
        first = max(math.floor(self.timeline.beat_at(begin_sample)), self.beat - 1, 0)
        last = int(min(self.timeline.beat_at(end_sample), self.beats - 1) // 1)
        self._plan_until(last + 1)
        inputs = []
        for beat in range(first, last + 1):
            move = self._planned.get(beat, Move.REST)
            is_held = self._planned.get(beat + 1) in (Move.JUMP, Move.STOMP)
            for after, down in _KEYS[move][: 1 if is_held else None]:
                inputs.append(Input(self.timeline.sample_of_beat(beat + after), 0, down))
        return [each for each in inputs if begin_sample <= each.sample < end_sample]

    def _plan_until(self, last_beat: int) -> None:
        if last_beat in self._planned:
            return
        self._planned = {beat: move for beat, move in self._planned.items() if beat >= self.beat - 1}
        chick, beat = self._before_beat, max(self.beat, 0)
        while beat <= last_beat:
            if beat not in self._planned:
                way = find_way(self.field, chick, beat, chick.furthest + _PLANNED_ROWS)
                self._planned.update(enumerate(way or [Move.STEP], beat))  # there is none if the flood is already here
            chick, beat = play_beat(self.field, chick, self._planned[beat]), beat + 1

    def _go_through_beats(self) -> Iterator[float]:
        """Yields each sample that must be past before it goes on."""
        while self.beat + 1 < self.beats:
            sample = self.timeline.sample_of_beat(self.beat + 1)
            yield sample - self._reach - 1
            self._begin_beat(sample)
            yield sample
            self._leap(sample)
            yield sample + self._reach
            self._bite(sample + self._reach, Judgement.MISS)
        yield self.timeline.sample_of_beat(self.beat + 1) - self._reach - 1
        self._is_over = True
        yield math.inf

    def _begin_beat(self, sample: int) -> None:
        self.beat, self._beat_sample, self._before_beat = self.beat + 1, sample, self.chick
        self.pace.begin_beat(self.beat, self.score.points)
        self._become(begin_beat(self.field, self.chick), sample - self._reach)
        if is_flooded(self.field, self.chick):
            self.chick = self.chick._replace(idle=self.chick.idle - _SOAKING_BEATS)
            self._harm(sample - self._reach, Judgement.MISS, Fault.SOAKED, _SOAKING_BITES)

    def _press(self, sample: int, key: int) -> None:
        if self.beat < 0 or self._is_over:
            return
        move, target = Move.STEP, self._beat_sample
        if self.chick.move is Move.STEP:
            targets = (self.timeline.sample_of_beat(self.beat + after) for after in _DASH_BEATS)
            move, target = Move.DASH, min(targets, key=lambda each: abs(each - sample))
        if abs(sample - target) > self._reach or self.chick.move not in (Move.REST, Move.STEP):
            self._decide(Verdict(sample, 0, Judgement.MISS, fault=Fault.STUMBLED.value))
            return
        self.holding = move is Move.STEP
        self._become(make(self.field, self.chick, move), sample)
        if not self._bite(sample, Judgement.MISS):
            self._hit(sample, Note(target, None, 0, TICK_TRACK, -1))

    def _release(self, sample: int, key: int) -> None:
        if self._beat_sample - sample <= self._samples(self.windows.great_ms):
            self._leap(sample)
        self.holding = False

    def _leap(self, sample: int) -> None:
        if self.holding and (move := self.chick.leap):
            self.holding = False
            self._become(make(self.field, self.chick, move), sample)
            if not self._bite(sample, Judgement.DROPPED):
                self._decide(Verdict(sample, 0, Judgement.HELD, quality=1.0))

    def _become(self, chick: Chick, sample: int) -> None:
        if chick.move is not Move.REST or chick.row != self.chick.row:
            self.strides.append(Stride(sample, chick.move, chick.row - self.chick.row))
        self.chick = chick

    def _bite(self, sample: int, judgement: Judgement) -> bool:
        if self.beat <= self._safe_until or not meets_ant(self.field, self.chick, self.beat):
            return False
        self._safe_until = self.beat + _GRACE_BEATS
        self._harm(sample, judgement, Fault.BITTEN)
        return True

    def _harm(self, sample: int, judgement: Judgement, fault: Fault, bites: int = 1) -> None:
        self._decide(Verdict(sample, 0, judgement, fault=fault.value, harm=bites * self.field.hardness.harm))
