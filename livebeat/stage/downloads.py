"""What a song would download, and the download itself. Asking the user is left to a screen or a terminal."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import closing
from fractions import Fraction
from multiprocessing.pool import ThreadPool
from typing import NamedTuple, Protocol

from livebeat.audio.bank import bank_for
from livebeat.audio.samples.places import Place, SampleError, megabytes
from livebeat.audio.samples.supply import Wants
from livebeat.language.song import Song, evaluate
from livebeat.language.source import Source
from livebeat.schedule.level import level_cycles, stream_cues

MOST_BYTES = 1_000_000_000
MOST_FILES = 5000
_FILES_AT_ONCE = 6


class Survey(NamedTuple):
    wants: Wants
    notices: tuple[str, ...]


def survey(source: Source, cycles: float | None = 16) -> Survey:
    """For a song worker. It decodes the samples that are there, reaches no network, and may raise SongError."""
    return survey_song(evaluate(source), cycles)


def survey_song(song: Song, cycles: float | Fraction | None) -> Survey:
    bank = bank_for(song)
    for cue in stream_cues(song, level_cycles(song, cycles))[0]:
        bank.samples.buffer_for(cue.voice)
    return Survey(bank.samples.wants, bank.notices)


class Wanted(Protocol):
    """A song's Wants, or a pack."""

    def missing(self) -> list[Place]: ...


class Progress(NamedTuple):
    files_done: int
    files: int  # it grows when a map arrives
    bytes: int

    @property
    def share(self) -> float:
        return self.files_done / max(self.files, 1)

    def __str__(self) -> str:
        return f"{self.files_done:,} of {self.files:,} files, {megabytes(self.bytes)}"


class Outcome(NamedTuple):
    failures: tuple[str, ...]
    further_hosts: tuple[str, ...]  # a map or a redirect leads to them, and they were left alone

    @property
    def trouble(self) -> str:
        """The failures in one sentence, or nothing."""
        more = f", and {len(self.failures) - 1} more failed" if len(self.failures) > 1 else ""
        return self.failures[0] + more if self.failures else ""


class Download:
    """Starts at once, on threads of its own, and asks only `hosts`: those that the user has seen and agreed to."""

    def __init__(self, wanted: Wanted, hosts: Collection[str], most_bytes: int = MOST_BYTES) -> None:
        self.done: Future[Outcome] = Future()
        self._cancelled = threading.Event()
        self._files = self._files_done = 0
        self._bytes: Callable[[], int] = lambda: 0
        threading.Thread(target=self._run, args=(wanted, frozenset(hosts), most_bytes), daemon=True).start()

    @property
    def progress(self) -> Progress:
        return Progress(self._files_done, self._files, self._bytes())

    def cancel(self) -> None:
        """The files that are whole are kept."""
        self._cancelled.set()

    def _run(self, wanted: Wanted, hosts: frozenset[str], most_bytes: int) -> None:
        try:
            self.done.set_result(self._fetch_all(wanted, hosts, most_bytes))
        except Exception as error:  # such as a proxy setting that the library refuses; nobody may be left waiting
            self.done.set_result(Outcome((f"the download failed ({error})",), ()))

    def _fetch_all(self, wanted: Wanted, hosts: frozenset[str], most_bytes: int) -> Outcome:
        from livebeat.audio.samples.fetch import Fetcher, UnagreedHostError  # the HTTP library is slow to import

        def attempt(place: Place) -> Exception | None:
            try:
                fetcher.fetch(place)
            except (SampleError, UnagreedHostError) as error:
                return error
            return None

        tried: set[Place] = set()
        errors: list[Exception | None] = []
        # Unlike an executor's, this pool's threads do not hold up the end of the program.
        with closing(Fetcher(hosts, most_bytes, self._cancelled)) as fetcher, ThreadPool(_FILES_AT_ONCE) as pool:
            self._bytes = lambda: fetcher.bytes
            while untried := [place for place in wanted.missing() if place not in tried]:
                places = [place for place in untried if place.is_map] or untried  # a map may rename any sound
                tried.update(places)
                if len(tried) > MOST_FILES:
                    return Outcome((f"this would download more than the limit of {MOST_FILES:,} files",), ())
                self._files = len(tried)
                for error in pool.imap_unordered(attempt, places):
                    errors.append(error)
                    self._files_done += 1
        failures = {str(error) for error in errors if isinstance(error, SampleError)}
        further = {error.host for error in errors if isinstance(error, UnagreedHostError)}
        return Outcome(tuple(sorted(failures)), tuple(sorted(further)))
