"""What the song list shows of a song. Finding it out takes a while, so it is done in a worker and cached."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from livebeat import folders
from livebeat.chart.notes import Chart, Difficulty
from livebeat.language.errors import SongError
from livebeat.language.source import Source, read_source
from livebeat.storage.database import Database
from livebeat.storage.songs import Heading, SongFile, digest_of

if TYPE_CHECKING:
    from livebeat.schedule.level import Schedule

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS headings (path BLOB PRIMARY KEY, stamp TEXT, digest TEXT, title TEXT, author TEXT)",
    """CREATE TABLE IF NOT EXISTS facts (
        digest TEXT, lanes INT, mode TEXT, json TEXT, build INT, PRIMARY KEY (digest, lanes, mode))""",
)

FactsKey = tuple[str, int, str]  # the text's digest, the number of lanes and the mode


class Facts(NamedTuple):
    seconds: float = 0.0
    bpm: float = 0.0
    ratings: Mapping[str, float] = {}  # by difficulty
    identities: Mapping[str, str] = {}
    error: str = ""  # why it cannot be played


def facts_of(schedule: Schedule, charts: Mapping[Difficulty, Chart]) -> Facts:
    return Facts(
        seconds=schedule.seconds,
        bpm=schedule.bpm,
        ratings={difficulty.value: chart.rating for difficulty, chart in charts.items()},
        identities={difficulty.value: chart.identity for difficulty, chart in charts.items()},
    )


def check_audible(source: Source, schedule: Schedule) -> None:
    if not any(cue.voice.level > 0 for cue in schedule.cues):
        length = f"{float(schedule.cycles):g} cycle{'s' * (schedule.cycles != 1)}"
        raise SongError(f"this song makes no sound in {length}, so there is nothing to play", source)


def measure(path: Path, lanes: int, mode: str) -> tuple[str, Facts]:
    """The facts, after the digest of the text that they are true of. With no mode, nothing is charted."""
    # Listing songs that are already measured needs none of these.
    from livebeat.language.song import evaluate
    from livebeat.schedule.level import schedule_song
    from livebeat.stage.modes import MODES

    digest = ""
    try:
        source = read_source(path)
        digest = digest_of(source.text)
        schedule = schedule_song(evaluate(source))
        check_audible(source, schedule)
        return digest, facts_of(schedule, MODES[mode].charts(schedule, lanes, ()) if mode else {})
    except SongError as error:
        return digest, Facts(error=f"Line {error.line}: {error.message}" if digest else error.message)


class FactsCache:
    """Holds nothing that cannot be found out again, so its troubles need not reach the user."""

    def __init__(self) -> None:
        self._database = Database(folders.cache() / "songs.sqlite", 1, _SCHEMA, lambda _: None)
        # Other code may chart the same text in another way, and a checkout changes with no new version number.
        self._build = max(path.stat().st_mtime_ns for path in Path(folders.__file__).parent.rglob("*.py"))

    def headings(self) -> dict[tuple[Path, str], Heading]:
        """By path and stamp."""
        rows = self._database.rows("SELECT * FROM headings")
        return {(Path(os.fsdecode(path)), stamp): Heading(*heading) for path, stamp, *heading in rows}

    def facts(self) -> dict[FactsKey, Facts]:
        rows = self._database.rows(
            "SELECT digest, lanes, mode, json FROM facts WHERE build = ? AND json_valid(json)", self._build
        )
        return {(digest, lanes, mode): Facts(*json.loads(text)) for digest, lanes, mode, text in rows}

    def add_headings(self, headings: Mapping[SongFile, Heading]) -> None:
        rows = [(os.fsencode(file.path), file.stamp, *heading) for file, heading in headings.items() if heading.digest]
        self._database.transaction(lambda to: to.executemany("REPLACE INTO headings VALUES (?, ?, ?, ?, ?)", rows))

    def add_facts(self, key: FactsKey, facts: Facts) -> None:
        self._database.rows("REPLACE INTO facts VALUES (?, ?, ?, ?, ?)", *key, json.dumps(facts), self._build)
