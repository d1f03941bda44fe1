"""A level in progress: the clock, the player's keys, the judge and the sound, kept in step."""

import math
from dataclasses import dataclass, field

from livebeat.audio.output import State
from livebeat.chart.notes import Difficulty
from livebeat.rules.judging import HITS, Input, Judgement
from livebeat.rules.replay import Replay
from livebeat.rules.result import Result
from livebeat.schedule.cue import RATE
from livebeat.schedule.sequencer import by_sample
from livebeat.schedule.ticks import metronome, tick_voice
from livebeat.stage.level import Level
from livebeat.stage.modes import MODES
from livebeat.stage.playback import Playback, cues_between
from livebeat.stage.studio import Studio
from livebeat.storage.settings import Settings

LEAD_IN_SECONDS = 2.0
DUCKED_GAIN = 0.25
_OUTRO_SECONDS = 1.5
# The judge runs this far behind the clock, so that a press that is still on its way to us is in time.
_JUDGE_LAG_SECONDS = 0.03
_STALL_SECONDS = 1.5  # with no update for so long, the player has seen nothing: a closed lid, a stopped process
_HIT_NOTE = 96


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
    mode: str = "lanes"
    practice: Practice | None = None
    autoplay: bool = False
    watching: Replay | None = field(default=None, compare=False)

    @property
    def counts(self) -> bool:
        """Whether its score may be a personal best."""
        return not (self.practice or self.autoplay or self.watching)


