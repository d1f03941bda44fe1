"""Patches the effects that belong to one note. A note pays only for the stages that it uses."""

import cmath
import math

from livebeat.audio.circuit import Patch, Signal, Wire
from livebeat.audio.contours import swept
from livebeat.audio.shapers import SHAPERS
from livebeat.audio.tables import Tables
from livebeat.sounds.controls import Sweep
from livebeat.sounds.effects import (
    FORMANTS,
    Coarse,
    Compressor,
    Crush,
    Distortion,
    Effect,
    Filter,
    Ladder,
    Phaser,
    Tremolo,
    Vowel,
)

_BIQUAD_TYPES = {"lowpass": 0, "highpass": 1, "bandpass": 2, "notch": 3}
_LONGEST_RING_SECONDS = 0.1
_LADDER_FEEDBACK = 0.13  # for each unit of resonance; at 4 a ladder would sing by itself
_PHASER_OFFSET_HZ = 282.0


def ring_seconds(effect: Effect) -> float:
    """How long it goes on sounding after its input has ended."""
    if isinstance(effect, Filter):
        return min(_LONGEST_RING_SECONDS, 0.002 + math.log(1000) * effect.q / (math.pi * effect.hz))
    return 0.02 if isinstance(effect, Ladder | Vowel | Phaser) else 0.001


class Stages:
    def __init__(self, patch: Patch, tables: Tables, gate: float) -> None:
        self.patch, self.tables, self.gate = patch, tables, gate

    def apply(self, effect: Effect, channels: list[Wire]) -> list[Wire]:
        patch = self.patch
        match effect:
            case Filter():
                hz = self._hz(effect.hz, effect.sweep)
                for _ in range(effect.passes):
                    channels = [self._biquad(channel, effect.band, hz, effect.q) for channel in channels]
                return channels
            case Ladder():
                return self._ladder(effect, channels)
            case Vowel():
                return [self._vowel(effect, channel) for channel in channels]
            case Coarse():
                ticks = patch.add("TableScan", Table=self.tables.ticks(effect.hold))
                return [patch.add("SampHold", channel, ticks, Value=1.0) for channel in channels]
            case Crush():
                steps = 2 ** (effect.bits - 1)
                return [patch.add("M_Round", patch.scale(channel, steps), Mul=1 / steps) for channel in channels]
            case Distortion():
                return [SHAPERS[effect.curve](patch, channel, effect.amount, effect.gain) for channel in channels]
            case Tremolo():
                table = self.tables.tremolo(effect.shape, round(effect.skew, 2), round(effect.depth, 2))
                gain = patch.add("Osc", Table=table, Freq=effect.hz, Phase=effect.phase)
                return [patch.scale(channel, gain) for channel in channels]
            case Compressor():
                return [self._compressor(effect, channel) for channel in channels]
            case Phaser():
                return self._phaser(effect, channels)

    def _hz(self, hz: float, sweep: Sweep | None, ratio: float = 1.0) -> Signal:
        return self.patch.line(swept(sweep, self.gate), ratio) if sweep else hz * ratio

    def _biquad(self, signal: Wire, band: str, hz: Signal, q: float, mul: float = 1.0, add: Signal = 0.0) -> Wire:
        return self.patch.add("Biquad", signal, Type=_BIQUAD_TYPES[band], Freq=hz, Q=q, Mul=mul, Add=add)

    def _ladder(self, ladder: Ladder, channels: list[Wire]) -> list[Wire]:
        """Saturation, then the four poles of a ladder as two biquads. pyo's MoogLP overflows when it is driven."""
        feedback, drive = min(3.9, _LADDER_FEEDBACK * ladder.resonance), math.exp(ladder.drive)
        level = min(1.75, 1 + feedback) / (1 + feedback) / drive
        channels = [SHAPERS["soft"](self.patch, channel, drive - 1, level) for channel in channels]
        for eighths in (3, 1):
            pole = cmath.rect(feedback**0.25, eighths * math.pi / 4) - 1
            hz, q = self._hz(ladder.hz, ladder.sweep, abs(pole)), abs(pole) / (-2 * pole.real)
            channels = [self._biquad(channel, "lowpass", hz, q) for channel in channels]
        return channels

    def _vowel(self, vowel: Vowel, signal: Wire) -> Wire:
        total: Signal = 0.0
        for hz, decibels, q in FORMANTS[vowel.letter]:
            total = self._biquad(signal, "bandpass", hz, q, 10 ** (decibels / 20), total)
        return Wire(total)

    def _compressor(self, effect: Compressor, signal: Wire) -> Wire:
        """As in Web Audio, the knee lies above the threshold, and most of the lost level is made up."""
        threshold = min(0.0, effect.threshold_db + effect.knee_db / 2)
        makeup_db = -0.6 * threshold * (1 - 1 / effect.ratio)
        return self.patch.add(
            "Compress",
            signal,
            Thresh=threshold,
            Ratio=effect.ratio,
            RiseTime=effect.attack / 4,  # Web Audio's sees a peak coming, and so catches it sooner
            FallTime=effect.release,
            LookAhead=1500 / self.patch.rate,  # milliseconds, making one sample: at 0 pyo delays by its whole buffer
            Mul=10 ** (makeup_db / 20),
        )

    def _phaser(self, phaser: Phaser, channels: list[Wire]) -> list[Wire]:
        """One notch, which climbs and falls evenly in pitch."""
        patch, table, phase = self.patch, self.tables.wave("triangle", 64), (phaser.phase + 0.75) % 1
        octaves = patch.add("Osc", Table=table, Freq=phaser.hz, Phase=phase, Mul=phaser.sweep_cents / 1200)
        hz = patch.add("M_Pow", Base=2.0, Exponent=octaves, Mul=phaser.center_hz + _PHASER_OFFSET_HZ)
        return [self._biquad(channel, "notch", hz, 2 - 2 * phaser.depth) for channel in channels]
