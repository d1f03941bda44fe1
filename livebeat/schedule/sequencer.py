"""Turns events into cues."""

from collections.abc import Iterable
from operator import attrgetter

from livebeat.language.song import Event
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.tempo import Tempo
from livebeat.sounds.controls import number
from livebeat.sounds.voice import voice_for

SLOWEST_CPS, FASTEST_CPS = 0.001, 1000.0

by_sample = attrgetter("sample")


def sequence(events: Iterable[Event], tempo: Tempo, tempo_since: float = 0) -> list[Cue]:
    """The cues of the events that make a sound, in time order. An event with a `cps` control changes `tempo`.

    The events come in time order. The tempo before the cycle `tempo_since` has been heard, and stays as it is.
    """
    cues = []
    for event in events:
        value = event.value
        if not isinstance(value, dict):
            continue
        cycle = float(event.begin)
        if "cps" in value and (wanted := number(value, "cps", 0.0, 0, FASTEST_CPS)) >= SLOWEST_CPS:
            tempo.change(max(cycle, tempo_since), wanted)
        cps = tempo.cps_at(cycle)
        # The length is taken from the exact fractions, so that equal notes get the very same voice.
        voice = voice_for(value, float(event.end - event.begin) / cps, cps)
        if voice is not None:
            sample = tempo.sample_at(cycle)
            if voice.nudge:
                sample = max(sample + round(voice.nudge * RATE), 0)
            cues.append(Cue(sample, sample + round(voice.seconds * RATE), event.track, voice, cycle, event.locations))
    cues.sort(key=by_sample)
    return cues
