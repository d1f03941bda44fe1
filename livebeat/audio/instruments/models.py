"""The synthesis models. Each makes one layer: a source, then its filters, then its envelope."""

import zlib
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from livebeat.audio.instruments import curves, spectrum
from livebeat.audio.instruments.patch import Layer
from livebeat.audio.instruments.rack import Curve, Frames, Rack, record
from livebeat.audio.instruments.take import Take
from livebeat.audio.server import pyo

Source = Callable[[Layer, Take, Rack, np.random.Generator], Any]

_WAVE_FRAMES = 8192
_NOISE_FRAMES = 1 << 16
_LOWPASS, _HIGHPASS, _BANDPASS = 0, 1, 2  # types of pyo's Biquad
_FLAT_Q = 0.707


def synthesize(layer: Layer, take: Take) -> Frames:
    frames = min(take.frames, take.frames_in(min(curves.seconds_heard(layer, take), 60)))
    # Its own noise and phases for each layer and note, and the same ones every time.
    random = np.random.default_rng(zlib.crc32(repr((layer, take.root, take.patch.length)).encode()))
    source = _SOURCES[layer.model]
    if source is None:
        struck = _strike(layer, take, frames)
        frames, source = len(struck), lambda _layer, _take, rack, _random: rack.play(struck)

    def build(rack: Rack) -> Any:
        signal = _filtered(source(layer, take, rack, random), layer, take, rack)
        return pyo.Sig(signal, mul=rack.curve(curves.envelope(layer, take, rack.times, random)))

    return record(build, take.synthesis_rate, frames)


def _filtered(signal: Any, layer: Layer, take: Take, rack: Rack) -> Any:
    if layer.bandpass:
        signal = pyo.Biquad(signal, *layer.bandpass, type=_BANDPASS)
    for kind, corners in ((_HIGHPASS, layer.highpass), (_LOWPASS, layer.lowpass)):
        for hz in corners:
            signal = pyo.Biquad(signal, min(hz, take.top_hz), _FLAT_Q, kind)
    if layer.sweep:
        signal = pyo.Biquad(signal, rack.curve(curves.sweep_hz(layer, take, rack.times)), layer.sweep[3], _LOWPASS)
    return signal


def _tone(layer: Layer, take: Take, rack: Rack, random: np.random.Generator) -> Any:
    """A band-limited wave, played by one oscillator or by an ensemble of three, or of five in stereo."""
    hz = curves.base_hz(layer, take)
    harmonics = spectrum.harmonics(layer, take, hz)
    waves, offsets = [_wave_table(rack, harmonics)], [0.0]
    if layer.detune:
        # The players at the sides are weak in the lowest harmonics, so that beating never empties the note.
        waves.append(_wave_table(rack, harmonics * np.minimum(0.18 + 0.14 * np.arange(len(harmonics)), 0.7)))
        outer = hz * (2 ** (layer.detune / 1200) - 1)
        spread = [take.periodic(outer), take.periodic(0.45 * outer)][: 1 + layer.wide]
        offsets += [sign * offset for offset in spread for sign in (1, -1)]
    players = [
        pyo.Osc(
            waves[min(player, 1)],
            rack.curve(hz * curves.pitch(layer, take, rack.times, random, player) + offset),
            phase=random.random() if player else 0,
        )
        for player, offset in enumerate(offsets)
    ]
    if layer.wide:  # Mix deals its inputs to the channels in turn: each side gets a sharp player and a flat one
        return pyo.Mix([players[index] for index in (0, 0, 1, 2, 4, 3)], voices=2)
    return pyo.Mix(players) if layer.detune else players[0]


def _fm(layer: Layer, take: Take, rack: Rack, random: np.random.Generator) -> Any:
    """One sine wave bends the frequency of another."""
    hz = curves.base_hz(layer, take)
    ratio, first, last, seconds = layer.modulator
    modulator_hz = take.periodic(hz * ratio)
    index = (last + (first - last) * np.exp(-np.minimum(rack.times / seconds, 20))) * take.touch
    sidebands = (take.top_hz - hz) / modulator_hz  # that fit below the top
    index = np.minimum(index, max(0.0, 0.75 * sidebands - 1.5, 0.12 * (sidebands - 1)))
    if hz > take.top_hz:
        return pyo.Sig(0)
    carrier_hz = rack.curve(hz * curves.pitch(layer, take, rack.times, random))
    # The deviation starts at its peak, so that the phase swings evenly about the carrier's.
    swinging_hz = pyo.Sine(modulator_hz, 0.25, mul=rack.curve(index * modulator_hz), add=carrier_hz)
    return pyo.DCBlock(pyo.Sine(swinging_hz))  # a sideband may fall on 0 Hz


