"""A sound at its place on the timeline: what the engine plays and what a chart note points at."""

from typing import NamedTuple

from livebeat.sounds.voice import Voice

# Song time is counted in samples at this rate and at full speed. Only the audio output maps it to a device.
RATE = 48_000


class Cue(NamedTuple):
    sample: int
    end_sample: int  # where the note is let go, with `clip` applied; its release rings on after that
    track: str
    voice: Voice
    cycle: float = 0.0  # the onset in cycles, for finding its place in the bar
    locations: tuple[tuple[int, int], ...] = ()  # the tokens that made it, as [start, end) offsets in the song's text
