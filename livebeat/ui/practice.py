"""Choosing what to practise: a stretch of bars, a speed, a loop and a metronome."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pygame import FRect

from livebeat.schedule.cue import RATE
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

_SPEEDS = (0.5, 1.5)
_BARS_BEFORE, _BARS_AFTER = 2, 1  # around the bar in which the player asked to practise
_MOST_COLUMNS = 128


class PracticeScene(Page):
    def __init__(self, app: App, setup: Setup, around_sample: float | None = None) -> None:
        super().__init__(app)
        self._setup = replace(setup, practice=None, autoplay=False, watching=None, watch_until=None)
        self._schedule = setup.level.schedule
        self._bars = max(1, math.ceil(self._bar_at(self._schedule.end_sample) - 1e-3))
        self.first, self.last = 1, self._bars  # counted from 1, both included
        if around_sample is not None:
            bar = math.floor(self._bar_at(around_sample)) + 1
            self._choose(bar - _BARS_BEFORE, bar + _BARS_AFTER)
        self._options = Practice(loop=True)
        self._columns = min(self._bars * self._schedule.grid.beats_per_bar, _MOST_COLUMNS)
        notes = setup.level.charts[setup.difficulty].notes
        self._density = Counter(int(self._bar_at(note.sample + 1) / self._bars * self._columns) for note in notes)
        self._sky = Sky()
        self._map = FRect()
        self._dragged_from: int | None = None
        self.menu = Menu(
            [
                Button("Start", self.start),
                Slider("From bar", 1, self._bars, 1, lambda: self.first, self._choose_first),
                Slider("To bar", 1, self._bars, 1, lambda: self.last, self._choose_last),
                Slider("Speed", *_SPEEDS, 0.05, *self._option("speed"), "{:.0%}".format),
                toggle("Loop", *self._option("loop")),
                toggle("Metronome", *self._option("metronome")),
                Button("Play the whole song for a score", lambda: app.replace(PlayScene(app, self._setup))),
            ],
            46,
            app.tick,
        )

    def _bar_at(self, sample: float) -> float:
        return self._schedule.beat_at(sample) / self._schedule.grid.beats_per_bar

    def _choose(self, first: float, last: float) -> None:
        self.first, self.last = sorted(int(clamp(bar, 1, self._bars)) for bar in (first, last))

    def _choose_first(self, bar: float) -> None:
        self._choose(bar, max(bar, self.last))

    def _choose_last(self, bar: float) -> None:
        self._choose(min(bar, self.first), bar)

    def _option(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        """Its getter and its setter."""

        def change(value: Any) -> None:
            self._options = replace(self._options, **{name: value})

        return lambda: getattr(self._options, name), change

    def _section(self) -> tuple[int, int]:
        per_bar = self._schedule.grid.beats_per_bar
        start, end = (self._schedule.sample_of_beat(bar * per_bar) for bar in (self.first - 1, self.last))
        return start, min(end, self._schedule.end_sample)

    def start(self) -> None:
        start, end = self._section()
        practice = replace(self._options, start_sample=start, end_sample=end)
        self.app.push(PlayScene(self.app, replace(self._setup, practice=practice)))

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(CONFIRM, "Choose", self.menu.items[self.menu.index].activate), *super().shortcuts()]

    def use(self, event: Event) -> bool:
        if event.kind in (Kind.CLICK, Kind.POINT) and self._map:
            bar = math.floor((event.pos[0] - self._map.left) / self._map.width * self._bars) + 1
            if event.kind is Kind.CLICK:
                self._dragged_from = bar if event.down and self._map.inflate(20, 40).collidepoint(event.pos) else None
            if self._dragged_from is not None:
                self._choose(self._dragged_from, bar)
                return True
        return self.menu.handle(event)

    def paint(self, canvas: Canvas, now: float) -> None:
        page, difficulty = canvas.page, self._setup.difficulty
        card = FRect(page.left + MARGIN, page.top + 100, page.width - 2 * MARGIN, 190)
        sheet = FRect(page.centerx - 330, card.bottom + 16, 660, 356)
        self._sky.draw(self.app, canvas, now, sheet.center, [card, sheet])
        draw_heading(canvas, "Practice", self._schedule.title)
        draw_caption(canvas, "Drag to mark the bars", (card.left + 28, card.top + 22))
        draw_tag(
            canvas, difficulty.upper(), (card.right - 28, card.top + 22), theme.DIFFICULTIES[difficulty], 11, "midright"
        )
        self._map = FRect(card.left + 28, card.top + 52, card.width - 56, 92)
        self._draw_map(canvas)
        self.menu.draw(canvas, sheet.inflate(-40, -36), now)

    def _draw_map(self, canvas: Canvas) -> None:
        """The chart's notes over the song, with the chosen bars lit."""
        area = self._map
        left, right = (area.left + area.width * bar / self._bars for bar in (self.first - 1, self.last))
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
