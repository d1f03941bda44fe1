"""A song: evaluated once, then asked for its events."""

import math
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice, pairwise
from typing import Any, NamedTuple

from lark import Token

from livebeat.language.errors import SongError, SongWarning
from livebeat.language.faults import reporting
from livebeat.language.host import SampleSource, Slider
from livebeat.language.labels import is_muted
from livebeat.language.parser import Node, offset_of, parse_song, span_of
from livebeat.language.performance import Performance, Recording
from livebeat.language.slips import find_slips
from livebeat.language.source import Source
from livebeat.language.tags import read_tags
from livebeat.pattern.core import Part
from livebeat.pattern.errors import context
from livebeat.pattern.events import ONLY_TRACK, Event, collector_paused, list_events

__all__ = ["Event", "Label", "SampleSource", "Slider", "Song", "evaluate"]

MAX_LANES = 7
_MAX_WARNINGS = 200
_SEARCHED_CYCLES = 128  # for the tracks that sound, unless the song is known to be longer
_MAX_SEARCHED_CYCLES = 1024
_SEARCH_STEPS = 500_000
_FORESEEN_PLACES = 4


class Label(NamedTuple):
    name: str  # of its track, as if it were not muted
    text: str  # as written, without the colon
    span: tuple[int, int]  # of the whole statement, which starts with `text`


