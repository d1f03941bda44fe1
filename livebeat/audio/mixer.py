"""Keeps the notes that are sounding: starts, cuts, steals and ends them, and sums their orbits."""

from collections import defaultdict

import numpy as np

from livebeat.audio.master import Ramp
from livebeat.audio.notes import Note, bus_gains
from livebeat.audio.orbit import Orbit
from livebeat.audio.server import Samples
from livebeat.audio.takes import Take, Takes

MAX_VOICES = 128
MAX_ORBITS = 32
_STEAL_SECONDS = 0.02
_CUT_SECONDS = 0.01


class _Sounding:
    __slots__ = ("cut", "orbit", "slots", "take", "track")

    def __init__(self, take: Take, orbit: Orbit, slots: list[int], note: Note) -> None:
        self.take, self.orbit, self.slots, self.track, self.cut = take, orbit, slots, note.track, note.routing.cut


class Mixer:
    def __init__(self, rate: int, block: int, takes: Takes) -> None:
        self._rate, self._block, self._takes = rate, block, takes
        self._orbits: dict[str, Orbit] = {}
        self._held: dict[_Sounding, int] = {}  # the oldest first, each with the number of its last block
        self._fading: dict[_Sounding, tuple[int, int]] = {}  # from one frame to another
        self._ending: defaultdict[int, list[_Sounding]] = defaultdict(list)
        self._cut_groups: dict[str, _Sounding] = {}
        self._track_gains: dict[str, Ramp] = {}

    @property
    def is_idle(self) -> bool:
        return not self._orbits

    def set_track_gain(self, track: str, gain: float) -> None:
        self._track_gains.setdefault(track, Ramp(self._rate, self._block)).set(gain)

    def start(self, notes: list[Note]) -> None:
        """Starts notes, in time order, whose frames lie in the block that is mixed next."""
        for note in notes[-MAX_VOICES:]:  # any before these would be stolen before they were heard
            routing = note.routing
            for duck in routing.ducks:
                self._orbit(duck.orbit).duck(duck, note.frame)
            if note.tone is None:
                continue
            if routing.cut in self._cut_groups:
                self._fade(self._cut_groups[routing.cut], note.frame, _CUT_SECONDS)
            if len(self._held) >= MAX_VOICES:
                self._fade(next(iter(self._held)), note.frame, _STEAL_SECONDS)
            take, orbit = self._takes.open(note.tone, note.frames), self._orbit(routing.orbit)
            gains, offset = bus_gains(routing, note.gain, take.channels), note.frame % self._block
            slots = [orbit.connect(take.read(channel, offset), gains[channel]) for channel in range(take.channels)]
            sounding = _Sounding(take, orbit, slots, note)
            self._held[sounding] = last = (note.frame + take.length - 1) // self._block
            self._ending[last].append(sounding)
            orbit.send(routing, note.frame + take.length)
            if routing.cut is not None:
                self._cut_groups[routing.cut] = sounding

    def mix(self, number: int) -> Samples:
        """The stereo block with this number. Call it for each number in turn."""
        frame = number * self._block
        fades = self._fades(frame) if self._fading or self._track_gains else {}
        out = None
        for name, orbit in list(self._orbits.items()):
            mixed = orbit.mix(frame, fades.get(orbit, []))
            out = mixed if out is None else out + mixed
            if orbit.is_idle:
                del self._orbits[name]
        for sounding in self._ending.pop(number, ()):
            self._end(sounding)
        return np.zeros((2, self._block), np.float32) if out is None else out

    def close(self) -> None:
        for sounding in (*self._held, *self._fading):
            self._end(sounding)

    def _orbit(self, name: str) -> Orbit:
        if name not in self._orbits:
            if len(self._orbits) >= MAX_ORBITS:
                return next(reversed(self._orbits.values()))
            self._orbits[name] = Orbit(self._rate, self._block)
        return self._orbits[name]

    def _fade(self, sounding: _Sounding, frame: int, seconds: float) -> None:
        end, last = frame + round(seconds * self._rate), self._held.pop(sounding)
        self._fading[sounding] = frame, end
        self._leave_cut_group(sounding)
        if end // self._block < last:
            self._ending[last].remove(sounding)
            self._ending[end // self._block].append(sounding)

    def _fades(self, frame: int) -> dict[Orbit, list[tuple[int, Samples | float]]]:
        gains: list[tuple[_Sounding, Samples | float]] = []
        if self._fading:
            frames = np.arange(frame, frame + self._block)
            gains += [(one, np.interp(frames, span, (1, 0)).astype(np.float32)) for one, span in self._fading.items()]
        if self._track_gains:
            tracks = {track: ramp.next() for track, ramp in self._track_gains.items()}
            gains += [(one, tracks[one.track]) for one in (*self._held, *self._fading) if one.track in tracks]
            self._track_gains = {
                name: ramp for name, ramp in self._track_gains.items() if not ramp.gain == ramp.target == 1
            }
        fades: dict[Orbit, list[tuple[int, Samples | float]]] = {}
        for sounding, gain in gains:
            fades.setdefault(sounding.orbit, []).extend((slot, gain) for slot in sounding.slots)
        return fades

    def _end(self, sounding: _Sounding) -> None:
        if self._held.pop(sounding, None) is None:
            del self._fading[sounding]
        elif sounding.cut is not None:
            self._leave_cut_group(sounding)
        for slot in sounding.slots:
            sounding.orbit.disconnect(slot)
        self._takes.close(sounding.take)

    def _leave_cut_group(self, sounding: _Sounding) -> None:
        if sounding.cut is not None:
            del self._cut_groups[sounding.cut]
