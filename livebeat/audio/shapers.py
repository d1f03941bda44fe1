"""The curves of `shape` and `distort`, fitted to measurements of Strudel's. `amount` is 0 for the mildest."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from livebeat.audio.circuit import Patch, Wire

# Where a diode's curve levels off, above and below, at these values of `distort`.
_DISTORTS = (0.0, 0.5, 1.5, 3.0)
_DIODE = (0.76, 0.62, 0.56, 1.0)
_ASYMMETRIC = (0.76, 0.59, 0.4, 0.25), (0.76, 0.64, 0.68, 1.0)


def _s_curve(patch: Patch, signal: Wire, amount: float, gain: float) -> Wire:
    below = patch.add("M_Abs", signal, Mul=amount, Add=1.0)
    return patch.add("M_Div", A=signal, B=below, Mul=(1 + amount) * gain)


def _soft(patch: Patch, signal: Wire, amount: float, gain: float) -> Wire:
    return patch.add("M_Tanh", patch.scale(signal, 1 + amount), Mul=gain)


def _hard(patch: Patch, signal: Wire, amount: float, gain: float) -> Wire:
    return patch.add("Clip", patch.scale(signal, 1 + amount), Min=-1.0, Max=1.0, Mul=gain)


def _diode(
    tops: tuple[float, ...], bottoms: tuple[float, ...], patch: Patch, signal: Wire, amount: float, gain: float
) -> Wire:
    top, bottom = (float(np.interp(math.log1p(amount), _DISTORTS, levels)) * gain for levels in (tops, bottoms))
    bent = patch.add("M_Tanh", patch.scale(signal, 1.25 + 2 * amount))
    return patch.scale(bent, (top + bottom) / 2, patch.add("M_Abs", bent, Mul=(top - bottom) / 2))


def _fold(patch: Patch, signal: Wire, amount: float, gain: float) -> Wire:
    turns = patch.scale(signal, (1 + amount / 2) / 4, -0.25)
    return patch.add("M_Abs", patch.add("M_Round", turns, Mul=-1.0, Add=turns), Mul=-4 * gain, Add=gain)


def _sine_fold(patch: Patch, signal: Wire, amount: float, gain: float) -> Wire:
    return patch.add("M_Sin", patch.scale(signal, (1 + amount / 2) * math.pi / 2), Mul=gain)


def _rippled(patch: Patch, signal: Wire, amount: float, gain: float) -> Wire:
    distort = math.log1p(amount)
    ripple = patch.add("M_Sin", patch.scale(signal, 62.0), Mul=0.2 * distort)
    return patch.add("M_Tanh", patch.scale(signal, 1 + distort / 2, ripple), Mul=gain)


SHAPERS: dict[str, Callable[[Patch, Wire, float, float], Wire]] = {
    "scurve": _s_curve,
    "soft": _soft,
    "hard": _hard,
    "cubic": _soft,
    "diode": partial(_diode, _DIODE, _DIODE),
    "asym": partial(_diode, *_ASYMMETRIC),
    "fold": _fold,
    "sinefold": _sine_fold,
    "chebyshev": _rippled,
}
