"""Keeps a jam's latest text in the user's folder, as a plain song, whatever becomes of the program."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from livebeat import folders
from livebeat.language.errors import SongError
from livebeat.language.source import Source, read_source
from livebeat.storage.files import Notify, reason, write_whole

_OPEN = ".open.strudel"  # the suffix while its jam runs. Without its lock, it was left by a crash or a kill.
_CLOSED = ".strudel"


def folder() -> Path:
    return folders.data() / "jams"


class Autosave:
    _text: str  # as it was last kept

    def __init__(self, notify: Notify) -> None:
        self.left_over = _left_over()  # to offer back; its file is kept whatever the answer
        self._notify = notify
        self._failing = False
        self._begin()

    def keep(self, text: str) -> None:
        if text != self._text and text.strip():
            self._text = text
            self._disk.submit(self._write, text)

    def set_aside(self) -> Path | None:
        """Returns where the text so far stays. What is kept from now on goes to a new file."""
        path = self._end()
        self._begin()
        return path

    def close(self) -> Path | None:
        """The jam ended in good order, so it is not offered back. Returns where its text stays."""
        if self.left_over and self.left_over.path:
            _close(self.left_over.path)
        return self._end()

    def _begin(self) -> None:
        self._path = folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}{_OPEN}"
        self._lock = _lock_of(self._path)
        self._disk = ThreadPoolExecutor(1, "autosave")  # waiting for a disk must delay neither sound nor frame
        self._text = ""

    def _end(self) -> Path | None:
        self._disk.shutdown()
        self._lock.release(force=True)
        return _close(self._path)

    def _write(self, text: str) -> None:
        try:
            self._lock.acquire()
            write_whole(self._path, text)
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._notify(f"This jam cannot be autosaved in {folder()}: {reason(error)}.")
            self._failing = True


def _lock_of(path: Path) -> BaseFileLock:
    """The system lets go of it when its process ends in any way."""
    return FileLock(path.parent.with_name("locks") / path.stem, thread_local=False)


def _left_over() -> Source | None:
    for path in sorted(folder().glob(f"*{_OPEN}"), reverse=True):
        with suppress(SongError, OSError), _lock_of(path).acquire(blocking=False):  # or that jam is still running
            return read_source(path)
    return None


def _close(path: Path) -> Path | None:
    with suppress(OSError):
        Path(_lock_of(path).lock_file).unlink()
    with suppress(OSError):
        return path.replace(path.with_name(path.name.removesuffix(_OPEN) + _CLOSED))
    return None
