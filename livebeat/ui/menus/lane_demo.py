"""The real highway with no song behind it, for trying keys and scroll speed, and for a silent beat."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pygame import FRect

from livebeat.chart.notes import Note
from livebeat.rules.judging import HITS, Input, Judgement
from livebeat.rules.lanes import LaneRules
from livebeat.rules.score import Score
from livebeat.schedule.cue import RATE
from livebeat.schedule.grid import Grid
from livebeat.schedule.level import Timeline
from livebeat.schedule.tempo import Tempo
from livebeat.ui import hud
from livebeat.ui.app import App
from livebeat.ui.backdrop import still_sky
from livebeat.ui.canvas import Canvas
from livebeat.ui.controls import Controls
from livebeat.ui.input import Event
from livebeat.ui.views.lanes import LanesView
from livebeat.ui.views.view import Moment, recent_verdicts

_IDLE_SECONDS = 3  # after the player's last key, the demo plays itself again
_AHEAD_SECONDS = 4  # further than is in view at the slowest scroll speed


class Loop(NamedTuple):
    lanes: int
    beat_seconds: float
    beats: int
    notes: Sequence[tuple[int, int, int]]  # beat, length in beats, lane


def staircase(lanes: int) -> Loop:
    """A tap in each lane, then a hold."""
    return Loop(lanes, 0.6, lanes + 4, [*((lane, 0, lane) for lane in range(lanes)), (lanes + 1, 2, lanes // 3)])


class LaneDemo:
    """Its song time is wall time, so that the loop's beats are whole multiples of their length on that clock."""

    def __init__(self, app: App, loop: Loop, plays_itself: bool = True) -> None:
        self.keys_down: set[int] = set()
        self.controls = Controls(app, loop.lanes)
        self._app = app
        self._loop = loop
        self._timeline = Timeline(Tempo(1 / loop.beat_seconds), Grid(Fraction(1), loop.beats))
        self._rules = LaneRules()
        self._plays_itself = plays_itself
        self._player_until = 0.0  # wall time
        self._next_lap = self._judged_until = 0
        self._painted: tuple[object, Canvas, LanesView] | None = None

    def handle(self, event: Event) -> list[int]:
        """Judges a lane's key. Returns the lanes that the event pressed."""
        changes = self.controls.changes(event)
        if changes and event.time > self._player_until:
            self.keys_down.clear()
            self._rules.score = Score()
        for lane, down in changes:
            self._player_until = event.time + _IDLE_SECONDS
            self._press(Input(max(round(event.time * RATE), self._judged_until), lane, down))
        return [lane for lane, down in changes if down]

    def draw(
        self,
        canvas: Canvas,
        area: FRect,
        now: float,
        names: Sequence[str] = (),
        lit: set[int] | None = None,
        panels: Sequence[FRect] = (),
    ) -> None:
        """Covers the canvas with the sky and the panels, and draws the highway in `area`."""
        self._advance(now)
        settings = self._app.settings
        look = canvas.surface.size, tuple(area), settings.scroll_up
        if self._painted is None or self._painted[0] != look:
            still = Canvas(canvas.surface.size)
            view = LanesView(still, area, self._loop.lanes, settings)
            still.surface.blit(still_sky(canvas.surface.size, (area.centerx, area.height * 0.2)))
            view.paint(still)
            for panel in panels:
                still.panel(panel, opacity=0.9)
            self._painted = look, still, view
        _, still, view = self._painted
        # Nobody has to play here, so a note that is let by is no miss.
        recent = [
            each for each in recent_verdicts(self._rules, now * RATE) if each[1].judgement in (*HITS, Judgement.HELD)
        ]
        moment = Moment(
            now * RATE,
            self._timeline,
            (),
            self._rules,
            self.keys_down if lit is None else lit,
            names or self.controls.names,
            recent,
        )
        canvas.surface.blit(still.surface)
        view.draw(canvas, moment)
        if now < self._player_until:
            hud.draw_judgement(canvas, view.anchors.judgement, moment, settings.reduced_motion)

    def _press(self, key_input: Input) -> None:
        (self.keys_down.add if key_input.down else self.keys_down.discard)(key_input.key)
        self._rules.feed(key_input)

    def _advance(self, now: float) -> None:
        loop, at = self._loop, self._timeline.sample_of_beat
        lap_seconds = loop.beats * loop.beat_seconds
        until_lap = int((now + _AHEAD_SECONDS) / lap_seconds) + 1
        for lap in range(max(self._next_lap, int(now / lap_seconds)), until_lap):
            notes = ((lap * loop.beats + beat, length, lane) for beat, length, lane in loop.notes)
            self._rules.add(
                Note(at(beat), at(beat + long) if long else None, lane, "", 0) for beat, long, lane in notes
            )
        self._next_lap = until_lap
        if self._plays_itself and now > self._player_until:
            for key_input in self._rules.solution(max(self._judged_until, round(now * RATE) - RATE), round(now * RATE)):
                self._press(key_input)
        self._judged_until = round(now * RATE)
        self._rules.advance(self._judged_until)
