"""Turns a take into samples: mixes its layers, colours the mix, closes the loop and sets the level."""

from typing import Any

import numpy as np

from livebeat.audio.instruments.models import synthesize
from livebeat.audio.instruments.patch import Layer, Patch
from livebeat.audio.instruments.rack import Frames, Rack, record
from livebeat.audio.instruments.take import Take
from livebeat.audio.server import pyo

LOUDNESS = 0.3  # of an instrument: weighted RMS over its loudest fifth of a second
_HIGHEST_PEAK = 2.4  # so that a very short note is not made as loud as a long one by sheer height
_SEAM_SECONDS = 0.1


def bake(take: Take) -> Frames:
    mix = _mixed(take)
    if take.patch.drive or take.patch.bits or take.patch.lowpass:
        mix = _coloured(mix / _peak(mix), take)
    if take.loop:
        _close_loop(mix, take.loop[0], take.frames_in(_SEAM_SECONDS))
    else:
        fade = int(take.patch.fade * mix.shape[1])
        mix[:, mix.shape[1] - fade :] *= 0.5 + 0.5 * np.cos(np.linspace(0, np.pi, fade, dtype=np.float32))
    gain = 1 / _peak(mix)
    if take.root is not None:
        gain = min(LOUDNESS / _loudness(mix, take), _HIGHEST_PEAK * gain)
    return mix * np.float32(gain * take.patch.level)


def _mixed(take: Take) -> Frames:
    mix = np.zeros((2 if any(layer.wide for layer in take.patch.layers) else 1, take.frames), np.float32)
    end = 0
    for layer in take.patch.layers:
        part = _hits(layer, layer.drum, take) if layer.drum else synthesize(layer, take)
        size = _loudest_rms(part, take.frames_in(0.05)) if take.loops else _peak(part)
        end = max(end, _add(mix, part * np.float32(layer.level / size), take.frames_in(layer.delay)))
    return mix if take.loops else mix[:, :end]


def _hits(layer: Layer, drum: Patch, take: Take) -> Frames:
    hit = bake(Take(drum))
    steps = layer.steps.replace(" ", "")
    track = np.zeros((1, take.frames_in(len(steps) * layer.step)), np.float32)
    for index, step in enumerate(steps):
        if step.isdigit():
            _add(track, hit * np.float32(int(step) / 9), take.frames_in(index * layer.step))
    return track


def _add(mix: Frames, part: Frames, start: int) -> int:
    """Adds as much of `part` as fits, and says where it ends."""
    end = min(start + int(part.shape[1]), int(mix.shape[1]))
    mix[:, start:end] += part[:, : max(0, end - start)]
    return end


def _coloured(mix: Frames, take: Take) -> Frames:
    patch = take.patch

    def build(rack: Rack) -> Any:
        signal = pyo.Sig([rack.play(channel) for channel in mix], mul=patch.drive or 1)
        if patch.drive:
            signal = pyo.Tanh(signal)
        if patch.bits:
            # Degrade rounds negative samples towards zero, which would leave an offset.
            signal = pyo.Degrade(pyo.Sig(signal, add=1), patch.bits, add=-1)
        return pyo.Biquad(signal, min(patch.lowpass, take.top_hz), 0.707) if patch.lowpass else signal

    return record(build, take.synthesis_rate, mix.shape[1])


def _close_loop(mix: Frames, start: int, seam: int) -> None:
    """Blends the end into what comes before the loop's start. The layers are in phase there, so nothing dips."""
    blend = np.linspace(0, 1, seam, dtype=np.float32)
    mix[:, -seam:] += blend * (mix[:, start - seam : start] - mix[:, -seam:])


def _loudness(mix: Frames, take: Take) -> float:
    """The treble counts for 4 dB more, as in ITU-R BS.1770."""
    heard = mix[:, : take.frames_in(1.5 if take.loops else 0.5)]

    def build(rack: Rack) -> Any:
        return pyo.EQ([rack.play(channel) for channel in heard], 1500, 0.707, boost=4, type=2)

    return _loudest_rms(record(build, take.synthesis_rate, heard.shape[1]), take.frames_in(0.2))


def _loudest_rms(frames: Frames, window: int) -> float:
    hops = 8
    hop = window // hops
    whole = frames[:, : frames.shape[1] // hop * hop].reshape(len(frames), -1, hop)
    energies = np.concatenate((np.einsum("cbf,cbf->b", whole, whole), [1e-24]))
    return float(np.sqrt(np.convolve(energies, np.ones(hops)).max() / (hops * hop * len(frames))))


def _peak(frames: Frames) -> float:
    return max(float(frames.max()), -float(frames.min()), 1e-12)
