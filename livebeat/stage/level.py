"""A song made ready to play. Loading one is the song worker's job."""

from dataclasses import dataclass, field
from fractions import Fraction

from livebeat.audio.samples.stamps import Stamps
from livebeat.audio.samples.supply import Wants
from livebeat.chart.notes import Chart, Difficulty
from livebeat.language.source import Source
from livebeat.schedule.level import Schedule
from livebeat.stage.modes import MODES
from livebeat.stage.preparation import prepare_song, scheduled
from livebeat.wording import sentence


@dataclass(frozen=True)
class Level:
    source: Source
    schedule: Schedule  # its cues have their buffers
    charts: dict[Difficulty, Chart]
    lanes: int = 4
    tracks: tuple[str, ...] = ()  # those that the player chose; none where the chart chooses
    cycles: float | Fraction | None = None  # as asked for; None for the song's own length
    notices: tuple[str, ...] = ()  # what the player should hear of once, such as a sound that has a stand-in
    wants: Wants = field(default_factory=Wants)  # samples that are not downloaded yet
    stamps: Stamps = field(default_factory=Stamps, compare=False)  # of its samples, to tell when to load it again
    mode: str = "lanes"  # whose charts these are


def load_level(
    source: Source,
    cycles: float | Fraction | None = None,
    lanes: int = 4,
    tracks: tuple[str, ...] = (),
    mode: str = "lanes",
) -> Level:
    prepared, bank = prepare_song(source, cycles)
    charts = MODES[mode].charts(scheduled(source, cycles)[1], lanes, tracks)
    notices = tuple(map(sentence, bank.notices))
    return Level(
        source, prepared, charts, lanes, tracks, cycles, notices, bank.samples.wants, bank.samples.index.stamps, mode
    )
