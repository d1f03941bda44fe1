"""Choosing what to practise: a stretch of bars or phrases, a speed, a loop and a metronome."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from pygame import FRect

from livebeat.schedule.cue import RATE
from livebeat.stage.modes import MODES
from livebeat.stage.play import Practice, Setup
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_tag
from livebeat.ui.input import Event, Kind
from livebeat.ui.menu import Button, Menu, Slider, toggle
from livebeat.ui.menus.page import CONFIRM, MARGIN, Page, Shortcut, Sky, draw_caption, draw_heading
from livebeat.ui.motion import clamp
from livebeat.ui.play import PlayScene
from livebeat.wording import clock

SPEEDS = (0.5, 1.5)
_AROUND = {"bar": (2, 1), "phrase": (1, 0)}  # so many before and after the one in which the player asked to practise
_MOST_COLUMNS = 128


class PracticeScene(Page):
    def __init__(self, app: App, setup: Setup, around_sample: float | None = None) -> None:
        super().__init__(app)
        self._setup = replace(setup, practice=None, autoplay=False, watching=None, watch_until=None)
        course = MODES[setup.mode].course(self._setup, app.studio)
        self._unit, self._edges = course.unit, course.unit_edges()
        self._units = len(self._edges) - 1
        self.first, self.last = 1, self._units  # counted from 1, both included
        if around_sample is not None:
            unit, (before, after) = bisect_right(self._edges, around_sample), _AROUND[self._unit]
            self._choose(unit - before, unit + after)
        self._options = Practice(loop=True, speed=setup.part.speed)
        unit_beats = max(round(course.schedule.beat_at(self._edges[-1]) / self._units), 1)
        self._columns = min(self._units * unit_beats, _MOST_COLUMNS)
        edge_columns = np.linspace(0, self._columns, len(self._edges))
        self._density = Counter(
            map(int, np.interp([note.sample + 1 for note in setup.chart.notes], self._edges, edge_columns))
        )
        scored = replace(self._setup, speed=1.0)
        self._sky = Sky()
        self._map = FRect()
        self._dragged_from: int | None = None
        self.menu = Menu(
            [
                Button("Start", self.start),
                Slider(f"From {self._unit}", 1, self._units, 1, lambda: self.first, self._choose_first),
                Slider(f"To {self._unit}", 1, self._units, 1, lambda: self.last, self._choose_last),
                Slider("Speed", *SPEEDS, 0.05, *self._option("speed"), "{:.0%}".format),
                toggle("Loop", *self._option("loop")),
                toggle("Metronome", *self._option("metronome")),
                Button("Play the whole song for a score", lambda: app.replace(PlayScene(app, scored))),
            ],
            46,
            app.tick,
        )

    def _choose(self, first: float, last: float) -> None:
        self.first, self.last = sorted(int(clamp(unit, 1, self._units)) for unit in (first, last))

    def _choose_first(self, unit: float) -> None:
        self._choose(unit, max(unit, self.last))

    def _choose_last(self, unit: float) -> None:
        self._choose(min(unit, self.first), unit)

    def _option(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        """Its getter and its setter."""

        def change(value: Any) -> None:
            self._options = replace(self._options, **{name: value})

        return lambda: getattr(self._options, name), change

    def _section(self) -> tuple[int, int]:
        return self._edges[self.first - 1], self._edges[self.last]

    def start(self) -> None:
        start, end = self._section()
        practice = replace(self._options, start_sample=start, end_sample=end)
        self.app.push(PlayScene(self.app, replace(self._setup, practice=practice)))

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(CONFIRM, "Choose", self.menu.items[self.menu.index].activate), *super().shortcuts()]

    def use(self, event: Event) -> bool:
        if event.kind in (Kind.CLICK, Kind.POINT) and self._map:
            unit = math.floor((event.pos[0] - self._map.left) / self._map.width * self._units) + 1
            if event.kind is Kind.CLICK:
                self._dragged_from = unit if event.down and self._map.inflate(20, 40).collidepoint(event.pos) else None
            if self._dragged_from is not None:
                self._choose(self._dragged_from, unit)
                return True
        return self.menu.handle(event)

    def paint(self, canvas: Canvas, now: float) -> None:
        page, difficulty = canvas.page, self._setup.difficulty
        card = FRect(page.left + MARGIN, page.top + 100, page.width - 2 * MARGIN, 190)
        sheet = FRect(page.centerx - 330, card.bottom + 16, 660, 356)
        self._sky.draw(self.app, canvas, now, sheet.center, [card, sheet])
        draw_heading(canvas, "Practice", self._setup.level.schedule.title)
        draw_caption(canvas, f"Drag to mark the {self._unit}s", (card.left + 28, card.top + 22))
        draw_tag(
            canvas, difficulty.upper(), (card.right - 28, card.top + 22), theme.DIFFICULTIES[difficulty], 11, "midright"
        )
        self._map = FRect(card.left + 28, card.top + 52, card.width - 56, 92)
        self._draw_map(canvas)
        self.menu.draw(canvas, sheet.inflate(-40, -36), now)

    def _draw_map(self, canvas: Canvas) -> None:
        """The chart's notes over the song, with the chosen section lit."""
        area = self._map
        left, right = (area.left + area.width * unit / self._units for unit in (self.first - 1, self.last))
        canvas.panel((left, area.top - 10, right - left, area.height + 20), theme.ACCENT, theme.ACCENT, 6, 0.08)
        step, most = area.width / self._columns, max(self._density.values(), default=1)
        for column in range(self._columns):
            x, height = area.left + (column + 0.5) * step, max(3, area.height * self._density[column] / most)
            width = min(step * 0.6, 10)
            color = theme.ACCENT if left <= x <= right else theme.LINE
            canvas.pill((x - width / 2, area.centery - height / 2, width, height), color)
        start, end = self._section()
        span = f"{clock(start / RATE)} to {clock(end / RATE)}"
        x = clamp((left + right) / 2, area.left + 50, area.right - 50)
        canvas.text(span, (x, area.bottom + 28), 13, theme.TEXT, "mono", "center")
