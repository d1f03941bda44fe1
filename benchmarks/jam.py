"""A jam in the real window, with Ctrl+Enter pressed from outside: how soon an edit applies, and how steady it all is.

Targets: p95 at most 50 ms from the key to the first sample of the new schedule, the device's buffer aside. A click
track keeps every onset while the other tracks are edited, a third of the edits broken. Memory stays flat within 10%,
frames grow no slower, and the game clock's error is at most 0.5 ms at p99.

Usage: python -m benchmarks.jam [--song SONG] [--edits N] [--seconds-apart S]
The half-hour run is `--edits 600 --seconds-apart 3`.
"""

import argparse
import os
import random
import threading
import time
from array import array
from pathlib import Path

import numpy as np
from Xlib import XK, X, display
from Xlib.ext import xtest

from benchmarks.game import BUSY_SONG, machine, percentiles
from benchmarks.sink_clock import sink_clock
from livebeat import folders
from livebeat.language.source import source_from_text
from livebeat.schedule.cue import RATE
from livebeat.storage.songs import find_song
from livebeat.terminal.doctor import clock_figures
from livebeat.ui.jam.scene import JamScene
from livebeat.ui.launch import run

CPS, CLICKS_A_CYCLE = 0.5731, 7
# The click has the left channel to itself. The reverb works, but too softly to hide an onset.
STEADY_SONG = f"""setcps({CPS})
click: s("square*{CLICKS_A_CYCLE}").note(81).attack(0).decay(.01).sustain(0).pan(0)
drums: s("bd*4, [~ sd]*2, hh*16").gain(.4).pan(1)
pad: note("<[a3,c4,e4] [f3,a3,c4]>").s("gm_pad_warm").gain(.4).room(1e-7).pan(1)
"""
MISTAKES = (".lpf(", ".nothing()", ".fast(999).ply(999)", ".withValue(value => value.missing.key)")
SETTLING_SECONDS = 3


def steady_edit(number, dice):
    notes = " ".join(str(dice.randrange(12)) for _ in range(dice.randrange(3, 9)))
    sound = dice.choice(["sawtooth", "square", "piano", "gm_marimba"])
    lead = f'lead: n("{notes}").scale("A3:minor").s("{sound}").lpf({dice.randrange(500, 5000)}).gain(.4).pan(1)'
    return STEADY_SONG + lead + (dice.choice(MISTAKES) if number % 3 == 2 else "")


def resident_megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def our_processes():
    """This one and its Python children: the workers and the audio process."""
    lists = (path.read_text() for path in Path("/proc/self/task").glob("*/children"))
    commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for text in lists for pid in text.split()}
    return [os.getpid(), *(pid for pid, line in commands.items() if "python" in line and "benchmarks." not in line)]


class EditedJam(JamScene):
    """Another thread hands it texts and presses the keys, at moments that have nothing to do with the frames."""

    def __init__(self, app, source, texts, seconds_apart):
        super().__init__(app, source, lambda _: None)
        self.latencies_ms, self.megabytes = [], []
        self.wall_times, self.positions, self.frames_ms = array("d"), array("d"), array("f")
        self._next_text = None
        threading.Thread(target=self._edit, args=(texts, seconds_apart), daemon=True).start()

    def update(self, now):
        if self._next_text is not None:
            self.session.editor.replace_all(self._next_text)
            self._next_text = None
        if self.jam.sample > SETTLING_SECONDS * RATE:
            self.wall_times.append(now)
            self.frames_ms.append(self.app.frame_ms)
            self.positions.append(self.app.studio.output.position(now))
        super().update(now)

    def _edit(self, texts, seconds_apart):
        server, dice, output = display.Display(), random.Random(1), self.app.studio.output
        keys = [server.keysym_to_keycode(symbol) for symbol in (XK.XK_Control_L, XK.XK_Return)]
        try:
            while not self.positions:
                time.sleep(0.1)
            for self._next_text in texts:
                time.sleep(seconds_apart * dice.uniform(0.4, 0.6))
                before = output.replaced_from
                for kind in X.KeyPress, X.KeyRelease:
                    for key in keys:
                        xtest.fake_input(server, kind, key)
                pressed_at = output.position(time.perf_counter())
                server.flush()
                time.sleep(seconds_apart / 2)
                while self.session.is_evaluating:
                    time.sleep(0.05)
                if output.replaced_from != before:
                    self.latencies_ms.append((output.replaced_from - pressed_at) * 1000 / RATE)
                self.megabytes.append(sum(map(resident_megabytes, our_processes())))
            self.late_cues = output.late_cues
        finally:
            self.app.window.closing = True


