"""A live-coded rhythm game: any Strudel song is a level.

>>> song = livebeat.loads('s("bd sd")')
>>> [event.value for event in song.events(0, 1)]
[{'s': 'bd'}, {'s': 'sd'}]
"""

# Nothing is imported here: this runs before the command can take Ctrl+C quietly, and again in each of its processes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from livebeat.language.errors import SongError
    from livebeat.language.song import Event, Song

__all__ = ["Event", "Song", "SongError", "load", "loads"]

_HOMES = {"Event": "song", "Song": "song", "SongError": "errors"}


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in _HOMES:
        raise AttributeError(f"module 'livebeat' has no attribute '{name}'")
    return getattr(import_module(f"livebeat.language.{_HOMES[name]}"), name)


def load(path: str | Path) -> Song:
    """The song in a file, or in a strudel.cc share link. Raises SongError."""
    from livebeat.language.song import evaluate
    from livebeat.language.source import is_link, read_source, source_from_link

    return evaluate(source_from_link(path) if isinstance(path, str) and is_link(path) else read_source(path))


def loads(text: str) -> Song:
    """The song in a text. Raises SongError."""
    from livebeat.language.song import evaluate
    from livebeat.language.source import source_from_text

    return evaluate(source_from_text(text))
