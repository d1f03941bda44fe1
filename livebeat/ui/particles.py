"""Bursts of sparks. A spark's place is a formula of its burst's age and seed, so nothing is simulated or stored."""

import math
import random
from functools import lru_cache

import pygame
from pygame.typing import Point

from livebeat.ui import sprites, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.theme import Color

_random = random.Random(1)
# Each spark's direction from -1 to 1, and its shares of the burst's reach and life.
_SPARKS = [(_random.uniform(-1, 1), _random.uniform(0.3, 1), _random.uniform(0.55, 1)) for _ in range(509)]
_SIZES = (7, 10, 13, 17)
_PUFFS_A_SECOND, _PUFFS_ALIVE = 14, 7

UP = -math.pi / 2


@lru_cache(maxsize=64)
def _lights(color: Color, heat: float, scale: float) -> list[pygame.Surface]:
    hot, sizes = theme.mix(color, theme.TEXT, heat), (math.ceil(size * scale) for size in _SIZES)
    lights = [sprites.glow(size, size, hot, sprites.LIGHT_STEPS) for size in sizes]
    for light in lights:
        light.blit(light.copy(), special_flags=pygame.BLEND_RGB_ADD)  # twice as bright, for a white-hot core
    return lights


def draw_burst(
    canvas: Canvas,
    center: Point,
    color: Color,
    age: float,
    seed: int = 0,
    count: int = 14,
    reach: float = 120,
    seconds: float = 0.55,
    direction: float = UP,
    spread: float = math.pi,
    heat: float = 0.35,
) -> None:
    """Sparks fly within `spread` radians to either side of `direction`, slow down, shrink and go out.

    `heat` is how far their colour is towards white.
    """
    if not 0 <= age < seconds:
        return
    x, y = canvas.point(center)
    lights, reach = _lights(color, heat, canvas.scale), reach * canvas.scale
    blits = []
    for index in range(seed * 31, seed * 31 + count):
        turn, speed, life = _SPARKS[index % len(_SPARKS)]
        left = 1 - age / (seconds * life)
        if left > 0:
            angle, distance = direction + turn * spread, reach * speed * (1 - left * left)
            light = lights[int(left * (len(lights) - 1e-9))]
            half = light.width / 2
            blits.append((light, (x + math.cos(angle) * distance - half, y + math.sin(angle) * distance - half)))
    canvas.surface.fblits(blits, pygame.BLEND_RGB_ADD)


def puffs(seconds: float, stream: int) -> list[tuple[float, int]]:
    """The age and seed of each small burst in a steady stream of them, such as a held note throws."""
    latest = math.floor(seconds * _PUFFS_A_SECOND)
    numbers = range(latest + 1 - _PUFFS_ALIVE, latest + 1)
    return [(seconds - number / _PUFFS_A_SECOND, number + stream * _PUFFS_ALIVE) for number in numbers]
