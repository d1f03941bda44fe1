"""Holds the samples of the buffers that were played most recently."""

import logging
from collections import OrderedDict
from pathlib import Path

import numpy as np

from livebeat.audio.server import Samples
from livebeat.sounds.buffer import Buffer

_BUDGET_BYTES = 512 << 20  # a note that is waiting to play keeps its own buffer besides


class Buffers:
    def __init__(self) -> None:
        self._loaded: OrderedDict[Path, Samples] = OrderedDict()
        self._bytes = 0

    def load(self, buffer: Buffer) -> Samples | None:
        """None if the file has gone or is damaged. numpy reads it without the GIL, so sound goes on meanwhile."""
        frames = self._loaded.get(buffer.path)
        if frames is not None:
            self._loaded.move_to_end(buffer.path)
            return frames
        try:
            loaded: Samples = np.atleast_2d(np.load(buffer.path))[:2].astype(np.float32, copy=False)
        except (OSError, ValueError, EOFError) as error:
            logging.getLogger(__name__).warning("cannot read %s: %s", buffer.path, error)
            return None
        if not loaded.size:
            return None
        self._loaded[buffer.path] = loaded
        self._bytes += loaded.nbytes
        while self._bytes > _BUDGET_BYTES and len(self._loaded) > 1:
            self._bytes -= self._loaded.popitem(last=False)[1].nbytes
        return loaded
