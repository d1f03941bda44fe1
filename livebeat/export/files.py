"""Writes a level in the format that a file's suffix names."""

from collections.abc import Callable, Mapping
from pathlib import Path

from livebeat.chart.notes import Chart, Difficulty
from livebeat.drafts import drafted
from livebeat.export import midi, osu, stepmania
from livebeat.schedule.level import Schedule


def export(
    schedule: Schedule, charts: Mapping[Difficulty, Chart], path: Path, write_audio: Callable[[Path], None]
) -> None:
    """`path` ends in .osz, .ssc or .mid. Raises UserError or OSError, and then leaves the folder as it was.

    `write_audio` is given an .ogg path to fill with the whole song, cycle 0 at its start, or else to leave alone.
    """
    writers: dict[str, Callable[[Path], None]] = {
        ".osz": lambda draft: osu.write(schedule, charts.values(), draft, write_audio),
        ".ssc": lambda draft: stepmania.write(
            schedule, charts.values(), draft, write_audio, stepmania.music_name(path)
        ),
        ".mid": lambda draft: midi.write(schedule, draft),
    }
    with drafted(path) as draft:
        writers[path.suffix.lower()](draft)
