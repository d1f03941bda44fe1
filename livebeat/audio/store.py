"""Keeps buffers on disk, each under a digest of all that it was made from."""

import io
import os
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from livebeat import folders
from livebeat.drafts import drafted

MOST_BYTES = 400_000_000  # in each folder
_IN_USE_SECONDS = 600  # a file used this lately may be about to be loaded, here or by another livebeat


class Store:
    def __init__(self, folder_name: str) -> None:
        self._folder_name = folder_name
        self._checked: dict[str, Path] = {}
        self._has_grown = False

    def path(self, name: str, make: Callable[[], NDArray[np.float32]]) -> Path | None:
        """The file of these frames, made now if need be. None if no folder will have it."""
        if name in self._checked and _mark_used(self._checked[name]):
            return self._checked[name]
        path = folders.cache() / self._folder_name / name
        if _is_whole(path):
            _mark_used(path)
        else:
            contents = _contents(make())
            self._has_grown = True
            if not _write(path, contents):
                try:
                    path = Path(_spare_folder().name) / name
                except OSError:
                    return None
                if not _write(path, contents):
                    return None
        self._checked[name] = path
        return path

    def trim(self) -> None:
        """Deletes the files that were used longest ago, until the rest fit in MOST_BYTES."""
        if not self._has_grown:
            return
        self._has_grown = False
        with suppress(OSError):  # another process may be trimming too
            files = [(entry.stat(), entry.path) for entry in os.scandir(folders.cache() / self._folder_name)]
            excess = sum(status.st_size for status, _ in files) - MOST_BYTES
            for status, path in sorted(files, key=lambda file: file[0].st_mtime):
                if excess <= 0 or status.st_mtime > time.time() - _IN_USE_SECONDS:
                    break
                Path(path).unlink()
                excess -= status.st_size


def _contents(frames: NDArray[np.float32]) -> bytes:
    """A .npy file followed by its checksum, which numpy does not read."""
    file = io.BytesIO()
    np.save(file, np.ascontiguousarray(frames))
    return file.getvalue() + _checksum(file.getvalue())


def _checksum(contents: bytes) -> bytes:
    return zlib.crc32(contents, 1).to_bytes(4)


def _is_whole(path: Path) -> bool:
    try:
        contents = path.read_bytes()
    except OSError:
        return False
    return contents[-4:] == _checksum(contents[:-4])


def _mark_used(path: Path) -> bool:
    """Says whether it is still there."""
    with suppress(OSError):
        os.utime(path)
    return os.access(path, os.R_OK)


def _write(path: Path, contents: bytes) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafted(path) as draft:
            draft.write_bytes(contents)
    except OSError:
        return _is_whole(path)  # Windows will not replace a file that another process has made and opened
    return True


@cache
def _spare_folder() -> tempfile.TemporaryDirectory[str]:
    """For when the cache is full or read-only. It goes when this process ends."""
    return tempfile.TemporaryDirectory(prefix="livebeat-", ignore_cleanup_errors=True)
