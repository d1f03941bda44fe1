"""How fast the whole `livebeat render` command is, start-up included, beside Strudel's render of the same songs.

Usage: python -m benchmarks.render [--strudel PROGRAM] [--cycles N] [SONG...]

PROGRAM takes `FILE --cycles N -o OUT.wav` and prints JSON with "render_s", which leaves out its own start-up.
The target is three times Strudel's speed. Songs that repeat their notes gain from the engine's cache, so the songs
that are always run include one in which no two notes are alike.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import livebeat

RUNS = 3
SONGS = {
    "no-repeats": """
        $: note(rand.range(40, 80).seg(32)).s("sawtooth").lpf(perlin.range(300, 3000)).lpenv(2).release(.2).gain(.3)
        $: note(rand.range(50, 70).seg(4).late(.5)).s("supersaw").release(.5).gain(.3).room(.4)
        $: s("white*16").decay(rand.range(.02, .1)).hpf(6000).gain(.3).delay(.3)""",
    "drums-and-piano": """
        $: s("bd*4, [~ sd]*2, hh*16").bank("tr909")
        $: n("<[0,2,4] [1,3,5]>*4, [7 9 11 12]*4").scale("C4:minor").s("piano").lpf(sine.range(800, 5000).slow(7))""",
}


def run(*command: object) -> tuple[float, float, str]:
    """Wall seconds, CPU seconds, and what it printed."""
    began, before = time.perf_counter(), os.times()
    printed = subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4]), printed


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("songs", nargs="*", type=Path)
    parser.add_argument("--strudel")
    parser.add_argument("--cycles", type=int, default=30)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, text in SONGS.items():
            Path(folder, f"{name}.strudel").write_text(text)
        for song in [*arguments.songs, *sorted(Path(folder).iterdir())]:
            options = song, "--cycles", arguments.cycles, "-o", Path(folder, "out.wav")
            seconds = arguments.cycles / livebeat.load(song).cps
            wall, cpu, _ = min(run(sys.executable, "-m", "livebeat", "render", *options) for _ in range(RUNS))
            line = f"{song.stem}: {seconds:g} s in {wall:.2f} s ({cpu:.2f} s of CPU), {seconds / wall:.0f}x real time"
            if arguments.strudel and song.stem != "drums-and-piano":  # it has no samples without a network
                theirs = json.loads(run(arguments.strudel, *options)[2])["render_s"]
                line += f"; Strudel {theirs:.2f} s, so {theirs / wall:.1f}x its speed"
            print(line, flush=True)


if __name__ == "__main__":
    main()
