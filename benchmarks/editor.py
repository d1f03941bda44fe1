"""The time that a frame of the jam takes at 1920x1080, on the opening groove and on a song of 20 kB.

Target: p99 at most 4 ms. Keys, and moves of a slider, come 15 times a second.
Usage: python -m benchmarks.editor [SONG...]
"""

import itertools
import random
import sys
import time

from benchmarks.game import machine, percentiles
from livebeat.language.source import source_from_text
from livebeat.storage.songs import find_song
from livebeat.ui.input import Event, Kind
from livebeat.ui.jam import lesson
from livebeat.ui.jam.scene import JamScene
from livebeat.ui.launch import run

SECONDS = 4  # of each activity
FRAMES_A_KEY = 4
TYPED = 'more: n("0 2 <4 7>").scale("A:minor").s("piano").lpf(900)\n'


def long_song(characters=20_000):
    dice, text = random.Random(1), "setcpm(130 / 4)\n"
    while len(text) < characters:
        number = text.count("part")
        bars = "\n  ".join(f"[{' '.join(str(dice.randrange(9)) for _ in range(4))}] " * 5 for _ in range(18))
        text += f'part{number}: n(`<{bars}>`)\n  .scale("A{2 + number % 4}:minor").s("triangle")\n'
        text += "  .gain(0.1).lpf(slider(900, 100, 4000))\n"
    return text


def activities(scene):
    """Each is a name and, for each key press in turn, what it does."""

    def type_one(character):
        return scene.press("Enter") if character == "\n" else scene.handle(Event(Kind.TEXT, text=character))

    yield "listening", itertools.repeat(None)
    scene.press("Ctrl+End")
    yield "typing", (lambda each=each: type_one(each) for each in itertools.cycle(TYPED))
    scene.press("Ctrl+Home")
    yield "scrolling", itertools.repeat(lambda: scene.press("Down"))
    yield "sliding", (lambda n=n: scene.session.slide(0, n % 20 / 20) for n in itertools.count())
    scene.press("F2")
    yield "playing along", itertools.repeat(None)


def measure(source):
    class Timed(JamScene):
        steps = None

        def update(self, now):
            self.began, self.is_counted = (time.perf_counter(), time.thread_time()), False
            if self.steps is None and self.jam.sample > 48_000 and self.session.outline.text:
                self.steps = self.act()
            if self.steps:
                self.is_counted = next(self.steps, False)
            super().update(now)

        def draw(self, canvas, now):
            super().draw(canvas, now)
            if self.is_counted:
                self.times.append((time.perf_counter() - self.began[0], time.thread_time() - self.began[1]))

        def act(self):
            width, height = self.app.canvas.surface.size
            print(f"{source.name}, {len(source.text):,} characters, {width}x{height}")
            for name, presses in activities(self):
                self.times, end = [], time.perf_counter() + SECONDS
                yield False
                while time.perf_counter() < end:
                    if press := next(presses):
                        yield from [True] * (FRAMES_A_KEY - 1)
                        press()
                    yield True
                wall, processor = ([each[column] * 1000 for each in self.times] for column in range(2))
                print(f"  {name:14}{len(wall):4} frames: {percentiles(wall)}; processor: {percentiles(processor)}")
            self.app.window.closing = True

    run(lambda app: Timed(app, source))


def main():
    own = [source_from_text(lesson.groove(), "the groove"), source_from_text(long_song(), "a long song")]
    with machine():
        for source in [find_song(name) for name in sys.argv[1:]] or own:
            measure(source)


if __name__ == "__main__":
    main()
