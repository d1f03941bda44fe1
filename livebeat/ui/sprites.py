"""Smooth shapes and lights, each computed once. Sizes here are in pixels."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from livebeat.ui.theme import WHITE, Color

Field = NDArray[np.floating]  # indexed [x, y], as pygame.surfarray is

LIGHT_STEPS = 16
_GLOW_PIXELS = 96


def box_distance(width: int, height: int, radius: float, inset: float = 0) -> Field:
    """Each pixel's distance outside a rounded box that lies `inset` within the edges; negative inside."""
    x = np.abs(np.arange(width, dtype=np.float32) + 0.5 - width / 2)[:, None] - (width / 2 - inset - radius)
    y = np.abs(np.arange(height, dtype=np.float32) + 0.5 - height / 2)[None, :] - (height / 2 - inset - radius)
    distance: Field = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    return distance


def coverage(distance: Field) -> Field:
    covered: Field = np.clip(0.5 - distance, 0, 1)
    return covered


def tinted(color: Color, opacity: Field) -> pygame.Surface:
    surface = pygame.Surface(opacity.shape, pygame.SRCALPHA)
    surface.fill(color)
    pygame.surfarray.pixels_alpha(surface)[:] = opacity * 255
    return surface


def light(color: Color, brightness: Field) -> pygame.Surface:
    """An opaque surface, to be added to what is under it. From a brightness of 1 to 2 it burns towards white."""
    surface = pygame.Surface(brightness.shape, 0, 32)
    levels = np.minimum(np.outer(np.arange(2 * 256) / 255, color), 255).astype(np.uint32)
    packed = levels @ (1 << np.array(surface.get_shifts()[:3], np.uint32))
    pygame.surfarray.pixels2d(surface)[:] = packed.take((brightness * 255).astype(np.intp), mode="clip")
    return surface


def filtered(white: pygame.Surface, color: Color, strength: float = 1) -> pygame.Surface:
    """A white light seen through a colour. Far cheaper than computing it anew."""
    copy = white.copy()
    copy.fill([round(channel * strength) for channel in color], special_flags=pygame.BLEND_RGB_MULT)
    return copy


def _stretched(corners: pygame.Surface, width: int, height: int) -> pygame.Surface:
    """Repeats the middle column and row, so that a large panel costs no more arithmetic than its corners."""
    for axis, length in enumerate((width, height)):
        size, half = list(corners.size), corners.size[axis] // 2
        if length > size[axis]:
            extra = length - size[axis]
            middle = corners.subsurface((half, 0, 1, size[1]) if axis == 0 else (0, half, size[0], 1))
            size[axis] = length
            grown = pygame.transform.scale(middle, size)
            for start, shift in ((0, 0), (half + 1, extra)):
                part = pygame.Rect((start, 0, half, size[1]) if axis == 0 else (0, start, size[0], half))
                place = part.move((shift, 0) if axis == 0 else (0, shift))
                grown.fill((0, 0, 0, 0), place)
                grown.blit(corners, place, part, pygame.BLEND_RGBA_MAX)
            corners = grown
    return corners


@lru_cache(maxsize=256)
def box(
    width: int, height: int, radius: int, fill: Color, opacity: float, border: Color | None, border_pixels: int
) -> pygame.Surface:
    span = 2 * max(radius, border_pixels) + 3
    distance = box_distance(min(width, span), min(height, span), min(radius, width / 2, height / 2))
    corners = tinted(fill, coverage(distance) * opacity)
    if border:
        corners.blit(tinted(border, coverage(distance) - coverage(distance + border_pixels)))
    return _stretched(corners, width, height)


@lru_cache(maxsize=256)
def halo(width: int, height: int, radius: int, reach: int, color: Color, step: int) -> pygame.Surface:
    """The light around a rounded box; larger than it by `reach` on each side."""
    span = 2 * (radius + reach) + 3
    full = width + 2 * reach, height + 2 * reach
    distance = box_distance(min(full[0], span), min(full[1], span), min(radius, width / 2, height / 2), reach)
    return _stretched(light(color, np.clip(1 - distance / reach, 0, 1) ** 3 * (step / LIGHT_STEPS)), *full)


@cache
def _small_glow() -> pygame.Surface:
    distance = box_distance(_GLOW_PIXELS, _GLOW_PIXELS, _GLOW_PIXELS / 2)
    return light(WHITE, np.clip(-distance / (_GLOW_PIXELS / 2), 0, 1) ** 2.2)


@lru_cache(maxsize=128)
def _white_glow(width: int, height: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_small_glow(), (width, height))


@dataclass
class _Spare:
    surface: pygame.Surface
    tint: tuple[Color, int] | None = None


@lru_cache(maxsize=128)
def _spare(width: int, height: int) -> _Spare:
    return _Spare(pygame.Surface((width, height), 0, 32))


def passing_glow(width: int, height: int, color: Color, step: int) -> pygame.Surface:
    """The next of this size is painted over it."""
    spare = _spare(width, height)
    if spare.tint != (color, step):
        spare.tint = color, step
        spare.surface.fill([round(channel * min(step / LIGHT_STEPS, 1)) for channel in color])
        spare.surface.blit(_white_glow(width, height), special_flags=pygame.BLEND_RGB_MULT)
    return spare.surface


def glow(width: int, height: int, color: Color, step: int) -> pygame.Surface:
    return passing_glow(width, height, color, step).copy()


@lru_cache(maxsize=512)
def disc(diameter: int, color: Color, thickness: int) -> pygame.Surface:
    """A ring of this thickness, or a full disc if that is 0."""
    distance = box_distance(diameter, diameter, diameter / 2)
    return tinted(color, coverage(distance) - coverage(distance + thickness) if thickness else coverage(distance))


def light_step(strength: float) -> int:
    """Lights come in a few strengths, so that they can be cached."""
    return max(0, min(LIGHT_STEPS, round(strength * LIGHT_STEPS)))
