"""Crowd's course: the song on a loop under a metronome, written a beat at a time as the judge settles the tempo."""

import hashlib
import math
import secrets
import statistics
from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING, Any

from livebeat.chart.notes import Chart, Difficulty
from livebeat.rules.crowd.field import Field
from livebeat.rules.crowd.judge import CrowdRules
from livebeat.rules.crowd.pace import playable_timeline
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import Schedule, Timeline
from livebeat.schedule.sequencer import by_sample
from livebeat.schedule.ticks import metronome, tick
from livebeat.sounds.routing import MAX_DELAY_SECONDS
from livebeat.sounds.voice import Voice, voice_for
from livebeat.stage.course import GrowingCourse
from livebeat.stage.playback import cues_between

if TYPE_CHECKING:
    from livebeat.stage.play import Setup
    from livebeat.stage.studio import Studio

_STAGES_TO_ALL_TRACKS = 4  # at most
_MOST_SURVEYED_CUES = 4000
_METRONOME_GAIN = 0.55
_RATINGS = {Difficulty.EASY: 0.8, Difficulty.NORMAL: 1.5, Difficulty.HARD: 2.3, Difficulty.EXPERT: 3.2}  # at 110 BPM
# A chirp that rises on the right, and a croak that falls on the left. Neither is in any key.
_CALLS = {
    1: {"note": 98, "penv": 9, "pattack": 0.05, "gain": 0.4, "pan": 0.75},
    -1: {"note": 55, "penv": -12, "pattack": 0.09, "gain": 0.8, "pan": 0.25},
}


def crowd_charts(schedule: Schedule, _lanes: int, _tracks: tuple[str, ...]) -> dict[Difficulty, Chart]:
    """They have no notes, as each run has a new field. A best belongs to the song's rhythm and length."""
    rhythm = ",".join(str(cue.sample) for cue in schedule.cues)
    digest = hashlib.sha256(f"{schedule.cycles}:{rhythm}".encode()).hexdigest()[:24]
    pace = playable_timeline(schedule).bpm / 110
    return {each: Chart((), 1, each, rating * pace, f"{digest}-{each}") for each, rating in _RATINGS.items()}


@cache
def call_voice(march: int) -> Voice:
    """Tells which way the ants will step on the next beat."""
    voice = voice_for({"s": "square", "lpf": 5000, "decay": 0.11, "sustain": 0} | _CALLS[march], 0.12, 1.0)
    assert voice is not None
    return voice


class CrowdCourse(GrowingCourse):
    rules: CrowdRules

    def __init__(self, setup: Setup, _studio: Studio) -> None:
        level, song = setup.level, setup.level.schedule
        timeline = playable_timeline(song)
        seed = setup.given.get("seed", secrets.randbits(32))
        # Autoplay would never lose, so it stops where the song does.
        bounded = setup.given["bounded"] if setup.watching else level.cycles is not None or setup.autoplay
        beats = song.cycles * timeline.grid.beats_per_cycle
        rules = CrowdRules(Field(seed, setup.difficulty), timeline, math.ceil(beats) if bounded else math.inf)
        schedule = Schedule(timeline.tempo, timeline.grid, [], song.cycles, song.tracks, song.title, song.by)
        super().__init__(rules, schedule, level.source.text)
        self._song = song
        per_bar = timeline.grid.beats_per_bar
        self._loop_beats = math.ceil(beats) if bounded else beats // per_bar * per_bar or max(math.floor(beats), 1)
        self._tracks = _in_order_of_entry(song)
        self._beat = 0  # the next to be written
        self.update(0)

    @property
    def kept(self) -> dict[str, Any]:
        return {"seed": self.rules.field.seed, "bounded": self.rules.beats < math.inf}

    def write(self) -> bool:
        rules, schedule, beat = self.rules, self.schedule, self._beat
        if beat >= min(rules.pace.settled_until, rules.beats):
            return False
        begin, end = schedule.sample_of_beat(beat), schedule.sample_of_beat(beat + 1)
        cues = [*metronome(schedule, range(beat, beat + 1), _METRONOME_GAIN), *self._music(beat, begin, end)]
        if beat + 1 < rules.beats:
            cues.append(tick(begin, call_voice(rules.field.march(beat + 1))))
        if rules.beats < math.inf:
            self.end_sample = schedule.sample_of_beat(rules.beats)  # it comes nearer as the tempo rises
        schedule.cues.extend(sorted(cues, key=by_sample))
        self._beat, self.written_until = beat + 1, end
        return True

    def _music(self, beat: int, begin: int, end: int) -> list[Cue]:
        song, tempo, per_cycle = self._song, self.schedule.tempo, self.schedule.grid.beats_per_cycle
        place = beat % self._loop_beats
        lap_cycle, cps = float((beat - place) / per_cycle), tempo.cps_at(beat / per_cycle)
        unheard, cues = self._unheard(place, self.rules.pace.stage(beat)), []
        for cue in self._song_cues(place, place + 1):
            if cue.track not in unheard:
                cycle = lap_cycle + (song.tempo.cycle_at(cue.sample) if cue.voice.nudge else cue.cycle)
                sample = min(max(tempo.sample_at(cycle), begin), end - 1)
                voice = _stretched(cue.voice, song.tempo.cps_at(cue.cycle) / cps)
                cues.append(Cue(sample, sample + round(voice.seconds * RATE), cue.track, voice, cycle, cue.locations))
        return cues

    def _unheard(self, place: int, stage: int) -> set[str]:
        """The tracks still to be won. In a bar in which the others all rest, the first that plays stands in."""
        first = math.ceil(len(self._tracks) / 3)
        waiting = self._tracks[first + math.ceil((len(self._tracks) - first) / _STAGES_TO_ALL_TRACKS) * stage :]
        per_bar = self.schedule.grid.beats_per_bar
        bar = self._song_cues(place - place % per_bar, place - place % per_bar + per_bar) if waiting else []
        playing = {cue.track for cue in bar if cue.voice.level > 0}
        stand_in = min(playing, key=waiting.index) if playing and playing.issubset(waiting) else None
        return {track for track in waiting if track != stand_in}

    def _song_cues(self, begin_beat: int, end_beat: int) -> list[Cue]:
        span = map(Timeline(self._song.tempo, self.schedule.grid).sample_of_beat, (begin_beat, end_beat))
        return cues_between(self._song.cues, *span)


def _stretched(voice: Voice, factor: float) -> Voice:
    """A note's length and its echoes keep to the beat."""
    if factor == 1:
        return voice
    route = voice.routing
    if route.delay:
        route = route._replace(delay=route.delay._replace(seconds=min(route.delay.seconds * factor, MAX_DELAY_SECONDS)))
    return voice._replace(seconds=voice.seconds * factor, routing=route)


def _in_order_of_entry(song: Schedule) -> list[str]:
    """The tracks that play through most of the song come first, and among those the drums, then low before high."""
    bars: defaultdict[str, set[int]] = defaultdict(set)
    pitches: defaultdict[str, list[float]] = defaultdict(list)
    bars_per_cycle = float(song.grid.beats_per_cycle / song.grid.beats_per_bar)
    for cue in song.cues[:_MOST_SURVEYED_CUES]:
        bars[cue.track].add(int(cue.cycle * bars_per_cycle))
        pitches[cue.track].append(cue.voice.pitch or (0 if cue.voice.sound.role in ("kick", "snare") else 50))
    most = max(map(len, bars.values()), default=0)
    return sorted(bars, key=lambda track: (len(bars[track]) < 0.6 * most, statistics.median(pitches[track])))
