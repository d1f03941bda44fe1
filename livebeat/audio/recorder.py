"""Writes what is heard to a file, from a thread of its own, so that a slow disk never holds up the sound."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from livebeat.audio.files import format_of, open_for_writing
from livebeat.audio.server import Samples

_WRITE_EVERY_SECONDS = 0.1
_MAX_WAV_FRAMES = 4_200_000_000 // 8  # about three hours


class Recorder:
    def __init__(self, path: Path, rate: int, on_end: Callable[[str | None], None]) -> None:
        """`on_end` is called once the file is closed, with what went wrong, if anything did."""
        self._blocks: deque[Samples] = deque()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(path, rate, on_end))
        self._thread.start()

    def add(self, block: Samples) -> None:
        if not self._ended.is_set():
            self._blocks.append(block)

    def close(self) -> None:
        self._ended.set()
        self._thread.join()

    def _run(self, path: Path, rate: int, on_end: Callable[[str | None], None]) -> None:
        problem = None
        try:
            with open_for_writing(path, rate, format_of(path)) as file:
                while not self._ended.wait(_WRITE_EVERY_SECONDS):
                    self._write(file)
                self._write(file)
        except (OSError, ValueError) as error:
            problem = f"The recording in {path} stopped: {getattr(error, 'strerror', error)}."
        self._ended.set()
        self._blocks.clear()
        on_end(problem)

    def _write(self, file: soundfile.SoundFile) -> None:
        if blocks := [self._blocks.popleft() for _ in range(len(self._blocks))]:
            if file.format == "WAV" and file.frames > _MAX_WAV_FRAMES:
                raise ValueError("a WAV file holds at most 4 GB. A .flac file has no such limit")
            file.write(np.concatenate(blocks, axis=1).T)
