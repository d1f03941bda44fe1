"""A song made ready to play. Loading one is the song worker's job."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from livebeat.audio.bank import SoundBank, bank_for
from livebeat.audio.samples.stamps import Stamps
from livebeat.audio.samples.supply import Wants
from livebeat.chart.notes import Chart, Difficulty
from livebeat.language.song import Song, evaluate
from livebeat.language.source import Source
from livebeat.schedule.level import Schedule, schedule_song
from livebeat.stage.modes import MODES


@dataclass(frozen=True)
class Level:
    source: Source
    schedule: Schedule  # its cues have their buffers
    charts: dict[Difficulty, Chart]
    lanes: int = 4
    tracks: tuple[str, ...] = ()  # those that the player chose; none where the chart chooses
    cycles: float | None = None  # as asked for; None for the song's own length
    notices: tuple[str, ...] = ()  # what the player should hear of once, such as a sound that has a stand-in
    wants: Wants = field(default_factory=Wants)  # samples that are not downloaded yet
    stamps: Stamps = field(default_factory=Stamps, compare=False)  # of its samples, to tell when to load it again
    mode: str = "lanes"  # whose charts these are


def load_level(
    source: Source, cycles: float | None = None, lanes: int = 4, tracks: tuple[str, ...] = (), mode: str = "lanes"
) -> Level:
    prepared, bank = prepare_song(source, cycles)
    charts = MODES[mode].charts(_scheduled(source, cycles)[1], lanes, tracks)
    notices = tuple(f"{notice[0].upper()}{notice[1:]}." for notice in bank.notices)
    return Level(
        source, prepared, charts, lanes, tracks, cycles, notices, bank.samples.wants, bank.samples.index.stamps, mode
    )


def prepare_song(source: Source, cycles: float | None = None) -> tuple[Schedule, SoundBank]:
    """A schedule whose cues have their buffers, and the bank that found them."""
    song, schedule = _scheduled(source, cycles)
    bank = bank_for(song)
    return replace(schedule, cues=bank.prepare(schedule.cues)), bank


@lru_cache(maxsize=2)
def _scheduled(source: Source, cycles: float | None) -> tuple[Song, Schedule]:
    song = evaluate(source)
    return song, schedule_song(song, cycles)
