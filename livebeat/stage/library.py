"""The song list, which follows the user's folder and fills in each song's facts in the background."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from livebeat import folders
from livebeat.language.errors import printable
from livebeat.language.source import Source
from livebeat.stage.facts import Facts, FactsCache, FactsKey, measure
from livebeat.storage.files import Notify, reason
from livebeat.storage.songs import Heading, SongFile, read_headings, song_files

USUAL_LANES, USUAL_MODE = 4, "lanes"
_UNCHARTED = 0, ""  # lanes and mode
_HEADINGS_PER_JOB = 100


class Listing(NamedTuple):
    file: SongFile
    heading: Heading  # until the file is read, its name stands for the title


def list_songs() -> list[dict[str, object]]:
    """Every song with its name, title, path and length in seconds, which is None for a broken one."""
    cache, files = FactsCache(), song_files()
    headings, known = cache.headings(), cache.facts()
    unread = [file for file in files if (file.path, file.stamp) not in headings]
    fresh = dict(zip(unread, read_headings([file.path for file in unread]), strict=True))
    cache.add_headings(fresh)
    songs: list[dict[str, object]] = []
    for file in files:
        heading = fresh.get(file) or headings[file.path, file.stamp]
        facts = known.get((heading.digest, USUAL_LANES, USUAL_MODE)) or known.get((heading.digest, *_UNCHARTED))
        if facts is None:
            digest, facts = measure(file.path, *_UNCHARTED)
            known[digest, *_UNCHARTED] = facts
            cache.add_facts((digest, *_UNCHARTED), facts)
        seconds = None if facts.error else facts.seconds
        songs.append({"name": file.name, "title": heading.title, "path": str(file.path), "seconds": seconds})
    return songs


class Library:
    """No call waits for a disk or a song. `run` hands a function to another process."""

    def __init__(self, run: Callable[..., Future[Any]], notify: Notify) -> None:
        self.songs: tuple[Listing, ...] = ()  # replaced as a whole whenever it changes
        self.guests: dict[Source, Heading] = {}  # pasted, dropped or composed and not kept; the newest is last
        self.scanned = False
        self.facts_found = 0  # grows whenever `facts` has something new
        self._run = run
        self._notify = notify
        self._headings: dict[tuple[Path, str], Heading] = {}
        self._facts: dict[FactsKey, Facts] = {}
        self._unwritten: deque[FactsKey] = deque()
        self._wanted: tuple[Sequence[Listing], int, str] | None = (), USUAL_LANES, USUAL_MODE
        self._backlog: Iterator[Listing] = iter(())  # the songs that measuring has not come to yet
        self._stale = True
        self._wake, self._closed = threading.Event(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="song-watcher", daemon=True)
        self._watcher.start()
        threading.Thread(target=self._work, name="song-library", daemon=True).start()

    def facts(self, song: Listing, lanes: int = USUAL_LANES, mode: str = USUAL_MODE) -> Facts | None:
        return self._facts.get(_key(song, lanes, mode))

    def learn(self, key: FactsKey, facts: Facts) -> None:
        """Takes in what loading a level has shown."""
        if self._facts.get(key) != facts:
            self._facts[key] = facts
            self.facts_found += 1
            self._unwritten.append(key)
            self._wake.set()

    def want(self, songs: Sequence[Listing], lanes: int, mode: str = USUAL_MODE) -> None:
        """Measures these songs first, and then the rest."""
        if self._wanted != (songs, lanes, mode):
            self._wanted = songs, lanes, mode
            self._wake.set()

    def rest(self) -> None:
        """Measures nothing until the next `want`, so that a level has the machine to itself."""
        self._wanted = None

    def refresh(self) -> None:
        self._stale = True
        self._wake.set()

    def close(self) -> None:
        self._closed.set()
        self._wake.set()
        self._watcher.join()

    def _watch(self) -> None:
        import watchfiles

        try:
            folders.songs().mkdir(parents=True, exist_ok=True)
            changes = watchfiles.watch(
                folders.songs(),
                watch_filter=None,
                stop_event=self._closed,
                rust_timeout=1000,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            )
            for count, changed in enumerate(changes):
                if changed or count == 0:  # the first answer covers what changed before the watch began
                    self.refresh()
        except (OSError, RuntimeError) as error:
            self._notify(f"New songs in {folders.songs()} will not show by themselves: {reason(error)}.")

    def _work(self) -> None:
        cache = FactsCache()
        self._headings = cache.headings()
        for key, facts in cache.facts().items():
            self._facts.setdefault(key, facts)
        while not self._closed.is_set():
            self._wake.clear()
            while self._unwritten:
                key = self._unwritten.popleft()
                cache.add_facts(key, self._facts[key])
            if self._stale:
                self._stale = False
                self._publish(song_files())
            elif not self._do_next(cache):
                self._wake.wait()

    def _do_next(self, cache: FactsCache) -> bool:
        """Returns whether there was anything to do."""
        wanted = self._wanted
        visible, lanes, mode = wanted or ((), USUAL_LANES, USUAL_MODE)
        return (
            self._read_headings(cache, visible)
            or self._measure_one([self._listing(song.file) for song in visible], lanes, mode)
            or self._read_headings(cache, self.songs)
            or (wanted is not None and self._measure_one(self._backlog, USUAL_LANES, USUAL_MODE))
        )

    def _listing(self, file: SongFile) -> Listing:
        return Listing(file, self._headings.get((file.path, file.stamp)) or Heading("", printable(file.name), ""))

    def _publish(self, files: Sequence[SongFile]) -> None:
        songs = tuple(map(self._listing, files))
        if songs != self.songs:
            self.songs, self._backlog = songs, iter(songs)
        self.scanned = True

    def _read_headings(self, cache: FactsCache, songs: Sequence[Listing]) -> bool:
        files = (song.file for song in songs if not song.heading.digest)
        unread = list(
            islice((file for file in files if (file.path, file.stamp) not in self._headings), _HEADINGS_PER_JOB)
        )
        if not unread:
            return False
        try:
            headings = self._run(read_headings, [file.path for file in unread]).result()
        except Exception:  # the worker died or was closed; measuring each song tells what is wrong with it
            headings = [self._listing(file).heading for file in unread]
        cache.add_headings(dict(zip(unread, headings, strict=True)))
        self._headings |= {(file.path, file.stamp): heading for file, heading in zip(unread, headings, strict=True)}
        self._publish([song.file for song in self.songs])
        return True

    def _measure_one(self, songs: Iterable[Listing], lanes: int, mode: str) -> bool:
        song = next((song for song in songs if _key(song, lanes, mode) not in self._facts), None)
        if song is None:
            return False
        try:
            digest, facts = self._run(measure, song.file.path, lanes, mode).result()
        except Exception as error:  # a song that the worker stuck or died on harms no other
            digest, facts = "", Facts(error=str(error) or type(error).__name__)
        if digest:
            self.learn((digest, lanes, mode), facts)
        # What is not known to be true of this text, as when the file changed meanwhile, stays out of the cache.
        self._facts.setdefault(_key(song, lanes, mode), facts)
        self.facts_found += 1
        return True


def _key(song: Listing, lanes: int, mode: str) -> FactsKey:
    return song.heading.digest or f"{song.file.path}:{song.file.stamp}", lanes, mode
