"""A song laid out as a level: all its cues, its tempo, its grid and its length."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from livebeat.language.errors import SongError
from livebeat.language.song import Event, Song
from livebeat.pattern.errors import context
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.grid import Grid, infer_grid
from livebeat.schedule.sequencer import by_sample, sequence
from livebeat.schedule.tempo import Tempo
from livebeat.sounds.voice import MAX_NUDGE_SECONDS

USUAL_SECONDS = 90
BARS_PER_PHRASE = 4
SHORTEST_ARRANGEMENT_SECONDS = 15  # anything shorter is a phrase that was arranged, not the form of the song
MAX_SECONDS = 3600
MAX_CYCLES = 100_000
MAX_CUES_PER_SECOND = 5000
MAX_CUES = 1_000_000
MAX_LEVEL_STEPS = 20_000_000
_STEPS_TO_JUDGE = 500_000  # after each stretch of so many, the rest of a level is taken to be as costly as it
_STEPS_TO_LOOK_AHEAD = 200_000  # a level that has cost so many is tried further on, in case it grows
_STEPS_PER_CUE = 4
_CHUNK_SECONDS = 8


@dataclass(frozen=True)
class Timeline:
    """Beats on the sample timeline."""

    tempo: Tempo
    grid: Grid

    def beat_at(self, sample: float) -> float:
        return self.tempo.cycle_at(sample) * float(self.grid.beats_per_cycle)

    def sample_of_beat(self, beat: float) -> int:
        return self.tempo.sample_at(Fraction(beat) / self.grid.beats_per_cycle)

    @property
    def bpm(self) -> float:
        """At the start."""
        return self.bpm_at(0)

    def bpm_at(self, sample: float) -> float:
        return self.tempo.cps_at(self.tempo.cycle_at(sample)) * float(self.grid.beats_per_cycle) * 60


@dataclass(frozen=True)
class Schedule(Timeline):
    cues: list[Cue]  # in time order; one whose voice has level 0 is there only to duck others
    cycles: Fraction
    tracks: tuple[str, ...] = ()
    title: str = ""
    by: str = ""
    play: tuple[str, ...] = ()
    placed_lanes: tuple[tuple[int, int, int], ...] | None = None  # sample, end sample, lane from 0

    @property
    def end_sample(self) -> int:
        return self.tempo.sample_at(self.cycles)

    @property
    def seconds(self) -> float:
        return self.end_sample / RATE


def schedule_song(song: Song, cycles: float | Fraction | None = None) -> Schedule:
    tempo = Tempo(song.cps)
    stated = _exact(cycles) if cycles is not None else _stated_cycles(song)
    length = stated if stated is not None else Fraction(math.ceil(USUAL_SECONDS * song.cps))
    cues = _all_cues(song, tempo, Fraction(0), length)
    tags = song.tags
    grid = infer_grid(cues, tempo.changes[0].cps, _exact(tags.beats) if tags.beats else None)
    if stated is None:
        phrase = BARS_PER_PHRASE * grid.beats_per_bar / grid.beats_per_cycle
        whole_phrases = max(round(tempo.cycle_at(USUAL_SECONDS * RATE) / phrase), 1) * phrase
        cues = [cue for cue in cues if cue.cycle < float(whole_phrases)] + _all_cues(song, tempo, length, whole_phrases)
        length = whole_phrases
        tempo.change(length, tempo.cps_at(length))
    cues.sort(key=by_sample)
    return Schedule(
        tempo,
        grid,
        cues,
        length,
        song.tracks,
        tags.title or (song.source.path.stem if song.source.path else "Untitled"),
        tags.by or "",
        tags.play,
        _placed_lanes(song, tempo, length),
    )


def level_cycles(song: Song, cycles: float | Fraction | None = None) -> Fraction:
    """The length of the level: `cycles` if given, else the song's own."""
    return _exact(cycles) if cycles is not None else _stated_cycles(song) or schedule_song(song).cycles


def stream_cues(song: Song, cycles: Fraction) -> tuple[Iterator[Cue], int]:
    """A level's cues in time order, in constant memory, and its end sample.

    A first pass finds the end, which depends on any patterned tempo, and any fault before work is spent on it.
    """
    tempo = Tempo(song.cps)
    deque(_chunks(song, tempo, Fraction(0), cycles), maxlen=0)
    return _in_order(_chunks(song, Tempo(song.cps), Fraction(0), cycles)), tempo.sample_at(cycles)