class Play:
    """Starts at once. Give it keys as they come and call `update` every frame, after the keys that came before it."""

    def __init__(self, studio: Studio, setup: Setup, settings: Settings) -> None:
        self.setup = setup
        self.level = setup.level
        self.schedule = setup.level.schedule
        self.chart = setup.level.charts[setup.difficulty]
        self.practice = setup.practice or Practice()
        self.start_sample = self.practice.start_sample
        self.end_sample = self.practice.end_sample or self.schedule.end_sample
        self.keys_down: set[int] = set()
        self.paused = False
        self.finished = False
        self.failed = False
        self.laps = 0  # how often a practice loop has come round
        self._studio = studio
        self._settings = settings
        self._second = RATE * self.practice.speed  # the song samples in a real second
        self._ducked: set[str] = set()
        studio.stop_preview()
        self._begin()

    def key(self, key: int, down: bool, wall_time: float) -> None:
        if self.setup.watching or down == (key in self.keys_down):
            return
        (self.keys_down.add if down else self.keys_down.discard)(key)
        if self.paused or self.finished:
            return
        if down and self._settings.hit_sounds:
            self._studio.output.play_now(tick_voice(_HIT_NOTE, self._settings.effects_volume))
        sample = round(self._studio.output.position(wall_time - self._delay_seconds))
        # In a lead-in the player may play along with what is already judged; only a press for a coming note counts.
        if self._leading_in and sample < self._judged_until:
            early_ms = (self._judged_until - sample) / self.rules.samples_per_ms
            if not (down and early_ms <= self.rules.windows.good_ms and self.rules.expects(self._judged_until, key)):
                return
        self._feed(Input(max(sample, self._judged_until), key, down))

    def update(self, wall_time: float) -> None:
        output = self._studio.output
        stalled = self._updated_at is not None and wall_time - self._updated_at > _STALL_SECONDS
        if stalled or output.state is State.LOST:
            self.pause()
        if self.paused or self.finished:
            return
        self._updated_at = wall_time
        self._playback.feed(output.position(wall_time))
        heard_at = wall_time - self._delay_seconds
        self.sample = output.position(heard_at + self._visual_seconds)
        now = round(output.position(heard_at))
        if self.setup.watching:
            self._watch(now)
        self._judge_until(now - round(_JUDGE_LAG_SECONDS * self._second))
        self._duck_misses()
        self.failed = not self._settings.no_fail and self.setup.counts and self.rules.score.emptied_at is not None
        if self.practice.loop and now > self.end_sample + self._second / 2:
            self.laps += 1
            self._begin()
        elif self.failed or now > self.end_sample + _OUTRO_SECONDS * self._second:
            self.finished = True
            self.stop()

    def due_keys(self, until_wall_time: float) -> list[tuple[float, int, bool]]:
        """For autoplay: the wall time, key and direction of each input due by then that was not given out before."""
        output = self._studio.output
        until = round(output.position(until_wall_time - self._delay_seconds))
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
            self._run_up_to(max(self._judged_until, self.start_sample))

    def stop(self) -> None:
        """Silences the level. Call it when leaving one that has not finished."""
        self._studio.output.stop()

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
        return self._judged_until

    def result(self) -> Result:
        return Result.of(self.rules.score, self.failed)

    def _begin(self) -> None:
        notes = [note for note in self.chart.notes if self.start_sample <= note.sample < self.end_sample]
        self.rules = MODES[self.setup.mode].rules(notes, self.practice.speed)
        self.replay = Replay()
        self._watched = list(self.setup.watching or ())[::-1]
        self._judged_keys: set[int] = set()
        self._judged_until = self.start_sample - round(self._second)
        self._verdicts_seen = 0
        self._run_up_to(self.start_sample)

    def _run_up_to(self, sample: int) -> None:
        schedule, speed = self.schedule, self.practice.speed
        self._live_beat = math.ceil(schedule.beat_at(sample) - 1e-3)
        count_from = self._live_beat - min(max(schedule.grid.beats_per_bar, 3), 4)
        first = min(schedule.sample_of_beat(count_from - 0.5), sample - round(LEAD_IN_SECONDS * self._second))
        count_to = math.ceil(schedule.beat_at(self.end_sample)) if self.practice.metronome else self._live_beat
        ticks = metronome(schedule, range(count_from, count_to))
        cues = sorted(ticks + cues_between(schedule.cues, first, self.end_sample), key=by_sample)
        self._playback = Playback(self._studio.output, cues, first, speed)
        self._unduck()
        self.sample: float = first  # the song time to draw
        self._leading_in = True
        self._autoplayed_until = self._judged_until
        self._updated_at: float | None = None

    def _feed(self, key_input: Input) -> None:
        if key_input.down != (key_input.key in self._judged_keys):
            self._judged_keys ^= {key_input.key}
            self._judged_until = key_input.sample
            self.replay.append(key_input)
            self.rules.feed(key_input)

    def _watch(self, sample: int) -> None:
        while self._watched and self._watched[-1].sample <= sample:
            self._feed(self._watched.pop())
        self.keys_down = set(self._judged_keys)

    def _judge_until(self, sample: int) -> None:
        if sample <= self._judged_until:
            return
        if self._leading_in:
            self._leading_in = False
            for key in self._judged_keys - self.keys_down:  # let go during the pause, and not taken up again
                self._feed(Input(self._judged_until, key, False))
        self._judged_until = sample
        self.rules.advance(sample)

    def _duck_misses(self) -> None:
        for verdict in self.rules.verdicts_since(self._verdicts_seen):
            if verdict.judgement in HITS:
                self._unduck()
            elif verdict.judgement is Judgement.MISS and verdict.note and verdict.note.track not in self._ducked:
                self._ducked.add(verdict.note.track)
                self._studio.output.set_track_gain(verdict.note.track, DUCKED_GAIN)
        self._verdicts_seen = self.rules.verdict_count

    def _unduck(self) -> None:
        while self._ducked:
            self._studio.output.set_track_gain(self._ducked.pop(), 1.0)

    @property
    def _delay_seconds(self) -> float:
        """From a sound leaving the engine to the player's tap on it."""
        output = self._studio.output
        return (output.latency_ms + self._settings.offsets_for(output.device).audio_ms) / 1000

    @property
    def _visual_seconds(self) -> float:
        return self._settings.offsets_for(self._studio.output.device).visual_ms / 1000
