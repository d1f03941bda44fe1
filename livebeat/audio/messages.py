"""What passes between the audio process and the one that started it, as pickles on its standard input and output."""

from typing import Any, NamedTuple

# The name of a method of live.Performer, then its arguments.
Command = tuple[Any, ...]


class Request(NamedTuple):
    device: str | None
    block: int
    # Which of the ways to play to try. With None it does not even look for devices, which can crash too.
    attempt: int | None
    memory: int | str  # a file descriptor, or on Windows the name of a mapping


class Booted(NamedTuple):
    device: str | None  # None when there is no sound, and a timer runs the engine
    devices: dict[str, float]  # the latency of each, in milliseconds
    rate: int
    latency_ms: float
    problem: str | None


class RecordingEnded(NamedTuple):
    problem: str | None
