"""The fixed tables that oscillators read: band-limited waves and noise."""

import math
import random
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from livebeat.audio.server import Table
from livebeat.sounds.sources import WAVES

NOISE_FRAMES = 1 << 17
_MAX_HARMONICS = 1024
_TABLES_AN_OCTAVE = 6
_NOISE_RATE = 48_000

Floats = NDArray[np.float64]


def harmonics_below(top_hz: float, hz: float) -> int:
    """How many harmonics of `hz` fit, rounded down so that neighbouring notes share a table."""
    fitting = min(top_hz / max(hz, 0.01), _MAX_HARMONICS)
    if fitting < 16:
        return int(fitting)
    return int(2 ** (math.floor(math.log2(fitting) * _TABLES_AN_OCTAVE) / _TABLES_AN_OCTAVE))


def _amplitudes(shape: str, count: int) -> Floats:
    """Of the sines that sum to a wave between -1 and 1, which starts at zero and rises."""
    n = np.arange(1.0, count + 1)
    odd = n % 2
    shapes: dict[str, Floats] = {
        "sine": np.where(n == 1, 1.0, 0.0),
        "sawtooth": (2 * odd - 1) * 2 / np.pi / n,
        "soft sawtooth": (2 * odd - 1) * 2 / np.pi / n**1.13,
        "square": odd * 4 / np.pi / n,
        "triangle": odd * (2 - n % 4) * 8 / np.pi**2 / n**2,
    }
    return shapes[shape]


def _cycle(amplitudes: NDArray[Any]) -> Floats:
    size = max(2048, 16 << (len(amplitudes) - 1).bit_length())  # enough points for straight lines between them
    return np.fft.irfft(np.concatenate(([0], amplitudes)) * -0.5j * size, size)


@cache
def peak(shape: str) -> float:
    """A band-limited wave overshoots at its edges. The basic waves are scaled down by this much."""
    return float(_cycle(_amplitudes(shape, _MAX_HARMONICS)).max())


@cache
def noise(colour: str) -> Floats:
    white: Floats = np.frombuffer(random.Random(colour).randbytes(4 * NOISE_FRAMES), "<i4") / 2**31
    if colour == "white":
        return white
    hz = np.fft.rfftfreq(NOISE_FRAMES, 1 / _NOISE_RATE)
    # At the levels that Strudel's noises have.
    pole = 1 / 1.02
    leak = (1 - pole) / np.abs(1 - pole * np.exp(-2j * np.pi * hz / _NOISE_RATE))
    response = np.sqrt(310 / np.maximum(hz, 8.0)) if colour == "pink" else leak
    return np.fft.irfft(np.fft.rfft(white) * response * (hz > 0))


class Tables:
    """They belong to one server."""

    def __init__(self) -> None:
        self.wave = cache(_wave)
        self.partials = lru_cache(maxsize=256)(_partials)
        self.noise = lru_cache(maxsize=12)(_noise)
        self.tremolo = lru_cache(maxsize=256)(_tremolo)
        self.ticks = lru_cache(maxsize=64)(_ticks)

    def warm_up(self) -> None:
        """Does now what would take too long in a callback."""
        for colour in ("white", "pink", "brown"):
            self.noise(colour, 0.0)
        for shape in WAVES:
            peak(shape)
        for harmonics in {harmonics_below(count, 1) for count in range(1, _MAX_HARMONICS + 1)}:
            for shape in (*WAVES[1:], "soft sawtooth"):
                self.wave(shape, harmonics)


def _wave(shape: str, harmonics: int) -> Any:
    return Table.of(_cycle(_amplitudes(shape, harmonics))).table


def _partials(shape: str, partials: tuple[float, ...], phases: tuple[float, ...], harmonics: int) -> Any:
    turns = np.zeros(len(partials))
    turns[: len(phases)] = phases[: len(partials)]
    amplitudes = _amplitudes(shape, len(partials)) * partials * np.exp(2j * np.pi * turns)
    return Table.of(_cycle(amplitudes[:harmonics]) / max(np.abs(_cycle(amplitudes)).max(), 1e-9)).table


def _noise(colour: str, density: float) -> Any:
    if colour != "crackle":
        return Table.of(noise(colour)).table
    white = noise("white")
    return Table.of(white * (np.abs(white[::-1]) < density / 100)).table


def _tremolo(shape: str, skew: float, depth: float) -> Any:
    """One turn of its gain."""
    turns = np.arange(512) / 512
    waves: dict[str, NDArray[Any]] = {
        "tri": np.interp(turns, (0, skew, 1), (0, 1, 0)),
        "sine": 0.5 + np.sin(2 * np.pi * turns) / 2,
        "ramp": turns,
        "saw": 1 - turns,
        "square": turns < skew,
    }
    return Table.of(max(0.0, 1 - depth) + np.minimum((depth * waves[shape]) ** 1.5, 1)).table


def _ticks(period: int) -> Any:
    """A 1 in every `period` samples."""
    return Table.of(np.arange(period) == 0).table
