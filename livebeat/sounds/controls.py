"""Reads the controls of an event's value, so that whatever a song put there, the engine gets a finite number."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

Value = Mapping[str, Any]

MAX_SECONDS = 600.0  # of a note, and of any one part of its envelope
MAX_GAIN = 100.0
MAX_HZ = 24_000.0


def number[Default: float | None](value: Value, key: str, default: Default, low: float, high: float) -> float | Default:
    """The control, held within [low, high]. One that is missing or is no number gives the default."""
    found = value.get(key)
    return default if found is None else clamped(found, default, low, high)


def clamped[Default: float | None](found: Any, default: Default, low: float, high: float) -> float | Default:
    try:
        result = float(found)
    except TypeError, ValueError, OverflowError:
        return default
    return default if math.isnan(result) else low if result < low else high if result > high else result


def choice(value: Value, key: str, names: tuple[str, ...], default: str) -> str:
    """A control that picks one of `names`, by name or by position."""
    found = value.get(key)
    if found in names:
        return str(found)
    position = number(value, key, None, -1e6, 1e6)
    return default if position is None else names[math.floor(position) % len(names)]


def label(found: Any) -> str:
    """Names an orbit or a cut group, so that 2, 2.0 and "2" are the same one."""
    numeric = clamped(found, None, -1e9, 1e9)
    return str(found)[:64] if numeric is None else f"{numeric:g}"


class Envelope(NamedTuple):
    attack: float
    decay: float
    sustain: float
    release: float


def envelope_keys(prefix: str) -> tuple[str, ...]:
    return tuple(prefix + part for part in Envelope._fields)


def envelope(value: Value, keys: tuple[str, ...], default: Envelope) -> Envelope:
    """Giving any one part resets the others, so `decay` alone plucks and `release` alone holds at full level."""
    attack = number(value, keys[0], None, 0.001, MAX_SECONDS)
    decay = number(value, keys[1], None, 0.001, MAX_SECONDS)
    sustain = number(value, keys[2], None, 0.0, 1.0)
    release = number(value, keys[3], None, 0.01, MAX_SECONDS)
    if attack is None and decay is None and sustain is None and release is None:
        return default
    if sustain is None:
        sustain = 1.0 if decay is None else 0.001
    return Envelope(attack or 0.001, decay or 0.001, sustain, release or 0.01)


class Sweep(NamedTuple):
    """An envelope that moves a parameter from `rest` to `peak`, and back when the note is let go."""

    envelope: Envelope
    rest: float
    peak: float
    exponential: bool


LFO_SHAPES = ("tri", "sine", "ramp", "saw", "square")


class Lfo(NamedTuple):
    hz: float
    depth: float