class Song:
    """Songs share nothing, and a song gives the same events however often and in whatever order it is asked."""

    def __init__(self, source: Source, whole_chords: bool = False) -> None:
        self.source = source
        self._tree = parse_song(source)
        self.tags = read_tags(source)
        self._warnings: dict[int, str] = {}
        performance = Performance(source, self._tree, partial(_record, self._warnings), whole_chords)
        self._performance = performance
        self._players: dict[str | None, Performance | Recording] = {None: _player(performance)}
        # The last span that failed, by track: a runaway takes as long to stop each time that it is asked for.
        self._faults: dict[str | None, tuple[Any, Any, SongError]] = {}
        realm = performance.realm
        self.labelled_tracks = tuple(performance.labels)  # those that are neither muted nor left out by a solo
        self.cps: float = realm.cps
        self.arrangement_cycles = performance.arrangement_cycles
        self.sample_sources: tuple[SampleSource, ...] = tuple(realm.sample_sources)
        self.sliders: tuple[Slider, ...] = tuple(sorted(realm.sliders.values()))

    @property
    def warnings(self) -> list[SongWarning]:
        """The first at each place, from loading the song and from the queries so far."""
        return [SongWarning(message, self.source, offset) for offset, message in sorted(self._warnings.items())]

    def events(self, begin: Any, end: Any, track: str | None = None) -> list[Event]:
        """The events that start in [begin, end) cycles, in time order. With a `track`, only its own faults raise."""
        for name, (first, last, error) in self._faults.items():
            if track in (None, name) and begin <= first and last <= end:
                raise error.with_traceback(None)
        try:
            return self._query(begin, end, track)
        except SongError as error:
            self._faults[track] = begin, end, error
            raise

    def heard_events(self, begin: Any, end: Any, track: str | None = None) -> list[Event]:
        """As `events`, with aliases replaced, the gain curve applied, and every step of a long chord's arpeggio."""
        events = self.events(begin, end, track)
        if self._performance.cuts_chords:
            events = self._with_whole_chords.events(begin, end, track)
        return self._performance.heard(events)

    def foreseen_steps(self, begin: int, end: int, stride: int) -> int:
        """Roughly what hearing [begin, end) would cost, from a few of its cycles. A fault in those raises.

        The last `stride` cycles are asked for together, as the caller would, to meet the limit on many cycles.
        A song that keeps state cannot skip ahead, so nothing is foreseen of it.
        """
        if self._performance.realm.keeps_state or end - begin < _FORESEEN_PLACES * (stride + 2):
            return 0
        self.heard_events(end - stride, end)
        costs = []
        for place in range(_FORESEEN_PLACES):
            cycle = begin + (end - begin) * (2 * place + 1) // (2 * _FORESEEN_PLACES)
            # Of two in a row, one may be a fill, or pay for recording what the others replay.
            costs.append(min(self._steps_of(cycle - 1), self._steps_of(cycle)))
        return sum(costs) * (end - begin) // _FORESEEN_PLACES

    def _steps_of(self, cycle: int) -> int:
        before = context.steps_spent
        self.heard_events(cycle, cycle + 1)
        return context.steps_spent - before

    @cached_property
    def _with_whole_chords(self) -> Song:
        return Song(self.source, whole_chords=True)

    def _query(self, begin: Any, end: Any, track: str | None) -> list[Event]:
        if track is None:
            return self._players[None].events(begin, end)
        if track not in self._players:
            try:
                return _of_track(self._players[None].events(begin, end, track), track)
            except SongError:
                if self._performance.tracks_are_apart:
                    raise
                self._players[track] = _player(self._performance.afresh(track))
        return _of_track(self._players[track].events(begin, end, track), track)

    def lane_events(self, begin: Any, end: Any) -> list[Event]:
        """The events of the `@lanes` tag, whose values are lanes counted from 1."""
        if self.tags.lanes is None:
            return []
        offset = self.tags.offsets["lanes"]
        with reporting(self.source, offset):
            events = list_events([("@lanes", self.tags.lanes)], begin, end)
        for event in events:
            if type(event.value) is not int or not 1 <= event.value <= MAX_LANES:
                place = event.locations[0][0] if event.locations else offset
                raise SongError(f"a lane is a whole number from 1 to {MAX_LANES}", self.source, place)
        return events

    def slips(self) -> list[tuple[str, int]]:
        """What the text alone shows to be a mistake: each one's message and offset."""
        return list(islice(find_slips(self._tree), _MAX_WARNINGS))

    def offsets_of(self, names: set[str]) -> list[int]:
        """Where these names stand in the code, comments and strings aside."""
        tokens = (child for node in self._tree.iter_subtrees() for child in node.children if isinstance(child, Token))
        return sorted(offset_of(token) for token in tokens if token.type == "NAME" and token in names)

    @cached_property
    def tracks(self) -> tuple[str, ...]:
        """The names of the tracks that sound or are at fault, in the order of the text."""
        length = max(_SEARCHED_CYCLES, self.tags.cycles or 0, math.ceil(self.arrangement_cycles or 0))
        length = min(length, _MAX_SEARCHED_CYCLES)
        search = _Search(length)
        if self.labelled_tracks:
            return tuple(name for name in self.labelled_tracks if self._sounds(name, search))
        performance = self._performance
        parts = () if performance.realm.keeps_state else performance.parts  # a query would use up its state
        names: set[str] = set()
        try:
            for begin, end in search.spans(1 if parts else performance.patterns[0][1].period):
                names.update([event.track for event in self.events(begin, end)])
        except SongError, _SearchTooLongError:
            names |= {name for name in (() if parts else self._branches) if self._sounds(name, search)}
        for part in parts:
            if part.track not in names:
                names |= self._tracks_of(part, search)
        starts = {name: offset_of(node) for name, node in self._branches.items()}
        return tuple(sorted(names, key=lambda name: (starts.get(name, math.inf), name)))

    def _tracks_of(self, part: Part, search: _Search) -> set[str]:
        """Asking a part by itself saves playing through the song as far as its entry."""
        names: set[str] = set()
        try:
            for begin, end in search.spans(part.pattern.period, part.cycles or 0):
                events = self._performance.events_of([(part.track, part.pattern)], begin, end)
                names.update([event.track for event in events])
                if part.track in names:
                    break
        except SongError, _SearchTooLongError:
            names.add(part.track or part.pattern.name or ONLY_TRACK)
        return names

    def _sounds(self, track: str, search: _Search) -> bool:
        try:
            return any(self.events(begin, end, track) for begin, end in search.spans())
        except SongError, _SearchTooLongError:
            return True

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """Every label that the song's evaluation met, muted ones too, in the order of the text."""
        names = self._performance.realm.labels.names
        found = {offset_of(node): node for node in self._tree.iter_subtrees() if node.data == "label"}
        return tuple(
            Label(names[offset], str(node.children[0]), span_of(node, self.source))
            for offset, node in sorted(found.items())
            if offset in names
        )

    @cached_property
    def track_spans(self) -> dict[str, tuple[int, int]]:
        """The text of each track: its labelled statement, its branch of a stack, or else the song's one pattern."""
        if self.labelled_tracks:
            return {
                label.name: label.span
                for label in self.labels
                if label.name in self.labelled_tracks and not is_muted(label.text)
            }
        return {name: span_of(node, self.source) for name, node in self._branches.items() if name in self.tracks}

    @cached_property
    def _branches(self) -> dict[str, Node]:
        """Of every stack, the inner ones too."""
        performance = self._performance
        return ({ONLY_TRACK: performance.last} if performance.last else {}) | performance.realm.branches


@collector_paused()
def evaluate(source: Source) -> Song:
    return Song(source)


def _record(warnings: dict[int, str], message: str, offset: int | None) -> None:
    if len(warnings) < _MAX_WARNINGS:
        warnings.setdefault(offset or 0, message)


def _player(performance: Performance) -> Performance | Recording:
    return Recording(performance) if performance.realm.keeps_state else performance


def _of_track(events: list[Event], track: str) -> list[Event]:
    return [event for event in events if event.track == track]


class _SearchTooLongError(Exception):
    """A track that the search has not come to is taken to sound."""


class _Search:
    """The cycles and the steps that may go on finding which tracks sound."""

    def __init__(self, cycles: int) -> None:
        self._cycles = cycles
        self._last_step = context.steps_spent + _SEARCH_STEPS

    def spans(self, *limits: int) -> Iterator[tuple[int, int]]:
        """Ever longer ones, from cycle 0 to the least of the positive `limits`."""
        cycles = min(limit for limit in (self._cycles, *limits) if limit > 0)
        for span in pairwise([0, *(end for end in (1, 4, *range(16, cycles, 16)) if end < cycles), cycles]):
            if context.steps_spent > self._last_step:
                raise _SearchTooLongError
            yield span
