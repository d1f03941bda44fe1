"""A song's charts as text, as JSON, or as another game's file."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from livebeat.chart.generate import make_charts
from livebeat.chart.notes import Chart, Difficulty
from livebeat.language.errors import printable
from livebeat.language.song import Song
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import Schedule, schedule_song
from livebeat.terminal.songs import check_tracks

if TYPE_CHECKING:
    from livebeat.terminal.downloads import Consent


def chart_song(
    song: Song, cycles: float | None, lanes: int, tracks: tuple[str, ...]
) -> tuple[Schedule, dict[Difficulty, Chart]]:
    check_tracks(song, tracks)
    schedule = schedule_song(song, cycles)
    return schedule, make_charts(schedule, lanes, tracks)


def export_song(
    song: Song, cycles: float | None, lanes: int, tracks: tuple[str, ...], path: Path, consent: Consent
) -> None:
    from livebeat.export.files import export
    from livebeat.stage.facts import check_audible
    from livebeat.terminal.rendering import render_song

    schedule, charts = chart_song(song, cycles, lanes, tracks)
    check_audible(song.source, schedule)
    export(schedule, charts, path, lambda audio: render_song(song, schedule.cycles, audio, consent))


def print_json(chart: Chart) -> None:
    notes = [{key: getattr(note, key) for key in ("sample", "end_sample", "lane", "track")} for note in chart.notes]
    print(json.dumps({"sample_rate": RATE, "lanes": chart.lanes, "rating": chart.rating, "notes": notes}))


def print_rows(schedule: Schedule, chart: Chart) -> None:
    facts = f"{chart.difficulty}, {chart.rating:.1f} stars, {len(chart.notes)} notes, {schedule.bpm:.0f} bpm"
    print(printable(f"{schedule.title}: {facts}"))
    for note in chart.notes:
        lanes = " ".join("o" if lane == note.lane else "." for lane in range(chart.lanes))
        hold = f", held {(note.end_sample - note.sample) / RATE:.2f} s" if note.end_sample else ""
        print(printable(f"{note.sample / RATE:8.3f}  {lanes}  {note.track}{hold}"))
