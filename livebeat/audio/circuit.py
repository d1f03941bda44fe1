"""The pool of pyo voices. A note is described as a patch, and played on an idle circuit that is wired the same way.

pyo leaks a little with each object that it makes, so circuits are kept and retuned. A circuit is rinsed before it
is used again, so that no note depends on the one before it.
"""

import math
from collections.abc import Iterator
from typing import Any

from livebeat.audio.server import Samples, Table, core

_FEED_FRAMES = 2048  # made at a time, since each call of numpy has a fixed cost
_MAX_IDLE_OBJECTS = 6000  # each costs the server a few nanoseconds a block
# Arguments that these objects cannot be made without.
_PLACEHOLDERS: dict[str, dict[str, Any]] = {
    "Sig": {"value": 0.0},
    "Linseg": {"list": [(0.0, 0.0)]},
    "Compress": {"lookahead": 1.0, "knee": 0.0},
}


class Wire(int):
    """The output of a patch's node."""


Signal = Wire | float
Wiring = tuple[tuple[str, tuple[Wire, ...], tuple[str, ...]], ...]


class Patch:
    """What one note needs: pyo objects in the order in which they run, and the value of each of their settings."""

    def __init__(self, rate: int, block: int) -> None:
        self.rate, self.block = rate, block
        self.chunk = max(1, _FEED_FRAMES // block) * block
        self.nodes: list[tuple[str, tuple[Wire, ...], tuple[str, ...]]] = []
        self.values: list[Any] = []
        self.feeds: list[Iterator[Samples]] = []

    def add(self, kind: str, *inputs: Wire, **settings: Any) -> Wire:
        """A pyo object. `inputs` are fixed when it is made; a setting is named after its setter, and may be a Wire."""
        self.nodes.append((kind, inputs, tuple(settings)))
        self.values += settings.values()
        return Wire(len(self.nodes) - 1)

    def scale(self, signal: Wire, mul: Signal, add: Signal = 0.0) -> Wire:
        return self.add("Sig", Value=signal, Mul=mul, Add=add)

    def line(self, points: list[tuple[float, float]], mul: Signal = 1.0) -> Wire:
        """Straight lines through (seconds, value) points, which then hold the last value."""
        return self.add("Linseg", List=points, Mul=mul)

    def feed(self, chunks: Iterator[Samples]) -> Wire:
        """Samples that come from outside pyo, without end, `chunk` frames at a time."""
        self.feeds.append(chunks)
        return self.add("Feed")

    def output(self, signal: Wire) -> None:
        self.add("Output", signal)


def _rinses(rate: int) -> dict[str, dict[str, float]]:
    """For each object with a memory, settings under which one block of silence empties it."""
    return {
        "Biquad": {"Freq": rate / 4, "Q": 0.5},
        "Compress": {"RiseTime": 1e-7, "FallTime": 1e-7},
        "SampHold": {},
    }


class Circuit:
    def __init__(self, patch: Patch) -> None:
        self.wiring = wiring = tuple(patch.nodes)
        self.objects: list[Any] = []
        self.feeds: list[Samples] = []
        self.outputs: list[Samples] = []  # each holds its channel's latest block
        self._tables: list[Table] = []
        self._values: list[Any] = []  # pyo does not keep alive the tables that it reads, or is about to drop
        for kind, inputs, _ in wiring:
            self.objects.append(self._make(kind, [self.objects[wire] for wire in inputs], patch))
        nodes = list(zip(wiring, self.objects, strict=True))
        rinses = _rinses(patch.rate)
        self._setters = [getattr(made, "set" + name) for (_, _, names), made in nodes for name in names]
        self._starts = [made.reset for _, made in nodes if hasattr(made, "reset")] + [made.play for _, made in nodes]
        self._remembering = [(made, rinses[kind]) for (kind, _, _), made in nodes if kind in rinses]

    def _make(self, kind: str, inputs: list[Any], patch: Patch) -> Any:
        if kind in ("Feed", "Output", "Osc", "TableScan"):
            table = Table(2 * patch.chunk if kind == "Feed" else patch.block)
            self._tables.append(table)
            if kind == "Output":
                self.outputs.append(table.samples)
                return core.TableFill_base(*inputs, table.table)
            if kind == "Feed":
                self.feeds.append(table.samples)
            kind, inputs = "TableScan" if kind == "Feed" else kind, [table.table, *inputs]
        return getattr(core, kind + "_base")(*inputs, **_PLACEHOLDERS.get(kind, {}))

    def tune(self, values: list[Any]) -> None:
        objects = self.objects
        for setter, value in zip(self._setters, values, strict=True):
            setter(objects[value] if type(value) is Wire else value)
        self._values = values

    def play(self) -> None:
        for start in self._starts:
            start()

    def rinse(self) -> None:
        for made in self.objects:
            made.stop()
        for made, settings in self._remembering:
            for name, value in settings.items():
                getattr(made, "set" + name)(value)
            made.play()

    def park(self) -> bool:
        """Ends the rinse. False if a filter had overflowed, which nothing undoes."""
        last = [made._getStream().getValue() for made, _ in self._remembering]
        for made, _ in self._remembering:
            made.stop()
        return all(map(math.isfinite, last))


class CircuitPool:
    def __init__(self) -> None:
        self._idle: dict[Wiring, list[Circuit]] = {}  # the least recently used first
        self._idle_objects = 0
        self._rinsing: list[Circuit] = []

    def tuned(self, patch: Patch) -> Circuit:
        """A circuit that is silent until it is told to play."""
        wiring = tuple(patch.nodes)
        circuit = self._take_idle(wiring) if wiring in self._idle else Circuit(patch)
        circuit.tune(patch.values)
        return circuit

    def release(self, circuit: Circuit) -> None:
        circuit.rinse()
        self._rinsing.append(circuit)

    def collect(self) -> None:
        """Takes back the circuits that were released before the server's latest block."""
        for circuit in self._rinsing:
            if circuit.park():
                self._idle[circuit.wiring] = [*self._idle.pop(circuit.wiring, ()), circuit]
                self._idle_objects += len(circuit.wiring)
        self._rinsing.clear()
        # pyo searches all of its objects for each one that goes, so only a large excess is dropped in haste.
        for _ in range(self._idle_objects // _MAX_IDLE_OBJECTS):
            self._take_idle(next(iter(self._idle)))

    def _take_idle(self, wiring: Wiring) -> Circuit:
        circuit = self._idle[wiring].pop()
        if not self._idle[wiring]:
            del self._idle[wiring]
        self._idle_objects -= len(wiring)
        return circuit
