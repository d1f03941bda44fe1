"""An osu!mania beatmap set: a zip of the audio and one .osu file for each difficulty."""

import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection
from pathlib import Path

from livebeat.chart.notes import Chart, Difficulty, Note
from livebeat.export.timing import preview_seconds
from livebeat.language.errors import printable
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import Schedule

_AUDIO = "audio.ogg"
_FIELD_WIDTH = 512  # a note's column is its x divided among the keys
_STRICTNESS = {Difficulty.EASY: 6, Difficulty.NORMAL: 7, Difficulty.HARD: 7.5, Difficulty.EXPERT: 8}
_HIT_SOUND_PERCENT = 5  # the least that osu! plays; every note has its sound in the music already
_LONGEST_NAME = 60


def write(schedule: Schedule, charts: Collection[Chart], path: Path, write_audio: Callable[[Path], None]) -> None:
    preview = preview_seconds(charts)
    name = f"{_file_name(schedule.by) or 'livebeat'} - {_file_name(schedule.title) or 'song'} (livebeat)"
    audio = path.with_name(f"{path.name}.ogg")
    try:
        write_audio(audio)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(audio, _AUDIO, zipfile.ZIP_STORED)
            for chart in charts:
                archive.writestr(f"{name} [{chart.difficulty.title()}].osu", _beatmap(schedule, chart, preview))
    finally:
        audio.unlink(missing_ok=True)


def _beatmap(schedule: Schedule, chart: Chart, preview: float) -> str:
    title, artist = printable(schedule.title).strip() or "Untitled", printable(schedule.by).strip() or "livebeat"
    beats_per_cycle, meter = float(schedule.grid.beats_per_cycle), schedule.grid.beats_per_bar
    lines = [
        "osu file format v14",
        "",
        "[General]",
        f"AudioFilename: {_AUDIO}",
        "AudioLeadIn: 2000",
        f"PreviewTime: {round(preview * 1000)}",
        "Countdown: 0",
        "SampleSet: Soft",
        "Mode: 3",
        "",
        "[Metadata]",
        f"Title:{_romanised(title) or 'Untitled'}",
        f"TitleUnicode:{title}",
        f"Artist:{_romanised(artist) or 'livebeat'}",
        f"ArtistUnicode:{artist}",
        "Creator:livebeat",
        f"Version:{chart.difficulty.title()}",
        "Tags:livebeat strudel",
        "",
        "[Difficulty]",
        f"HPDrainRate:{_STRICTNESS[chart.difficulty]}",
        f"CircleSize:{chart.lanes}",
        f"OverallDifficulty:{_STRICTNESS[chart.difficulty]}",
        "ApproachRate:5",
        "SliderMultiplier:1.4",
        "SliderTickRate:1",
        "",
        "[TimingPoints]",
        *(
            f"{_ms(sample)},{1000 / cps / beats_per_cycle:.12f},{meter},2,0,{_HIT_SOUND_PERCENT},1,0"
            for _, sample, cps in schedule.tempo.changes
        ),
        "",
        "[HitObjects]",
        *(_hit_object(note, chart.lanes) for note in chart.notes),
        "",
    ]
    return "\r\n".join(lines)


def _hit_object(note: Note, lanes: int) -> str:
    place = f"{int((note.lane + 0.5) * _FIELD_WIDTH / lanes)},192,{_ms(note.sample)}"
    return f"{place},1,0,0:0:0:0:" if note.end_sample is None else f"{place},128,0,{_ms(note.end_sample)}:0:0:0:0:"


def _ms(sample: int) -> int:
    return round(sample * 1000 / RATE)


def _romanised(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().strip()


def _file_name(text: str) -> str:
    return " ".join(re.findall(r"[A-Za-z0-9'-]+", _romanised(text)))[:_LONGEST_NAME].strip()
