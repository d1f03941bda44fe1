"""The effects that belong to one note, in the order in which its sound passes through them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from livebeat.sounds.controls import (
    LFO_SHAPES,
    MAX_HZ,
    Envelope,
    Sweep,
    Value,
    choice,
    envelope,
    envelope_keys,
    number,
)

CURVES = ("scurve", "soft", "hard", "cubic", "diode", "asym", "fold", "sinefold", "chebyshev")
# The four strongest formants of each vowel, as measured from Strudel's sound: Hz, gain in decibels, and Q.
FORMANTS = {
    "a": ((660, 18, 80), (1120, 12, 90), (2750, -5, 120), (3000, -6, 130)),
    "e": ((440, 18, 70), (1800, 4, 80), (2700, 0, 100), (3000, -2, 120)),
    "i": ((270, 18, 40), (1850, -6, 90), (2900, -6, 100), (3350, -18, 120)),
    "o": ((430, 18, 40), (820, 8, 80), (2700, -8, 100), (3000, -4, 120)),
    "u": ((370, 18, 40), (630, -2, 60), (2750, -5, 100), (3000, -12, 120)),
    "ae": ((650, 18, 80), (1515, 12, 90), (2400, -2, 120), (3000, -6, 130)),
    "aa": ((560, 18, 80), (900, 12, 90), (2570, -5, 120), (3000, -6, 130)),
    "oe": ((500, 18, 40), (1430, 4, 60), (2300, -5, 100), (3000, -12, 120)),
    "ue": ((250, 18, 40), (1750, -2, 60), (2150, -5, 100), (3200, -12, 120)),
    "y": ((400, 18, 40), (1460, 4, 60), (2400, -5, 100), (3000, -12, 120)),
    "uh": ((600, 18, 40), (1250, 8, 70), (2100, -6, 100), (3100, -12, 120)),
    "un": ((500, 18, 40), (1240, -2, 60), (2280, 3, 100), (3500, -12, 120)),
    "en": ((600, 18, 40), (1480, 2, 60), (2450, -5, 100), (3200, -12, 120)),
    "an": ((700, 18, 40), (1050, -2, 60), (2500, -5, 100), (3000, -12, 120)),
    "on": ((500, 18, 40), (1080, -2, 60), (2350, -5, 100), (3000, -12, 120)),
}
_VOWEL_SPELLINGS = {"æ": "ae", "ɑ": "aa", "å": "aa", "ø": "oe", "ö": "oe", "ı": "y", "ü": "ue"}
_MAX_SWEEP_HZ = 20_000.0
_MIN_HZ = 10.0  # pyo's filters have single precision, and drift below this


class Filter(NamedTuple):
    band: str  # "lowpass", "highpass" or "bandpass"
    hz: float
    q: float  # linear
    passes: int
    sweep: Sweep | None  # in Hz


class Ladder(NamedTuple):
    hz: float
    resonance: float
    drive: float
    sweep: Sweep | None


class Vowel(NamedTuple):
    letter: str


# As tuples these two would equal each other.
@dataclass(frozen=True)
class Coarse:
    hold: int  # samples


@dataclass(frozen=True)
class Crush:
    bits: float


class Distortion(NamedTuple):
    curve: str
    amount: float
    gain: float


class Tremolo(NamedTuple):
    hz: float
    depth: float
    skew: float
    shape: str
    phase: float  # in turns, at cycle 0
    per_cycle: float  # turns


class Compressor(NamedTuple):
    threshold_db: float
    ratio: float
    knee_db: float
    attack: float
    release: float


class Phaser(NamedTuple):
    hz: float
    depth: float
    center_hz: float
    sweep_cents: float
    phase: float  # in turns, at cycle 0
    per_cycle: float  # turns


Effect = Filter | Ladder | Vowel | Coarse | Crush | Distortion | Tremolo | Compressor | Phaser

_FILTER_ENVELOPE = Envelope(0.005, 0.14, 0.0, 0.1)
# The keys of each filter's frequency, resonance, envelope depth and envelope.
_FILTER_KEYS = {
    "lowpass": ("cutoff", "resonance", "lpenv", *envelope_keys("lp")),
    "highpass": ("hcutoff", "hresonance", "hpenv", *envelope_keys("hp")),
    "bandpass": ("bandf", "bandq", "bpenv", *envelope_keys("bp")),
}
FILTER_SWEEP_CONTROLS = frozenset(key for keys in _FILTER_KEYS.values() for key in keys[2:])


def filter_model(value: Value) -> str:
    return choice(value, "ftype", ("12db", "ladder", "24db"), "12db")


def _filter(band: str, value: Value, _: float) -> Filter | Ladder | None:
    keys = _FILTER_KEYS[band]
    hz = number(value, keys[0], None, _MIN_HZ, MAX_HZ)
    if hz is None:
        return None
    sweep = None
    if not value.keys().isdisjoint(keys[2:]):
        octaves = number(value, keys[2], 1.0, -20, 20)
        below = abs(octaves) * number(value, "fanchor", 0.0, -1, 2)
        low, high = (min(max(hz * 2**step, _MIN_HZ), _MAX_SWEEP_HZ) for step in (-below, abs(octaves) - below))
        rest, peak = (low, high) if octaves >= 0 else (high, low)
        sweep = Sweep(envelope(value, keys[3:], _FILTER_ENVELOPE), rest, peak, True)
    elif band == "highpass" and hz == _MIN_HZ:
        return None
    model = filter_model(value)
    resonance = number(value, keys[1], 1.0, -20, 50)
    if model == "ladder":
        return Ladder(hz, max(resonance, 0.0), number(value, "drive", 0.69, 0, 8), sweep)
    # Resonance is in decibels, except for the band filter.
    q = max(resonance, 0.1) if band == "bandpass" else 10 ** (resonance / 20)
    return Filter(band, hz, q, 2 if model == "24db" else 1, sweep)


def _vowel(value: Value, _: float) -> Vowel | None:
    letter = str(value["vowel"])
    letter = _VOWEL_SPELLINGS.get(letter, letter)
    return Vowel(letter) if letter in FORMANTS else None


def _coarse(value: Value, _: float) -> Coarse | None:
    hold = round(number(value, "coarse", 1.0, 1, 1024))
    return Coarse(hold) if hold > 1 else None


def _crush(value: Value, _: float) -> Crush | None:
    bits = number(value, "crush", None, 1, 24)
    return None if bits is None else Crush(bits)


def _shape(value: Value, _: float) -> Distortion:
    shape = number(value, "shape", 0.0, 0, 0.9999)
    return Distortion("scurve", 2 * shape / (1 - shape), number(value, "shapevol", 1.0, 0.001, 1))


def _distort(value: Value, _: float) -> Distortion:
    amount = math.expm1(number(value, "distort", 0.0, 0, 12))
    curve = choice(value, "distorttype", CURVES, "scurve")
    return Distortion(curve, amount, number(value, "distortvol", 1.0, 0.001, 1))


def _tremolo(value: Value, cps: float) -> Tremolo | None:
    per_cycle = number(value, "tremolosync", None, 0, 1000)
    hz = number(value, "tremolo", None, 0, 5000) if per_cycle is None else min(per_cycle * cps, 5000.0)
    if hz is None:
        return None
    skew = number(value, "tremoloskew", 0.5 if "tremoloshape" in value else 1.0, 0, 1)
    shape = choice(value, "tremoloshape", LFO_SHAPES, "tri")
    phase = number(value, "tremolophase", 0.0, -1e6, 1e6) % 1
    return Tremolo(hz, number(value, "tremolodepth", 1.0, 0, 10), skew, shape, phase, hz / cps)


def _compressor(value: Value, _: float) -> Compressor:
    return Compressor(
        number(value, "compressor", -3.0, -100, 0),
        number(value, "compressorRatio", 10.0, 1, 20),
        number(value, "compressorKnee", 10.0, 0, 40),
        number(value, "compressorAttack", 0.005, 0.0001, 1),
        number(value, "compressorRelease", 0.05, 0.001, 1),
    )


def _dj_filter(value: Value, _: float) -> Filter | None:
    """Below a half it cuts the highs, and above, the lows."""
    position = number(value, "djf", 0.5, 0, 1)
    if abs(position - 0.5) <= 0.01:
        return None
    band, opening = ("lowpass", 2 * position) if position < 0.5 else ("highpass", 2 * position - 1)
    return Filter(band, max(_MIN_HZ, (11 * opening) ** 4), 1.8, 1, None)


def _phaser(value: Value, cps: float) -> Phaser | None:
    hz, depth = number(value, "phaserrate", None, 0, 5000), number(value, "phaserdepth", 0.75, 0, 0.95)
    if hz is None or not depth:
        return None
    center = number(value, "phasercenter", 1000.0, 1, MAX_HZ)
    return Phaser(hz, depth, center, number(value, "phasersweep", 2000.0, 0, 12_000), 0.0, hz / cps)


class Reader(NamedTuple):
    switches: frozenset[str]  # any of these turns the effect on
    settings: frozenset[str]  # these do nothing without a switch
    read: Callable[[Value, float], Effect | None]


def _reader(switches: str, settings: str, read: Callable[[Value, float], Effect | None]) -> Reader:
    return Reader(frozenset(switches.split()), frozenset(settings.split()), read)


READERS = (
    *(
        _reader(keys[0], " ".join(keys[1:]) + " ftype fanchor drive", partial(_filter, band))
        for band, keys in _FILTER_KEYS.items()
    ),
    _reader("vowel", "", _vowel),
    _reader("coarse", "", _coarse),
    _reader("crush", "", _crush),
    _reader("shape", "shapevol", _shape),
    _reader("distort", "distortvol distorttype", _distort),
    _reader("tremolo tremolosync", "tremolodepth tremoloskew tremoloshape tremolophase", _tremolo),
    _reader("compressor", "compressorRatio compressorKnee compressorAttack compressorRelease", _compressor),
    _reader("phaserrate", "phaserdepth phasercenter phasersweep", _phaser),
    _reader("djf", "", _dj_filter),
)


def effects(value: Value, cps: float) -> tuple[Effect, ...]:
    keys = value.keys()
    found = [read(value, cps) for switches, _, read in READERS if not keys.isdisjoint(switches)]
    return tuple(filter(None, found))
