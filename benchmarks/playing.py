"""Plays the liveliest part of every song in some folders through the engine, a block at a time, and looks for trouble.

Usage: python -m benchmarks.playing [--each | --chords] [FOLDER or SONG...]

Without a folder it takes the built-in songs. Times are CPU times. Targets: no song is silent, non-finite or clipped,
each runs at four times real time or more, and no block takes longer to make than to play.
--chords times the worst block of chords in which every note is new.
"""

import argparse
import gc
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import livebeat
from benchmarks.events import SUFFIXES
from benchmarks.songs import limited_share, loudness_lufs
from livebeat.audio.bank import bank_for
from livebeat.audio.buffers import Buffers
from livebeat.audio.engine import Engine
from livebeat.audio.notes import note_of
from livebeat.audio.render import BLOCK
from livebeat.audio.server import manual_server
from livebeat.audio.timeline import Timeline
from livebeat.errors import UserError
from livebeat.folders import PATTERNS
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import schedule_song

SECONDS = 12
BLOCK_MS = 1000 * BLOCK / RATE
SILENT_PEAK = 0.01
SHOWN = 5
CHORD_SOUNDS = ('s("sawtooth").lpf(800).lpenv(2)', 's("supersaw").lpf(900).room(.3)', 's("piano").lpf(2000).clip(1)')


class Result(NamedTuple):
    name: str
    peak: float
    lufs: float
    limited: float  # the share of the time
    speed: float  # times real time
    worst_ms: float
    late_blocks: int

    def __str__(self):
        levels = f"{self.lufs:5.1f} LUFS  peak {self.peak:.2f}  limited {self.limited:4.0%}"
        blocks = f"worst block {self.worst_ms:4.1f} ms, {self.late_blocks} late"
        return f"  {self.name[-36:]:36} {levels}  {self.speed:3.0f}x real time  {blocks}"


def liveliest_cues(song):
    """The SECONDS that have the most cues, with their buffers."""
    cues = schedule_song(song).cues
    samples = np.array([cue.sample for cue in cues], int)
    ends = np.searchsorted(samples, samples + SECONDS * RATE)
    first = int((ends - np.arange(len(cues))).argmax()) if cues else 0
    return bank_for(song).prepare(cues[first : ends[first]]) if cues else []


def play(cues):
    """The frames, and the milliseconds that each block took, in an engine set up as the live one is."""
    buffers, timeline = Buffers(), Timeline(RATE, BLOCK, cues[0].sample if cues else 0)
    timeline.add(note_of(cue, buffers, RATE, 1.0) for cue in cues)
    blocks, times = [], []
    with manual_server(RATE, BLOCK) as server:
        engine = Engine(RATE, BLOCK)
        engine.takes.tables.warm_up()
        engine.start(timeline)
        gc.disable()
        for _ in range(SECONDS * RATE // BLOCK):
            times.append(time.thread_time())
            blocks.append(engine.step())
            engine.prepare()
            server.process()
        times.append(time.thread_time())
        gc.enable()
    return np.concatenate(blocks, axis=1).T, 1000 * np.diff(times)


def measure(path):
    frames, block_ms = play(liveliest_cues(livebeat.load(path)))
    peak = np.abs(frames).max()
    lufs = loudness_lufs(frames) if peak > SILENT_PEAK else -np.inf
    speed, late = BLOCK_MS / block_ms.mean(), int((block_ms > BLOCK_MS).sum())
    return Result(str(path.with_suffix("")), peak, lufs, limited_share(frames), speed, block_ms.max(), late)


def summarize(results):
    for fault, found in {
        "silent": lambda result: result.peak <= SILENT_PEAK,
        "non-finite": lambda result: not np.isfinite(result.peak),
        "clipped": lambda result: result.peak >= 1,
        "under 4x real time": lambda result: result.speed < 4,
        "with late blocks": lambda result: result.late_blocks,
    }.items():
        faulty = list(filter(found, results))
        print(f"{len(faulty)} of {len(results)} {fault}", *faulty, sep="\n")
    for field, title, hardest in (("lufs", "LUFS", -1), ("limited", "share limited", -1), ("speed", "speed", 1)):
        figures = np.percentile([getattr(result, field) for result in results], [0, 5, 50, 95, 100], method="nearest")
        print(
            "{}: {:.2f} / {:.2f} / {:.2f} / {:.2f} / {:.2f} (least / p5 / median / p95 / most)".format(title, *figures)
        )
        print(*sorted(results, key=lambda result: hardest * getattr(result, field))[:SHOWN], sep="\n")


def time_chords():
    for sound in CHORD_SOUNDS:
        for size in (32, 64, 128):
            chord = ",".join(f"{40 + 0.37 * step:.2f}" for step in range(size))
            song = livebeat.loads(f'note("60 [{chord}]".add(rand)).{sound}.gain(.05)')
            block_ms = play(liveliest_cues(song))[1]
            print(f"{sound:34}{size:4} notes: worst block {block_ms.max():4.1f} ms of {BLOCK_MS:.1f}", flush=True)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("places", nargs="*", type=Path, default=[PATTERNS])
    parser.add_argument("--each", action="store_true")
    parser.add_argument("--chords", action="store_true")
    arguments = parser.parse_args()
    if arguments.chords:
        time_chords()
        return
    results = []
    for place in arguments.places:
        for path in [place] if place.is_file() else sorted(p for p in place.rglob("*") if p.suffix in SUFFIXES):
            try:
                results.append(measure(path))
            except UserError as error:
                print(f"  {path} does not load: {str(error).splitlines()[0]}")
                continue
            if arguments.each:
                print(results[-1], flush=True)
    summarize(results)


if __name__ == "__main__":
    main()
