"""The hard rules of a chart, checked by brute force and with nothing from the generator."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import pairwise

RATE = 48_000
MS = 48
# Notes in 4 s, ms between rows, ms between notes of a lane, keys down, shortest hold in ms.
RULES = {
    "easy": (10, 240, 330, 1, 400),
    "normal": (18, 120, 240, 2, 300),
    "hard": (32, 80, 160, 3, 200),
    "expert": (56, 50, 110, 3, 150),
}


def broken_rules(schedule, charts):
    """The names of the rules that each chart breaks, by difficulty. Charts that keep them all are left out."""
    broken = {}
    easier = set()
    for difficulty in RULES:
        chart = charts[difficulty]
        times = {note.sample for note in chart.notes}
        found = broken_limits(chart.notes, difficulty, chart.lanes) | broken_coverage(schedule, chart.notes, difficulty)
        found |= broken_balance(chart.notes, chart.lanes)
        found |= {"on a sound"} if off_a_sound(schedule.cues, chart.notes) else set()
        found |= set() if easier <= times else {"subset"}
        easier = times
        if found:
            broken[difficulty] = found
    return broken


def broken_limits(notes, difficulty, lanes):
    most, row_ms, lane_ms, keys, hold_ms = RULES[difficulty]
    times = [note.sample for note in notes]
    by_lane = defaultdict(list)
    for note in notes:
        by_lane[note.lane].append(note)
    holds = [note for note in notes if note.end_sample is not None]
    kept = {
        "order": times == sorted(times),
        "lane range": set(by_lane) <= set(range(lanes)),
        "density": all(bisect_right(times, time + 4 * RATE) - index <= most for index, time in enumerate(times)),
        "row gap": all(after - before >= row_ms * MS for before, after in pairwise(sorted(set(times)))),
        "lane gap": all(
            after.sample - (before.end_sample or before.sample) >= lane_ms * MS
            for lane in by_lane.values()
            for before, after in pairwise(lane)
        ),
        "keys": all(
            struck + sum(hold.sample < time <= hold.end_sample for hold in holds) <= keys
            for time, struck in Counter(times).items()
        ),
        "shortest hold": all(hold.end_sample - hold.sample >= hold_ms * MS for hold in holds),
    }
    return {rule for rule, is_kept in kept.items() if not is_kept}


def broken_coverage(schedule, notes, difficulty):
    end = schedule.end_sample
    onsets = sorted({cue.sample for cue in schedule.cues if cue.voice.level > 0 and cue.sample < end})
    broken = set()
    if len(notes) < 0.4 * min(len(onsets), RULES[difficulty][0] * end / (4 * RATE)):
        broken.add("enough notes")
    for before, after in pairwise([-1, *(note.sample for note in notes), end]):
        if after - before > 4 * RATE and bisect_left(onsets, after) - bisect_right(onsets, before) >= 4:
            broken.add("long gap")
    return broken


def broken_balance(notes, lanes):
    if len(notes) < 64 or lanes == 1:
        return set()
    left = sum(2 * note.lane + 1 < lanes for note in notes)
    right = sum(2 * note.lane + 1 > lanes for note in notes)
    if len({note.lane for note in notes}) < lanes:
        return {"every lane"}
    return set() if 0.35 <= left / (left + right) <= 0.65 else {"hands"}


def off_a_sound(cues, notes):
    """The notes that do not start with the audible sound that they name, or that outlast it."""
    return [
        note
        for note in notes
        if (cues[note.cue].sample, cues[note.cue].track) != (note.sample, note.track)
        or cues[note.cue].voice.level <= 0
        or (note.end_sample or 0) > cues[note.cue].end_sample
    ]


def melodic_moves(cues, notes):
    """For each change of pitch in a track's notes, within 2 s, whether the lane went the same way.

    A chord counts by its highest note.
    """
    tops = defaultdict(dict)
    for note in notes:
        if (pitch := cues[note.cue].voice.pitch) is not None:
            line = tops[note.track]
            line[note.sample] = max(line.get(note.sample, (pitch, note.lane)), (pitch, note.lane))
    return [
        (next_pitch - pitch) * (next_lane - lane) > 0
        for line in tops.values()
        for (sample, (pitch, lane)), (next_sample, (next_pitch, next_lane)) in pairwise(line.items())
        if abs(next_pitch - pitch) >= 0.5 and next_sample - sample <= 2 * RATE
    ]
