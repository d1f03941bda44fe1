"""Live sound, as the game sees it: a timeline that plays in another process, and the clock that it keeps."""

import time
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import batched, count, takewhile
from operator import attrgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from livebeat.audio import clock
from livebeat.audio.link import Link, log_path
from livebeat.audio.messages import Booted, Command
from livebeat.audio.search import DeviceSearch
from livebeat.schedule.cue import RATE, Cue
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.controls import MAX_GAIN, clamped
from livebeat.sounds.voice import Voice

BLOCK_SIZES = (64, 128, 256, 512, 1024, 2048, 4096)
_STALL_SECONDS = 1.5
_LONGEST_POLL_SECONDS = 0.25  # a longer gap means that this process stood still too, and proves nothing
_BATCH_CUES = 32  # the audio process handles a batch in under a millisecond
_HEAD_START_SAMPLES = 3 * RATE // 2  # of cues that are in place before the timeline runs
_SWAP_SAMPLES = RATE // 10  # of cues that arrive together with the removal of those that they replace
_NOT_BOOTED = Booted(None, {}, RATE, 0.0, None)


class State(StrEnum):
    BOOTING = "booting"
    PLAYING = "playing"
    SILENT = "silent"  # there is no device, but all else works: the clock, the scope and recording
    LOST = "lost"  # the process died or the device stalled; `reconnect` or `start` tries again


