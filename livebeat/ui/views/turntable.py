"""A record under its tone arm: where its grooves run, and the parts of it that are painted once."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from livebeat.ui import sprites, text, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.theme import Color

# In radii of the record.
_LABEL, _RIM, _PLATTER = 0.29, 0.965, 1.045
_PLAYED_SHARE = 0.61
_ARM = ((0.9, 0.96), (1.02, 0.5), (1.01, 0.16), (0.985, 0.0))  # from the pivot to the head
_WIDEST_GROOVE = 68
_SHEEN_ANGLE = -2.25
_STROBE_DOTS = 48
_STEEL, _VINYL = (196, 200, 226), (9, 8, 15)


@lru_cache(maxsize=1)
def _label_prints(title: str, radius: int) -> list[pygame.Surface]:
    """At each degree of a quarter turn. Turning by right angles is cheap enough for every frame."""
    width, size = round(radius * 1.5), round(radius * 0.26)
    size = max(min(size, size * width // max(text.width(title, "black", size), 1) - 1), radius // 9, 1)
    label = pygame.Surface((width, radius), pygame.SRCALPHA)
    for line, font, pixels, y in (title, "black", size, 0.22), ("livebeat · 33⅓", "bold", radius // 7 + 1, 0.76):
        words = text.render(text.shorten(line, font, pixels, width), font, pixels, theme.INK)
        label.blit(words, words.get_rect(center=(width / 2, radius * y)))
    return [pygame.transform.rotozoom(label, degrees, 1) for degrees in range(90)]


class Turntable:
    """An `angle` is how far the record has yet to turn to bring a place to the needle, in radians.

    With `side` 1 the record turns clockwise to a needle on its right; -1 is the mirror image. Either way notes come
    down to the needle, and `lanes` lie there from left to right.
    """

    def __init__(
        self, canvas: Canvas, center: tuple[float, float], radius: float, side: int, lanes: range, label: Color
    ) -> None:
        self.center, self.radius, self.side, self.lanes = center, radius, side, lanes
        self.groove_width = min(radius * _PLAYED_SHARE / len(lanes), _WIDEST_GROOVE)
        self.outer = radius * _RIM
        self.inner = self.outer - self.groove_width * len(lanes)
        self._label_color = label
        self._arm = self._paint_arm(canvas)

    def groove(self, lane: int) -> float:
        """The radius of its middle."""
        return self.inner + (self.lanes[:: self.side].index(lane) + 0.5) * self.groove_width

    def point(self, radius: float, angle: float = 0) -> tuple[float, float]:
        return self.center[0] + self.side * radius * math.cos(angle), self.center[1] - radius * math.sin(angle)

    def paint(self, canvas: Canvas, colors: list[Color]) -> None:
        canvas.circle(self.center, self.radius * _PLATTER, theme.mix(theme.INK, _STEEL, 0.16))
        canvas.circle(self.center, self.radius * _PLATTER, theme.mix(theme.INK, _STEEL, 0.42), 1)
        canvas.circle(self.center, self.radius, _VINYL)
        size = canvas.pixels(2 * self.radius)
        axis = (np.arange(size, dtype=np.float32) + 0.5 - size / 2) / canvas.scale
        radius, angle = np.hypot(axis[:, None], axis[None, :]), np.arctan2(axis[None, :], axis[:, None])
        canvas.add(sprites.light((150, 150, 205), self._sheen(radius, angle, canvas.scale)), self.center)
        before_needle = -np.arctan2(axis[None, :], self.side * axis[:, None]) % math.tau
        approach = 0.035 + 0.13 * np.exp(-before_needle / 0.7)
        for lane in self.lanes:
            inside = self.groove_width / 2 - 2 - np.abs(radius - self.groove(lane))
            band = sprites.coverage(-inside * canvas.scale) * (approach + 0.1 * np.exp(-np.abs(inside) / 1.2))
            canvas.add(sprites.light(colors[lane], band), self.center)
        canvas.circle(self.center, self.radius * _LABEL, self._label_color)
        for share, width in (0.93, 1.5), (0.42, 1):
            canvas.circle(self.center, self.radius * _LABEL * share, theme.INK, width, 0.3)

    def _sheen(self, radius: sprites.Field, angle: sprites.Field, scale: float) -> sprites.Field:
        """Grooves throw light back in two opposite wedges, which stand still while the record turns."""
        cuts = np.random.default_rng(33).random(2048)
        grain = np.interp(radius * scale / 1.4, np.arange(len(cuts)), cuts).astype(np.float32)
        gaps = np.abs((radius - self.outer) / self.groove_width % 1 - 0.5) > 0.5 - 2 / self.groove_width
        cut = (radius > self.radius * (_LABEL + 0.06)) & (radius < self.outer) & ~gaps
        facing = np.cos(angle - _SHEEN_ANGLE) ** 2
        wedges = 0.5 * facing**22 + 0.16 * facing**3 + 0.07 * (1 - facing) ** 14 + 0.035
        lip = 0.25 * np.exp(-(((radius - self.radius + 2.5) / 1.2) ** 2)) * (0.35 + facing)
        lit: sprites.Field = wedges * np.where(cut, 0.4 + 0.75 * grain, 0.22) + lip
        return lit * sprites.coverage((radius - self.radius) * scale)

    def draw_spin(self, canvas: Canvas, turned: float, title: str) -> None:
        """What shows that it turns: the print on the label, and the dots on the platter's edge."""
        quarters, degrees = divmod(round(-self.side * math.degrees(turned)) % 360, 90)
        label = _label_prints(title, canvas.pixels(self.radius * _LABEL))[degrees]
        canvas.blit(pygame.transform.rotate(label, 90 * quarters), self.center, "center")
        canvas.circle(self.center, self.radius * 0.02, _STEEL)
        dot, rim = sprites.disc(canvas.pixels(self.radius * 0.014), _STEEL, 0), self.radius * (1 + _PLATTER) / 2
        places = (self.point(rim, math.tau * step / _STROBE_DOTS - turned) for step in range(_STROBE_DOTS))
        half, scale = dot.width / 2, canvas.scale
        canvas.surface.fblits([(dot, (x * scale - half, y * scale - half)) for x, y in places])

    def draw_arm(self, canvas: Canvas) -> None:
        canvas.surface.blit(*self._arm)

    def _paint_arm(self, canvas: Canvas) -> tuple[pygame.Surface, pygame.Rect]:
        """Its head is a bar across all the grooves. It comes from below, where it hides no note."""
        layer = Canvas(canvas.surface.size)
        layer.surface = pygame.Surface(canvas.surface.size, pygame.SRCALPHA)
        unit, (x, y) = self.radius / 100, self.center
        joints = [(x + self.side * self.radius * across, y + self.radius * down) for across, down in _ARM]
        pivot, dark = pygame.Vector2(joints[0]), theme.mix(theme.INK, _STEEL, 0.2)
        layer.circle(pivot, 12 * unit, dark)
        layer.circle(pivot, 12 * unit, theme.mix(theme.INK, _STEEL, 0.5), 1.5)
        weight = pivot.move_towards(joints[1], -13 * unit)
        for width, color in (4.4, theme.INK), (3, theme.mix(theme.INK, _STEEL, 0.62)), (1, _STEEL):
            for start, end in pairwise([(weight.x, weight.y), *joints]):
                layer.line(start, end, color, width * unit)
                layer.circle(end, width * unit / 2, color)
        for at, radius in (weight, 5.5), (pivot, 5):
            layer.circle(at, radius * unit, theme.mix(theme.INK, _STEEL, 0.55))
            layer.circle(at, radius * unit, _STEEL, 1)
        layer.circle(pivot, 1.6 * unit, dark)
        left, right = sorted(self.point(radius)[0] for radius in (self.inner - 5, self.outer + 2 * unit))
        layer.pill((left, y - 1.5, right - left, 3), _STEEL)
        head = pygame.FRect(0, 0, 5.5 * unit, 13 * unit).move_to(
            center=(joints[-1][0] + self.side * unit, y + 2 * unit)
        )
        layer.panel(head, dark, _STEEL, 3, 1)
        bounds = layer.surface.get_bounding_rect()
        arm = layer.surface.subsurface(bounds).copy()
        arm.set_alpha(255, pygame.RLEACCEL)  # most of it is clear, which this skips
        return arm, bounds
