"""The partials of a layer: where they lie, how strong they are and how long they ring."""

import numpy as np

from livebeat.audio.instruments.patch import Layer
from livebeat.audio.instruments.rack import Curve
from livebeat.audio.instruments.take import MIDDLE_C_HZ, Take

_MOST_HARMONICS = 400
_MOST_MODES = 56
_MOST_BEATING_MODES = 12
_FAINT = 0.002  # beside the strongest partial

# The small resonances of a body belong to the body, so they stay at their frequencies whatever the note.
_RIPPLE_OCTAVES = np.arange(4, 15, 1 / 7)
_RIPPLE = np.random.default_rng(7).uniform(-1, 1, len(_RIPPLE_OCTAVES))


def harmonics(layer: Layer, take: Take, hz: float) -> Curve:
    """The amplitudes of the harmonics of `hz`, up to the highest that cannot alias."""
    highest = hz * max([1, *(start for start, _ in layer.bend)])
    count = max(1, min(int(take.top_hz / highest), len(layer.partials) or _MOST_HARMONICS))
    return _amplitudes(layer, take, hz, np.arange(1.0, count + 1))


def modes(layer: Layer, take: Take, hz: float) -> tuple[Curve, Curve, Curve]:
    """The frequency, amplitude and time to fall 60 dB of each mode."""
    ratios = np.array(layer.ratios, float) if layer.ratios else _string_ratios(layer, hz)
    amplitudes = _amplitudes(layer, take, hz, ratios)
    frequencies = hz * ratios
    rings = 1 / (
        ratios**layer.damping / (layer.ring * take.stretch(layer.tracking)) + layer.loss * (frequencies / 1e3) ** 2
    )
    heard = (frequencies < take.top_hz) & (np.abs(amplitudes) > _FAINT * np.abs(amplitudes).max())
    frequencies, amplitudes, rings = frequencies[heard], amplitudes[heard], rings[heard]
    if not layer.aftersound:
        return frequencies, amplitudes, rings
    level, longer, cents = layer.aftersound
    twins = slice(_MOST_BEATING_MODES)
    # Real strings do not beat in step: each pair of modes has its own rate.
    mistuned = cents * np.resize([1, -0.7, 1.2, 0.5, -1.1], len(frequencies[twins]))
    return (
        np.concatenate([frequencies, frequencies[twins] * 2 ** (mistuned / 1200)]),
        np.concatenate([amplitudes, amplitudes[twins] * level]),
        np.concatenate([rings, rings[twins] * longer]),
    )


def _string_ratios(layer: Layer, hz: float) -> Curve:
    numbers = np.arange(1.0, (len(layer.partials) or _MOST_MODES) + 1)
    stiffness = layer.stiffness * max(0.4, (hz / MIDDLE_C_HZ) ** 1.3)  # short strings are the stiff ones
    return np.asarray(numbers * np.sqrt((1 + stiffness * numbers**2) / (1 + stiffness)))


def _amplitudes(layer: Layer, take: Take, hz: float, ratios: Curve) -> Curve:
    frequencies = hz * ratios
    numbers = np.arange(1, len(ratios) + 1)
    slope = layer.slope + layer.steepening * max(0.0, np.log2(2 * hz / MIDDLE_C_HZ))
    amplitudes = np.array(layer.partials[: len(ratios)], float) if layer.partials else ratios ** (-slope / 6.02)
    amplitudes[1::2] *= layer.even
    for node in layer.nodes:
        amplitudes *= np.sin(np.pi * node * numbers)
    decibels = layer.ripple * np.interp(np.log2(frequencies), _RIPPLE_OCTAVES, _RIPPLE)
    for centre, width, gain in layer.formants:
        decibels += gain / (1 + (2 * (frequencies - centre) / width) ** 2)
    if layer.cutoff:
        corner = max(layer.cutoff[0] * take.touch**0.6, hz)
        decibels -= layer.cutoff[1] / 4 * np.log2(1 + (frequencies / corner) ** 4)
    decibels -= 5 * (1 - take.touch) * np.log2(ratios)  # a soft touch is a dull one
    return np.asarray(amplitudes * 10 ** (decibels / 20) / np.sqrt(1 + (layer.floor / frequencies) ** 4))
