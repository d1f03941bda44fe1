"""CPU time to load a song and list a level's events.

    python -m benchmarks.events [FOLDER...] [--oracle PROGRAM]

Without a folder it takes the built-in songs. PROGRAM times Strudel on the same work: given `--bench FILE --cycles N`,
it prints JSON with `evaluate_ms` and `query_ms`.
"""

import argparse
import json
import subprocess
import time
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean

import livebeat
from livebeat.folders import PATTERNS

CYCLES = 64
RUNS = 3
SUFFIXES = {".strudel", ".js"}


def build_parsers() -> None:
    livebeat.loads('s("bd*2").gain(0.5)').events(0, 1)


def time_level(path: Path) -> tuple[float, int]:
    """Milliseconds, and the number of events."""
    start = time.process_time()
    events = livebeat.load(path).events(0, CYCLES)
    return (time.process_time() - start) * 1000, len(events)


def strudel_ms(oracle: Path, path: Path) -> float | None:
    command = [str(oracle), "--bench", str(path), "--cycles", str(CYCLES)]
    answer = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
    return None if "error" in answer else answer["evaluate_ms"] + answer["query_ms"]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[PATTERNS])
    parser.add_argument("--oracle", type=Path)
    options = parser.parse_args(arguments)
    paths = [
        path for folder in options.folders for path in [folder, *sorted(folder.rglob("*"))] if path.suffix in SUFFIXES
    ]
    times, ratios = [], []
    # Each run has a process that has never seen the song, so that nothing is remembered from the run before.
    with get_context("spawn").Pool(1, build_parsers, maxtasksperchild=1) as pool:
        for path in paths:
            try:
                ms, events = min(pool.map(time_level, [path] * RUNS, chunksize=1))
            except livebeat.SongError as error:
                print(f"skipped: {error}")
                continue
            times.append(ms)
            theirs = options.oracle and strudel_ms(options.oracle, path)
            ratios += [theirs / ms] if theirs else []
            print(f"{ms:7.1f} ms {events:6} events  {f'{theirs / ms:5.1f}x  ' if theirs else ''}{path.name}")
    if times:
        print(f"load and {CYCLES} cycles: {geometric_mean(times):.1f} ms (geometric mean of {len(times)} songs)")
    if ratios:
        print(
            f"{geometric_mean(ratios):.2f}x Strudel's speed (geometric mean of {len(ratios)}, worst {min(ratios):.2f}x)"
        )


if __name__ == "__main__":
    main()
