"""Errors and warnings, as a terminal shows them."""

import sys
from collections.abc import Iterable

from livebeat.language.check import check
from livebeat.language.errors import SongError, SongWarning, printable
from livebeat.language.song import Song, evaluate
from livebeat.schedule.level import schedule_song
from livebeat.storage.files import reason
from livebeat.storage.songs import find_song


def open_song(name: str) -> Song:
    return evaluate(find_song(name))


def describe(remark: Exception) -> str:
    if isinstance(remark, SongError | SongWarning):
        kind = "warning: " if isinstance(remark, SongWarning) else ""
        heading = f"{remark.file}:{remark.line}:{remark.column}: {kind}{remark.message}"
        excerpt = remark.excerpt().split("\n") if remark.source.text.strip() else []
        return "\n    ".join([heading, *excerpt])
    text = (
        f"{remark.filename}: {remark.strerror}" if isinstance(remark, OSError) and remark.filename else reason(remark)
    )
    return "livebeat: " + "\n".join(map(printable, text.split("\n")))


def note(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"livebeat: {printable(message)}", file=sys.stderr)


def check_songs(names: list[str]) -> bool:
    """Prints what is wrong with each song, and tells whether all of them can be played."""
    from livebeat.audio.bank import bank_for

    playable = True
    for name in names:
        try:
            song = open_song(name)
            schedule, samples = schedule_song(song), bank_for(song).samples
            warnings = check(song, schedule.cycles, samples.index)
        except SongError as error:
            print(describe(error))
            playable = False
        else:
            for cue in schedule.cues:
                samples.buffer_for(cue.voice)
            problems = [printable(f"{song.source.name}: warning: {problem}") for problem in samples.problems]
            print("\n".join([*map(describe, warnings), *problems]) or f"{printable(song.source.name)}: ok")
    return playable
