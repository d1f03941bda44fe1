"""A process that does a song's heavy work, so that neither sound nor input ever waits for it."""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing import resource_tracker
from typing import Any

from livebeat.errors import UserError
from livebeat.priority import set_niceness

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection


_PATIENCE_SECONDS = 60.0
_IDLE_SECONDS = 0.1


class WorkerError(UserError):
    """The worker got stuck or died on a job. The next job gets a new one."""


class Worker:
    """Runs picklable functions one after another. A job that has not begun can be cancelled."""

    def __init__(self, niceness: int = 0, patience_seconds: float = _PATIENCE_SECONDS) -> None:
        self._niceness = niceness
        self._patience_seconds = patience_seconds
        self._courier = ThreadPoolExecutor(1, "song-worker")
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def submit[**P, T](self, function: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> Future[T]:
        return self._courier.submit(self._deliver, function, arguments, options)

    def close(self) -> None:
        self._closed = True
        self._courier.shutdown(wait=False, cancel_futures=True)
        self._kill()

    def _deliver(self, *job: Any) -> Any:
        try:
            pipe = self._pipe()
            pipe.send(job)
            if not pipe.poll(self._patience_seconds):
                self._kill()
                raise WorkerError(f"this song took more than {self._patience_seconds:g} s to work out")
            error, answer = pipe.recv()
        except EOFError, OSError:
            self._kill()
            raise WorkerError("the process that works out the song stopped") from None
        if error:
            raise error
        return answer

    def _pipe(self) -> Connection:
        with self._lock:
            if self._closed:
                raise EOFError
            if self._running is None or not self._running[0].is_alive():
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs, self._niceness), daemon=True)
                _start(process)
                theirs.close()
                self._running = process, ours
            return self._running[1]

    def _kill(self) -> None:
        with self._lock:
            if self._running:
                self._running[0].kill()
                self._running[0].join()
                self._running = None


def _start(process: multiprocessing.process.BaseProcess) -> None:
    # Spawning runs `python -c`, which would import modules from the working folder, and that may be a stranger's.
    os.environ["PYTHONSAFEPATH"] = "1"
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # first, as starting it unblocks the signal
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # inherited, so that it holds during the imports too
    process.start()


def _serve(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group, and is the parent's to handle
    set_niceness(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    has_frozen = False
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_run(*pipe.recv()))
            is_due = gc.get_count()[2] >= gc.get_threshold()[2] // 3  # a third of the way to a full collection
            if (is_due or not has_frozen) and not pipe.poll(_IDLE_SECONDS):
                gc.collect()  # now, rather than for a fifth of a second in the middle of an edit
                if not has_frozen:
                    gc.freeze()  # what the first jobs imported, so that later collections are short
                    has_frozen = True


def _run(function: Callable[..., Any], arguments: tuple[Any, ...], options: dict[str, Any]) -> tuple[Any, Any]:
    try:
        return None, function(*arguments, **options)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return error, None


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
