"""The sample packs that can be installed in place of the synthesized sounds."""

import shutil
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from livebeat import folders
from livebeat.audio.samples.maps import Entry, map_entries, read_map
from livebeat.audio.samples.places import Origin, Place, SampleError, host_of


class Pack(NamedTuple):
    name: str
    about: str
    licence: str
    home: str
    url: str  # of its map

    @property
    def folder(self) -> Path:
        return folders.data() / "packs" / self.name

    @property
    def host(self) -> str:
        return host_of(self.url)

    @property
    def is_installed(self) -> bool:
        """Some of its files may be missing still."""
        return not self._map().is_missing

    def entries(self) -> dict[str, Entry]:
        return map_entries(read_map(self._map()), None, self._origin()) if self.is_installed else {}

    def missing(self) -> list[Place]:
        if not self.is_installed:
            return [self._map()]
        places = []
        for entry in self.entries().values():
            for files in entry.zones().values():
                with suppress(SampleError):  # a song that plays it is told
                    places += [entry.place(file) for file in files]
        return [place for place in dict.fromkeys(places) if place.is_missing]

    def remove(self) -> None:
        shutil.rmtree(self.folder)

    def _origin(self) -> Origin:
        return Origin(self.url, self.folder, frozenset({self.host}))

    def _map(self) -> Place:
        return self._origin().locate(self.url, is_map=True)


@cache
def packs() -> dict[str, Pack]:
    """Of two that have the same sound, the later one plays."""
    listed = tomllib.loads((folders.ASSETS / "sounds" / "packs.toml").read_text(encoding="utf-8"))
    return {name: Pack(name, **facts) for name, facts in listed.items()}
