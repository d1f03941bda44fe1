"""A song's cover: two rings of rhythm, in colours that its title picks."""

import math
import random
from functools import lru_cache

import pygame

from livebeat.ui import theme
from livebeat.ui.canvas import Canvas

_COLORS = (theme.PINK, theme.ACCENT, theme.GOLD, theme.GOOD, theme.VIOLET)


@lru_cache(maxsize=128)
def cover(title: str, pixels: int) -> pygame.Surface:
    choose = random.Random(title)
    canvas = Canvas((pixels, pixels))  # 1280 units a side
    canvas.surface = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    outer, inner = choose.sample(_COLORS, 2)
    canvas.panel(canvas.rect, theme.mix(theme.INK, outer, 0.22), None, 280, 1)
    x, y = canvas.rect.center
    for color, radius, steps in ((outer, 440, 12), (inner, 200, choose.choice((4, 5, 6)))):
        onsets, turn = choose.randint(steps // 3 + 1, steps * 2 // 3 + 1), choose.randrange(steps)
        for step in range(steps):
            angle, sounds = math.tau * (step + turn) / steps, step * onsets % steps < onsets
            place = x + radius * math.sin(angle), y - radius * math.cos(angle)
            canvas.circle(place, 88 if sounds else 42, color, opacity=1 if sounds else 0.5)
    return canvas.surface
