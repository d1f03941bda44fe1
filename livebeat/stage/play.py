"""A level in progress: the clock, the player's keys, the judge and the sound, kept in step."""

import math
import time
from dataclasses import dataclass, field
from typing import Any

from livebeat.audio.output import State
from livebeat.chart.notes import Chart, Difficulty
from livebeat.rules.base import Rules
from livebeat.rules.replay import Replay
from livebeat.rules.result import Result
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import Schedule
from livebeat.schedule.ticks import metronome
from livebeat.stage.level import Level
from livebeat.stage.modes import MODES
from livebeat.stage.performer import Performer, drawn_sample, heard_sample
from livebeat.stage.playback import Playback
from livebeat.stage.studio import Studio
from livebeat.storage.settings import Settings

LEAD_IN_SECONDS = 2.0
_OUTRO_SECONDS = 1.5
_STALL_SECONDS = 1.5  # with no update for so long, the player has seen nothing: a closed lid, a stopped process


def _asleep_seconds() -> float:
    """Grows by the time that the machine sleeps, which perf_counter leaves out on Linux and macOS."""
    return time.time() - time.perf_counter()


@dataclass(frozen=True)
class Practice:
    start_sample: int = 0
    end_sample: int | None = None  # None for the level's end
    loop: bool = False
    speed: float = 1.0
    metronome: bool = False


@dataclass(frozen=True)
class Setup:
    """All that decides what is played. A retry is a new Play of the same setup."""

    level: Level
    difficulty: Difficulty
    speed: float = 1.0
    practice: Practice | None = None
    autoplay: bool = False
    watching: Replay | None = field(default=None, compare=False)
    watch_until: int | None = None  # where the watched play's life ran out
    given: dict[str, Any] = field(default_factory=dict, compare=False)  # to the course: a seed, or what one has `kept`

    @property
    def mode(self) -> str:
        return self.level.mode

    @property
    def chart(self) -> Chart:
        return self.level.charts[self.difficulty]

    @property
    def part(self) -> Practice:
        """What is played of the level and how fast, in practice or not."""
        return self.practice or Practice(speed=self.speed)

    @property
    def is_practice(self) -> bool:
        return self.practice is not None or self.speed < 1

    @property
    def counts(self) -> bool:
        """Whether its score may be a personal best."""
        return not (self.is_practice or self.autoplay or self.watching)


