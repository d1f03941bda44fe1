"""The night behind every screen: rings of Euclidean rhythms, whose steps light up as the bar goes round."""

import math
import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame.typing import Point

from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.motion import fade, pulse
from livebeat.ui.theme import Color

# Radius, onsets, steps, bars in a turn, colour.
_RINGS = (
    (120, 4, 8, 1, theme.PINK),
    (215, 5, 16, 1, theme.VIOLET),
    (330, 11, 32, 2, theme.ACCENT),
    (465, 13, 32, 2, theme.VIOLET),
    (620, 25, 64, 4, theme.PINK),
    (795, 27, 64, 4, theme.ACCENT),
)
_random = random.Random(7)
_DUST = [(_random.random(), _random.random(), _random.uniform(0.3, 1)) for _ in range(46)]  # x, y, nearness
_SKY_SHRINK = 8
_GRAIN_PIXELS = 256


class _Step(NamedTuple):
    place: tuple[float, float]
    share: float  # of the ring's turn
    bars: int  # in that turn
    color: Color
    onset: bool


@lru_cache(maxsize=4)
def _steps(center: tuple[float, float]) -> list[_Step]:
    found = []
    for radius, onsets, steps, bars, color in _RINGS:
        for step in range(steps):
            angle = math.tau * step / steps
            place = center[0] + radius * math.sin(angle), center[1] - radius * math.cos(angle)
            found.append(_Step(place, step / steps, bars, color, step * onsets % steps < onsets))
    return found


def _paint_gradient(canvas: Canvas, center: tuple[float, float]) -> None:
    size = canvas.surface.size
    x = np.linspace(0, canvas.width, size[0] // _SKY_SHRINK + 2)[:, None, None]
    y = np.linspace(0, canvas.height, size[1] // _SKY_SHRINK + 2)[None, :, None]
    clouds = (
        (center, 560, theme.NIGHT, 0.85),
        (center, 230, theme.VIOLET, 0.17),
        ((canvas.width, canvas.height * 1.05), 430, theme.PINK, 0.13),
        ((0, canvas.height * 1.05), 480, theme.ACCENT, 0.075),
    )
    sky = np.array(theme.INK) * 0.8 + sum(
        np.exp(-((x - at[0]) ** 2 + (y - at[1]) ** 2) / reach**2) * np.array(color) * strength
        for at, reach, color, strength in clouds
    )
    small = pygame.Surface(sky.shape[:2], 0, 32)
    pygame.surfarray.blit_array(small, sky.astype(np.uint8))
    pygame.transform.smoothscale(small, size, canvas.surface)
    # Grain hides the bands of a dark gradient.
    noise = np.frombuffer(random.Random(0).randbytes(_GRAIN_PIXELS**2), np.uint8).reshape(_GRAIN_PIXELS, -1, 1) % 3
    grain = pygame.surfarray.make_surface(noise.repeat(3, 2)).convert(canvas.surface)
    tiles = [(left, top) for left in range(0, size[0], _GRAIN_PIXELS) for top in range(0, size[1], _GRAIN_PIXELS)]
    canvas.surface.fblits([(grain, tile) for tile in tiles], pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=3)
def still_sky(size: tuple[int, int], center: tuple[float, float]) -> pygame.Surface:
    """The part that never moves."""
    canvas = Canvas(size)
    _paint_gradient(canvas, center)
    rings = pygame.Surface(size, 0, 32)
    for radius, *_, color in _RINGS:
        pygame.draw.aacircle(rings, theme.mix(theme.BLACK, color, 0.1), canvas.point(center), canvas.pixels(radius), 1)
    canvas.surface.blit(rings, special_flags=pygame.BLEND_RGB_ADD)
    for place, _, _, color, onset in _steps(center):
        canvas.circle(place, 3 if onset else 1.5, color, opacity=0.3 if onset else 0.22)
    return canvas.surface


class SkyLights:
    """The part that moves, for one size of canvas. There are none where `hidden` says so."""

    def __init__(
        self, canvas: Canvas, center: tuple[float, float], hidden: Callable[[Point], bool] = lambda point: False
    ) -> None:
        self._center = center
        self._onsets = [
            step
            for step in _steps(center)
            if step.onset and canvas.rect.collidepoint(step.place) and not hidden(step.place)
        ]
        self._hidden = hidden

    def draw(self, canvas: Canvas, beat: float, beats_per_bar: int = 4, energy: float = 1) -> None:
        """`energy`, from 0 to 1, is how brightly."""
        canvas.glow(self._center, 120, theme.VIOLET, 0.25 * energy * pulse(beat))
        for step in self._onsets:
            age_bars = (beat / beats_per_bar / step.bars - step.share) % 1 * step.bars
            if strength := energy * fade(age_bars, 0.7):
                canvas.glow(step.place, 30, step.color, strength * 0.7)
                canvas.glow(step.place, 7, theme.TEXT, strength)
        travel = math.floor(beat) + 1 - (1 - beat % 1) ** 2 + beat  # surges on each beat
        for x, y, nearness in _DUST:
            place = x * canvas.width, (y - travel * 0.006 * nearness) % 1 * canvas.height
            if not self._hidden(place):
                canvas.glow(place, 2 + round(3 * nearness), theme.MUTED, nearness * 0.75)


def draw_backdrop(
    canvas: Canvas,
    beat: float,
    still: bool = False,
    center: Point | None = None,
) -> None:
    """Covers the whole canvas. `center` is that of the rings; keep it fixed, as the sky is cached for it."""
    middle = (center[0], center[1]) if center else (canvas.width / 2, canvas.height * 0.42)
    canvas.surface.blit(still_sky(canvas.surface.size, middle))
    if not still:
        SkyLights(canvas, middle).draw(canvas, beat)
