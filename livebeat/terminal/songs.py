"""Opening the songs that a command names, and `livebeat check`."""

import re
from collections.abc import Iterable
from pathlib import Path

from livebeat.errors import UserError
from livebeat.language.errors import SongError, printable
from livebeat.language.song import Song, evaluate
from livebeat.language.source import Source
from livebeat.schedule.level import schedule_song
from livebeat.storage.songs import find_song
from livebeat.terminal.remarks import describe, tell


def open_song(name: str) -> Song:
    return evaluate(find_song(name))


def find_or_begin(name: str) -> Source:
    """As in a text editor, a song file that is not there yet starts empty."""
    try:
        return find_song(name)
    except SongError as error:
        path = Path(name)
        if re.fullmatch(r"[\w -]{1,60}", name) and not path.exists():
            raise SongError(f"{error.message} (for a new one, call it {name}.strudel)", error.source) from None
        if path.suffix != ".strudel" or not path.parent.is_dir() or path.exists():
            raise
    tell(f"{path} is not there yet, so this is a new song. Saving writes it.")
    return Source("", name, path)


def check_tracks(song: Song, tracks: Iterable[str]) -> None:
    if unknown := [track for track in tracks if track not in song.tracks]:
        raise UserError(f"this song has no track '{unknown[0]}'; it has {', '.join(song.tracks) or 'none'}")


def check_songs(names: tuple[str, ...]) -> bool:
    """Prints what is wrong with each song, and tells whether all of them can be played."""
    from livebeat.audio.bank import bank_for
    from livebeat.language.check import check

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
