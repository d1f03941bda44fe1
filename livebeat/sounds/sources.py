"""What a note is made from, and what bends its pitch."""

from collections.abc import Callable
from typing import NamedTuple

from livebeat.sounds.controls import (
    MAX_SECONDS,
    Envelope,
    Lfo,
    Sweep,
    Value,
    choice,
    clamped,
    envelope,
    envelope_keys,
    number,
)

WAVES = ("sine", "square", "sawtooth", "triangle")
NOISES = ("white", "pink", "brown", "crackle")
MAX_PARTIALS = 256


class Wave(NamedTuple):
    shape: str
    partials: tuple[float, ...] | None = None  # scales each harmonic of the shape, and leaves out the rest
    phases: tuple[float, ...] = ()  # of those harmonics, in turns
    noise: float = 0.0  # how much pink noise takes its place


class Supersaw(NamedTuple):
    saws: int
    detune: float  # semitones from the lowest to the highest
    spread: float


class Pulse(NamedTuple):
    width: float
    sweep: Lfo | None


class Noise(NamedTuple):
    colour: str
    density: float = 0.0  # of crackle


class Kick(NamedTuple):
    decay: float
    drop: float  # semitones
    drop_seconds: float
    clip: float  # of its own length; the event's does not matter


class Chip(NamedTuple):
    """The `z_` sounds: raw waves with the pitch tricks of old game consoles."""

    shape: str
    curve: float
    slide: float
    delta_slide: float
    jump_hz: float
    jump_seconds: float
    noise: float
    modulation: float
    hold: int  # samples


class Playback(NamedTuple):
    speed: float  # negative plays backwards
    begin: float
    end: float
    loop: tuple[float, float] | None
    fits_second: bool  # at speed 1 the whole buffer takes one second, which `unit("c")` asks for
    gated: bool  # it is let go when the note ends, and does not play to its end
    own_release: bool  # the song gave a release, so the instrument's is not used


Source = Wave | Supersaw | Pulse | Noise | Kick | Chip | Playback


class Fm(NamedTuple):
    amount: float
    ratio: float
    shape: str
    sweep: Sweep | None


def _numbers(found: object) -> tuple[float, ...]:
    items = found[:MAX_PARTIALS] if isinstance(found, list | tuple) else ()
    return tuple(clamped(item, 0.0, -1e6, 1e6) for item in items)


def _wave(shape: str, value: Value) -> Wave:
    partials = _numbers(value.get("partials")) or None
    if partials is None:
        count = number(value, "partials", None, 0, MAX_PARTIALS) or number(value, "n", 0.0, 0, MAX_PARTIALS)
        partials = (1.0,) * int(count) or None
    if shape == "sine":
        partials = None
    return Wave(shape, partials, _numbers(value.get("phases")) if partials else (), number(value, "noise", 0.0, 0, 1))


def _supersaw(_: str, value: Value) -> Supersaw:
    saws = int(number(value, "unison", 5.0, 1, 32))
    detune = number(value, "detune", number(value, "n", 0.18, 0, 96), 0, 96)
    return Supersaw(saws, detune, number(value, "spread", 0.6, 0, 1) if saws > 1 else 0.0)


def _pulse(_: str, value: Value) -> Pulse:
    hz, depth = number(value, "pwrate", None, 0, 1000), number(value, "pwsweep", None, 0, 2)
    sweep = Lfo(1.0 if hz is None else hz, 0.3 if depth is None else depth) if hz or depth else None
    return Pulse(number(value, "pw", 0.5, -0.99, 0.99), sweep)


def _noise(colour: str, value: Value) -> Noise:
    return Noise(colour, number(value, "density", 0.02, 0, 100) if colour == "crackle" else 0.0)


def _kick(_: str, value: Value) -> Kick:
    return Kick(
        number(value, "decay", 0.5, 0.001, MAX_SECONDS),
        number(value, "penv", 36.0, -120, 120),
        number(value, "pdecay", 0.5, 0.001, MAX_SECONDS),
        number(value, "clip", 1.0, 0, 1),
    )


def _chip(name: str, value: Value) -> Chip:
    return Chip(
        name.removeprefix("z_") if name != "zzfx" else "triangle",
        number(value, "curve", 1.0, 0, 100),
        number(value, "slide", 0.0, -1000, 1000),
        number(value, "deltaSlide", 0.0, -1000, 1000),
        number(value, "pitchJump", 0.0, -24_000, 24_000),
        number(value, "pitchJumpTime", 0.0, 0, MAX_SECONDS),
        number(value, "znoise", 0.0, 0, 1000),
        number(value, "zmod", 0.0, -24_000, 24_000),
        max(1, int(100 * number(value, "zcrush", 0.0, 0, 10))),
    )


