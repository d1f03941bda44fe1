"""Tells whether the files that a level was made from have changed."""

from pathlib import Path


class Stamps:
    def __init__(self) -> None:
        self._seen: dict[Path, tuple[int, int] | None] = {}

    def note(self, *paths: Path) -> None:
        """Before they are read. A folder changes with its list of files, and a path where nothing is yet counts too."""
        self._seen |= {path: _stamp(path) for path in paths if path not in self._seen}

    @property
    def are_stale(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._seen.items())


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
