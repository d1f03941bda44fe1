"""Imports pyo safely and quietly, and gives its server and the tables through which numpy and pyo share samples."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

os.environ.setdefault("PYO_GUI_WX", "0")  # or it prints a banner
if sys.platform == "linux":
    # The wheel's own ALSA looks for plugins where Red Hat keeps them, and crashes without them.
    _plugins = (
        f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/alsa-lib",
        "/usr/lib64/alsa-lib",
        "/usr/lib/alsa-lib",
    )
    for _folder in filter(Path.is_dir, map(Path, _plugins)):
        os.environ.setdefault("ALSA_PLUGIN_DIR", str(_folder))

import pyo

__all__ = ["Samples", "Table", "core", "manual_server", "new_server", "pyo"]

# pyo's Python classes wrap these C objects to spread lists over channels, which makes each call ten times slower.
core = pyo._pyo
Samples = NDArray[np.float32]
_ERRORS_ONLY = 1


def new_server(rate: int, block: int, audio: str) -> Any:
    """A stereo server with no input, not yet booted. New pyo objects belong to it."""
    server = core.Server_base(rate, 2, block, 0, audio, "livebeat", 2, "portmidi", _ERRORS_ONLY)
    server.deactivateMidi()
    return server


@contextmanager
def manual_server(rate: int, block: int) -> Iterator[Any]:
    """A running server with no device, which makes one block at each call of `process`."""
    server = new_server(rate, block, "manual")
    server.boot(True)
    server.start()
    try:
        yield server
    finally:
        server.shutdown()


class _Memory:
    """Keeps a table alive while numpy uses it. pyo frees a table's stream with it, whoever else holds that."""

    def __init__(self, table: Any) -> None:
        self._table = table
        self.__array_interface__ = np.asarray(table.getTableStream()).__array_interface__


class Table:
    """Samples that both pyo and numpy can read and write."""

    def __init__(self, size: int) -> None:
        self.table = core.DataTable_base(size)
        self.samples: Samples = np.asarray(_Memory(self.table))

    @classmethod
    def of(cls, samples: NDArray[Any]) -> Table:
        table = cls(len(samples))
        table.samples[:] = samples
        table.table.add(0.0)  # sets the extra point at the end, for reading across the seam
        return table
