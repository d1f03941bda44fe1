"""The way into endless lanes: the choice of where to start, while the first section is composed and heard."""

import secrets
from functools import partial

from pygame import FRect

from livebeat.chart.notes import Difficulty
from livebeat.compose.endless import section
from livebeat.stage.play import Setup
from livebeat.stage.sections import section_source
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Event
from livebeat.ui.menu import Button, Menu
from livebeat.ui.menus.audition import Audition
from livebeat.ui.menus.page import CONFIRM, MARGIN, Page, Shortcut, Sky, draw_heading
from livebeat.ui.play import PlayScene

_MODE = "endless"


class EndlessScene(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._sky = Sky()
        self._chosen: Difficulty | None = None
        self.menu = Menu([], 56, app.tick)

    def enter(self) -> None:
        """Each visit has new music."""
        app, seed = self.app, secrets.randbits(32)
        self._seed, self._chosen = seed, None
        self.audition = Audition(app.studio, lambda: section_source(section(seed, 0)), app.settings.lanes, mode=_MODE)
        bests = {
            best.difficulty: f"best {best.points:,}"
            for best in app.scores.bests().values()
            if (best.mode, best.lanes) == (_MODE, app.settings.lanes)
        }
        self.menu.items = [
            Button(f"Start on {each}", partial(self._choose, each), bests.get(each, "")) for each in Difficulty
        ]
        self.menu.index = list(Difficulty).index(Difficulty(app.settings.difficulty))

    def _choose(self, difficulty: Difficulty) -> None:
        self._chosen, self.app.settings.difficulty = difficulty, difficulty.value

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(CONFIRM, "Play", self.menu.items[self.menu.index].activate), *super().shortcuts()]

    def use(self, event: Event) -> bool:
        return self.menu.handle(event)

    def update(self, now: float) -> None:
        audition = self.audition
        audition.update(now)
        audition.keep_playing()
        if audition.error:
            self.app.warn(f"The music cannot be made: {audition.error}")
            self.app.pop()
        elif self._chosen and audition.ready:
            self.app.push(PlayScene(self.app, Setup(audition.ready, self._chosen, given={"seed": self._seed})))

    def paint(self, canvas: Canvas, now: float) -> None:
        page = canvas.page
        card = FRect(page.left + 660, page.top + 120, 540, 470)
        self._sky.draw(self.app, canvas, now, card.center, [card], [card.move_to(left=page.left + 20)])
        draw_heading(canvas, "Endless", "" if self.audition.ready else "Composing…")
        words = (
            "Music that is written as you play it. It moves through styles and keys, "
            "and gets faster and harder until your life bar is empty."
        )
        canvas.paragraph(words, (page.left + MARGIN + 12, page.top + 150), 480, 20)
        self.menu.draw(canvas, (page.left + MARGIN, page.top + 300, 440, 240), now)
        self.audition.draw_code(canvas, card.inflate(-32, -32), self.app.settings.reduced_motion)
