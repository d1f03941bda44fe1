"""Every command that ends by itself, and the Python API, on a song and on the same song at ten times the length.

Target: ten times the length costs at most about ten times the time, and rendering no more memory.
Usage: python -m benchmarks.commands [SONG]
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from livebeat.language.song import evaluate
from livebeat.schedule.level import level_cycles
from livebeat.storage.songs import find_song

ONCE = ["--version", "songs", "help lpf", "samples", "new fresh --seed 1"]
BY_LENGTH = [
    "check {song}",
    "events {song} --cycles {cycles} --json",
    "chart {song} --json",
    "chart {song} -o chart.png",
    "render {song} -o out.wav",
    "render {song} -o out.mp3",
    "export {song} -o out.osz",
    "export {song} -o out.ssc",
    "export {song} -o out.mid",
]
API = "import sys, livebeat; livebeat.load(sys.argv[1]).events(0, int(sys.argv[2]))"


def cost(folder, *arguments):
    """Wall seconds and peak megabytes of a new Python."""
    Path(folder, "fresh.strudel").unlink(missing_ok=True)
    environment = os.environ | {"LIVEBEAT_HOME": folder, "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def main():
    source = find_song(sys.argv[1] if sys.argv[1:] else "open-window")
    cycles = round(level_cycles(evaluate(source)))
    lengths = {"usual.strudel": cycles, "long.strudel": 10 * cycles}
    with tempfile.TemporaryDirectory() as folder:
        for name, length in lengths.items():
            Path(folder, name).write_text(f"// @cycles {length}\n" + re.sub(r"@cycles \S+", "", source.text), "utf-8")
        for command in ONCE:
            first, again = (cost(folder, "-m", "livebeat", *command.split())[0] for _ in range(2))
            print(f"{command:40}{again:6.2f} s ({first:.2f} s with an empty cache)", flush=True)
        print(f"{'':40}{cycles} cycles{'':10}{10 * cycles} cycles")
        jobs = {command.replace(" {song}", ""): ["-m", "livebeat", *command.split()] for command in BY_LENGTH}
        for label, job in (jobs | {"livebeat.load(...).events(...)": ["-c", API, "{song}", "{cycles}"]}).items():
            usual, long = ([word.format(song=name, cycles=length) for word in job] for name, length in lengths.items())
            costs = min(cost(folder, *usual) for _ in range(2)), cost(folder, *long)
            print(
                f"{label:40}" + "    ".join(f"{seconds:6.2f} s {size:4.0f} MB" for seconds, size in costs), flush=True
            )


if __name__ == "__main__":
    main()
