"""Patches a tone's source, up to and including its envelope."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from livebeat.audio import chip, playback
from livebeat.audio.circuit import Patch, Signal, Wire
from livebeat.audio.contours import Points, curved, loudness, pitch_ratios, shaped, swept
from livebeat.audio.server import Samples
from livebeat.audio.tables import NOISE_FRAMES, Tables, harmonics_below, peak
from livebeat.audio.tone import VARIANTS, Tone
from livebeat.sounds.sources import NOISES, Chip, Kick, Noise, Playback, Pulse, Supersaw, Wave

_SYNTH_LEVEL = 0.3
_PULSE_LEVEL = 0.148
_CHIP_LEVEL = 0.25
_TOP_HZ = 22_000.0


class Sounding(NamedTuple):
    channels: list[Wire]
    seconds: float


class Synthesizer:
    """Adds one tone's source to a patch."""

    def __init__(self, patch: Patch, tables: Tables, tone: Tone) -> None:
        self.patch, self.tables, self.tone = patch, tables, tone
        self._seconds = 0.0

    def source(self, frames: Samples | None) -> Sounding:
        match source := self.tone.source:
            case Wave():
                channels = [self._wave(source)]
            case Supersaw():
                channels = self._supersaw(source)
            case Pulse():
                channels = [self._pulse(source)]
            case Noise():
                channels = [self._noise(source, self._envelope(_SYNTH_LEVEL))]
            case Kick():
                channels = [self._kick(source)]
            case Chip():
                channels = [self._chip(source)]
            case Playback():
                assert frames is not None
                channels = self._playback(source, frames)
        return Sounding(channels, self._seconds)

    def _shaped(self, points: Points) -> Wire:
        self._seconds = points[-1][0]
        return self.patch.line(points)

    def _fed(self, chunks: Iterator[Samples], points: Points) -> Wire:
        self._seconds = points[-1][0]
        return self.patch.feed(shaped(chunks, points, self.patch.rate))

    def _envelope(self, level: float) -> Wire:
        return self._shaped(loudness(self.tone.envelope, self.tone.gate, level * self.tone.drive))

    def _hz(self) -> Signal:
        patch, tone = self.patch, self.tone
        hz: Signal = tone.hz
        if fm := tone.fm:
            depth: Signal = fm.amount * fm.ratio * tone.hz
            if fm.sweep:
                depth = patch.line(swept(fm.sweep, tone.gate), depth)
            if fm.shape in NOISES:
                hz = self._noise(Noise(fm.shape, 2.0), depth, hz)
            else:
                table = self._table(fm.shape, fm.ratio * tone.hz)
                hz = patch.add("Osc", Table=table, Freq=fm.ratio * tone.hz, Mul=depth, Add=hz)
        if tone.pitch_sweep:
            hz = patch.line(pitch_ratios(tone.pitch_sweep, tone.gate), hz)
        if tone.vibrato:
            octaves = patch.add("Osc", Table=self._table("sine"), Freq=tone.vibrato.hz, Mul=tone.vibrato.depth / 12)
            hz = patch.add("M_Pow", Base=2.0, Exponent=octaves, Mul=hz)
        return hz

    def _harmonics(self, hz: float) -> int:
        return harmonics_below(min(_TOP_HZ, self.patch.rate / 2), hz)

    def _table(self, shape: str, hz: float = 0.0) -> object:
        harmonics = self._harmonics(hz)
        return self.tables.wave(shape, min(harmonics, 1) if shape == "sine" else harmonics)

    def _highest_hz(self) -> float:
        """Of the note as it is held. A sweep may pass above it for a moment."""
        semitones = abs(self.tone.vibrato.depth) if self.tone.vibrato else 0.0
        if sweep := self.tone.pitch_sweep:
            semitones += sweep.rest + sweep.envelope.sustain * (sweep.peak - sweep.rest)
        return float(self.tone.hz * 2 ** (semitones / 12))

    def _wave(self, wave: Wave) -> Wire:
        if wave.partials:
            harmonics = min(len(wave.partials), self._harmonics(self._highest_hz()))
            table, level = self.tables.partials(wave.shape, wave.partials, wave.phases, harmonics), 1.0
        else:
            table, level = self._table(wave.shape, self._highest_hz()), 1 / peak(wave.shape)
        hz = self._hz()
        if not wave.noise:
            return self.patch.add("Osc", Table=table, Freq=hz, Mul=self._envelope(_SYNTH_LEVEL * level))
        noise = self._noise(Noise("pink"), min(1.0, 2 * wave.noise))
        mixed = self.patch.add("Osc", Table=table, Freq=hz, Mul=level * min(1.0, 2 - 2 * wave.noise), Add=noise)
        return self.patch.scale(mixed, self._envelope(_SYNTH_LEVEL))

    def _supersaw(self, source: Supersaw) -> list[Wire]:
        patch, hz = self.patch, self._hz()
        table = self._table("sawtooth", self._highest_hz() * 2 ** (source.detune / 24))
        phases = random.Random(self.tone.hz + self.tone.variant / VARIANTS)
        sides: list[Signal] = [0.0, 0.0]  # the saws lean left and right in turn
        for saw in range(source.saws):
            ratio = 2 ** (source.detune * (saw / (source.saws - 1) - 0.5) / 12) if source.saws > 1 else 1.0
            tuned = patch.scale(hz, ratio) if isinstance(hz, Wire) else hz * ratio
            sides[saw % 2] = patch.add("Osc", Table=table, Freq=tuned, Phase=phases.random(), Add=sides[saw % 2])
        near, far = math.sqrt(0.5 + source.spread / 2), math.sqrt(0.5 - source.spread / 2)
        envelope = self._envelope(_SYNTH_LEVEL / math.sqrt(source.saws) * near)
        even, odd = sides
        assert isinstance(even, Wire)
        if not isinstance(odd, Wire):
            return [patch.scale(even, envelope)]
        return [patch.scale(patch.scale(other, far / near, own), envelope) for own, other in ((odd, even), (even, odd))]

    def _pulse(self, pulse: Pulse) -> Wire:
        """The difference of two sawtooth waves, whose distance apart is the width."""
        patch, hz = self.patch, self._hz()
        table = self._table("soft sawtooth", self._highest_hz())
        apart: Signal = (1 - pulse.width) / 2
        if pulse.sweep:
            shape = self._table("triangle", _TOP_HZ / 32)
            moving = patch.add("Osc", Table=shape, Freq=pulse.sweep.hz, Mul=pulse.sweep.depth / -4, Add=apart)
            apart = patch.add("Clip", moving, Min=0.005, Max=0.995)
        first = patch.add("Osc", Table=table, Freq=hz, Mul=-1.0)
        both = patch.add("Osc", Table=table, Freq=hz, Phase=apart, Add=first)
        return patch.scale(both, self._envelope(_PULSE_LEVEL))

    def _noise(self, noise: Noise, mul: Signal, add: Signal = 0.0) -> Wire:
        table, phase = self.tables.noise(*noise), self.tone.variant / VARIANTS
        return self.patch.add("Osc", Table=table, Freq=self.patch.rate / NOISE_FRAMES, Phase=phase, Mul=mul, Add=add)

    def _kick(self, kick: Kick) -> Wire:
        patch, tone = self.patch, self.tone
        cents = curved([(0.0, kick.drop * 100), (kick.drop_seconds, 0.0)], steps=48)
        hz = patch.line([(seconds, tone.hz * 2 ** (value / 1200)) for seconds, value in cents])
        body = patch.add("Osc", Table=self._table("triangle", tone.hz * 8), Freq=hz, Mul=2.0)
        click = self._noise(Noise("brown"), patch.line(curved([(0.0, 1.2), (0.025, 0.0)])))
        fall = patch.line([(0.0, 1.0), *curved([(0.02, 1.0), (0.02 + kick.decay, 0.0)])])
        hit = patch.add("M_Tanh", body, Mul=fall, Add=click)
        end = max(0.011, (0.02 + kick.decay) * kick.clip)
        return patch.scale(hit, self._shaped([(0.0, 0.0), (0.0, tone.drive), (end - 0.01, tone.drive), (end, 0.0)]))

    def _chip(self, source: Chip) -> Wire:
        patch, tone = self.patch, self.tone
        envelope = tone.envelope._replace(attack=tone.envelope.attack + 9 / patch.rate)
        gate = max(tone.gate, envelope.attack + envelope.decay)
        level = loudness(envelope, gate, _CHIP_LEVEL * tone.drive)
        return self._fed(chip.chunks(source, tone.hz, patch.rate, patch.chunk), level)

    def _playback(self, source: Playback, frames: Samples) -> list[Wire]:
        patch, tone = self.patch, self.tone
        assert tone.buffer is not None
        read = playback.reading(tone, source, tone.buffer, frames, patch.rate)
        level = loudness(read.envelope, read.gate, tone.buffer.gain * tone.drive)
        channels = range(len(frames))
        return [self._fed(playback.chunks(read, tone, channel, patch.rate, patch.chunk), level) for channel in channels]
