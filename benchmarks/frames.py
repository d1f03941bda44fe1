"""The time that a frame of an autoplayed expert level takes in each mode at 1920x1080, from input to last pixel.

Target: p99 at most 4 ms. Handing the frame to the display is the other thread's work, and is not in it.
Usage: python -m benchmarks.frames [--cycles N] [SONG...]
"""

import argparse
import time
from dataclasses import replace

from benchmarks.game import BUSY_SONG, machine, percentiles, play
from livebeat.compose.endless import section
from livebeat.language.source import source_from_text
from livebeat.schedule.cue import RATE
from livebeat.stage.modes import SONG_MODES
from livebeat.stage.sections import section_source
from livebeat.storage.songs import find_song
from livebeat.ui.play import PlayScene

CYCLES = 12
ENDLESS_SECONDS = 40  # two changes of section
SEED = 1


def measure(source, mode, lanes=4, cycles=CYCLES):
    processor_ms = []

    class Timed(PlayScene):
        def update(self, now):
            self.began = time.thread_time()
            super().update(now)
            if self.play.course.end_sample is None and self.play.sample > ENDLESS_SECONDS * RATE:
                finish(self)

        def draw(self, canvas, now):
            super().draw(canvas, now)
            processor_ms.append((time.thread_time() - getattr(self, "began", time.thread_time())) * 1000)

    def finish(scene):
        result, (width, height) = scene.play.result(), scene.app.canvas.surface.size
        print(f"{source.name}, {mode}, {scene.play.chart.lanes} keys, {width}x{height}: {len(scene.frames_ms)} frames")
        print(f"  frame time       {percentiles(scene.frames_ms)}")
        print(f"  processor time   {percentiles(processor_ms)}")
        print(f"  autoplay         {result.notes} notes, {result.accuracy:.2%} accurate")
        scene.app.quit()

    play(
        source,
        lambda app, setup: Timed(app, replace(setup, autoplay=True, given={"seed": SEED}), finish),
        lanes,
        cycles,
        mode,
    )


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("songs", nargs="*")
    parser.add_argument("--cycles", type=int, default=CYCLES)
    options = parser.parse_args()
    busy = source_from_text(BUSY_SONG, "a busy song")
    long = source_from_text(BUSY_SONG + "// a remark that fills a line of the panel\n" * 3000, "3,000 lines")
    songs = [find_song(name) for name in options.songs]
    extremes = (
        []
        if songs
        else [(busy, "lanes", 7), (long, "lanes", 4), (section_source(section(SEED, 0)), "endless", 4, None)]
    )
    with machine():
        for case in [(song, mode, 4, options.cycles) for song in songs or [busy] for mode in SONG_MODES] + extremes:
            measure(*case)


if __name__ == "__main__":
    main()
