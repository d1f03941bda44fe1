"""How a layer's level, pitch and brightness move. What keeps moving comes round with the loop."""

import numpy as np

from livebeat.audio.instruments.patch import Layer
from livebeat.audio.instruments.rack import Curve
from livebeat.audio.instruments.take import MIDDLE_C_HZ, Take

SIXTY_DB = float(np.log(1000))  # in time constants
_CENT = float(np.log(2)) / 1200


def seconds_heard(layer: Layer, take: Take) -> float:
    """How long the envelope stays open."""
    if layer.sustain or not layer.decay:
        return float("inf")
    repeats = (layer.repeat[0] - 1) * layer.repeat[1] if layer.repeat else 0
    return repeats + layer.attack + layer.swell + layer.hold + layer.decay * take.stretch(layer.tracking)


def envelope(layer: Layer, take: Take, times: Curve, random: np.random.Generator) -> Curve:
    count, since = _strokes(layer, times)
    level = _stroke_level(layer, take, since)
    if layer.repeat:
        _, interval, gain = layer.repeat
        left_over = _stroke_level(layer, take, since + interval) * (count > 0) / gain  # cutting it off would click
        level = np.maximum(level, left_over) * gain**count
    if layer.tremolo:
        hz, depth = layer.tremolo
        level *= 1 - depth * (0.5 - 0.5 * _wave(take.periodic(hz), times, 0.25))
    if layer.grain:
        hz, depth = layer.grain
        points = random.random(int(times[-1] * hz) + 2) ** 3
        points[0] = 1
        level *= 1 - depth + depth * np.interp(times * hz, np.arange(len(points)), points)
    return level


def base_hz(layer: Layer, take: Take) -> float:
    return take.periodic((layer.hz or take.hz) * layer.ratio)


def pitch(layer: Layer, take: Take, times: Curve, random: np.random.Generator, player: int = 0) -> Curve | float:
    """The ratio to the steady pitch. Each `player` of an ensemble has a vibrato of their own."""
    ratio: Curve | float = 1.0
    for start, seconds in layer.bend:
        ratio = ratio + (start - 1) * np.exp(-np.minimum(_strokes(layer, times)[1] / seconds, 20))
    if layer.vibrato:
        hz, cents = layer.vibrato
        grown = np.minimum(times / (0.75 * take.patch.settle), 1) ** 2
        hz = take.periodic(hz * (1, 0.87, 1.12, 0.93, 1.2)[player])
        ratio = ratio + _CENT * cents * grown * _wave(hz, times, random.random())
    if layer.drift:
        for turns in (1, 3 + player % 3):
            ratio = ratio + _CENT * layer.drift / 2 * _wave(turns * take.loop_hz, times, random.random())
    return ratio


def sweep_hz(layer: Layer, take: Take, times: Curve) -> Curve:
    first, last, seconds, _ = layer.sweep
    octaves = np.log2(first / last) * np.exp(-np.minimum(_strokes(layer, times)[1] / seconds, 20))
    if layer.wah:
        octaves += layer.wah * _wave(take.loop_hz, times, 0)
    hz = last * 2**octaves * (take.hz / MIDDLE_C_HZ * take.touch) ** 0.5
    return np.asarray(np.clip(hz, 30 if take.root is None else 1.2 * take.hz, take.top_hz))


def _stroke_level(layer: Layer, take: Take, since: Curve) -> Curve:
    level: Curve = 1 - (1 - np.minimum(since / layer.attack, 1)) ** 2
    if layer.swell:
        level *= 64 ** np.minimum(since / layer.swell - 1, 0)
    if layer.decay:
        falling = np.maximum(since - layer.attack - layer.swell - layer.hold, 0)
        fallen = np.minimum(SIXTY_DB * falling / (layer.decay * take.stretch(layer.tracking)), 20)
        level *= layer.sustain + (1 - layer.sustain) * np.exp(-fallen)
    return level


def _strokes(layer: Layer, times: Curve) -> tuple[Curve | float, Curve]:
    """Which repeat is sounding, and for how long it has."""
    if not layer.repeat:
        return 0.0, times
    count = np.minimum(times // layer.repeat[1], layer.repeat[0] - 1)
    return count, np.maximum(times - count * layer.repeat[1], 0)


def _wave(hz: float, times: Curve, phase: float) -> Curve:
    # Single precision is several times as quick, and ample for a slow wave.
    return np.sin((2 * np.pi * (hz * times + phase)).astype(np.float32)).astype(np.float64)
