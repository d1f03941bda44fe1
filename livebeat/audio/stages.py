"""Patches the effects that belong to one note. A note pays only for the stages that it uses."""

import math

from livebeat.audio.circuit import Patch, Signal, Wire
from livebeat.audio.contours import swept
from livebeat.audio.tables import Tables
from livebeat.sounds.controls import Sweep
from livebeat.sounds.effects import Coarse, Crush, Distortion, Effect, Filter

_BIQUAD_TYPES = {"lowpass": 0, "highpass": 1, "bandpass": 2, "notch": 3}


def ring_seconds(effect: Effect) -> float:
    if isinstance(effect, Filter):
        return min(0.1, 0.002 + 2 * math.log(1000) * effect.q / (2 * math.pi * effect.hz))
    return 0.0


class Stages:
    def __init__(self, patch: Patch, tables: Tables, gate: float) -> None:
        self.patch, self.tables, self.gate = patch, tables, gate

    def apply(self, effect: Effect, channels: list[Wire]) -> list[Wire]:
        match effect:
            case Filter():
                hz = self._hz(effect.hz, effect.sweep)
                for _ in range(effect.passes):
                    channels = [self._biquad(channel, effect.band, hz, effect.q) for channel in channels]
            case Coarse():
                ticks = self.patch.add("TableScan", Table=self.tables.ticks(effect.hold))
                channels = [self.patch.add("SampHold", channel, ticks, Value=1.0) for channel in channels]
            case Crush():
                steps = 2 ** (effect.bits - 1)
                channels = [self.patch.add("M_Round", self.patch.scale(one, steps), Mul=1 / steps) for one in channels]
            case Distortion():
                channels = [self._scurve(channel, effect) for channel in channels]
        return channels

    def _hz(self, hz: float, sweep: Sweep | None) -> Signal:
        return self.patch.line(swept(sweep, self.gate)) if sweep else hz

    def _biquad(self, signal: Wire, band: str, hz: Signal, q: float) -> Wire:
        return self.patch.add("Biquad", signal, Type=_BIQUAD_TYPES[band], Freq=hz, Q=q)

    def _scurve(self, signal: Wire, effect: Distortion) -> Wire:
        below = self.patch.add("M_Abs", signal, Mul=effect.amount, Add=1.0)
        return self.patch.add("M_Div", A=signal, B=below, Mul=(1 + effect.amount) * effect.gain)
