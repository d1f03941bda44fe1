"""A versioned SQLite file whose troubles become messages."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from livebeat.storage.files import NewerFileError, Notify, reason, set_aside

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_LOCK_SECONDS = 2.0  # how long to wait for another game's write


class Database:
    """Each use has its own connection, so any thread may call, and no lock outlives a call."""

    def __init__(self, path: Path, version: int, schema: Sequence[str], notify: Notify) -> None:
        self.path = path
        self._version = version
        self._schema = schema
        self._notify = notify
        self._trouble = ""

    def rows(self, query: str, *parameters: object) -> list[Any]:
        return self.transaction(lambda connection: connection.execute(query, parameters).fetchall()) or []

    def transaction[T](self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """Does all of the work or none of it. None means that it failed, and that the user was told."""
        try:
            try:
                return self._attempt(work)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:  # the low byte is the kind of error
                    raise
                self._notify(f"{self.path.name} is damaged, so a new one starts. It is kept as {set_aside(self.path)}.")
                return self._attempt(work)
        except (sqlite3.Error, OSError, NewerFileError) as error:
            if reason(error) != self._trouble:
                self._trouble = reason(error)
                self._notify(f"{self.path} cannot be used: {self._trouble}.")
            return None

    def _attempt[T](self, work: Callable[[sqlite3.Connection], T]) -> T:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=_LOCK_SECONDS)) as connection, connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > self._version:
                raise NewerFileError
            if version == 0:
                connection.execute("BEGIN IMMEDIATE")
                for statement in (*self._schema, f"PRAGMA user_version = {self._version}"):
                    connection.execute(statement)
            return work(connection)
