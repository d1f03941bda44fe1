"""One evaluation of a song, and the events that it gives."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from livebeat.language.errors import SongError
from livebeat.language.faults import reporting
from livebeat.language.host import SongRealm
from livebeat.language.isolation import shielded
from livebeat.language.javascript.program import run_program
from livebeat.language.javascript.values import describe, to_number
from livebeat.language.parser import Node, offset_of
from livebeat.language.source import Source
from livebeat.pattern.concat import stack
from livebeat.pattern.core import SILENCE, Part, Pattern
from livebeat.pattern.errors import FAULTS, PatternError, context, located, warn
from livebeat.pattern.events import ONLY_TRACK, Event, Tracks, list_events
from livebeat.sounds.gain_curve import with_gain_curve

OnWarning = Callable[[str, int | None], None]
_FORM_SECONDS = (60, 480)
_REMEMBERED_LEVELS = 50_000
STATE_CYCLES = 256  # a song's own state starts afresh at each multiple, so that any cycle is quick to reach


class Performance:
    def __init__(
        self, source: Source, tree: Node, on_warning: OnWarning, whole_chords: bool, isolated: str | None = None
    ) -> None:
        self.source, self.tree, self.on_warning, self.whole_chords = source, tree, on_warning, whole_chords
        self.realm = SongRealm(source, isolated)
        self._memory: dict[str, Any] = {"realm": self.realm, "whole_chords": whole_chords, "cut_chords": set()}
        self.labels: list[str] = []  # of the tracks that play
        self.last: Node | None = None  # the expression that plays, in a song without labels
        self.length: Any = 0  # in cycles, of the longest arrangement that plays
        with reporting(source, None, on_warning, self.realm.cps, self._memory):
            self.patterns = self._assemble(run_program(tree, source, self.realm))

    def afresh(self, isolated: str | None) -> Performance:
        other = Performance(self.source, self.tree, self.on_warning, self.whole_chords, isolated)
        other._memory["cut_chords"] = self._memory["cut_chords"]
        return other

    def _assemble(self, results: list[tuple[Node, Any]]) -> list[tuple[str | None, Pattern]]:
        realm = self.realm
        tracks = realm.labels.playing()
        self.labels = [track.name for track in tracks]
        self._warn_of_unplayed(results)
        patterns: list[tuple[str | None, Pattern]] = [(track.name, track.pattern) for track in tracks]
        if not tracks:
            is_last = results and offset_of(results[-1][0]) > max(realm.labels.names, default=-1)
            self.last, value = results[-1] if is_last else (None, None)
            if callable(value) and self.last and self.last.data == "member":
                name: Any = self.last.children[1]
                warn(f"a method needs its parentheses: .{name[:40]}()", offset_of(name))
            patterns = [(None, value if type(value) is Pattern else SILENCE)]
        if realm.each:
            patterns = [(name, _changed(pattern, *realm.each)) for name, pattern in patterns]
        self.length = max(pattern.length or 0 for _, pattern in patterns)
        if not realm.all:
            return patterns
        whole = stack(
            *[shielded(realm, name, each).edit(None, track=name) if name else each for name, each in patterns]
        )
        for function, offset in realm.all:
            whole = _changed(whole, function, offset)
        self.length = whole.length or self.length
        return [(None, whole)]

    def _warn_of_unplayed(self, results: list[tuple[Node, Any]]) -> None:
        labelled = {track.pattern for track in self.realm.labels.tracks.values()}
        for node, value in results:
            if type(value) is not Pattern or value is SILENCE or value in labelled:
                continue
            if labelled:
                warn("this pattern does not play, as others have labels: put '$:' in front of it", offset_of(node))
            elif node is not results[-1][0] or offset_of(node) < max(self.realm.labels.names, default=-1):
                warn("this pattern does not play, as it is not the last: put '$:' in front of it", offset_of(node))

    @property
    def cuts_chords(self) -> bool:
        """Whether a query so far, of this or of one made `afresh`, has left out part of an arpeggio."""
        return bool(self._memory["cut_chords"])

    @property
    def parts(self) -> tuple[Part, ...]:
        """What a song without labels is made of, if that is known."""
        whole = self.patterns[0][1]
        is_divided = self.realm.has_stacks or "has_arrange" in self._memory
        return whole.parts or (() if is_divided else (Part(ONLY_TRACK, whole),))

    @property
    def arrangement_cycles(self) -> Any:
        """Without an `arrange`, a row that soon comes round is a phrase, and one that takes very long is a drift."""
        least, most = _FORM_SECONDS
        is_form = "has_arrange" in self._memory or least <= self.length / self.realm.cps <= most
        return self.length if is_form and self.length else None

    @property
    def tracks_are_apart(self) -> bool:
        """Whether a track is queried without the others."""
        return self.patterns[0][0] is not None and not self.realm.keeps_state

    def events(self, begin: Any, end: Any, track: str | None = None) -> list[Event]:
        """With a `track`, others may be left out."""
        patterns = [(name, pattern) for name, pattern in self.patterns if track is None or name in (None, track)]
        return self.events_of(patterns, begin, end)

    def events_of(self, patterns: Tracks, begin: Any, end: Any) -> list[Event]:
        with reporting(self.source, None, self.on_warning, self.realm.cps, self._memory):
            return list_events(patterns, begin, end)

    def heard(self, events: list[Event]) -> list[Event]:
        if aliases := self.realm.aliases:
            events = [event._replace(value=aliases.resolved(event.value)) for event in events]
        if self.realm.gain_curve:
            with reporting(self.source, self.realm.gain_curve[1], self.on_warning, self.realm.cps, self._memory):
                allowed = context.steps_left
                events = [event._replace(value=with_gain_curve(event.value, self._curve)) for event in events]
                context.steps_spent += allowed - context.steps_left
        return events

    @cached_property
    def _curve(self) -> Callable[[float], float]:
        """It remembers, so that even a curve that throws dice gives a level the same result each time."""
        assert self.realm.gain_curve is not None
        function = self.realm.gain_curve[0]
        return lru_cache(_REMEMBERED_LEVELS)(lambda level: to_number(function(level)))


def _changed(pattern: Pattern, function: Any, offset: int | None) -> Pattern:
    try:
        context.site = offset
        result = function(pattern)
    except FAULTS as error:
        raise located(error, offset) from None
    if result is None:
        warn("this function gives nothing, so the song is silent: between { and } it needs 'return'", offset)
        return SILENCE
    if type(result) is not Pattern:
        raise PatternError(f"this function must give a pattern, but it gives {describe(result)}", offset)
    return result


class Recording:
    """The events of a song whose functions keep state: played cycle by cycle, in order, and remembered."""

    def __init__(self, performance: Performance) -> None:
        self._performance = performance
        self._first = 0
        self._cycles: list[list[Event]] = []
        self._fault: SongError | None = None  # in the cycle after those

    def events(self, begin: Any, end: Any, track: str | None = None) -> list[Event]:
        cycles = range(math.floor(begin), math.ceil(end))
        return [event for cycle in cycles for event in self._cycle(cycle) if begin <= event.begin < end]

    def _cycle(self, cycle: int) -> list[Event]:
        first, old = cycle // STATE_CYCLES * STATE_CYCLES, self._performance
        if first != self._first:
            self._performance = old.afresh(old.realm.isolated)
            self._first, self._cycles, self._fault = first, [], None
        while (upcoming := first + len(self._cycles)) <= cycle:
            if self._fault:
                raise self._fault.with_traceback(None)
            try:
                self._cycles.append(self._performance.events(upcoming, upcoming + 1, old.realm.isolated))
            except SongError as error:
                self._fault = error
        return self._cycles[cycle - first]
