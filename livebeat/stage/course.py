"""What one attempt at a level hears, shows and is judged by."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from livebeat.chart.notes import Difficulty
from livebeat.rules.base import Rules
from livebeat.rules.lanes import LaneRules
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import Schedule
from livebeat.schedule.sequencer import by_sample
from livebeat.stage.playback import AHEAD_SAMPLES

if TYPE_CHECKING:
    from livebeat.stage.play import Setup
    from livebeat.stage.studio import Studio

_WRITTEN_AHEAD_SAMPLES = AHEAD_SAMPLES + RATE
_KEPT_SAMPLES = 8 * RATE  # of what has been heard, for the count-in after a pause


class Code(NamedTuple):
    text: str
    cues: list[Cue]  # those whose locations are in this text


class Course:
    """A course that grows changes its schedule's cues and tempo in place, and only from `written_until` on."""

    survival = False  # whether an empty life bar is the way that it ends, and so no failure
    unit = "bar"  # what it is practised by
    difficulty: Difficulty | None = None  # of what is being heard, in a course that moves on from the chosen one

    def __init__(self, rules: Rules, schedule: Schedule, text: str, end_sample: int | None) -> None:
        self.rules = rules
        self.schedule = schedule
        self.code = Code(text, schedule.cues)  # the panel follows when this is replaced
        self.end_sample = end_sample  # None while no end is in sight
        self.written_until = end_sample or 0  # all cues before it are there, and none from it on is played
        self.note_cues: Sequence[Cue] = schedule.cues  # those that the notes point at

    @property
    def kept(self) -> dict[str, Any]:
        """JSON values that are stored with the play, and given back to watch it."""
        return {}

    def unit_edges(self) -> list[int]:
        """The sample at which each unit begins, and then the end."""
        schedule, per_bar = self.schedule, self.schedule.grid.beats_per_bar
        bars = max(math.ceil(schedule.beat_at(schedule.end_sample) / per_bar - 1e-3), 1)
        return [*(schedule.sample_of_beat(bar * per_bar) for bar in range(bars)), schedule.end_sample]

    def update(self, sample: int) -> None:
        """Called every frame before the judge, with the sample being heard. Cues are sent up to 3 s ahead of it."""


class GrowingCourse(Course, ABC):
    """Is written a few seconds ahead of the music and forgotten behind it, until the life bar is empty."""

    survival = True

    def __init__(self, rules: Rules, schedule: Schedule, text: str) -> None:
        super().__init__(rules, schedule, text, None)

    def update(self, sample: int) -> None:
        while self.written_until < sample + _WRITTEN_AHEAD_SAMPLES and self.write():
            del self.schedule.cues[: bisect_left(self.schedule.cues, sample - _KEPT_SAMPLES, key=by_sample)]
            self.schedule.tempo.forget_before(sample - _KEPT_SAMPLES)

    @abstractmethod
    def write(self) -> bool:
        """Adds the next stretch, if it can yet."""


def plain_course(setup: Setup, _studio: Studio) -> Course:
    """The level as it is, or the part that is practised, in lanes."""
    level, part = setup.level, setup.part
    end_sample = part.end_sample or level.schedule.end_sample
    notes = [note for note in setup.chart.notes if part.start_sample <= note.sample < end_sample]
    return Course(LaneRules(notes, part.speed), level.schedule, level.source.text, end_sample)
