"""Autoplays expert levels in each mode at 1920x1080, through the window's input, and times each frame.

Target: autoplay clears each, with a p99 of at most 4 ms from input to last pixel. Handing the frame to the display is
the other thread's work, and is not in it.

Usage: python -m benchmarks.frames [--seconds S] [--mode MODE] [--built-in] [SONG...]
It plays the S seconds with the most notes, or the first S in a mode that has no practice.
"""

import argparse
import time
from bisect import bisect_left
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.game import BUSY_SONG, machine, percentiles, play
from benchmarks.yardstick import yardstick_ms
from livebeat.compose.endless import section
from livebeat.language.source import source_from_text
from livebeat.schedule.cue import RATE
from livebeat.stage.modes import MODES, SONG_MODES, Option
from livebeat.stage.play import Practice
from livebeat.stage.sections import section_source
from livebeat.storage.songs import find_song, song_files
from livebeat.ui.play import PlayScene

ENDLESS_SECONDS = 40  # two changes of section
SEED = 1


def busiest(setup, seconds):
    if Option.PRACTICE not in MODES[setup.mode].options:
        return None
    samples = [note.sample for note in setup.chart.notes]
    first = max(range(len(samples)), key=lambda index: bisect_left(samples, samples[index] + seconds * RATE) - index)
    return Practice(samples[first])


def measure(source, mode, lanes, seconds):
    """Prints the figures, and returns the p99 and the count of misses."""
    processor_ms, found = [], []

    class Timed(PlayScene):
        def update(self, now):
            self.began = time.thread_time()
            super().update(now)
            if not found and self.play.sample - self.play.start_sample > seconds * RATE:
                finish(self)

        def draw(self, canvas, now):
            super().draw(canvas, now)
            processor_ms.append((time.thread_time() - getattr(self, "began", time.thread_time())) * 1000)

    def finish(scene):
        result = scene.play.result()
        found.extend((np.percentile(scene.frames_ms, 99), result.report()["judgements"]["miss"]))
        print(
            f"{Path(source.name).stem}, {mode}, {scene.play.chart.lanes} keys: {len(scene.frames_ms)} frames, "
            f"{percentiles(scene.frames_ms)}; processor p99 {np.percentile(processor_ms, 99):.2f} ms; "
            f"{result.notes} notes, {found[1]} missed, {result.accuracy:.2%} accurate; "
            f"yardstick {yardstick_ms():.1f} ms",
            flush=True,
        )
        scene.app.quit()

    def scene_for(app, setup):
        return Timed(app, replace(setup, autoplay=True, practice=busiest(setup, seconds), given={"seed": SEED}), finish)

    play(source, scene_for, lanes, None, mode)
    return found


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("songs", nargs="*")
    parser.add_argument("--built-in", action="store_true")
    parser.add_argument("--mode", action="append", choices=SONG_MODES)
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    busy = source_from_text(BUSY_SONG, "a busy song")
    long = source_from_text(BUSY_SONG + "// a remark that fills a line of the panel\n" * 3000, "3,000 lines")
    with machine():
        names = options.songs + [each.name for each in song_files() if options.built_in]
        songs = list(map(find_song, names)) or [busy]
        for mode in options.mode or SONG_MODES:
            p99s, misses = np.transpose([measure(song, mode, 4, options.seconds) for song in songs])
            print(f"{mode}: p99 {np.median(p99s):.2f} ms in the median song, {p99s.max():.2f} ms in the worst", end="")
            print(f"; {misses.sum():.0f} missed\n")
        if not names:
            measure(busy, "lanes", 7, options.seconds)
            measure(long, "lanes", 4, options.seconds)
            measure(section_source(section(SEED, 0)), "endless", 4, ENDLESS_SECONDS)


if __name__ == "__main__":
    main()
