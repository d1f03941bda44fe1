"""Playing the lanes of a jam, charted just before they come into view."""

import math

from livebeat.audio.output import AudioOutput
from livebeat.chart.live import LiveCharter
from livebeat.chart.notes import Difficulty
from livebeat.rules.lanes import LaneRules
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.live import Plan
from livebeat.stage.note_cues import NoteCues
from livebeat.stage.performer import Performer
from livebeat.stage.playback import cues_between
from livebeat.storage.settings import Settings

_SHORTEST_STRETCH_SAMPLES = round(0.9 * RATE)  # shorter ones leave no room for holds, or for a phrase to show


class PlayAlong:
    """A note that was charted is never taken back, so the music before `charted_until` must not change."""

    def __init__(
        self, output: AudioOutput, settings: Settings, difficulty: Difficulty, lanes: int, from_sample: int
    ) -> None:
        self.charter = LiveCharter(difficulty, lanes)
        self.rules = LaneRules()
        self.performer = Performer(output, settings, self.rules, from_sample - RATE)
        self.charted_until = from_sample
        self.cues = NoteCues()

    def chart(self, plan: Plan, cues: list[Cue], visible_until: float) -> None:
        """Charts whole cycles until the screen is full, as far as they are written."""
        while self.charted_until < visible_until:
            cycle = math.ceil(plan.tempo.cycle_at(self.charted_until + _SHORTEST_STRETCH_SAMPLES))
            if cycle > plan.written_until:
                return
            begin, self.charted_until = self.charted_until, plan.tempo.sample_at(cycle)
            stretch = cues_between(cues, begin, self.charted_until)
            notes = self.charter.extend(stretch, begin, self.charted_until, plan.timeline)
            self.rules.add([note._replace(cue=self.cues.keep(stretch[note.cue])) for note in notes])
