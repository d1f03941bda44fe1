"""Bytes that pile up for as long as a play lasts, and are read only when it is over."""

import tempfile
import weakref
from contextlib import suppress
from typing import IO

MOST_HELD_BYTES = 128_000  # a level of usual length never fills it


class Spool:
    """Holds the latest in memory, and the rest in a temporary file that goes when it does."""

    def __init__(self, data: bytes = b"") -> None:
        self._held = bytearray(data)
        self._file: IO[bytes] | None = None

    def append(self, data: bytes) -> None:
        self._held += data
        # What the disk refuses stays in memory, and is offered again when as much more has come.
        if len(self._held) % MOST_HELD_BYTES < len(data):
            with suppress(OSError):
                self._file = self._file or self._open()
                del self._held[: self._file.write(self._held)]

    def __bytes__(self) -> bytes:
        if self._file is None:
            return bytes(self._held)
        self._file.seek(0)
        return self._file.read() + self._held

    def _open(self) -> IO[bytes]:
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file
