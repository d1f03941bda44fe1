"""What one attempt at a level hears, shows and is judged by."""

from typing import TYPE_CHECKING, NamedTuple

from livebeat.rules.base import Rules
from livebeat.rules.lanes import LaneRules
from livebeat.schedule.cue import Cue
from livebeat.schedule.level import Schedule

if TYPE_CHECKING:
    from livebeat.stage.play import Setup
    from livebeat.stage.studio import Studio


class Code(NamedTuple):
    text: str
    cues: list[Cue]  # those whose locations are in this text


class Course:
    """A course that grows changes its schedule's cues and tempo in place, and only from `written_until` on."""

    survival = False  # whether an empty life bar is the way that it ends, and so no failure

    def __init__(self, rules: Rules, schedule: Schedule, text: str, end_sample: int | None) -> None:
        self.rules = rules
        self.schedule = schedule
        self.code = Code(text, schedule.cues)  # the panel follows when this is replaced
        self.end_sample = end_sample  # None while no end is in sight
        self.written_until = end_sample or 0  # all cues before it are there, and none from it on is played

    def update(self, sample: int) -> None:
        """Called every frame before the judge, with the sample being heard. Cues are sent up to 3 s ahead of it."""


def plain_course(setup: "Setup", _studio: "Studio") -> Course:
    """The level as it is, or the part that is practised, in lanes."""
    level, part = setup.level, setup.part
    end_sample = part.end_sample or level.schedule.end_sample
    notes = [note for note in setup.chart.notes if part.start_sample <= note.sample < end_sample]
    return Course(LaneRules(notes, part.speed), level.schedule, level.source.text, end_sample)
