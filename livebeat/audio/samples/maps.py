"""The sounds that a sample map or a folder names, and the file that plays for each `n` and note."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin

from livebeat.audio.samples.places import Origin, Place, SampleError, expand, inside, is_address, read
from livebeat.pattern.tonal.notes import note_to_midi

MAP_NAME = "strudel.json"
MOST_MAP_BYTES = 5_000_000
SUFFIXES = (".wav", ".flac", ".ogg", ".mp3", ".aif", ".aiff")
_LIST_ROOT = 36

Zones = dict[int, list[str]]  # files, by the MIDI note at which they play unshifted


class MapEntry(NamedTuple):
    files: Any  # as the map has them: one, a list, or an object of notes
    base: str
    origin: Origin

    def zones(self) -> Zones:
        listed = self.files.items() if isinstance(self.files, dict) else [(str(_LIST_ROOT), self.files)]
        zones = {}
        for key, files in listed:
            root = int(key) if key.isdecimal() and len(key) < 4 else note_to_midi(key)
            paths = [file for file in (files if isinstance(files, list) else [files]) if isinstance(file, str)]
            if root is not None and abs(root) < 256 and paths:
                zones[root] = paths
        return zones

    def place(self, file: str) -> Place:
        if is_address(file):
            return self.origin.locate(file)
        if self.origin.has_copies and is_address(self.base):
            with suppress(SampleError):
                if os.path.isfile((copy := self.origin.locate(file.lstrip("/"))).path):  # noqa: PTH113
                    return copy
        base = expand(self.base)
        return self.origin.locate(base + (file.removeprefix("/") if base.endswith("/") else file))


class FolderEntry(NamedTuple):
    root: Path
    relative: str  # a sound file, or a folder of them

    def zones(self) -> Zones:
        path = inside(self.root, self.relative).path
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
            return {_LIST_ROOT: [self.relative]}
        files = [f"{self.relative}/{each.name}" for each in _listing(path) if _is_sound(each.name)]
        return {_LIST_ROOT: files} if files else {}

    def place(self, file: str) -> Place:
        return inside(self.root, file)


Entry = MapEntry | FolderEntry


def choose(zones: Zones, index: int, note: float) -> tuple[str, int]:
    """The file, and its root."""
    root = min(zones, key=lambda root: abs(root - note))
    return zones[root][index % len(zones[root])], root


def read_map(place: Place) -> dict[str, Any]:
    try:
        found = json.loads(read(place, MOST_MAP_BYTES))
    except json.JSONDecodeError as error:
        raise SampleError(f"{place.label} is not JSON (line {error.lineno}, column {error.colno})") from None
    except ValueError, RecursionError:
        raise SampleError(f"{place.label} is not JSON") from None
    if not isinstance(found, dict):
        raise SampleError(f"{place.label} is not an object of names and files")
    return found


def map_entries(names: dict[str, Any], base: str | None, origin: Origin) -> dict[str, Entry]:
    """`base` goes before the map's own `_base`."""
    if not base:
        base = _base_of(names) or (urljoin(origin.start, ".") if isinstance(origin.start, str) else "")
    return {
        name.lower(): MapEntry(files, _base_of(files) or base, origin)
        for name, files in names.items()
        if name != "_base"
    }


def folder_entries(root: Path, relative: str) -> dict[str, Entry]:
    """Only the top level is read, so a large library costs no more than the sounds that a song uses."""
    entries: dict[str, Entry] = {}
    for each in _listing(inside(root, relative).path):
        if (is_folder := os.path.isdir(each)) or _is_sound(each.name):  # noqa: PTH112
            name = each.name if is_folder else Path(each.name).stem
            entries.setdefault(name.lower(), FolderEntry(root, Path(relative, each.name).as_posix()))
    return entries


def _base_of(names: Any) -> str:
    base = names.get("_base") if isinstance(names, dict) else None
    return base if isinstance(base, str) else ""


def _is_sound(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def _listing(folder: Path) -> list[os.DirEntry[str]]:
    try:
        visible = [each for each in os.scandir(folder) if not each.name.startswith(".")]
    except FileNotFoundError, NotADirectoryError:
        return []
    except OSError as error:
        raise SampleError(f"the folder {folder.name} cannot be read ({error.strerror})") from None
    return sorted(visible, key=lambda each: (each.name.lower(), each.name))
