"""What passes between the audio process and the one that started it, as pickles on its standard input and output."""

from typing import Any, NamedTuple

# The name of a method of live.Performer, then its arguments.
Command = tuple[Any, ...]


class Request(NamedTuple):
    device: str | None
    block: int
    attempt: int  # how many processes have failed to boot before this one; each tries the next way to play
    memory: int | str  # a file descriptor, or on Windows the name of a mapping


class Booted(NamedTuple):
    device: str | None  # None when there is no sound, and a timer runs the engine
    devices: tuple[str, ...]
    rate: int
    latency_ms: float
    problem: str | None


class RecordingEnded(NamedTuple):
    problem: str | None