def _in_order(chunks: Iterator[list[Cue]]) -> Iterator[Cue]:
    waiting: list[Cue] = []
    for chunk in chunks:
        if chunk:
            waiting = sorted(waiting + chunk, key=by_sample)
            settled = bisect_left(waiting, chunk[0].sample - 2 * MAX_NUDGE_SECONDS * RATE, key=by_sample)
            yield from waiting[:settled]
            del waiting[:settled]
    yield from waiting


def _chunks(song: Song, tempo: Tempo, begin: Fraction, end: Fraction) -> Iterator[list[Cue]]:
    """The cues of the onsets in [begin, end), some seconds at a time. Only `nudge` makes chunks overlap."""
    check_length(song, end)
    step = max(min(int(_CHUNK_SECONDS * song.cps), 16), 1)
    first, steps, steps_left = begin, 0, MAX_LEVEL_STEPS  # the stretch's start and steps, and the level's
    has_looked_ahead = False
    while begin < end:
        until, spent = min(Fraction(math.floor(begin) + step), end), context.steps_spent
        cues = sequence(song.heard_events(begin, until), tempo)
        steps += context.steps_spent - spent + _STEPS_PER_CUE * len(cues)
        is_too_costly = steps > _STEPS_TO_JUDGE and steps * (end - first) > steps_left * (until - first)
        if steps > _STEPS_TO_LOOK_AHEAD and not has_looked_ahead and not is_too_costly:
            has_looked_ahead = True
            is_too_costly = song.foreseen_steps(math.ceil(until), math.floor(end), step) > steps_left - steps
        if is_too_costly:
            message = f"{float(end):g} cycles of this song would pass the limit of {MAX_LEVEL_STEPS:,} steps in a level"
            raise SongError(message, song.source, song.tags.offsets.get("cycles", 0))
        if steps > _STEPS_TO_JUDGE:
            first, steps, steps_left = until, 0, steps_left - steps
        check_rate(song, cues, (tempo.sample_at(until) - tempo.sample_at(begin)) / RATE)
        yield cues
        begin = until


def check_length(song: Song, cycles: Fraction) -> None:
    if cycles > MAX_CYCLES or cycles / song.cps > MAX_SECONDS:
        limit = f"a level lasts at most {MAX_SECONDS // 60} minutes and {MAX_CYCLES:,} cycles"
        message = f"{limit}; this one has {float(cycles):g} cycles at {song.cps:g} a second"
        raise SongError(message, song.source, song.tags.offsets.get("cycles", 0))


def check_rate(song: Song, sounds: Sequence[Cue | Event], seconds: float) -> None:
    if len(sounds) > MAX_CUES_PER_SECOND * max(seconds, 0.01):
        raise _too_many(f"{MAX_CUES_PER_SECOND:,} sounds a second", song, sounds)


def _all_cues(song: Song, tempo: Tempo, begin: Fraction, end: Fraction) -> list[Cue]:
    cues: list[Cue] = []
    for chunk in _chunks(song, tempo, begin, end):
        cues += chunk
        if len(cues) > MAX_CUES:
            raise _too_many(f"{MAX_CUES:,} sounds in a level", song, chunk)
    return cues


def _too_many(limit: str, song: Song, sounds: Sequence[Cue | Event]) -> SongError:
    locations = sounds[len(sounds) // 2].locations
    return SongError(f"this song passes the limit of {limit}", song.source, locations[0][0] if locations else 0)


def _exact(number: float | Fraction) -> Fraction:
    return Fraction(str(number))


def _stated_cycles(song: Song) -> Fraction | None:
    if song.tags.cycles:
        return _exact(song.tags.cycles)
    arranged = song.arrangement_cycles
    if arranged and SHORTEST_ARRANGEMENT_SECONDS <= arranged / song.cps <= MAX_SECONDS / 4:
        return _exact(arranged)
    return None


def _placed_lanes(song: Song, tempo: Tempo, cycles: Fraction) -> tuple[tuple[int, int, int], ...] | None:
    if song.tags.lanes is None:
        return None
    events = song.lane_events(0, cycles)
    return tuple((tempo.sample_at(each.begin), tempo.sample_at(each.end), int(each.value) - 1) for each in events)
