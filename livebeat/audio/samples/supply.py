"""Gives a song's voices their samples, and keeps count of what could not be given."""

import hashlib
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from livebeat.audio.samples.index import SampleIndex, Use
from livebeat.audio.samples.places import Place, SampleError, megabytes, shortened, status_of
from livebeat.audio.store import Store
from livebeat.language.host import SampleSource
from livebeat.pattern.tonal.notes import hz_to_midi, midi_to_hz
from livebeat.schedule.cue import RATE
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.catalogue import Sound
from livebeat.sounds.voice import Voice

MOST_SONG_BYTES = 1_000_000_000  # decoded
_DECODER_VERSION = 1  # a change leaves the files that were decoded before it unused
_WAVE_RELEASE_SECONDS = 0.01
_STORE = Store("samples")  # it outlives a bank, so that a jam does not check the same files at each edit


@dataclass(frozen=True)
class Wants:
    """What a song would have downloaded, with all that it takes to work that out again. False if that is nothing."""

    places: tuple[Place, ...] = ()
    song_folder: Path | None = None
    sources: tuple[SampleSource, ...] = ()
    uses: tuple[Use, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.places)

    @property
    def hosts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(place.host for place in self.places))

    @property
    def named_hosts(self) -> tuple[str, ...]:
        """Without those that only a map from the web leads to."""
        return tuple(dict.fromkeys(place.host for place in self.places if place.is_named))

    def missing(self) -> list[Place]:
        """As of now: a map that has arrived tells which files the song needs."""
        index = SampleIndex(self.song_folder, self.sources)
        places = list(index.missing_maps)
        for use in self.uses:
            with suppress(SampleError):
                if found := index.find(use):
                    places.append(found[0])
        return [place for place in dict.fromkeys(places) if place.is_missing]


class Samples:
    def __init__(self, song_folder: Path | None, sources: Sequence[SampleSource]) -> None:
        self._song_folder = song_folder
        self._sources = tuple(sources)
        self._buffers: dict[Use, Buffer | None] = {}
        self._decoded: dict[str, Path | SampleError] = {}
        self._bytes = 0
        self._faults: dict[str, str] = {}  # the first of each sound
        self._stand_ins: dict[str, str] = {}
        self._missing: list[Place] = []

    @cached_property
    def index(self) -> SampleIndex:
        return SampleIndex(self._song_folder, self._sources)

    @property
    def problems(self) -> list[str]:
        """With the maps, and with the files that were asked for."""
        return list(dict.fromkeys([*self.index.problems, *self._faults.values()]))

    @property
    def stand_ins(self) -> list[str]:
        """For the names that were asked for and that nothing on this machine supplies."""
        return [notice for name, notice in self._stand_ins.items() if name not in self._faults]

    @property
    def wants(self) -> Wants:
        places = dict.fromkeys([*self.index.missing_maps, *self._missing] if self._buffers else ())
        return Wants(tuple(places), self._song_folder, self._sources, tuple(self._buffers)) if places else Wants()

    def buffer_for(self, voice: Voice) -> Buffer | None:
        """None where a synth or a built-in sound is to play."""
        sound = voice.sound
        if sound.synth:
            if sound.name in self.index.entries:
                self._faults[sound.name] = f"'{sound.name}' is a synth, so the sample of that name is not played"
            return None
        use = Use(sound.name, voice.index, voice.note)
        if use not in self._buffers:
            self._buffers[use] = self._find(use, sound)
        return self._buffers[use]

    def trim(self) -> None:
        _STORE.trim()

    def _find(self, use: Use, sound: Sound) -> Buffer | None:
        name = f"'{shortened(use.name)}'"
        stand_in = "the built-in sound" if sound.known else sound.stand_in
        try:
            found = self.index.find(use)
            if found and found[0].is_missing:
                self._missing.append(found[0])
            elif found:
                return self._wave(found[0], use, sound) if use.name.startswith("wt_") else self._sample(*found)
        except SampleError as error:
            self._faults.setdefault(use.name, f"{name}: {error}, so {stand_in} stands in")
            return None
        if not sound.known:
            cause = f"{name} is not downloaded" if found or self.index.missing_maps else f"there is no sound {name}"
            self._stand_ins[use.name] = f"{cause}, so {stand_in} stands in"
        return None

    def _sample(self, place: Place, root: int) -> Buffer:
        return Buffer(self._path(place, 0), RATE, root)

    def _wave(self, place: Place, use: Use, sound: Sound) -> Buffer:
        """One wave in a loop. Each octave has a table of its own, which is never read so fast that it aliases."""
        size = 2 ** min(max(math.floor(math.log2(RATE / midi_to_hz(use.note))), 3), 11)
        root = hz_to_midi(RATE / size)
        return Buffer(self._path(place, size), RATE, root, sound.level, (0, size), _WAVE_RELEASE_SECONDS)

    def _path(self, place: Place, wave_size: int) -> Path:
        from livebeat.audio.samples import decode  # most songs have no sample, and are spared its imports

        status = status_of(place, decode.MOST_FILE_BYTES)
        key = ascii((_DECODER_VERSION, str(place.path), status.st_size, status.st_mtime_ns, wave_size))
        if key not in self._decoded:
            try:
                if self._bytes > MOST_SONG_BYTES:
                    raise SampleError(f"this song's samples pass the limit of {megabytes(MOST_SONG_BYTES)}")
                path = _STORE.path(
                    hashlib.sha256(key.encode()).hexdigest()[:32] + ".npy",
                    lambda: decode.decode_wave(place, wave_size) if wave_size else decode.decode(place),
                )
                if path is None:
                    raise SampleError(f"there is no room on the disk to decode {place.label}")
                self._bytes += path.stat().st_size
                self._decoded[key] = path
            except SampleError as error:
                self._decoded[key] = error
        if isinstance(outcome := self._decoded[key], SampleError):
            raise outcome.with_traceback(None)
        return outcome
