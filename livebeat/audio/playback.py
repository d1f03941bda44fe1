"""Reads a buffer at any speed, forwards or backwards, once or in a loop.

This is numpy's work, because pyo's readers hold their position in single precision or cannot start part of the way in.
"""

from collections import OrderedDict
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from livebeat.audio.contours import pitch_ratios
from livebeat.audio.server import Samples
from livebeat.audio.tone import Tone
from livebeat.pattern.tonal.notes import midi_to_hz
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.controls import MAX_SECONDS, Envelope
from livebeat.sounds.sources import Playback

_MAX_STEP = 64.0  # of the buffer's frames for each one played
_KEPT_CHUNKS = 2048
_TAPS = 8
_PHASES = 4096


def _kernel() -> Samples:
    """A windowed sinc for each position between two frames."""
    distance = np.arange(_TAPS) - (_TAPS // 2 - 1) - np.arange(_PHASES)[:, None] / _PHASES
    weights = np.sinc(distance) * np.i0(6.0 * np.sqrt(1 - (distance / (_TAPS / 2)) ** 2))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


_KERNEL = _kernel()
# An instrument plays the same few pitches again and again, even where its envelope or effects differ each time.
_resampled: OrderedDict[tuple[object, ...], Samples] = OrderedDict()


class Reading(NamedTuple):
    name: tuple[str, bool]  # the buffer, and whether it plays forwards
    frames: Samples  # channels by frames, in the direction of play
    start: int
    step: float
    loop: tuple[int, int] | None
    gate: float  # seconds
    envelope: Envelope


def reading(tone: Tone, source: Playback, buffer: Buffer, frames: Samples, rate: int) -> Reading:
    length = frames.shape[1]
    buffer_rate = length if source.fits_second else buffer.rate
    step = min(abs(source.speed) * tone.hz / midi_to_hz(buffer.root) * buffer_rate / rate, _MAX_STEP)
    gated = source.gated or buffer.release is not None
    loop = buffer.loop if gated and source.speed > 0 and source.end == 1 else None
    if source.loop:
        first, last = (round(fraction * length) for fraction in source.loop)
        loop = (first, last) if first < last else (0, length)
    gate = min(tone.gate if gated else MAX_SECONDS, MAX_SECONDS)
    if loop is None:
        gate = min(gate, (source.end - source.begin) * length / max(step * rate, 1e-9))
    envelope = tone.envelope
    if buffer.release is not None and not source.own_release:
        envelope = envelope._replace(release=buffer.release)
    start = round(source.begin * length)
    forwards = source.speed > 0
    name = str(buffer.path), forwards  # a Path is slow to hash
    return Reading(name, frames if forwards else frames[:, ::-1], start, step, loop, gate, envelope)


def chunks(read: Reading, tone: Tone, channel: int, rate: int, size: int) -> Iterator[Samples]:
    frames, ramp = read.frames[channel], np.arange(size)
    sweep = np.array(pitch_ratios(tone.pitch_sweep, tone.gate)).T if tone.pitch_sweep else None
    bent = sweep is not None or tone.vibrato is not None
    position, quick_ramp = float(read.start), ramp.astype(np.float32)  # single precision is five times as quick
    for first in count(0, size):
        if bent:
            steps = np.full(size, read.step)
            if sweep is not None:
                steps *= np.interp((first + ramp) / rate, sweep[0], sweep[1])
            if tone.vibrato:
                turns = tone.vibrato.hz * first / rate % 1 + quick_ramp * (tone.vibrato.hz / rate)
                steps *= np.exp2(np.sin(2 * np.pi * turns) * (tone.vibrato.depth / 12))
            steps = np.minimum(steps, _MAX_STEP)
            ends = position + np.cumsum(steps)
            chunk, position = _between(frames, ends - steps, read.loop), ends[-1]
        elif abs(read.step - 1) < 1e-9:
            chunk = _span(frames, read.start + first, size, read.loop)
        else:
            key = read.name, channel, read.start, read.step, read.loop, first, size
            if (kept := _resampled.pop(key, None)) is None:
                kept = _between(frames, read.start + (first + ramp) * read.step, read.loop)
            chunk = _resampled[key] = kept
            if len(_resampled) > _KEPT_CHUNKS:
                _resampled.popitem(last=False)
        yield chunk


def _between(frames: Samples, positions: NDArray[Any], loop: tuple[int, int] | None) -> Samples:
    fine = (positions * _PHASES).astype(np.int64)
    whole = fine // _PHASES
    first = int(whole[0])
    size = int(whole[-1]) - first + 1
    span = _span(frames, first - (_TAPS // 2 - 1), size + _TAPS, loop)
    # Each window is one item, since numpy would copy every window of a matrix before it took any.
    windows: NDArray[np.void] = np.ndarray(size, f"V{4 * _TAPS}", span, strides=(4,))
    taken = windows[whole - first].view(np.float32).reshape(-1, _TAPS)
    result: Samples = np.einsum("ij,ij->i", taken, _KERNEL.take(fine & (_PHASES - 1), axis=0))
    return result


def _span(frames: Samples, first: int, size: int, loop: tuple[int, int] | None) -> Samples:
    """The frames from `first` on, with the loop unrolled, and silence beyond the buffer's ends."""
    end = len(frames) if loop is None else loop[1]
    if 0 <= first <= end - size:
        return np.ascontiguousarray(frames[first : first + size])
    span = np.zeros(size, np.float32)
    before = max(0, -first)
    plain = frames[first + before : min(end, first + size)]
    span[before : before + len(plain)] = plain
    if loop is not None and first + size > end:
        left, skipped = min(size, first + size - end), max(0, first - end) % (end - loop[0])
        turn = np.concatenate((frames[loop[0] + skipped : end][:left], frames[loop[0] : loop[0] + skipped][:left]))
        span[size - left :] = np.tile(turn, -(-left // len(turn)))[:left]
    return span
