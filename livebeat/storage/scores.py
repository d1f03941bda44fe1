"""Every play, with all that is needed to watch it again, in SQLite."""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from livebeat import folders
from livebeat.chart.notes import Chart, Difficulty, Note
from livebeat.language.source import Source
from livebeat.rules.replay import Replay
from livebeat.rules.result import Result
from livebeat.storage.database import Database
from livebeat.storage.files import Notify
from livebeat.storage.songs import digest_of, heading_of

VERSION = 1
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS texts (digest TEXT PRIMARY KEY, text BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS notes (digest TEXT PRIMARY KEY, json BLOB NOT NULL)",
    """CREATE TABLE IF NOT EXISTS plays (
        id INTEGER PRIMARY KEY, played_at REAL NOT NULL, title TEXT NOT NULL, path TEXT NOT NULL,
        chart TEXT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, lanes INTEGER NOT NULL, kind TEXT NOT NULL,
        points INTEGER NOT NULL, accuracy REAL NOT NULL, grade TEXT NOT NULL, max_combo INTEGER NOT NULL,
        full_combo INTEGER NOT NULL, text TEXT NOT NULL REFERENCES texts, notes TEXT NOT NULL REFERENCES notes,
        setup TEXT NOT NULL)""",
    "CREATE TABLE IF NOT EXISTS replays (play INTEGER PRIMARY KEY REFERENCES plays, inputs BLOB NOT NULL)",
)
_SUMMARY = "id, played_at, title, chart, mode, difficulty, lanes, kind, points, accuracy, grade, max_combo, full_combo"


class PlayKind(StrEnum):
    SCORED = "scored"  # the only kind that can be a best
    FAILED = "failed"
    QUIT = "quit"
    PRACTICE = "practice"
    AUTOPLAY = "autoplay"


class Recording(NamedTuple):
    """A play, complete in itself: it outlives its song's file and any change to the chart generator."""

    source: Source
    chart: Chart
    mode: str
    replay: Replay
    judged_until: int
    options: dict[str, Any]  # the rest of the level's setup, as JSON values


class Summary(NamedTuple):
    id: int
    played_at: float  # Unix time
    title: str
    chart: str  # its identity
    mode: str
    difficulty: str
    lanes: int
    kind: str
    points: int
    accuracy: float
    grade: str
    max_combo: int
    full_combo: bool


class Scores:
    def __init__(self, notify: Notify) -> None:
        self._database = Database(folders.data() / "scores.sqlite", VERSION, _SCHEMA, notify)
        self._notify = notify
        self._waiting: list[tuple[float, Recording, Result, PlayKind]] = []

    def add(self, recording: Recording, result: Result, kind: PlayKind) -> bool:
        """Returns whether it was written. One that was not is tried again with the next play, and on closing."""
        self._waiting.append((time.time(), recording, result, kind))
        return self._write_waiting()

    def close(self) -> None:
        if self._waiting:
            self._write_waiting()

    def bests(self) -> dict[tuple[str, str], Summary]:
        """By chart identity and mode."""
        # With MAX, SQLite takes a group's other columns from the row that has the maximum.
        query = f"SELECT {_SUMMARY}, MAX(points) FROM plays WHERE kind = ? AND points > 0 GROUP BY chart, mode"
        bests = (Summary._make(row[:-1]) for row in self._database.rows(query, PlayKind.SCORED))
        return {(best.chart, best.mode): best for best in bests}

    def plays(self, source: Source | None = None, charts: Iterable[str] = ()) -> list[Summary]:
        """Newest first: all, or those of one song, which takes in its file's earlier texts and these charts."""
        identities = list(charts)
        condition = f"text = ? OR path = NULLIF(?, '') OR chart IN ({', '.join('?' * len(identities))})"
        query = f"SELECT {_SUMMARY} FROM plays WHERE {condition if source else 'TRUE'} ORDER BY id DESC"
        values = (digest_of(source.text), _path_text(source), *identities) if source else ()
        return [Summary._make(row) for row in self._database.rows(query, *values)]

    def recording(self, play: Summary) -> Recording | None:
        query = """SELECT path, texts.text, json, setup, inputs FROM plays JOIN replays ON play = id
            JOIN texts ON texts.digest = plays.text JOIN notes ON notes.digest = plays.notes WHERE id = ?"""
        rows = self._database.rows(query, play.id)
        try:
            ((path, text, notes, setup_json, inputs),) = rows
            setup = json.loads(setup_json)
            chart_notes = tuple(map(Note._make, json.loads(zlib.decompress(notes))))
            chart = Chart(chart_notes, play.lanes, Difficulty(play.difficulty), setup["rating"], play.chart)
            source = Source(zlib.decompress(text).decode(), setup["name"], Path(path) if path else None)
            replay = Replay(zlib.decompress(inputs))
            return Recording(source, chart, play.mode, replay, setup["judged_until"], setup["options"])
        except ValueError, KeyError, zlib.error:
            self._notify("This replay cannot be read.")
            return None

    def _write_waiting(self) -> bool:
        def insert_all(connection: sqlite3.Connection) -> bool:
            for play in self._waiting:
                _insert(connection, *play)
            return True

        if self._database.transaction(insert_all):
            self._waiting.clear()
        return not self._waiting


def _insert(connection: sqlite3.Connection, when: float, recording: Recording, result: Result, kind: PlayKind) -> None:
    source, chart = recording.source, recording.chart
    notes = json.dumps(chart.notes)
    for table, text in (("texts", source.text), ("notes", notes)):
        packed = zlib.compress(text.encode(errors="replace"))
        connection.execute(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", (digest_of(text), packed))
    setup = {"name": source.name, "rating": chart.rating, "judged_until": recording.judged_until}
    row = (
        *(None, when, heading_of(source).title, _path_text(source)),
        *(chart.identity, recording.mode, chart.difficulty, chart.lanes, kind),
        *(result.points, result.accuracy, result.grade, result.max_combo, result.full_combo),
        *(digest_of(source.text), digest_of(notes), json.dumps(setup | {"options": recording.options})),
    )
    play = connection.execute(f"INSERT INTO plays VALUES ({', '.join('?' * len(row))})", row).lastrowid
    connection.execute("INSERT INTO replays VALUES (?, ?)", (play, zlib.compress(bytes(recording.replay))))


def _path_text(source: Source) -> str:
    """A file's name need not be valid Unicode, as text in SQLite must."""
    return str(source.path.absolute()).encode(errors="replace").decode() if source.path else ""
