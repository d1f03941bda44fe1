"""Every sample name that a song can play, and which of its sources has the last word."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from livebeat import folders
from livebeat.audio.samples.maps import (
    MAP_NAME,
    Entry,
    FolderEntry,
    Zones,
    choose,
    folder_entries,
    map_entries,
    read_map,
)
from livebeat.audio.samples.packs import packs
from livebeat.audio.samples.places import Origin, Place, SampleError, downloads_folder, expand, host_of, is_address
from livebeat.audio.samples.stamps import Stamps
from livebeat.language.host import SampleSource
from livebeat.sounds.catalogue import bank_aliases

MOST_MAPS = 64
_SONG_SAMPLES = "samples"


class Use(NamedTuple):
    """What decides a voice's file."""

    name: str
    number: int
    note: float


class SampleIndex:
    """Reads maps and lists folders on this machine. It never reaches the network."""

    def __init__(self, song_folder: Path | None = None, sources: Sequence[SampleSource] = ()) -> None:
        self.entries: dict[str, Entry] = {}
        self.missing_maps: list[Place] = []
        self.problems: list[str] = []
        self.stamps = Stamps()
        self._zones: dict[str, Zones] = {}
        for pack in packs().values():
            self.stamps.note(pack.folder)
            self._add(pack.entries)
        self._add_folder(folders.samples(), "")
        if song_folder:
            self.stamps.note(song_folder / MAP_NAME)
            self._add(_map_in, song_folder, "")
            self._add_folder(song_folder, _SONG_SAMPLES)
        origin = Origin(song_folder or folders.samples(), downloads_folder())
        addresses = 0
        for source in sources:
            addresses += isinstance(source.map, str)
            if addresses > MOST_MAPS:
                self.problems.append(f"a song can load at most {MOST_MAPS} sample maps, so the rest are not used")
                break
            self._add(self._source_entries, source, origin)

    def __contains__(self, name: object) -> bool:
        return self._spelling(str(name)) is not None

    def find(self, use: Use) -> tuple[Place, int] | None:
        """The file and its root, or None if no sample has this name. Raises SampleError."""
        if (name := self._spelling(use.name)) is None:
            return None
        entry = self.entries[name]
        if name not in self._zones:
            if isinstance(entry, FolderEntry):
                self.stamps.note(entry.root / entry.relative)
            self._zones[name] = entry.zones()
        if not self._zones[name]:
            raise SampleError("its folder or its map lists no sound file")
        file, root = choose(self._zones[name], use.number, use.note)
        place = entry.place(file)
        self.stamps.note(place.path)
        return place, root

    def _spelling(self, name: str) -> str | None:
        bank, _, piece = name.rpartition("_")
        return next(
            (each for each in (name, f"{bank_aliases().get(bank, bank)}_{piece}") if each in self.entries), None
        )

    def _add(self, read: Callable[..., dict[str, Entry]], *arguments: Any) -> None:
        try:
            self.entries |= read(*arguments)
        except SampleError as error:
            self.problems.append(f"some samples are left out: {error}")

    def _add_folder(self, root: Path, relative: str) -> None:
        self.stamps.note(root / relative, root / relative / MAP_NAME)
        self._add(folder_entries, root, relative)
        self._add(_map_in, root, relative)

    def _source_entries(self, source: SampleSource, origin: Origin) -> dict[str, Entry]:
        if isinstance(source.map, dict):
            return map_entries(source.map, source.base, origin)
        text = source.map.strip()
        place = origin.locate(expand(text) + MAP_NAME if text.startswith("github:") else text, is_map=True)
        self.stamps.note(place.path)
        if place.is_missing:
            self.missing_maps.append(place)
        elif place.url:
            base = expand(source.base or "")
            named = frozenset({place.host, host_of(base) if is_address(base) else place.host})
            return map_entries(read_map(place), base, Origin(place.url, origin.store, named))
        elif os.path.isdir(place.path):  # noqa: PTH112 (Path.is_dir can raise)
            self._add_folder(place.path, "")
        else:
            return map_entries(read_map(place), source.base, origin if source.base else _beside(place))
        return {}


def user_entries() -> dict[str, Entry]:
    return folder_entries(folders.samples(), "") | _map_in(folders.samples(), "")


def _map_in(root: Path, relative: str) -> dict[str, Entry]:
    if not os.path.isfile(root / relative / MAP_NAME):  # noqa: PTH113 (Path.is_file can raise)
        return {}
    place = Origin(root, downloads_folder()).locate(Path(relative, MAP_NAME).as_posix())
    return map_entries(read_map(place), None, _beside(place))


def _beside(place: Place) -> Origin:
    return Origin(place.path.parent, downloads_folder(), has_copies=True)