def playback(value: Value) -> Playback:
    loop = None
    if number(value, "loop", 0.0, 0, 1):
        loop = number(value, "loopBegin", 0.0, 0, 1), number(value, "loopEnd", 1.0, 0, 1)
    own_release = "release" in value
    return Playback(
        number(value, "speed", 1.0, -1000, 1000),
        number(value, "begin", 0.0, 0, 1),
        number(value, "end", 1.0, 0, 1),
        loop,
        value.get("unit") == "c",
        own_release or loop is not None or "clip" in value,
        own_release,
    )


_PITCH_KEYS = envelope_keys("p")
_FM_KEYS = envelope_keys("fm")
_FULL = Envelope(0.001, 0.001, 1.0, 0.01)
_PITCH_SWEEP_CONTROLS = frozenset({"penv", *_PITCH_KEYS})
# Each of these does nothing without one of the controls that it is listed with.
SOURCE_SWITCHES = {
    **dict.fromkeys(("fmh", "fmwave", *_FM_KEYS), frozenset({"fmi"})),
    **dict.fromkeys(("panchor", "pcurve"), _PITCH_SWEEP_CONTROLS),
    **dict.fromkeys(("loopBegin", "loopEnd"), frozenset({"loop"})),
    "fmenv": frozenset(_FM_KEYS),
    "vibmod": frozenset({"vib"}),
}


def vibrato(value: Value) -> Lfo | None:
    """Its depth is in semitones."""
    hz = number(value, "vib", 0.0, 0, 5000)
    return Lfo(hz, number(value, "vibmod", 0.5, -96, 96)) if hz else None


def pitch_sweep(value: Value) -> Sweep | None:
    """In semitones from the note."""
    if _PITCH_SWEEP_CONTROLS.isdisjoint(value):
        return None
    shape = envelope(value, _PITCH_KEYS, Envelope(0.2, 0.001, 1.0, 0.001))
    semitones = number(value, "penv", 1.0, -120, 120)
    rest = -semitones * number(value, "panchor", shape.sustain, -1, 2)
    return Sweep(shape, rest, rest + semitones, number(value, "pcurve", 0.0, 0, 1) == 1)


def fm(value: Value) -> Fm | None:
    amount = number(value, "fmi", 0.0, -1000, 1000)
    if not amount:
        return None
    sweep = None
    if any(key in value for key in _FM_KEYS):
        sweep = Sweep(envelope(value, _FM_KEYS, _FULL), 0.0, 1.0, value.get("fmenv", "exp") in ("exp", "exponential"))
    return Fm(amount, number(value, "fmh", 1.0, 0, 1000), choice(value, "fmwave", WAVES + NOISES, "sine"), sweep)


class Synth(NamedTuple):
    read: Callable[[str, Value], Source]
    controls: frozenset[str]  # those that only some sources heed


_BENDS = _PITCH_SWEEP_CONTROLS | {"note", "freq", "vib", "vibmod", "panchor", "pcurve"}
_TUNED = _BENDS | {"octave", "fmi", "fmh", "fmenv", "fmwave", *_FM_KEYS}
_CHIP = frozenset(
    {"note", "freq", "curve", "slide", "deltaSlide", "pitchJump", "pitchJumpTime", "znoise", "zmod", "zcrush"}
)
_PLAYBACK_CONTROLS = _BENDS | {"n", "bank", "speed", "begin", "end", "loop", "loopBegin", "loopEnd", "unit", "cut"}
SYNTHS = {
    "sine": Synth(_wave, _TUNED | {"noise"}),
    **dict.fromkeys(WAVES[1:], Synth(_wave, _TUNED | {"n", "noise", "partials", "phases"})),
    "supersaw": Synth(_supersaw, _TUNED | {"n", "unison", "detune", "spread"}),
    "pulse": Synth(_pulse, _TUNED | {"pw", "pwrate", "pwsweep"}),
    **dict.fromkeys(NOISES[:3], Synth(_noise, frozenset())),
    "crackle": Synth(_noise, frozenset({"density"})),
    # A bytebeat is a formula, which a song may not run here. What it usually gives is a raw sawtooth.
    "bytebeat": Synth(lambda _, value: _chip("z_sawtooth", {}), frozenset({"note", "freq"})),
    "sbd": Synth(_kick, frozenset({"note", "freq", "octave", "penv", "pdecay"})),
    **dict.fromkeys(
        ("zzfx", "z_sine", "z_triangle", "z_sawtooth", "z_square", "z_tan", "z_noise"), Synth(_chip, _CHIP)
    ),
}


def controls_of(synth: str | None) -> frozenset[str]:
    """Of the controls that only some sources heed, those of this synth, or with None, of a sample or an instrument."""
    return SYNTHS[synth].controls if synth else _PLAYBACK_CONTROLS
