"""Runs a graph of pyo objects on a server of its own, as fast as it will go, and keeps what comes out."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from livebeat.audio.server import pyo

Frames = NDArray[np.float32]  # channels x frames
Curve = NDArray[np.float64]

_BLOCK_FRAMES = 1024
_CURVE_STEP_FRAMES = 12


class Rack:
    """What a graph is built with. Its signals all start at the first frame."""

    def __init__(self, rate: float, frames: int) -> None:
        self.rate = rate
        self.frames = frames

    @property
    def times(self) -> Curve:
        """The seconds at which a control curve is given."""
        return np.arange(0, self.frames + 2 * _CURVE_STEP_FRAMES, _CURVE_STEP_FRAMES) / self.rate

    def curve(self, values: Curve | float) -> Any:
        """A control signal through `values`, one for each of `times`. A constant stays a number."""
        if not isinstance(values, np.ndarray):
            return float(values)
        return pyo.TableRead(self.table(values), self.rate / _CURVE_STEP_FRAMES / len(values)).play()

    def play(self, samples: NDArray[Any]) -> Any:
        # A table of 2 ** n samples is stepped through exactly, although pyo works its speed out in single precision.
        padded = np.zeros(1 << (len(samples) - 1).bit_length(), np.float32)
        padded[: len(samples)] = samples
        return pyo.TableRead(self.table(padded), self.rate / len(padded), interp=1).play()

    def table(self, samples: NDArray[Any]) -> Any:
        table = pyo.DataTable(len(samples))
        np.asarray(table.getBuffer())[:] = samples
        table.add(0)  # sets the point past the end, which interpolation reads
        return table


def record(build: Callable[[Rack], Any], rate: float, frames: int) -> Frames:
    """The first `frames` of the signal that `build` makes. Nothing is left over from any earlier graph."""
    server = _server()
    server.setServer()  # new objects join the server that was chosen last, and a render has one too
    server.setSamplingRate(rate)
    server.boot().start()
    try:
        return _run(server, build(Rack(rate, frames)), frames)
    finally:
        server.stop()
        server.shutdown()


def _run(server: Any, signal: Any, frames: int) -> Frames:
    blocks = -(-frames // _BLOCK_FRAMES)
    tables = [pyo.DataTable(blocks * _BLOCK_FRAMES) for _ in range(len(signal))]
    recorders = [pyo.TableFill(signal[channel], table) for channel, table in enumerate(tables)]
    for _ in range(blocks):
        server.process()
    del recorders  # which had to live until now
    return np.array([np.asarray(table.getBuffer())[:frames] for table in tables])


@cache
def _server() -> Any:
    server = pyo.Server(nchnls=1, buffersize=_BLOCK_FRAMES, duplex=0, audio="manual")
    server.deactivateMidi()
    return server
