"""Starts an audio process and talks to it from threads, so that the caller never waits for it."""

import mmap
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from livebeat import folders
from livebeat.audio import clock
from livebeat.audio.messages import Booted, Command, RecordingEnded, Request

_ATTEMPTS = (*range(6), None)  # up to three ways on the wanted device and on the default one, then no device
_BOOT_TIMEOUT_SECONDS = 20.0
_EXIT_TIMEOUT_SECONDS = 2.0
_MAX_LOG_BYTES = 1 << 20
_MEMORY_FOLDER = "/dev/shm"
# The engine's matrices are too small to gain from more threads, and waking them would delay the callback.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def log_path() -> Path:
    return folders.cache() / "audio.log"


class Link:
    """A device that fails may crash pyo, so each way of playing is tried in a new process, until one boots."""

    def __init__(self, device: str | None, block: int) -> None:
        self.booted: Booted | None = None
        self.shared: clock.Shared | None = None  # there before `booted` is
        self.recordings_ended: list[RecordingEnded] = []
        self.has_ended = False
        self._process: subprocess.Popen[bytes] | None = None
        self._commands: SimpleQueue[Iterable[Command] | None] = SimpleQueue()
        self._closing = False
        self._thread = threading.Thread(target=self._run, args=(device, block), daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def send(self, commands: Iterable[Command]) -> None:
        """They are drawn from the iterable in another thread, once the process has booted."""
        if not self.has_ended:
            self._commands.put(commands)

    def close(self, *, even_if_booting: bool) -> None:
        """Lets the process finish its commands and its recording, and waits a moment for it to end."""
        self._commands.put(None)
        if self.booted or even_if_booting:
            self._thread.join(_EXIT_TIMEOUT_SECONDS if self.booted else _BOOT_TIMEOUT_SECONDS)
        self._kill()
        self._thread.join(_EXIT_TIMEOUT_SECONDS)

    def abandon(self) -> None:
        """Closes it without waiting, so that a recording is still finished."""
        threading.Thread(target=self.close, kwargs={"even_if_booting": False}).start()

    def _kill(self) -> None:
        self._closing = True
        if self._process:
            self._process.kill()

    def _run(self, device: str | None, block: int) -> None:
        if sys.platform != "win32":  # the process inherits this, so that Ctrl+C never reaches it
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for attempt in _ATTEMPTS:
                with suppress(OSError, EOFError, pickle.UnpicklingError), ExitStack() as stack:
                    self._converse(stack, Request(device, block, attempt, ""))
                if self.booted or self._closing:
                    break
        finally:  # or the game would wait for the boot for ever
            self.has_ended = True
            self._commands.put(None)

    def _converse(self, stack: ExitStack, request: Request) -> None:
        options: dict[str, Any]
        if sys.platform == "win32":
            name = f"livebeat-{uuid.uuid4()}"
            request, memory = request._replace(memory=name), mmap.mmap(-1, clock.SHARED_BYTES, name)
            options = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}  # which ignores Ctrl+C
        else:
            file = stack.enter_context(_memory_file())
            file.truncate(clock.SHARED_BYTES)
            request, memory = request._replace(memory=file.fileno()), mmap.mmap(file.fileno(), clock.SHARED_BYTES)
            options = {"pass_fds": [file.fileno()]}
        # -P keeps the working folder, which may be a stranger's, off the import path.
        command = [sys.executable, "-P", "-m", "livebeat.audio.process"]
        options |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": _open_log(stack)}
        process = self._process = stack.enter_context(
            subprocess.Popen(command, env=os.environ | _ONE_THREAD, **options)
        )
        stack.callback(process.kill)
        assert process.stdin and process.stdout
        if self._closing:
            return
        _write(process.stdin, request)
        timeout = threading.Timer(_BOOT_TIMEOUT_SECONDS, process.kill)
        timeout.daemon = True
        timeout.start()
        try:
            booted = pickle.load(process.stdout)
        finally:
            timeout.cancel()
        self.shared, self.booted = clock.Shared(memory), booted
        threading.Thread(target=self._write_commands, args=(process.stdin,), daemon=True).start()
        while True:
            self.recordings_ended.append(pickle.load(process.stdout))

    def _write_commands(self, pipe: IO[bytes]) -> None:
        with suppress(OSError, ValueError), pipe:  # the second once the pipe is closed
            for commands in iter(self._commands.get, None):
                for command in commands:
                    _write(pipe, command)
                    time.sleep(0)  # lets the window's thread have the GIL


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _memory_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):  # needs no disk; on Linux too, a Python built for old systems lacks it
        return os.fdopen(os.memfd_create("livebeat"), "r+b")
    return tempfile.TemporaryFile(dir=_MEMORY_FOLDER if os.access(_MEMORY_FOLDER, os.W_OK) else None)


def _open_log(stack: ExitStack) -> IO[bytes] | int:
    """ALSA complains at length on standard error while it probes."""
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return stack.enter_context(path.open("wb" if path.exists() and path.stat().st_size > _MAX_LOG_BYTES else "ab"))
    except OSError:
        return subprocess.DEVNULL
