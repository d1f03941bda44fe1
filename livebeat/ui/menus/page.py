"""What the menu screens have in common: shortcuts that a key, a pad's button and a click all reach."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import FRect

from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.backdrop import SkyLights, still_sky
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_hints
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.key_names import button_name
from livebeat.ui.menu import Button, Menu
from livebeat.ui.scene import Scene

MARGIN = 40


class Trigger(NamedTuple):
    name: str  # on the key cap
    key: int = 0
    button: str = ""  # none where a gamepad reaches the same through a menu
    command: bool = False
    action: Action | None = None  # in place of the key and the button

    def matches(self, event: Event) -> bool:
        if self.action:
            return event.action is self.action
        if event.kind is Kind.PAD:
            return event.down and not event.repeat and event.button == self.button
        if self.command and event.key > 0x7F:  # a layout with no Latin letters has its shortcuts where a US one does
            return event.command and event.pressed(event.key) and event.scancode == pygame.KSCAN_A + self.key - ord("a")
        return event.pressed(self.key) and event.command == self.command


CONFIRM = Trigger("Enter", button="a", action=Action.CONFIRM)
BACK = Trigger("Esc", button="b", action=Action.BACK)
TAB = Trigger("Tab", pygame.K_TAB, "y")
SIDEWAYS = Trigger("← →", button="← →", action=Action.RIGHT)


class Shortcut(NamedTuple):
    trigger: Trigger
    meaning: str
    act: Callable[[], object]


def row_shortcuts(menu: Menu) -> list[Shortcut]:
    """What works the selected row."""
    row = menu.items[menu.index]
    if isinstance(row, Button):
        return [Shortcut(CONFIRM, "Choose", row.activate)]
    return [Shortcut(SIDEWAYS, "Change", lambda: row.adjust(1))]


class Page(Scene):
    """A subclass lists its `shortcuts`, takes other input in `use`, and draws in `paint`."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._clickable: list[tuple[FRect, Callable[[], object]]] = []

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(BACK, "Back", self.app.pop)]

    def use(self, event: Event) -> bool:
        """Gets the input first, and returns whether it was used."""
        return False

    def paint(self, canvas: Canvas, now: float) -> None:
        raise NotImplementedError

    def clickable(self, area: FRect, act: Callable[[], object]) -> None:
        """Holds for the frame that is being painted. Where two overlap, the later one is on top."""
        self._clickable.append((area, act))

    def handle(self, event: Event) -> bool:
        is_click = event.kind is Kind.CLICK and event.down
        acts = [act for area, act in reversed(self._clickable) if is_click and area.collidepoint(event.pos)]
        if not acts:
            if self.use(event):
                return True
            acts = [shortcut.act for shortcut in self.shortcuts() if shortcut.trigger.matches(event)]
        if acts:
            self._clickable = []
            acts[0]()
        return bool(acts)

    def draw(self, canvas: Canvas, now: float) -> None:
        self._clickable = []
        self.paint(canvas, now)
        pad = self.app.uses_pad
        shown = [each for each in self.shortcuts() if each.meaning and (each.trigger.button or not pad)]
        hints = [(button_name(each.trigger.button) if pad else each.trigger.name, each.meaning) for each in shown]
        for place, shortcut in zip(draw_hints(canvas, hints), shown, strict=True):
            self.clickable(place, shortcut.act)


def draw_heading(canvas: Canvas, title: str, remark: str = "") -> None:
    page = canvas.page
    drawn = canvas.text(title, (page.left + MARGIN, page.top + 56), 34, theme.TEXT, "black", "midleft", 760)
    room = page.right - MARGIN - drawn.right - 20
    canvas.text(remark, (drawn.right + 20, drawn.centery + 5), 17, theme.MUTED, anchor="midleft", max_width=room)


def draw_caption(canvas: Canvas, caption: str, at: tuple[float, float], anchor: str = "midleft") -> FRect:
    return canvas.text(caption.upper(), at, 11, theme.FAINT, "bold", anchor)


class Sky:
    """The backdrop with a screen's panels in it, painted once. No light moves behind them, the heading or the hints."""

    def __init__(self) -> None:
        self._still = Still()
        self._lights: SkyLights | None = None

    def draw(
        self,
        app: App,
        canvas: Canvas,
        now: float,
        center: tuple[float, float],
        panels: Sequence[FRect],
        words: Sequence[FRect] = (),
    ) -> None:
        """`words` are other places to keep the lights from."""
        self._still.draw(canvas, canvas.rect, (center, panels, words), self._paint, center, panels, words)
        if self._lights and not app.settings.reduced_motion:
            self._lights.draw(canvas, app.beat(now))

    def _paint(
        self, canvas: Canvas, whole: FRect, center: tuple[float, float], panels: Sequence[FRect], words: Sequence[FRect]
    ) -> None:
        heading, hints = whole.move_to(height=canvas.page.top + 110), whole.move_to(top=whole.bottom - 56)
        hidden = [*panels, *words, heading, hints]
        self._lights = SkyLights(canvas, center, lambda point: FRect(point, (1, 1)).collidelist(hidden) >= 0)
        canvas.surface.blit(still_sky(canvas.surface.size, center))
        for panel in panels:
            canvas.panel(panel, opacity=0.9)


class Still:
    """An opaque part of a screen, painted again only when its key or its place changes."""

    def __init__(self) -> None:
        self._painted_for: object = None
        self._kept = pygame.Surface((0, 0))

    def draw(self, canvas: Canvas, area: FRect, key: object, paint: Callable[..., object], *details: object) -> None:
        """Calls `paint(canvas, area, *details)` if it must."""
        pixels = canvas.area(area).clip(canvas.surface.get_rect())
        if self._painted_for == (key, pixels):
            canvas.surface.blit(self._kept, pixels)
            return
        paint(canvas, area, *details)
        if self._kept.size != pixels.size:  # fresh memory costs more than the copy
            self._kept = pygame.Surface(pixels.size, 0, canvas.surface)
        self._kept.blit(canvas.surface, (0, 0), pixels)
        self._painted_for = key, pixels
