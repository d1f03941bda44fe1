"""How far the stamp of a key press is from when another process injected it, during a level at 1920x1080.

Target: p50 at most 1 ms and p99 at most 4 ms, also with a 50 ms stall in every sixth frame.
Usage: python -m benchmarks.input [PRESSES]
"""

import multiprocessing
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from Xlib import XK, X, display
from Xlib.ext import xtest

from benchmarks.game import BUSY_SONG, machine, percentiles, play
from livebeat.language.source import source_from_text
from livebeat.ui.input import Kind
from livebeat.ui.play import PlayScene

STALL_SECONDS = 0.05


def inject(presses):
    """The times of key events sent through XTEST. perf_counter is one clock for all processes on Linux."""
    server = display.Display()
    keys = [server.keysym_to_keycode(XK.string_to_keysym(name)) for name in "dfjk"]
    chance, times = random.Random(1), []
    time.sleep(1)
    for press in range(presses):
        for kind in X.KeyPress, X.KeyRelease:
            time.sleep(chance.uniform(0.01, 0.04))
            xtest.fake_input(server, kind, keys[press % len(keys)])
            times.append(time.perf_counter())
            server.flush()
    time.sleep(0.3)
    return times


def stamp_errors_ms(presses, stalls):
    stamps, injections = [], []

    class Listening(PlayScene):
        def enter(self):
            super().enter()
            injections.append(injector.submit(inject, presses))

        def handle(self, event):
            if event.kind is Kind.KEY and not event.repeat:
                stamps.append(event.time)
            return super().handle(event)

        def update(self, now):
            super().update(now)
            # The worst kind of stall: busy in Python, and so competing for the interpreter.
            while stalls and len(self.frames_ms) % 6 == 0 and time.perf_counter() < now + STALL_SECONDS:
                pass
            if injections[0].done():
                self.app.quit()

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as injector:
        play(source_from_text(BUSY_SONG), Listening, cycles=16 + presses // 10)
    return [(stamp - sent) * 1000 for stamp, sent in zip(stamps, injections[0].result(), strict=True)]


def main():
    presses = int(sys.argv[1]) if sys.argv[1:] else 300
    with machine():
        for name, stalls in (("normal frames", False), ("a 50 ms stall in every sixth frame", True)):
            print(f"{name}: {2 * presses} events, stamp error {percentiles(stamp_errors_ms(presses, stalls))}")


if __name__ == "__main__":
    main()
