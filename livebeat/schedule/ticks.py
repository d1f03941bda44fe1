"""The game's own sounds on the timeline: the count-in, the metronome and the hit sound."""

from functools import cache

from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import Timeline
from livebeat.sounds.voice import Voice, voice_for

TICK_TRACK = "(ticks)"  # no label can be spelt so
_TICK_SECONDS = 0.06
_ACCENT_NOTE, _BEAT_NOTE = 91, 84


@cache
def tick_voice(note: int = _BEAT_NOTE, gain: float = 1.0) -> Voice:
    """A short wooden click. It is over within a beat at any tempo, so a count-in leaves nothing in the song."""
    controls = {"s": "triangle", "note": note, "gain": gain, "decay": 0.045, "sustain": 0, "penv": 7, "pdecay": 0.004}
    voice = voice_for(controls | {"pattack": 0}, _TICK_SECONDS, 1.0)
    assert voice is not None
    return voice


def tick(sample: int, voice: Voice) -> Cue:
    return Cue(sample, sample + round(voice.seconds * RATE), TICK_TRACK, voice)


def metronome(timeline: Timeline, beats: range, gain: float = 1.0) -> list[Cue]:
    """A tick on each of these beats, higher on the first of a bar."""
    accent, plain = tick_voice(_ACCENT_NOTE, 1.3 * gain), tick_voice(gain=gain)
    per_bar = timeline.grid.beats_per_bar
    return [tick(timeline.sample_of_beat(beat), plain if beat % per_bar else accent) for beat in beats]
