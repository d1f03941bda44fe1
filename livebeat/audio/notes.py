"""Turns cues into notes at a device's frames. This is done before they reach the server's callback."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from livebeat.audio.buffers import Buffers
from livebeat.audio.server import Samples
from livebeat.audio.tone import Tone, at_cycle, is_phased, tone_of, variants_of
from livebeat.schedule.cue import RATE, Cue
from livebeat.sounds.routing import Routing
from livebeat.sounds.sources import Playback
from livebeat.sounds.voice import Voice

# An orbit's buses, in the order of a note's gains.
DRY, ECHO, ROOM, BUSES = slice(0, 2), slice(2, 4), 4, 5


class Note(NamedTuple):
    frame: int
    track: str
    tone: Tone | None  # None for a note that only ducks, or whose buffer is missing
    frames: Samples | None  # of the tone's buffer
    routing: Routing
    gain: float


class _Plan(NamedTuple):
    tone: Tone | None
    routing: Routing
    gain: float
    variants: int
    is_phased: bool


def frame_of(sample: float, rate: int, speed: float) -> int:
    return round(sample * (rate / (RATE * speed)))


def note_of(cue: Cue, buffers: Buffers, rate: int, speed: float) -> Note:
    tone, routing, gain, variants, phased = _plan(cue.voice, speed)
    frames = None
    if tone is not None:
        if variants > 1:  # a hash of numbers is the same in every process
            tone = tone._replace(variant=(hash((cue.sample, tone.hz, routing.pan or 0.0)) >> 16) % variants)
        if phased:
            tone = at_cycle(tone, cue.cycle, speed)
        if tone.buffer is not None and (frames := buffers.load(tone.buffer)) is None:
            tone = None
    return Note(frame_of(cue.sample, rate, speed), cue.track, tone, frames, routing, gain)


@lru_cache(maxsize=4096)
def _plan(voice: Voice, speed: float) -> _Plan:
    tone, gain = tone_of(voice, speed)
    routing = voice.routing
    if routing.delay and speed != 1:  # echoes stay on the beat
        routing = routing._replace(delay=routing.delay._replace(seconds=routing.delay.seconds / speed))
    silent = not (voice.gain and voice.seconds) or (isinstance(voice.source, Playback) and voice.buffer is None)
    return _Plan(None if silent else tone, routing, gain, variants_of(tone), is_phased(tone))


@lru_cache(maxsize=4096)
def bus_gains(routing: Routing, gain: float, channels: int) -> Samples:
    """For each of a note's channels, how much of it goes to each bus."""
    pan = routing.pan
    if pan is None:
        sides = [(1.0, 1.0)] if channels == 1 else [(1.0, 0.0), (0.0, 1.0)]
    elif channels == 1:
        sides = [_equal_power(pan)]
    else:  # one channel stays where it is, and the other moves over to it
        sides = [(1.0, 0.0), _equal_power(2 * pan)] if pan <= 0.5 else [_equal_power(2 * pan - 1), (0.0, 1.0)]
    dry, echo = routing.dry, routing.delay.send if routing.delay else 0.0
    room = routing.room.send * math.sqrt(0.5 / channels) if routing.room else 0.0
    gains = [
        (dry * left, dry * right, echo * left, echo * right, room * math.hypot(left, right)) for left, right in sides
    ]
    return np.array(gains, np.float32) * np.float32(gain * routing.postgain)


def _equal_power(pan: float) -> tuple[float, float]:
    return math.sin((1 - pan) * math.pi / 2), math.sin(pan * math.pi / 2)
