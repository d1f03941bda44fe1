"""How well and how quickly songs are charted.

    python -m benchmarks.charts [FOLDER...] [--lanes N]

Without a folder it takes the built-in songs.
"""

import argparse
import gc
import math
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

import livebeat
from livebeat.chart.generate import make_charts
from livebeat.folders import PATTERNS
from livebeat.schedule.level import Schedule, schedule_song
from tests.chart.rules import MS, RATE, RULES, broken_rules, melodic_moves, off_a_sound
from tests.chart.songs import BAND, random_schedule, scheduled

SUFFIXES = {".strudel", ".js", ".txt", ".str"}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[PATTERNS])
    parser.add_argument("--lanes", type=int, default=4)
    options = parser.parse_args(arguments or [])
    for folder in options.folders:
        measure_folder(folder, options.lanes)
    for name, schedule in [
        ("a four-track loop, 3 minutes", scheduled(BAND, 93)),
        ("random sixteenths, 3 minutes", random_schedule(5, 16, 0.8, 140, bars=105)),
        ("random sixteenths, 30 minutes", random_schedule(5, 16, 0.8, 140, bars=1050)),
    ]:
        print(f"{name}: {len(schedule.cues):,} sounds charted in {timed(schedule, options.lanes)[1]:.0f} ms")


def timed(schedule: Schedule, lanes: int) -> tuple[dict, float]:
    """All four charts, and the CPU time that they took in ms."""
    gc.collect()
    start = time.process_time()
    charts = make_charts(schedule, lanes)
    return charts, (time.process_time() - start) * 1000


def room_for_notes(schedule: Schedule, difficulty: str, lanes: int) -> int:
    """How many fit if each is taken as early as the limits allow, with no regard for the music or the easier charts."""
    most, row_ms, lane_ms, keys, _ = RULES[difficulty]
    taken = [-math.inf] * max(most, lanes)
    for onset in sorted({cue.sample for cue in schedule.cues if cue.voice.level > 0}):
        for _ in range(keys if onset - taken[-1] >= row_ms * MS else 0):
            if onset - taken[-most] > 4 * RATE and onset - taken[-lanes] >= lane_ms * MS:
                taken.append(onset)
    return sum(0 <= onset < schedule.end_sample for onset in taken)


def measure_folder(folder: Path, lanes: int) -> None:
    counts: Counter[str] = Counter()
    times, shares = [], []
    for path in sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES):
        try:
            schedule = schedule_song(livebeat.load(path))
        except livebeat.SongError:
            counts["unloaded"] += 1
            continue
        if not schedule.cues:
            counts["silent"] += 1
            continue
        charts, ms = timed(schedule, lanes)
        times.append(ms * 180 / schedule.seconds)
        broken = broken_rules(schedule, charts)
        for difficulty, rules in broken.items():
            room = room_for_notes(schedule, difficulty, lanes)
            notes = f" ({len(charts[difficulty].notes)}; the limits leave room for {room})" * ("enough notes" in rules)
            print(f"  {path.name}, {difficulty}: breaks {', '.join(sorted(rules))}{notes}")
        moves = [follows for chart in charts.values() for follows in melodic_moves(schedule.cues, chart.notes)]
        shares += [sum(moves) / len(moves)] if moves else []
        off = sum(len(off_a_sound(schedule.cues, chart.notes)) for chart in charts.values())
        counts.update(charts=len(charts), kept=len(charts) - len(broken), moves=len(moves), follow=sum(moves), off=off)
    print(f"{folder}: {len(times)} songs charted, {counts['silent']} silent, {counts['unloaded']} did not load")
    if times:
        print(f"  charts that keep every hard rule: {counts['kept']} of {counts['charts']}", end=" ")
        print(f"({counts['kept'] / counts['charts']:.1%}); notes off a sound: {counts['off']}")
        slow = sorted(times)[int(0.95 * len(times))]
        print(f"  CPU ms for each 3 minutes of song: median {median(times):.0f}, p95 {slow:.0f}, most {max(times):.0f}")
    if shares:
        print(f"  lane moves that follow the pitch: {counts['follow'] / counts['moves']:.1%}, least {min(shares):.1%}")


if __name__ == "__main__":
    main(sys.argv[1:])
