"""Text as cached surfaces. Sizes here are in pixels."""

import bisect
import itertools
import math
import re
import string
import unicodedata
from functools import lru_cache

import pygame

from livebeat.ui import theme
from livebeat.ui.glyphs import Glyph, clear, glyph, glyph_in_cell, line_height
from livebeat.ui.theme import Color

MAX_LINE_CHARACTERS = 300
# Hinting spaces small proportional letters unevenly, so they are drawn larger and scaled down.
_OVERSAMPLE_BELOW_PIXELS = 30
_OVERSAMPLE = 3


def _is_mono(font: str) -> bool:
    return font.startswith("mono")


@lru_cache(maxsize=64)
def cell_width(font: str, pixels: int) -> int:
    """The step from one character of code, or one digit, to the next."""
    return max(1, round(glyph("0", font, pixels).advance))


@lru_cache(maxsize=64)
def _cells(font: str, pixels: int) -> dict[str, Glyph]:
    """All at once, so that a level does not meet them one by one."""
    characters = string.printable if _is_mono(font) else string.digits
    return {each: glyph_in_cell(each, font, pixels, cell_width(font, pixels)) for each in characters}


def _layout(text: str, font: str, pixels: int) -> tuple[list[Glyph], int]:
    """The line's glyphs, and how many times too large they are."""
    text = text[:MAX_LINE_CHARACTERS]
    if _is_mono(font) or (pixels >= _OVERSAMPLE_BELOW_PIXELS and text.isascii() and text.isdigit()):
        cells, cell = _cells(font, pixels), cell_width(font, pixels)
        return [cells.get(each) or glyph_in_cell(each, font, pixels, cell) for each in text], 1
    factor = _OVERSAMPLE if pixels < _OVERSAMPLE_BELOW_PIXELS else 1
    return [glyph(each, font, pixels * factor) for each in unicodedata.normalize("NFC", text)], factor


@lru_cache(maxsize=4096)
def width(text: str, font: str, pixels: int) -> int:
    glyphs, factor = _layout(text, font, pixels)
    return math.ceil(sum([each.advance for each in glyphs]) / factor)


def _fitting(text: str, font: str, pixels: int, max_width: int, suffix: str = "") -> int:
    """How many leading characters of a composed text fit, with the suffix after them."""
    glyphs, factor = _layout(text[: MAX_LINE_CHARACTERS - 1], font, pixels)
    rights = list(itertools.accumulate([each.advance for each in glyphs]))
    return bisect.bisect_right(rights, (max_width - width(suffix, font, pixels)) * factor)


@lru_cache(maxsize=1024)
def shorten(text: str, font: str, pixels: int, max_width: int) -> str:
    if width(text, font, pixels) <= max_width:
        return text
    text = unicodedata.normalize("NFC", text)
    return text[: _fitting(text, font, pixels, max_width, "…")].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, font: str, pixels: int, max_width: int, max_lines: int) -> tuple[str, ...]:
    """Breaks at spaces where it can. The last line ends in an ellipsis if there is more."""
    lines: list[str] = []
    for rest in unicodedata.normalize("NFC", text).split("\n", max_lines):
        while len(lines) <= max_lines and (length := max(1, _fitting(rest, font, pixels, max_width))) < len(rest):
            words = re.match(r".*\S(?= )", rest[: length + 1])
            lines.append(words[0] if words else rest[:length])
            rest = rest[len(lines[-1]) :].lstrip(" ")
        lines.append(rest)
    if len(lines) > max_lines:
        lines[max_lines - 1 :] = [shorten(lines[max_lines - 1] + "…", font, pixels, max_width)]
    return tuple(lines)


def render_once(text: str, font: str, pixels: int, color: Color) -> pygame.Surface:
    """For a caller that keeps what it makes of the surface. All others use `render`."""
    glyphs, factor = _layout(text, font, pixels)
    size = width(text, font, pixels), math.ceil(line_height(font, pixels * factor) / factor)
    if not size[0]:
        return clear(size)
    line = clear((size[0] * factor, size[1] * factor))
    lefts = itertools.accumulate([each.advance for each in glyphs], initial=0)
    placed = [(each.image, (round(left) + each.left, each.top)) for each, left in zip(glyphs, lefts, strict=False)]
    line.fblits(placed, pygame.BLEND_RGBA_MAX)
    if factor > 1:
        line = pygame.transform.smoothscale(line, size)
    line.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return line


render = lru_cache(maxsize=512)(render_once)


@lru_cache(maxsize=64)
def render_outlined(text: str, font: str, pixels: int, color: Color) -> pygame.Surface:
    """With a dark edge, so that it can be read over anything."""
    edge, dark = max(1, pixels // 14), render(text, font, pixels, theme.INK)
    outlined = pygame.Surface(dark.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    outlined.fblits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    outlined.blit(render(text, font, pixels, color), (edge, edge))
    return outlined
