"""What a jam asks of its song workers."""

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

from livebeat.audio.bank import bank_for
from livebeat.language.check import check
from livebeat.language.entries import has_code
from livebeat.language.errors import SongError, SongWarning
from livebeat.language.song import Label, Slider
from livebeat.language.source import Source
from livebeat.schedule import live
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import schedule_song
from livebeat.schedule.live import Plan, Stretch
from livebeat.schedule.sequencer import by_sample
from livebeat.storage.songs import heading_of

_WAY_TO_THE_ENGINE_SECONDS = 0.02  # the engine works two blocks ahead
_SLOW_BUFFERS_SECONDS, _TRIES = 0.1, 3


class Landing(NamedTuple):
    """When an edit applies: no sooner than `earliest_sample`, nor than it can reach the engine."""

    earliest_sample: int
    clock: tuple[float, float] | None = None  # a wall time and the engine's sample then; None while nothing plays
    on_a_cycle: bool = False

    def sample(self, plan: Plan) -> int:
        sample = self.earliest_sample
        if self.clock:
            wall_time, sample_then = self.clock
            seconds = time.perf_counter() - wall_time + _WAY_TO_THE_ENGINE_SECONDS
            sample = max(sample, round(sample_then + seconds * RATE))
        if self.on_a_cycle:
            sample = plan.tempo.sample_at(math.ceil(plan.tempo.cycle_at(sample - 1)))
        return sample


@dataclass(frozen=True, eq=False)
class Outline:
    """What an editor can take hold of in a text that was evaluated."""

    text: str = ""
    title: str = ""
    labels: tuple[Label, ...] = ()
    sliders: tuple[Slider, ...] = ()


def edit(plan: Plan, source: Source, landing: Landing) -> Stretch:
    """Making a new instrument can use up what was written. It is then written again, from a later sample."""
    for _ in range(_TRIES):
        written, began = live.edit(plan, source, lambda: landing.sample(plan)), time.perf_counter()
        stretch = _with_buffers(written)
        if landing.clock is None or time.perf_counter() - began < _SLOW_BUFFERS_SECONDS:
            break
    return stretch


def extend(plan: Plan, until_sample: int, now_sample: int) -> Stretch:
    return _with_buffers(live.extend(plan, until_sample, now_sample))


def warnings(source: Source) -> list[SongWarning]:
    if not has_code(source.text):  # a new song is silent for no mistake
        return []
    try:
        song = live.song_of(source)
        return check(song, schedule_song(song).cycles, bank_for(song).samples.index)
    except SongError:  # the jam reports it when the music gets there
        return []


def outline(source: Source) -> Outline:
    song = live.song_of(source)
    return Outline(source.text, heading_of(source).title, song.labels, song.sliders)


def _with_buffers(stretch: Stretch) -> Stretch:
    cues = []
    for source in dict.fromkeys(stretch.sources.values()):
        own = [cue for cue in stretch.cues if stretch.sources[cue.track] == source]
        cues += bank_for(live.song_of(source)).prepare(own)
    return stretch._replace(cues=sorted(cues, key=by_sample))
