"""Endless lanes: composed sections laid end to end, for as long as the life bar lasts."""

from collections import deque
from concurrent.futures import Future
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from livebeat.chart.generate import make_charts
from livebeat.chart.limits import LIMITS
from livebeat.chart.notes import Chart, Difficulty
from livebeat.rules.lanes import LaneRules
from livebeat.rules.spool import Spool
from livebeat.schedule.level import Schedule
from livebeat.schedule.tempo import Tempo
from livebeat.schedule.ticks import metronome
from livebeat.stage.course import Code, GrowingCourse
from livebeat.stage.note_cues import NoteCues
from livebeat.stage.sections import Sheet, Writer, music_of, shifted_cues, shifted_note, write_next

if TYPE_CHECKING:
    from livebeat.stage.play import Setup
    from livebeat.stage.studio import Studio

_SEAM_SAMPLES = max(limits.lane_gap for limits in LIMITS.values())
_READY_SECTIONS = 2  # besides those on the timeline


class _Laid(NamedTuple):
    sample: int
    title: str
    code: Code
    difficulty: Difficulty


def endless_charts(first: Schedule, lanes: int, tracks: tuple[str, ...]) -> dict[Difficulty, Chart]:
    """They have the first section's rating and no notes. Runs of any seed compete for one best."""
    charts = make_charts(first, lanes, tracks)
    return {each: chart._replace(notes=(), identity=f"endless-{lanes}-{each}") for each, chart in charts.items()}


class _Composed:
    """New sections, made ahead of need. When the next is not ready in time, the last is played again."""

    def __init__(self, setup: Setup, studio: Studio) -> None:
        level = setup.level
        self._worker = studio.worker
        self._writer = Writer(setup.given["seed"], setup.difficulty, level.lanes)
        self._last = self._writer.chart(level.source.text, level.schedule), level.schedule
        self._ready = deque([self._last])
        self._job: Future[tuple[Writer, Sheet, Schedule]] | None = None

    def prepare(self) -> None:
        if self._job and self._job.done() and not self._job.exception():
            self._writer, sheet, music = self._job.result()
            self._ready.append((sheet, music))
            self._job = None
        if self._job is None and len(self._ready) < _READY_SECTIONS:
            self._job = self._worker.submit(write_next, self._writer)

    def take(self) -> tuple[Sheet, Schedule | None]:
        if self._job and self._job.done() and self._job.exception():
            self._job = None  # tried again once a section, not once a frame
        if self._ready:
            self._last = self._ready.popleft()
            return self._last
        sheet, music = self._last
        # Its first notes were not charted to follow its last ones.
        return sheet._replace(notes=[note for note in sheet.notes if note.sample >= _SEAM_SAMPLES]), music


class _Recorded:
    """A replay's sections. Their notes are always in time; music that is not gives way to a metronome."""

    def __init__(self, setup: Setup, studio: Studio) -> None:
        self._worker = studio.worker
        self._packed = iter(setup.given["sheets"])
        self._first: tuple[Sheet, Schedule] | None = Sheet.unpack(next(self._packed)), setup.level.schedule
        self._coming: deque[tuple[Sheet, Future[Schedule]]] = deque()

    def prepare(self) -> None:
        while len(self._coming) < _READY_SECTIONS and (packed := next(self._packed, None)):
            sheet = Sheet.unpack(packed)
            self._coming.append((sheet, self._worker.submit(music_of, sheet.text)))

    def take(self) -> tuple[Sheet, Schedule | None] | None:
        if first := self._first:
            self._first = None
            return first
        if not self._coming:
            return None
        sheet, job = self._coming.popleft()
        return sheet, None if job.cancel() or not job.done() or job.exception() else job.result()


class EndlessCourse(GrowingCourse):
    """The level is the first section of the seed that the setup gives."""

    rules: LaneRules

    def __init__(self, setup: Setup, studio: Studio) -> None:
        first = setup.level.schedule
        schedule = replace(first, tempo=Tempo(first.tempo.cps_at(0)), cues=[])
        super().__init__(LaneRules(), schedule, setup.level.source.text)
        self.note_cues = self._note_cues = NoteCues()
        self._seed = setup.given["seed"]
        self._sheets = Spool()  # packed, one to a line
        self._supply = (_Recorded if setup.watching else _Composed)(setup, studio)
        self._laid: deque[_Laid] = deque(maxlen=3)
        self._cycle = 0  # where the next section begins
        self.update(0)

    @property
    def kept(self) -> dict[str, Any]:
        return {"seed": self._seed, "sheets": bytes(self._sheets).decode().splitlines()}

    def update(self, sample: int) -> None:
        self._supply.prepare()
        super().update(sample)
        heard = next((laid for laid in reversed(self._laid) if laid.sample <= sample), self._laid[0])
        if heard.code is not self.code:
            self.code, self.schedule = heard.code, replace(self.schedule, title=heard.title)
            self.difficulty = heard.difficulty

    def write(self) -> bool:
        if (taken := self._supply.take()) is None:
            self.end_sample = self.written_until
            return False
        (sheet, music), schedule, begin, cycle = taken, self.schedule, self.written_until, self._cycle
        schedule.tempo.change(cycle, sheet.cps)
        self._cycle += sheet.cycles
        self.written_until = schedule.tempo.sample_at(self._cycle)
        beats = (round(each * schedule.grid.beats_per_cycle) for each in (cycle, self._cycle))
        cues = shifted_cues(music.cues, begin, cycle) if music else metronome(schedule, range(*beats))
        schedule.cues.extend(cues)
        self.rules.add(
            shifted_note(note, begin)._replace(
                cue=self._note_cues.keep(cues[note.cue]) if music and note.cue < len(cues) else -1
            )
            for note in sheet.notes
        )
        self._laid.append(
            _Laid(begin, music.title if music else schedule.title, Code(sheet.text, cues), sheet.difficulty)
        )
        self._sheets.append(f"{sheet.pack()}\n".encode())
        return True
