"""Where a note's sound goes: its place between the speakers, and the effects that an orbit's notes share."""

import math
from typing import Any, NamedTuple

from livebeat.sounds.controls import MAX_GAIN, MAX_HZ, Value, clamped, label, number

MAX_DELAY_SECONDS = 4.0
MAX_ROOM_SECONDS = 30.0
MAX_ROOM_FADE_SECONDS = 4.0
_INAUDIBLE = 1e-4  # a tail has ended when it has fallen this far


class Delay(NamedTuple):
    send: float
    seconds: float
    feedback: float

    @property
    def tail_seconds(self) -> float:
        return max(self.seconds, 0.003) * (1 + math.log(_INAUDIBLE, self.feedback))


class Room(NamedTuple):
    send: float
    seconds: float  # to fall by 60 dB
    bright_hz: float  # the top of its sound at first,
    dim_hz: float  # and at the end
    fade: float  # seconds in which it swells

    @property
    def tail_seconds(self) -> float:
        return 0.2 + self.fade + self.seconds * math.log(_INAUDIBLE, 0.001)


class Duck(NamedTuple):
    orbit: str
    floor: float  # linear gain
    onset: float
    recovery: float


class Routing(NamedTuple):
    orbit: str
    pan: float | None  # None leaves a mono sound at full level on both sides
    postgain: float
    dry: float
    delay: Delay | None
    room: Room | None
    ducks: tuple[Duck, ...]
    cut: str | None


# Each control that turns something on, with those that do nothing without it.
ROUTING_CONTROLS = {
    "delay": frozenset({"delaytime", "delaysync", "delayfeedback"}),
    "room": frozenset({"roomsize", "size", "roomlp", "roomdim", "roomfade"}),
    "duckorbit": frozenset({"duckdepth", "duckonset", "duckattack"}),
    **dict.fromkeys(("orbit", "pan", "postgain", "dry"), frozenset[str]()),
}


def routing(value: Value, cps: float) -> Routing:
    return Routing(
        label(value["orbit"]) if "orbit" in value else "1",
        number(value, "pan", None, 0, 1),
        number(value, "postgain", 1.0, -MAX_GAIN, MAX_GAIN),
        number(value, "dry", 1.0, 0, MAX_GAIN),
        _delay(value, cps) if "delay" in value else None,
        _room(value) if "room" in value else None,
        _ducks(value) if "duckorbit" in value else (),
        label(value["cut"]) if "cut" in value else None,
    )


def _delay(value: Value, cps: float) -> Delay | None:
    synced = min(number(value, "delaysync", 3 / 16, 0, 1e6) / cps, MAX_DELAY_SECONDS)
    seconds = number(value, "delaytime", synced, 0, MAX_DELAY_SECONDS)
    delay = Delay(number(value, "delay", 0.0, 0, MAX_GAIN), seconds, number(value, "delayfeedback", 0.5, 0, 0.98))
    return delay if all(delay) else None


def _room(value: Value) -> Room | None:
    send = number(value, "room", 0.0, 0, MAX_GAIN)
    if not send:
        return None
    seconds = number(value, "roomsize", number(value, "size", 2.0, 0.05, MAX_ROOM_SECONDS), 0.05, MAX_ROOM_SECONDS)
    bright, dim = number(value, "roomlp", 15_000.0, 50, MAX_HZ), number(value, "roomdim", 1000.0, 20, MAX_HZ)
    return Room(send, seconds, bright, dim, min(number(value, "roomfade", 0.1, 0, MAX_ROOM_FADE_SECONDS), seconds))


def _listed(found: Any) -> list[Any]:
    return list(found[:16]) if isinstance(found, list | tuple) and found else [found]


def _ducks(value: Value) -> tuple[Duck, ...]:
    def setting(key: str, position: int, default: float, low: float, high: float) -> float:
        given = _listed(value.get(key))
        return clamped(given[position if position < len(given) else 0], default, low, high)

    return tuple(
        Duck(
            label(orbit),
            max(0.01, 1 - setting("duckdepth", position, 1.0, 0, 1) ** 0.5),
            setting("duckonset", position, 0.0, 0, 60),
            setting("duckattack", position, 0.1, 0.002, 60),
        )
        for position, orbit in enumerate(_listed(value["duckorbit"]))
    )
