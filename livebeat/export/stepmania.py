"""A StepMania .ssc simfile, with its audio beside it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from livebeat.chart.notes import Chart, Difficulty, Note
from livebeat.errors import UserError
from livebeat.export.timing import PREVIEW_SECONDS, preview_seconds, tempo_map
from livebeat.language.errors import printable
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import Schedule

_STEPS_TYPES = {3: "dance-threepanel", 4: "dance-single", 5: "pump-single", 6: "dance-solo", 7: "kb7-single"}
_SLOTS = {Difficulty.EASY: "Easy", Difficulty.NORMAL: "Medium", Difficulty.HARD: "Hard", Difficulty.EXPERT: "Challenge"}
_METER_PER_STAR = 3
_TICKS_PER_BEAT = 48
_MEASURE_BEATS = 4  # of the note data, whatever the time signature
# The format takes any number of rows. StepMania itself rounds each to a tick.
_ROW_COUNTS = (*range(4, 192, 4), *range(192, 192 * 51, 192))
_TOLERANCE_SAMPLES = RATE / 2000
_FARTHEST_MOVE_SAMPLES = 0.012 * RATE  # about half of StepMania's narrowest window, and half a tick at 52 bpm
_TAP, _HOLD_HEAD, _HOLD_TAIL = "123"


def music_name(path: Path) -> str:
    """A name for the audio beside `path` that takes the place of no file but this simfile's own."""
    earlier = path.read_bytes() if path.is_file() else b""
    stem = printable(path.stem).strip()
    names = (f"{stem}{f' {number}' * (number > 1)}.ogg" for number in count(1))
    return next(name for name in names if not path.with_name(name).exists() or _tag("MUSIC", name).encode() in earlier)


def write(
    schedule: Schedule, charts: Collection[Chart], path: Path, write_audio: Callable[[Path], None], music: str
) -> None:
    if any(chart.lanes not in _STEPS_TYPES for chart in charts):
        raise UserError(f"StepMania has no game for that many lanes: choose {min(_STEPS_TYPES)} to {max(_STEPS_TYPES)}")
    schedule = _with_fine_ticks(schedule, charts)
    tempos = [f"{tick / _TICKS_PER_BEAT:.6f}={bpm:.9f}" for tick, bpm in tempo_map(schedule, _TICKS_PER_BEAT)]
    lines = [
        _tag("VERSION", "0.83"),
        _tag("TITLE", schedule.title),
        _tag("ARTIST", schedule.by),
        _tag("CREDIT", "livebeat"),
        _tag("MUSIC", music),
        _tag("OFFSET", "0.000000"),
        _tag("SAMPLESTART", f"{preview_seconds(charts):.3f}"),
        _tag("SAMPLELENGTH", f"{PREVIEW_SECONDS:.3f}"),
        _tag("SELECTABLE", "YES"),
        _tag("BPMS", ",".join(tempos)),
        _tag("STOPS", ""),
        _tag("TIMESIGNATURES", f"0.000000={schedule.grid.beats_per_bar}=4"),
    ]
    for chart in charts:
        lines += [
            "",
            _tag("NOTEDATA", ""),
            _tag("STEPSTYPE", _STEPS_TYPES[chart.lanes]),
            _tag("DESCRIPTION", chart.difficulty.title()),
            _tag("DIFFICULTY", _SLOTS[chart.difficulty]),
            _tag("METER", str(max(round(chart.rating * _METER_PER_STAR) - 1, 1))),
            _tag("CREDIT", "livebeat"),
            "#NOTES:",
            "\n,\n".join(_measures(schedule, chart)),
            ";",
        ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    write_audio(path.with_name(music))


def _with_fine_ticks(schedule: Schedule, charts: Collection[Chart]) -> Schedule:
    """Doubles the beats of a slow song until StepMania's rounding leaves each step near its sound."""
    samples = {sample for chart in charts for note in chart.notes for sample in _steps(note)}
    while any(_rounding_samples(schedule, sample) > _FARTHEST_MOVE_SAMPLES for sample in samples):
        schedule = replace(schedule, grid=schedule.grid._replace(beats_per_cycle=2 * schedule.grid.beats_per_cycle))
    return schedule


def _rounding_samples(schedule: Schedule, sample: int) -> int:
    return abs(schedule.sample_of_beat(round(schedule.beat_at(sample) * _TICKS_PER_BEAT) / _TICKS_PER_BEAT) - sample)


def _steps(note: Note) -> dict[int, str]:
    """Each one's kind, by its sample."""
    return {note.sample: _TAP} if note.end_sample is None else {note.sample: _HOLD_HEAD, note.end_sample: _HOLD_TAIL}


def _tag(name: str, text: str) -> str:
    escaped = re.sub(r"[\\:;#/]", r"\\\g<0>", printable(text))
    return f"#{name}:{escaped};"


def _measures(schedule: Schedule, chart: Chart) -> Iterator[str]:
    # Each step is its place in the measure from 0 to 1, how far from there it may be written, its lane and its kind.
    measures: defaultdict[int, list[tuple[float, float, int, str]]] = defaultdict(list)
    for note in chart.notes:
        for sample, kind in _steps(note).items():
            place, latest = (schedule.beat_at(sample + late) / _MEASURE_BEATS for late in (0, _TOLERANCE_SAMPLES))
            measures[int(latest)].append((place - int(latest), latest - place, note.lane, kind))
    for number in range(max(measures, default=0) + 1):
        found = measures.get(number, [])
        fitting = (
            rows
            for rows in _ROW_COUNTS
            if all(abs(place - round(place * rows) / rows) <= slack for place, slack, _, _ in found)
        )
        grid = [["0"] * chart.lanes for _ in range(next(fitting, _ROW_COUNTS[-1]))]
        for place, _, lane, kind in found:
            grid[min(max(round(place * len(grid)), 0), len(grid) - 1)][lane] = kind
        yield "\n".join(map("".join, grid))
