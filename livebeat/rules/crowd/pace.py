"""Crowd's beat: the song's own, halved or doubled until it can be tapped, and quickening with the score."""

import math
from fractions import Fraction

from livebeat.schedule.grid import Grid
from livebeat.schedule.level import Schedule, Timeline
from livebeat.schedule.tempo import Tempo

SLOWEST_BPM = 68  # at the start, where the fastest is twice this
_PHRASE_BEATS = 16  # at least; at the top tempo that is still longer than cues are sent ahead
_SPEED_PER_STAGE = 0.025
_POINTS_PER_STAGE = 1000  # and each stage takes so many more than the last


def playable_timeline(song: Schedule) -> Timeline:
    """A song whose tempo is patterned is played at its average."""
    changes = song.tempo.changes
    cps = changes[0].cps if len(changes) == 1 or not song.seconds else float(song.cycles) / song.seconds
    beats, per_bar = song.grid
    octaves = math.floor(math.log2(cps * beats * 60 / SLOWEST_BPM))
    return Timeline(Tempo(cps), Grid(beats / Fraction(2) ** octaves, per_bar * 2 if octaves < 0 else per_bar))


class Pace:
    """As each phrase begins, the score so far settles the stage of the next one, and with it the tempo."""

    def __init__(self, timeline: Timeline, top_speed: float) -> None:
        per_bar = timeline.grid.beats_per_bar
        self.timeline = timeline
        self._phrase_beats = per_bar * math.ceil(_PHRASE_BEATS / per_bar)
        self.settled_until = self._phrase_beats  # a beat
        self._first_cps = timeline.tempo.cps_at(0)
        self._top_speed = top_speed
        self._stages = {0: 0}  # of the latest phrases

    def stage(self, beat: int) -> int:
        return self._stages[beat // self._phrase_beats]

    def begin_beat(self, beat: int, points: int) -> None:
        phrase, place = divmod(beat, self._phrase_beats)
        if place:
            return
        stage = self._stages[phrase]
        stage += points >= _POINTS_PER_STAGE * (stage + 1) * (stage + 2) // 2
        self._stages[phrase + 1] = stage
        self._stages.pop(phrase - 2, None)
        speed = min(1 + _SPEED_PER_STAGE * stage, self._top_speed)
        self.timeline.tempo.change(self.settled_until / self.timeline.grid.beats_per_cycle, self._first_cps * speed)
        self.settled_until += self._phrase_beats