class Play:
    """Starts at once. Give it keys as they come and call `update` every frame, after the keys that came before it."""

    def __init__(self, studio: Studio, setup: Setup, settings: Settings) -> None:
        self.setup = setup
        self.level = setup.level
        self.chart = setup.chart
        self.practice = setup.part
        self.start_sample = self.practice.start_sample
        self.paused = False
        self.finished = False
        self.out_of_life = False  # whether that is what ended it
        self.gave_up = False
        self.laps = 0  # how often a practice loop has come round
        self._studio = studio
        self._settings = settings
        self._second = RATE * self.practice.speed  # the song samples in a real second
        self.sample = 0.0  # the song time to draw
        self._autoplayed_until = 0
        self._updated_at: float | None = None
        self._asleep_seconds = _asleep_seconds()
        studio.stop_preview()
        self._begin()

    def key(self, key: int, down: bool, wall_time: float) -> None:
        self._pause_if_cut_off(wall_time)  # or a key that waited out a stall would have all notes up to it missed
        if not self.setup.watching:
            self._performer.key(key, down, None if self.paused or self.finished else wall_time)

    def update(self, wall_time: float) -> None:
        output = self._studio.output
        self._pause_if_cut_off(wall_time)
        if self.paused or self.finished:
            return
        self._updated_at = wall_time
        self.sample = drawn_sample(output, self._settings, wall_time)
        now = heard_sample(output, self._settings, wall_time)
        course = self.course
        course.update(now)
        self._playback.feed(output.position(wall_time), course.written_until)
        while self._watched and self._watched[-1].sample <= now:
            self._performer.repeat(self._watched.pop())
        self._performer.judge(now, self.setup.watch_until)
        if self.setup.watching:
            self.out_of_life = self.judged_until == self.setup.watch_until
        elif course.survival or (self.setup.counts and not self._settings.no_fail):
            self.out_of_life = self.rules.score.emptied_at is not None
        seconds_over = -math.inf if course.end_sample is None else (now - course.end_sample) / self._second
        if self.practice.loop and seconds_over > 0.5:
            self.laps += 1
            self._begin()
        elif self.out_of_life or seconds_over > _OUTRO_SECONDS:
            self.finished = True
            self.stop()

    def due_keys(self, until_wall_time: float) -> list[tuple[float, int, bool]]:
        """For autoplay: the wall time, key and direction of each input due by then that was not given out before."""
        until = heard_sample(self._studio.output, self._settings, until_wall_time)
        if self.paused or self.finished or until <= self._autoplayed_until:
            return []
        inputs = self.rules.solution(self._autoplayed_until, until)
        self._autoplayed_until = until
        return [(until_wall_time - (until - each.sample) / self._second, each.key, each.down) for each in inputs]

    def pause(self) -> None:
        if not (self.paused or self.finished):
            self.paused = True
            self.stop()

    def resume(self) -> None:
        """Goes back a little, and judges again from where the pause came."""
        if self.paused:
            self.paused = False
            self._run_up_to(max(self.judged_until, self.start_sample))

    def give_up(self) -> None:
        """Ends it here, as an empty life bar would, unless the music is over already."""
        if not self.finished:
            self.finished = True
            self.gave_up = self.out_of_life = self.course.end_sample is None or self.judged_until < self.end_sample
            self.stop()

    def stop(self) -> None:
        """Silences the level."""
        self._studio.output.stop()

    @property
    def schedule(self) -> Schedule:
        return self.course.schedule

    @property
    def rules(self) -> Rules:
        return self.course.rules

    @property
    def end_sample(self) -> int:
        """For a course with no end, how far it has come."""
        return self.course.end_sample or max(self.judged_until, 1)

    @property
    def failed(self) -> bool:
        return self.out_of_life and not (self.course.survival or self.setup.is_practice)

    @property
    def count(self) -> int:
        """The beats left of the count-in or lead-in, else 0."""
        return max(self._live_beat - math.floor(self.schedule.beat_at(self.sample)), 0)

    @property
    def progress(self) -> float:
        return min(max((self.sample - self.start_sample) / max(self.end_sample - self.start_sample, 1), 0), 1)

    @property
    def judged_until(self) -> int:
        """Where the play ended, once it has: `replay.judge(rules, judged_until)` gives its score again."""
        return self._performer.judged_until

    @property
    def replay(self) -> Replay:
        return self._performer.replay

    @property
    def keys_down(self) -> set[int]:
        return self._performer.keys_down

    def result(self) -> Result:
        return Result.of(self.rules.score, self.failed)

    def _pause_if_cut_off(self, wall_time: float) -> None:
        stalled = self._updated_at is not None and wall_time - self._updated_at > _STALL_SECONDS
        asleep_before, self._asleep_seconds = self._asleep_seconds, _asleep_seconds()
        if stalled or self._asleep_seconds - asleep_before > _STALL_SECONDS or self._studio.output.state is State.LOST:
            self.pause()

    def _begin(self) -> None:
        self.course = MODES[self.setup.mode].course(self.setup, self._studio)
        from_sample = self.start_sample - round(self._second)
        self._performer = Performer(self._studio.output, self._settings, self.rules, from_sample)
        self._watched = list(self.setup.watching or ())[::-1]
        self._run_up_to(self.start_sample)

    def _run_up_to(self, sample: int) -> None:
        schedule, speed = self.schedule, self.practice.speed
        self._live_beat = math.ceil(schedule.beat_at(sample) - 1e-3)
        count_from = self._live_beat - min(max(schedule.grid.beats_per_bar, 3), 4)
        first = min(schedule.sample_of_beat(count_from - 0.5), sample - round(LEAD_IN_SECONDS * self._second))
        count_to = math.ceil(schedule.beat_at(self.end_sample)) if self.practice.metronome else self._live_beat
        ticks = metronome(schedule, range(count_from, count_to))
        self._playback = Playback(self._studio.output, schedule.cues, first, speed, ticks, self.course.written_until)
        self._performer.lead_in()
        self.sample = first
        self._autoplayed_until = self.judged_until
        self._updated_at = None
