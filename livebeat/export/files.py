"""Writes a level in the format that a file's suffix names."""

from collections.abc import Callable, Mapping
from pathlib import Path

from livebeat.chart.notes import Chart, Difficulty
from livebeat.export import midi, osu, stepmania
from livebeat.export.errors import ExportError
from livebeat.export.staging import staged
from livebeat.language.errors import printable
from livebeat.schedule.level import Schedule


def export(
    schedule: Schedule, charts: Mapping[Difficulty, Chart], path: Path, write_audio: Callable[[Path], None]
) -> None:
    """`write_audio` is given an .ogg path to fill with the song, cycle 0 at its start."""
    writers: dict[str, Callable[[Path], None]] = {
        ".osz": lambda draft: osu.write(schedule, charts.values(), draft, write_audio),
        ".ssc": lambda draft: stepmania.write(
            schedule, charts.values(), draft, write_audio, stepmania.music_name(path)
        ),
        ".mid": lambda draft: midi.write(schedule, draft),
        ".midi": lambda draft: midi.write(schedule, draft),
    }
    if path.suffix.lower() not in writers:
        raise ExportError(printable(f"cannot export to {path}: end it in .osz (osu!), .ssc (StepMania) or .mid"))
    with staged(path) as draft:
        writers[path.suffix.lower()](draft)
