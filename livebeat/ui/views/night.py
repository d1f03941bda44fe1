"""The night sky of Stars, and the shapes of its stars."""

import math
from functools import lru_cache

import numpy as np
import pygame
from pygame.typing import Point

from livebeat.ui import sprites, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.theme import Color

_SKY_HEIGHTS = (0, 0.45, 0.72, 0.9, 1)  # from the top
_SKY_COLORS = np.array([(4, 4, 20), (13, 11, 50), (38, 24, 88), (104, 48, 118), (150, 74, 120)])
_RIDGES = ((0.84, 34, (30, 20, 70)), (0.885, 24, (17, 12, 46)), (0.925, 12, theme.INK))  # height, roughness, colour
_FAR_STARS = 600
_SHRINK = 6
_MOON_RADIUS = 24


def _clouds(dice: np.random.Generator, size: tuple[int, int]) -> sprites.Field:
    """Smooth noise from 0 to 1."""
    total = np.zeros(size)
    for cells, share in (7, 0.4), (17, 0.3), (41, 0.2), (97, 0.1):
        coarse = sprites.light(theme.WHITE, dice.random((cells, cells * 2 // 3)))
        total += pygame.surfarray.array_red(pygame.transform.smoothscale(coarse, size)) * (share / 255)
    return total


def paint_night(canvas: Canvas, moon: Point, starry: pygame.FRect) -> None:
    """Far stars stay inside `starry`, as beside a number they would pass for a decimal point."""
    dice = np.random.default_rng(6)
    size = canvas.surface.width // _SHRINK + 2, canvas.surface.height // _SHRINK + 2
    x, y = np.linspace(0, 1, size[0])[:, None], np.linspace(0, 1, size[1])[None, :]
    sky = np.stack([np.interp(y + 0 * x, _SKY_HEIGHTS, channel) for channel in _SKY_COLORS.T], axis=-1)
    for color, width in (theme.VIOLET, 0.2), (theme.ACCENT, 0.09), (theme.PINK, 0.06):
        milky_way = np.exp(-(((y - 0.95 + 0.95 * x) / width) ** 2)) * _clouds(dice, size) ** 3 * (0.25 + 2.5 * width)
        sky += milky_way[..., None] * color
    small = pygame.surfarray.make_surface(sky.clip(0, 255).astype(np.uint8)).convert(canvas.surface)
    pygame.transform.smoothscale(small, canvas.surface.size, canvas.surface)
    for across, down, near in dice.random((_FAR_STARS, 3)).tolist():
        at = starry.left + across * starry.width, starry.top + down * starry.height * 0.85
        canvas.glow(at, 1.5 + round(2.5 * near**6), theme.TEXT, (0.3 + 0.7 * near) * (1 - 0.6 * down))
    canvas.glow(moon, 110, theme.MUTED, 0.22)
    pixels = canvas.pixels(2 * _MOON_RADIUS)
    disc = sprites.box_distance(pixels, pixels, pixels / 2)
    axis = np.arange(pixels) - pixels / 2
    shadow = np.hypot(axis[:, None] + pixels * 0.2, axis[None, :] + pixels * 0.1) - pixels * 0.47
    canvas.blit(sprites.tinted(theme.TEXT, sprites.coverage(disc) * np.clip(shadow / 3, 0.06, 1)), moon, "center")
    xs = np.linspace(0, canvas.width, 160)
    for height, roughness, color in _RIDGES:
        waves = sum(np.sin(xs / length + dice.random() * 7) * (length / 130) for length in (130, 57, 23, 11))
        ridge = zip(xs.tolist(), np.add(canvas.height * height, roughness * waves / 1.4).tolist(), strict=True)
        canvas.polygon([(-2, canvas.height + 2), *ridge, (canvas.width + 2, canvas.height + 2)], color)


@lru_cache(maxsize=128)
def star_sprite(pixels: int, color: Color) -> pygame.Surface:
    """Five points, cut in facets, and palest in the middle."""
    axis = (np.arange(pixels, dtype=np.float32) + 0.5) / pixels * 2 - 1
    radius = np.hypot(axis[:, None], axis[None, :])
    from_point = (np.arctan2(axis[:, None], -axis[None, :]) + math.pi / 5) % (math.tau / 5) - math.pi / 5
    outside = radius * (np.cos(from_point) * 0.42 + np.abs(np.sin(from_point)) * 0.907) - 0.42
    body = sprites.coverage(outside * pixels / 2)
    star = sprites.tinted(color, body)
    star.blit(sprites.tinted(theme.INK, body * 0.2 * np.clip(0.5 + from_point * radius * pixels / 2, 0, 1)))
    star.blit(
        sprites.tinted(theme.mix(color, theme.WHITE, max(color) / 255), body * np.clip(1 - radius / 0.7, 0, 1) * 0.6)
    )
    return star
