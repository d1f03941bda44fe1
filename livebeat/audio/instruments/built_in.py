"""Chooses the take that a voice needs: a drum's variant, or an instrument's zone of notes and layer of velocity."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from livebeat.audio.instruments.library import load_patch, variant_count
from livebeat.audio.instruments.take import Take
from livebeat.audio.store import Store
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.catalogue import Kind, Sound
from livebeat.sounds.sources import Playback
from livebeat.sounds.voice import Voice

_ZONE_SEMITONES = 6
_LOWEST_ROOT, _HIGHEST_ROOT = 24, 108
_TOUCHES = ((0.8, 1.0), (0.45, 0.65), (0.0, 0.35))  # (least velocity, touch)
_SAMPLE_ROOT = 36
_HIGHEST_NOTE = 135  # 20 kHz: anything above would only alias


class BuiltInSounds:
    def __init__(self) -> None:
        self._store = Store("instruments")
        self._paths: dict[str, Path | None] = {}

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Within it, each file is looked for once. After it, the cache is cut down to size."""
        self._paths.clear()
        yield
        self._store.trim()

    def supply(self, voice: Voice) -> Voice:
        """The voice with its buffer. It stays silent if it is too high to hear, or there is nowhere to write one."""
        sound, lift = voice.sound, _lift(voice)
        if sound.kind is not Kind.DRUM and voice.note > _HIGHEST_NOTE:
            return voice
        name, take = take_for(sound, voice.index, voice.note + lift, voice.velocity)
        if name not in self._paths:
            self._paths[name] = self._store.path(name, lambda: _baked(take))
        if (path := self._paths[name]) is None:
            return voice
        root = _SAMPLE_ROOT if take.root is None else take.root - lift
        buffer = Buffer(path, take.rate, root, sound.level, take.loop, take.patch.release if sound.is_gated else None)
        if sound.known or sound.patch == "break" or not isinstance(voice.source, Playback):
            return voice._replace(buffer=buffer)
        return voice._replace(buffer=buffer, source=_unsliced(voice.source))


def _lift(voice: Voice) -> int:
    """Semitones by which a stand-in is raised. A sample that is given no note asks for MIDI 36, whatever it holds."""
    sound = voice.sound
    if sound.known or sound.kind is Kind.DRUM or sound.name.startswith("gm_"):
        return 0
    return 12 * max(0, math.ceil((load_patch(sound.patch).lowest - voice.note) / 12))


def _unsliced(source: Playback) -> Playback:
    """Slices meant for a long recording would be silence in a single hit or note, so each plays it whole."""
    speed = math.copysign(1, source.speed) if source.fits_second else source.speed
    return source._replace(speed=speed, begin=0.0, end=1.0, fits_second=False)


def take_for(sound: Sound, index: int = 0, note: float = 60, velocity: float = 1.0) -> tuple[str, Take]:
    """The take, and the name of its file."""
    variant = index % variant_count(sound.patch, sound.kit)
    if sound.kind is Kind.DRUM:
        return _take(sound.patch, sound.kit, variant, None, 1.0, False)
    root = min(max(_ZONE_SEMITONES * round(note / _ZONE_SEMITONES), _LOWEST_ROOT), _HIGHEST_ROOT)
    touch = next(touch for least, touch in _TOUCHES if velocity >= least)
    return _take(sound.patch, sound.kit, variant, root, touch, sound.kind is Kind.SUSTAINED)


@lru_cache(maxsize=4096)
def _take(patch: str, kit: str, variant: int, root: int | None, touch: float, loops: bool) -> tuple[str, Take]:
    take = Take(load_patch(patch, kit, variant), root, touch, loops)
    return hashlib.blake2b(repr(take).encode(), digest_size=16, key=_synthesizer_digest()).hexdigest() + ".npy", take


def _baked(take: Take) -> NDArray[np.float32]:
    from livebeat.audio.instruments.bake import bake  # with all on disk, pyo's import is saved

    return bake(take)


@cache
def _synthesizer_digest() -> bytes:
    """A change to this package's code leaves old files unused."""
    return hashlib.blake2b(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))).digest()
