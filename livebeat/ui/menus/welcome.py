"""The first run: it teaches the keys, and then offers calibration."""

from collections.abc import Callable

from pygame import FRect

from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Event
from livebeat.ui.menu import Button, Menu
from livebeat.ui.menus.calibration import CalibrationScene
from livebeat.ui.menus.lane_demo import LaneDemo, staircase
from livebeat.ui.menus.logo import draw_logo
from livebeat.ui.menus.page import BACK, CONFIRM, Page, Shortcut
from livebeat.ui.scene import Scene

_LANES = 4
_LESSONS = (
    ("Tap", "a lane's key as its note meets the line."),
    ("Hold", "the key through a long note."),
    ("Listen", "for each note: it is a sound in the song."),
)


class WelcomeScene(Page):
    def __init__(self, app: App, then: Callable[[App], Scene]) -> None:
        super().__init__(app)
        self.tried: set[int] = set()
        self.offering = False
        self._then = then
        self._demo = LaneDemo(app, staircase(_LANES))
        choices = [Button("Calibrate", self._calibrate, "about 30 seconds"), Button("Not now", self._finish)]
        self._menu = Menu(choices, 56, app.tick)

    def shortcuts(self) -> list[Shortcut]:
        if self.offering:
            return [Shortcut(BACK, "Skip", self._finish)]
        return [Shortcut(CONFIRM, "Continue", self._offer), Shortcut(BACK, "", self._finish)]

    def use(self, event: Event) -> bool:
        if self.offering:
            return self._menu.handle(event)
        for lane in self._demo.handle(event):
            self.tried.add(lane)
            self.app.tick()
        return self._demo.controls.binds(event)

    def _offer(self) -> None:
        self.offering = True
        self._demo.keys_down.clear()

    def _finish(self) -> None:
        self.app.settings.introduced = True
        self.app.apply_settings()
        self.app.replace(self._then(self.app))

    def _calibrate(self) -> None:
        self._finish()
        self.app.push(CalibrationScene(self.app))

    def paint(self, canvas: Canvas, now: float) -> None:
        page = canvas.page
        self._demo.draw(canvas, canvas.rect.move_to(width=520, left=page.left + 700), now)
        left = page.left + 100
        draw_logo(canvas, (left, page.top + 130), 50, now * 2, self.app.settings.reduced_motion)
        if self.offering:
            self._paint_offer(canvas, left, page.top + 230, now)
        else:
            self._paint_lesson(canvas, left, page.top + 230, self._demo.controls.names)

    def _paint_lesson(self, canvas: Canvas, left: float, top: float, names: list[str]) -> None:
        canvas.text("How to play", (left, top), 38, theme.TEXT, "black", "midleft")
        for index, (verb, rest) in enumerate(_LESSONS):
            word = canvas.text(verb, (left, top + 62 + 38 * index), 20, theme.ACCENT, "bold", "midleft")
            canvas.text(rest, (word.right + 6, word.centery), 20, theme.MUTED, anchor="midleft")
        done = len(self.tried) == _LANES
        prompt = (
            "Now hit a few notes, and go on when you like."
            if done
            else "Rest a finger on each of these, and press them:"
        )
        canvas.text(prompt, (left, top + 214), 20, theme.GOOD if done else theme.TEXT, "bold", "midleft")
        for lane, name in enumerate(names):
            cap, tried = FRect(left + 88 * lane + 20 * (lane >= 2), top + 248, 76, 76), lane in self.tried
            color = theme.lane_color(lane, _LANES)
            canvas.halo(cap, color, 0.3 * tried)
            canvas.panel(cap, color if tried else theme.RAISED, color, opacity=1, border_width=2)
            canvas.text(name, cap.center, 30, theme.INK if tried else theme.TEXT, "black", "center", 68)
        remark = "The arrow keys and a gamepad work too. Change any of them in Settings."
        canvas.text(remark, (left, top + 360), 15, theme.FAINT, anchor="midleft")

    def _paint_offer(self, canvas: Canvas, left: float, top: float, now: float) -> None:
        canvas.text("Get in sync", (left, top), 38, theme.TEXT, "black", "midleft")
        words = (
            "Speakers and screens run a little late, and Bluetooth headphones a lot. "
            "Tap along for a moment, and livebeat makes up for yours. You can also do this later, in Settings."
        )
        canvas.paragraph(words, (left, top + 48), 520, 20)
        self._menu.draw(canvas, (left, top + 200, 400, 112), now)
