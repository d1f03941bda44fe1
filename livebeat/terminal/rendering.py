"""Rendering a song to a file, with a progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

from livebeat.audio.render import render
from livebeat.language.song import Song
from livebeat.schedule.level import level_cycles, stream_cues
from livebeat.stage.level import bank_for


def render_song(song: Song, cycles: float | Fraction | None, path: Path) -> None:
    cues, end_sample = stream_cues(song, level_cycles(song, cycles))
    with progress_bar("Rendering") as progress:
        render(cues, end_sample, path, bank_for(song), progress)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. The bar shows only in a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda done: bar.update(task, completed=done)
