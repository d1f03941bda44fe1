"""A song that is rewritten while it plays: the one live engine behind the editor, the REPL and a watched file."""

import threading
import time
from collections import deque
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from livebeat.audio.output import State
from livebeat.chart.notes import Difficulty
from livebeat.language.errors import SongError, SongWarning
from livebeat.language.source import Source
from livebeat.rules.score import Score
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import Timeline
from livebeat.schedule.live import Plan, Stretch
from livebeat.schedule.sequencer import by_sample
from livebeat.stage import jam_jobs
from livebeat.stage.jam_jobs import Landing, Outline
from livebeat.stage.performer import drawn_sample, heard_sample
from livebeat.stage.play_along import PlayAlong
from livebeat.stage.playback import cues_between, still_held
from livebeat.stage.studio import Studio
from livebeat.stage.worker import Worker, WorkerError
from livebeat.storage.settings import Settings

AHEAD_SAMPLES = 5 * RATE  # longer than the screen shows, and than a runaway takes to be stopped
KEPT_SAMPLES = 8 * RATE  # of what has been heard, for the piano roll
_PATIENCE_SECONDS = 20.0
_TRIES = 4
_LULL_SECONDS = 0.12  # while a slider's edits come faster than this, what is written ahead is only thrown away


class Outcome(NamedTuple):
    """What came of an evaluation."""

    source: Source
    errors: list[SongError]  # each leaves its track, or the whole song, as it was
    from_sample: int | None = None  # None if nothing changed
    tracks: tuple[str, ...] = ()  # those that play now


class _Edit(NamedTuple):
    source: Source
    outcome: Future[Outcome]
    tries: int = 0


