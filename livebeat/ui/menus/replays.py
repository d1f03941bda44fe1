"""Past plays, to watch again."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from livebeat.stage.level import Level
from livebeat.stage.modes import MODES
from livebeat.storage.scores import PlayKind, Recording, Summary
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_tag
from livebeat.ui.input import Event
from livebeat.ui.menu import Item, Menu
from livebeat.ui.menus.labels import GRADE_COLORS, counted, percent
from livebeat.ui.menus.page import CONFIRM, MARGIN, Page, Shortcut, Sky, draw_heading
from livebeat.ui.play import PlayScene
from livebeat.ui.recordings import cycles_to_watch, setup_to_watch


@dataclass
class _Row(Item):
    play: Summary
    is_best: bool
    watch: Callable[[Summary], object]

    def activate(self) -> None:
        self.watch(self.play)

    def draw(self, canvas: Canvas, row: FRect, selected: bool) -> None:
        play, y = self.play, row.centery
        color = theme.TEXT if selected else theme.MUTED
        canvas.text(play.grade, (row.left + 46, y), 26, GRADE_COLORS[play.grade], "black", "center")
        canvas.text(play.title, (row.left + 86, y - 9), 17, color, "bold", "midleft", 400)
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(play.played_at)).lstrip("0")
        details = f"{when}  ·  {play.mode.title()}  ·  {counted(play.lanes, 'key')}"
        canvas.text(details, (row.left + 86, y + 12), 12, theme.FAINT, anchor="midleft")
        draw_tag(
            canvas, play.difficulty.upper(), (row.left + 550, y), theme.DIFFICULTIES[play.difficulty], 11, "center"
        )
        if self.is_best or play.kind != PlayKind.SCORED:
            label, tint = ("BEST", theme.TEXT) if self.is_best else (play.kind.upper(), theme.FAINT)
            draw_tag(canvas, label, (row.left + 660, y), tint, 11, "center")
        combo, tint = ("Full combo", theme.GOLD) if play.full_combo else (f"{play.max_combo:,} combo", theme.FAINT)
        canvas.text(combo, (row.right - 320, y), 15, tint, anchor="midright")
        canvas.text(percent(play.accuracy), (row.right - 180, y), 17, color, anchor="midright")
        canvas.text(f"{play.points:,}", (row.right - 24, y), 22, color, "bold", "midright")


class ReplaysScene(Page):
    def __init__(self, app: App, plays: list[Summary]) -> None:
        super().__init__(app)
        self._plays = plays
        self._left_at: float | None = None  # Unix time
        self.menu = Menu([], 60, app.tick, hover_selects=False)
        self._sky = Sky()
        self._loading: tuple[Recording, Future[Level]] | None = None

    def enter(self) -> None:
        if self._left_at is not None:  # a replay may have led to new plays
            self._plays = [play for play in self.app.scores.plays() if play.played_at >= self._left_at] + self._plays
        bests = {best.id for best in self.app.scores.bests().values()}
        self.menu.items = [_Row(play.title, play, play.id in bests, self._load) for play in self._plays]

    def leave(self) -> None:
        self._left_at = time.time()

    def shortcuts(self) -> list[Shortcut]:
        watch = [Shortcut(CONFIRM, "Watch", row.activate)] if (row := self.menu.selected) else []
        return [*watch, *super().shortcuts()]

    def use(self, event: Event) -> bool:
        return self.menu.handle(event)

    def _load(self, play: Summary) -> None:
        if play.mode not in MODES:
            self.app.warn(f"This replay is of a mode that this livebeat lacks: {play.mode}.")
        elif recording := self.app.scores.recording(play):
            load = partial(self.app.studio.load, recording.source, cycles_to_watch(recording))
            self._loading = recording, load(play.lanes, tuple(recording.options["tracks"]), play.mode)

    def update(self, now: float) -> None:
        if self._loading and self._loading[1].done():
            (recording, future), self._loading = self._loading, None
            if error := future.exception():
                self.app.warn(f"This replay's song cannot be loaded: {error}")
            else:
                self.app.push(PlayScene(self.app, setup_to_watch(recording, future.result())))

    def paint(self, canvas: Canvas, now: float) -> None:
        page = canvas.page
        sheet = FRect(page.left + MARGIN, page.top + 100, page.width - 2 * MARGIN, 560)
        self._sky.draw(self.app, canvas, now, (page.right - 200, page.top), [sheet])
        draw_heading(canvas, "Replays", "Loading…" if self._loading else counted(len(self.menu.items), "play"))
        self.menu.draw(canvas, sheet.inflate(-36, -26), now)
        if not self.menu.items:
            canvas.text("Nothing here yet", (page.centerx, page.centery - 30), 30, theme.TEXT, "bold", "center")
            words = "Every level that you play is kept, to watch again."
            canvas.text(words, (page.centerx, page.centery + 14), 17, theme.MUTED, anchor="center")