def jam(source, texts, seconds_apart):
    scenes = []

    def first_scene(app):
        app.studio.output.record(folders.cache().parent / "take.wav")
        scenes.append(EditedJam(app, source, texts, seconds_apart))
        return scenes[0]

    run(first_scene)
    return scenes[0]


def report_latency(source):
    texts = [f"{source.text}\nall(x => x.postgain({1 - number / 1000}))" for number in range(60)]
    latencies = jam(source, texts, 0.4).latencies_ms
    figures = "p50 {:.1f} ms, p95 {:.1f} ms, worst {:.1f} ms".format(*np.percentile(latencies, (50, 95, 100)))
    print(f"{source.name}: from the key to the new schedule, {len(latencies)} of {len(texts)} edits: {figures}")


def report_steadiness(speakers, edits, seconds_apart):
    dice = random.Random(2)
    with speakers.recording() as heard, sink_clock(speakers) as sink_seconds:
        scene = jam(source_from_text(STEADY_SONG), [steady_edit(each, dice) for each in range(edits)], seconds_apart)
        sounding = np.flatnonzero(np.abs(heard()[:, 0]) > 1e-3)
    onsets = sounding[np.diff(sounding, prepend=-RATE) > 1000]
    errors = onsets - onsets[0] - np.round(np.arange(len(onsets)) / CLICKS_A_CYCLE / CPS * RATE)
    print(f"{edits} edits, a third of them broken, in {(onsets[-1] - onsets[0]) / RATE / 60:.1f} minutes")
    first = f", from {np.flatnonzero(errors)[0] / CLICKS_A_CYCLE / CPS:.1f} s on" if errors.any() else ""
    print(f"  clicks off their sample: {np.count_nonzero(errors)} of {len(onsets)}{first}; {scene.late_cues} late cues")
    played = sink_seconds(np.array(scene.wall_times))
    ahead_ms = (np.array(scene.positions) / RATE - played) * 1000
    print(f"  game clock against the sink's: {percentiles(np.abs(ahead_ms - np.median(ahead_ms)))}")
    for name, samples in ("game", scene.positions), ("sink", played * RATE):
        ppm, p50, p99 = clock_figures(scene.wall_times, samples)
        print(f"  {name}'s clock against one straight line: p50 {p50:.2f} ms, p99 {p99:.2f} ms; slope {ppm:+.1f} ppm")
    tenths = ", ".join(f"{part[-1]:.0f}" for part in np.array_split(scene.megabytes, 10))
    print(f"  megabytes in all processes, at the end of each tenth: {tenths}")
    tenths = ", ".join(f"{np.median(part):.1f}" for part in np.array_split(scene.frames_ms, 10))
    print(f"  the median frame of each tenth, in ms: {tenths}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--song")
    parser.add_argument("--edits", type=int, default=200)
    parser.add_argument("--seconds-apart", type=float, default=0.4)
    options = parser.parse_args()
    with machine() as speakers:
        report_latency(find_song(options.song) if options.song else source_from_text(BUSY_SONG, "a busy song"))
        report_steadiness(speakers, options.edits, options.seconds_apart)


if __name__ == "__main__":
    main()
