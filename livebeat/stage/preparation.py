"""From a song's text to cues that are ready to sound."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from livebeat.audio.bank import SoundBank, bank_for
from livebeat.language.song import Song, evaluate
from livebeat.language.source import Source
from livebeat.schedule.level import Schedule, schedule_song


def prepare_song(source: Source, cycles: float | Fraction | None = None) -> tuple[Schedule, SoundBank]:
    """A schedule whose cues have their buffers, and the bank that found them."""
    song, schedule = scheduled(source, cycles)
    bank = bank_for(song)
    return replace(schedule, cues=bank.prepare(schedule.cues)), bank


@lru_cache(maxsize=2)
def scheduled(source: Source, cycles: float | Fraction | None) -> tuple[Song, Schedule]:
    song = evaluate(source)
    return song, schedule_song(song, cycles)
