"""Runs the engine from a server's callback, while another thread passes it commands."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from livebeat.audio import clock
from livebeat.audio.buffers import Buffers
from livebeat.audio.engine import LATENCY_BLOCKS, Engine
from livebeat.audio.messages import RecordingEnded
from livebeat.audio.notes import Note, frame_of, note_of
from livebeat.audio.recorder import Recorder
from livebeat.audio.server import Table, core
from livebeat.audio.timeline import Timeline
from livebeat.schedule.cue import RATE, Cue
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.voice import Voice

_BREATH_SECONDS = 0.001  # after each piece of work, so that the callback never waits long for the GIL


class Performer:
    """Its public methods, but for `callback`, are the commands. They do their slow work before they take the lock."""

    def __init__(self, server: Any, shared: clock.Shared, reply: Callable[[RecordingEnded], None]) -> None:
        rate, block = round(server.getSamplingRate()), server.getBufferSize()
        self._engine, self._shared, self._reply = Engine(rate, block), shared, reply
        self._engine.takes.tables.warm_up()
        self._publisher, self._buffers = clock.Publisher(shared, rate), Buffers()
        self._lock = threading.Lock()
        self._timeline, self._speed = Timeline(rate, block, 0), 1.0
        self._recorder: Recorder | None = None
        self._sides = Table(block), Table(block)
        # On a mono device pyo adds the two sides.
        self._outputs = [core.TableScan_base(side.table, server.getNchnls() / 2) for side in self._sides]
        for channel, output in enumerate(self._outputs):
            output.out(channel)

    def callback(self) -> None:
        now = time.perf_counter()
        with self._lock:
            block = self._engine.step()
            self._sides[0].samples[:], self._sides[1].samples[:] = block
            self._publisher.publish(block, now)
            if self._recorder:
                self._recorder.add(block)
            self._engine.prepare()

    def cue_up(self, sample: int, speed: float) -> None:
        """Stops, and gathers the cues that follow for `run`."""
        self.stop()
        rate = self._engine.rate
        self._timeline, self._speed = Timeline(rate, self._engine.block, frame_of(sample, rate, speed)), speed

    def run(self, number: int) -> None:
        while not self._engine.is_stopped:  # the song before must not touch this one's samples
            time.sleep(_BREATH_SECONDS)
        with self._lock:
            blocks_ahead = LATENCY_BLOCKS - self._timeline.next_block
            self._shared.fields[clock.RUN_FRAME] = self._publisher.frames + blocks_ahead * self._engine.block
            self._shared.fields[clock.RUN] = number
            self._engine.start(self._timeline)

    def stop(self) -> None:
        with self._lock:
            self._engine.stop()

    def load(self, buffers: list[Buffer]) -> None:
        for buffer in buffers:
            self._buffers.load(buffer)

    def send(self, cues: list[Cue]) -> None:
        notes = self._notes(cues)
        with self._lock:
            self._shared.fields[clock.LATE_CUES] += self._timeline.add(notes)
        time.sleep(_BREATH_SECONDS)

    def replace(self, sample: int, cues: list[Cue], unedited: set[str]) -> None:
        notes, frame = self._notes(cues), frame_of(sample, self._engine.rate, self._speed)
        with self._lock:
            frame = self._timeline.clear_from(frame, unedited)
            self._timeline.add(notes)
            self._shared.fields[clock.REPLACED_FROM] = frame * RATE * self._speed / self._engine.rate

    def set_track_gain(self, track: str, gain: float) -> None:
        with self._lock:
            self._engine.set_track_gain(track, gain)

    def set_volume(self, gain: float) -> None:
        with self._lock:
            self._engine.set_volume(gain)

    def play_now(self, voice: Voice) -> None:
        note = note_of(Cue(0, 0, "", voice), self._buffers, self._engine.rate, 1.0)
        with self._lock:
            self._engine.play_now(note)

    def record(self, path: Path) -> None:
        self.stop_recording()
        self._recorder = Recorder(path, self._engine.rate, lambda problem: self._reply(RecordingEnded(problem)))

    def stop_recording(self) -> None:
        with self._lock:
            recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()

    def _notes(self, cues: list[Cue]) -> list[Note]:
        return [note_of(cue, self._buffers, self._engine.rate, self._speed) for cue in cues]
