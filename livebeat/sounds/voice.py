"""Turns an event's value into everything that the engine and the chart need to know of its sound."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from livebeat.pattern.tonal.notes import hz_to_midi, note_to_midi
from livebeat.sounds import sources
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.catalogue import Kind, Sound, lookup
from livebeat.sounds.controls import (
    MAX_GAIN,
    MAX_HZ,
    MAX_SECONDS,
    Envelope,
    Lfo,
    Sweep,
    Value,
    envelope,
    envelope_keys,
    number,
)
from livebeat.sounds.effects import Effect, effects
from livebeat.sounds.routing import Routing, routing
from livebeat.sounds.sources import Chip, Fm, Kick, Noise, Playback, Source

DEFAULT_GAIN = 0.8
MAX_NUDGE_SECONDS = 10
_DEFAULT_NOTE = 36.0
_KICK_NOTE = 29.0
_RESTS = ("-", "~", "_")
_ENVELOPE_KEYS = envelope_keys("")
_DEFAULT_ENVELOPES: dict[type, Envelope] = {
    Playback: Envelope(0.001, 0.001, 1.0, 0.01),
    Chip: Envelope(0.0, 0.0, 0.8, 0.1),
}
_SYNTH_ENVELOPE = Envelope(0.001, 0.05, 0.6, 0.01)


class Voice(NamedTuple):
    sound: Sound
    pitch: float | None  # MIDI; None for an unpitched sound
    level: float  # an estimate of loudness, linear, 1 for a plain drum hit
    seconds: float  # until it is let go, with `clip` applied
    sustains: bool  # still loud when it is let go
    nudge: float  # seconds
    note: float  # MIDI, also for an unpitched sample, which is shifted by its distance from the buffer's root
    index: int  # type: ignore[assignment]  # `n`: which of a sound's variants or files
    velocity: float  # already a factor of `gain`; an instrument may also change its tone with it
    gain: float
    source: Source
    envelope: Envelope
    vibrato: Lfo | None
    pitch_sweep: Sweep | None
    fm: Fm | None
    effects: tuple[Effect, ...]
    routing: Routing
    buffer: Buffer | None = None  # what a Playback source plays; without one it is silent


def voice_for(value: Any, seconds: float, cps: float) -> Voice | None:
    """The voice of an event that lasts `seconds` before `clip`, or None if it makes no sound and ducks nothing."""
    if not isinstance(value, dict):
        return None
    try:
        return _remembered(tuple(value.items()), seconds, cps)
    except TypeError:  # a list among the controls cannot be a key
        return _voice(value, seconds, cps)


@lru_cache(maxsize=2048)
def _remembered(items: tuple[tuple[str, Any], ...], seconds: float, cps: float) -> Voice | None:
    return _voice(dict(items), seconds, cps)


def _voice(value: Value, seconds: float, cps: float) -> Voice | None:
    if value.get("s") in _RESTS:
        return None
    sound = sound_of(value)
    synth = sources.SYNTHS[sound.synth] if sound.synth else None
    source = synth.read(sound.synth or "", value) if synth else sources.playback(value)
    heeded = sources.controls_of(sound.synth)
    note = _note(value, heeded, _KICK_NOTE if isinstance(source, Kick) else _DEFAULT_NOTE)
    cycles = number(value, "duration", None, 0, 1e6)
    seconds = (seconds if cycles is None else cycles / cps) * number(value, "clip", 1.0, 0, 1e6)
    velocity = number(value, "velocity", 1.0, 0, MAX_GAIN)
    gain = number(value, "gain", DEFAULT_GAIN, -MAX_GAIN, MAX_GAIN) * velocity
    route = routing(value, cps)
    if note is None or (isinstance(source, Playback) and (source.speed == 0 or source.begin >= source.end)):
        return None
    if not (route.ducks or (seconds > 0 and gain and route.postgain)):
        return None
    seconds = min(seconds, MAX_SECONDS)
    shape = _envelope(value, source)
    level = abs(gain * route.postgain) / DEFAULT_GAIN * min(1.0, seconds / max(shape.attack, 1e-9))
    # A tone at 0.3 holds more energy than a hit that peaks there, hence the root.
    level *= 1.0 if isinstance(source, Kick) else math.sqrt(sound.level)
    return Voice(
        sound,
        None if sound.kind is Kind.DRUM or isinstance(source, Noise) else note,
        level,
        seconds,
        _sustains(sound, source, shape, seconds),
        number(value, "nudge", 0.0, -MAX_NUDGE_SECONDS, MAX_NUDGE_SECONDS),
        note,
        math.floor(number(value, "n", 0.0, -1e9, 1e9) + 0.5),
        velocity,
        gain,
        source,
        shape,
        sources.vibrato(value) if "vib" in heeded else None,
        sources.pitch_sweep(value) if "pattack" in heeded else None,
        sources.fm(value) if "fmi" in heeded else None,
        effects(value, cps),
        route if route.cut is None or "cut" in heeded else route._replace(cut=None),
    )


def sound_of(value: Value) -> Sound:
    name, bank = value.get("s"), value.get("bank")
    return lookup("triangle" if name is None else str(name), None if bank is None else str(bank))


def _note(value: Value, heeded: frozenset[str], default: float) -> float | None:
    """None where the song names a note that does not exist."""
    if "note" not in heeded:
        return default
    hz = number(value, "freq", 0.0, 0, MAX_HZ)
    note = hz_to_midi(max(hz, 0.01)) if hz else number(value, "note", None, -128, 256)
    if note is None:
        note = note_to_midi(value["note"]) if isinstance(value.get("note"), str) else default
    if note is None:
        return None
    octaves = number(value, "octave", 0.0, -10, 10) if "octave" in heeded else 0.0
    return min(max(note + 12 * octaves, -128.0), 256.0)


def _envelope(value: Value, source: Source) -> Envelope:
    default = _DEFAULT_ENVELOPES.get(type(source), _SYNTH_ENVELOPE)
    if isinstance(source, Chip):  # here each part keeps its own default
        highest = Envelope(MAX_SECONDS, MAX_SECONDS, 1.0, MAX_SECONDS)
        parts = zip(_ENVELOPE_KEYS, default, highest, strict=True)
        return Envelope(*(number(value, key, usual, 0, high) for key, usual, high in parts))
    return envelope(value, _ENVELOPE_KEYS, default)


def _sustains(sound: Sound, source: Source, shape: Envelope, seconds: float) -> bool:
    if isinstance(source, Kick) or (isinstance(source, Playback) and sound.kind is not Kind.SUSTAINED):
        return False
    decayed = min(1.0, max(0.0, seconds - shape.attack) / max(shape.decay, 1e-9))
    return 1 - decayed * (1 - shape.sustain) >= 0.25
