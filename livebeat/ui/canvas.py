"""Drawing in layout units, crisp at any size: the screen is at least 1280 by 720 units, and more along one side."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pygame
from pygame import FRect
from pygame.typing import Point, RectLike

from livebeat.ui import sprites, text, theme
from livebeat.ui.theme import Color

LAYOUT_SIZE = (1280, 720)
_MOST_KEPT_GLOW_PIXELS = 96 * 96  # tinting a larger one anew costs a frame less than finding memory for each tint


@lru_cache(maxsize=1024)
def _glow(
    radius: float | tuple[float, float], scale: float, color: Color, step: int
) -> tuple[pygame.Surface | None, int, int]:
    """The light if it is small, and its size."""
    width, height = (
        max(1, round(2 * each * scale)) for each in (radius if isinstance(radius, tuple) else [radius] * 2)
    )
    return sprites.glow(width, height, color, step) if width * height <= _MOST_KEPT_GLOW_PIXELS else None, width, height


class Canvas:
    """An `anchor` is the name of a point of a pygame rect: "topleft", "center", "midright"..."""

    def __init__(self, size: tuple[int, int], scale: float | None = None) -> None:
        """Without a scale it is a whole screen."""
        self.surface = pygame.Surface(size, 0, 32)
        self.scale = scale or min(size[0] / LAYOUT_SIZE[0], size[1] / LAYOUT_SIZE[1])  # pixels in a unit
        self.width, self.height = size[0] / self.scale, size[1] / self.scale

    @property
    def rect(self) -> FRect:
        return FRect(0, 0, self.width, self.height)

    @property
    def page(self) -> FRect:
        """The 1280 by 720 units in the middle, which every window has."""
        return FRect((0, 0), LAYOUT_SIZE).move_to(center=self.rect.center)

    def pixels(self, length: float) -> int:
        """A size in pixels, of at least one."""
        pixels = round(length * self.scale)
        return pixels if pixels > 0 else 1

    def point(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def area(self, rect: RectLike) -> pygame.Rect:
        x, y, width, height = FRect(rect)
        return pygame.Rect(round(x * self.scale), round(y * self.scale), self.pixels(width), self.pixels(height))

    @contextlib.contextmanager
    def clipped(self, rect: RectLike) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.area(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def blit(self, sprite: pygame.Surface, at: Point, anchor: str = "topleft", opacity: float = 1) -> FRect:
        """Draws a surface that has an alpha channel, pixel for pixel."""
        scale, place = self.scale, sprite.get_rect()
        setattr(place, anchor, (round(at[0] * scale), round(at[1] * scale)))
        if opacity >= 1:
            self.surface.blit(sprite, place)
        elif opacity > 0:
            sprite.set_alpha(round(255 * opacity))
            self.surface.blit(sprite, place)
            sprite.set_alpha(255)
        return FRect(place.x / scale, place.y / scale, place.w / scale, place.h / scale)

    def add(self, light: pygame.Surface, at: Point, anchor: str = "center") -> None:
        self.surface.blit(light, light.get_rect(**{anchor: self.point(at)}), special_flags=pygame.BLEND_RGB_ADD)

    def text(
        self,
        line: str,
        at: Point,
        size: float = 18,
        color: Color = theme.TEXT,
        font: str = "regular",
        anchor: str = "topleft",
        max_width: float | None = None,
        opacity: float = 1,
    ) -> FRect:
        """Draws one line of any text, cut with an ellipsis at `max_width`. The fonts are those of the theme."""
        if max_width is not None:
            line = text.shorten(line, font, self.pixels(size), self.pixels(max_width))
        return self.blit(text.render(line, font, self.pixels(size), color), at, anchor, opacity)

    def text_width(self, line: str, size: float = 18, font: str = "regular") -> float:
        return text.width(line, font, self.pixels(size)) / self.scale

    def wrap(
        self, words: str, width: float, size: float = 18, font: str = "regular", max_lines: int = 8
    ) -> tuple[str, ...]:
        return text.wrap(words, font, self.pixels(size), self.pixels(width), max_lines)

    def paragraph(
        self,
        words: str,
        at: Point,
        width: float,
        size: float = 18,
        color: Color = theme.MUTED,
        font: str = "regular",
        anchor: str = "topleft",
        max_lines: int = 8,
    ) -> float:
        """Draws wrapped text from `at` downwards, with lines 1.45 sizes apart. Returns the y under it."""
        y = at[1]
        for line in self.wrap(words, width, size, font, max_lines):
            self.text(line, (at[0], y), size, color, font, anchor)
            y += size * 1.45
        return y

    def fill(self, rect: RectLike, color: Color) -> None:
        self.surface.fill(color, self.area(rect).clip(self.surface.get_clip()))

    def shade(self, brightness: float = 0.35) -> None:
        """Darkens all that has been drawn."""
        self.surface.fill([round(255 * brightness)] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def panel(
        self,
        rect: RectLike,
        fill: Color = theme.PANEL,
        border: Color | None = theme.LINE,
        radius: float = 14,
        opacity: float = 0.85,
        border_width: float = 1,
    ) -> None:
        """A rounded sheet of glass. `opacity` is the fill's."""
        area = self.area(rect)
        look = fill, round(opacity, 2), border, self.pixels(border_width)
        self.surface.blit(sprites.box(area.width, area.height, self.pixels(radius), *look), area)

    def pill(self, rect: RectLike, color: Color, opacity: float = 1) -> None:
        """A bar with round ends."""
        self.panel(rect, color, None, min(FRect(rect).size) / 2, opacity)

    def halo(self, rect: RectLike, color: Color, strength: float = 0.4, reach: float = 24, radius: float = 14) -> None:
        """Light around a panel; draw it first."""
        if step := sprites.light_step(strength):
            area, pixels = self.area(rect), self.pixels(reach)
            light = sprites.halo(area.width, area.height, self.pixels(radius), pixels, color, step)
            self.surface.blit(light, area.move(-pixels, -pixels), special_flags=pygame.BLEND_RGB_ADD)

    def glow(self, center: Point, radius: float | tuple[float, float], color: Color, strength: float = 1) -> None:
        """A soft round or oval light. Animate its strength rather than its radius: each size is cached."""
        # A frame has hundreds of these, so it makes no call that it can do without.
        if (step := round(strength * sprites.LIGHT_STEPS)) > 0:
            light, width, height = _glow(radius, scale := self.scale, color, step)
            place = round(center[0] * scale) - width // 2, round(center[1] * scale) - height // 2
            light = light or sprites.passing_glow(width, height, color, step)
            self.surface.blit(light, place, None, pygame.BLEND_RGB_ADD)

    def circle(self, center: Point, radius: float, color: Color, width: float = 0, opacity: float = 1) -> None:
        """A disc, or a ring if it has a width."""
        sprite = sprites.disc(self.pixels(2 * radius), color, self.pixels(width) if width else 0)
        self.blit(sprite, center, "center", opacity)

    def line(self, start: Point, end: Point, color: Color, width: float = 1) -> None:
        ends = [(point[0] * self.scale, point[1] * self.scale) for point in (start, end)]
        pygame.draw.aaline(self.surface, color, ends[0], ends[1], self.pixels(width))

    def polygon(self, corners: Sequence[Point], color: Color) -> None:
        points = [self.point(corner) for corner in corners]
        pygame.draw.polygon(self.surface, color, points)
        pygame.draw.aalines(self.surface, color, True, points)
