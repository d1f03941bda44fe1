"""A schedule that is written a little ahead of the music while the song is being edited.

All its state is a `Plan`, passed by value, so that any worker can carry it on and a stuck one can be replaced.
"""

import math
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from livebeat.language.errors import SongError
from livebeat.language.song import Event, Song, evaluate
from livebeat.language.source import Source
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.grid import Grid, infer_grid
from livebeat.schedule.level import Timeline, check_rate
from livebeat.schedule.sequencer import sequence
from livebeat.schedule.tempo import Tempo

_KEPT_VERSIONS = 8
_FIRST_STRETCH_SAMPLES = RATE // 2  # an edit writes only this much, to be heard soon; the rest follows
_GRID_SECONDS = 8

song_of = lru_cache(maxsize=16)(evaluate)


class Version(NamedTuple):
    source: Source
    own_text: str  # the song without its other tracks: while this stays the same, the track was not edited


@dataclass(frozen=True)
class Plan:
    tempo: Tempo = field(default_factory=lambda: Tempo(0.5))
    grid: Grid = field(default_factory=lambda: Grid(Fraction(4), 4))
    versions: dict[str, tuple[Version, ...]] = field(default_factory=dict)  # of each track, the one that plays first
    written_until: int = 0  # a cycle
    grid_is_stale: bool = False

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.tempo, self.grid)

    def source_of(self, track: str) -> Source:
        return self.versions[track][0].source

    def keeps_the_time_of(self, earlier: Plan) -> bool:
        return self.tempo.changes[-1] in earlier.tempo.changes


class Stretch(NamedTuple):
    plan: Plan  # as it is after this stretch
    from_sample: int
    cues: list[Cue]
    sources: dict[str, Source]  # the text that each track's locations point into
    faults: dict[str, SongError]  # each sent its track back to an earlier version, or silenced it if there was none

    def unedited(self, earlier: Plan) -> set[str]:
        """The tracks that are heard in it, and go on just as they would have."""
        if not self.plan.keeps_the_time_of(earlier):
            return set()
        tracks = {cue.track for cue in self.cues} & self.plan.versions.keys() & earlier.versions.keys()
        return {each for each in tracks if self.plan.versions[each][0].own_text == earlier.versions[each][0].own_text}


def edit(plan: Plan, source: Source, landing: Callable[[], int]) -> Stretch:
    """Puts `source` in place of what plays, keeping the phase. Raises SongError if it cannot be evaluated.

    `landing` gives the sample from which it applies. It is asked after the slow part, so that it is still to come.
    """
    song = song_of(source)
    versions = {
        track: _with_newest(plan.versions.get(track, ()), song, track) for track in song.labelled_tracks or song.tracks
    }
    sample = landing()
    tempo = deepcopy(plan.tempo)
    cycle = max(tempo.cycle_at(sample), 0.0)
    if tempo.sample_at(round(cycle)) == sample:
        cycle = round(cycle)
    tempo.change(cycle, song.cps)
    plan = replace(plan, tempo=tempo, versions=versions, written_until=math.floor(cycle), grid_is_stale=True)
    stretch = _write(plan, sample + _FIRST_STRETCH_SAMPLES, cycle)
    return stretch._replace(from_sample=sample, cues=[cue for cue in stretch.cues if cue.sample >= sample])


def extend(plan: Plan, until_sample: int, now_sample: int) -> Stretch:
    """Writes whole cycles until `until_sample` is passed."""
    tempo = deepcopy(plan.tempo)
    tempo.forget_before(now_sample - _GRID_SECONDS * RATE)
    stretch = _write(replace(plan, tempo=tempo), until_sample, plan.written_until)
    if not plan.grid_is_stale:
        return stretch
    return stretch._replace(plan=replace(stretch.plan, grid=_grid(stretch.plan), grid_is_stale=False))


def _with_newest(versions: tuple[Version, ...], song: Song, track: str) -> tuple[Version, ...]:
    text = song.source.text
    spans = [(label.name, label.span) for label in song.labels] or song.track_spans.items()  # muted ones too
    for begin, end in sorted((span for name, span in spans if name != track), reverse=True):
        text = text[:begin] + text[end:]
    newest = Version(song.source, " ".join(text.split()))
    return (newest, *(version for version in versions if version.own_text != newest.own_text))[:_KEPT_VERSIONS]


def _write(plan: Plan, until_sample: int, tempo_since: float) -> Stretch:
    """Moves `plan.tempo` on in place. Whole cycles are queried, as for a level, so that the events are the same."""
    first = cycle = plan.written_until
    versions = dict(plan.versions)
    faults: dict[str, SongError] = {}
    cues: list[Cue] = []
    while cycle == first or plan.tempo.sample_at(cycle) < until_sample:
        events = [event for track in list(versions) for event in _events(versions, track, cycle, faults)]
        cues += sequence(sorted(events, key=attrgetter("begin")), plan.tempo, tempo_since)
        cycle += 1
    after = replace(plan, versions=versions, written_until=cycle)
    sources = {track: (after if track in versions else plan).source_of(track) for track in plan.versions}
    return Stretch(after, plan.tempo.sample_at(first), cues, sources, faults)


def _events(
    versions: dict[str, tuple[Version, ...]], track: str, cycle: int, faults: dict[str, SongError]
) -> list[Event]:
    """A cycle of the track's newest version that works. Those that do not are taken out of `versions`."""
    while versions[track]:
        song = song_of(versions[track][0].source)
        try:
            events = song.heard_events(cycle, cycle + 1, track)
            check_rate(song, events, 1 / song.cps)
            return events
        except SongError as error:
            faults.setdefault(track, error)
            versions[track] = versions[track][1:]
    del versions[track]
    return []


def _grid(plan: Plan) -> Grid:
    cps = plan.tempo.cps_at(plan.written_until)
    first = max(plan.written_until - math.ceil(_GRID_SECONDS * cps / 2), 0)
    trial = _write(replace(plan, tempo=Tempo(cps), written_until=first), round((first / cps + _GRID_SECONDS) * RATE), 0)
    stated = (song_of(source).tags.beats for source in trial.sources.values())
    return infer_grid(trial.cues, cps, next(filter(None, stated), None))
