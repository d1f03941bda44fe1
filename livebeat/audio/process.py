"""The audio process: boots pyo, then obeys commands until its input ends. `link.py` starts it.

pyo's callback holds the GIL for all of its work, so nothing else may run beside it.
"""

import faulthandler
import gc
import mmap
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from livebeat.audio import clock
from livebeat.audio.devices import Way, find_ways
from livebeat.audio.live import Performer
from livebeat.audio.messages import Booted, Request
from livebeat.audio.server import new_server
from livebeat.priority import set_niceness
from livebeat.schedule.cue import RATE

_PROOF_SECONDS = 0.1  # of sound, which a device must take to show that it runs
_DEVICE_TIMEOUT_SECONDS = 4.0  # to open, and again to start
_NICENESS = -10
_EXIT_SECONDS = 1.5  # for shutting down in good order; a dead sound server can hang that for ever
_FADE_SECONDS = 0.06
_CATCH_UP_SECONDS = 0.25


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # whatever pyo prints goes to the log
    ending = threading.Event()
    threading.Thread(target=_watch_parent, args=(os.getppid(), ending), daemon=True).start()
    set_niceness(_NICENESS)

    def reply(message: object) -> None:
        with suppress(OSError):
            replies.write(pickle.dumps(message))

    request: Request = pickle.load(sys.stdin.buffer)
    shared = clock.Shared(_map(request.memory))
    devices, ways = ({}, []) if request.attempt is None else find_ways(request.device, request.block)
    way = next(iter(ways[request.attempt :]), None)
    server = _boot(way, request.block)
    performer = Performer(server, shared, reply)
    server.setCallback(lambda: _or_exit(performer.callback))
    gc.freeze()
    gc.disable()  # a collection would be heard, and the engine makes no cycles
    if way is None:
        server.start()
        threading.Thread(target=_stand_in, args=(server, request.block / RATE), daemon=True).start()
    else:
        _start(server, shared, way.rate)
    reply(_describe(request, devices, way))
    threading.Thread(target=_or_exit, args=(_obey, sys.stdin.buffer, performer, ending), daemon=True).start()
    ending.wait()
    performer.stop()
    time.sleep(_FADE_SECONDS)
    performer.stop_recording()
    if way:
        server.shutdown()
    os._exit(0)


def _map(memory: int | str) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, clock.SHARED_BYTES, str(memory))
    return mmap.mmap(int(memory), clock.SHARED_BYTES)


def _boot(way: Way | None, block: int) -> Any:
    server = new_server(way.rate, way.block, "portaudio") if way else new_server(RATE, block, "manual")
    if way:
        server.setOutputDevice(way.device_index)
    with _time_limit():
        server.boot(True)
    if not server.getIsBooted():
        _exit_with(f"cannot open {way}")
    return server


def _start(server: Any, shared: clock.Shared, rate: int) -> None:
    with _time_limit():
        server.start()
        while shared.fields[clock.FRAMES] < _PROOF_SECONDS * rate:
            time.sleep(0.005)


@contextmanager
def _time_limit() -> Iterator[None]:
    """Ends the process, and logs where it stood. PipeWire with no sink hangs PortAudio, or never asks for sound."""
    faulthandler.dump_traceback_later(_DEVICE_TIMEOUT_SECONDS, exit=True)
    yield
    faulthandler.cancel_dump_traceback_later()


def _describe(request: Request, devices: dict[str, float], way: Way | None) -> Booted:
    if way is None:
        cause = "No sound device was found" if request.attempt == 0 else "The sound device could not be opened"
        return Booted(None, devices, RATE, 0.0, f"{cause}, so nothing will be heard.")
    problem = None
    if request.device not in (None, way.name):
        problem = f"“{request.device}” is not available, so sound goes to “{way.name}”."
    return Booted(way.name, devices, way.rate, 1000 * (way.latency_seconds + way.block / way.rate), problem)


def _stand_in(server: Any, block_seconds: float) -> None:
    """With no device a timer runs the server, so that the clock, the scope and recording all still work."""
    due = time.perf_counter()
    while True:
        server.process()
        now = time.perf_counter()
        due = max(due + block_seconds, now - _CATCH_UP_SECONDS)
        time.sleep(max(0.0, due - now))


def _obey(commands: BinaryIO, performer: Performer, ending: threading.Event) -> None:
    with suppress(EOFError, pickle.UnpicklingError):  # the second if the parent died while writing
        while True:
            name, *arguments = pickle.load(commands)
            getattr(performer, name)(*arguments)
    ending.set()


def _watch_parent(parent: int, ending: threading.Event) -> None:
    """The end of the input is not enough: another of the parent's children may hold that pipe open."""
    if sys.platform == "win32":  # there no other child inherits it, and getppid is slow and never changes
        ending.wait()
    else:
        while os.getppid() == parent and not ending.wait(0.2):
            pass
    ending.set()
    time.sleep(_EXIT_SECONDS)
    os._exit(0)


def _or_exit(function: Callable[..., None], *arguments: object) -> None:
    """pyo ignores an error in its callback. Ending the process lets the game notice it, and start another."""
    try:
        function(*arguments)
    except Exception:
        _exit_with(traceback.format_exc())


def _exit_with(reason: str) -> None:
    print(reason, file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    main()