def _noise(layer: Layer, take: Take, rack: Rack, random: np.random.Generator) -> Any:
    """White noise, or the dense but distinct frequencies of a plate. pyo's own Noise differs from run to run."""
    samples = np.roll(_noise_samples(layer.lines), random.integers(_NOISE_FRAMES))
    samples[0] = 0  # a Biquad takes its first input for a level that has always been there
    period = take.loop[1] - take.loop[0] if take.loop else _NOISE_FRAMES
    signal = rack.play(np.resize(np.resize(samples, period), rack.frames))
    if not layer.q:
        return signal
    hz = np.minimum(curves.base_hz(layer, take) * curves.pitch(layer, take, rack.times, random), take.top_hz)
    return pyo.Biquad(signal, rack.curve(hz), layer.q, _BANDPASS)


def _metal(layer: Layer, take: Take, rack: Rack, random: np.random.Generator) -> Any:
    """Free-running square waves at unrelated frequencies, as in the cymbal circuits of analogue drum machines."""
    squares = []
    for hz in layer.oscillators:
        numbers = np.arange(1, int(take.top_hz / hz) + 1)
        duty = 0.48  # a Schmitt trigger's wave is not quite square, so it has even harmonics too
        squares.append(pyo.Osc(_wave_table(rack, np.sin(np.pi * duty * numbers) / numbers), hz, random.random()))
    return pyo.Mix(squares)


def _strike(layer: Layer, take: Take, frames: int) -> Frames:
    """Resonators, one for each mode of a string, bar, skin or bell, all set ringing by one impulse."""
    hz, amplitudes, rings = spectrum.modes(layer, take, curves.base_hz(layer, take))
    if not len(hz):
        return np.zeros(1, np.float32)
    lives = (
        take.synthesis_rate
        * rings
        * np.maximum(1 + np.log(np.abs(amplitudes / np.abs(amplitudes).max())) / curves.SIXTY_DB, 0.1)
    )
    frames = min(frames, int(lives.max()) + 1)
    # Most modes die early. They are run in groups, each for half as long as the last.
    halvings = np.clip(np.log2(frames / lives), 0, 4).astype(int)
    mix = np.zeros(frames, np.float32)
    for halving in np.unique(halvings):
        group = halvings == halving
        length = max(1, min(frames, int(lives[group].max())))
        build = partial(_resonators, hz[group], amplitudes[group], rings[group])
        part = record(build, take.synthesis_rate, length)[0]
        if length < take.frames:
            part[length - length // 4 :] *= np.linspace(1, 0, length // 4, dtype=np.float32)
        mix[:length] += part
    return mix


def _resonators(hz: Curve, amplitudes: Curve, rings: Curve, rack: Rack) -> Any:
    impulse = rack.play(np.array([1.0, 0.0]))
    return pyo.ComplexRes(impulse, hz.tolist(), (rings / curves.SIXTY_DB).tolist(), mul=amplitudes.tolist()).mix()


def _wave_table(rack: Rack, harmonics: Curve) -> Any:
    return rack.table(np.fft.irfft(np.concatenate([[0], -0.5j * _WAVE_FRAMES * harmonics]), _WAVE_FRAMES))


@lru_cache(maxsize=16)
def _noise_samples(lines: int) -> Frames:
    random = np.random.default_rng(lines)
    if not lines:
        return random.uniform(-1, 1, _NOISE_FRAMES).astype(np.float32)
    bins = np.zeros(_NOISE_FRAMES // 2 + 1, np.complex64)
    chosen = random.integers(_NOISE_FRAMES // 160, int(0.42 * _NOISE_FRAMES), lines)
    bins[chosen] = random.uniform(0.3, 1, lines) * np.exp(2j * np.pi * random.random(lines))
    return np.fft.irfft(bins, norm="ortho").astype(np.float32)


_SOURCES: dict[str, Source | None] = {"tone": _tone, "fm": _fm, "noise": _noise, "metal": _metal, "modes": None}
