"""A song: evaluated once, then asked for its events."""

import math
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Token

from livebeat.language.errors import SongError, SongWarning
from livebeat.language.faults import reporting
from livebeat.language.host import SampleSource, Slider
from livebeat.language.labels import is_muted, is_solo
from livebeat.language.parser import offset_of, parse_song, span_of
from livebeat.language.performance import Performance, Recording
from livebeat.language.source import Source
from livebeat.language.tags import read_tags
from livebeat.pattern.events import Event, collector_paused, list_events

__all__ = ["Event", "Label", "SampleSource", "Slider", "Song", "evaluate"]

MAX_LANES = 7
_MAX_WARNINGS = 200
_SEARCHED_CYCLES = 128  # for the tracks that sound, unless the song is known to be longer
_MAX_SEARCHED_CYCLES = 1024


class Label(NamedTuple):
    name: str  # of its track, as if it were not muted
    text: str  # as written, without the colon
    span: tuple[int, int]  # of the whole statement, which starts with `text`
    muted: bool
    solo: bool


class Song:
    """Songs share nothing, and a song gives the same events however often and in whatever order it is asked."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._tree = parse_song(source)
        self.tags = read_tags(source)
        self._warnings: dict[int, str] = {}
        self._performance = performance = Performance(source, self._tree, partial(_record, self._warnings))
        self._players: dict[str | None, Performance | Recording] = {None: _player(performance)}
        # The last span that failed, by track: a runaway takes as long to stop each time that it is asked for.
        self._faults: dict[str | None, tuple[Any, Any, SongError]] = {}
        realm = performance.realm
        self.labelled_tracks = tuple(performance.labels)  # those that are neither muted nor left out by a solo
        self.cps: float = realm.cps
        self.arrangement_cycles = performance.length or None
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

    def _query(self, begin: Any, end: Any, track: str | None) -> list[Event]:
        if track is None:
            return self._players[None].events(begin, end)
        if track not in self._players:
            try:
                return _of_track(self._players[None].events(begin, end, track), track)
            except SongError:
                if self._performance.tracks_are_apart:
                    raise
                isolated = Performance(self.source, self._tree, self._performance.on_warning, track)
                self._players[track] = _player(isolated)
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

    def offsets_of(self, names: set[str]) -> list[int]:
        """Where these names stand in the code, comments and strings aside."""
        tokens = (child for node in self._tree.iter_subtrees() for child in node.children if isinstance(child, Token))
        return sorted(offset_of(token) for token in tokens if token.type == "NAME" and token in names)

    @cached_property
    def tracks(self) -> tuple[str, ...]:
        """The names of the tracks that sound or are at fault, in the order of the text."""
        length = max(_SEARCHED_CYCLES, self.tags.cycles or 0, math.ceil(self.arrangement_cycles or 0))
        length = min(length, _MAX_SEARCHED_CYCLES)
        if self.labelled_tracks:
            return tuple(name for name in self.labelled_tracks if self._sounds(name, length))
        spans, possible = self._branch_spans, self._performance.known_branches
        period = self._performance.patterns[0][1].period
        names: dict[str, None] = {}
        try:
            for begin, end in _growing_spans(min(period, length) if period > 0 else length):
                names |= dict.fromkeys([event.track for event in self.events(begin, end)])
                if possible and possible <= names.keys():
                    break
        except SongError:
            names |= {name: None for name in possible or spans if name not in names and self._sounds(name, length)}
        return tuple(sorted(names, key=lambda name: (spans.get(name, (math.inf,)), name)))

    def _sounds(self, track: str, cycles: int) -> bool:
        try:
            return any(self.events(begin, end, track) for begin, end in _growing_spans(cycles))
        except SongError:
            return True

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """Every label that the song's evaluation met, muted ones too, in the order of the text."""
        names = self._performance.realm.labels.names
        found = {offset_of(node): node for node in self._tree.iter_subtrees() if node.data == "label"}
        return tuple(
            Label(
                names[offset], text := str(node.children[0]), span_of(node, self.source), is_muted(text), is_solo(text)
            )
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
                if label.name in self.labelled_tracks and not label.muted
            }
        return {name: span for name, span in self._branch_spans.items() if name in self.tracks}

    @cached_property
    def _branch_spans(self) -> dict[str, tuple[int, int]]:
        """Of every stack, the inner ones too."""
        performance = self._performance
        nodes = ({"$1": performance.last} if performance.last else {}) | performance.realm.branches
        return {name: span_of(node, self.source) for name, node in nodes.items()}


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


def _growing_spans(cycles: int) -> list[tuple[int, int]]:
    ends = [0, *(end for end in (1, 4, 16, *range(64, cycles, 64)) if end < cycles), cycles]
    return list(pairwise(ends))