class Jam:
    """Nothing here blocks. Call `update` every frame and `close` at the end.

    Edits go to the studio's worker and the music ahead to another, so that a slow edit never starves the sound.
    Their answers are passed on from the workers' own threads, without waiting for a frame.
    """

    def __init__(self, studio: Studio, settings: Settings) -> None:
        self.on_next_cycle = False  # whether an edit waits for it
        self.running = False
        self.sample = 0.0  # the song time to draw
        self.cues: list[Cue] = []  # from KEPT_SAMPLES ago to what is written; replaced, never changed in place
        self.landing = 0  # the sample from which the last edit applies
        self.faults: deque[SongError] = deque(maxlen=32)  # found in later cycles; take them out to show them
        self.along: PlayAlong | None = None
        self.visible_seconds = 1.5  # how far ahead the lanes show
        self._studio = studio
        self._settings = settings
        self._lock = threading.RLock()
        self._plan = Plan()
        self._sources: list[tuple[int, dict[str, Source]]] = []
        self._edits: deque[_Edit] = deque()
        self._editing: _Edit | None = None
        self._stops = 0
        self._start_is_due = False  # the output is started by `update`, as only one thread may do that
        self._writing = self._is_outrun = False
        self._landed_at = 0.0
        self._writer_has_failed = False
        self._writer = Worker(niceness=5, patience_seconds=_PATIENCE_SECONDS)
        self._writer.submit(jam_jobs.warnings, Source('s("bd")'))  # so that its imports are done by the first edit
        studio.stop_preview()

    @property
    def timeline(self) -> Timeline:
        return self._plan.timeline

    @property
    def bpm(self) -> float:
        return self.timeline.bpm_at(self.sample)

    @property
    def written_sample(self) -> int:
        """How far `cues` reach. Each edit sets this back for a moment."""
        return self._plan.tempo.sample_at(self._plan.written_until)

    @property
    def tracks(self) -> tuple[str, ...]:
        return tuple(self._plan.versions)

    def source_of(self, cue: Cue) -> Source | None:
        """The text that this cue's locations point into."""
        stretches = reversed(self._sources)
        return next((each[cue.track] for begin, each in stretches if begin <= cue.sample and cue.track in each), None)

    def evaluate(self, source: Source) -> Future[Outcome]:
        """Edits apply in order. One that is still waiting can be cancelled, as when a slider has moved on."""
        edit = _Edit(source, Future())
        with self._lock:
            self._edits.append(edit)
            self._next_edit()
        return edit.outcome

    def warnings(self, source: Source) -> Future[list[SongWarning]]:
        return self._studio.background(jam_jobs.warnings, source)

    def outline(self, source: Source) -> Future[Outline]:
        """For a source that has just been evaluated."""
        return self._studio.worker.submit(jam_jobs.outline, source)

    def stop(self) -> None:
        """Tails ring out. The next evaluation starts from cycle 0."""
        with self._lock:
            while self._edits:
                self._edits.pop().outcome.cancel()
            self._stops += 1
            if self.running and not self._start_is_due:
                now = self._now()
                self._studio.output.replace(now, [])
                self.cues = cues_between(self.cues, now - KEPT_SAMPLES, now)
            self.running = self._start_is_due = False
            self._plan = replace(self._plan, versions={})
            self.leave()

    def join(self, difficulty: Difficulty, lanes: int = 4, score: Score | None = None) -> None:
        """Someone starts to play the lanes. From now on an edit lands beyond the notes on screen."""
        with self._lock:
            self.leave()
            from_sample = self._now() + RATE if self.running else 0
            self.along = PlayAlong(self._studio.output, self._settings, difficulty, lanes, from_sample)
            self.along.rules.score = score or Score()

    def leave(self) -> None:
        with self._lock:
            if self.along:
                self.along.performer.unduck()
            self.along = None

    def key(self, key: int, down: bool, wall_time: float) -> None:
        with self._lock:
            if self.along:
                self.along.performer.key(key, down, wall_time if self.running and not self._start_is_due else None)

    def update(self, wall_time: float) -> None:
        output = self._studio.output
        with self._lock:
            if not self.running:
                return
            if self._start_is_due or output.state is State.LOST:
                output.start(now := self._now(), 1.0, still_held(self.cues, now) + self.cues)
                self._start_is_due = False
            self.sample = drawn_sample(output, self._settings, wall_time)
            self._write_ahead()
            if self.along:
                self.along.chart(self._plan, self.cues, self.sample + self.visible_seconds * RATE)
                self.along.performer.judge(heard_sample(output, self._settings, wall_time))

    def close(self) -> None:
        self.stop()
        self._writer.close()

    def _now(self) -> int:
        return round(self.sample if self._start_is_due else self._studio.output.position(time.perf_counter()))

    def _next_edit(self) -> None:
        while self._edits and not self._editing:
            edit = self._edits.popleft()
            if edit.outcome.set_running_or_notify_cancel():
                self._submit(edit)

    def _submit(self, edit: _Edit) -> None:
        self._editing = edit
        if not self.running:
            plan, landing = Plan(), Landing(0)
        else:
            wall_time = time.perf_counter()
            output = self._studio.output
            clock = (wall_time, output.position(wall_time)) if output.is_running and not self._start_is_due else None
            earliest = max(self._now(), self.along.charted_until if self.along else 0)
            plan, landing = self._plan, Landing(earliest, clock, self.on_next_cycle or bool(self.along))
        # The music must not start before its writer has, or it would run out after the first cycle.
        worker = self._studio.worker if self.running else self._writer
        job = worker.submit(jam_jobs.edit, plan, edit.source, landing)
        job.add_done_callback(partial(self._edited, edit, self._stops))

    def _edited(self, edit: _Edit, stops: int, job: Future[Stretch]) -> None:
        with self._lock:
            outcome = Outcome(edit.source, [], None, self.tracks)
            error = None if job.cancelled() else job.exception()
            if error:
                outcome.errors.append(_as_song_error(error, edit.source))
            elif not job.cancelled() and stops == self._stops:
                stretch = job.result()
                if not self._is_too_late(stretch, edit.tries):
                    self._land(stretch)
                    outcome = Outcome(edit.source, list(stretch.faults.values()), stretch.from_sample, self.tracks)
                else:
                    self._submit(edit._replace(tries=edit.tries + 1))
                    return
            self._editing = None
            self._next_edit()
        edit.outcome.set_result(outcome)

    def _is_too_late(self, stretch: Stretch, tries: int) -> bool:
        """The engine joins a late edit in by itself, unless it moves the notes on screen, the tempo or a downbeat."""
        if not self.running:
            return False
        if self.along:
            return stretch.from_sample < self.along.charted_until
        moves_time = not stretch.plan.keeps_the_time_of(self._plan)
        return (moves_time or self.on_next_cycle) and stretch.from_sample < self._now() and tries < _TRIES

    def _land(self, stretch: Stretch) -> None:
        if not self.running:
            self.cues, self._sources = [], []
            self.sample = -self.visible_seconds * RATE if self.along else 0.0
            self.running = self._start_is_due = True
        elif not self._start_is_due:
            self._studio.output.replace(stretch.from_sample, stretch.cues, stretch.unedited(self._plan))
        self.landing, self._landed_at = stretch.from_sample, time.perf_counter()
        self.cues = [cue for cue in self.cues if cue.sample < stretch.from_sample]
        self._sources = [each for each in self._sources if each[0] < stretch.from_sample]
        self._take(stretch)

    def _take(self, stretch: Stretch) -> None:
        self._plan = stretch.plan
        kept_from = self.sample - KEPT_SAMPLES
        self.cues = sorted([cue for cue in self.cues if cue.end_sample >= kept_from] + stretch.cues, key=by_sample)
        self._sources.append((stretch.from_sample, stretch.sources))
        oldest = self.cues[0].sample if self.cues else kept_from
        while len(self._sources) > 1 and self._sources[1][0] <= oldest:
            del self._sources[0]
        self._write_ahead()

    def _write_ahead(self) -> None:
        now, plan = self._now(), self._plan
        due = self.written_sample < now + AHEAD_SAMPLES or plan.grid_is_stale
        waits = self._is_outrun and time.perf_counter() - self._landed_at < _LULL_SECONDS
        if due and not (self._writing or waits):
            self._writing = True
            # After a closed lid the music goes on from where the clock is, not from where the writing stopped.
            caught_up = replace(plan, written_until=max(plan.written_until, int(plan.tempo.cycle_at(now))))
            job = self._writer.submit(jam_jobs.extend, caught_up, now + AHEAD_SAMPLES + RATE // 2, now)
            job.add_done_callback(partial(self._written, plan))

    def _written(self, plan: Plan, job: Future[Stretch]) -> None:
        with self._lock:
            self._writing = False
            if job.cancelled() or not self.running:
                return
            error = job.exception()
            tries_again = isinstance(error, WorkerError) and not self._writer_has_failed  # in a new process
            self._writer_has_failed = error is not None
            self._is_outrun = plan is not self._plan  # by an edit
            if self._is_outrun or tries_again:
                self._write_ahead()
            elif error:
                self.faults.append(_as_song_error(error, next(map(plan.source_of, plan.versions), Source(""))))
                self.stop()
            else:
                stretch = job.result()
                if not self._start_is_due:
                    self._studio.output.send(stretch.cues)
                self.faults += stretch.faults.values()
                self._take(stretch)


def _as_song_error(error: BaseException, source: Source) -> SongError:
    if isinstance(error, SongError):
        return error
    reason = str(error) if isinstance(error, WorkerError) else f"livebeat failed on this song: {error!r}"
    return SongError(reason, source)
