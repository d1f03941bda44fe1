"""The sound engine: notes go in, and one block of stereo comes out before each block of pyo's server.

Live play and rendering both call `step`, and differ only in who runs the server. A note that is started in one step is
synthesized by the server, mixed in the next step, and leaves the limiter in the one after.
"""

import time

import numpy as np

from livebeat.audio.master import Limiter, Ramp
from livebeat.audio.mixer import Mixer
from livebeat.audio.notes import Note
from livebeat.audio.server import Samples
from livebeat.audio.takes import Takes
from livebeat.audio.timeline import Timeline

LATENCY_BLOCKS = 2
_FADE_OUT_SECONDS = 0.015
_PREPARING_SHARE = 0.15  # of a block's time


class _Player:
    """A timeline and the notes that it has started."""

    def __init__(self, timeline: Timeline, mixer: Mixer) -> None:
        self.timeline, self.mixer = timeline, mixer

    def step(self) -> Samples:
        out = self.mixer.mix(self.timeline.next_block - 1)
        if notes := self.timeline.advance():
            self.mixer.start(notes)
        return out


class Engine:
    """Make it when its server is the current one. Call its methods between the server's blocks, from one thread."""

    def __init__(self, rate: int, block: int) -> None:
        self.rate, self.block = rate, block
        self.takes = Takes(rate, block)
        self._song: _Player | None = None
        self._leaving: list[tuple[Mixer, int, Ramp]] = []  # songs that are fading out, each with its next block
        self._interface = self._player(Timeline(rate, block, 0))  # its sounds outlast `start` and `stop`
        self._limiter, self._volume = Limiter(rate, block), Ramp(rate, block)

    @property
    def is_stopped(self) -> bool:
        return self._song is None and not self._leaving

    @property
    def is_finished(self) -> bool:
        """Whether the song's last note and tail have been mixed."""
        return self._song is None or (self._song.timeline.is_empty and self._song.mixer.is_idle)

    def start(self, timeline: Timeline) -> None:
        """Its first block leaves the engine LATENCY_BLOCKS after the next step's."""
        self.stop()
        self._song = self._player(timeline)

    def stop(self) -> None:
        if self._song:
            fade = Ramp(self.rate, self.block, _FADE_OUT_SECONDS)
            fade.set(0.0)
            self._leaving.append((self._song.mixer, self._song.timeline.next_block - 1, fade))
            self._song = None

    def set_track_gain(self, track: str, gain: float) -> None:
        if self._song:
            self._song.mixer.set_track_gain(track, gain)

    def set_volume(self, gain: float) -> None:
        self._volume.set(gain)

    def play_now(self, note: Note) -> None:
        timeline = self._interface.timeline
        timeline.add([note._replace(frame=timeline.next_block * self.block)])

    @np.errstate(all="ignore")  # a filter that runs away is dealt with in its orbit
    def step(self) -> Samples:
        self.takes.capture()
        out = self._song.step() if self._song else np.zeros((2, self.block), np.float32)
        if not (self._interface.timeline.is_empty and self._interface.mixer.is_idle):
            out += self._interface.step()
        if self._leaving:
            self._fade_out(out)
        out = self._limiter.process(out)
        volume = self._volume.next()
        return out if isinstance(volume, float) and volume == 1 else out * volume

    @np.errstate(all="ignore")
    def prepare(self) -> None:
        """Builds a few of the notes that start soon, so that a large chord overloads no block. It changes no sample."""
        deadline = time.perf_counter() + _PREPARING_SHARE * self.block / self.rate
        for note in self._song.timeline.upcoming() if self._song else ():
            if note.tone is not None:
                self.takes.prepare(note.tone, note.frames)
            if time.perf_counter() > deadline:
                break

    def _player(self, timeline: Timeline) -> _Player:
        return _Player(timeline, Mixer(self.rate, self.block, self.takes))

    def _fade_out(self, out: Samples) -> None:
        for mixer, number, fade in self._leaving:
            out += mixer.mix(number) * fade.next()
            if not fade.gain:
                mixer.close()
        self._leaving = [(mixer, number + 1, fade) for mixer, number, fade in self._leaving if fade.gain]
