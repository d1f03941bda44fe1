"""The song list and a song's events, as text or JSON."""

import json
import math
import sys
from fractions import Fraction
from numbers import Rational
from typing import Any

from livebeat import folders
from livebeat.language.errors import printable
from livebeat.language.song import Song
from livebeat.pattern.core import Pattern
from livebeat.schedule.level import check_length
from livebeat.wording import clock


def print_songs(as_json: bool) -> None:
    from livebeat.stage.library import list_songs

    songs = list_songs()
    if as_json:
        print(json.dumps(songs, indent=2))
        return
    width = max((len(str(song["name"])) for song in songs), default=0)
    for song in songs:
        seconds = song["seconds"]
        length = clock(seconds) if isinstance(seconds, int | float) else "error"
        print(printable(f"{song['name']:{width}}  {length:>5}  {song['title']}"))
    print(printable(f"Your own songs go in {folders.songs()}"), file=sys.stderr)


def print_events(song: Song, cycles: float, as_json: bool) -> None:
    end = Fraction(str(cycles))
    check_length(song, end)
    rows = sorted(
        (event.begin, event.end, json.dumps(_plain(event.value)), event.track) for event in song.events(0, end)
    )
    if as_json:
        events = (f'{{"begin": "{begin}", "end": "{until}", "value": {value}}}' for begin, until, value, _ in rows)
        print(f'{{"cps": {json.dumps(_plain(song.cps))}, "events": [{", ".join(events)}]}}')
        return
    width = max(map(len, song.tracks), default=0)
    for begin, until, value, track in rows:
        print(printable(f"{begin!s:>8} {until!s:>8}  {track:{width}}  {value}"))


def _plain(value: Any, depth: int = 0) -> Any:
    """A song's value as JSON can hold it, with an object's keys in order."""
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float | Rational):
        number = float(value)
        return (int(number) if number.is_integer() else number) if math.isfinite(number) else json.dumps(number)
    if depth > 16:  # a song can put an object inside itself
        return "[nested]"
    if isinstance(value, dict):
        return {key: _plain(value[key], depth + 1) for key in sorted(value) if value[key] is not None}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    return "[pattern]" if isinstance(value, Pattern) else "[function]" if callable(value) else "[object]"