class AudioOutput:
    """Only `close` ever waits for the audio process. Commands given while it boots are carried out once it has.

    `send`, `replace` and `load` may be called from any thread, and all else from one.
    """

    def __init__(self, device: str | None = None, buffer_frames: int = 256) -> None:
        self.recording: Path | None = None
        self.recording_problem: str | None = None
        self._wanted = device or None
        self._block = min(BLOCK_SIZES, key=lambda size: abs(size - buffer_frames))
        self._volume, self._speed = 1.0, 1.0
        self._held = 0.0  # the position, until the timeline runs; and then the least that it can be
        self._run = 0  # counts starts and stops
        self._late_cues = 0
        self._next_recordings: Iterator[Path] = iter(())
        self._had_device = False
        self._search: DeviceSearch | None = None
        self._connect()

    def _connect(self) -> None:
        self.state = State.BOOTING
        self.problem: str | None = None
        self._link = self._search.take() if self._search else Link(self._wanted, self._block)
        self._search = None
        self._booted = _NOT_BOOTED
        self._follower: clock.Follower | None = None
        self._zero_seconds: float | None = None  # the follower's time at song sample 0, while the timeline runs
        self._frames, self._polled, self._stalled_seconds = 0.0, time.perf_counter(), 0.0
        self._recordings = 0

    @property
    def device(self) -> str | None:
        return self._booted.device

    @property
    def devices(self) -> dict[str, float]:
        """The name of each, with its latency in milliseconds."""
        return self._booted.devices

    @property
    def rate(self) -> int:
        return self._booted.rate

    @property
    def latency_ms(self) -> float:
        """From the engine to the speaker, by the device's own account."""
        return self._booted.latency_ms

    @property
    def late_cues(self) -> int:
        """How many cues, since this was made, reached the engine after their time."""
        return self._late_cues + (int(self._link.shared.fields[clock.LATE_CUES]) if self._link.shared else 0)

    @property
    def replaced_from(self) -> int:
        """The sample from which the latest `replace` to reach the engine took effect."""
        return round(self._link.shared.fields[clock.REPLACED_FROM]) if self._link.shared else 0

    @property
    def is_running(self) -> bool:
        """Whether the latest `start` has taken effect, as of the latest `poll`."""
        return self._zero_seconds is not None

    @property
    def misses_device(self) -> bool:
        """Whether it is silent after it had a device. When one is back it becomes LOST, so as to be reconnected."""
        return self._search is not None

    @property
    def pid(self) -> int | None:
        return self._link.pid

    def poll(self) -> None:
        """Brings the state and the clock up to date. Call it each frame."""
        link, now = self._link, time.perf_counter()
        if self.state is State.LOST:
            return
        if self.state is State.BOOTING and link.booted:
            self._take_up(link.booted)
        while link.recordings_ended:
            self.recording_problem = link.recordings_ended.pop(0).problem
            self._recordings -= 1
            self.recording = self.recording if self._recordings else None
        if link.has_ended:
            self._lose(f"The sound engine stopped (its log is {log_path()}).")
        elif self._search and self._search.has_found(now):
            self._lose("The sound device is back.")
        elif link.shared and self.state is not State.BOOTING:
            self._follow(link.shared.fields, now)
        self._polled = now

    def _take_up(self, booted: Booted) -> None:
        self._booted, self.problem = booted, booted.problem
        self.state = State.SILENT if booted.device is None else State.PLAYING
        if self.state is State.PLAYING:
            self._had_device = True
        elif self._had_device:
            self._search = DeviceSearch(self._wanted, self._block, time.perf_counter())
            self.problem = "The sound device is gone, so nothing will be heard until it is back."

    def _follow(self, fields: memoryview[float], now: float) -> None:
        frames, origin = fields[clock.FRAMES], fields[clock.ORIGIN]
        waited = min(now - self._polled, _LONGEST_POLL_SECONDS)
        self._frames, self._stalled_seconds = frames, self._stalled_seconds + waited if frames == self._frames else 0.0
        if self._stalled_seconds > _STALL_SECONDS:
            self._lose("The sound device stopped playing.")
        elif frames:
            self._follower = self._follower or clock.Follower(origin, now)
            self._follower.update(origin, frames / self.rate, now)
            if self._zero_seconds is None and self._run and fields[clock.RUN] == self._run:
                self._zero_seconds = fields[clock.RUN_FRAME] / self.rate

    def _lose(self, problem: str) -> None:
        self._hold(self.position(time.perf_counter()))
        self._link.abandon()
        self.state, self.problem = State.LOST, problem

    def reconnect(self) -> None:
        """Boots a new audio process. The position holds until `start`, and a recording goes on in a numbered file."""
        self._hold(self.position(time.perf_counter()))
        self._late_cues = self.late_cues
        self._link.abandon()
        self._connect()
        self.set_volume(self._volume)
        if self.recording:
            self._record(next(name for name in self._next_recordings if not name.exists()))

    def position(self, wall_time: float) -> float:
        """The song sample that leaves the engine at this `time.perf_counter()`."""
        if self._zero_seconds is None or self._follower is None:
            return self._held
        return max(self._held, (self._follower.seconds(wall_time) - self._zero_seconds) * RATE * self._speed)

    def start(self, sample: int, speed: float = 1.0, cues: Iterable[Cue] = ()) -> None:
        """Fades out and forgets all, gains too. Then it loads and sends the cues, and runs from `sample`."""
        if self.state is State.LOST:
            self.reconnect()
        self._hold(sample)
        self._speed = clamped(speed, 1.0, 0.05, 20)
        self._link.send(self._while_current(self._run, _starting(sample, self._speed, list(cues), self._run)))

    def stop(self) -> None:
        """Fades out, and holds the position."""
        self._hold(self.position(time.perf_counter()))
        self._command("stop")

    def load(self, buffers: Iterable[Buffer]) -> None:
        self._command("load", list(buffers))

    def send(self, cues: Iterable[Cue]) -> None:
        self._link.send(self._while_current(self._run, _sending(list(cues))))

    def replace(self, from_sample: int, cues: Iterable[Cue], unedited: Iterable[str] = ()) -> None:
        """Swaps all cues from a sample on, or from as soon after it as can be. Notes that have begun ring on.

        The `unedited` tracks play their old cues wherever the new ones come too late.
        """
        self._link.send(self._while_current(self._run, self._replacing(from_sample, list(cues), set(unedited))))

    def _replacing(self, sample: int, cues: list[Cue], unedited: set[str]) -> Iterator[Command]:
        # A slow edit's sample has passed, and the cues that cannot wait for the next batch are those due now.
        early, later = _split(cues, sample, max(sample, self.position(time.perf_counter())) + _SWAP_SAMPLES)
        yield "replace", sample, early, unedited
        yield from _sending(later)

    def set_track_gain(self, track: str, gain: float) -> None:
        self._command("set_track_gain", track, clamped(gain, 1.0, 0, MAX_GAIN))

    def set_volume(self, gain: float) -> None:
        self._volume = clamped(gain, 1.0, 0, 1)
        self._command("set_volume", self._volume)

    def play_now(self, voice: Voice) -> None:
        """Plays it as soon as can be, whether or not the timeline runs."""
        if self.state is not State.BOOTING:
            self._command("play_now", voice)

    def record(self, path: Path) -> None:
        """Writes all that is heard from now on. If that fails, `recording_problem` says why."""
        self._next_recordings = (path.absolute().with_stem(f"{path.stem}-{number}") for number in count(2))
        self._record(path.absolute())

    def _record(self, path: Path) -> None:
        self.recording, self.recording_problem = path, None
        self._recordings += 1
        self._command("record", self.recording)

    def stop_recording(self) -> None:
        """The file is complete when `recording` has become None."""
        self._command("stop_recording")
        if self.state is State.LOST:
            self.recording = None

    def scope(self) -> NDArray[np.float32]:
        """The latest frames, by two channels."""
        if self._link.shared is None or self.state is State.LOST:
            return np.zeros((clock.SCOPE_FRAMES, 2), np.float32)
        return self._link.shared.scope()

    def close(self) -> None:
        self.stop()
        if self._search:
            self._search.close()
        self._link.close(even_if_booting=self.recording is not None)

    def _hold(self, sample: float) -> None:
        self._held, self._zero_seconds = sample, None
        self._run += 1

    def _command(self, *command: object) -> None:
        self._link.send([command])

    def _while_current(self, run: int, commands: Iterator[Command]) -> Iterator[Command]:
        """Cues that are still on their way when the timeline stops or starts anew need not arrive."""
        return takewhile(lambda _: self._run == run, commands)


def _split(cues: list[Cue], first: float, middle: float) -> tuple[list[Cue], list[Cue]]:
    """The cues from `first` on, in time order: those before `middle`, and the rest."""
    kept = sorted((cue for cue in cues if cue.sample >= first), key=attrgetter("sample"))
    early = sum(cue.sample < middle for cue in kept)
    return kept[:early], kept[early:]


def _sending(cues: list[Cue]) -> Iterator[Command]:
    for batch in batched(cues, _BATCH_CUES, strict=False):
        yield "send", [cue._replace(locations=()) for cue in batch]


def _starting(sample: int, speed: float, cues: list[Cue], run: int) -> Iterator[Command]:
    yield "cue_up", sample, speed
    early, later = _split(cues, sample, sample + _HEAD_START_SAMPLES * speed)
    for buffer in dict.fromkeys(cue.voice.buffer for cue in early + later if cue.voice.buffer):
        yield "load", [buffer]
    yield from _sending(early)
    yield "run", run
    yield from _sending(later)
