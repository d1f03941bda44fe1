"""The modes that have no end: that Crowd can always be crossed, and that a day of play neither drifts nor grows.

Usage: python -m benchmarks.endless [seeds] [day] [--hours N]

seeds   The solver crosses the fields of 1,000 seeds, and its presses go through the judge. Target: no fault.
day     Flawless play on a simulated clock, with no audio device. Targets: every note is on its sound's very sample,
        and memory is flat. The replay goes to disk as it grows. Endless lanes take their first sections from the
        composer, and then go round the last of those; each is still charted, laid, sent and judged anew.
"""

import argparse
import gc
import mmap
import os
import sys
import time
from functools import cache
from io import FileIO
from pathlib import Path
from unittest import mock

from livebeat.chart.notes import Difficulty
from livebeat.compose.endless import CEILING_INDEX, section
from livebeat.rules.crowd.field import FIELD_ROWS
from livebeat.rules.judging import Judgement
from livebeat.schedule.cue import RATE
from livebeat.schedule.ticks import TICK_TRACK
from livebeat.stage import sections
from livebeat.stage.play import Setup
from tests.rules.test_crowd import cross
from tests.stage.test_endless import Run
from tests.stage.test_modes import SONGS, level_of, scheduled

SEEDS, FIELDS = 1000, 12
SEED = 1
ROUND_SECTIONS = 16


def seeds(_hours):
    began = time.process_time()
    for difficulty in Difficulty:
        failed = [seed for seed in range(SEEDS) if cross(seed, difficulty, FIELDS * FIELD_ROWS).score.faults]
        print(f"{difficulty}: {SEEDS - len(failed)} of {SEEDS} seeds crossed, {FIELDS} fields each", *failed)
    print(f"{time.process_time() - began:.0f} s of processor time")


def reachable(root):
    """All that can be reached from an object, short of classes and code."""
    seen, waiting = set(), [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | type(sys) | type(reachable)):
            seen.add(id(each))
            yield each
            waiting += gc.get_referents(each)


def targets_off_their_sounds(run, is_crowd):
    """Takes the targets and the sounds so far out of the run, and counts them. A dash's second tap has no sound."""
    sounds = {(cue.sample, cue.track) for cue in run.output.cues}
    beats = map(run.play.schedule.beat_at, (note.sample for note in run.targets))
    targets = [note for note, beat in zip(run.targets, beats, strict=True) if not is_crowd or abs(beat % 1 - 0.5) > 0.1]
    off = sum((note.sample, note.track) not in sounds for note in targets)
    if is_crowd:
        ticks = {sample for sample, track in sounds if track == TICK_TRACK}
        per_cycle = run.play.schedule.grid.beats_per_cycle
        on_beats = [cue for cue in run.output.cues if cue.track != TICK_TRACK and cue.cycle * per_cycle % 1 == 0]
        off += sum(cue.sample not in ticks for cue in on_beats)
    run.targets.clear()
    run.output.cues = [cue for cue in run.output.cues if cue.sample > run.play.sample - RATE]
    return len(targets), off


def play_a_day(mode, text, hours):
    began, run = time.process_time(), Run(Setup(level_of(text, mode), Difficulty.EXPERT, given={"seed": SEED}))
    targets = off = 0
    print(f"{mode}: hour, targets, off their sounds, misses, then kB: the play, the process, the play's files")
    for hour in range(1, hours + 1):
        for _ in range(3600 // 6):
            more, more_off = targets_off_their_sounds(run.go(6, fps=1), mode == "crowd")
            targets, off = targets + more, off + more_off
        if hour in (1, 2, hours) or hour % 6 == 0:
            score, parts = run.play.rules.score, list(reachable(run.play))
            on_disk = sum(os.fstat(each.fileno()).st_size for each in parts if isinstance(each, FileIO))
            sizes = f"{sum(map(sys.getsizeof, parts)) // 1000:8,} {resident_kb():9,} {on_disk // 1000:8,}"
            print(f"  {hour:2} {targets:9,} {off:3} {score.counts[Judgement.MISS]:3} {sizes}", flush=True)
    print(
        f"  {run.play.sample / RATE / 3600:.2f} hours played in {time.process_time() - began:.0f} s of processor time"
    )


def resident_kb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE // 1000


def day(hours):
    composed = cache(section)

    def going_round(seed, index):
        return composed(seed, min(index, CEILING_INDEX + (index - CEILING_INDEX) % ROUND_SECTIONS))

    play_a_day("crowd", SONGS["open-window"], hours)
    with mock.patch.multiple(sections, section=going_round, music_of=lambda text: scheduled(text, None)):
        play_a_day("endless", section(SEED, 0), hours)


def main():
    parts = {part.__name__: part for part in (seeds, day)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=parts)
    parser.add_argument("--hours", type=int, default=24)
    arguments = parser.parse_args()
    for name in arguments.parts:
        parts[name](arguments.hours)


if __name__ == "__main__":
    main()
